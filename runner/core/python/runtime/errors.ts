import type { Thrown } from '../../session/outcome';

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

/** A gap, from code that has no interpreter at hand. Its message names the construct. */
export class Uncovered extends Error {}

export function uncovered(construct: string): never {
  throw new Uncovered(construct);
}

export function askedForInput(): never {
  throw new PythonError('EOFError', 'there is no input to read', { cause: 'input' });
}
