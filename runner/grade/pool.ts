import { KataError, messageOf } from '../core/fault';
import { Thread } from '../node/threads';
import type { Brief } from './grader';
import type { Student } from './students';
import { type Delivery, unpack } from './unpack';

/** Each thread has its next submission waiting, so that it never waits for this one. */
const QUEUE_LENGTH = 2;

export interface Work<Result> {
  /** A method of the grading thread, and what it is given after the delivery. */
  method: string;
  args: unknown[];
  onResult(index: number, result: Result): void;
  /** The result for a submission that brought its thread down. */
  onCrash(delivery: Delivery, cause: string): Result;
}

/** Has every student's submission worked on, in some threads. */
export async function forEachStudent<Result>(
  students: Student[],
  prefix: string,
  brief: Brief,
  jobs: number,
  work: Work<Result>,
): Promise<void> {
  const threads = new Set<Thread>();
  const start = (isHasty: boolean = false): Thread => {
    const thread = new Thread('grader', isHasty);
    thread.call('brief', brief).catch(() => undefined);
    return (threads.add(thread), thread);
  };
  const alone = async (delivery: Delivery): Promise<Result> => {
    const thread = start();
    try {
      return await thread.call<Result>(work.method, delivery, ...work.args);
    } catch (error) {
      if (error instanceof KataError) throw error;
      return work.onCrash(delivery, messageOf(error));
    } finally {
      await thread.end();
    }
  };

  let next = 0;
  let isOver = false;
  const feed = async (slot: { thread: Thread }): Promise<void> => {
    for (let index = next++; index < students.length && !isOver; index = next++) {
      const delivery = await unpack(students[index], prefix);
      if (slot.thread.hasFailed && !isOver) slot.thread = start();
      // When a thread dies, it is not known which of its submissions did it. Each is tried again by itself.
      const result = await slot.thread
        .call<Result>(work.method, delivery, ...work.args)
        .catch((error) => (error instanceof KataError || isOver ? Promise.reject(error) : alone(delivery)));
      work.onResult(index, result);
    }
  };
  try {
    const slots = Array.from({ length: Math.min(jobs, students.length) }, () => ({ thread: start(true) }));
    await Promise.all(Array.from({ length: QUEUE_LENGTH }, () => slots.map(feed)).flat());
  } finally {
    isOver = true;
    await Promise.all([...threads].map((thread) => thread.end()));
  }
}
