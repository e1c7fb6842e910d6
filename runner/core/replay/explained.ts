/* What is added to failures once every verdict is in: the line behind each, its hint, and perhaps its trace. */

import { behind } from '../explain/behind';
import { slipInDialogue } from '../explain/dialogue';
import { mayBeMisplaced, withTrueLine } from '../explain/misplaced';
import { type Past, looksAtState, sharesVariable } from '../explain/origin';
import type { Sighting } from '../explain/sighting';
import { endsAsExpected } from '../judge/judge';
import type { Frame } from '../session/frame';
import { type Outcome, framesIn, placeOfFrame } from '../session/outcome';
import type { Trace } from '../session/trace';
import type { Example } from '../transcript/transcript';
import { failedResult, placedFrames, tutoredResult } from './example';
import type { Host } from './host';
import type { Step } from './kata';
import type { Trial } from './lane';
import { type Traced, isRun } from './outcomes';
import { type ExampleResult, type StepResult, isUnloaded } from './result';
import type { Evidence, Replay } from './step';
import { Witness, type WitnessOptions, isSameRun } from './witness';

/** Later failures of a step mostly follow from these, and there may be thousands. */
const [HINTED_FAILURES, TRACED_FAILURES] = [3, 200];
/** How many earlier examples are searched for the line that last changed a value. */
const MAX_PAST = 30;

interface Options extends Omit<WitnessOptions, 'traces'> {
  traces?: boolean;
  showsNoLines?: boolean;
}

interface Case extends Evidence {
  example: Example;
  index: number;
  result: ExampleResult;
  /** The earlier examples that may have made what it shows. */
  sources: Example[];
}

function sourcesOf(examples: Example[], index: number): Example[] {
  const example = examples[index];
  const earlier = examples.slice(0, index).filter(isRun);
  if (example.command?.shownFile !== undefined)
    return earlier.filter(({ command }) => command && command.shownFile === undefined).slice(-1);
  return example.command
    ? []
    : earlier.filter((other) => sharesVariable(example, other)).slice(looksAtState(example) ? -MAX_PAST : -1);
}

function casesOf({ transcript: { examples } }: Step, verdict: StepResult, { evidence, passes }: Trial): Case[] {
  return verdict.examples
    .flatMap((result, index) => (result.status === 'failed' ? index : []))
    .slice(0, TRACED_FAILURES)
    .flatMap((index) => {
      const [example, result] = [examples[index], verdict.examples[index]];
      const printed = result.reason === 'not-returned' ? passes.get(example)?.[0] : undefined;
      const found = printed ? { outcome: printed, run: 0 } : evidence.get(example);
      return found ? { ...found, example, index, result, sources: sourcesOf(examples, index) } : [];
    });
}

const isSlow = ({ reason }: ExampleResult): boolean => reason === 'time-limit' || reason === 'memory-limit';

/**
 * A limit has its line already, and is met again only for a trace that someone will read. Values are slow to read, so
 * only the `puzzling` cases, whose own run does not tell their line, get those and the runs of their sources.
 */
function planFor(cases: Case[], showsTrace: boolean, puzzling: Case[] = []): Traced {
  const traced: Traced = new Map();
  const wanted = cases.filter(({ result, outcome }, order) => {
    if (showsTrace && order === 0) return true;
    const hasLine = !endsAsExpected(result.reason) && framesIn(outcome.ending).length > 0 && !mayBeMisplaced(outcome);
    return !isSlow(result) && (!hasLine || order < HINTED_FAILURES);
  });
  for (const { example, sources } of puzzling)
    for (const source of sources)
      if (traced.get(source)?.tracing !== 'values')
        traced.set(source, { run: (source.repeat ?? 1) - 1, tracing: looksAtState(example) ? 'values' : 'lines' });
  for (const [order, each] of wanted.entries()) {
    const { example, run, outcome } = each;
    const hasValues =
      (showsTrace && order === 0) || (puzzling.includes(each) && looksAtState(example)) || mayBeMisplaced(outcome);
    traced.set(example, { run, tracing: hasValues ? 'values' : (traced.get(example)?.tracing ?? 'lines') });
  }
  return traced;
}

/** The line behind the difference goes first. The line of a hint follows it, if that is another. */
function withLine({ solution }: Replay, result: ExampleResult, { frame }: Sighting): ExampleResult {
  const [first] = (frame.role && placedFrames([frame], solution)) || [];
  if (!first) return result;
  const others = (result.frames ?? []).filter((other) => placeOfFrame(other) !== placeOfFrame(first));
  return { ...result, frames: [first, ...others.map((other) => ({ ...other, role: 'hinted' as const }))] };
}

/** A case with what its second run saw. */
interface Heard extends Case {
  trace?: Trace;
  /** The first run's outcome, with the line that the trace shows to be the true one. */
  judged: Outcome;
  sighting?: Sighting;
  /** Its own run did not tell the line. */
  isPuzzling?: boolean;
}

function heard({ kata, solution }: Replay, given: Case, seen: Map<Example, Outcome>): Heard {
  const { example, outcome: first, result, sources } = given;
  const second = seen.get(example);
  const trace = second?.trace;
  if (!second || !trace) return { ...given, judged: first };
  const codeAt = (frame: Frame): string => placedFrames([frame], solution)?.[0].code ?? '';
  const [judged, outcome] = [first, second].map((each) => withTrueLine(each, trace, codeAt));
  let isPuzzling = false;
  const past = (): Past[] => {
    isPuzzling = true;
    return sources.flatMap((source) => {
      const before = seen.get(source)?.trace;
      return before ? { example: source, trace: before } : [];
    });
  };
  const { reason = 'wrong-output', hint: problem } = result;
  const sighting = behind({ example, reason, outcome, trace, past, problem, tolerance: kata.config.floatTolerance });
  return { ...given, trace, judged, sighting, isPuzzling };
}

async function explainedStep(
  replay: Replay,
  step: Step,
  cases: Heard[],
  showsTrace: boolean,
  ranBefore?: (index: number) => Promise<Frame[]>,
): Promise<Map<number, ExampleResult>> {
  const { tutor } = replay;
  const results = new Map<number, ExampleResult>();
  for (const [order, { example, index, outcome: first, result: verdict, trace, judged, sighting }] of cases.entries()) {
    const { reason = 'wrong-output' } = verdict;
    const earlier = (): string[] =>
      step.transcript.examples
        .slice(0, index)
        .filter(isRun)
        .map(({ source }) => source);
    const isTutored = order < HINTED_FAILURES && reason !== 'check' && reason !== 'load-error';
    const recall = ranBefore && !example.command ? () => ranBefore(index) : undefined;
    let result = verdict;
    if (isTutored) {
      const lesson = { tutor, earlier: earlier(), trace, recall };
      result = { ...verdict, ...(await tutoredResult(example, judged, reason, replay, lesson)) };
    } else if (judged !== first) result = { ...verdict, ...failedResult(example, judged, reason, replay) };
    // Where only the number of questions is wrong, the line that asked tells more than the end does.
    const isAsked = sighting && reason !== 'wrong-output' && slipInDialogue(example, judged)?.frames;
    if (sighting && !isAsked) result = withLine(replay, result, sighting);
    if (trace && showsTrace && order === 0) result = { ...result, trace, moment: sighting?.moment };
    results.set(index, result);
  }
  return results;
}

/** What a second run saw of the examples in which it did what the first did. */
function believed(seen: Map<Example, Outcome>, traced: Traced, { evidence, passes }: Trial): Map<Example, Outcome> {
  return new Map(
    [...seen].filter(([example, outcome]) => {
      const first = evidence.get(example)?.outcome ?? passes.get(example)?.[traced.get(example)?.run ?? 0];
      return first && isSameRun(example, first, outcome);
    }),
  );
}

export async function explained(
  host: Host,
  replay: Replay,
  verdicts: StepResult[],
  trials: Map<Step, Trial>,
  options: Options,
): Promise<StepResult[]> {
  const { kata, solution } = replay;
  const isWatched = !options.showsNoLines && !options.pauses && !solution.problem;
  const showsTrace = Boolean(options.traces);
  const witnesses = new Map<string, Witness>();
  const witnessOf = (judge: Trial, isEndless: boolean, traces: 'calls' | 'load'): Witness => {
    const key = [judge.engine.name, judge.engine.isolation, isEndless, traces].join();
    const witness = witnesses.get(key) ?? new Witness(host, kata, solution, { ...options, judge, isEndless, traces });
    witnesses.set(key, witness);
    return witness;
  };
  let loading: Promise<Outcome | undefined> | undefined;

  async function withLoading(verdict: StepResult, trial: Trial): Promise<Map<number, ExampleResult>> {
    const index = verdict.examples.findIndex(({ status }) => status === 'failed');
    const result = verdict.examples[index];
    const again = await (loading ??= witnessOf(trial, isSlow(result), 'load').watchLoading());
    const example = kata.steps[verdicts.indexOf(verdict)].transcript.examples[index];
    const isSame =
      again?.trace?.ran.length &&
      isSameRun({ ...example, command: undefined, input: undefined }, trial.outcomes[0], again);
    return new Map(isSame ? [[index, { ...result, trace: again.trace }]] : []);
  }

  async function ranBefore(step: Step, trial: Trial, index: number): Promise<Frame[]> {
    const earlier = step.transcript.examples.slice(0, index).filter((example) => isRun(example) && !example.command);
    const traced: Traced = new Map(earlier.map((example) => [example, { run: 0, tracing: 'lines' }]));
    const seen = believed(await witnessOf(trial, false, 'calls').watch(step, traced), traced, trial);
    const loaded = await (loading ??= witnessOf(trial, false, 'load').watchLoading());
    return [loaded, ...seen.values()].flatMap((outcome) => outcome?.trace?.ran ?? []);
  }

  async function changesTo(step: Step, verdict: StepResult): Promise<Map<number, ExampleResult>> {
    const trial = trials.get(step);
    if (!trial || verdict.status !== 'failed') return new Map();
    const isOpen = isWatched && !step.hidden;
    const cases = casesOf(step, verdict, trial);
    if (cases.length === 0 || (isUnloaded(verdict) && trial.outcomes[0]?.isPartial))
      return isOpen && showsTrace ? withLoading(verdict, trial) : new Map();
    const hear = async (traced: Traced): Promise<Heard[]> => {
      const watched = await witnessOf(trial, isSlow(cases[0].result), 'calls').watch(step, traced);
      const seen = believed(watched, traced, trial);
      return cases.map((each) => heard(replay, each, seen));
    };
    const first = await hear(isOpen ? planFor(cases, showsTrace) : new Map());
    const puzzling = cases.filter((_, index) => first[index].isPuzzling);
    const all = puzzling.length ? await hear(planFor(cases, showsTrace, puzzling)) : first;
    const recall = isOpen ? (index: number) => ranBefore(step, trial, index) : undefined;
    return explainedStep(replay, step, all, showsTrace, recall);
  }

  try {
    const steps: StepResult[] = [];
    for (const [index, verdict] of verdicts.entries()) {
      // A witness that breaks down costs the step its lines, and never its verdict.
      const changes = await changesTo(kata.steps[index], verdict).catch(() => undefined);
      options.signal?.throwIfAborted();
      steps.push({ ...verdict, examples: verdict.examples.map((result, at) => changes?.get(at) ?? result) });
    }
    return steps;
  } finally {
    await Promise.all([...witnesses.values()].map((witness) => witness.close()));
  }
}
