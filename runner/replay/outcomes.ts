import { type Outcome, type Session, type Statement, isFatal } from '../engine/session';
import type { Example } from '../transcript/transcript';
import { statementOf } from './open';

/** Statements go to the engine together, since each crossing costs more than a statement does. */
const BATCH_SIZE = 500;

export const isRun = ({ flags }: Example): boolean => !flags.includes('SKIP');

function* batchesOf(examples: Example[], size: number): Generator<Example[]> {
  let batch: Example[] = [];
  let statements = 0;
  for (const example of examples) {
    batch.push(example);
    statements += example.repeat ?? 1;
    if (statements < size) continue;
    yield batch;
    [batch, statements] = [[], 0];
  }
  if (batch.length) yield batch;
}

/** Runs examples in a loaded session, and yields them with their outcomes, up to the first that is fatal. */
export async function* outcomesOf(
  session: Session,
  examples: Example[],
  oneByOne: boolean = false,
): AsyncGenerator<[Example, Outcome[]][]> {
  for (const batch of batchesOf(examples.filter(isRun), oneByOne ? 1 : BATCH_SIZE)) {
    const outcomes = await session.execute(
      batch.flatMap((example) => Array<Statement>(example.repeat ?? 1).fill(statementOf(example))),
    );
    let position = 0;
    yield batch
      .map((example): [Example, Outcome[]] => [example, outcomes.slice(position, (position += example.repeat ?? 1))])
      .filter(([, runs]) => runs.length);
    if (outcomes.some(({ ending }) => isFatal(ending))) return;
  }
}
