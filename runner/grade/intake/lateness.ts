import { KataError } from '../../core/fault';
import { firstFew } from '../../core/text/phrases';
import type { LateRule } from '../marks/adjust';
import type { Student } from './students';

export const SAY_WHEN =
  'In overrides.csv, give them a row with "late" or "on time" in the column "arrived", and run this command again';

/** Whether nothing tells if their work is late. */
const isUndated = ({ hasLateMark, submittedAt }: Student, { due }: LateRule): boolean =>
  !hasLateMark && (due === undefined || submittedAt === undefined);

function cureFor(students: Student[], platform: string | undefined): string {
  if (students.some(({ submittedAt }) => submittedAt !== undefined)) return 'Give the deadline with --due.';
  const byHand = `The download has no times for: ${firstFew(students.map(({ name }) => name))}. ${SAY_WHEN}. With --no-late-penalty, nobody in the class loses points.`;
  return platform === 'Moodle'
    ? `Give the grading worksheet as --roster, downloaded with your language in Moodle set to English. ${byHand}`
    : byHand;
}

/** A penalty is applied or refused, and never passed over: where only some work is undated, that work gets no mark. */
export function withKnownLateness(students: Student[], rule: LateRule, platform?: string): Student[] {
  if (!rule.latePenalty) return students;
  const isUnknown = (student: Student): boolean => student.parts.length > 0 && isUndated(student, rule);
  const handedIn = students.filter(({ parts }) => parts.length);
  if (handedIn.length && handedIn.every(isUnknown))
    throw new KataError(
      `--late-penalty ${rule.latePenalty} cannot be applied, since it is not known which work is late. ${cureFor(handedIn, platform)}`,
    );
  const doubt = `There is a late penalty, and it is not known whether this work is late. ${SAY_WHEN}`;
  return students.map((student) => (isUnknown(student) ? { ...student, doubt } : student));
}

/** Names those who get a mark, though nothing says when the work that is graded came. */
export function notesOnTimes(students: Student[], rule: LateRule): string[] {
  const isGraded = ({ parts, doubt }: Student): boolean => parts.length > 0 && doubt === undefined;
  const graded = students.filter((student) => [student, ...(student.byKata?.values() ?? [])].some(isGraded));
  const isUntold = (student: Student): boolean =>
    isUndated({ ...student, hasLateMark: student.hasLateMark && !student.isUnrecorded }, rule);
  const note = (text: string, about: Student[]): string[] =>
    about.length ? [`${text}: ${about.map(({ name }) => name).join('; ')}`] : [];
  const cost = rule.latePenalty ? `, and the late penalty of ${rule.latePenalty}% is not taken off` : '';
  return [
    ...note(`Nothing says when this work was handed in, so it counts as on time${cost}`, graded.filter(isUntold)),
    ...note(
      "This work is not from Moodle's download, but it takes the worksheet's time, which may be that of other work",
      graded.filter((student) => student.hasBorrowedTime && !isUntold(student)),
    ),
  ];
}
