import { type Brief, Grader } from './grader';
import type { Delivery } from './unpack';

type Method = (grader: Grader, delivery: Delivery, ...args: never[]) => Promise<unknown>;

/** What a grading thread offers: `grade`, and some other methods. It runs one solution at a time. */
export function graderService(others: Record<string, Method>): object {
  let grader: Grader;
  let queue: Promise<unknown> = Promise.resolve();
  const enqueue = (work: (turn: Promise<unknown>) => Promise<unknown>): Promise<unknown> => {
    const result = work(queue);
    queue = Promise.allSettled([queue, result]).then(() => undefined);
    return result;
  };
  const methods = Object.entries(others).map(([name, method]) => [
    name,
    (delivery: Delivery, ...args: never[]) => enqueue((turn) => turn.then(() => method(grader, delivery, ...args))),
  ]);
  return {
    ...Object.fromEntries(methods),
    brief: (brief: Brief) => void (grader = new Grader(brief)),
    // The next jail starts while this one is still at work.
    grade: (delivery: Delivery) =>
      enqueue(async (turn) => JSON.stringify(await grader.grade(delivery, await grader.solutionOf(delivery), turn))),
  };
}
