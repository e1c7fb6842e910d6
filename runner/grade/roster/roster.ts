import { KataError } from '../../core/fault';
import { shown } from '../../system/disk/read';
import { folded } from '../names';
import { type HandIn, type Layout, layoutOf } from './layouts';
import { type Sheet, readSheet } from './sheet';

export interface Enrolled extends HandIn {
  name: string;
  id?: string;
  /** Their number in the download of the roster's own platform. */
  number?: string;
  groups: string[];
  isStaff?: boolean;
  /** Each way in which a submission may name them. */
  keys: string[];
  /** Their rows of the sheet. */
  lines: number[];
}

export interface Roster {
  file: string;
  sheet: Sheet;
  /** The sheet's rows, with tidy cells. */
  rows: string[][];
  /** -1 where there is no header. */
  headerAt: number;
  layout: Layout;
  enrolled: Enrolled[];
}

const COLUMNS = {
  name: /^(student|name|fullname|studentname|naam|volledigenaam|vollstandigername|nom|nomcomplet|nombrecompleto)$/,
  first: /^(first|firstname|givenname|forename|voornaam|vorname|prenom|nombre)$/,
  last: /^(last|lastname|surname|familyname|achternaam|nachname|familienname|nomdefamille|apellidos?)$/,
  id: /^(id|identifier|sid|studentid|idnumber|studentnumber|userid|sisuserid|sisloginid|username|login|email|emailaddress|orgdefinedid|githubusername|matrikelnummer|matrikelnr|studentnummer|emailadresse)$/,
};
type Columns = Record<keyof typeof COLUMNS, number[]>;

const GROUP = /^(group|groupname|team|teamname|gruppe|groep|groupe|grupo|gruppo|grupa|grupp|ryhma|skupina|группа)$/;
const STAFF = /teacher|instructor|assistant|tutor|staff|admin|^h?ta$/i;
const GRADE = /^(grade|score|points|punkte|bewertung|cijfer)$/;
const MAX_NAME_WORDS = 12;

const tidy = (cell: string): string =>
  cell
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .normalize();
const looksLikeId = (cell: string = ''): boolean => /\d{3}|.@./.test(cell);
const isWords = (cell: string): boolean => /^[^\d@]+$/.test(cell);
const isComment = ([first]: string[]): boolean => first.startsWith('#');
/** Brightspace marks an id, and a spreadsheet may have made a decimal of it. */
const plainId = (cell: string): string => cell.replace(/^#/, '').replace(/^(\d+)[.,]0+$/, '$1');

/** A header in unknown words shows by a word above a column of ids. */
function isHeaderOf(first: string[], body: string[][]): boolean {
  if (first.length < 2 || body.length === 0 || first.some(looksLikeId)) return false;
  return first.some((cell, index) => isWords(cell) && body.every((row) => looksLikeId(row[index])));
}

function headerIn(rows: string[][]): string[] | undefined {
  const filled = rows.filter((row) => row.some(Boolean) && (!isComment(row) || (row[0] === '#' && row.length > 1)));
  const isKnown = (cell: string): boolean => Object.values(COLUMNS).some((pattern) => pattern.test(cell));
  const known = filled.slice(0, 10).find((row) => row.map(folded).some(isKnown));
  if (known || filled.length === 0) return known;
  const [first, ...body] = filled;
  return layoutOf(first, body) || isHeaderOf(first, body) ? first : undefined;
}

function columnsOf(header: string[], body: string[][], layout: Layout): Columns {
  const words = header.map(folded);
  const where = (test: (index: number) => boolean): number[] => [...header.keys()].filter(test);
  const [name, first, last, id] = Object.values(COLUMNS).map((pattern) => where((index) => pattern.test(words[index])));
  // GitHub Classroom's `name` is what the student put in their profile.
  if (words.includes('identifier') && words.includes('githubusername')) return { name: [], first, last, id };
  if (layout.platform === 'Moodle')
    return { name: name.length || !layout.names ? name : [layout.names], first, last, id: [0, ...id] };
  if (name.length + first.length + last.length + id.length === 0) {
    const named = where((index) => body.every((row) => isWords(row[index] ?? ''))).slice(0, 2);
    return { name, first: named, last, id: where((index) => body.every((row) => looksLikeId(row[index]))) };
  }
  // Beside a column of first names, "Name" holds the last ones.
  const holdsLast = (index: number): boolean =>
    /^(name|naam|nom)$/.test(words[index]) && !body.every((row) => row[index]?.includes(row[first[0]]));
  if (first.length && !last.length && name.some(holdsLast)) return { name: [], first, last: name, id };
  return { name, first, last, id };
}

/** Without a header, a first cell that all rows share, such as Autolab's semester, is nobody's name. */
function withoutSharedStart(rows: string[][]): (row: string[]) => string[] {
  const isShared = rows.length > 2 && rows.every((row) => row.length > 1 && row[0] === rows[0][0]);
  return (row) => row.slice(Number(isShared));
}

/** Canvas puts the last name first, and any word may be where the last name starts. */
function ordersOf(name: string): string[] {
  const words = name.split(/[\s,]+/);
  if (words.length > MAX_NAME_WORDS) return [name];
  return words.map((_, index) => [...words.slice(index), ...words.slice(0, index)].join(' '));
}

function personIn(row: string[], columns: Columns | undefined, layout: Layout): Omit<Enrolled, 'lines' | 'groups'> {
  const cells = (indexes: number[] = []): string[] => indexes.map((index) => row[index]).filter(Boolean);
  const ids = cells(columns?.id).map(plainId).filter(Boolean);
  const parts = [...cells(columns?.first), ...cells(columns?.last)];
  const name =
    cells(columns?.name)[0] ?? (parts.join(' ') || (ids[0] ?? plainId((columns ? row[0] : row.find(Boolean)) ?? '')));
  const unlabelled = columns ? row.filter((cell) => !columns.id.length && looksLikeId(cell)) : row;
  const number = layout.numberOf && plainId(layout.numberOf(row));
  const keys = [
    ...ordersOf(name),
    ...(columns ? [] : ordersOf(row.filter(isWords).slice(0, 2).join(' '))),
    ...[...ids, ...unlabelled.map(plainId)].flatMap((id) => [id, id.replace(/@.*|^Participant /, '')]),
    number ?? '',
  ];
  return { name, id: ids[0], number, keys: keys.filter(Boolean), ...layout.handInOf?.(row) };
}

/** Reads a class list: a column of names, or an export with a header. */
export function readRoster(file: string): Roster {
  const sheet = readSheet(file);
  const rows = sheet.rows.map((row) => row.map(tidy));
  const header = headerIn(rows);
  const headerAt = header ? rows.indexOf(header) : -1;
  const repeated = header?.map(folded).join();
  const below = [...rows.keys()].filter(
    (line) => line > headerAt && rows[line].some(Boolean) && rows[line].map(folded).join() !== repeated,
  );
  const uncommented = below.map((line) => rows[line]).filter((row) => !isComment(row));
  const layout: Layout = (header && layoutOf(header, uncommented)) ?? {
    grades: (header ?? []).flatMap((title, index) => (GRADE.test(folded(title)) ? [{ index, title }] : [])),
  };
  const columns = header && columnsOf(header, uncommented, layout);
  const isNobody = (row: string[]): boolean | undefined =>
    (isComment(row) && !layout.hasMarkedIds) ||
    /^(points possible|student, test)$/i.test(row[0]) ||
    layout.isNobody?.(row);
  const cellsUnder = (title: RegExp): ((line: number) => string[]) => {
    const indexes = (header ?? []).flatMap((cell, index) => (title.test(folded(cell)) ? index : []));
    return (line) => indexes.map((index) => rows[line][index]).filter(Boolean);
  };
  const [groupsAt, rolesAt] = [GROUP, /^role$/].map(cellsUnder);
  const ownCells = withoutSharedStart(header ? [] : uncommented);
  const people = below
    .filter((line) => !isNobody(rows[line]))
    .map((line) => ({
      ...personIn(ownCells(rows[line]), columns, layout),
      lines: [line],
      groups: groupsAt(line),
      isStaff: rolesAt(line).some((role) => STAFF.test(role) && !/student/i.test(role)),
    }))
    .filter(({ name }) => name);
  const counts = new Map<string, number>();
  for (const { name } of people) counts.set(name, (counts.get(name) ?? 0) + 1);
  const enrolled = new Map<string, Enrolled>();
  for (const person of people) {
    if (counts.get(person.name) !== 1)
      person.id ??= rows[person.lines[0]].map(plainId).find((cell) => cell !== person.name && looksLikeId(cell));
    const key = `${person.name}\0${person.id}`;
    const known = enrolled.get(key);
    known?.lines.push(...person.lines);
    known?.groups.push(...person.groups);
    if (!known) enrolled.set(key, person);
  }
  if (enrolled.size === 0) throw new KataError(`${shown(file)}: the roster has no students.`);
  return { file, sheet, rows, headerAt, layout, enrolled: [...enrolled.values()] };
}
