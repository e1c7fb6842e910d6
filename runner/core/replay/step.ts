import { faultInStep } from '../fault';
import { type Observed, observed } from '../judge/check';
import { type Reason, judge } from '../judge/judge';
import { asJudged } from '../judge/judged';
import { type Outcome, isFatal, isUsable, silent, textOf, textOfKind, withEchoesPrinted } from '../session/outcome';
import { clipped } from '../text/phrases';
import type { Example } from '../transcript/transcript';
import type { Checker } from './checks';
import { lacksDefinition } from './demo';
import {
  KEPT_LENGTH,
  exampleResult,
  failedResult,
  gotOf,
  refuseFault,
  refuseForeignValue,
  tutoredResult,
} from './example';
import type { Kata, Step } from './kata';
import { refuseListing } from './listing';
import { type StepRun, isRun } from './outcomes';
import type { ExampleResult, Status, StepResult } from './result';
import { partialScore } from './score';
import type { Solution } from './solution';
import type { Tutor } from './tutor';

/** The run of an example that made it fail, as it was judged. */
export interface Evidence {
  outcome: Outcome;
  /** Its index among the runs of a repeated example. */
  run: number;
}

export interface Replay {
  kata: Kata;
  solution: Solution;
  checker: Checker;
  tutor: Tutor;
  failFast: boolean;
  onFailure?(example: Example, outcome: Outcome): void;
  onEvidence?(example: Example, evidence: Evidence): void;
  onPass?(example: Example, outcomes: Outcome[]): void;
}

type Results = Map<Example, ExampleResult>;

const atRun = (index: number): Partial<ExampleResult> => (index > 0 ? { earlierRuns: index } : {});

interface Miss extends Evidence {
  reason: Reason;
  /** How many runs before it were right. */
  earlierRuns: number;
  /** What its check says. */
  problem?: string;
}

/** Judges an example by all its runs: by its check if it has one, and else by its text. */
function missOf(
  { kata, checker }: Replay,
  example: Example,
  outcomes: Outcome[],
  before: Observed[],
): Miss | undefined {
  // A broken limit outweighs whatever the earlier runs of a repeated example did.
  const start = isFatal(outcomes[outcomes.length - 1].ending) ? outcomes.length - 1 : 0;
  for (let run = start; run < outcomes.length; run++) {
    const verdict = judge(example, outcomes[run], kata.config.floatTolerance);
    if (verdict.status === 'failed')
      return { outcome: outcomes[run], run, reason: verdict.reason, earlierRuns: run - start };
  }
  const finding =
    example.check === undefined ? undefined : checker(example.check, observed(example.source, outcomes), before);
  if (!finding) return undefined;
  const { index: run, problem } = finding;
  return { outcome: outcomes[run], run, reason: 'check', earlierRuns: run, problem };
}

function missedResult(replay: Replay, example: Example, miss: Miss): ExampleResult {
  const { outcome, run, reason, earlierRuns, problem } = miss;
  replay.onEvidence?.(example, { outcome, run });
  if (reason !== 'check') {
    replay.onFailure?.(example, outcome);
    return { ...failedResult(example, outcome, reason, replay), ...atRun(earlierRuns) };
  }
  const shown = { events: withEchoesPrinted(outcome.events), ending: outcome.ending };
  return { ...failedResult(example, shown, reason, replay), hint: problem, ...atRun(earlierRuns) };
}

/** Gives nothing where the solution turns out to have stopped loading before it defined what the step needs. */
async function replayExamples(replay: Replay, step: Step, { loaded, batches }: StepRun): Promise<Results | undefined> {
  const { file, examples } = step.transcript;
  const results: Results = new Map();
  const before: Observed[] = [];
  const hasChecks = examples.some(({ check }) => check !== undefined);
  let hasFailed = false;
  let isUnloaded = false;

  /** Returns whether the step is over. */
  const endsWith = ([example, raw]: [Example, Outcome[]]): boolean => {
    for (const outcome of raw) refuseFault(outcome, replay.solution, { file, example });
    const outcomes = raw.map((outcome) => asJudged(example, outcome));
    const miss = missOf(replay, example, outcomes, before);
    if (hasChecks) before.push(observed(example.source, outcomes));
    if (miss) return endsWithMiss(example, outcomes, miss);
    replay.onPass?.(example, outcomes);
    results.set(example, exampleResult(example, 'passed', gotOf(outcomes[0])));
    return false;
  };

  const endsWithMiss = (example: Example, outcomes: Outcome[], miss: Miss): boolean => {
    const result = missedResult(replay, example, miss);
    const last = outcomes[outcomes.length - 1];
    if (example.check === undefined) refuseForeignValue(last, replay.solution, file, example);
    if (last.ending.kind === 'done') refuseListing(replay.solution, file, examples, example);
    const isUndefined = !example.command && Boolean(loaded.isPartial) && outcomes.some(lacksDefinition);
    // What the step has earned by now is kept.
    isUnloaded = isUndefined && !hasFailed && partialScore(step, results) === 0;
    hasFailed = true;
    results.set(example, result);
    return isUnloaded || replay.failFast;
  };

  for await (const batch of batches) if (batch.some(endsWith)) break;
  return isUnloaded ? undefined : results;
}

async function loadFailure(replay: Replay, example: Example, { ending }: Outcome): Promise<ExampleResult> {
  const { solution, tutor } = replay;
  const reason = ending.kind === 'limit' ? (`${ending.limit}-limit` as const) : 'load-error';
  if (solution.problem) return { ...exampleResult(example, 'failed'), reason, hint: solution.problem };
  const result = await tutoredResult(example, silent(ending), reason, replay, { tutor, earlier: [] });
  return ending.kind === 'limit' ? { ...result, hint: `Your file did not finish loading. ${result.hint}` } : result;
}

export function stepResult(step: Step, results: Results, loaded?: Outcome): StepResult {
  const { id, points, hidden, transcript } = step;
  const examples = transcript.examples.map((example) => results.get(example) ?? exampleResult(example, 'skipped'));
  let status: Status = results.size ? 'passed' : 'skipped';
  if (examples.some((example) => example.status === 'failed')) status = 'failed';
  const loadOutput =
    (status === 'failed' &&
      loaded &&
      clipped(textOf(loaded.events) + textOfKind('stderr', loaded.events), KEPT_LENGTH)) ||
    undefined;
  return {
    id,
    status,
    score: status === 'passed' ? points : partialScore(step, results),
    maxScore: points,
    file: transcript.file,
    hidden: hidden || undefined,
    loadOutput,
    examples,
  };
}

export const skippedStep = (step: Step): StepResult => stepResult(step, new Map());

/** A step that is not run, since the solution has failed already. */
export function refusedStep(step: Step, failure: Partial<ExampleResult>): StepResult {
  const first = step.transcript.examples.find(isRun);
  return stepResult(step, new Map(first && [[first, { ...exampleResult(first, 'failed'), ...failure }]]));
}

export async function unloadedStep(replay: Replay, step: Step, loaded: Outcome): Promise<StepResult> {
  const first = step.transcript.examples.find(isRun);
  return stepResult(step, new Map(first && [[first, await loadFailure(replay, first, loaded)]]), loaded);
}

export async function judgedStep(replay: Replay, step: Step, run: StepRun): Promise<StepResult> {
  refuseFault(run.loaded, replay.solution);
  try {
    const results = isUsable(run.loaded) ? await replayExamples(replay, step, run) : undefined;
    return results ? stepResult(step, results, run.loaded) : await unloadedStep(replay, step, run.loaded);
  } catch (error) {
    throw faultInStep(error, step);
  }
}
