/* Which of two submissions of a student is the later. The platform tells, or else the order in which they came. */
import path from 'node:path';
import { hashOf } from '../../system/hash';
import type { Submission } from '../results';
import { isBlank } from './kept';

/** Canvas gives the same text another name when it is handed in again. */
export function attemptOf(row: Submission): string {
  const { hashes, problem = '', solution = '' } = row;
  return isBlank(row) ? 'none' : hashOf([hashes?.solution ?? problem, path.posix.basename(solution)]).slice(0, 16);
}

/** Above 0 where `now` came later, and 0 where the platform does not tell. */
const lead = (was: Submission, now: Submission): number =>
  Date.parse(now.submittedAt ?? '') - Date.parse(was.submittedAt ?? '') || Number(now.upload) - Number(was.upload) || 0;

/** Whether the platform shows that they were not handed in together. */
export const isOtherAttempt = (was: Submission, now: Submission): boolean => lead(was, now) !== 0;

/** Whether the platform says anything of when it came. */
export const isDated = ({ submittedAt, upload, late }: Submission): boolean => Boolean(submittedAt ?? upload ?? late);

export const arrivalOf = ({ submittedAt, upload, late, markedLate }: Submission): Partial<Submission> => ({
  submittedAt,
  upload,
  late,
  markedLate,
});

const hasSameCode = (was: Submission, { hashes }: Submission): boolean =>
  hashes !== undefined && hashes.solution === was.hashes?.solution;

/** Whether the very same code came again with a later upload. */
export const isRepeated = (was: Submission, now: Submission): boolean => hasSameCode(was, now) && lead(was, now) > 0;

/**
 * Whether `now` counts as having come when `was` did. Code that was in time stays so when it is handed in again, and
 * a file that an override names stands in for the work that the folder has.
 */
export function keepsArrival(was: Submission, now: Submission): boolean {
  if (now.chosen === undefined) return isRepeated(was, now) && Boolean(now.late) && !was.late;
  return (hasSameCode(was, now) && isOtherAttempt(was, now)) || !isDated(now);
}

/** Whether a marks folder's work is known to be later than the other work that a download has. */
export function outlasts(was: Submission, now: Submission): boolean {
  if (was.solution === undefined || attemptOf(was) === attemptOf(now)) return false;
  return lead(was, now) ? lead(was, now) < 0 : Boolean(was.supersedes?.includes(attemptOf(now)));
}

/**
 * The earlier attempts of the work that takes the place of `was`. A whole class that is graded again may only have had a
 * file mended by hand, so there only the platform's word makes an attempt.
 */
export function supersededBy(now: Submission, was: Submission | undefined, isPartial: boolean): string[] | undefined {
  const known = was?.supersedes;
  // A file that an override names only stands in for the work, until the override goes.
  if (!was || now.chosen !== undefined || was.chosen !== undefined || attemptOf(was) === attemptOf(now)) return known;
  const others = known?.filter((attempt) => attempt !== attemptOf(now)) ?? [];
  const isTakenBack = others.length < (known?.length ?? 0);
  const isLater = lead(was, now) ? lead(was, now) > 0 : isPartial && !isTakenBack;
  const attempts = isLater ? [...others, attemptOf(was)] : others;
  return attempts.length ? attempts : undefined;
}
