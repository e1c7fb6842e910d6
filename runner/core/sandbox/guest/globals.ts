import { askedForInput } from '../../python/runtime/errors';
import { WORKING_FOLDER } from '../protocol';
import { console, write } from './console';
import { ask, lacks, partial } from './host';

function stream(kind: 'printed' | 'stderr'): object {
  return { isTTY: false, write: (text: unknown): boolean => (write({ kind, text: String(text) }), true) };
}

const hrtime = Object.assign((): number[] => [Math.floor(Date.now() / 1000), (Date.now() % 1000) * 1e6], {
  bigint: (): bigint => BigInt(Date.now()) * 1_000_000n,
});

export const process: object = partial(
  'process',
  {
    stdout: stream('printed'),
    stderr: stream('stderr'),
    stdin: {
      fd: 0,
      isTTY: false,
      setEncoding: (): void => undefined,
      on: askedForInput,
      once: askedForInput,
      read: askedForInput,
      resume: askedForInput,
    },
    argv: ['node', 'kata'],
    env: {},
    platform: 'linux',
    hrtime,
    cwd: (): string => WORKING_FOLDER,
    nextTick: (callback: () => void): void => void Promise.resolve().then(callback),
    exit: (code: unknown = ''): never => ask('stop', { kind: 'exited', how: `process.exit(${String(code)})` }),
  },
  'on once kill chdir memoryUsage cpuUsage uptime version versions pid binding execPath',
);

function randomInt(first: number, second?: number): number {
  const [low, high] = second === undefined ? [0, first] : [first, second];
  if (!Number.isSafeInteger(low) || !Number.isSafeInteger(high))
    throw new TypeError('The "min" and "max" arguments must be safe integers.');
  if (high <= low)
    throw new RangeError(
      `The value of "max" is out of range. It must be greater than the value of "min" (${low}). Received ${high}`,
    );
  return low + Math.floor(Math.random() * (high - low));
}

export const crypto: object = partial(
  'node:crypto',
  {
    randomInt,
    getRandomValues: (array: Uint32Array): Uint32Array => (
      array.forEach((_, index) => (array[index] = randomInt(2 ** 32))),
      array
    ),
    randomUUID: (): string => 'xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx'.replace(/x/g, () => randomInt(16).toString(16)),
  },
  'randomBytes randomFillSync createHash createHmac createCipheriv hash subtle webcrypto',
);

function clone(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (typeof value === 'function' || typeof value === 'symbol')
    throw Object.assign(new Error(`${String(value)} could not be cloned.`), { name: 'DataCloneError' });
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  if (value instanceof Date) return new Date(value);
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof Error) return Object.assign(new Error(value.message), { name: value.name });
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return (value as Uint8Array).slice(0);
  const copy =
    value instanceof Map
      ? new Map()
      : value instanceof Set
        ? new Set()
        : Array.isArray(value)
          ? new Array(value.length)
          : {};
  copies.set(value, copy);
  if (copy instanceof Map)
    for (const [key, item] of value as typeof copy) copy.set(clone(key, copies), clone(item, copies));
  else if (copy instanceof Set) for (const item of value as typeof copy) copy.add(clone(item, copies));
  else for (const [key, item] of Object.entries(value)) Reflect.set(copy, key, clone(item, copies));
  return copy;
}

function define(owner: object, name: string, value: unknown): void {
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

function borrowLocale(type: 'string' | 'number' | 'bigint' | 'date', prototype: object, methods: string[]): void {
  for (const method of methods) {
    define(prototype, method, function (this: unknown, ...args: unknown[]): unknown {
      const answer = ask('localized', type, method, type === 'date' ? Number(this) : String(this), args);
      if ('error' in answer) throw new RangeError(answer.error);
      return answer.value;
    });
  }
}

const LACKING =
  'Intl Atomics Buffer URL URLSearchParams TextEncoder TextDecoder fetch setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate atob btoa AbortController EventTarget Event Blob WebAssembly WebSocket MessageChannel';

/** Gives QuickJS the globals of Node that students use, and names the others as gaps. */
export function installGlobals(): void {
  const globals = {
    console,
    process,
    crypto,
    global: globalThis,
    print: console.log,
    prompt: askedForInput,
    performance: { now: (): number => Date.now() },
    structuredClone: (value: unknown): unknown => clone(value, new Map()),
    queueMicrotask: (callback: () => void): void => void Promise.resolve().then(callback),
  };
  for (const [name, value] of Object.entries(globals)) define(globalThis, name, value);
  for (const name of LACKING.split(' ')) {
    const gap = (): never => lacks(`\`${name}\``);
    define(globalThis, name, new Proxy(function () {}, { get: gap, apply: gap, construct: gap }));
  }
  define(Error, 'captureStackTrace', (): void => undefined);
  borrowLocale('string', String.prototype, ['localeCompare', 'toLocaleUpperCase', 'toLocaleLowerCase']);
  borrowLocale('number', Number.prototype, ['toLocaleString']);
  borrowLocale('bigint', BigInt.prototype, ['toLocaleString']);
  borrowLocale('date', Date.prototype, ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']);
}
