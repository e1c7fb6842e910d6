import { type Outcome, isFatal, silent } from '../session/outcome';
import type { Invocation, Session, Statement } from '../session/session';
import type { Tracing } from '../session/trace';
import type { Example, Input } from '../transcript/transcript';
import { statementOf } from './open';

/** Statements go to the engine together, since each crossing costs more than a statement does. */
const BATCH_SIZE = 500;

export const isRun = ({ flags }: Example): boolean => !flags.includes('SKIP');

/** Whether an example is Python that is run. */
export const isStatement = (example: Example): boolean => isRun(example) && !example.command;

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

/** The examples that are traced, each in one of its runs. */
export type Traced = Map<Example, Wish>;

interface Wish {
  run: number;
  tracing: Tracing;
}

const withTracing = <Run extends Statement | Invocation>(given: Run, run: number, wish?: Wish): Run =>
  run === wish?.run ? { ...given, trace: wish.tracing } : given;

function statementsOf(batch: Example[], traced?: Traced): Statement[] {
  const statements: Statement[] = [];
  for (const example of batch) {
    const statement = statementOf(example);
    for (let run = 0; run < (example.repeat ?? 1); run++)
      statements.push(withTracing(statement, run, traced?.get(example)));
  }
  return statements;
}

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

/** Each repeat has a seed of its own, since every run starts anew. */
export function invocationsOf({ command, input: given, isPartial, repeat = 1 }: Example, seed: number): Invocation[] {
  const input: Input | undefined =
    isPartial && given?.mode !== 'piped' ? { answers: given?.answers ?? [], mode: 'live' } : given;
  return command ? Array.from({ length: repeat }, (_, index) => ({ ...command, input, seed: seed + index })) : [];
}

/** A partial run is stopped where it asks for more than its log has, so the runs after it start afresh. */
async function runPrograms(session: Session, programs: Example[], seed: number, traced?: Traced): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  let waiting: Invocation[] = [];
  for (const example of programs)
    for (const [run, invocation] of invocationsOf(example, seed).entries()) {
      waiting.push(withTracing(invocation, run, traced?.get(example)));
      if (!example.isPartial) continue;
      const given = await session.run(waiting);
      for (const outcome of given) outcomes.push(outcome);
      if (given.length < waiting.length) return outcomes;
      waiting = [];
    }
  return waiting.length ? outcomes.concat(await session.run(waiting)) : outcomes;
}

/** The programs and the statements of a step, in the order of the transcript. They share nothing. */
async function* inOrder(
  examples: Example[],
  programs: [Example, Outcome[]][],
  statements: StepRun['batches'] | [],
): AsyncGenerator<[Example, Outcome[]][]> {
  const runs = new Map(programs);
  for await (const batch of statements) for (const [example, outcomes] of batch) runs.set(example, outcomes);
  yield examples.flatMap((example): [Example, Outcome[]][] =>
    runs.has(example) ? [[example, runs.get(example) ?? []]] : [],
  );
}

/** Starts a session afresh, and runs a step's examples in it. */
export async function runStep(
  session: Session,
  examples: Example[],
  oneByOne: boolean,
  seed: number,
  traced?: Traced,
): Promise<StepRun> {
  const programs = examples.filter((example) => example.command && isRun(example));
  if (programs.length === 0) return runStatements(session, examples, oneByOne, traced);
  const runs = paired(programs, await runPrograms(session, programs, seed, traced));
  if (!examples.some(isStatement)) return { loaded: silent({ kind: 'done' }), batches: inOrder(examples, runs, []) };
  const { loaded, batches } = await runStatements(session, examples, false, traced);
  return { loaded, batches: inOrder(examples, runs, batches) };
}

/** Loads the solution, and runs the statements as they are asked for. */
async function runStatements(
  session: Session,
  examples: Example[],
  oneByOne: boolean,
  traced?: Traced,
): Promise<StepRun> {
  const [first = [], ...others] = batchesOf(examples.filter(isStatement), oneByOne ? 1 : BATCH_SIZE);
  const [loaded, ...firstOutcomes] = await session.load(statementsOf(first, traced));
  async function* batches(): AsyncGenerator<[Example, Outcome[]][]> {
    let outcomes = firstOutcomes;
    yield paired(first, outcomes);
    for (const batch of others) {
      if (outcomes.some(({ ending }) => isFatal(ending))) return;
      yield paired(batch, (outcomes = await session.execute(statementsOf(batch, traced))));
    }
  }
  return { loaded, batches: batches() };
}
