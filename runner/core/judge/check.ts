import { type Outcome, eventsOf, textOf } from '../session/outcome';

/** What one run of an example showed. */
export interface Run {
  /** With the answers that were typed, as a terminal shows them. */
  printed: string;
  /** The values that it echoed: a string as its raw text, and anything else as its `repr`. */
  values: string[];
}

/** What an example showed, over all its runs together. There are several with `repeat=`. */
export interface Observed extends Run {
  source: string;
  runs: Run[];
}

/** A sentence on what is wrong, perhaps with the run that shows it, or nothing if all is well. */
export type Finding = string | { problem: string; run: Run } | undefined | void;

/** A function in `checks.ts`. `before` holds the earlier examples of the step. */
export type Check = (outcome: Observed, before: Observed[]) => Finding;

export function observed(source: string, outcomes: Outcome[]): Observed {
  const runs = outcomes.map(({ events }) => ({
    printed: textOf(events.filter(({ kind }) => kind !== 'echoed')).replaceAll('\r\n', '\n'),
    values: eventsOf('echoed', events).map(({ raw }) => raw),
  }));
  return {
    source,
    runs,
    printed: runs.map(({ printed }) => printed).join(''),
    values: runs.flatMap(({ values }) => values),
  };
}

/** What a check finds wrong, and in which run. Throws where the check itself is broken. */
export function applyCheck(
  check: Check,
  outcome: Observed,
  before: Observed[],
): { problem: string; index: number } | undefined {
  const finding = check(outcome, before);
  if (finding == null) return undefined;
  const { problem, run } = typeof finding === 'string' ? { problem: finding, run: outcome.runs[0] } : finding;
  if (typeof problem !== 'string' || problem === '')
    throw new Error(`it must return nothing or a sentence, and it returned ${JSON.stringify(finding)}`);
  return { problem, index: Math.max(0, outcome.runs.indexOf(run)) };
}
