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

export function askedForInput(): never {
  throw new PythonError('EOFError', 'there is no input to read', { cause: 'input' });
}
