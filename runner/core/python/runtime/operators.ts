import { entriesOf, isDict, sourceOfPart } from './dicts';
import { areAlike, has, isEqual, isSetLike } from './equality';
import { raise, uncovered } from './errors';
import { percentFormatted } from './format';
import { Interpreter } from './interpreter';
import { arithmetic, negated } from './numbers';
import { isOrdered } from './order';
import { contains, itemsOf, replaceItems } from './sequences';
import { dictOf, put, setOf } from './tables';
import { float, int, isInt, isNumeric, isObject, isTruthy, kindOf, marked, special, typeName } from './values';

const OPERATOR_METHODS: Record<string, string> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'truediv',
  '//': 'floordiv',
  '%': 'mod',
  '**': 'pow',
  '@': 'matmul',
  '&': 'and',
  '|': 'or',
  '^': 'xor',
  '<<': 'lshift',
  '>>': 'rshift',
};

export const SET_OPERATORS: Record<string, (a: Set<unknown>, b: Set<unknown>) => unknown[]> = {
  '|': (a, b) => [...a, ...b],
  '&': (a, b) => [...a].filter((item) => has(b, item)),
  '-': (a, b) => [...a].filter((item) => !has(b, item)),
  '^': (a, b) => [...SET_OPERATORS['-'](a, b), ...SET_OPERATORS['-'](b, a)],
};

const isSequence = (value: unknown): value is string | unknown[] =>
  typeof value === 'string' || (Array.isArray(value) && !sourceOfPart(value));

function repeated(sequence: string | unknown[], times: unknown): unknown {
  if (!isInt(times)) return raise('TypeError', `can't multiply sequence by non-int of type '${typeName(times)}'`);
  const count = Math.max(0, Number(times));
  if (typeof sequence === 'string') return sequence.repeat(count);
  return marked(
    kindOf(sequence),
    Array.from({ length: count * sequence.length }, (_, index) => sequence[index % sequence.length]),
  );
}

function onContainers(op: string, a: unknown, b: unknown): unknown {
  if (SET_OPERATORS[op] && isSetLike(a) && isSetLike(b))
    return setOf(SET_OPERATORS[op](setOf(a), setOf(b)), kindOf(a) === 'frozenset' ? 'frozenset' : 'set');
  if (SET_OPERATORS[op] && [a, b].some((side) => sourceOfPart(side) && isSetLike(side)))
    return setOf(SET_OPERATORS[op](setOf(itemsOf(a)), setOf(itemsOf(b))));
  if (op === '+' && isSequence(a)) {
    if (typeof a === 'string' && typeof b === 'string') return a + b;
    if (Array.isArray(a) && Array.isArray(b) && areAlike(a, b)) return marked(kindOf(a) ?? kindOf(b), [...a, ...b]);
    raise('TypeError', `can only concatenate ${typeName(a)} (not "${typeName(b)}") to ${typeName(a)}`);
  }
  if (op === '*' && isSequence(a)) return repeated(a, b);
  if (op === '*' && isSequence(b)) return repeated(b, a);
  if (op === '%' && typeof a === 'string') return percentFormatted(a, b);
  return op === '|' && isDict(a) && isDict(b) ? dictOf([...entriesOf(a), ...entriesOf(b)]) : undefined;
}

export function binary(interpreter: Interpreter, op: string, a: unknown, b: unknown): unknown {
  const own = special(a, `__${OPERATOR_METHODS[op]}__`);
  if (own) return own(b);
  const mirrored = typeof a === 'string' && op === '%' ? undefined : special(b, `__r${OPERATOR_METHODS[op]}__`);
  if (mirrored) return mirrored(a);
  const result = isNumeric(a) && isNumeric(b) ? arithmetic(interpreter, op, a, b) : onContainers(op, a, b);
  return (
    result ??
    raise(
      'TypeError',
      `unsupported operand type(s) for ${op === '**' ? '** or pow()' : op}: '${typeName(a)}' and '${typeName(b)}'`,
    )
  );
}

/** `a op= b`, which changes a list, set or dict in place. */
export function inPlace(interpreter: Interpreter, op: string, a: unknown, b: unknown): unknown {
  const own = special(a, `__i${OPERATOR_METHODS[op]}__`);
  if (own) return own(b);
  const type = typeName(a);
  if (type === 'list' && op === '+') for (const item of itemsOf(b)) (a as unknown[]).push(item);
  else if (type === 'list') replaceItems(a as unknown[], binary(interpreter, op, a, b) as unknown[]);
  else if (type === 'set') refill(a as Set<unknown>, binary(interpreter, op, a, b) as Set<unknown>);
  else if (op === '|' && isDict(a) && isDict(b)) for (const [key, value] of entriesOf(b)) put(a, key, value);
  else if (op === '|' && isDict(a) && Array.isArray(b)) interpreter.uncovered('`|=` between a dict and a list');
  else return binary(interpreter, op, a, b);
  return a;
}

export function refill(set: Set<unknown>, items: Iterable<unknown>): null {
  set.clear();
  for (const item of items) put(set, item);
  return null;
}

const UNARY_METHODS: Record<string, string> = { '-': '__neg__', '+': '__pos__', '~': '__invert__' };

export function unary(op: string, value: unknown): unknown {
  if (op === 'not') return !isTruthy(value);
  const own = special(value, UNARY_METHODS[op]);
  if (own) return own();
  if (op === '-' && isNumeric(value)) return negated(value);
  if (op === '+' && isNumeric(value)) return isInt(value) ? int(BigInt(value)) : float(Number(value));
  return isInt(value)
    ? int(~BigInt(value))
    : raise('TypeError', `bad operand type for unary ${op}: '${typeName(value)}'`);
}

/** CPython keeps one copy of each of these. */
function isInterned(value: unknown): boolean {
  if (typeof value === 'string') return value.length < 2 && value <= '\xff';
  return isInt(value) && Number(value) >= -5 && Number(value) <= 256;
}

function isIdentical(a: unknown, b: unknown): boolean {
  if (isObject(a) && a === b) return true;
  const type = typeName(a);
  const isValue = ['str', 'int', 'float', 'tuple'].includes(type) && type === typeName(b) && !isInterned(a);
  if (isValue && (Object.is(a, b) || isEqual(a, b))) uncovered(`\`is\` between equal values of type ${type}`);
  return (a ?? null) === (b ?? null);
}

export function comparison(op: string, a: unknown, b: unknown): boolean {
  switch (op) {
    case '==':
      return isEqual(a, b);
    case '!=':
      return isTruthy(special(a, '__ne__')?.(b) ?? !isEqual(a, b));
    case 'is':
    case 'is not':
      return isIdentical(a, b) === (op === 'is');
    case 'in':
    case 'not in':
      return contains(b, a) === (op === 'in');
    default:
      return isOrdered(op, a, b);
  }
}
