import { quoted } from '../../text/python-string';
import { pythonFunction } from '../bridge/calls';
import { BUILT_INS, type BuiltInType } from '../covered';
import { positional } from './arguments';
import { raise, uncovered } from './errors';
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
  hasClassPrototype,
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

function refuseOtherDigits(text: string): void {
  if (/(?![0-9])\p{Nd}/u.test(text)) uncovered('A number in digits other than 0 to 9');
}

function toInt(value: unknown = 0, base?: unknown): unknown {
  if (base !== undefined && typeof value !== 'string')
    raise('TypeError', "int() can't convert non-string with explicit base");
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
  refuseOtherDigits(value);
  const radix = toIndex(base ?? 10);
  if (radix === 0) uncovered('`int` with the base 0');
  if (radix < 2 || radix > 36) raise('ValueError', 'int() base must be >= 2 and <= 36, or 0');
  const prefix = { 2: '0b_?', 8: '0o_?', 16: '0x_?' }[radix] ?? '';
  const [, sign, digits] =
    new RegExp(`^([-+]?)(?:${prefix})?([\\da-z]+(?:_[\\da-z]+)*)$`).exec(value.trim().toLowerCase()) ?? [];
  const figures = Array.from(digits?.replaceAll('_', '') ?? '?', (digit) => parseInt(digit, radix));
  if (figures.some(Number.isNaN)) raise('ValueError', `invalid literal for int() with base ${radix}: ${quoted(value)}`);
  return int(figures.reduce((sum, figure) => sum * BigInt(radix) + BigInt(figure), 0n) * (sign === '-' ? -1n : 1n));
}

function toFloat(value: unknown = 0): unknown {
  if (typeof value === 'bigint' && !Number.isFinite(Number(value)))
    raise('OverflowError', 'int too large to convert to float');
  if (isNumeric(value)) return float(Number(value));
  const own = special(value, '__float__');
  if (own) return float(Number(own()));
  if (typeof value !== 'string')
    return raise('TypeError', `float() argument must be a string or a real number, not '${typeName(value)}'`);
  refuseOtherDigits(value);
  const text = value
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)_(?=\d)/g, '');
  if (!/^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)$/.test(text))
    raise('ValueError', `could not convert string to float: ${quoted(value)}`);
  return float(Number(text.replace(/inf(inity)?/, 'Infinity')));
}

function toRange(args: unknown[]): Range {
  if (args.some((arg) => typeof arg === 'bigint' && !Number.isSafeInteger(Number(arg))))
    uncovered('A range beyond 2 ** 53');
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

function typeNamed(interpreter: Interpreter, name: string): AnyFunction {
  const { builtIns, unnamedTypes } = interpreter;
  const known = BUILT_INS.types.has(name) ? builtIns.get(name) : unnamedTypes.get(name);
  if (known) return known;
  const type = marked(
    'type',
    pythonFunction(interpreter, name, () => raise('TypeError', `cannot create '${name}' instances`)),
  );
  unnamedTypes.set(name, type);
  return type;
}

export function typeOf(interpreter: Interpreter, value: unknown): unknown {
  if (typeof value === 'function' && (kindOf(value) === 'type' || hasClassPrototype(value)))
    return typeNamed(interpreter, 'type');
  const name = typeName(value);
  if (isObject(value) && kindOf(value)) return typeNamed(interpreter, name);
  return isObject(value) && value.constructor?.name === name ? value.constructor : typeNamed(interpreter, name);
}

export function isSubclass(interpreter: Interpreter, child: unknown, parent: unknown): boolean {
  if (typeof child !== 'function') return raise('TypeError', 'issubclass() arg 1 must be a class');
  if (Array.isArray(parent)) return parent.some((each) => isSubclass(interpreter, child, each));
  const { builtIns } = interpreter;
  if (child === parent || parent === builtIns.get('object')) return true;
  if (kindOf(child) === 'type') return child === builtIns.get('bool') && parent === builtIns.get('int');
  return isInstance(interpreter, child.prototype, parent);
}

export function isInstance(interpreter: Interpreter, value: unknown, type: unknown): boolean {
  if (Array.isArray(type)) return type.some((each) => isInstance(interpreter, value, each));
  if (typeof type !== 'function')
    return raise('TypeError', 'isinstance() arg 2 must be a type, a tuple of types, or a union');
  if (kindOf(type) !== 'type') return value instanceof type;
  if (type.name === 'type') return typeOf(interpreter, value) === type;
  // The solution cannot say which of the two it means.
  if (type.name === 'float' && typeof value === 'number' && interpreter.touched) return true;
  if (Array.isArray(value) && !kindOf(value) && /^(list|tuple)$/.test(type.name)) return true;
  return type.name === 'object' || type.name === typeName(value) || (type.name === 'int' && typeof value === 'boolean');
}
