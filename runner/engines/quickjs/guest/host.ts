import type { Frame } from '../../../core/session/frame';
import type { NodeObject } from '../node-members';
import { type Requests, type TextRequest, ofPresentCommand } from '../protocol';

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

const { call } = Function.prototype;
const isWellFormed: (text: string) => boolean = call.bind(Reflect.get(String.prototype, 'isWellFormed'));
const includes: (text: string, part: string) => boolean = call.bind(String.prototype.includes);

/** QuickJS is slow to write JSON, so a text goes bare where a string of C can hold it. */
export function askAbout<Name extends TextRequest>(name: Name, text: string): ReturnType<Requests[Name]> {
  const isBare = isWellFormed(text) && !includes(text, '\0');
  const answer = __ask(isBare ? name + ':' + text : serialized([name, text]));
  return answer && parse(answer);
}

export function framesOf(stack: string): Frame[] {
  const own = stack.length > 5000 ? ofPresentCommand(stack) : stack;
  return askAbout('framesOf', own.length > 5000 ? `${own.slice(0, 4000)}\n${own.slice(-1000)}` : own);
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

/** A part of one of Node's objects. Using a member that is neither here nor `inherited`, and that Node has, is a gap. */
export function partial<T extends object>(owner: NodeObject, members: T, inherited?: () => object): T {
  const get = (base: object, name: string | symbol, receiver: unknown): unknown => {
    if (name in base || typeof name === 'symbol') return Reflect.get(base, name, receiver);
    if (inherited && name in inherited()) return Reflect.get(inherited(), name);
    return ask('nodeHas', owner, name) ? lacks(`\`${name}\` of ${owner}`) : undefined;
  };
  return Object.setPrototypeOf(members, new Proxy(Object.create(Object.getPrototypeOf(members)), { get }));
}

/** What is made on first use takes no room in the snapshot. */
export function lazy<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
