import { type Outcome, type Thrown, exceptionLine, shownIn, textOf } from '../session/outcome';
import type { Example } from '../transcript/transcript';
import { textMatches } from './text';
import { valuesMatch } from './values';

export type Reason =
  | 'wrong-output'
  | 'missing-exception'
  | 'wrong-exception'
  | 'unexpected-exception'
  | 'check'
  | 'load-error'
  | 'exited'
  | 'time-limit'
  | 'memory-limit'
  | 'output-limit';

export type Verdict = { status: 'passed' } | { status: 'failed'; reason: Reason };

const DEFAULT_TOLERANCE = 1e-9;

const failed = (reason: Reason): Verdict => ({ status: 'failed', reason });

const COLOUR = /\x1b\[[\d;:]*m/g;

/** An outcome without its colour codes, unless the example has some. */
export function asJudged({ want }: Pick<Example, 'want'>, outcome: Outcome): Outcome {
  const { events, ending } = outcome;
  const message = ending.kind === 'exception' ? ending.thrown.message : '';
  const isColoured = message.includes('\x1b') || events.some(({ text }) => text.includes('\x1b'));
  if (!isColoured || want.includes('\x1b')) return outcome;
  const plain = (text: string): string => text.replace(COLOUR, '');
  return {
    ...outcome,
    events: events.map((event) => ({
      ...event,
      text: plain(event.text),
      ...('raw' in event && { raw: plain(event.raw) }),
    })),
    ending: ending.kind === 'exception' ? { ...ending, thrown: { ...ending.thrown, message: plain(message) } } : ending,
  };
}

/** The solution's own subclass of the expected exception is that exception. */
function isExpectedException(want: string, thrown: Thrown, example: Example): boolean {
  return [thrown, ...(thrown.bases ?? [])].some(({ name, module }) =>
    exceptionMatches(want, { ...thrown, name, module }, example),
  );
}

function exceptionMatches(want: string, thrown: Thrown, { flags, cell }: Example): boolean {
  if (thrown.cause === 'not-an-error') return false;
  const withoutModule = (line: string): string => line.replace(/^[\p{L}\p{N}_.<>-]*\.(?=[\p{L}\p{N}_]+(:|\s*$))/u, '');
  const line = exceptionLine(thrown);
  if (textMatches(want, line, flags)) return true;
  if (flags.includes('IGNORE_EXCEPTION_DETAIL')) {
    const name = (text: string): string => text.split(/[:\n]/, 1)[0].replace(/^.*\./, '');
    return textMatches(`${name(want)}\n`, name(line), flags);
  }
  // Python before 3.10 and IPython write `Name: ` for an empty message, and a notebook stores no module.
  const bare = (text: string): string => withoutModule(text).replace(/^([^\s:]+):\s*$/, '$1\n');
  return (!thrown.module || cell !== undefined) && textMatches(bare(want), bare(line), flags);
}

/** Decides whether an outcome is what an example expects. An engine's gap is not for the judge. */
export function judge(example: Example, { events, ending }: Outcome, tolerance: number = DEFAULT_TOLERANCE): Verdict {
  const { wantOutput, wantException, flags } = example;
  if (ending.kind === 'limit') return failed(`${ending.limit}-limit`);
  if (ending.kind === 'exception') {
    const isExpected = wantException !== undefined && isExpectedException(wantException, ending.thrown, example);
    if (!isExpected && ending.thrown.name === 'SystemExit') return failed('exited');
    if (!isExpected) return failed(wantException === undefined ? 'unexpected-exception' : 'wrong-exception');
  } else if (ending.kind !== 'done') return failed('exited');
  else if (wantException !== undefined) return failed('missing-exception');
  const matches =
    textMatches(wantOutput, textOf(events), flags) || valuesMatch(wantOutput, shownIn(events), flags, tolerance);
  return matches ? { status: 'passed' } : failed('wrong-output');
}
