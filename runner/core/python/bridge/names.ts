import { isCoveredBuiltIn, isLackingBuiltIn } from '../covered';
import { PythonError } from '../runtime/errors';
import { Interpreter } from '../runtime/interpreter';
import type { Found } from './world';

export function camelCase(name: string): string {
  return name.includes('_') ? name.replace(/(?<=[^_])_([^_])/g, (_, letter: string) => letter.toUpperCase()) : name;
}

/** A name of the solution, in Python's spelling or in JavaScript's. */
export function solutionValue(interpreter: Interpreter, name: string): Found | undefined {
  const { lookup } = interpreter.world;
  const found =
    lookup(name) ??
    (name.includes('_') ? lookup(camelCase(name)) : undefined) ??
    (isCoveredBuiltIn(name) || isLackingBuiltIn(name) ? undefined : lookup(name, true));
  if (found) interpreter.touched = true;
  return found;
}

export function notFound(interpreter: Interpreter, error: string, message: string, name: string): PythonError {
  return new PythonError(error, message, { missing: { name, known: interpreter.world.names() } });
}
