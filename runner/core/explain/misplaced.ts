/* QuickJS notes no place for an assignment, and blames a line nearby. A trace knows better. */

import type { Frame } from '../session/frame';
import type { Outcome } from '../session/outcome';
import type { Trace } from '../session/trace';

const constantIn = ({ ending }: Outcome): string | undefined =>
  ending.kind === 'exception' ? /^'(.*)' is read-only$/.exec(ending.thrown.message)?.[1] : undefined;

export const mayBeMisplaced = (outcome: Outcome): boolean => constantIn(outcome) !== undefined;

/** The outcome with an assignment to a constant on the last line that ran and names it. */
export function withTrueLine(outcome: Outcome, { moments }: Trace, codeAt: (frame: Frame) => string): Outcome {
  const { ending } = outcome;
  const constant = constantIn(outcome);
  if (constant === undefined || ending.kind !== 'exception' || moments.at(-1)?.kind !== 'throw') return outcome;
  const [first, ...callers] = ending.thrown.frames;
  const last = moments.findLast(
    (moment) =>
      moment.kind !== 'throw' &&
      codeAt(moment)
        .split(/[^\p{L}\p{N}_$]+/u)
        .includes(constant),
  );
  if (!last || last.file !== first?.file) return outcome;
  const frames = [{ ...first, line: last.line }, ...callers];
  return { ...outcome, ending: { ...ending, thrown: { ...ending.thrown, frames } } };
}
