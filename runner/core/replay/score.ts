import type { Example } from '../transcript/transcript';
import type { Step } from './kata';
import { isRun } from './outcomes';
import { type ExampleResult, total } from './result';

/** A statement that only sets something up earns nothing, or an empty solution would have points. */
function expectsSomething(example: Example): boolean {
  const { want, check, exit, isUnjudged } = example;
  return isRun(example) && (check !== undefined || Boolean(exit) || (want !== '' && !isUnjudged));
}

/** What a step with a failure earns. An example without a result was not reached, and has not passed. */
export function partialScore({ points, scoring, transcript }: Step, results: Map<Example, ExampleResult>): number {
  if (scoring !== 'proportional' || points === 0) return 0;
  const counting = transcript.examples.filter(expectsSomething);
  const passed = counting.filter((example) => results.get(example)?.status === 'passed').length;
  if (passed === 0) return 0;
  // Hundredths of a point, and finer for a step that is worth less than one.
  const unitsPerPoint = 10 ** Math.max(2, 2 - Math.floor(Math.log10(points)));
  const units = total([points * unitsPerPoint]);
  return Math.min(Math.round((units * passed) / counting.length), Math.ceil(units) - 1) / unitsPerPoint;
}
