import type { Printed } from '../../session/outcome';
import { call, pythonFunction } from '../bridge/calls';
import { BUILT_INS, type BuiltInFunction } from '../covered';
import { positional, takes } from './arguments';
import { attributeNames, callMethod, getAttribute, hasAttribute, setAttribute } from './attributes';
import { isNegative } from './decimal';
import { raise } from './errors';
import { TextFile } from './files';
import { CONVERSIONS, formatted } from './format';
import { type BuiltIn, Interpreter } from './interpreter';
import { sorted } from './methods';
import { modularPower, negated, rounded } from './numbers';
import { binary, unary } from './operators';
import { isOrdered } from './order';
import { printedStr, repr, str } from './repr';
import { itemsOf, iterate, lengthOf, stepperOf } from './sequences';
import { CONSTRUCTORS, isInstance, isSubclass } from './types';
import {
  type Keywords,
  type Native,
  charactersOf,
  isGenerator,
  isInt,
  isNumeric,
  isTruthy,
  kindOf,
  list,
  marked,
  special,
  toIndex,
  tuple,
  typeName,
} from './values';

function print(args: unknown[], keywords: Keywords, interpreter: Interpreter): null {
  if (args.length === 1 && !keywords) {
    const piece = printedStr(args[0], interpreter);
    if (piece.loose) interpreter.world.write(piece);
    interpreter.world.write({ kind: 'printed', text: piece.loose ? '\n' : piece.text + '\n' });
    return null;
  }
  const [separator, end, file] = positional('print', ['sep', 'end', 'file', 'flush'], [], keywords);
  for (const [name, value] of Object.entries({ sep: separator, end }))
    if (value != null && typeof value !== 'string')
      raise('TypeError', `${name} must be None or a string, not ${typeName(value)}`);
  const pieces = args.flatMap((arg, index): Printed[] =>
    index
      ? [{ kind: 'printed', text: str(separator ?? ' ') }, printedStr(arg, interpreter)]
      : [printedStr(arg, interpreter)],
  );
  pieces.push({ kind: 'printed', text: str(end ?? '\n') });
  const text = pieces.map((piece) => piece.text).join('');
  if (file != null) callMethod(interpreter, file, 'write', [text], undefined);
  else if (pieces.some(({ loose }) => loose)) for (const piece of pieces) interpreter.world.write(piece);
  else interpreter.world.write({ kind: 'printed', text });
  return null;
}

function extreme(name: string, op: string): BuiltIn {
  return (args, keywords, interpreter) => {
    const [key, fallback] = positional(name, ['key', 'default'], [], keywords);
    if (args.length > 1 && fallback !== undefined)
      raise('TypeError', `Cannot specify a default for ${name}() with multiple positional arguments`);
    let best: { item: unknown; rank: unknown } | undefined;
    for (const item of args.length === 1 ? iterate(args[0]) : args) {
      const rank = key == null ? item : call(interpreter, key, [item]);
      if (!best || isOrdered(op, rank, best.rank)) best = { item, rank };
    }
    if (best) return best.item;
    return fallback !== undefined ? fallback : raise('ValueError', `${name}() arg is an empty sequence`);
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
  if (!done) return value;
  return fallback !== undefined ? fallback : raise('StopIteration', '');
}

function ord([char]: unknown[]): unknown {
  if (typeof char !== 'string')
    return raise('TypeError', `ord() expected string of length 1, but ${typeName(char)} found`);
  const { length } = charactersOf(char);
  return length === 1
    ? char.codePointAt(0)
    : raise('TypeError', `ord() expected a character, but string of length ${length} found`);
}

const whole = (value: unknown): bigint => BigInt(typeof value === 'bigint' ? value : toIndex(value));

function reversed([items]: unknown[]): unknown {
  const own = special(items, '__reversed__');
  if (own) return own();
  const isOneWay =
    items instanceof Set || isNumeric(items) || items === null || (isGenerator(items) && kindOf(items as object));
  if (isOneWay) raise('TypeError', `'${typeName(items)}' object is not reversible`);
  return lazily('reversed', itemsOf(items).reverse());
}

function named(
  name: string,
  parameters: string[],
  run: (args: unknown[], interpreter: Interpreter) => unknown,
): BuiltIn {
  return (args, keywords, interpreter) => run(positional(name, parameters, args, keywords), interpreter);
}

const FUNCTIONS: Record<BuiltInFunction, BuiltIn> = {
  print,
  next,
  ord,
  input: ([prompt = ''], _, { world }) => world.ask(str(prompt)) ?? raise('EOFError', 'EOF when reading a line'),
  len: ([value]) => lengthOf(value),
  repr: ([value]) => repr(value),
  ascii: ([value]) => CONVERSIONS.a(value),
  format: ([value, spec = '']) => formatted(value, str(spec)),
  chr: ([code]) =>
    toIndex(code) >= 0 && toIndex(code) < 0x110000
      ? String.fromCodePoint(toIndex(code))
      : raise('ValueError', 'chr() arg not in range(0x110000)'),
  bin: ([value]) => formatted(whole(value), '#b'),
  oct: ([value]) => formatted(whole(value), '#o'),
  hex: ([value]) => formatted(whole(value), '#x'),
  abs: ([value]) => {
    if (isNumeric(value)) return isNegative(Number(value)) ? negated(value) : unary('+', value);
    return special(value, '__abs__')?.() ?? raise('TypeError', `bad operand type for abs(): '${typeName(value)}'`);
  },
  round: named('round', ['number', 'ndigits'], ([value, places]) => {
    if (isNumeric(value)) return rounded(value, places == null ? undefined : toIndex(places));
    return (
      special(value, '__round__')?.(places) ??
      raise('TypeError', `type ${typeName(value)} doesn't define __round__ method`)
    );
  }),
  divmod: ([a, b], _, interpreter) => tuple([binary(interpreter, '//', a, b), binary(interpreter, '%', a, b)]),
  pow: named('pow', ['base', 'exp', 'mod'], ([base, exponent, modulus], interpreter) =>
    modulus == null
      ? binary(interpreter, '**', base, exponent)
      : modularPower(
          interpreter,
          ...([base, exponent, modulus].map((each) =>
            isInt(each)
              ? BigInt(each)
              : raise('TypeError', 'pow() 3rd argument not allowed unless all arguments are integers'),
          ) as [bigint, bigint, bigint]),
        ),
  ),
  sum: named('sum', ['iterable', 'start'], ([items, start = 0], interpreter) =>
    typeof start === 'string'
      ? raise('TypeError', "sum() can't sum strings [use ''.join(seq) instead]")
      : itemsOf(items).reduce((total, item) => binary(interpreter, '+', total, item), start),
  ),
  min: extreme('min', '<'),
  max: extreme('max', '>'),
  any: ([items]) => someIs(true, items),
  all: ([items]) => !someIs(false, items),
  sorted: named('sorted', ['iterable', 'key', 'reverse'], ([items, key, reverse], interpreter) =>
    list(sorted(interpreter, itemsOf(items), key, reverse)),
  ),
  reversed,
  iter: ([items]) => (stepperOf(items) && !special(items, '__iter__') ? items : lazily('iterator', iterate(items))),
  enumerate: named('enumerate', ['iterable', 'start'], ([items, start = 0]) =>
    lazily('enumerate', iterate(items), (item, index) => tuple([toIndex(start) + index, item])),
  ),
  zip: (sources, keywords) => lazily('zip', zipped(sources.map(iterate), isTruthy(keywords?.get('strict')))),
  map: ([change, ...sources], _, interpreter) =>
    lazily('map', zipped(sources.map(iterate)), (row) => call(interpreter, change, row)),
  filter: ([test, items], _, interpreter) =>
    lazily('filter', iterate(items), (item) =>
      isTruthy(test === null ? item : call(interpreter, test, [item])) ? item : DROP,
    ),
  isinstance: ([value, type], _, interpreter) => isInstance(interpreter, value, type),
  issubclass: ([child, parent], _, interpreter) => isSubclass(interpreter, child, parent),
  callable: ([value]) => typeof value === 'function' || special(value, '__call__') !== undefined,
  dir: (args, _, { variables, world }) =>
    list([...new Set(args.length ? attributeNames(args[0]) : [...variables.keys(), ...world.names()])].sort()),
  hasattr: ([value, name], _, interpreter) => hasAttribute(interpreter, value, str(name)),
  getattr: ([value, name, fallback], _, interpreter) =>
    fallback === undefined || hasAttribute(interpreter, value, str(name))
      ? getAttribute(interpreter, value, str(name))
      : fallback,
  setattr: ([owner, name, value], _, interpreter) => setAttribute(interpreter, owner, str(name), value),
  open: named(
    'open',
    ['file', 'mode', 'buffering', 'encoding', 'errors', 'newline'],
    ([name, mode = 'r', , encoding, , newline], interpreter) =>
      newline == null && /^utf-?8$/i.test(str(encoding ?? 'utf8'))
        ? new TextFile(interpreter, str(name), str(mode))
        : interpreter.uncovered('`open` with `newline`, or with an encoding other than UTF-8,'),
  ),
};

const TAKE_SEVERAL = new Set(['print', 'min', 'max', 'pow', 'divmod']);

/** Each prompt gets its own, since a transcript or a solution can set attributes on them. */
export function installBuiltIns(interpreter: Interpreter): void {
  for (const [name, run] of Object.entries({ ...FUNCTIONS, ...CONSTRUCTORS })) {
    const native: Native = (args, keywords) =>
      takes(name, args, keywords)
        ? (run(args, keywords, interpreter) ?? null)
        : interpreter.uncovered(`\`${name}\` with these arguments`);
    const callable = pythonFunction(interpreter, name, native, TAKE_SEVERAL.has(name) ? Infinity : 1);
    interpreter.builtIns.set(name, BUILT_INS.types.has(name) ? marked('type', callable) : callable);
  }
}
