import type { Frame } from '../session/frame';
import { framesIn } from '../session/outcome';
import type { SessionOptions } from '../session/session';
import type { Cancellation, Host } from './host';
import type { Kata, Step } from './kata';
import { openSolution } from './open';
import { runStep } from './outcomes';
import type { Solution } from './solution';

const SAMPLE_SECONDS = 0.3;

/**
 * Where a slow step spends its time. An engine tells its line only when it is stopped, so the step is run once more on
 * the side, and soon stopped. A hidden step has no line.
 */
export async function busyLine(
  host: Host,
  kata: Kata,
  solution: Solution,
  step: Step,
  { signal, seconds = SAMPLE_SECONDS, ...options }: SessionOptions & { signal?: Cancellation; seconds?: number } = {},
): Promise<Frame | undefined> {
  if (step.hidden) return undefined;
  const brief = { ...kata, limits: { ...kata.limits, timeSeconds: seconds } };
  const session = await openSolution(host, brief, solution, options);
  const cancel = (): void => void session.close();
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    const { loaded, batches } = await runStep(session, step.transcript.examples, false, kata.seed);
    let outcomes = [loaded];
    for await (const batch of batches) outcomes = outcomes.concat(batch.flatMap(([, runs]) => runs));
    const stopped = outcomes.find(({ ending }) => ending.kind === 'limit');
    return stopped && framesIn(stopped.ending).find(({ file }) => solution.files.has(file));
  } finally {
    signal?.removeEventListener('abort', cancel);
    await session.close();
  }
}
