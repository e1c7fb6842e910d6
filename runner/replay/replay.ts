import { VERSION } from '../disk/package';
import { type Outcome, type Session, isFatal, silent, textOf } from '../engine/session';
import { judge } from '../judge/judge';
import type { Kata, Step } from '../kit/kata';
import type { Solution } from '../kit/solution';
import { clipped } from '../text/phrases';
import type { Example } from '../transcript/transcript';
import { KEPT_LENGTH, exampleResult, failedResult, gotOf, refuseFault } from './example';
import { type OpenOptions, openSolution, statementOf } from './open';
import { type ExampleResult, type RunResult, type StepResult, total } from './result';

export interface ReplayOptions extends OpenOptions {
  failFast?: boolean;
  signal?: AbortSignal;
}

interface Replay {
  kata: Kata;
  solution: Solution;
  session: Session;
  failFast: boolean;
}

/** Statements go to the engine together, since each crossing costs more than a statement does. */
const BATCH_SIZE = 500;

export const isRun = ({ flags }: Example): boolean => !flags.includes('SKIP');

async function replayExamples(
  { kata, solution, session, failFast }: Replay,
  step: Step,
): Promise<Map<Example, ExampleResult>> {
  const results = new Map<Example, ExampleResult>();
  const examples = step.transcript.examples.filter(isRun);
  const size = failFast ? 1 : BATCH_SIZE;
  for (let start = 0; start < examples.length; start += size) {
    const batch = examples.slice(start, start + size);
    const outcomes = await session.execute(batch.map(statementOf));
    for (const [index, example] of batch.entries()) {
      const outcome = outcomes[index];
      refuseFault(outcome, solution, { file: step.transcript.file, example });
      const verdict = judge(example, outcome, kata.config.floatTolerance);
      const passed = verdict.status === 'passed';
      results.set(
        example,
        passed
          ? exampleResult(example, 'passed', gotOf(outcome))
          : failedResult(example, outcome, verdict.reason, kata, solution),
      );
      if (isFatal(outcome.ending) || (failFast && !passed)) return results;
    }
  }
  return results;
}

function loadFailure({ kata, solution }: Replay, step: Step, loaded: Outcome): Map<Example, ExampleResult> {
  const { ending } = loaded;
  const reason = ending.kind === 'limit' ? (`${ending.limit}-limit` as const) : 'load-error';
  const fail = (example: Example): ExampleResult => {
    if (solution.problem) return { ...exampleResult(example, 'failed'), reason, hint: solution.problem };
    const result = failedResult(example, { ...loaded, output: [], stderr: '' }, reason, kata, solution);
    return ending.kind === 'limit' ? { ...result, hint: `Your file did not finish loading. ${result.hint}` } : result;
  };
  return new Map(
    step.transcript.examples
      .filter(isRun)
      .slice(0, 1)
      .map((example) => [example, fail(example)]),
  );
}

function stepResult(
  { id, points, hidden, transcript }: Step,
  results: Map<Example, ExampleResult>,
  loaded?: Outcome,
): StepResult {
  const examples = transcript.examples.map((example) => results.get(example) ?? exampleResult(example, 'skipped'));
  const status = examples.some((example) => example.status === 'failed')
    ? 'failed'
    : results.size
      ? 'passed'
      : 'skipped';
  const loadOutput =
    (status === 'failed' && loaded && clipped(textOf(loaded.output) + loaded.stderr, KEPT_LENGTH)) || undefined;
  return {
    id,
    status,
    score: status === 'passed' ? points : 0,
    maxScore: points,
    file: transcript.file,
    hidden: hidden || undefined,
    loadOutput,
    examples,
  };
}

async function replaySteps(replay: Replay): Promise<StepResult[]> {
  const { kata, solution, session, failFast } = replay;
  const steps: StepResult[] = [];
  let loaded = silent(solution.problem ? { kind: 'exited', how: solution.problem } : { kind: 'done' });
  for (const step of kata.steps) {
    if (failFast && steps.some(({ status }) => status === 'failed')) {
      steps.push(stepResult(step, new Map()));
      continue;
    }
    // A solution that would not load once is not given the time to fail again.
    if (loaded.ending.kind === 'done') loaded = await session.load();
    refuseFault(loaded, solution);
    const results =
      loaded.ending.kind === 'done' ? await replayExamples(replay, step) : loadFailure(replay, step, loaded);
    steps.push(stepResult(step, results, loaded));
  }
  return steps;
}

/** Replays every step of a kata against a solution. Every command that judges goes through here. */
export async function replayKata(
  kata: Kata,
  solution: Solution,
  { failFast = false, signal, ...options }: ReplayOptions = {},
): Promise<RunResult> {
  const session = await openSolution(kata, solution, options);
  const cancel = (): void => void session.close();
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    const steps = await replaySteps({ kata, solution, session, failFast });
    const { isolation, ...engine } = session.engine;
    return {
      formatVersion: 1,
      kata: kata.name,
      solution: solution.label,
      status: steps.some(({ status }) => status === 'failed') ? 'failed' : 'passed',
      score: total(steps.map(({ score }) => score)),
      maxScore: total(steps.map(({ maxScore }) => maxScore)),
      steps,
      version: VERSION,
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
