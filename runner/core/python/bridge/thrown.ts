import type { Thrown } from '../../session/outcome';
import { PythonError } from '../runtime/errors';
import type { World } from './world';

function describe(error: unknown, world: World, isShortCall: boolean): Thrown {
  if (typeof error !== 'object' || error === null) {
    return {
      name: `thrown ${error === null ? 'null' : typeof error}`,
      message: String(error),
      frames: [],
      cause: 'not-an-error',
    };
  }
  const { name, message = '', stack } = error as Partial<Error>;
  const frames = typeof stack === 'string' ? world.framesOf(stack) : [];
  if (
    /^(InternalError|RangeError)$/.test(String(name)) &&
    /^(stack overflow|Maximum call stack size exceeded)$/.test(message)
  ) {
    return { name: 'RecursionError', message: 'maximum recursion depth exceeded', frames, cause: 'recursion' };
  }
  const inherited = name === undefined || (name === 'Error' && !Object.hasOwn(error, 'name'));
  const className = inherited ? error.constructor?.name || 'Error' : String(name);
  return {
    name: className,
    message: String(message),
    frames,
    cause: isShortCall ? 'missing-arguments' : undefined,
    ...(error instanceof PythonError ? error.details : {}),
  };
}

/** Anything that JavaScript can throw, in Python's terms. */
export function describeThrown(error: unknown, world: World, isShortCall: boolean = false): Thrown {
  try {
    return describe(error, world, isShortCall);
  } catch {
    return { name: 'thrown object', message: 'its name and message cannot be read', frames: [], cause: 'not-an-error' };
  }
}
