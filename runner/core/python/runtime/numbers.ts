import { CONSTRUCTS } from '../covered';
import { halfToEven, isNegative, scaled } from './decimal';
import { raise } from './errors';
import { Interpreter } from './interpreter';
import { type Numeric, float, int, isInt } from './values';

function floatDivision(a: number, b: number): [quotient: number, remainder: number] {
  const truncated = a % b;
  const wraps = truncated !== 0 && truncated < 0 !== b < 0;
  const unwrapped = truncated === 0 ? Math.sign(b) * 0 : truncated;
  const remainder = wraps ? truncated + b : unwrapped;
  const quotient = Math.ceil((a - truncated) / b - (wraps ? 1 : 0) - 0.5 * Number(Math.abs(a / b) < 2 ** 52));
  const zero = isNegative(a / b) ? -0 : 0;
  return [quotient === 0 ? zero : quotient, remainder];
}

function floatPower(a: number, b: number): number {
  if (a === 0 && b < 0) raise('ZeroDivisionError', '0.0 cannot be raised to a negative power');
  const result = a === 1 ? 1 : a ** b;
  if (!Number.isFinite(result) && Number.isFinite(a) && Number.isFinite(b))
    raise('OverflowError', "(34, 'Numerical result out of range')");
  return result;
}

const FLOAT_OPERATORS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '//': (a, b) => floatDivision(a, b)[0],
  '%': (a, b) => floatDivision(a, b)[1],
  '**': floatPower,
};

const floorModulo = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;
const shiftCount = (count: bigint): bigint => (count < 0n ? raise('ValueError', 'negative shift count') : count);

const INT_OPERATORS: Record<string, (a: bigint, b: bigint) => bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '//': (a, b) => (a - floorModulo(a, b)) / b,
  '%': floorModulo,
  '**': (a, b) => a ** b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << shiftCount(b),
  '>>': (a, b) => a >> shiftCount(b),
};

const BY_ZERO: Record<string, [ints: string, floats: string]> = {
  '/': ['division by zero', 'float division by zero'],
  '//': ['integer division or modulo by zero', 'float floor division by zero'],
  '%': ['integer modulo by zero', 'float modulo'],
};

/** The result of a binary operator, or nothing where it does not apply to these numbers. */
export function arithmetic(interpreter: Interpreter, op: string, a: Numeric, b: Numeric): Numeric | undefined {
  const ints = isInt(a) && isInt(b);
  if (Number(b) === 0 && BY_ZERO[op]) raise('ZeroDivisionError', BY_ZERO[op][ints ? 0 : 1]);
  if (ints && INT_OPERATORS[op] && !(op === '**' && Number(b) < 0)) {
    if (op.length === 1 && FLOAT_OPERATORS[op] && typeof a === 'number' && typeof b === 'number') {
      const small = FLOAT_OPERATORS[op](a, b) + 0;
      if (Number.isSafeInteger(small)) return small;
    }
    const result = int(INT_OPERATORS[op](BigInt(a), BigInt(b)));
    return typeof a === 'boolean' && typeof b === 'boolean' && '&|^'.includes(op) ? Boolean(result) : result;
  }
  if ([a, b].some((side) => typeof side === 'bigint' && !Number.isFinite(Number(side))))
    interpreter.uncovered('Float arithmetic on an int that no float can hold');
  if (op === '**' && Number(a) < 0 && Number.isFinite(Number(b)) && !Number.isInteger(Number(b)))
    interpreter.uncovered(CONSTRUCTS.lacking.complex);
  return FLOAT_OPERATORS[op] && float(FLOAT_OPERATORS[op](Number(a), Number(b)));
}

export function negated(value: Numeric): Numeric {
  return isInt(value) ? int(-BigInt(value)) : float(-Number(value));
}

export function truncated(value: Numeric): number | bigint {
  if (isInt(value)) return int(BigInt(value));
  if (Number.isNaN(value)) raise('ValueError', 'cannot convert float NaN to integer');
  if (!Number.isFinite(Number(value))) raise('OverflowError', 'cannot convert float infinity to integer');
  return int(BigInt(Math.trunc(Number(value))));
}

export function rounded(value: Numeric, places?: number): Numeric {
  const sign = isNegative(Number(value)) ? -1n : 1n;
  if (isInt(value)) {
    const unit = 10n ** BigInt(Math.max(-(places ?? 0), 0));
    return int(sign * halfToEven(sign * BigInt(value), unit) * unit);
  }
  if (!Number.isFinite(Number(value))) return places === undefined ? truncated(value) : value;
  if (places === undefined) return int(sign * scaled(Number(value), 0));
  return float(Number(sign) * Number(`${scaled(Number(value), places)}e${-places}`));
}

export function modularPower(
  interpreter: Interpreter,
  base: bigint,
  exponent: bigint,
  modulus: bigint,
): number | bigint {
  if (exponent < 0n) interpreter.uncovered(CONSTRUCTS.lacking.modularInverse);
  if (modulus === 0n) raise('ValueError', 'pow() 3rd argument cannot be 0');
  let result = 1n;
  for (; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) result = (result * base) % modulus;
    base = (base * base) % modulus;
  }
  return int(floorModulo(result, modulus));
}
