import path from 'node:path';
import type { Kata } from '../core/replay/kata';
import { MAX_READ_BYTES, isOneProgram } from '../node/kit/entry';
import { isNotebook } from '../node/kit/notebook';
import { languageOf } from '../node/kit/solution';
import type { Item } from './listing';

/** What one student handed in, not yet read. */
export interface Student {
  name: string;
  /** Their number on the platform or the roster. */
  id?: string;
  /** Each with its path inside the submission. */
  parts: [inner: string, item: Item][];
}

const CANVAS = /^([^_]+)_(?:late_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$/i;
const MOODLE = /^(.+?)_(\d+)_assignsubmission_[a-z]+_?(.*)$/;
/** Files other than source that a student may have meant as their work. */
const ATTEMPT = /\.(zip|rar|7z|tar|tar\.gz|tgz|ipynb|java|c|cpp|rb|pyc|tsx|jsx|(py|ts|js)\.txt)$/i;

export const folded = (name: string): string =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The same order on every machine, whatever its locale. */
export function inOrder<T>(items: T[], nameOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({
    item,
    key: `${folded(nameOf(item)).replace(/\d+/g, (digits) => digits.padStart(12, '0'))}\0${nameOf(item)}`,
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0)).map(({ item }) => item);
}

const MAX_PROGRAM_FILES = 30;

/** Whether the files in a folder, whose path is `start` long, are the parts of one solution. */
async function holdsOneProgram(items: Item[], start: number, kata: Kata): Promise<boolean> {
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
  return isOneProgram({ read, list: () => [...files.keys()], sizeOf: (file) => files.get(file)?.length }, kata);
}

/** The length of a folder prefix that all items have and that is no student's own, as when a class's folder is zipped. */
async function wrapperLength(items: Item[], className: string, kata: Kata, start: number = 0): Promise<number> {
  const paths = items.map((item) => item.path.slice(start)).filter(Boolean);
  const top = /^[^/]+\//.exec(paths[0] ?? '')?.[0];
  if (!top || MOODLE.test(top) || !paths.every((each) => each.startsWith(top))) return start;
  const inside = paths.map((each) => each.slice(top.length)).filter(Boolean);
  const names = [...new Set(inside.map((each) => /^[^/]+\/?/.exec(each)?.[0] ?? ''))];
  const isOwnWork = names.some((name) =>
    [folded(kata.name), 'student', 'solution', 'solutions', 'main', 'index', 'src'].includes(
      folded(path.posix.parse(name).name),
    ),
  );
  const works = names.filter((name) => name.endsWith('/') || languageOf(name) || /\.zip$/i.test(name));
  // Beside one source file, a notebook or two are that student's drafts.
  const several = works.length > 1 || names.filter(isNotebook).length > (works.length ? 2 : 1);
  const end = start + top.length;
  const looksLikeClass = async (): Promise<boolean> =>
    several ? !(await holdsOneProgram(items, end, kata)) : folded(top) === folded(className);
  const isWrapper =
    inside.length > 0 && (/submissions|^class\/$/i.test(top) || (!isOwnWork && (await looksLikeClass())));
  return isWrapper ? wrapperLength(items, className, kata, end) : start;
}

function ownerOf(relative: string, isLink: boolean): { name: string; id?: string; inner: string } | undefined {
  const [, top, slash, rest] = /^([^/]*)(\/?)(.*)$/s.exec(relative) ?? [];
  const [, name, id, file, page] = MOODLE.exec(top) ?? CANVAS.exec(top) ?? [];
  // Canvas numbers a file that is handed in again.
  if (name) return { name, id, inner: slash ? rest : (file || page || top).replace(/-\d+(?=\.\w+$)/, '') };
  if (slash) return top === '' || top === '..' || /^[A-Za-z]:$/.test(top) ? undefined : { name: top, inner: rest };
  if (/^reference\./i.test(top) || !(languageOf(top) || ATTEMPT.test(top) || isLink)) return undefined;
  return { name: ATTEMPT.test(top) ? top.replace(ATTEMPT, '') : path.posix.parse(top).name, inner: top };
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

/** Sorts a class's files by student. Strays belong to nobody. */
export async function studentsOf(
  items: Item[],
  className: string,
  kata: Kata,
): Promise<{ students: Student[]; strays: string[] }> {
  const isEscape = ({ path: name }: Item): boolean => /^(\/|\.\.\/)/.test(name);
  const skipped = await wrapperLength(
    items.filter((item) => !isEscape(item)),
    className,
    kata,
  );
  const students = new Map<string, Student>();
  const strays: string[] = [];
  for (const item of [...items].sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const relative = item.path.slice(skipped);
    const owner = isEscape(item) ? undefined : ownerOf(relative, item.refusal !== undefined);
    if (!owner) {
      if (relative && !/^reference\./i.test(relative)) strays.push(item.path);
      continue;
    }
    const key = `${owner.name}\0${owner.id}`;
    if (!students.has(key)) students.set(key, { name: owner.name, id: owner.id, parts: [] });
    students.get(key)?.parts.push([owner.inner, item]);
  }
  return { students: [...students.values()], strays };
}
