import { sourceOfPart } from './dicts';
import { areAlike, exact, isSame, isSubset } from './equality';
import { raise, uncovered } from './errors';
import { isNumeric, isTruthy, special, typeName } from './values';

type Ordered = number | bigint | string;

const ORDERS: Record<string, { method: string; mirror: string; holds: (a: Ordered, b: Ordered) => boolean }> = {
  '<': { method: '__lt__', mirror: '__gt__', holds: (a, b) => a < b },
  '>': { method: '__gt__', mirror: '__lt__', holds: (a, b) => a > b },
  '<=': { method: '__le__', mirror: '__ge__', holds: (a, b) => a <= b },
  '>=': { method: '__ge__', mirror: '__le__', holds: (a, b) => a >= b },
};

/** Python orders by code point, and so puts a surrogate pair after every other character. */
const byCodePoint = (text: string): string => text.replace(/[\ud800-\udfff\uffff]/g, '\uffff$&');

export function isOrdered(op: string, a: unknown, b: unknown): boolean {
  const { method, mirror, holds } = ORDERS[op];
  if (isNumeric(a) && isNumeric(b)) return holds(exact(a), exact(b));
  if (typeof a === 'string' && typeof b === 'string') return holds(byCodePoint(a), byCodePoint(b));
  const answer = special(a, method)?.(b) ?? special(b, mirror)?.(a);
  if (answer !== undefined) return isTruthy(answer);
  if (sourceOfPart(a) || sourceOfPart(b)) uncovered(`\`${op}\` on the keys, values or items of a dict`);
  if (Array.isArray(a) && Array.isArray(b) && areAlike(a, b)) {
    const differs = a.findIndex((item, index) => index < b.length && !isSame(item, b[index]));
    return differs < 0 ? holds(a.length, b.length) : isOrdered(op, a[differs], b[differs]);
  }
  if (a instanceof Set && b instanceof Set)
    return holds(a.size, b.size) && (op[0] === '<' ? isSubset(a, b) : isSubset(b, a));
  return raise('TypeError', `'${op}' not supported between instances of '${typeName(a)}' and '${typeName(b)}'`);
}
