import { original } from '../bridge/sharing';
import { isEqual } from './compare';
import { raise } from './errors';
import { WholeFloat, isNumeric, isObject, isRecord, kindOf, marked, special, typeName } from './values';

/* Dicts and sets, whose keys Python compares by value and JavaScript by identity. */

export type Dict = Map<unknown, unknown> | Record<string, unknown>;
type Keyed = Map<unknown, unknown> | Set<unknown>;

export const isDict = (value: unknown): value is Dict => value instanceof Map || isRecord(value);

function hashOf(key: unknown): string {
  if (isNumeric(key)) return String(Number(key));
  if (!isObject(key)) return String(key ?? null);
  if (Array.isArray(key) && kindOf(key) !== 'list') return `(${key.map(hashOf).join()})`;
  if (key instanceof Set && kindOf(key) === 'frozenset') return `{${[...key].map(hashOf).sort().join()}}`;
  if (kindOf(key) === 'list' || kindOf(key) === 'dict' || kindOf(key) === 'set')
    raise('TypeError', `unhashable type: '${typeName(key)}'`);
  const hash = special(key, '__hash__');
  return hash ? String(hash()) : 'object';
}

interface Index {
  size: number;
  buckets: Map<string, unknown[]>;
}

/** The keys that are no plain string or number. Made anew when the solution has changed the table. */
const indexes = new WeakMap<Keyed, Index>();
const isPlainKey = (key: unknown): boolean => typeof key === 'string' || typeof key === 'number';

function enter({ buckets }: Index, key: unknown): void {
  if (isPlainKey(key)) return;
  const hash = Array.isArray(key) ? hashOf([...key]) : hashOf(key);
  if (!buckets.get(hash)?.push(key)) buckets.set(hash, [key]);
}

function indexOf(table: Keyed): Index {
  let index = indexes.get(table);
  if (index?.size !== table.size || !kindOf(table)) {
    indexes.set(table, (index = { size: table.size, buckets: new Map() }));
    for (const key of table.keys()) enter(index, key);
  }
  return index;
}

/** The key under which the table has this value, or else the value itself. */
function storedKey(table: Keyed, key: unknown): unknown {
  if (typeof key === 'string' || table.has(key)) return key;
  if (isNumeric(key) && table.has(Number(key)) && isEqual(key, Number(key))) return Number(key);
  const hash = hashOf(key);
  return (
    indexOf(table)
      .buckets.get(hash)
      ?.find((other) => table.has(other) && isEqual(other, key)) ?? key
  );
}

export function put(table: Keyed | Dict, key: unknown, value?: unknown): void {
  if (!(table instanceof Map || table instanceof Set)) {
    table[String(key)] = value;
    return;
  }
  const stored = storedKey(table, key);
  const index = indexes.get(table);
  if (index?.size === table.size && !table.has(stored)) {
    enter(index, stored);
    index.size++;
  }
  if (table instanceof Map) table.set(stored, value);
  else table.add(stored);
}

export function has(table: Keyed | Dict, key: unknown): boolean {
  return table instanceof Map || table instanceof Set
    ? table.has(storedKey(table, key))
    : Object.hasOwn(table, String(key));
}

export function get(dict: Dict, key: unknown): unknown {
  return (dict instanceof Map ? dict.get(storedKey(dict, key)) : dict[String(key)]) ?? null;
}

export function remove(table: Keyed | Dict, key: unknown): void {
  if (!(table instanceof Map || table instanceof Set)) delete table[String(key)];
  else if (table.delete(storedKey(table, key))) {
    const index = indexes.get(table);
    if (index) index.size--;
  }
}

export function entriesOf(dict: Dict): [unknown, unknown][] {
  return dict instanceof Map ? [...original(dict)] : Object.entries(dict);
}

export function dictOf(entries: Iterable<unknown[]>): Map<unknown, unknown> {
  const dict = marked('dict', new Map<unknown, unknown>());
  for (const [key, value] of entries) put(dict, key, value);
  return dict;
}

export function setOf(items: Iterable<unknown>, kind: string = 'set'): Set<unknown> {
  const set = marked(kind, new Set<unknown>());
  for (const item of items) put(set, item);
  return set;
}

/** A set's items. Small ints come as from CPython's hash table, on which transcripts often rely. */
export function membersOf(set: Set<unknown>): unknown[] {
  const items = [...set];
  if (!items.every((item) => Number.isSafeInteger(item instanceof WholeFloat ? item.value : item) && Number(item) >= 0))
    return items;
  let slots = 8;
  while (items.length * 5 >= (slots - 1) * 3) slots *= 4;
  return items.sort((a, b) => (Number(a) % slots) - (Number(b) % slots));
}
