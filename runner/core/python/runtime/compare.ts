import { raise } from './errors';
import { entriesOf, get, has, isDict } from './tables';
import { type Numeric, Range, isNumeric, isObject, isTruthy, kindOf, special, typeName } from './values';

const exact = (value: Numeric): number | bigint => (typeof value === 'bigint' ? value : Number(value));

/** An array of the solution's is of any kind. */
export function areAlike(a: unknown[], b: unknown[]): boolean {
  return !kindOf(a) || !kindOf(b) || kindOf(a) === kindOf(b);
}

export const isSame = (a: unknown, b: unknown): boolean => a === b || isEqual(a, b);
const isSubset = (a: Set<unknown>, b: Set<unknown>): boolean =>
  a.size <= b.size && [...a].every((item) => has(b, item));

/** A dict's keys and items also act as a set. */
export function isSetLike(value: unknown): value is Iterable<unknown> {
  return value instanceof Set || (Array.isArray(value) && /^dict_(keys|items)$/.test(kindOf(value) ?? ''));
}

export function isEqual(a: unknown, b: unknown): boolean {
  if (isNumeric(a) && isNumeric(b)) return exact(a) <= exact(b) && exact(a) >= exact(b);
  if (special(a, '__eq__')) return isTruthy(special(a, '__eq__')?.(b));
  if (special(b, '__eq__')) return isTruthy(special(b, '__eq__')?.(a));
  if (!isObject(a) || !isObject(b) || a === b) return (a ?? null) === (b ?? null);
  if (a instanceof Set && b instanceof Set) return a.size === b.size && isSubset(a, b);
  if (isSetLike(a) && isSetLike(b)) {
    const [left, right] = [[...a], [...b]];
    return left.length === right.length && left.every((item) => right.some((other) => isSame(item, other)));
  }
  if (Array.isArray(a) && Array.isArray(b))
    return areAlike(a, b) && a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (a instanceof Range && b instanceof Range) return isEqual([...a], [...b]);
  if (!isDict(a) || !isDict(b)) return false;
  // A plain object finds the key 1 under '1', and a Map does not.
  const [listed, searched] = a instanceof Map ? [a, b] : [b, a];
  const entries = entriesOf(listed);
  return (
    entries.length === entriesOf(searched).length &&
    entries.every(([key, value]) => has(searched, key) && isSame(value, get(searched, key)))
  );
}

type Ordered = number | bigint | string;

const ORDERS: Record<string, { method: string; mirror: string; holds: (a: Ordered, b: Ordered) => boolean }> = {
  '<': { method: '__lt__', mirror: '__gt__', holds: (a, b) => a < b },
  '>': { method: '__gt__', mirror: '__lt__', holds: (a, b) => a > b },
  '<=': { method: '__le__', mirror: '__ge__', holds: (a, b) => a <= b },
  '>=': { method: '__ge__', mirror: '__le__', holds: (a, b) => a >= b },
};

export function isOrdered(op: string, a: unknown, b: unknown): boolean {
  const { method, mirror, holds } = ORDERS[op];
  if (isNumeric(a) && isNumeric(b)) return holds(exact(a), exact(b));
  if (typeof a === 'string' && typeof b === 'string') return holds(a, b);
  const answer = special(a, method)?.(b) ?? special(b, mirror)?.(a);
  if (answer !== undefined) return isTruthy(answer);
  if (Array.isArray(a) && Array.isArray(b) && areAlike(a, b)) {
    const differs = a.findIndex((item, index) => index < b.length && !isSame(item, b[index]));
    return differs < 0 ? holds(a.length, b.length) : isOrdered(op, a[differs], b[differs]);
  }
  if (a instanceof Set && b instanceof Set)
    return holds(a.size, b.size) && (op[0] === '<' ? isSubset(a, b) : isSubset(b, a));
  return raise('TypeError', `'${op}' not supported between instances of '${typeName(a)}' and '${typeName(b)}'`);
}
