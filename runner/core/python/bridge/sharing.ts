import { Interpreter } from '../runtime/interpreter';
import { Range, WholeFloat, kindOf, original, standingFor } from '../runtime/values';
import { dictView } from './dict-view';
import { type Lend, listView, setView } from './views';

/*
 * A transcript's values, as a solution gets them. A container is shared, so that changes in place show. One that holds
 * what JavaScript has not is shared through a view, which converts an item as it is read and leaves it as it was.
 */

/** What the solution has for each container, which may be the container itself. */
const lent = new WeakMap<object, object>();

function viewOf(interpreter: Interpreter, container: object): object {
  const lend: Lend = (item) => {
    if (item instanceof Range && !lent.has(item)) lent.set(item, [...item]);
    return lent.get(item as object) ?? shared(interpreter, item);
  };
  if (container instanceof Map) return dictView(interpreter, container, lend);
  return container instanceof Set ? setView(container, lend) : listView(container as unknown[], lend);
}

/** Settles what the solution has for a value and for all inside it, and tells whether that is the value itself. */
function isPlain(interpreter: Interpreter, value: object, seen: Set<object>): boolean {
  if (value instanceof WholeFloat || value instanceof Range) return false;
  const isContainer = Array.isArray(value) || value instanceof Map || value instanceof Set;
  if (!isContainer || !kindOf(value) || original(value) !== value) return true;
  if (!seen.has(value)) {
    seen.add(value);
    let needsView = value instanceof Map;
    for (const item of value.values())
      if (typeof item === 'object' && item !== null && !isPlain(interpreter, item, seen)) needsView = true;
    if ((lent.get(value) ?? value) === value)
      lent.set(value, needsView ? standingFor(value, viewOf(interpreter, value)) : value);
  }
  return (lent.get(value) ?? value) === value;
}

export function shared(interpreter: Interpreter, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof WholeFloat) return value.value;
  if (value instanceof Range) return [...value];
  return !kindOf(value) || isPlain(interpreter, value, new Set()) ? value : lent.get(value);
}
