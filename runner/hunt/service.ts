import { KataError } from '../core/fault';
import type { StepResult } from '../core/replay/result';
import type { Grader } from '../grade/grader';
import type { Delivery } from '../grade/unpack';
import type { Solution } from '../node/kit/solution';
import type { Suspect } from './class';
import { type Budget, hunt, replaySession } from './hunt';

/** What a grading thread does for `huntClass`. */
export const HUNT_METHODS = {
  async hunt(grader: Grader, delivery: Delivery, reference: Solution, budget: Budget): Promise<Suspect> {
    const { student } = delivery;
    const solution = await grader.solutionOf(delivery);
    if ('student' in solution || (await grader.grade(delivery, solution)).status !== 'passed')
      return { student, hasFullMarks: false };
    try {
      return {
        student,
        hasFullMarks: true,
        transcript: (await hunt(grader.brief.kata, reference, solution, budget)).difference?.transcript,
      };
    } catch (error) {
      if (!(error instanceof KataError)) throw error;
      return { student, hasFullMarks: true, problem: error.message };
    }
  },

  async trySessions(grader: Grader, delivery: Delivery, transcripts: string[]): Promise<(StepResult | undefined)[]> {
    const solution = await grader.solutionOf(delivery);
    const failures: (StepResult | undefined)[] = [];
    for (const transcript of transcripts) {
      const step =
        'student' in solution
          ? undefined
          : await replaySession(grader.brief.kata, solution, transcript).catch(() => undefined);
      failures.push(step?.status === 'failed' ? step : undefined);
    }
    return failures;
  },
};
