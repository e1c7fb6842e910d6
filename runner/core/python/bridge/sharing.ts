import { Range, WholeFloat, kindOf } from '../runtime/values';

/* A transcript's values, as a solution gets them. Lists and dicts are shared, so that changes in place show. */

const views = new WeakMap<object, object>();

/** A dict that works both as a Map and as a plain object, since the transcript cannot know which a student expects. */
function viewOf(dict: Map<unknown, unknown>): object {
  const keyOf = (name: string): unknown => {
    const numeric = !dict.has(name) && String(Number(name)) === name;
    return numeric && (dict.has(Number(name)) || typeof dict.keys().next().value === 'number') ? Number(name) : name;
  };
  const holds = (name: string | symbol): boolean => typeof name === 'string' && dict.has(keyOf(name));
  return new Proxy(dict, {
    get(_, name) {
      if (holds(name)) return dict.get(keyOf(String(name)));
      if (name === 'toJSON') return () => Object.fromEntries(dict);
      const member: unknown = Reflect.get(dict, name);
      return typeof member === 'function' && name !== 'constructor' && Object.hasOwn(Map.prototype, name)
        ? member.bind(dict)
        : member;
    },
    set: (_, name, value) => Boolean(dict.set(keyOf(String(name)), value)),
    has: (_, name) => holds(name) || (typeof name === 'symbol' && name in dict),
    deleteProperty: (_, name) => dict.delete(keyOf(String(name))) || true,
    ownKeys: () => [...new Set(Array.from(dict.keys(), String))],
    getOwnPropertyDescriptor: (_, name) =>
      holds(name)
        ? { value: dict.get(keyOf(String(name))), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
}

const originals = new WeakMap<object, Map<unknown, unknown>>();

/** The Map behind a dict that a solution was given. Anything else is itself. */
export function original<T>(value: T): T {
  return (originals.get(value as object) as T | undefined) ?? value;
}

export function shared(value: unknown, seen?: Set<unknown>): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof WholeFloat) return value.value;
  if (value instanceof Range) return [...value];
  if (!kindOf(value)) return value;
  if (seen?.has(value)) return views.get(value) ?? value;
  const visited = (seen ?? new Set()).add(value);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (typeof value[index] === 'object' && !Object.isFrozen(value)) value[index] = shared(value[index], visited);
    }
  } else if (value instanceof Set) {
    const items = [...value];
    value.clear();
    for (const item of items) value.add(shared(item, visited));
  } else if (value instanceof Map) {
    if (!views.has(value)) views.set(value, viewOf(value));
    originals.set(views.get(value) as object, value);
    const entries = [...value];
    value.clear();
    for (const [key, item] of entries) value.set(shared(key, visited), shared(item, visited));
  }
  return views.get(value) ?? value;
}
