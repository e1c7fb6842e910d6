import { PLAIN, type Style, wrapped } from '../../core/render/style';
import { noteLines, terminalReport } from '../../core/render/terminal';
import { oneLine } from '../../core/text/printable';
import { unadjusted } from '../marks/adjust';
import type { ClassHeader, Submission } from '../results';
import { adjustedMark } from './adjustments';
import type { StudentCopy } from './student-copy';

export function titleLine(title: string, { solution }: Pick<Submission, 'solution'>, { colors }: Style): string {
  return `${colors.bold(oneLine(title))}${solution ? `  (${oneLine(solution)})` : ''}`;
}

/** One student's whole report. */
export function studentReport(kata: string, submission: Submission, style: Style): string {
  const title = titleLine(`Student: ${submission.student}`, submission, style);
  return `${title}\n\n${stepsReport(kata, submission, style)}${adjustedMark(submission)}`;
}

/** What the steps gave, before any adjustment. */
export function stepsReport(kata: string, marked: Submission, style: Style): string {
  const submission = unadjusted(marked);
  const { problem, status, score = 0 } = submission;
  const warning = noteLines(submission.warning, style, 'WARNING')
    .map((line) => `${line}\n`)
    .join('');
  if (problem === undefined && status !== 'ungraded')
    return warning + terminalReport({ ...submission, kata, status, score }, { style, all: true });
  const cause = `${status === 'ungraded' ? 'Not graded' : 'No points'}: ${oneLine(problem ?? '')}`;
  return `${warning}${wrapped(cause, style.columns - 1).join('\n')}\n`;
}

export const feedback = ({ kata }: ClassHeader, copy: StudentCopy): string => studentReport(kata, copy, PLAIN);
