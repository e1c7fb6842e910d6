import { HiddenFault, faultInStep } from '../fault';
import { type Outcome, isUsable, silent } from '../session/outcome';
import type { Session, SessionOptions } from '../session/session';
import type { Example } from '../transcript/transcript';
import { checkerOf } from './checks';
import { demoNote } from './demo';
import type { Host } from './host';
import { type Kata, type Step, getsHiddenFiles, withFilesOf } from './kata';
import { openSolution } from './open';
import { isStatement, runStep } from './outcomes';
import { type RunResult, type StepResult, isUnloaded, total } from './result';
import type { Solution } from './solution';
import { type Replay, judgedStep, skippedStep, unloadedStep } from './step';
import { Tutor } from './tutor';

/** The part of an `AbortSignal` that is used. */
interface Cancellation {
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
  throwIfAborted(): void;
}

export interface ReplayOptions extends SessionOptions {
  failFast?: boolean;
  /** Skip the steps after one that ran out of time, for someone who is waiting. */
  stopsAtLimit?: boolean;
  /** Nobody will read the hints of the statements that fail, so the source is not searched for their slips. */
  isTerse?: boolean;
  /** The engine is started at once, and nothing of the solution runs before this is settled. */
  turn?: Promise<unknown>;
  signal?: Cancellation;
  /** Is told the outcome behind each example that fails. */
  onFailure?(example: Example, outcome: Outcome): void;
}

type Sitting = Pick<RunResult, 'steps' | 'note'> & Pick<Session, 'engine'>;

function isLast({ status, examples }: StepResult, { failFast, stopsAtLimit }: ReplayOptions): boolean {
  const isOutOfTime = examples.some(({ reason }) => reason === 'time-limit');
  return status === 'failed' && Boolean(failFast || (stopsAtLimit && isOutOfTime));
}

/** Gives a result for each step, up to the one after which the others are skipped. */
async function replaySteps(replay: Replay, session: Session, steps: Step[], options: ReplayOptions): Promise<Sitting> {
  const { kata, solution, failFast } = replay;
  const results: StepResult[] = [];
  let loaded = silent(solution.problem ? { kind: 'exited', how: solution.problem } : { kind: 'done' });
  let note: string | undefined;
  for (const step of steps) {
    const hasStatements = step.transcript.examples.some(isStatement);
    // A solution that would not load once is not given the time to fail again.
    if (solution.problem || (!isUsable(loaded) && hasStatements))
      results.push(await unloadedStep(replay, step, loaded));
    else {
      const run = await runStep(session, step.transcript.examples, failFast, kata.seed);
      const result = await judgedStep(replay, step, run);
      if (hasStatements) ({ loaded } = run);
      results.push(result);
      if (loaded.isPartial && !isUnloaded(result)) note ??= demoNote(loaded, solution);
    }
    if (isLast(results[results.length - 1], options)) break;
  }
  return { steps: results, note, engine: session.engine };
}

async function replayInSession(host: Host, replay: Replay, steps: Step[], options: ReplayOptions): Promise<Sitting> {
  const { failFast, stopsAtLimit, isTerse, turn, signal, onFailure, ...settings } = options;
  const session = await openSolution(host, replay.kata, replay.solution, settings);
  const cancel = (): void => void session.close();
  signal?.addEventListener('abort', cancel);
  try {
    await turn;
    signal?.throwIfAborted();
    return await replaySteps({ ...replay, isTerse, onFailure }, session, steps, { failFast, stopsAtLimit });
  } finally {
    signal?.removeEventListener('abort', cancel);
    await session.close();
  }
}

/**
 * The steps that get hidden files have a session of their own, which starts when that of the others is over. So no
 * public step can find those files, or anything that was made from them.
 */
async function replayApart(host: Host, replay: Replay, options: ReplayOptions): Promise<Sitting> {
  const { kata } = replay;
  const plainSteps = kata.steps.filter((step) => !getsHiddenFiles(kata, step));
  const plain = await replayInSession(host, replay, plainSteps, options);
  const results = new Map(plain.steps.map((result, index) => [plainSteps[index], result]));
  const reached = (): Step[] => {
    const last = kata.steps.findIndex((step) => results.has(step) && isLast(results.get(step) as StepResult, options));
    return last < 0 ? kata.steps : kata.steps.slice(0, last + 1);
  };
  const secretSteps = reached().filter((step) => getsHiddenFiles(kata, step));
  if (secretSteps.length) {
    const [first] = secretSteps;
    // Its note is dropped and its faults are hidden, since either may quote a file.
    const secret = await replayInSession(
      host,
      { ...replay, kata: withFilesOf(kata, first) },
      secretSteps,
      options,
    ).catch((error: unknown) => Promise.reject(error instanceof HiddenFault ? error : faultInStep(error, first)));
    secret.steps.forEach((result, index) => results.set(secretSteps[index], result));
  }
  const { length } = reached();
  return {
    ...plain,
    steps: kata.steps.map((step, index) => (index < length && results.get(step)) || skippedStep(step)),
  };
}

/** Replays every step of a kata against a solution. Every command that judges goes through here. */
export async function replayKata(
  host: Host,
  kata: Kata,
  solution: Solution,
  options: ReplayOptions = {},
): Promise<RunResult> {
  const { failFast = false } = options;
  const checker = await checkerOf(host, kata);
  const sitting = await replayApart(host, { kata, solution, checker, tutor: new Tutor(solution), failFast }, options);
  const { steps, note } = sitting;
  const { isolation, ...engine } = sitting.engine;
  return {
    formatVersion: 1,
    kata: kata.name,
    solution: solution.label,
    status: steps.some(({ status }) => status === 'failed') ? 'failed' : 'passed',
    score: total(steps.map(({ score }) => score)),
    maxScore: total(steps.map(({ maxScore }) => maxScore)),
    steps,
    note,
    withheld: kata.config.withheld,
    version: host.version,
    engine,
    isolation,
    seed: kata.seed,
    hashes: { kata: kata.hash, solution: solution.hash },
  };
}
