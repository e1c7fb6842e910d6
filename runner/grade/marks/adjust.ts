import { KataError } from '../../core/fault';
import { total } from '../../core/replay/result';
import { counted } from '../../core/text/phrases';
import type { Submission } from '../results';
import { deadlineOf, isPast } from './due';
import { type Override, arrivalIn } from './overrides';
import type { Rules } from './rules';

export type LateRule = Pick<Rules, 'due' | 'utcOffset' | 'latePenalty'>;

/** Refuses an extension that would decide a mark, where nobody can tell whether it was kept to. */
export function refuseUntimed(
  { late, submittedAt }: Pick<Submission, 'late' | 'submittedAt'>,
  { latePenalty }: LateRule,
  overrides: Override[],
): void {
  const own = overrides.find(({ due }) => due);
  if (
    own &&
    late &&
    latePenalty &&
    !submittedAt &&
    overrides.every(({ score, arrived }) => score === undefined && !arrived)
  )
    throw new KataError(
      `${own.where}: the download marks "${own.student}" as late and does not say when they handed in, so "due" cannot decide. Give them a "score", say under "arrived" whether it is "late" or "on time", or extend their deadline on the platform and download again.`,
    );
}

/** Both times are from one worksheet, and so in one zone. */
const isWithinExtension = ({ submittedAt, extension }: Submission): boolean =>
  submittedAt !== undefined && extension !== undefined && submittedAt <= extension;

/** A row with its lateness and what that costs. `overrides` are the student's own. */
export function withLateness(row: Submission, rule: LateRule, overrides: Override[]): Submission {
  refuseUntimed(row, rule, overrides);
  const own = overrides.find(({ due }) => due)?.due;
  const { due, utcOffset } = own === undefined ? rule : deadlineOf(own);
  const markedLate = row.markedLate ?? Boolean(row.late);
  const arrived = arrivalIn(overrides);
  const isPastDue = due === undefined ? undefined : isPast({ due, utcOffset }, row.submittedAt);
  const isExtended = own === undefined && isWithinExtension(row);
  const isLate = arrived ? arrived === 'late' : !isExtended && (isPastDue ?? markedLate);
  return {
    ...row,
    late: isLate || undefined,
    markedLate: isLate === markedLate ? undefined : markedLate,
    due: own,
    arrived,
    latePenalty: (isLate && rule.latePenalty) || undefined,
  };
}

/** A row as the steps left it. */
export function unadjusted({ autoScore, adjustments, ...row }: Submission): Submission {
  if (!adjustments) return row;
  return { ...row, score: autoScore, status: autoScore === undefined ? 'ungraded' : row.status };
}

/** A row with the mark that counts. It starts from what the steps gave, so nothing is applied twice. */
export function adjusted(stored: Submission, overrides: Override[]): Submission {
  const row = unadjusted(stored);
  const adjustments: NonNullable<Submission['adjustments']> = [];
  let { score } = row;
  const moveTo = (wanted: number, why: string): void => {
    const next = Math.max(0, Number(wanted.toFixed(9)));
    if (next !== score) adjustments.push({ points: total([next, -(score ?? 0)]), why });
    score = next;
  };
  if (score && row.latePenalty) moveTo(score * (1 - row.latePenalty / 100), `Handed in late: ${row.latePenalty}% off`);
  for (const each of overrides) if (each.score !== undefined) moveTo(each.score, each.why);
  for (const { adjust, why } of overrides) if (adjust && score !== undefined) moveTo(score + adjust, why);
  if (score === undefined || adjustments.length === 0) return row;
  const byHand = score >= row.maxScore ? 'passed' : 'failed';
  return { ...row, status: row.status === 'ungraded' ? byHand : row.status, score, autoScore: row.score, adjustments };
}

/** Where a student's overrides may not do what was meant. `result` is the row with them. */
export function notesOnOverrides(row: Submission, result: Submission, overrides: Override[]): string[] {
  const { student, maxScore } = row;
  const notes: string[] = [];
  const idle = result.score === undefined && overrides.find(({ adjust }) => adjust);
  if (idle) notes.push(`${idle.where}: "${student}" is ungraded, so there is no score to adjust.`);
  const set = overrides.find(({ score }) => score !== undefined);
  const earned = set && adjusted(row, []).score;
  if (set && earned && earned > (set.score ?? 0))
    notes.push(`${set.where}: this sets a score of ${set.score}, and the work of "${student}" earns ${earned}.`);
  if (overrides.length && (result.score ?? 0) > maxScore)
    notes.push(
      `${overrides[0].where}: with the bonus, "${student}" gets ${result.score} of ${counted(maxScore, 'point')}.`,
    );
  return notes;
}
