import type { Ending, Statement } from '../../session/session';
import { parseStatements } from './statements';
import { Unparsable, uncoveredMessage } from './syntax';

const CACHE_SIZE = 5000;
const cache = new Map<string, string | Ending>();

function compileAnew({ source, cell }: Statement): string | Ending {
  try {
    return JSON.stringify(parseStatements(source, cell));
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    if (error.why === 'uncovered') return { kind: 'gap', message: uncoveredMessage(error.message) };
    return {
      kind: 'exception',
      thrown: { name: 'SyntaxError', message: error.message, frames: [], cause: 'statement-syntax' },
    };
  }
}

/** A statement as JSON for the evaluator, or how it ends without being run. A whole class replays the same ones. */
export function compileStatement(statement: Statement): string | Ending {
  const key = statement.cell ? `\n${statement.source}` : statement.source;
  let compiled = cache.get(key);
  if (compiled === undefined) {
    if (cache.size >= CACHE_SIZE) cache.clear();
    cache.set(key, (compiled = compileAnew(statement)));
  }
  return compiled;
}
