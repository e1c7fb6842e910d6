import { call, isClass, pythonFunction } from '../bridge/calls';
import { layersOf, ownName } from '../bridge/members';
import { shared } from '../bridge/sharing';
import { type AttributeOf, type PythonType, type SpecialMethod, TYPES, isSpecial, lacksAttribute } from '../covered';
import { positional, takes } from './arguments';
import { isDict } from './dicts';
import { PythonError, raise } from './errors';
import { TextFile } from './files';
import { Interpreter } from './interpreter';
import {
  DICT_METHODS,
  FROZENSET_METHODS,
  LIST_METHODS,
  type Method,
  type Methods,
  SET_METHODS,
  TUPLE_METHODS,
} from './methods';
import { repr, str } from './repr';
import { lengthOf } from './sequences';
import { STRING_METHODS } from './string-methods';
import { filledTemplate } from './template';
import { typeOf } from './types';
import {
  type AnyFunction,
  type Keywords,
  type Native,
  Range,
  float,
  isGenerator,
  isInt,
  isNumeric,
  isObject,
  isRecord,
  kindOf,
  original,
  typeName,
} from './values';

type AnyMethods = Partial<Record<string, Method<never>>>;

/** The special names that a class has only if it defines them, and for which JavaScript has no spelling of its own. */
const OPERATOR_NAME =
  /^__([ri]?(add|sub|mul|truediv|floordiv|mod|pow|matmul|and|or|xor|lshift|rshift)|neg|pos|abs|invert)__$/;

const NUMBER_PARTS = ['real', 'imag', 'numerator', 'denominator'] as const;

function numberPart(value: unknown, name: string): unknown {
  if (!isNumeric(value) || !NUMBER_PARTS.some((part) => part === name)) return undefined;
  const real = typeof value === 'boolean' ? Number(value) : value;
  const parts: Record<string, unknown> = isInt(value)
    ? { real, imag: 0, numerator: real, denominator: 1 }
    : { real, imag: float(0) };
  return parts[name];
}

const NUMBER_METHODS: Record<Exclude<AttributeOf<'int' | 'float'>, (typeof NUMBER_PARTS)[number]>, Method<unknown>> = {
  conjugate: [[], (self) => numberPart(self, 'real')],
  is_integer: [[], (self) => Number.isInteger(Number(self))],
};
const OBJECT_METHODS: Record<SpecialMethod, Method<unknown>> = {
  __str__: [[], str],
  __repr__: [[], repr],
  __len__: [[], lengthOf],
};

const ALL_STRING_METHODS: Methods<'str', string> = {
  ...STRING_METHODS,
  format: [
    null,
    (self, args, keywords, interpreter) =>
      filledTemplate(self, args, keywords, (value, name) => getAttribute(interpreter, value, name)),
  ],
};

const METHODS = new Map<string, AnyMethods>(
  Object.entries({
    str: ALL_STRING_METHODS,
    list: LIST_METHODS,
    tuple: TUPLE_METHODS,
    dict: DICT_METHODS,
    set: SET_METHODS,
    frozenset: FROZENSET_METHODS,
    int: NUMBER_METHODS,
    float: NUMBER_METHODS,
    bool: NUMBER_METHODS,
  }),
);

/** The type of Python's whose attributes a value has. A class of the solution is none, whatever its name. */
function baseOf(value: unknown): string {
  if (typeof value === 'function') return kindOf(value) === 'type' ? value.name : 'function';
  if (!isObject(value) || isNumeric(value) || value instanceof Range) return typeName(value);
  const kind = kindOf(value);
  if (kind) return kind;
  if (Array.isArray(value)) return Object.isFrozen(value) ? 'tuple' : 'list';
  if (value instanceof Set) return 'set';
  if (value instanceof TextFile) return 'TextIOWrapper';
  if (isGenerator(value)) return 'generator';
  return isDict(value) ? 'dict' : 'object';
}

function builtInMethod(interpreter: Interpreter, value: unknown, name: string): Native | undefined {
  const tables: (AnyMethods | undefined)[] = [
    typeof value === 'function' ? undefined : METHODS.get(baseOf(value)),
    OBJECT_METHODS,
  ];
  const method = tables.find((methods) => methods && Object.hasOwn(methods, name))?.[name];
  if (!method) return undefined;
  const [parameters, run] = method;
  const isSolutions = isObject(value) && !kindOf(value);
  return (args, keywords) => {
    if (!takes(name, args, keywords, baseOf(value))) {
      // The line may be right for the object that the solution should have given.
      if (interpreter.touched) raise('TypeError', `${typeName(value)}.${name}() does not take these arguments`);
      interpreter.uncovered(`\`${name}\` with these arguments`);
    }
    const values = parameters ? positional(name, parameters, args, keywords) : args;
    return (
      run(
        original(value) as never,
        isSolutions ? values.map((each) => shared(interpreter, each)) : values,
        keywords,
        interpreter,
      ) ?? null
    );
  };
}

function noAttribute(interpreter: Interpreter, value: unknown, name: string): never {
  const mayBeFloat = typeof value === 'number' && interpreter.touched;
  if (
    lacksAttribute(baseOf(value), name) ||
    (mayBeFloat && lacksAttribute('float', name)) ||
    (isSpecial(name) && value != null && !(OPERATOR_NAME.test(name) && baseOf(value) === 'object'))
  )
    interpreter.uncovered(`The attribute \`${name}\` of ${typeName(value)}`);
  const known = layersOf(value)
    .flatMap((layer) => Object.getOwnPropertyNames(layer))
    .slice(0, 200);
  const owner = typeof value === 'function' ? `type object '${value.name}'` : `'${typeName(value)}' object`;
  throw new PythonError('AttributeError', `${owner} has no attribute '${name}'`, { missing: { name, known } });
}

/** What a line can write after a dot: the solution's own names, and the covered ones of Python's type. */
export function attributeNames(value: unknown): string[] {
  const base = baseOf(value);
  const type = base === 'bool' ? 'int' : base;
  const isFunction = typeof value === 'function';
  const ofJavaScript = ['constructor', ...(isFunction ? ['arguments', 'caller', 'length', 'name', 'prototype'] : [])];
  if (Array.isArray(value)) ofJavaScript.push('length');
  const isPythons = value instanceof Range || value instanceof TextFile || isGenerator(value);
  const own = (isPythons ? [] : [...layersOf(value), ...layersOf(isFunction ? value.prototype : undefined)])
    .flatMap((layer) => Object.getOwnPropertyNames(layer))
    .filter((name) => !ofJavaScript.includes(name) && !/^\d/.test(name));
  return Object.hasOwn(TYPES, type) ? [...own, ...TYPES[type as PythonType].covered] : own;
}

export function hasAttribute(interpreter: Interpreter, value: unknown, name: string): boolean {
  if (isSpecial(name) && !interpreter.touched) interpreter.uncovered(`Asking for the attribute \`${name}\``);
  return (
    ownName(value, name) !== undefined ||
    numberPart(value, name) !== undefined ||
    lacksAttribute(baseOf(value), name) ||
    (!name.startsWith('__') && builtInMethod(interpreter, value, name) !== undefined)
  );
}

export function getAttribute(interpreter: Interpreter, value: unknown, name: string): unknown {
  if (typeof value === 'function') {
    if (name === '__name__') return value.name;
    const unbound = kindOf(value) === 'type' ? METHODS.get(value.name)?.[name] : undefined;
    if (unbound || (!ownName(value, name) && ownName(value.prototype, name))) {
      return pythonFunction(
        interpreter,
        name,
        ([self, ...args], keywords) => callMethod(interpreter, self, name, args, keywords),
        unbound ? 1 : Infinity,
      );
    }
  }
  if (name === '__class__') return typeOf(interpreter, value);
  const key = ownName(value, name);
  if (key === undefined)
    return (
      numberPart(value, name) ??
      pythonFunction(
        interpreter,
        name,
        builtInMethod(interpreter, value, name) ?? noAttribute(interpreter, value, name),
        1,
      )
    );
  const member = (value as Record<string, unknown>)[key];
  if (typeof member !== 'function' || isClass(interpreter, member as AnyFunction) || kindOf(member))
    return member ?? null;
  return pythonFunction(interpreter, name, (args, keywords) => call(interpreter, member, args, keywords, value));
}

export function callMethod(
  interpreter: Interpreter,
  value: unknown,
  name: string,
  args: unknown[],
  keywords: Keywords,
): unknown {
  const key = ownName(value, name);
  const member = key === undefined ? undefined : (value as Record<string, unknown>)[key];
  if (typeof member === 'function') return call(interpreter, member, args, keywords, value);
  // A record with the key `items` still has a dict's method of that name.
  const method = key === undefined || isRecord(value) ? builtInMethod(interpreter, value, name) : undefined;
  return method ? method(args, keywords) : call(interpreter, getAttribute(interpreter, value, name), args, keywords);
}

export function setAttribute(interpreter: Interpreter, owner: unknown, name: string, value: unknown): void {
  if (layersOf(owner).length === 0 || kindOf(owner as object)) noAttribute(interpreter, owner, name);
  if (!Reflect.set(owner as object, ownName(owner, name) ?? name, shared(interpreter, value))) {
    raise('AttributeError', `property '${name}' of '${typeName(owner)}' object has no setter`);
  }
}

export function deleteAttribute(interpreter: Interpreter, owner: unknown, name: string): void {
  Reflect.deleteProperty(owner as object, ownName(owner, name) ?? noAttribute(interpreter, owner, name));
}
