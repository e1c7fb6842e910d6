import { HiddenFault, faultInStep } from '../fault';
import type { Outcome } from '../session/outcome';
import type { EngineInfo, SessionOptions } from '../session/session';
import type { Example } from '../transcript/transcript';
import { checkerOf } from './checks';
import { findForbidden, refuseUnread } from './forbidden';
import type { Cancellation, Host } from './host';
import { type Kata, type Step, refuseStepless, timedFor, withFilesOf } from './kata';
import type { Trial } from './lane';
import { sessionOptionsOf } from './open';
import { type Printed, heldToReturns, printedIn } from './printed';
import { type PublicStep, type RunResult, type StepResult, publicSteps, total } from './result';
import { type Known, Rule } from './rule';
import type { Solution } from './solution';
import { type Evidence, type Replay, refusedStep, skippedStep } from './step';
import { Tutor } from './tutor';

export interface ReplayOptions extends Omit<SessionOptions, 'traces'> {
  failFast?: boolean;
  /** Skip the steps after one that ran out of time, for someone who is waiting. */
  stopsAtLimit?: boolean;
  /** Nobody will read the hints of the statements that fail, so the source is not searched for their slips. */
  isTerse?: boolean;
  /** Nobody will see the line behind a difference, so nothing is run a second time. A terse replay is so too. */
  showsNoLines?: boolean;
  /** The first failure of each public step gets its `trace`. */
  traces?: boolean;
  signal?: Cancellation;
  /** Is told the outcome behind each example that fails. */
  onFailure?(example: Example, outcome: Outcome): void;
  /** Is told the run that made each example fail, also by a check. */
  onEvidence?(example: Example, evidence: Evidence): void;
  /** Is told the outcomes behind each example whose text is right. */
  onPass?(example: Example, outcomes: Outcome[]): void;
  onStepTime?(milliseconds: number): void;
  /** Is told each step as it starts. */
  onStart?(step: Step): void;
  /** Is told each step as it ends. The run's result has the last word: a step may yet fail for printing a value. */
  onStep?(result: PublicStep): void;
}

/** What the public steps give, or the hidden ones. */
interface Sitting {
  /** A result for each step, up to the one after which the others are skipped. */
  results: Map<Step, StepResult>;
  printed: Map<Step, Printed>;
  /** Those of the steps that failed, or may yet. */
  trials: Map<Step, Trial>;
  note?: { step: Step; text: string };
  /** The machine's own, if any step counted from it. */
  engine: EngineInfo;
  known: Known;
}

/** The steps of one sitting, and what is known before them. */
interface Agenda {
  steps: Step[];
  known: Known;
}

const outermost = (a: EngineInfo, b: EngineInfo = a): EngineInfo => (a.isolation === 'sandbox' ? b : a);

function isLast(result: StepResult | undefined, { failFast, stopsAtLimit }: ReplayOptions): boolean {
  if (result?.status !== 'failed') return false;
  return Boolean(failFast || (stopsAtLimit && result.examples.some(({ reason }) => reason === 'time-limit')));
}

function tell({ onFailure, onEvidence, onPass, onStepTime, onStep }: ReplayOptions, trial: Trial): void {
  if (onFailure) for (const [example, outcome] of trial.failures) onFailure(example, outcome);
  if (onEvidence) for (const [example, evidence] of trial.evidence) onEvidence(example, evidence);
  if (onPass) for (const [example, outcomes] of trial.passes) onPass(example, outcomes);
  onStepTime?.(trial.milliseconds);
  onStep?.(publicSteps([trial.result])[0]);
}

async function replayInSession(host: Host, replay: Replay, agenda: Agenda, options: ReplayOptions): Promise<Sitting> {
  const { signal, onStart } = options;
  const rule = new Rule(host, replay, sessionOptionsOf(options), agenda.known);
  const results: Sitting['results'] = new Map();
  const printed: Sitting['printed'] = new Map();
  const trials: Sitting['trials'] = new Map();
  let note: Sitting['note'];
  let engine = await rule.start();
  const cancel = (): void => void rule.close();
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    for (const step of agenda.steps) {
      onStart?.(step);
      const trial = await rule.judge(step);
      tell(options, trial);
      printed.set(step, printedIn(trial.passes));
      if (trial.result.status === 'failed' || printed.get(step)?.size) trials.set(step, trial);
      engine = outermost(engine, trial.engine);
      if (trial.note !== undefined) note ??= { step, text: trial.note };
      results.set(step, trial.result);
      if (isLast(trial.result, options)) break;
    }
    return { results, printed, trials, note, engine, known: rule.known };
  } finally {
    signal?.removeEventListener('abort', cancel);
    await rule.close();
  }
}

/** A sitting whose steps are held to what the reference returns. That may be run now, since the session is over. */
async function sit(host: Host, replay: Replay, agenda: Agenda, options: ReplayOptions): Promise<Sitting> {
  const sitting = await replayInSession(host, replay, agenda, options);
  const { results, printed } = sitting;
  const { kata, solution } = replay;
  const { engine, interruptible, signal } = options;
  const examples = [...printed.values()].flatMap((step) => [...step.keys()]);
  if (examples.length === 0) return sitting;
  // Any other engine knows only the solution's language.
  const settings = { engine: engine === 'sandbox' ? engine : undefined, interruptible, signal };
  const returns =
    kata.returns ?? (await host.findReturns?.(host, kata, { examples, solution, options: settings })) ?? {};
  for (const [step, result] of results)
    results.set(step, heldToReturns(replay, step, result, printed.get(step) ?? new Map(), returns));
  return sitting;
}

/**
 * The hidden steps have a session of their own, which starts when the public one is over. Only their results and a
 * `HiddenFault` come out of it, and a student is shown the text of neither.
 */
async function replayHidden(
  host: Host,
  replay: Replay,
  open: Sitting,
  options: ReplayOptions,
): Promise<Pick<Sitting, 'results' | 'trials' | 'engine'>> {
  const { kata } = replay;
  const stop = kata.steps.findIndex((step) => isLast(open.results.get(step), options));
  const steps = kata.steps.filter(({ hidden }, index) => hidden && (stop < 0 || index < stop));
  if (steps.length === 0) return { results: new Map(), trials: new Map(), engine: open.engine };
  // With other files, a solution may load in another way.
  const known = kata.hiddenFiles?.size ? { ...open.known, loaded: {} } : open.known;
  try {
    const { results, trials, note, engine } = await sit(
      host,
      { ...replay, kata: withFilesOf(kata, steps[0]) },
      { steps, known },
      { ...options, pauses: options.pauses && open.results.size === 0 },
    );
    const noted = note?.text === open.note?.text ? undefined : note;
    if (noted) results.set(noted.step, { ...(results.get(noted.step) as StepResult), note: noted.text });
    return { results, trials, engine };
  } catch (error) {
    throw error instanceof HiddenFault ? error : faultInStep(error, steps[0]);
  }
}

/** In the kata's order, which is also the one in which `failFast` ends at the first failure. */
function reported({ steps }: Kata, results: Sitting['results'], failFast: boolean): StepResult[] {
  const stop = steps.findIndex((step) => isLast(results.get(step), { failFast }));
  return steps.map((step, index) => ((stop < 0 || index <= stop) && results.get(step)) || skippedStep(step));
}

/** Replays every step of a kata against a solution. Every command that judges goes through here. */
export async function replayKata(
  host: Host,
  given: Kata,
  solution: Solution,
  options: ReplayOptions = {},
): Promise<RunResult> {
  const { failFast = false } = options;
  refuseStepless(given);
  const kata = timedFor(given, solution.language);
  const checker = await checkerOf(host, kata);
  const replay: Replay = { kata, solution, checker, tutor: new Tutor(solution), failFast };
  const finding = await findForbidden(kata, solution);
  const { failure } = finding;
  const visible = kata.steps.filter(({ hidden }) => !hidden);
  const agenda = { steps: failure ? [] : visible, known: { loaded: {} } };
  const open = await sit(host, replay, agenda, options);
  const hidden = failure
    ? { ...open, results: new Map(kata.steps.map((step) => [step, refusedStep(step, failure)])) }
    : await replayHidden(host, replay, open, options);
  const verdicts = reported(kata, new Map([...open.results, ...hidden.results]), failFast);
  refuseUnread(finding, solution, verdicts);
  const isExplained = !options.isTerse && !failure && verdicts.some(({ status }) => status === 'failed');
  const trials = new Map([...open.trials, ...hidden.trials]);
  const steps = isExplained
    ? await (await import('./explained')).explained(host, replay, verdicts, trials, options)
    : verdicts;
  const { isolation, ...engine } = outermost(open.engine, hidden.engine);
  return {
    formatVersion: 1,
    kata: kata.name,
    solution: solution.label,
    status: steps.some(({ status }) => status === 'failed') ? 'failed' : 'passed',
    score: total(steps.map(({ score }) => score)),
    maxScore: total(steps.map(({ maxScore }) => maxScore)),
    steps,
    note: visible.length ? open.note?.text : failure?.hint,
    withheld: kata.config.withheld,
    version: host.version,
    engine,
    isolation,
    seed: kata.seed,
    hashes: { kata: kata.hash, solution: solution.hash },
  };
}
