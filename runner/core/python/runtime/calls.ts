import type { JsParameter } from '../../javascript/parameters';
import { shared } from '../bridge/sharing';
import { context } from '../bridge/world';
import { PythonError, raise } from './errors';
import { type AnyFunction, type Keywords, type Native, special, typeName } from './values';

const natives = new WeakMap<object, Native>();

export function camelCase(name: string): string {
  return name.includes('_') ? name.replace(/(?<=[^_])_([^_])/g, (_, letter: string) => letter.toUpperCase()) : name;
}

/** A Python callable that a solution can call too. JavaScript passes callbacks spare arguments, hence `arity`. */
export function pythonFunction(name: string, native: Native, arity: number = Infinity): AnyFunction {
  const callback: AnyFunction = (...args) => shared(native(args.slice(0, arity).map((arg) => arg ?? null)));
  natives.set(Object.defineProperty(callback, 'name', { value: name }), native);
  return callback;
}

/** Puts keyword arguments in their places among the positional ones. */
export function positional(name: string, parameters: string[], args: unknown[], keywords: Keywords): unknown[] {
  if (!keywords) return args;
  const values = [...args];
  for (const [keyword, value] of keywords) {
    const index = parameters.indexOf(keyword);
    if (index < 0) raise('TypeError', `${name}() got an unexpected keyword argument '${keyword}'`);
    if (index < args.length) raise('TypeError', `${name}() got multiple values for argument '${keyword}'`);
    values[index] = value;
  }
  return values;
}

const sourceOf = (callee: object): string => Function.prototype.toString.call(callee);
const constructors = new WeakMap<object, boolean>();

export function isClass(callee: AnyFunction): boolean {
  let answer = constructors.get(callee);
  if (answer === undefined) {
    const prototype = callee.prototype as object | undefined;
    // Only a class has a read-only prototype. An old-style constructor shows by its methods, or by its name and `this`.
    answer =
      prototype !== undefined &&
      (Object.getOwnPropertyDescriptor(callee, 'prototype')?.writable === false ||
        Object.getOwnPropertyNames(prototype).some((name) => name !== 'constructor') ||
        (/^\p{Lu}/u.test(callee.name) && /\bthis\b/.test(sourceOf(callee))));
    constructors.set(callee, answer);
  }
  return answer;
}

function parametersOf(callee: unknown): JsParameter[] {
  if (typeof callee !== 'function' || callee === Function.prototype) return [];
  return context.world.parametersOf(sourceOf(callee)) ?? parametersOf(Object.getPrototypeOf(callee));
}

function withKeywords(callee: AnyFunction, args: unknown[], keywords: Map<string, unknown>): unknown[] {
  const parameters = parametersOf(callee);
  const names = parameters.map(({ name }) => name?.replace(/^_/, ''));
  const values = [...args];
  let options: Record<string, unknown> | undefined;
  const unnamed = [...keywords].filter(([keyword, value]) => {
    const index = names.findIndex((name) => name === keyword || name === camelCase(keyword));
    if (index >= 0 && index < args.length)
      raise('TypeError', `${callee.name}() got multiple values for argument '${keyword}'`);
    if (index >= 0) values[index] = shared(value);
    return index < 0;
  });
  for (const [keyword, value] of unnamed) {
    const last = parameters.at(-1);
    const index = last?.rest ? Math.max(values.length, parameters.length - 1) : parameters.length - 1;
    if (!options && (!last || last.primitive || index in values)) {
      const known = names.slice(args.length).filter((name) => name !== undefined);
      throw new PythonError('TypeError', `${callee.name}() got an unexpected keyword argument '${keyword}'`, {
        missing: { name: keyword, known },
      });
    }
    options ??= values[index] = {};
    options[keyword] = options[camelCase(keyword)] = shared(value);
  }
  return values;
}

export function call(callee: unknown, args: unknown[], keywords?: Keywords, self?: unknown): unknown {
  if (typeof callee !== 'function') {
    if (special(callee, '__call__')) return call((callee as Record<string, unknown>).__call__, args, keywords, callee);
    return raise('TypeError', `'${typeName(callee)}' object is not callable`);
  }
  const native = natives.get(callee);
  if (native) return native(args, keywords);
  const target = callee as AnyFunction;
  const given = args.map((arg) => shared(arg));
  const values = keywords ? withKeywords(target, given, keywords) : given;
  try {
    return (isClass(target) ? Reflect.construct(target, values) : Reflect.apply(target, self, values)) ?? null;
  } catch (error) {
    if (values.length < target.length && (error instanceof TypeError || error instanceof RangeError))
      context.shortCall = error;
    throw error;
  }
}
