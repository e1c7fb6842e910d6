import { quoted } from '../../text/python-string';
import { pythonFunction } from '../bridge/calls';
import { BUILT_INS, type BuiltInType } from '../covered';
import { positional } from './arguments';
import { raise } from './errors';
import { type BuiltIn, Interpreter } from './interpreter';
import { pairsOf } from './methods';
import { truncated } from './numbers';
import { str } from './repr';
import { itemsOf, iterate } from './sequences';
import { dictOf, setOf } from './tables';
import {
  type AnyFunction,
  Range,
  float,
  int,
  isNumeric,
  isObject,
  isTruthy,
  kindOf,
  list,
  marked,
  special,
  toIndex,
  tuple,
  typeName,
} from './values';

function toInt(value: unknown = 0, base: unknown = 10): unknown {
  if (isNumeric(value)) return truncated(value);
  if (typeof value !== 'string') {
    return (
      special(value, '__int__')?.() ??
      raise(
        'TypeError',
        `int() argument must be a string, a bytes-like object or a real number, not '${typeName(value)}'`,
      )
    );
  }
  const radix = toIndex(base);
  const prefix = { 2: '0b', 8: '0o', 16: '0x' }[radix] ?? '';
  const [, sign, digits] =
    new RegExp(`^([-+]?)(?:${prefix})?([\\da-z]+(?:_[\\da-z]+)*)$`).exec(value.trim().toLowerCase()) ?? [];
  const figures = Array.from(digits?.replaceAll('_', '') ?? '?', (digit) => parseInt(digit, radix));
  if (figures.some(Number.isNaN)) raise('ValueError', `invalid literal for int() with base ${radix}: ${quoted(value)}`);
  return int(figures.reduce((sum, figure) => sum * BigInt(radix) + BigInt(figure), 0n) * (sign === '-' ? -1n : 1n));
}

function toFloat(value: unknown = 0): unknown {
  if (isNumeric(value)) return float(Number(value));
  const own = special(value, '__float__');
  if (own) return float(Number(own()));
  if (typeof value !== 'string')
    return raise('TypeError', `float() argument must be a string or a real number, not '${typeName(value)}'`);
  const text = value
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)_(?=\d)/g, '');
  if (!/^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)$/.test(text))
    raise('ValueError', `could not convert string to float: ${quoted(value)}`);
  return float(Number(text.replace(/inf(inity)?/, 'Infinity')));
}

function toRange(args: unknown[]): Range {
  const [first, second, step = 1] = args.map(toIndex);
  if (step === 0) raise('ValueError', 'range() arg 3 must not be zero');
  return second === undefined ? new Range(0, first, 1) : new Range(first, second, step);
}

export const CONSTRUCTORS: Record<BuiltInType, BuiltIn> = {
  int: (args, keywords) => toInt(...positional('int', ['x', 'base'], args, keywords)),
  float: ([value]) => toFloat(value),
  str: ([value = '']) => str(value),
  bool: ([value]) => isTruthy(value),
  list: ([items = []]) => list(itemsOf(items)),
  tuple: ([items = []]) => tuple(itemsOf(items)),
  set: ([items = []]) => setOf(iterate(items)),
  frozenset: ([items = []]) => setOf(iterate(items), 'frozenset'),
  dict: ([source], keywords) => dictOf(pairsOf(source, keywords)),
  range: toRange,
  type: ([value], _, interpreter) => typeOf(interpreter, value),
  object: () => new (class object_ {})(),
};

function typeNamed({ builtIns, unnamedTypes }: Interpreter, name: string): AnyFunction {
  const known = BUILT_INS.types.has(name) ? builtIns.get(name) : unnamedTypes.get(name);
  if (known) return known;
  const type = marked(
    'type',
    pythonFunction(name, () => raise('TypeError', `cannot create '${name}' instances`)),
  );
  unnamedTypes.set(name, type);
  return type;
}

export function typeOf(interpreter: Interpreter, value: unknown): unknown {
  const name = typeName(value);
  return isObject(value) && value.constructor?.name === name ? value.constructor : typeNamed(interpreter, name);
}

export function isInstance(interpreter: Interpreter, value: unknown, type: unknown): boolean {
  if (Array.isArray(type)) return type.some((each) => isInstance(interpreter, value, each));
  if (typeof type !== 'function')
    return raise('TypeError', 'isinstance() arg 2 must be a type, a tuple of types, or a union');
  if (kindOf(type) !== 'type') return value instanceof type;
  // The solution cannot say which of the two it means.
  if (type.name === 'float' && typeof value === 'number' && interpreter.touched) return true;
  if (Array.isArray(value) && !kindOf(value) && /^(list|tuple)$/.test(type.name)) return true;
  return type.name === 'object' || type.name === typeName(value) || (type.name === 'int' && typeof value === 'boolean');
}
