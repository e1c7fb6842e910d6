import type { Frame } from '../../session/frame';
import type { Thrown } from '../../session/outcome';
import { PythonError } from '../runtime/errors';
import type { World } from './world';

const MAX_BASES = 20;
const STANDARD_ERRORS = new Set<unknown>(
  [Error, TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError, PythonError].map(
    ({ prototype }) => prototype,
  ),
);
const ENGINE_ERRORS = new Set<unknown>([TypeError.prototype, ReferenceError.prototype]);
/** How QuickJS and V8 say that the stack is full. */
const OVERFLOWS = new Map<unknown, string>([
  ['InternalError', 'stack overflow'],
  ['RangeError', 'Maximum call stack size exceeded'],
]);

/** The classes of an error that is of the solution's own making. Its `name` may hide the first of them. */
function basesOf(error: object): Thrown['bases'] {
  const bases: { name: string }[] = [];
  let layer: object | null = Object.getPrototypeOf(error);
  if (STANDARD_ERRORS.has(layer)) return undefined;
  for (; layer && layer !== Object.prototype && bases.length < MAX_BASES; layer = Object.getPrototypeOf(layer))
    bases.push({ name: String((Object.hasOwn(layer, 'name') ? (layer as Error) : layer.constructor).name) });
  return bases;
}

/** QuickJS starts a stack trace inside the error's own constructors. */
function outsideConstructors(frames: Frame[], error: object): Frame[] {
  const makers: (string | undefined)[] = [];
  let layer: object | null = Object.getPrototypeOf(error);
  for (let depth = 0; layer && !STANDARD_ERRORS.has(layer) && depth < MAX_BASES; depth++) {
    const name = layer.constructor?.name;
    if (name) makers.push(name, 'new ' + name);
    layer = Object.getPrototypeOf(layer);
  }
  const first = frames.findIndex(({ name }) => !makers.includes(name));
  return first > 0 ? frames.slice(first) : frames;
}

function framesOfThrow(error: unknown, world: World): Frame[] {
  const stack = world.stackOf?.(error);
  return stack ? world.framesOf(stack) : [];
}

function describe(error: unknown, world: World, isShortCall: boolean): Thrown {
  if (typeof error !== 'object' || error === null) {
    return {
      name: `thrown ${error === null ? 'null' : typeof error}`,
      message: String(error),
      frames: framesOfThrow(error, world),
      cause: 'not-an-error',
    };
  }
  world.uncaught?.(error);
  const { name, message = '', stack } = error as Partial<Error>;
  const frames =
    typeof stack === 'string' ? outsideConstructors(world.framesOf(stack), error) : framesOfThrow(error, world);
  if (OVERFLOWS.get(name) === message) {
    return { name: 'RecursionError', message: 'maximum recursion depth exceeded', frames, cause: 'recursion' };
  }
  const inherited = name === undefined || (name === 'Error' && !Object.hasOwn(error, 'name'));
  const className = inherited ? error.constructor?.name || 'Error' : String(name);
  const mayBeEngines = ENGINE_ERRORS.has(Object.getPrototypeOf(error)) && frames.length > 0;
  const clarified = mayBeEngines ? world.clarify?.(String(message), String(stack)) : undefined;
  if (clarified?.line) frames[0].line = clarified.line;
  return {
    name: className,
    message: clarified?.message ?? String(message),
    bases: basesOf(error),
    frames,
    cause: isShortCall ? 'missing-arguments' : undefined,
    ...(error instanceof PythonError && error.details),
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
