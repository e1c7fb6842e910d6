import path from 'node:path';
import { languageOf } from '../../core/languages';
import { addTo } from '../../core/maps';
import type { Kata } from '../../core/replay/kata';
import { padded } from '../../core/text/paths';
import { MAX_READ_BYTES, definedByEntry, isOneProgram } from '../../kit/entry';
import { isNotebook } from '../../kit/notebook';
import { ownersOf } from '../../kit/owner';
import type { Tree } from '../../kit/tree';
import { folded } from '../names';
import { ATTEMPT, FIXTURE, isAttemptFolder, platformOf } from './downloads';
import { GRADESCOPE_METADATA } from './exports';
import type { Item } from './listing';
import type { Account, Entry, Origin } from './origin';

/** What one student handed in, not yet read. */
export interface Student extends Account {
  submittedAt?: string;
  late?: true;
  upload?: number;
  extension?: string;
  /** The platform says of all work whether it is late. */
  hasLateMark?: boolean;
  /** The roster that marks late work does not know of this work. */
  isUnrecorded?: boolean;
  /** Its time is the roster's, and may be that of other work: this did not come from the roster's platform. */
  hasBorrowedTime?: boolean;
  /** Others handed in the same work with them. */
  isInGroup?: boolean;
  /** Those that the roster has them in. */
  groups?: string[];
  /** Why they cannot be given a mark. */
  doubt?: string;
  /** The file that the instructor named as the solution. */
  chosen?: string;
  /** What stands in for this, by a kata's name, where the instructor named a file for one kata of several. */
  byKata?: Map<string, Student>;
  /** Each with its path inside the submission. */
  parts: [inner: string, item: Item][];
  /** For a week, their other attempts, the latest first. */
  earlier?: Pick<Student, 'submittedAt' | 'late' | 'parts'>[];
}

/** The same order on every machine, whatever its locale. */
export function inOrder<T>(items: T[], nameOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({
    item,
    key: `${padded(folded(nameOf(item)))}\0${nameOf(item)}`,
  }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ item }) => item);
}

const MAX_PROGRAM_FILES = 30;

/** Whether some files answer several katas, and none twice, which a class's would. */
function answersEachOnce(tree: Tree, katas: Kata[]): boolean {
  const counts = katas.map((kata) => tree.list().filter((file) => definedByEntry(tree, file, kata).length).length);
  return counts.filter(Boolean).length > 1 && counts.every((count) => count <= 1);
}

/** Whether the files in a folder, whose path is `start` long, are the parts of one solution. */
async function holdsOneProgram(items: Item[], start: number, katas: Kata[]): Promise<boolean> {
  const sources = items.filter((item) => languageOf(item.path));
  if (sources.length > MAX_PROGRAM_FILES || items.some((item) => ATTEMPT.test(item.path) || item.refusal)) return false;
  const files = new Map<string, Uint8Array>();
  try {
    for (const item of sources)
      files.set(item.path.slice(start), item.size > MAX_READ_BYTES ? new Uint8Array() : await item.read());
  } catch {
    // Its student's row will tell of it.
    return false;
  }
  const read = (file: string): Uint8Array => files.get(file) ?? new Uint8Array();
  const tree: Tree = { read, list: () => [...files.keys()], sizeOf: (file) => files.get(file)?.length };
  return katas.every((kata) => isOneProgram(tree, kata)) || answersEachOnce(tree, katas);
}

/** The length of a folder prefix that all items have and that is no student's own, as when a class's folder is zipped. */
async function wrapperLength(items: Item[], wrappers: string[], katas: Kata[], start: number = 0): Promise<number> {
  const paths = items.map((item) => item.path.slice(start)).filter(Boolean);
  const top = /^[^/]+\//.exec(paths[0] ?? '')?.[0];
  if (!top || isAttemptFolder(top.slice(0, -1)) || !paths.every((each) => each.startsWith(top))) return start;
  const inside = paths.map((each) => each.slice(top.length)).filter(Boolean);
  const names = [...new Set(inside.map((each) => /^[^/]+\/?/.exec(each)?.[0] ?? ''))];
  if (names.includes(GRADESCOPE_METADATA)) return start + top.length;
  const kataNames = katas.map(({ name }) => name);
  const isOwnWork = names.some(
    (name) =>
      (katas.length > 1 && ownersOf(name, kataNames).name !== undefined) ||
      [...kataNames.map(folded), 'student', 'solution', 'solutions', 'main', 'index', 'src'].includes(
        folded(path.posix.parse(name).name),
      ),
  );
  const works = names.filter((name) => name.endsWith('/') || languageOf(name) || /\.zip$/i.test(name));
  // Beside one source file, a notebook or two are that student's drafts.
  const several = works.length > 1 || names.filter(isNotebook).length > (works.length ? 2 : 1);
  const end = start + top.length;
  const looksLikeClass = async (): Promise<boolean> =>
    several ? !(await holdsOneProgram(items, end, katas)) : wrappers.map(folded).includes(folded(top));
  const isWrapper =
    inside.length > 0 && (/submissions|^class\/$/i.test(top) || (!isOwnWork && (await looksLikeClass())));
  return isWrapper ? wrapperLength(items, wrappers, katas, end) : start;
}

interface Piece {
  origin: Origin;
  item: Item;
}

const timeOf = ({ origin: { attempt, submittedAt = '' } }: Piece): number =>
  attempt ?? Date.parse(submittedAt.replace(/T[\d:]+$/, '$&Z'));

/** The latest first. Those that cannot be put in order count as one, so that no choice between them is made in silence. */
function attemptsIn(pieces: Piece[]): Piece[][] {
  if (pieces.some((piece) => Number.isNaN(timeOf(piece)))) return [pieces];
  const sorted = [...pieces].sort((a, b) => timeOf(b) - timeOf(a));
  const lastTimes = new Map([...sorted].reverse().map((piece) => [piece.origin.exercise, timeOf(piece)]));
  const attempts = new Map<number, Piece[]>();
  for (const piece of sorted) {
    const { exercise } = piece.origin;
    if (exercise !== undefined && timeOf(piece) !== lastTimes.get(exercise)) continue;
    const time = timeOf(exercise === undefined ? piece : sorted[0]);
    addTo(attempts, time, piece);
  }
  return [...attempts.values()];
}

function studentWith(account: Account, latest: Piece[]): Student {
  // A receipt alone stands for text that was typed in, which a person must look at.
  const work = latest.filter(({ origin }) => !origin.isReceipt);
  return {
    ...account,
    submittedAt: latest.some((piece) => Number.isNaN(timeOf(piece))) ? undefined : latest[0].origin.submittedAt,
    late: latest.some(({ origin }) => origin.isLate) || undefined,
    upload: latest.reduce((last, { origin }) => Math.max(last, origin.upload || 0), 0) || undefined,
    hasLateMark: latest.every(({ origin }) => origin.isLate !== undefined),
    isInGroup: latest.some(({ origin }) => origin.owners.length > 1),
    parts: (work.length ? work : latest).map(({ origin, item }) => [origin.file, item]),
  };
}

/** Two students of one name are told apart by their numbers. */
export function withDistinctNames(students: Student[]): Student[] {
  const counts = new Map<string, number>();
  for (const { name } of students) counts.set(name, (counts.get(name) ?? 0) + 1);
  const named = students.map((student, index) =>
    counts.get(student.name) === 1 ? student : { ...student, name: `${student.name} (${student.id ?? index + 1})` },
  );
  return inOrder(named, ({ name }) => name);
}

export interface Sorted {
  platform?: string;
  students: Student[];
  /** The files of nobody. */
  strays: string[];
}

/** Sorts a class's files by student. */
export async function studentsOf(items: Item[], className: string, katas: Kata[], group?: string): Promise<Sorted> {
  const isEscape = ({ path: name }: Item): boolean => /^(\/|\.\.\/)/.test(name);
  const inside = items.filter((item) => !isEscape(item)).sort((a, b) => (a.path < b.path ? -1 : 1));
  const skipped = await wrapperLength(inside, [className, group ?? katas[0].name], katas);
  const entries = inside.flatMap((item): Entry[] => {
    const [relative, top, below] = /^([^/]*)(?:\/(.*))?$/s.exec(item.path.slice(skipped)) ?? [];
    return relative ? [{ item, top, below }] : [];
  });
  const named = katas.map(({ name, config: { title } }) => ({ name, title }));
  const titles = [...(group === undefined ? [] : [group]), ...named.flatMap(({ name, title }) => [name, title])];
  const platform = await platformOf({ entries, titles, katas: named });
  const accounts = new Map<string, { account: Account; pieces: Piece[] }>();
  const strays = items.filter(isEscape).map((item) => item.path);
  for (const entry of entries) {
    const origin = platform.originOf(entry);
    if (!origin?.owners.length) {
      if (!FIXTURE.test(entry.top)) strays.push(entry.item.path);
      continue;
    }
    for (const account of origin.owners) {
      const key = `${account.name}\0${account.id}`;
      if (!accounts.has(key)) accounts.set(key, { account, pieces: [] });
      accounts.get(key)?.pieces.push({ origin, item: entry.item });
    }
  }
  const students = [...accounts.values()].map(({ account, pieces }) => {
    const [latest, ...earlier] = attemptsIn(pieces);
    const student = studentWith(account, latest);
    // What was typed in may take the place of all earlier work.
    if (katas.length === 1 || latest.every(({ origin }) => origin.isReceipt)) return student;
    return { ...student, earlier: earlier.map((attempt) => studentWith(account, attempt)) };
  });
  return { platform: platform.name, students, strays };
}
