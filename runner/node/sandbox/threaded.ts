import type { EngineInfo, Outcome, Program, Session, SessionOptions } from '../../core/session/session';
import { Thread } from '../threads';

/** Kept between sessions, so that `watch` has a warm engine. */
const spare: Thread[] = [];

/** A sandbox in a thread of its own, which has a deep stack and can be ended at any moment. */
export function threadedSandbox(engine: EngineInfo, program: Program, options: SessionOptions): Session {
  const thread = spare.pop() ?? new Thread('sandbox');
  let isNew = true;
  let isClosed = false;
  const call = <T>(method: string, ...args: unknown[]): Promise<T> =>
    isClosed ? Promise.reject(new Error('The session is closed.')) : thread.call<T>(method, ...args);
  return {
    engine,
    load(statements = []) {
      const outcomes = call<Outcome[]>('load', statements, isNew ? program : undefined, options);
      isNew = false;
      return outcomes;
    },
    execute: (statements) => call('execute', statements),
    async close() {
      if (isClosed) return;
      isClosed = true;
      if (thread.isIdle) spare.push(thread);
      else await thread.end();
    },
  };
}
