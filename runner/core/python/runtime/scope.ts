import { type Found, context } from '../bridge/world';
import { UNCOVERED_BUILT_IN } from '../syntax/syntax';
import { builtIn } from './builtins';
import { camelCase } from './calls';
import { PythonError, uncovered } from './errors';

/** A name of the solution, in Python's spelling or in JavaScript's. */
export function solutionValue(name: string): Found | undefined {
  const { lookup } = context.world;
  const found =
    lookup(name) ??
    (name.includes('_') ? lookup(camelCase(name)) : undefined) ??
    (builtIn(name) || UNCOVERED_BUILT_IN.test(name) ? undefined : lookup(name, true));
  if (found) context.touched = true;
  return found;
}

export function notFound(error: string, message: string, name: string): PythonError {
  return new PythonError(error, message, { missing: { name, known: context.world.names() } });
}

export class Scope {
  readonly variables = new Map<string, unknown>();

  constructor(readonly outer?: Scope) {}

  get(name: string): unknown {
    if (this.variables.has(name)) return this.variables.get(name);
    if (this.outer) return this.outer.get(name);
    const own = name === 'print' ? undefined : solutionValue(name);
    const standard = builtIn(name);
    // A student's `const max = 5`, or a helper called `range`, is not meant to replace Python's.
    if (own && (!standard || (typeof own.value === 'function' && !own.isPrivate))) return own.value ?? null;
    if (standard) return standard;
    if (UNCOVERED_BUILT_IN.test(name)) uncovered(`Python's built-in \`${name}\``);
    throw notFound('NameError', `name '${name}' is not defined`, name);
  }

  get root(): Scope {
    return this.outer?.root ?? this;
  }
}
