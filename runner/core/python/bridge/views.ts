import { type Keyed, noteAddition, noteRemoval, storedKey } from '../runtime/keys';
import { type AnyFunction, WholeFloat, int, original } from '../runtime/values';

/** Gives the item under a key or an index as the solution sees it. */
export type Lend = (item: unknown, key?: unknown) => unknown;
type Members = Record<string | symbol, unknown>;

export const INSPECT = Symbol.for('nodejs.util.inspect.custom');

function shown(this: Iterable<unknown>): unknown {
  if (original(this) === this) return this;
  return Array.isArray(this) ? [...this] : new Set(this);
}

/** Node shows a proxy by its target, which has the transcript's own items. */
function showable<T extends object>(container: T): T {
  Reflect.defineProperty(container, INSPECT, { value: shown });
  return container;
}

function inTextOrder(a: unknown, b: unknown): number {
  return Number(String(a) > String(b)) - Number(String(a) < String(b));
}

export function listView(items: unknown[], lend: Lend): unknown[] {
  // These move the items themselves, so that a float that is moved stays one.
  const movers: Members = {
    reverse: () => lend(items.reverse()),
    sort: (order: AnyFunction = inTextOrder) => lend(items.sort((a, b) => order(lend(a), lend(b)) as number)),
    shift: () => lend(items.shift(), 0),
    unshift: (...added: unknown[]) => items.unshift(...added.map(original)),
    splice: (...args: unknown[]) => items.splice(...(args.map(original) as [number, number])).map((item) => lend(item)),
  };
  return new Proxy(showable(items), {
    get(_, name) {
      const item: unknown = items[name as unknown as number];
      if (typeof item === 'function') return Object.hasOwn(movers, name) ? movers[name] : item;
      return name !== 'length' && Object.isExtensible(items) ? lend(item, name) : item;
    },
    getOwnPropertyDescriptor(_, name) {
      const own = Reflect.getOwnPropertyDescriptor(items, name);
      return own?.configurable && 'value' in own ? { ...own, value: lend(own.value, name) } : own;
    },
    set: (_, name, value) => Reflect.set(items, name, original(value)),
    preventExtensions() {
      // JavaScript lets no view of a frozen array differ from it.
      if (Object.isExtensible(items)) items.forEach((item, index) => (items[index] = lend(item, index)));
      return Reflect.preventExtensions(items);
    },
  });
}

/** The key of a dict or a set that the solution means. */
export function keyIn(table: Keyed, key: unknown): unknown {
  if (typeof key === 'bigint') return !table.has(key) && table.has(int(key)) ? int(key) : key;
  if (typeof key !== 'number') return original(key);
  return storedKey(
    table,
    key,
    (other) => (other instanceof WholeFloat || typeof other === 'bigint') && Number(other) === key,
  );
}

export function keyToAdd(table: Keyed, key: unknown): unknown {
  const stored = keyIn(table, key);
  if (typeof stored === 'number' || typeof stored === 'string' || typeof stored === 'bigint')
    noteAddition(table, stored);
  return stored;
}

export function deleteKey(table: Keyed, key: unknown): boolean {
  const wasThere = table.delete(keyIn(table, key));
  if (wasThere) noteRemoval(table);
  return wasThere;
}

function* converted<T>(items: Iterable<T>, convert: (item: T) => unknown): Generator<unknown> {
  for (const item of items) yield convert(item);
}

/** The methods that a Map and a Set both have. */
export function tableMethods(table: Keyed, lend: Lend): Members {
  return {
    has: (key: unknown) => table.has(keyIn(table, key)),
    delete: (key: unknown) => deleteKey(table, key),
    clear: () => table.clear(),
    keys: () => converted(table.keys(), lend),
    values: () => converted(table.values(), lend),
    entries: () => converted(table.entries(), (entry) => entry.map((part) => lend(part))),
    forEach: (visit: AnyFunction, self: unknown) =>
      table.forEach((value, key) => visit.call(self, lend(value), lend(key), lend(table))),
  };
}

export function setView(set: Set<unknown>, lend: Lend): Set<unknown> {
  const methods = tableMethods(set, lend);
  methods[Symbol.iterator] = methods.values;
  methods.add = (item: unknown) => lend(set.add(keyToAdd(set, item)));
  return new Proxy(showable(set), {
    get(_, name) {
      if (Object.hasOwn(methods, name)) return methods[name];
      const member: unknown = Reflect.get(set, name);
      // What is left, such as `union`, changes nothing, and so can work on a copy.
      return typeof member === 'function' && name !== 'constructor' && Object.hasOwn(Set.prototype, name)
        ? member.bind(new Set(converted(set, lend)))
        : member;
    },
  });
}
