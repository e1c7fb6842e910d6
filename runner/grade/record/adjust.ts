import { total } from '../../core/replay/result';
import type { Submission } from '../results';
import type { Override } from './overrides';

export interface LateRule {
  /** The last moment that is in time, in milliseconds. */
  due?: number;
  /** In percent of the score. */
  latePenalty?: number;
}

/** A row that was graded now, with its lateness and what that costs. */
export function withLateness(row: Submission, { due, latePenalty }: LateRule): Submission {
  const handedIn = Date.parse(row.submittedAt ?? '');
  const isLate = due === undefined || Number.isNaN(handedIn) ? row.late : handedIn > due;
  return { ...row, late: isLate || undefined, latePenalty: (isLate && latePenalty) || undefined };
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
