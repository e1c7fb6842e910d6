import { KataError, messageOf } from '../../core/fault';
import { type Offering, type Role, Thread } from '../../system/threads';
import type { Student } from '../intake/students';
import { type Delivery, unpack } from '../intake/unpack';
import type { Brief } from './grader';
import { GradingService } from './service';

/** Each thread has its next submission waiting, so that it never waits for this one. */
const QUEUE_LENGTH = 2;

/** Asks a new thread, which does nothing else. */
type Alone<Service extends Offering<Service>> = <Result>(
  ask: (thread: Thread<Service>) => Promise<Result>,
  onCrash: (cause: string) => Result | Promise<Result>,
) => Promise<Result>;

export interface Work<Service extends GradingService & Offering<Service>, Result> {
  /** The role of the threads that offer the service. */
  role: Role;
  ask(thread: Thread<Service>, delivery: Delivery): Promise<Result>;
  onResult(index: number, result: Result): void;
  /** The result for a submission that brought its thread down. */
  onCrash(delivery: Delivery, cause: string, alone: Alone<Service>): Result | Promise<Result>;
}

/** Has every student's submission worked on, in some threads. */
export async function forEachStudent<Service extends GradingService & Offering<Service>, Result>(
  students: Student[],
  prefix: string,
  briefs: Brief[],
  jobs: number,
  work: Work<Service, Result>,
): Promise<void> {
  const threads = new Set<Thread<Service>>();
  const start = (isHasty: boolean = false): Thread<Service> => {
    const thread = new Thread<Service>(work.role, isHasty);
    (thread as Thread<GradingService>).call('brief', briefs).catch(() => undefined);
    threads.add(thread);
    return thread;
  };
  const alone: Alone<Service> = async (ask, onCrash) => {
    const thread = start();
    try {
      return await ask(thread);
    } catch (error) {
      if (error instanceof KataError) throw error;
      return await onCrash(messageOf(error));
    } finally {
      await thread.end();
    }
  };

  const retry = (delivery: Delivery): Promise<Result> =>
    alone(
      (thread) => work.ask(thread, delivery),
      (cause) => work.onCrash(delivery, cause, alone),
    );

  let next = 0;
  let isOver = false;
  const feed = async (slot: { thread: Thread<Service> }): Promise<void> => {
    for (let index = next++; index < students.length && !isOver; index = next++) {
      const delivery = await unpack(students[index], prefix);
      if (slot.thread.hasFailed && !isOver) slot.thread = start();
      // When a thread dies, it is not known which of its submissions did it. Each is tried again by itself.
      const result = await work
        .ask(slot.thread, delivery)
        .catch((error) => (error instanceof KataError || isOver ? Promise.reject(error) : retry(delivery)));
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
