import { type Outcome, isUsable, silent } from '../session/outcome';
import type { Session, SessionOptions } from '../session/session';
import type { Example } from '../transcript/transcript';
import { checkerOf } from './checks';
import { demoNote } from './demo';
import type { Host } from './host';
import type { Kata } from './kata';
import { openSolution } from './open';
import { isStatement, runStep } from './outcomes';
import { type RunResult, type StepResult, isUnloaded, total } from './result';
import type { Solution } from './solution';
import { type Replay, judgedStep, skippedStep, unloadedStep } from './step';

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
  /** The engine is started at once, and nothing of the solution runs before this is settled. */
  turn?: Promise<unknown>;
  signal?: Cancellation;
  /** Is told the outcome behind each example that fails. */
  onFailure?(example: Example, outcome: Outcome): void;
}

async function replaySteps(
  replay: Replay,
  session: Session,
  stopsAtLimit: boolean,
): Promise<Pick<RunResult, 'steps' | 'note'>> {
  const { kata, solution, failFast } = replay;
  const isLast = ({ status, examples }: StepResult): boolean =>
    status === 'failed' && (failFast || (stopsAtLimit && examples.some(({ reason }) => reason === 'time-limit')));
  const steps: StepResult[] = [];
  let loaded = silent(solution.problem ? { kind: 'exited', how: solution.problem } : { kind: 'done' });
  let note: string | undefined;
  for (const step of kata.steps) {
    if (steps.some(isLast)) steps.push(skippedStep(step));
    // A solution that would not load once is not given the time to fail again.
    else if (solution.problem || (!isUsable(loaded) && step.transcript.examples.some(isStatement)))
      steps.push(unloadedStep(replay, step, loaded));
    else {
      const run = await runStep(session, step.transcript.examples, failFast, kata.seed);
      const result = await judgedStep(replay, step, run);
      if (step.transcript.examples.some(isStatement)) ({ loaded } = run);
      steps.push(result);
      if (loaded.isPartial && !isUnloaded(result)) note ??= demoNote(loaded, solution);
    }
  }
  return { steps, note };
}

/** Replays every step of a kata against a solution. Every command that judges goes through here. */
export async function replayKata(
  host: Host,
  kata: Kata,
  solution: Solution,
  { failFast = false, stopsAtLimit = false, turn, signal, onFailure, ...options }: ReplayOptions = {},
): Promise<RunResult> {
  const checker = await checkerOf(host, kata);
  const session = await openSolution(host, kata, solution, options);
  const cancel = (): void => void session.close();
  signal?.addEventListener('abort', cancel);
  try {
    await turn;
    signal?.throwIfAborted();
    const { steps, note } = await replaySteps({ kata, solution, checker, failFast, onFailure }, session, stopsAtLimit);
    const { isolation, ...engine } = session.engine;
    return {
      formatVersion: 1,
      kata: kata.name,
      solution: solution.label,
      status: steps.some(({ status }) => status === 'failed') ? 'failed' : 'passed',
      score: total(steps.map(({ score }) => score)),
      maxScore: total(steps.map(({ maxScore }) => maxScore)),
      steps,
      note,
      version: host.version,
      engine,
      isolation,
      seed: kata.seed,
      hashes: { kata: kata.hash, solution: solution.hash },
    };
  } finally {
    signal?.removeEventListener('abort', cancel);
    await session.close();
  }
}
