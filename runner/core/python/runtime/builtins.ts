import { context } from '../bridge/world';
import { callMethod, getAttribute, hasAttribute, setAttribute } from './attributes';
import { call, positional, pythonFunction } from './calls';
import { isOrdered } from './compare';
import { isNegative } from './decimal';
import { askedForInput, raise } from './errors';
import { TextFile } from './files';
import { CONVERSIONS, formatted } from './format';
import { sorted } from './methods';
import { modularPower, negated, rounded } from './numbers';
import { binary, unary } from './operators';
import { repr, str, strPiece } from './repr';
import { itemsOf, iterate, lengthOf, stepperOf } from './sequences';
import { builtInType, isInstance } from './types';
import {
  type Keywords,
  type Native,
  charactersOf,
  isNumeric,
  isTruthy,
  list,
  marked,
  special,
  toIndex,
  tuple,
  typeName,
} from './values';

function print(args: unknown[], keywords: Keywords): null {
  const [separator, end, file] = positional('print', ['sep', 'end', 'file', 'flush'], [], keywords);
  const pieces = args.flatMap((arg, index) =>
    index ? [{ text: str(separator ?? ' ') }, strPiece(arg)] : [strPiece(arg)],
  );
  pieces.push({ text: str(end ?? '\n') });
  const text = pieces.map((piece) => piece.text).join('');
  if (file != null) callMethod(file, 'write', [text], undefined);
  else for (const piece of pieces.some(({ loose }) => loose) ? pieces : [{ text }]) context.world.write(piece);
  return null;
}

function extreme(name: string, op: string): Native {
  return (args, keywords) => {
    const [key, fallback] = positional(name, ['key', 'default'], [], keywords);
    let best: { item: unknown; rank: unknown } | undefined;
    for (const item of args.length === 1 ? iterate(args[0]) : args) {
      const rank = key == null ? item : call(key, [item]);
      if (!best || isOrdered(op, rank, best.rank)) best = { item, rank };
    }
    return best
      ? best.item
      : fallback !== undefined
        ? fallback
        : raise('ValueError', `${name}() arg is an empty sequence`);
  };
}

function* zipped(sources: Iterable<unknown>[], strict: boolean = false): Generator<unknown[]> {
  const iterators = sources.map((source) => source[Symbol.iterator]());
  while (iterators.length) {
    const row: unknown[] = [];
    for (const iterator of iterators) {
      const { done, value } = iterator.next();
      if (done && strict && row.length)
        raise('ValueError', `zip() argument ${row.length + 1} is shorter than argument 1`);
      if (done && strict && iterators.some((other) => !other.next().done))
        raise('ValueError', 'zip() argument 2 is longer than argument 1');
      if (done) return;
      row.push(value);
    }
    yield tuple(row);
  }
}

const DROP = Symbol('drop');

/** A lazy iterator of a Python type. It leaves out the items for which `change` returns `DROP`. */
function lazily<T>(
  type: string,
  items: Iterable<T>,
  change: (item: T, index: number) => unknown = (item) => item,
): Generator<unknown> {
  function* changed(): Generator<unknown> {
    let index = 0;
    for (const item of items) {
      const result = change(item, index++);
      if (result !== DROP) yield result;
    }
  }
  return marked(type, changed());
}

function someIs(wanted: boolean, items: unknown): boolean {
  for (const item of iterate(items)) if (isTruthy(item) === wanted) return true;
  return false;
}

function next([iterator, fallback]: unknown[]): unknown {
  const step = stepperOf(iterator) ?? raise('TypeError', `'${typeName(iterator)}' object is not an iterator`);
  const { done, value } = step();
  return !done ? value : fallback !== undefined ? fallback : raise('StopIteration', '');
}

function ord([char]: unknown[]): unknown {
  if (typeof char !== 'string')
    return raise('TypeError', `ord() expected string of length 1, but ${typeName(char)} found`);
  const { length } = charactersOf(char);
  return length === 1
    ? char.codePointAt(0)
    : raise('TypeError', `ord() expected a character, but string of length ${length} found`);
}

function named(name: string, parameters: string[], run: (...args: unknown[]) => unknown): Native {
  return (args, keywords) => run(...positional(name, parameters, args, keywords));
}

const FUNCTIONS: Record<string, Native> = {
  print,
  next,
  ord,
  input: askedForInput,
  len: ([value]) => lengthOf(value),
  repr: ([value]) => repr(value),
  ascii: ([value]) => CONVERSIONS.a(value),
  format: ([value, spec = '']) => formatted(value, str(spec)),
  chr: ([code]) =>
    toIndex(code) >= 0 && toIndex(code) < 0x110000
      ? String.fromCodePoint(toIndex(code))
      : raise('ValueError', 'chr() arg not in range(0x110000)'),
  bin: ([value]) => formatted(value, '#b'),
  oct: ([value]) => formatted(value, '#o'),
  hex: ([value]) => formatted(value, '#x'),
  abs: ([value]) => {
    if (isNumeric(value)) return isNegative(Number(value)) ? negated(value) : unary('+', value);
    return special(value, '__abs__')?.() ?? raise('TypeError', `bad operand type for abs(): '${typeName(value)}'`);
  },
  round: named('round', ['number', 'ndigits'], (value, places) => {
    if (isNumeric(value)) return rounded(value, places == null ? undefined : toIndex(places));
    return (
      special(value, '__round__')?.(places) ??
      raise('TypeError', `type ${typeName(value)} doesn't define __round__ method`)
    );
  }),
  divmod: ([a, b]) => tuple([binary('//', a, b), binary('%', a, b)]),
  pow: named('pow', ['base', 'exp', 'mod'], (base, exponent, modulus) =>
    modulus == null
      ? binary('**', base, exponent)
      : modularPower(BigInt(base as number), BigInt(exponent as number), BigInt(modulus as number)),
  ),
  sum: named('sum', ['iterable', 'start'], (items, start = 0) =>
    itemsOf(items).reduce((total, item) => binary('+', total, item), start),
  ),
  min: extreme('min', '<'),
  max: extreme('max', '>'),
  any: ([items]) => someIs(true, items),
  all: ([items]) => !someIs(false, items),
  sorted: named('sorted', ['iterable', 'key', 'reverse'], (items, key, reverse) =>
    list(sorted(itemsOf(items), key, reverse)),
  ),
  reversed: ([items]) => special(items, '__reversed__')?.() ?? lazily('reversed', itemsOf(items).reverse()),
  iter: ([items]) => (stepperOf(items) && !special(items, '__iter__') ? items : lazily('iterator', iterate(items))),
  enumerate: named('enumerate', ['iterable', 'start'], (items, start = 0) =>
    lazily('enumerate', iterate(items), (item, index) => tuple([toIndex(start) + index, item])),
  ),
  zip: (sources, keywords) => lazily('zip', zipped(sources.map(iterate), isTruthy(keywords?.get('strict')))),
  map: ([change, ...sources]) => lazily('map', zipped(sources.map(iterate)), (row) => call(change, row)),
  filter: ([test, items]) =>
    lazily('filter', iterate(items), (item) => (isTruthy(test === null ? item : call(test, [item])) ? item : DROP)),
  isinstance: ([value, type]) => isInstance(value, type),
  issubclass: ([child, parent]) =>
    child === parent || (typeof child === 'function' && isInstance(child.prototype, parent)),
  callable: ([value]) => typeof value === 'function' || special(value, '__call__') !== undefined,
  hasattr: ([value, name]) => hasAttribute(value, str(name)),
  getattr: ([value, name, fallback]) =>
    fallback === undefined || hasAttribute(value, str(name)) ? getAttribute(value, str(name)) : fallback,
  setattr: ([owner, name, value]) => setAttribute(owner, str(name), value),
  open: named(
    'open',
    ['file', 'mode', 'buffering', 'encoding', 'errors', 'newline'],
    (name, mode = 'r') => new TextFile(str(name), str(mode)),
  ),
};

const TAKE_SEVERAL = new Set(['print', 'min', 'max', 'pow', 'divmod']);
const functions = new Map(
  Object.entries(FUNCTIONS).map(([name, run]) => [
    name,
    pythonFunction(name, (args, keywords) => run(args, keywords) ?? null, TAKE_SEVERAL.has(name) ? Infinity : 1),
  ]),
);

export function builtIn(name: string): unknown {
  return functions.get(name) ?? builtInType(name);
}
