import { type Brief, Grader } from './grader';
import type { Delivery } from './unpack';

type Method = (grader: Grader, delivery: Delivery, ...args: never[]) => Promise<unknown>;

const grade: Method = async (grader, delivery) =>
  JSON.stringify(await grader.grade(delivery, await grader.solutionOf(delivery)));

/** What a grading thread offers: `grade`, and some other methods. It takes its calls one after the other. */
export function graderService(others: Record<string, Method>): object {
  let grader: Grader;
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn =
    (method: Method) =>
    (delivery: Delivery, ...args: never[]): Promise<unknown> => {
      const result = queue.then(() => method(grader, delivery, ...args));
      queue = result.catch(() => undefined);
      return result;
    };
  const methods = Object.entries({ grade, ...others }).map(([name, method]) => [name, inTurn(method)]);
  return { ...Object.fromEntries(methods), brief: (brief: Brief) => void (grader = new Grader(brief)) };
}
