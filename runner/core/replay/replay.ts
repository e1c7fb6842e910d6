import { faultInStep } from '../fault';
import { type Observed, observed } from '../judge/check';
import { judge } from '../judge/judge';
import { type Outcome, isFatal, silent, textOf, textOfKind, withEchoesPrinted } from '../session/outcome';
import type { Session, SessionOptions } from '../session/session';
import { clipped } from '../text/phrases';
import type { Example } from '../transcript/transcript';
import { type Checker, checkerOf } from './checks';
import { KEPT_LENGTH, exampleResult, failedResult, gotOf, refuseFault } from './example';
import type { Host } from './host';
import type { Kata, Step } from './kata';
import { openSolution } from './open';
import { type StepRun, isRun, runStep } from './outcomes';
import { type ExampleResult, type RunResult, type StepResult, total } from './result';
import type { Solution } from './solution';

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

interface Replay {
  kata: Kata;
  solution: Solution;
  session: Session;
  checker: Checker;
  failFast: boolean;
  stopsAtLimit: boolean;
  onFailure: ReplayOptions['onFailure'];
}

/** Judges an example by all its runs: by its check if it has one, and else by its text. */
function resultOf(
  { kata, solution, checker, onFailure }: Replay,
  example: Example,
  outcomes: Outcome[],
  before: Observed[],
): ExampleResult {
  const isChecked = example.check !== undefined;
  for (const outcome of outcomes) {
    // A check replaces the comparison of output, and not that of how the statement ended.
    const verdict = isChecked
      ? judge({ ...example, wantOutput: '' }, silent(outcome.ending))
      : judge(example, outcome, kata.config.floatTolerance);
    if (verdict.status === 'passed') continue;
    onFailure?.(example, outcome);
    return failedResult(example, outcome, verdict.reason, kata, solution);
  }
  const finding = isChecked ? checker(example.check ?? '', observed(example.source, outcomes), before) : undefined;
  if (!finding) return exampleResult(example, 'passed', gotOf(outcomes[0]));
  const { events, ending } = outcomes[finding.index];
  return {
    ...failedResult(example, { events: withEchoesPrinted(events), ending }, 'check', kata, solution),
    hint: finding.problem,
  };
}

async function replayExamples(
  replay: Replay,
  { transcript: { file, examples } }: Step,
  { batches }: StepRun,
): Promise<Map<Example, ExampleResult>> {
  const results = new Map<Example, ExampleResult>();
  const before: Observed[] = [];
  const hasChecks = examples.some(({ check }) => check !== undefined);
  for await (const batch of batches) {
    for (const [example, outcomes] of batch) {
      for (const outcome of outcomes) refuseFault(outcome, replay.solution, { file, example });
      // A broken limit outweighs whatever the earlier runs of a repeated example did.
      const last = outcomes[outcomes.length - 1];
      const result = resultOf(replay, example, isFatal(last.ending) ? [last] : outcomes, before);
      results.set(example, result);
      if (replay.failFast && result.status === 'failed') return results;
      if (hasChecks) before.push(observed(example.source, outcomes));
    }
  }
  return results;
}

function loadFailure({ kata, solution }: Replay, step: Step, loaded: Outcome): Map<Example, ExampleResult> {
  const { ending } = loaded;
  const reason = ending.kind === 'limit' ? (`${ending.limit}-limit` as const) : 'load-error';
  const fail = (example: Example): ExampleResult => {
    if (solution.problem) return { ...exampleResult(example, 'failed'), reason, hint: solution.problem };
    const result = failedResult(example, silent(ending), reason, kata, solution);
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
    (status === 'failed' &&
      loaded &&
      clipped(textOf(loaded.events) + textOfKind('stderr', loaded.events), KEPT_LENGTH)) ||
    undefined;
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
  const { kata, solution, session, failFast, stopsAtLimit } = replay;
  const isLast = ({ status, examples }: StepResult): boolean =>
    status === 'failed' && (failFast || (stopsAtLimit && examples.some(({ reason }) => reason === 'time-limit')));
  const steps: StepResult[] = [];
  let loaded = silent(solution.problem ? { kind: 'exited', how: solution.problem } : { kind: 'done' });
  for (const step of kata.steps) {
    if (steps.some(isLast)) {
      steps.push(stepResult(step, new Map()));
      continue;
    }
    // A solution that would not load once is not given the time to fail again.
    const run: StepRun | undefined =
      loaded.ending.kind === 'done' ? await runStep(session, step.transcript.examples, failFast) : undefined;
    loaded = run?.loaded ?? loaded;
    refuseFault(loaded, solution);
    const results =
      run && loaded.ending.kind === 'done'
        ? await replayExamples(replay, step, run).catch((error) => Promise.reject(faultInStep(error, step)))
        : loadFailure(replay, step, loaded);
    steps.push(stepResult(step, results, loaded));
  }
  return steps;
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
    const steps = await replaySteps({ kata, solution, session, checker, failFast, stopsAtLimit, onFailure });
    const { isolation, ...engine } = session.engine;
    return {
      formatVersion: 1,
      kata: kata.name,
      solution: solution.label,
      status: steps.some(({ status }) => status === 'failed') ? 'failed' : 'passed',
      score: total(steps.map(({ score }) => score)),
      maxScore: total(steps.map(({ maxScore }) => maxScore)),
      steps,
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
