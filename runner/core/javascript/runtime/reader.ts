import { askedForInput } from '../../python/runtime/errors';
import type { EventLoop } from './event-loop';
import { type Keyboard, newAsker } from './keyboard';

type Listener = (...args: unknown[]) => unknown;

/** The part of Node's `EventEmitter` that is used here. Each engine brings its own. */
export interface Emitter {
  on(name: string, listener: Listener): this;
  emit(name: string, ...args: unknown[]): boolean;
  listenerCount(name: string): number;
}

/** A reader has put a question, or it listens for whatever comes, or it cares only for the end of the input. */
export type Interest = 'asks' | 'listens' | 'lingers';

/** Something that is handed input by the event loop. */
export interface Reader {
  interest(): Interest | undefined;
  /** Where it last showed that interest. */
  asker?: Error;
  /** Whether it takes one line at a time, even from a pipe. */
  readonly wantsLines: boolean;
  /** One line or several, without the last line feed. */
  receive(text: string): void;
  finish(): void;
}

/** What `process.stdin` and the interfaces of `node:readline` have in common. */
export interface Wiring {
  loop: EventLoop;
  keyboard: Keyboard;
  readers: Set<Reader>;
  newEmitter(): Emitter;
}

/** Notes that a reader waits. Without any input the wait fails, and as in Node the code after it goes on. */
export function beginWait({ keyboard, loop }: Wiring, reader: Reader): boolean {
  if (keyboard.mode) reader.asker = newAsker();
  else loop.guard(askedForInput);
  return Boolean(keyboard.mode);
}

/** An emitter that tells which events get a listener. */
export function watchedEmitter(wiring: Wiring, onListener: (name: string) => void): Emitter {
  const emitter = wiring.newEmitter();
  for (const method of ['on', 'addListener', 'once', 'prependListener', 'prependOnceListener']) {
    const add = Reflect.get(emitter, method) as Emitter['on'];
    Reflect.set(emitter, method, (name: string, listener: Listener) => {
      onListener(name);
      return add.call(emitter, name, listener);
    });
  }
  return emitter;
}

/** Those who wait for the next item of the present input. */
export class Waiters<Item> {
  private waiting: ((item: Item) => void)[] = [];
  private round = 0;

  constructor(private readonly keyboard: Keyboard) {}

  get isEmpty(): boolean {
    return this.round !== this.keyboard.round || this.waiting.length === 0;
  }

  add(waiter: (item: Item) => void): void {
    if (this.isEmpty) this.clear();
    this.round = this.keyboard.round;
    this.waiting.push(waiter);
  }

  /** Returns whether anyone was waiting. */
  serve(item: Item): boolean {
    if (this.isEmpty) return false;
    this.waiting.shift()?.(item);
    return true;
  }

  clear(): void {
    this.waiting = [];
  }
}

export const ITERATION_END: IteratorResult<unknown> = { done: true, value: undefined };

export const iteratorOf = (next: () => Promise<IteratorResult<unknown>>): AsyncIterableIterator<unknown> => ({
  next,
  return: async () => ITERATION_END,
  [Symbol.asyncIterator]() {
    return this;
  },
});
