import type { Thrown } from '../../session/outcome';
import { PythonError } from '../runtime/errors';
import type { World } from './world';

const STANDARD_ERRORS = new Set<unknown>(
  [Error, TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError, PythonError].map(
    ({ prototype }) => prototype,
  ),
);

/** The classes of an error that is of the solution's own making. Its `name` may hide the first of them. */
function basesOf(error: object): Thrown['bases'] {
  const bases: { name: string }[] = [];
  let layer: object | null = Object.getPrototypeOf(error);
  if (STANDARD_ERRORS.has(layer)) return undefined;
  for (; layer && layer !== Object.prototype && bases.length < 20; layer = Object.getPrototypeOf(layer))
    bases.push({ name: String((Object.hasOwn(layer, 'name') ? (layer as Error) : layer.constructor).name) });
  return bases;
}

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
    /^(InternalError: stack overflow|RangeError: Maximum call stack size exceeded)$/.test(`${String(name)}: ${message}`)
  ) {
    return { name: 'RecursionError', message: 'maximum recursion depth exceeded', frames, cause: 'recursion' };
  }
  const inherited = name === undefined || (name === 'Error' && !Object.hasOwn(error, 'name'));
  const className = inherited ? error.constructor?.name || 'Error' : String(name);
  return {
    name: className,
    message: String(message),
    bases: basesOf(error),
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
