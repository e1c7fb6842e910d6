import type { Thrown } from '../../session/session';
import { context } from '../bridge/world';
import { uncoveredMessage } from '../syntax/syntax';

export class PythonError extends Error {
  constructor(
    name: string,
    message: string,
    readonly details: Pick<Thrown, 'missing' | 'cause'> = {},
  ) {
    super(message);
    this.name = name;
  }
}

export function raise(name: string, message: string): never {
  throw new PythonError(name, message);
}

export function uncovered(construct: string): never {
  context.gap ??= uncoveredMessage(construct);
  throw new Error(context.gap);
}

export function askedForInput(): never {
  throw new PythonError('EOFError', 'there is no input to read', { cause: 'input' });
}

function describe(error: unknown): Thrown {
  if (typeof error !== 'object' || error === null) {
    return {
      name: `thrown ${error === null ? 'null' : typeof error}`,
      message: String(error),
      frames: [],
      cause: 'not-an-error',
    };
  }
  const { name, message = '', stack } = error as Partial<Error>;
  const frames = typeof stack === 'string' ? context.world.framesOf(stack) : [];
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
    cause: error === context.shortCall ? 'missing-arguments' : undefined,
    ...(error instanceof PythonError ? error.details : {}),
  };
}

/** Anything that JavaScript can throw, in Python's terms. */
export function describeThrown(error: unknown): Thrown {
  try {
    return describe(error);
  } catch {
    return { name: 'thrown object', message: 'its name and message cannot be read', frames: [], cause: 'not-an-error' };
  }
}
