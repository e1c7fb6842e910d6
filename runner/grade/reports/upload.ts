import { stringify } from 'csv-stringify/sync';
import { KataError } from '../../core/fault';
import { encode } from '../../core/text/decode';
import { clipped, counted, firstFew } from '../../core/text/phrases';
import { toUtf8 } from '../../core/text/utf8';
import { matchRoster } from '../enrolment';
import type { ClassHeader, Gradebook, Submission } from '../results';
import { type Roster, readRoster } from '../roster';
import type { GradeColumn } from '../roster-platforms';
import type { Sheet } from '../sheet';
import { copyForStudent } from '../student-copy';
import { folded } from '../students';
import { feedback } from './feedback';

const MAX_FEEDBACK_LENGTH = 4000;
/** An instructor's decision, which no mark may replace. */
const EXCUSED = /^\s*(ex|excused|exempt)\s*$/i;

type Target = GradeColumn & { isNew?: true };

/** Where several columns could be meant, a new one is added rather than one of them overwritten. */
function targetOf({ rows, headerAt, layout, enrolled }: Roster, header: ClassHeader, wanted?: string): Target {
  const { grades, added } = layout;
  const titles = rows[headerAt] ?? [];
  const name = wanted?.trim().normalize();
  if (name === '') throw new KataError('--column takes the name of a column.');
  if (name === undefined && grades.length === 1) return grades[0];
  const columns = titles.map((title, index) => grades.find((each) => each.index === index) ?? { index, title });
  const names = (name === undefined ? [header.title, header.kata] : [name]).map(folded);
  const exact = columns.filter(({ index, title }) => title === name || titles[index] === name);
  const matches = exact.length ? exact : columns.filter(({ title }) => title && names.includes(folded(title)));
  if (matches.length > 1 && name !== undefined)
    throw new KataError(
      `--column "${name}" can mean ${matches.map(({ index }) => `"${titles[index]}"`).join(' or ')}.`,
    );
  if (matches.length === 1) {
    const [{ index }] = matches;
    const namesStudents = enrolled.every(({ id, name: student, lines: [line] }) =>
      [id, student].includes(rows[line][index]?.replace(/^#/, '') ?? ''),
    );
    if (namesStudents)
      throw new KataError(`The column "${titles[index]}" says who the students are. Name another with --column.`);
    return matches[0];
  }
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const title = name ?? header.title;
  const suffix = added && !title.includes(added.suffix) ? added.suffix : '';
  return { index: added?.index ?? width, title: title + suffix, isNew: true };
}

/** The points that the column is out of, where they differ from the kata's. */
function scaleOf({ points = '' }: Target, { maxScore }: ClassHeader): number | undefined {
  const stated = Number(points.replace(/[.,](?=\d{3}[.,])|,(?=000$)/g, '').replace(',', '.'));
  return stated > 0 && maxScore > 0 && stated !== maxScore ? stated : undefined;
}

function hasDecimalComma({ rows, sheet }: Roster, { index, points = '' }: Target): boolean {
  const sample =
    [points, ...rows.map((row) => row[index] ?? '')].find((cell) => /^\d+[.,]\d\d?$/.test(cell)) ??
    rows.flat().find((cell) => /^\d+[.,]\d\d$/.test(cell));
  return sample ? sample.includes(',') : sheet.delimiter === ';';
}

/** Moodle shows it as HTML. On one line and with no sign after a separator, no spreadsheet finds a formula in it. */
function feedbackCell(header: ClassHeader, submission: Submission): string {
  const html = clipped(feedback(header, copyForStudent(header, submission)).trim(), MAX_FEEDBACK_LENGTH)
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
export function uploadNote(file: string, header: ClassHeader, column?: string): string {
  const roster = readRoster(file);
  const target = targetOf(roster, header, column);
  const scale = scaleOf(target, header);
  const others = target.isNew ? roster.layout.grades.map(({ title }) => `"${title}"`) : [];
  return [
    `The upload has the marks in ${target.isNew ? 'a new' : 'the'} column "${target.title}"`,
    scale ? `, scaled from ${counted(header.maxScore, 'point')} to ${scale}.` : '.',
    others.length ? ` With --column, they can go in ${firstFew(others)}.` : '',
  ].join('');
}

/** The roster as it came, with the marks. The row of a student without one is left as it is. */
export function uploadReport({ header, submissions, roster: file, column }: Gradebook): Uint8Array {
  if (file === undefined) throw new Error('The gradebook has no roster.');
  const roster = readRoster(file);
  const { sheet, layout, headerAt } = roster;
  const target = targetOf(roster, header, column);
  const scale = scaleOf(target, header);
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

  const marks = Array.from(submissions, (submission) => {
    const { student, id, score } = submission;
    const comment = layout.feedback === undefined || score === undefined ? '' : feedbackCell(header, submission);
    // Two students of one name have their ids added to it.
    const name = student.endsWith(` (${id})`) ? student.slice(0, -` (${id})`.length) : student;
    return { name, id, score, comment };
  });
  for (const [{ lines }, own] of matchRoster(marks, roster.enrolled).owners) {
    const [{ score, comment }] = own;
    if (score === undefined) continue;
    const mark = scale ? Math.round((100 * score * scale) / header.maxScore) / 100 : score;
    for (const line of lines.filter((each) => !EXCUSED.test(rows[each][target.index] ?? ''))) {
      put(line, target.index, written(mark));
      if (layout.feedback !== undefined && layout.feedback !== target.index) put(line, layout.feedback, comment);
    }
  }
  return bytesOf(sheet, rows);
}
