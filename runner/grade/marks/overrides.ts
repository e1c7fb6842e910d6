import path from 'node:path';
import { KataError } from '../../core/fault';
import { addTo } from '../../core/maps';
import { counted } from '../../core/text/phrases';
import { didYouMean } from '../../core/text/suggest';
import { isFile, readText, shown } from '../../system/disk/read';
import { sourceNameOf } from '../intake/choose';
import { listFile } from '../intake/listing';
import type { Student } from '../intake/students';
import { folded } from '../names';
import type { ClassHeader, Submission } from '../results';
import type { Enrolled } from '../roster/roster';
import { type CsvRow, csvRowsIn } from '../roster/sheet';
import { deadlineOf } from './due';
import { type Person, indexesBy, looseName } from './people';

/** One row of the instructor's file. */
export interface Override {
  /** Its file and line. */
  where: string;
  student: string;
  why: string;
  /** The exercise of a week that it is about. Without one, it is about the total. */
  kata?: string;
  score?: number;
  adjust?: number;
  file?: string;
  /** Their deadline, as written. */
  due?: string;
  arrived?: Submission['arrived'];
}

const CHANGES = ['score', 'adjust', 'file', 'due', 'arrived'];
const COLUMNS = ['student', 'why', 'kata', ...CHANGES];

function rowsOf(file: string): CsvRow[] {
  const { text } = readText(file);
  // The names of the columns hold none of these, so the first is the separator.
  const delimiter = /[,;\t|]/.exec(text)?.[0] ?? ',';
  return csvRowsIn(text, file, delimiter)
    .map(({ line, cells }) => ({ line, cells: cells.map((cell) => cell.replace(/\s+/g, ' ').trim().normalize()) }))
    .filter(({ cells }) => cells.some(Boolean));
}

function pointsIn(cell: string, column: string, where: string): number | undefined {
  if (cell === '') return undefined;
  const plain = cell.replace(/^'/, '').replace(/^[−–]/, '-').replace(',', '.');
  if (!/^[-+]?(\d{1,9}(\.\d*)?|\.\d+)$/.test(plain) || (column === 'score' && Number(plain) < 0))
    throw new KataError(`${where}: "${column}" takes a number of points, not "${cell}".`);
  return Number(plain);
}

function arrivalOf(cell: string, where: string): Override['arrived'] {
  const arrived = (['late', 'on time'] as const).find((each) => folded(each) === folded(cell));
  if (cell && !arrived) throw new KataError(`${where}: "arrived" takes "late" or "on time", not "${cell}".`);
  return arrived;
}

/** The kata that a cell names, or else all that is graded. */
function subjectOf(cell: string, graded: ClassHeader, where: string): ClassHeader {
  if (cell === '') return graded;
  const katas = graded.katas ?? [graded];
  const alike = katas.filter(({ kata, title }) => [kata, title].map(folded).includes(folded(cell)));
  const [found, rival] = [katas.filter(({ kata }) => kata === cell), alike].find(({ length }) => length) ?? [];
  if (found && !rival) return found;
  const names = katas.map(({ kata }) => kata);
  throw new KataError(
    graded.katas
      ? `${where}: "${cell}" is no kata of "${graded.kata}".${didYouMean(cell, names)} Its katas are: ${names.join(', ')}. For the total, leave "kata" empty.`
      : `${where}: this row is about "${cell}", and only "${graded.kata}" is graded. Grade the whole week, or take the row out.`,
  );
}

export function readOverrides(file: string, graded: ClassHeader): Override[] {
  const [first, ...rows] = rowsOf(file);
  if (!first) return [];
  const header = first.cells.map(folded);
  const top = `${shown(file)}:${first.line}`;
  const absent = COLUMNS.filter((name) => !header.includes(name) && (graded.katas || name !== 'kata'));
  header.forEach((name, index) => {
    if (COLUMNS.includes(name) && header.indexOf(name) < index)
      throw new KataError(`${top}: two columns are "${name}".`);
    const meant = COLUMNS.includes(name) ? '' : didYouMean(name, absent);
    if (meant) throw new KataError(`${top}: "${first.cells[index]}" is no column of overrides.${meant}`);
  });
  if (absent.includes('student') || absent.includes('why') || CHANGES.every((name) => absent.includes(name)))
    throw new KataError(
      `${top}: the first row must name the columns: student, why, and any of score, adjust, file, due and arrived.`,
    );
  return rows.map(({ line, cells }) => {
    const where = `${shown(file)}:${line}`;
    const cell = (name: string): string => cells[header.indexOf(name)] ?? '';
    if (cells.slice(header.length).some(Boolean))
      throw new KataError(
        `${where}: this row has more cells than there are columns. Put a text with a comma in quotes.`,
      );
    const subject = subjectOf(cell('kata'), graded, where);
    const { maxScore } = subject;
    if (subject.katas && cell('file'))
      throw new KataError(`${where}: a "file" is the solution of one exercise. Name that in a "kata" column.`);
    const score = pointsIn(cell('score'), 'score', where);
    if (score !== undefined && score > maxScore)
      throw new KataError(
        `${where}: "${cell('student')}" would get ${score} of ${counted(maxScore, 'point')}. A score is in the ${subject.katas ? 'week' : 'kata'}'s points, not the roster's. A bonus goes under "adjust".`,
      );
    if (cell('due')) deadlineOf(cell('due'), `${where}: "due"`);
    return {
      where,
      student: cell('student'),
      why: cell('why') || 'Set by your instructor',
      kata: subject === graded ? undefined : subject.kata,
      score,
      adjust: pointsIn(cell('adjust'), 'adjust', where),
      file: cell('file').replaceAll('\\', '/') || undefined,
      due: cell('due') || undefined,
      arrived: arrivalOf(cell('arrived'), where),
    };
  });
}

/** Those that are about one kata of a week, or without its name about the whole. */
export const about = (overrides: Override[], kata: string | undefined): Override[] =>
  overrides.filter((each) => each.kata === kata);

/** Each student's overrides, by their name among `people`. The roster knows more names for them, such as an email address. */
export function overridesByName(
  overrides: Override[],
  people: Person[],
  enrolled: Enrolled[] = [],
): Map<string, Override[]> {
  if (overrides.length === 0) return new Map();
  const names = indexesBy(people, ({ name }) => name);
  const ids = indexesBy(people, ({ id }) => id);
  const foldedNames = indexesBy(people, ({ name }) => folded(name));
  const looseNames = indexesBy(people, ({ name }) => looseName(name));
  const onRoster = new Map<string, number[]>();
  for (const { name, id, keys } of enrolled)
    for (const index of ids.get(id) ?? names.get(name) ?? [])
      for (const key of new Set(keys.map(folded))) addTo(onRoster, key, index);
  const byName = new Map<string, Override[]>();
  for (const override of overrides) {
    const { where, student } = override;
    const found =
      names.get(student) ??
      ids.get(student) ??
      foldedNames.get(folded(student)) ??
      looseNames.get(looseName(student)) ??
      onRoster.get(folded(student));
    if (!found) {
      const meant = didYouMean(
        student,
        people.flatMap(({ name, id }) => (id === undefined ? [name] : [name, id])),
      );
      throw new KataError(`${where}: there is no student "${student}".${meant}`);
    }
    if (found.length > 1)
      throw new KataError(
        `${where}: "${student}" can mean ${found.map((index) => `"${people[index].name}"`).join(' or ')}.`,
      );
    const { name } = people[found[0]];
    const others = byName.get(name) ?? [];
    const alike = about(others, override.kata);
    for (const column of ['score', 'file', 'due', 'arrived'] as const) {
      const rival = override[column] === undefined ? undefined : alike.find((each) => each[column] !== undefined);
      if (rival)
        throw new KataError(
          `${where}: "${name}" already has ${column === 'arrived' ? 'an arrival' : `a ${column}`}, at ${rival.where}.`,
        );
    }
    others.push(override);
    byName.set(name, others);
  }
  return byName;
}

export const fileIn = (overrides: Override[]): string | undefined => overrides.find(({ file }) => file)?.file;

export const arrivalIn = (overrides: Override[]): Override['arrived'] =>
  overrides.find(({ arrived }) => arrived)?.arrived;

/** A student whose solution is `file`: one that they handed in, or else one on disk, as seen from `folder`. */
export function withSolution(student: Student, file: string, folder: string): Student {
  const mayHold = student.parts.some(
    ([inner, item]) =>
      [inner, item.path].some((each) => `/${each}`.endsWith(`/${file}`)) ||
      (/\.zip$/i.test(inner) && !file.includes('/')),
  );
  const onDisk = mayHold
    ? undefined
    : [path.resolve(folder, file), ...(file.includes('/') ? [path.resolve(file)] : [])].find(isFile);
  if (onDisk === undefined) return { ...student, chosen: file };
  return { ...student, doubt: undefined, parts: listFile(onDisk).items.map((item) => [sourceNameOf(item.path), item]) };
}
