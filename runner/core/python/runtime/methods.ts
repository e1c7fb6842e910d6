import { call } from '../bridge/calls';
import type { AttributeOf, PythonType } from '../covered';
import { type Dict, entriesOf, isDict, partOf } from './dicts';
import { get, has, isSame } from './equality';
import { PythonError, raise } from './errors';
import { Interpreter } from './interpreter';
import { SET_OPERATORS, refill } from './operators';
import { isOrdered } from './order';
import { repr } from './repr';
import { Slice, itemsOf, iterate, keyError, replaceItems } from './sequences';
import { dictOf, membersOf, put, remove, setOf } from './tables';
import { type Keywords, isTruthy, list, toIndex, tuple, typeName } from './values';

/** The names of its parameters, or null where it reads its keywords itself, and its code. */
export type Method<Self> = [
  parameters: string[] | null,
  run: (self: Self, args: unknown[], keywords: Keywords, interpreter: Interpreter) => unknown,
];

export type Methods<Type extends PythonType, Self> = Record<AttributeOf<Type>, Method<Self>>;

export function sorted(interpreter: Interpreter, items: unknown[], key: unknown, reverse: unknown): unknown[] {
  const keyed = items.map((item) => ({ item, key: key == null ? item : call(interpreter, key, [item]) }));
  const direction = isTruthy(reverse) ? -1 : 1;
  keyed.sort((a, b) => direction * (isOrdered('<', b.key, a.key) ? 1 : -Number(isOrdered('<', a.key, b.key))));
  return keyed.map(({ item }) => item);
}

/** The entries that `dict(source, **keywords)` would have. */
export function pairsOf(source: unknown, keywords: Keywords): unknown[][] {
  if (source === undefined) return [...(keywords ?? [])];
  const pairs = isDict(source) ? entriesOf(source) : itemsOf(source).map(itemsOf);
  const odd = pairs.findIndex((pair) => pair.length !== 2);
  if (odd >= 0)
    raise('ValueError', `dictionary update sequence element #${odd} has length ${pairs[odd].length}; 2 is required`);
  return [...pairs, ...(keywords ?? [])];
}

function indexIn(self: unknown[], [item, start = null, stop = null]: unknown[], complaint: () => string): number {
  for (const index of new Slice([start, stop]).within(self.length)) if (isSame(self[index], item)) return index;
  return raise('ValueError', complaint());
}

export const TUPLE_METHODS: Methods<'tuple', unknown[]> = {
  count: [[], (self, [item]) => self.filter((other) => isSame(other, item)).length],
  index: [
    [],
    (self, args) =>
      indexIn(self, args, () =>
        typeName(self) === 'tuple' ? 'tuple.index(x): x not in tuple' : `${repr(args[0])} is not in list`,
      ),
  ],
};

export const LIST_METHODS: Methods<'list', unknown[]> = {
  ...TUPLE_METHODS,
  append: [[], (self, [item]) => void self.push(item)],
  extend: [[], (self, [items]) => itemsOf(items).forEach((item) => self.push(item))],
  insert: [[], (self, [index, item]) => void self.splice(toIndex(index), 0, item)],
  remove: [
    [],
    (self, [item]) =>
      void self.splice(
        indexIn(self, [item], () => 'list.remove(x): x not in list'),
        1,
      ),
  ],
  pop: [
    [],
    (self, [given = -1]) => {
      const index = toIndex(given);
      if (self.length === 0) raise('IndexError', 'pop from empty list');
      return index >= -self.length && index < self.length
        ? self.splice(index, 1)[0]
        : raise('IndexError', 'pop index out of range');
    },
  ],
  clear: [[], (self) => replaceItems(self, [])],
  copy: [[], (self) => list([...self])],
  reverse: [[], (self) => void self.reverse()],
  sort: [
    ['key', 'reverse'],
    (self, [key, reverse], _, interpreter) => replaceItems(self, sorted(interpreter, self, key, reverse)),
  ],
};

function take(self: Dict, key: unknown): unknown {
  const value = get(self, key);
  remove(self, key);
  return value;
}

export const DICT_METHODS: Methods<'dict', Dict> = {
  keys: [[], (self) => partOf(self, 'dict_keys')],
  values: [[], (self) => partOf(self, 'dict_values')],
  items: [[], (self) => partOf(self, 'dict_items')],
  get: [[], (self, [key, fallback]) => (has(self, key) ? get(self, key) : fallback)],
  setdefault: [
    [],
    (self, [key, fallback = null]) => {
      if (!has(self, key)) put(self, key, fallback);
      return get(self, key);
    },
  ],
  pop: [
    [],
    (self, [key, fallback]) => {
      if (!has(self, key) && fallback === undefined) throw keyError(key);
      return has(self, key) ? take(self, key) : fallback;
    },
  ],
  popitem: [
    [],
    (self) => {
      const [key] = entriesOf(self).at(-1) ?? raise('KeyError', "'popitem(): dictionary is empty'");
      return tuple([key, take(self, key)]);
    },
  ],
  update: [
    null,
    (self, [source], keywords) => pairsOf(source, keywords).forEach(([key, value]) => put(self, key, value)),
  ],
  clear: [[], (self) => entriesOf(self).forEach(([key]) => remove(self, key))],
  copy: [[], (self) => dictOf(entriesOf(self))],
};

function combined(op: string, self: Set<unknown>, others: unknown[]): Set<unknown> {
  const kind = typeName(self) === 'frozenset' ? 'frozenset' : 'set';
  return others.reduce(
    (sum: Set<unknown>, other) => setOf(SET_OPERATORS[op](sum, setOf(iterate(other))), kind),
    setOf(self, kind),
  );
}

export const FROZENSET_METHODS: Methods<'frozenset', Set<unknown>> = {
  union: [[], (self, others) => combined('|', self, others)],
  intersection: [[], (self, others) => combined('&', self, others)],
  difference: [[], (self, others) => combined('-', self, others)],
  symmetric_difference: [[], (self, others) => combined('^', self, others)],
  issubset: [[], (self, [other]) => isOrdered('<=', self, setOf(iterate(other)))],
  issuperset: [[], (self, [other]) => isOrdered('>=', self, setOf(iterate(other)))],
  isdisjoint: [[], (self, others) => combined('&', self, others).size === 0],
  copy: [[], (self) => combined('|', self, [])],
};

export const SET_METHODS: Methods<'set', Set<unknown>> = {
  ...FROZENSET_METHODS,
  add: [[], (self, [item]) => put(self, item)],
  discard: [[], (self, [item]) => remove(self, item)],
  remove: [
    [],
    (self, [item]) => {
      if (!has(self, item)) throw keyError(item);
      remove(self, item);
    },
  ],
  pop: [
    [],
    (self) => {
      if (self.size === 0) throw new PythonError('KeyError', "'pop from an empty set'");
      const [item] = membersOf(self);
      remove(self, item);
      return item;
    },
  ],
  clear: [[], (self) => self.clear()],
  update: [[], (self, others) => refill(self, combined('|', self, others))],
  intersection_update: [[], (self, others) => refill(self, combined('&', self, others))],
  difference_update: [[], (self, others) => refill(self, combined('-', self, others))],
  symmetric_difference_update: [[], (self, others) => refill(self, combined('^', self, others))],
};
