import { type Brief, Grader } from './grader';
import type { Delivery } from './unpack';

/** What a grading thread offers. It takes its calls one after the other. */
export function graderService(): object {
  let grader: Grader;
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(action: () => Promise<T>): Promise<T> => {
    const result = queue.then(action);
    queue = result.catch(() => undefined);
    return result;
  };
  return {
    brief: (brief: Brief) => void (grader = new Grader(brief)),
    grade: (delivery: Delivery) =>
      inTurn(async () => JSON.stringify(await grader.grade(delivery, await grader.solutionOf(delivery)))),
  };
}
