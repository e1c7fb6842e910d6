import { addTo } from '../../core/maps';
import { total } from '../../core/replay/result';
import { unadjusted } from '../marks/adjust';
import type { Submission } from '../results';
import type { Week, WeekRow } from '../week';
import { Census, type Overview, overviewOf } from './overview';

const MAX_NAMED = 3;

export interface WeekOverview {
  /** Of the totals, with the warnings of every kata. */
  totals: Overview;
  katas: (Overview & { unattempted: number })[];
}

/** There was no work to run, which is a plain 0 and needs nobody. */
export function isUnattempted(part: Submission): boolean {
  const { status, solution, steps } = unadjusted(part);
  return status === 'failed' && solution === undefined && steps.length === 0;
}

/** Why a row has no total: each cause once, after the katas that it holds for. */
export function obstaclesOf({ katas }: Week, { parts, problem }: WeekRow): string[] {
  const causes = new Map<string, string[]>();
  parts.forEach(({ status, problem: cause = 'It was not graded.' }, index) => {
    if (status === 'ungraded') addTo(causes, cause, katas[index].kata);
  });
  if (causes.size === 0) return problem === undefined ? [] : [problem];
  return Array.from(causes, ([cause, names]) =>
    names.length === katas.length ? cause : `${names.join(', ')}: ${cause}`,
  );
}

/** A row whose adjustments lead from what all the steps gave to its total: those of its parts, by reason, then its own. */
export function withPartsAdjustments({ katas }: Week, row: WeekRow): WeekRow {
  const byReason = new Map<string, { points: number[]; names: Set<string> }>();
  row.parts.forEach(({ adjustments = [] }, index) => {
    for (const { points, why } of adjustments) {
      const alike = byReason.get(why) ?? { points: [], names: new Set() };
      byReason.set(why, { points: [...alike.points, points], names: alike.names.add(katas[index].kata) });
    }
  });
  if (byReason.size === 0 || row.parts.some(({ score }) => score === undefined)) return row;
  const ofParts = Array.from(byReason, ([why, { points, names }]) => ({
    points: total(points),
    why: `${why} (in ${names.size > MAX_NAMED ? `${names.size} exercises` : [...names].join(', ')})`,
  }));
  const autoScore = total(row.parts.map((part) => unadjusted(part).score ?? 0));
  return { ...row, autoScore, adjustments: [...ofParts, ...(row.adjustments ?? [])] };
}

export function weekOverviewOf({ katas, gradebooks, rows }: Week, onEach: (row: WeekRow) => void): WeekOverview {
  const totals = new Census(0);
  const unattempted = katas.map(() => 0);
  for (const row of rows) {
    onEach(row);
    totals.add(row);
    row.parts.forEach((part, index) => {
      if (isUnattempted(part)) unattempted[index]++;
    });
  }
  const overviews = gradebooks.map((each, index) => ({ ...overviewOf(each), unattempted: unattempted[index] }));
  const warnings = overviews.flatMap((each, index) => each.warnings.map((text) => `${katas[index].kata}: ${text}`));
  return { totals: { ...totals.overview(), warnings, isWeek: true }, katas: overviews };
}
