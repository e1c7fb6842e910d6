/* Printed is not returned: a pass is taken back where the solution only printed what the reference returns. */

import { mayExpectValue, onlyPrints } from '../judge/returned';
import type { Outcome } from '../session/outcome';
import type { Example } from '../transcript/transcript';
import { failedResult } from './example';
import type { Returns, Step } from './kata';
import type { ExampleResult, StepResult } from './result';
import { type Replay, stepResult } from './step';

/** The examples of a step that a solution has passed by printing alone. */
export type Printed = Map<Example, Outcome>;

export function printedIn(passes: Map<Example, Outcome[]>): Printed {
  const printed: Printed = new Map();
  for (const [example, outcomes] of passes) {
    const outcome = mayExpectValue(example, true) && outcomes.find(onlyPrints);
    if (outcome) printed.set(example, outcome);
  }
  return printed;
}

/** The result of a step, once it is known where the reference returns. */
export function heldToReturns(
  replay: Replay,
  step: Step,
  result: StepResult,
  printed: Printed,
  returns: Returns,
): StepResult {
  const { examples } = step.transcript;
  const wanted = new Set(Object.hasOwn(returns, step.id) ? returns[step.id].map((index) => examples[index]) : []);
  if (![...printed.keys()].some((example) => wanted.has(example))) return result;
  const results = new Map<Example, ExampleResult>();
  for (const [index, example] of examples.entries()) {
    const outcome = wanted.has(example) ? printed.get(example) : undefined;
    const held = outcome ? failedResult(example, outcome, 'not-returned', replay) : result.examples[index];
    results.set(example, held);
    if (held.status === 'failed' && replay.failFast) break;
  }
  return { ...stepResult(step, results), loadOutput: result.loadOutput };
}
