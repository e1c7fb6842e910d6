import { type Outcome, isFatal } from '../session/outcome';
import type { Session, Statement } from '../session/session';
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

const statementsOf = (batch: Example[]): Statement[] =>
  batch.flatMap((example) => Array<Statement>(example.repeat ?? 1).fill(statementOf(example)));

function paired(batch: Example[], outcomes: Outcome[]): [Example, Outcome[]][] {
  let position = 0;
  return batch
    .map((example): [Example, Outcome[]] => [example, outcomes.slice(position, (position += example.repeat ?? 1))])
    .filter(([, runs]) => runs.length);
}

export interface StepRun {
  loaded: Outcome;
  /** The examples with their outcomes, up to the first that is fatal. */
  batches: AsyncIterable<[Example, Outcome[]][]>;
}

/** Loads a session afresh, and runs a step's examples in it as they are asked for. */
export async function runStep(session: Session, examples: Example[], oneByOne: boolean): Promise<StepRun> {
  const [first = [], ...others] = batchesOf(examples.filter(isRun), oneByOne ? 1 : BATCH_SIZE);
  const [loaded, ...firstOutcomes] = await session.load(statementsOf(first));
  async function* batches(): AsyncGenerator<[Example, Outcome[]][]> {
    let outcomes = firstOutcomes;
    yield paired(first, outcomes);
    for (const batch of others) {
      if (outcomes.some(({ ending }) => isFatal(ending))) return;
      yield paired(batch, (outcomes = await session.execute(statementsOf(batch))));
    }
  }
  return { loaded, batches: batches() };
}
