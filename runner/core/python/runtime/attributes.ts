import { original, shared } from '../bridge/sharing';
import { call, camelCase, isClass, positional, pythonFunction } from './calls';
import { PythonError, raise, uncovered } from './errors';
import { DICT_METHODS, FROZENSET_METHODS, LIST_METHODS, type Methods, SET_METHODS, TUPLE_METHODS } from './methods';
import { repr, str } from './repr';
import { lengthOf } from './sequences';
import { STRING_METHODS } from './string-methods';
import { isDict } from './tables';
import { typeOf } from './types';
import {
  type AnyFunction,
  type Keywords,
  type Native,
  WholeFloat,
  isNumeric,
  isObject,
  isRecord,
  kindOf,
  typeName,
} from './values';

/** Python has these, and the evaluator does not. Any other unknown name is an AttributeError in both. */
const UNCOVERED =
  /^(__\w+__|encode|expandtabs|format_map|isidentifier|isprintable|maketrans|translate|fromkeys|bit_length|bit_count|to_bytes|from_bytes|as_integer_ratio|conjugate|hex|fromhex|real|imag|numerator|denominator|start|stop|step|send|throw|close|seek|tell|isdisjoint)$/;

const BUILT_IN_PROTOTYPES = new Set<unknown>([Object, Array, Map, Set, Function, Error].map((type) => type.prototype));

const BUILT_IN_NAMES = new Set(
  [...BUILT_IN_PROTOTYPES, new WholeFloat(0)].flatMap((layer) => Object.getOwnPropertyNames(layer)),
);

const NUMBER_METHODS: Methods<unknown> = { is_integer: [[], (self) => Number.isInteger(Number(self))] };
const OBJECT_METHODS: Methods<unknown> = { __str__: [[], str], __repr__: [[], repr], __len__: [[], lengthOf] };

/** An object and its classes, without JavaScript's own. */
function layersOf(value: unknown): object[] {
  const layers: object[] = [];
  const isLayer = (layer: unknown): layer is object =>
    (isObject(layer) || typeof layer === 'function') && !BUILT_IN_PROTOTYPES.has(layer);
  if (value instanceof WholeFloat || (isObject(value) && original(value) !== value)) return layers;
  for (let layer = value; isLayer(layer); layer = Object.getPrototypeOf(layer)) layers.push(layer);
  return layers;
}

/** The name under which the solution has this attribute. */
function ownName(value: unknown, name: string): string | undefined {
  if (Array.isArray(value) && name === 'length') return undefined;
  // The usual case, without the walk: an instance has the name, and not from JavaScript's own classes.
  if (
    typeof value === 'object' &&
    value !== null &&
    name in value &&
    !BUILT_IN_NAMES.has(name) &&
    !kindOf(value) &&
    original(value) === value
  )
    return name;
  const layers = layersOf(value);
  if (layers.some((layer) => Object.hasOwn(layer, name))) return name;
  const camel = camelCase(name);
  return layers.some((layer) => Object.hasOwn(layer, camel)) ? camel : undefined;
}

function methodsOf(type: string): Methods<never> | undefined {
  return {
    str: STRING_METHODS,
    list: LIST_METHODS,
    tuple: TUPLE_METHODS,
    dict: DICT_METHODS,
    set: SET_METHODS,
    frozenset: FROZENSET_METHODS,
  }[type];
}

function builtInMethod(value: unknown, name: string): Native | undefined {
  const base = Array.isArray(value) ? 'list' : isDict(value) ? 'dict' : value instanceof Set ? 'set' : typeName(value);
  const table = isNumeric(value) ? NUMBER_METHODS : methodsOf((isObject(value) && kindOf(value)) || base);
  const owner = [table, OBJECT_METHODS].find((methods) => methods && Object.hasOwn(methods, name));
  if (!owner) return undefined;
  const [parameters, run] = owner[name];
  const isSolutions = isObject(value) && !kindOf(value);
  return (args, keywords) => {
    const values = parameters ? positional(name, parameters, args, keywords) : args;
    return run(value as never, isSolutions ? values.map((each) => shared(each)) : values, keywords) ?? null;
  };
}

function noAttribute(value: unknown, name: string): never {
  const isBuiltIn =
    !isObject(value) || kindOf(value) !== undefined || isDict(value) || Symbol.iterator in value || isNumeric(value);
  if (UNCOVERED.test(name) && value != null && (isBuiltIn || name.startsWith('__')))
    uncovered(`The attribute \`${name}\` of ${typeName(value)}`);
  const known = layersOf(value)
    .flatMap((layer) => Object.getOwnPropertyNames(layer))
    .slice(0, 200);
  const owner = typeof value === 'function' ? `type object '${value.name}'` : `'${typeName(value)}' object`;
  throw new PythonError('AttributeError', `${owner} has no attribute '${name}'`, { missing: { name, known } });
}

export function hasAttribute(value: unknown, name: string): boolean {
  return ownName(value, name) !== undefined || (!name.startsWith('__') && builtInMethod(value, name) !== undefined);
}

export function getAttribute(value: unknown, name: string): unknown {
  if (typeof value === 'function') {
    if (name === '__name__') return value.name;
    const unbound = kindOf(value) === 'type' ? methodsOf(value.name)?.[name] : undefined;
    if (unbound || (!ownName(value, name) && ownName(value.prototype, name))) {
      return pythonFunction(
        name,
        ([self, ...args], keywords) => callMethod(self, name, args, keywords),
        unbound ? 1 : Infinity,
      );
    }
  }
  if (name === '__class__') return typeOf(value);
  const key = ownName(value, name);
  if (key === undefined) return pythonFunction(name, builtInMethod(value, name) ?? noAttribute(value, name), 1);
  const member = (value as Record<string, unknown>)[key];
  if (typeof member !== 'function' || isClass(member as AnyFunction) || kindOf(member)) return member ?? null;
  return pythonFunction(name, (args, keywords) => call(member, args, keywords, value));
}

export function callMethod(value: unknown, name: string, args: unknown[], keywords: Keywords): unknown {
  const key = ownName(value, name);
  const member = key === undefined ? undefined : (value as Record<string, unknown>)[key];
  if (typeof member === 'function') return call(member, args, keywords, value);
  // A record with the key `items` still has a dict's method of that name.
  const method = key === undefined || isRecord(value) ? builtInMethod(value, name) : undefined;
  return method ? method(args, keywords) : call(getAttribute(value, name), args, keywords);
}

export function setAttribute(owner: unknown, name: string, value: unknown): void {
  if (layersOf(owner).length === 0 || kindOf(owner as object)) noAttribute(owner, name);
  if (!Reflect.set(owner as object, ownName(owner, name) ?? name, shared(value))) {
    raise('AttributeError', `property '${name}' of '${typeName(owner)}' object has no setter`);
  }
}

export function deleteAttribute(owner: unknown, name: string): void {
  Reflect.deleteProperty(owner as object, ownName(owner, name) ?? noAttribute(owner, name));
}
