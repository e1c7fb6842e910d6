import { total } from '../../core/replay/result';
import { firstFew } from '../../core/text/phrases';
import type { ClassHeader, Move, Row, Submission } from '../results';

/** A kata alone is its own only part. */
export const katasOf = (header: ClassHeader): ClassHeader[] => header.katas ?? [header];
export const partsOf = (row: Row): Submission[] => row.parts ?? [row];

/** A week's row, before the overrides of its total. Lateness is left to the parts, so that it costs only once. */
export function totalOf(parts: Submission[], header: ClassHeader): Submission {
  const ungraded = katasOf(header).flatMap(({ kata }, index) => (parts[index].score === undefined ? kata : []));
  const first = <Key extends keyof Submission>(key: Key): Submission[Key] | undefined =>
    parts.find((part) => part[key] !== undefined)?.[key];
  const verdict: Pick<Submission, 'status' | 'score' | 'problem'> = ungraded.length
    ? { status: 'ungraded', problem: `There is no mark yet for ${firstFew(ungraded)}` }
    : {
        status: parts.every(({ status }) => status === 'passed') ? 'passed' : 'failed',
        score: total(parts.map(({ score = 0 }) => score)),
      };
  return {
    student: parts[0].student,
    id: parts[0].id,
    ...verdict,
    maxScore: header.maxScore,
    steps: [],
    solution: first('solution'),
    submittedAt: parts.find(({ late }) => late)?.submittedAt ?? first('submittedAt'),
    late: first('late'),
    single: first('single'),
  };
}

export function moveOf(before: Submission, after: Submission): Move[] {
  if (before.score === after.score) return [];
  const scoreIn = ({ steps }: Submission, id: string): number => steps.find((step) => step.id === id)?.score ?? 0;
  const ids = new Set([...after.steps, ...before.steps].map(({ id }) => id));
  const steps = [...ids].filter((id) => scoreIn(before, id) !== scoreIn(after, id));
  return [{ student: after.student, from: before.score, to: after.score, steps }];
}

/** A row with its parts by the name of their kata. */
export interface Parted {
  row: Row;
  parts: Map<string, Submission>;
}

export const parted = (row: Row, header: ClassHeader): Parted => ({
  row,
  parts: new Map(katasOf(header).map(({ kata }, index) => [kata, partsOf(row)[index]])),
});

/** A week's mark has moved when one of its parts has, even if another makes up for it. */
export function weekMoveOf(before: Parted, after: Parted): Move[] {
  const scoreIn = ({ parts }: Parted, kata: string): number | undefined => (parts.get(kata) ?? { score: 0 }).score;
  const katas = new Set([...after.parts.keys(), ...before.parts.keys()]);
  const steps = [...katas].filter((kata) => scoreIn(before, kata) !== scoreIn(after, kata));
  const [from, to] = [before.row.score, after.row.score];
  return steps.length || from !== to ? [{ student: after.row.student, from, to, steps }] : [];
}
