import { PLAIN, type Style, wrapped } from '../../core/render/style';
import { indented } from '../../core/render/terminal';
import { notesOf } from '../../core/replay/result';
import { counted } from '../../core/text/phrases';
import { oneLine } from '../../core/text/printable';
import { unadjusted } from '../marks/adjust';
import type { ClassHeader, Submission } from '../results';
import type { Week, WeekRow } from '../week';
import { adjustmentLines, withAdjustments } from './adjustments';
import { stepsReport, titleLine } from './feedback';
import { copyForStudent } from './student-copy';
import { type MarkLine, markTable } from './text-layout';
import { isUnattempted, withPartsAdjustments } from './week-overview';

function totalLines(group: string, row: Submission, { colors }: Style): string[] {
  const { score, maxScore, autoScore, adjustments } = row;
  const mark = score === undefined ? 'not graded yet' : `${score} of ${counted(maxScore, 'point')}`;
  const start = adjustments && autoScore !== undefined ? [`The exercises gave ${counted(autoScore, 'point')}.`] : [];
  return [colors.bold(`Your mark for ${oneLine(group)}: ${mark}.`), ...indented([...start, ...adjustmentLines(row)])];
}

function lineOf({ kata, maxScore }: ClassHeader, part: Submission, common: string | undefined): MarkLine {
  const remark = withAdjustments(part, isUnattempted(part) && !common ? (part.problem ?? '') : '');
  return { name: kata, status: part.status, score: part.score, maxScore, remark };
}

/** Nothing, where the exercise's line has said it all. */
function detailsOf({ kata, title }: ClassHeader, part: Submission, style: Style): string {
  const isPlain = unadjusted(part).status === 'passed' || isUnattempted(part);
  if (isPlain && part.warning === undefined && notesOf(part).length === 0) return '';
  const heading = titleLine(title.toLowerCase() === kata.toLowerCase() ? kata : `${kata}: ${title}`, part, style);
  const rule = style.colors.dim('─'.repeat(Math.min(72, style.columns - 1)));
  return `\n${rule}\n${heading}\n\n${stepsReport(kata, part, style)}`;
}

/** Where one cause kept every exercise from being run, such as a damaged zip, it is told once. */
function commonProblem(parts: Submission[]): string | undefined {
  const [{ problem }] = parts;
  return parts.every((part) => part.problem === problem && part.warning === undefined) ? problem : undefined;
}

/** One student's whole week. With a row's own parts it shows hidden steps, and is for the instructor. */
export function weekOfStudent(week: Week, row: WeekRow, style: Style): string {
  const { group, katas } = week;
  const common = commonProblem(row.parts);
  const lines = katas.map((header, index) => lineOf(header, row.parts[index], common));
  const details = katas.map((header, index) => (common ? '' : detailsOf(header, row.parts[index], style)));
  return [
    titleLine(`Student: ${row.student}`, {}, style),
    '',
    ...totalLines(group, withPartsAdjustments(week, row), style),
    ...(common ? wrapped(oneLine(common), style.columns - 1) : []),
    '',
    ...markTable(lines, style),
    details.join(''),
  ].join('\n');
}

export function weekFeedback(week: Week, row: WeekRow): string {
  const parts = week.katas.map((header, index) => copyForStudent(header, row.parts[index]));
  return weekOfStudent(week, { ...row, parts }, PLAIN);
}
