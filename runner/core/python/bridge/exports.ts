import { isObject } from '../runtime/values';
import type { Found, World } from './world';

/** Evaluates an expression among the top-level names of the solution's file. */
export type Peek = (code: string) => unknown;

const WRAPPER_NAMES = /^(exports|require|module|arguments|this|true|false|null|__\w+)$/;

/**
 * Finds a name as a named, default or CommonJS export, or as a top-level name.
 * `isStandard` tells the globals that were there before the solution.
 */
export function solutionNames(
  module: { exports: unknown; __peek?: Peek },
  declared: () => string[],
  isStandard: (name: string, value: unknown) => boolean,
): Pick<World, 'lookup' | 'names'> {
  const fallback = isObject(module.exports) && 'default' in module.exports ? module.exports.default : module.exports;
  const tables = [module.exports, fallback].filter((table) => isObject(table) || typeof table === 'function') as Record<
    string,
    unknown
  >[];
  const absent = new Set<string>();
  let fallbackName: string | undefined;

  const isPrivate = typeof fallback === 'function' || tables.some((table) => Object.keys(table).length > 0);
  const peek = (name: string): Found | undefined => {
    try {
      const value = WRAPPER_NAMES.test(name)
        ? undefined
        : module.__peek?.(`typeof ${name} === 'undefined' ? undefined : ${name}`);
      return value === undefined || isStandard(name, value) ? undefined : { value, isPrivate };
    } catch {
      return undefined;
    }
  };

  const lookup: World['lookup'] = (name, asLastResort) => {
    if (asLastResort) {
      // A default export is imported under any name: a class takes the first capitalised one, and a nameless function the first of all.
      if (typeof fallback !== 'function') return undefined;
      const fits =
        /^(default|exports|_default|default_1|)$/.test(fallback.name) ||
        (/^\p{Lu}/u.test(name) && /^\p{Lu}/u.test(fallback.name));
      if (fits) fallbackName ??= name;
      return fallbackName === name ? { value: fallback } : undefined;
    }
    if (absent.has(name)) return undefined;
    if (typeof fallback === 'function' && fallback.name === name) {
      fallbackName = name;
      return { value: fallback };
    }
    const table = tables.find((each) => Object.prototype.propertyIsEnumerable.call(each, name));
    if (table) return { value: table[name] };
    const found = /^[\p{L}\p{N}_]+$/u.test(name) ? peek(name) : undefined;
    if (!found) absent.add(name);
    return found;
  };

  return {
    lookup,
    names: () => [...new Set([...tables.flatMap((table) => Object.keys(table)), ...declared()])].slice(0, 200),
  };
}
