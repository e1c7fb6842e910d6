import { askedForInput } from '../../python/runtime/errors';
import type { EventLoop } from './event-loop';

export interface Input {
  stdin: object;
  /** The members of `node:readline` and of `node:readline/promises`. */
  readline: object;
  /** npm packages that wait for a line. */
  packages: Record<string, object>;
}

/** Standard input, of which there is none. As in Node, the code after a question goes on: it is the wait that fails. */
export function inputOn(loop: EventLoop): Input {
  const wait = (): Promise<never> => {
    loop.guard(askedForInput);
    return new Promise(() => undefined);
  };
  function ignore(this: unknown): unknown {
    return this;
  }
  function on(this: unknown, event: string): unknown {
    if (/^(line|data|readable|end|keypress)$/.test(event)) void wait();
    return this;
  }
  const reader = (): object => ({
    on,
    once: on,
    addListener: on,
    off: ignore,
    removeListener: ignore,
    removeAllListeners: ignore,
    pause: ignore,
    resume: ignore,
    [Symbol.asyncIterator]: () => ({ next: wait }),
  });
  const createInterface = (): object => ({
    ...reader(),
    question: wait,
    prompt: wait,
    setPrompt: ignore,
    write: ignore,
    close: ignore,
  });
  return {
    stdin: {
      ...reader(),
      fd: 0,
      isTTY: false,
      setEncoding: ignore,
      destroy: ignore,
      unref: ignore,
      read: askedForInput,
    },
    readline: { createInterface, emitKeypressEvents: ignore },
    packages: {
      'prompt-sync': (): unknown => askedForInput,
      'readline-sync': Object.fromEntries(
        ['question', 'questionInt', 'questionFloat', 'prompt', 'keyIn', 'keyInYN', 'keyInSelect'].map((name) => [
          name,
          askedForInput,
        ]),
      ),
    },
  };
}
