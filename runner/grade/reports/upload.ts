import { stringify } from 'csv-stringify/sync';
import { KataError } from '../../core/fault';
import type { Style } from '../../core/render/style';
import { encode } from '../../core/text/decode';
import { clipped, counted, firstFew } from '../../core/text/phrases';
import { toUtf8 } from '../../core/text/utf8';
import { shown } from '../../system/disk/read';
import type { Gradebook, Row } from '../results';
import { type Subject, type Target, holdsMarks, standingIn, targetOf } from '../roster/column';
import { type Mark, byRow, markOf } from '../roster/placement';
import type { Enrolled, Roster } from '../roster/roster';
import type { Sheet } from '../roster/sheet';
import { type WeekRow, rowsOf, weekOf } from '../week';
import { feedback } from './feedback';
import { copyForStudent } from './student-copy';
import { weekFeedback } from './week-feedback';

const MAX_FEEDBACK_LENGTH = 4000;
/** An instructor's decision, which no mark may replace. */
const EXCUSED = /^\s*(ex|excused|exempt)\s*$/i;
const MOODLE_BOX =
  'When you upload the worksheet, tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet". Otherwise Moodle skips each student whose mark changed since you downloaded it.';

function openTarget(roster: Roster, header: Subject, column?: string): Target {
  const target = targetOf(roster, header, column);
  if (target.refusal) throw new KataError(`${shown(roster.file)}: ${target.refusal}`);
  return target;
}

/** The points that the column is out of, where they differ from the kata's. Moodle alone writes no thousands apart. */
function scaleOf({ layout }: Roster, { points = '' }: Target, { maxScore }: Subject): number | undefined {
  const digits = layout.platform === 'Moodle' ? points : points.replace(/[.,](?=\d{3}[.,])|,(?=000$)/g, '');
  const stated = Number(digits.replace(',', '.'));
  return stated > 0 && maxScore > 0 && stated !== maxScore ? stated : undefined;
}

function hasDecimalComma({ rows, sheet, layout }: Roster, { index, points = '' }: Target): boolean {
  // Moodle reads a point in every language.
  if (layout.platform === 'Moodle') return points.includes(',');
  const sample =
    [points, ...rows.map((row) => row[index] ?? '')].find((cell) => /^\d+[.,]\d\d?$/.test(cell)) ??
    rows.flat().find((cell) => /^\d+[.,]\d\d$/.test(cell));
  return sample ? sample.includes(',') : sheet.delimiter === ';';
}

/** Moodle shows it as HTML. On one line and with no sign after a separator, no spreadsheet finds a formula in it. */
function feedbackCell(gradebook: Gradebook, row: Row): string {
  const { header } = gradebook;
  const text = row.parts
    ? weekFeedback(weekOf(gradebook), row as WeekRow)
    : feedback(header, copyForStudent(header, row));
  const html = clipped(text.trim(), MAX_FEEDBACK_LENGTH)
    .replace(/[^\n -~]|[&<>"=+@]/gu, (char) => `&#${char.codePointAt(0)};`)
    .replace(/(?<=[;,|][ -]*)-/g, '&#45;');
  return `<pre>${html.replaceAll('\n', '<br>')}</pre>`;
}

/** A student may have chosen their name, or typed their answer into the roster. */
const asText = (cell: string): string =>
  /^[-+]?[\d.,]*$/.test(cell) ? cell : cell.replace(/(^|;)(?=\s{0,20}[-+=@])/g, "$1'");

function bytesOf(sheet: Sheet, rows: string[][]): Uint8Array {
  const text =
    sheet.preamble +
    stringify(rows, {
      delimiter: sheet.delimiter,
      record_delimiter: sheet.lineEnd,
      quoted: sheet.quotesAll,
      quoted_empty: sheet.quotesAll || undefined,
      quoted_match: /[;\t\r\n]/,
    });
  // Only the name of a new column can be more than the encoding holds.
  return encode({ ...sheet, text }) ?? toUtf8(`\ufeff${text}`);
}

/** Says where the marks will go. It fails as the report would, before anything is graded. */
export function uploadPlan(roster: Roster, header: Subject, column?: string): string {
  const target = openTarget(roster, header, column);
  const scale = scaleOf(roster, target, header);
  const points = counted(header.maxScore, 'point');
  const others = target.isNew && !header.isTerm ? roster.layout.grades.map(({ title }) => `"${title}"`) : [];
  return [
    `The upload has the marks in ${target.isNew ? 'a new' : 'the'} column "${target.title}"`,
    scale ? `, scaled from ${points} to ${scale}.` : `, out of ${points}.`,
    others.length ? ` With --column, they can go in ${firstFew(others)}.` : '',
  ].join('');
}

/** The roster as it came, with the marks. The row of a student without one is left as it is. */
function filledIn(roster: Roster, target: Target, header: Subject, placed: Map<Enrolled, Mark>): Uint8Array {
  const { sheet, layout, headerAt } = roster;
  const scale = scaleOf(roster, target, header);
  const point = hasDecimalComma(roster, target) ? ',' : '.';
  const written = (points: number): string => String(points).replace('.', point);

  const rows = sheet.rows.map((row) => row.map(asText));
  const put = (line: number, index: number, text: string): void => {
    while (rows[line].length < index) rows[line].push('');
    rows[line][index] = text;
  };
  if (target.isNew) {
    for (const [line, row] of rows.entries()) {
      if (line < headerAt || !row.some(Boolean)) continue;
      if (row.length > target.index) row.splice(target.index, 0, '');
      put(line, target.index, line === headerAt ? asText(target.title) : '');
      if (roster.rows[line] === layout.pointsRow) put(line, target.index, written(header.maxScore));
    }
  }

  for (const [row, { score, comment, isForNothing }] of placed) {
    if (score === undefined || (isForNothing && standingIn(roster, target, row) !== undefined)) continue;
    const mark = scale ? Math.round((100 * score * scale) / header.maxScore) / 100 : score;
    for (const line of row.lines.filter((each) => !EXCUSED.test(rows[each][target.index] ?? ''))) {
      put(line, target.index, written(mark));
      if (comment !== undefined && layout.feedback !== undefined && layout.feedback !== target.index)
        put(line, layout.feedback, comment);
    }
  }
  return bytesOf(sheet, rows);
}

/** `isAgain` says that these marks may have been imported before. `onNote` gets what to know before importing them. */
export function uploadOf(
  marks: Mark[],
  { roster, header, column, isAgain }: { roster: Roster; header: Subject; column?: string; isAgain?: boolean },
  onNote: (text: string) => void,
): Uint8Array {
  const target = openTarget(roster, header, column);
  const placed = byRow(marks, roster);
  const known = new Set(placed.values());
  const missing = marks.filter((mark) => mark.score !== undefined && !known.has(mark)).map(({ name }) => name);
  if (missing.length)
    onNote(`Not in the upload, since no row of the roster is known to be theirs: ${firstFew(missing)}`);
  if (roster.layout.platform === 'Moodle' && (isAgain || holdsMarks(roster, target))) onNote(MOODLE_BOX);
  return filledIn(roster, target, header, placed);
}

export function uploadReport(gradebook: Gradebook, _style: Style, onNote: (text: string) => void): Uint8Array {
  const { header, roster, column, moves } = gradebook;
  if (!roster) throw new Error('The gradebook has no roster.');
  const marks = Array.from(rowsOf(gradebook), (row) => ({
    ...markOf(row),
    comment: roster.layout.feedback === undefined || row.score === undefined ? '' : feedbackCell(gradebook, row),
  }));
  return uploadOf(marks, { roster, header, column, isAgain: moves !== undefined }, onNote);
}
