import { addTo } from '../../maps';
import { raise } from './errors';
import { isNumeric, isObject, kindOf, special, typeName } from './values';

/* Finds the keys of dicts and sets, which Python compares by value and JavaScript by identity. */

export type Keyed = Map<unknown, unknown> | Set<unknown>;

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
  addTo(buckets, hash, key);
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
export function storedKey(table: Keyed, key: unknown, areEqual: (a: unknown, b: unknown) => boolean): unknown {
  if (typeof key === 'string' || table.has(key)) return key;
  if (isNumeric(key) && table.has(Number(key)) && areEqual(key, Number(key))) return Number(key);
  const hash = hashOf(key);
  return (
    indexOf(table)
      .buckets.get(hash)
      ?.find((other) => table.has(other) && areEqual(other, key)) ?? key
  );
}

/** To be called before the table gets the key. */
export function noteAddition(table: Keyed, key: unknown): void {
  const index = indexes.get(table);
  if (index?.size !== table.size || table.has(key)) return;
  enter(index, key);
  index.size++;
}

export function noteRemoval(table: Keyed): void {
  const index = indexes.get(table);
  if (index) index.size--;
}
