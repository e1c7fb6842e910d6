/* Where a value came from that an example only looks at, such as a field or a list that was changed in place. */

import { oncePer } from '../maps';
import type { Change, Trace } from '../session/trace';
import type { Example } from '../transcript/transcript';
import { type Sighting, atExit, atReturn, isShownAs, sighting } from './sighting';

export interface Past {
  example: Example;
  trace: Trace;
}

const BUILT_IN = new Set(
  `print repr str len list tuple set dict sorted reversed sum min max abs round int float bool type isinstance all any
   keys values items count index get join`.split(/\s+/),
);
const NAME = '[\\p{L}_][\\p{L}\\p{N}_]*';

const codeOf = ({ source }: Example): string => source.replace(/(['"])(?:\\.|(?!\1)[^\\\n])*\1|#.*/g, '').trim();

/** Each failure of a class asks the same of the same examples. */
function finderOf(pattern: string): (example: Example) => string[] {
  return oncePer((example) => Array.from(codeOf(example).matchAll(new RegExp(pattern, 'gu')), ([, name]) => name));
}

const calledIn = finderOf(`(${NAME})\\s*\\(`);
const variablesIn = finderOf(`(?<![.\\p{L}\\p{N}_])(${NAME})(?![\\p{L}\\p{N}_(])`);
const fieldsIn = finderOf(`\\.(${NAME})(?![\\p{L}\\p{N}_(])`);
const assignedIn = finderOf(`^(${NAME})\\s*=(?!=)`);
const spelt = (name: string): string => name.replace(/[_#]/g, '').toLowerCase();

/** Whether what an example shows may have been made by no call of its own. It only decides how much is traced. */
export const looksAtState = (example: Example): boolean =>
  !example.command && (calledIn(example).every((name) => BUILT_IN.has(name)) || /\.\w+$/.test(codeOf(example)));

export function sharesVariable(example: Example, other: Example): boolean {
  const names = variablesIn(example);
  return !other.command && variablesIn(other).some((name) => names.includes(name));
}

/** The moment of a trace that last changed what is looked at. It is `cut` where the trace cannot tell. */
function lastChange({ moments, cut }: Trace, field: string | undefined, shown: string | undefined): number | 'cut' {
  const given = new Set(
    moments.flatMap(({ kind, depth, changes }) =>
      kind === 'call' && depth === 0 ? changes.map(({ value }) => value?.id) : [],
    ),
  );
  const isOfIt = ({ name, value }: Change): boolean =>
    field === undefined
      ? value?.id !== undefined && given.has(value.id)
      : name.includes('.') && spelt(name.slice(name.lastIndexOf('.') + 1)) === spelt(field);
  const reprs = new Map<number | string, string>();
  let last = -1;
  for (const [index, { kind, changes }] of moments.entries())
    for (const { name, value } of changes.filter(isOfIt)) {
      // A caller sees the change of its callee again, and a second name for a list changes nothing.
      const key = value?.id ?? name;
      const isNews = reprs.get(key) !== value?.repr && !(kind === 'resume' && last >= 0);
      reprs.set(key, value?.repr ?? '');
      if (kind !== 'call' && isNews && value && (shown === undefined || isShownAs(value, shown))) last = index;
    }
  return cut && last < cut.at ? 'cut' : last;
}

/** `past` has the examples that may have touched it, in order, and last of all the failing one. */
export function originOf(example: Example, shown: string, past: Past[]): Sighting | undefined {
  const field = fieldsIn(example).at(-1);
  const names = variablesIn(example);
  const isWhole = /^(print\([\w.]+\)|[\w.]+|.*\.\w+)$/.test(codeOf(example));
  const placed = (seen: Sighting, by: Example): Sighting => (by === example ? seen : { frame: seen.frame });
  const latestFirst = [...past].reverse();
  for (const { example: other, trace } of latestFirst) {
    const index =
      field !== undefined || names.length === 1 ? lastChange(trace, field, isWhole ? shown : undefined) : -1;
    if (index === 'cut') break;
    if (index >= 0) return placed(sighting(trace.moments[index], 'changed', index), other);
    const exit = trace.exits.at(-1);
    if (!assignedIn(other).some((name) => names.includes(name))) continue;
    const isIts = field === undefined && exit && (!isWhole || isShownAs(exit.value ?? { repr: '' }, shown) || !shown);
    const seen = isIts && atReturn(trace, exit);
    if (seen && seen.frame.role !== 'ended') return placed(seen, other);
    break;
  }
  for (const { example: other, trace } of latestFirst) {
    const exit = trace.exits.at(-1);
    if (exit) return placed(atExit(trace, exit, other === example ? 'ended' : 'ended-earlier'), other);
  }
  return undefined;
}
