import { KataError } from '../../core/fault';
import { firstFew } from '../../core/text/phrases';
import { folded } from '../names';
import type { ClassHeader } from '../results';
import type { GradeColumn } from './layouts';
import type { Enrolled, Roster } from './roster';

/** What a platform writes where there is no mark. */
const NO_MARK = /^(|-|ex|excused|exempt|n\/a|needs grading|needs marking|in progress)(\(.*\))?$/i;

/** What the marks are for: a kata, a week or a term. */
export type Subject = Pick<ClassHeader, 'kata' | 'title' | 'maxScore'> & { isTerm?: true };

export type Target = GradeColumn & { isNew?: true };

const cellsOf = ({ rows }: Roster, { lines }: Enrolled, { index, isNew }: Target): string[] =>
  isNew ? [] : lines.map((line) => rows[line][index] ?? '');

export const holdsMarks = (roster: Roster, target: Target): boolean =>
  roster.enrolled.some((row) => cellsOf(roster, row, target).some((cell) => !NO_MARK.test(cell)));

/** What a row came with, and keeps if there is no work. */
export const standingIn = (roster: Roster, target: Target, row: Enrolled): string | undefined =>
  cellsOf(roster, row, target).find((cell) => !/^(|-|0+([.,]0+)?)$/.test(cell));

function existing({ rows, headerAt, layout, enrolled }: Roster, column: GradeColumn): Target {
  const title = rows[headerAt][column.index];
  const namesStudents = enrolled.every(({ id, name, groups, lines: [line] }) =>
    [id, name, ...groups].includes(rows[line][column.index]?.replace(/^#/, '') ?? ''),
  );
  if (namesStudents)
    return { ...column, refusal: `The column "${title}" says who the students are. Name another with --column.` };
  if (layout.platform === undefined || layout.grades.includes(column)) return column;
  return {
    ...column,
    refusal: `${layout.platform} reads no marks from the column "${title}". Name another with --column.`,
  };
}

function added({ rows, layout }: Roster, title: string, { isTerm }: Subject): Target {
  const { added: { index, suffix = '' } = {}, closure, grades, platform } = layout;
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const others = platform === 'Moodle' ? [] : grades.map((column) => `"${column.title}"`);
  const offer = isTerm
    ? ' If the total has a column already, name it with --column.'
    : ` Or name one with --column: ${firstFew(others)}.`;
  const choice = others.length ? offer : '';
  return {
    index: index ?? width,
    title: title.includes(suffix) ? title : title + suffix,
    isNew: true,
    refusal: closure && `The roster has no column "${title}". ${closure}${choice}`,
  };
}

/**
 * The column for a kata's marks: the one that was named, else the kata's own, else the only one while it has no marks,
 * else a new one. It has a `refusal` if they must not go there. A term leaves the only column alone, as it may be a week's.
 */
export function targetOf(roster: Roster, subject: Subject, wanted?: string): Target {
  const { title, kata, isTerm } = subject;
  const { grades, platform } = roster.layout;
  const titles = roster.rows[roster.headerAt] ?? [];
  const name = wanted?.trim().normalize();
  if (name === '') throw new KataError('--column takes the name of a column.');
  const all = titles.map((each, index) => grades.find((column) => column.index === index) ?? { index, title: each });
  const columns = name === undefined && platform !== undefined ? grades : all;
  const names = (name === undefined ? [title, kata] : [name]).map(folded);
  const exact = columns.filter((column) => column.title === name || titles[column.index] === name);
  const matches = exact.length
    ? exact
    : columns.filter((column) => column.title && names.includes(folded(column.title)));
  if (matches.length === 1) return existing(roster, matches[0]);
  if (matches.length > 1) {
    const choices = matches.map(({ index }) => `"${titles[index]}"`).join(' or ');
    return {
      ...added(roster, title, subject),
      refusal: `"${name ?? title}" can mean ${choices}. Name one with --column.`,
    };
  }
  // A worksheet is that of one assignment.
  const isWorksheet = platform === 'Moodle';
  if (name !== undefined || grades.length !== 1 || (isTerm && !isWorksheet))
    return added(roster, name ?? title, subject);
  const [only] = grades;
  if ((isWorksheet && !isTerm) || !holdsMarks(roster, only)) return only;
  const replacing = `To replace them, add --column "${only.title}".`;
  const refusal = isTerm
    ? `The worksheet already holds marks, which may be another assignment's. ${replacing}`
    : `The column "${only.title}" already holds marks, and is not named after the kata. ${replacing} For a new column, give --column its name.`;
  return { ...added(roster, title, subject), refusal };
}
