import path from 'node:path';
import type { Kata } from '../core/replay/kata';
import { padded } from '../core/text/paths';
import { MAX_READ_BYTES, isOneProgram } from '../node/kit/entry';
import { isNotebook } from '../node/kit/notebook';
import { languageOf } from '../node/kit/solution';
import { KataError } from '../core/fault';
import { decode } from '../core/text/decode';
import { causeOf } from '../node/disk/read';
import { type Account, type Download, type Origin, isAttemptFolder, originReader } from './downloads';
import { parseMetadata } from './gradescope-metadata';
import type { Item } from './listing';

/** What one student handed in, not yet read. */
export interface Student extends Account {
  submittedAt?: string;
  late?: true;
  /** Why having no parts may not mean that they handed in nothing. */
  doubt?: string;
  /** The file that the instructor named as the solution. */
  chosen?: string;
  /** Each with its path inside the submission. */
  parts: [inner: string, item: Item][];
}

const GRADESCOPE_METADATA = 'submission_metadata.yml';
const MAX_METADATA_BYTES = 256e6;
/** What a download holds beside the students' work. */
const FIXTURE = /^(reference\.|index\.html$|submission_metadata\.yml$)/i;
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
    key: `${padded(folded(nameOf(item)))}\0${nameOf(item)}`,
  }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ item }) => item);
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
  if (!top || isAttemptFolder(top.slice(0, -1)) || !paths.every((each) => each.startsWith(top))) return start;
  const inside = paths.map((each) => each.slice(top.length)).filter(Boolean);
  const names = [...new Set(inside.map((each) => /^[^/]+\/?/.exec(each)?.[0] ?? ''))];
  if (names.includes(GRADESCOPE_METADATA)) return start + top.length;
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

/** The origin of a file or folder that is simply named after its student. */
function plainOrigin(top: string, isFolder: boolean, isLink: boolean): Origin | undefined {
  if (isFolder) return top === '' || top === '..' || /^[A-Za-z]:$/.test(top) ? undefined : { owners: [{ name: top }] };
  if (FIXTURE.test(top) || !(languageOf(top) || ATTEMPT.test(top) || isLink)) return undefined;
  return { owners: [{ name: ATTEMPT.test(top) ? top.replace(ATTEMPT, '') : path.posix.parse(top).name }] };
}

async function metadataIn(item: Item | undefined): Promise<Download['metadata']> {
  if (!item) return new Map();
  try {
    if (item.size > MAX_METADATA_BYTES) throw new Error('it is too large');
    const metadata = parseMetadata(decode(await item.read())?.text ?? '');
    if (![...metadata.values()].some(({ submitters }) => submitters.length)) throw new Error('it names no submitters');
    return metadata;
  } catch (error) {
    throw new KataError(`${item.path} cannot be read: ${causeOf(error)}. Export the submissions again.`);
  }
}

interface Piece {
  origin: Origin;
  inner: string;
  item: Item;
}

/** Attempts that cannot be put in order are all kept, so that the choice between them is not made in silence. */
function latestAttempt(account: Account, pieces: Piece[]): Student {
  const timeOf = ({ origin: { submittedAt = '' } }: Piece): number =>
    Date.parse(submittedAt.replace(/T[\d:]+$/, '$&Z'));
  const last = pieces.reduce((time, piece) => Math.max(time, timeOf(piece)), -Infinity);
  const latest = Number.isNaN(last) ? pieces : pieces.filter((piece) => timeOf(piece) === last);
  // A receipt alone stands for text that was typed in, which a person must look at.
  const work = latest.filter(({ origin }) => !origin.isReceipt);
  return {
    ...account,
    submittedAt: Number.isNaN(last) ? undefined : latest[0].origin.submittedAt,
    late: latest.some(({ origin }) => origin.late) || undefined,
    parts: (work.length ? work : latest).map(({ inner, item }) => [inner, item]),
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
  const inside = items.filter((item) => !isEscape(item));
  const originOf = originReader({
    tops: [...new Set(inside.map((item) => /^[^/]*\/?/.exec(item.path.slice(skipped))?.[0] ?? ''))],
    metadata: await metadataIn(inside.find((item) => item.path.slice(skipped) === GRADESCOPE_METADATA)),
  });
  const accounts = new Map<string, { account: Account; pieces: Piece[] }>();
  const strays: string[] = [];
  for (const item of [...items].sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const relative = item.path.slice(skipped);
    const [, top, slash, rest] = /^([^/]*)(\/?)(.*)$/s.exec(relative) ?? [];
    const origin = isEscape(item)
      ? undefined
      : (originOf(top, slash !== '') ?? plainOrigin(top, slash !== '', item.refusal !== undefined));
    if (!origin?.owners.length) {
      if (relative && !FIXTURE.test(relative)) strays.push(item.path);
      continue;
    }
    for (const account of origin.owners) {
      const key = `${account.name}\0${account.id}`;
      if (!accounts.has(key)) accounts.set(key, { account, pieces: [] });
      accounts.get(key)?.pieces.push({ origin, inner: slash ? rest : (origin.file ?? top), item });
    }
  }
  return { students: [...accounts.values()].map(({ account, pieces }) => latestAttempt(account, pieces)), strays };
}
