import path from 'node:path';
import { whoAndWhen } from '../intake/unpack';
import type { ClassHeader, Row, Submission } from '../results';

export const GRADE_AGAIN =
  'Grade it again: give the download or folder that has it, with --update. If there is none, set a score in overrides.csv.';

const stepsOf = ({ steps }: ClassHeader): string => JSON.stringify(steps.map(({ id, maxScore }) => [id, maxScore]));

/** Whether the marks under one header may be others under the next. */
export const isOutdated = (earlier: ClassHeader, current: ClassHeader): boolean =>
  stepsOf(earlier) !== stepsOf(current) || earlier.hashes.kata !== current.hashes.kata;

export const hasWork = ({ solution, single }: Row): boolean => solution !== undefined || single !== undefined;

/** Whether it was found that there is nothing to grade. */
export const isBlank = ({ solution, status }: Submission): boolean => solution === undefined && status !== 'ungraded';

/** Whether a row was graded on the file that the overrides name now, or on its own if they name none. */
export const isOfFile = ({ chosen, solution = '' }: Submission, file: string | undefined): boolean =>
  file === chosen || (chosen === undefined && `/${solution}`.endsWith(`/${path.posix.basename(file ?? '')}`));

/** A row whose mark no longer holds, and whose work is not graded now. */
export function withoutMark(row: Submission, { maxScore }: ClassHeader, problem: string): Submission {
  const { solution, chosen, single, markedLate, latePenalty, due, arrived, source, supersedes } = row;
  return {
    ...whoAndWhen(row),
    ...{ solution, chosen, single, markedLate, latePenalty, due, arrived, source, supersedes },
    status: 'ungraded',
    maxScore,
    steps: [],
    problem,
  };
}
