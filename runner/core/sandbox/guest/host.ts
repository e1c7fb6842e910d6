import type { Frame } from '../../session/outcome';
import type { Requests } from '../protocol';

interface Imports {
  __ask?: (request: string) => string;
  __evaluatePrepared?: () => unknown;
}

// Taken before the solution loads, which can then neither reach nor replace them.
const imports = globalThis as Imports;
const { __ask, __evaluatePrepared } = imports as Required<Imports>;
delete imports.__ask;
delete imports.__evaluatePrepared;
export const { parse, stringify } = JSON;
const { isArray } = Array;
const { keys } = Object;

export const evaluatePrepared: () => unknown = __evaluatePrepared;

/** JSON that a `toJSON` added to a built-in prototype does not change. */
export function serialized(value: unknown): string {
  if (typeof value !== 'object' || value === null || !('toJSON' in [])) return stringify(value) ?? 'null';
  const names = keys(value);
  let text = '';
  for (let index = 0; index < names.length; index++) {
    const item = (value as Record<string, unknown>)[names[index]];
    if (item === undefined && !isArray(value)) continue;
    text += (text ? ',' : '') + (isArray(value) ? '' : `${stringify(names[index])}:`) + serialized(item);
  }
  return isArray(value) ? `[${text}]` : `{${text}}`;
}

export function ask<Name extends keyof Requests>(
  ...request: [Name, ...Parameters<Requests[Name]>]
): ReturnType<Requests[Name]> {
  const answer = __ask(serialized(request));
  return answer && parse(answer);
}

/** The commonest request is a bare string. */
export function printLine(text: string): void {
  __ask(stringify(text));
}

export function framesOf(stack: string): Frame[] {
  return ask('framesOf', stack.slice(0, 5000));
}

export const here = (): Frame[] => framesOf(new Error().stack ?? '');

/** Stops on something that Node has and the sandbox lacks. */
export function lacks(what: string, advice: string = 'Do without it'): never {
  return ask('stop', {
    kind: 'gap',
    message: `${what} is not available in the sandbox. ${advice}, or run with --engine node.`,
    frames: here(),
  });
}

/** A part of one of Node's objects. Using any of the names in `others` is reported as a gap. */
export function partial<T extends object>(title: string, members: T, others: string): T {
  for (const name of others.split(' ')) {
    Object.defineProperty(members, name, { configurable: true, get: () => lacks(`\`${name}\` of ${title}`) });
  }
  return members;
}
