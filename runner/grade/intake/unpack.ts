import path from 'node:path';
import { byteSize, counted } from '../../core/text/phrases';
import { causeOf } from '../../system/disk/read';
import type { Submission } from '../results';
import { type Item, LIMITS, listZip } from './listing';
import type { Student } from './students';

export interface DeliveredFile {
  /** Its path in the class. */
  label: string;
  bytes: Uint8Array;
  /** The path that it came with, where another file had that already. */
  twinOf?: string;
}

/** What a row says of whose work it is, and of when it came. */
type WhoAndWhen = Pick<Submission, 'student' | 'id' | 'submittedAt' | 'late' | 'upload' | 'extension' | 'groups'>;

/** A student's files, read. Plain data, for a grading thread. */
export interface Delivery extends WhoAndWhen {
  /** By path inside the submission. */
  files: Map<string, DeliveredFile>;
  /** What was there and could not be read. */
  unread: { file: string; problem: string }[];
  /** Set where they are on the roster and handed in nothing. */
  isMissing: boolean;
  /** Why it is ungraded, whatever it holds. */
  doubt?: string;
  chosen?: Student['chosen'];
  byKata?: Map<string, Delivery>;
  earlier?: Delivery[];
}

export function whoAndWhen({ student, id, submittedAt, late, upload, extension, groups }: WhoAndWhen): WhoAndWhen {
  return { student, id, submittedAt, late, upload, extension, groups };
}

async function readParts(student: Student, prefix: string): Promise<Delivery> {
  const { doubt, chosen, parts } = student;
  const delivery: Delivery = {
    ...whoAndWhen({ ...student, student: student.name }),
    chosen,
    files: new Map(),
    unread: [],
    isMissing: parts.length === 0,
  };
  if (doubt) return { ...delivery, doubt };
  let bytesLeft = LIMITS.bytes;
  let filesLeft = LIMITS.files;
  const isTooLarge = (): boolean => bytesLeft < 0 || filesLeft < 0;
  const taken = new Set<string>();

  /** Two files of one path are both kept, so that the choice between them is not made in silence. */
  const freePath = (inner: string): string => {
    const extension = path.posix.extname(inner);
    const stem = inner.slice(0, inner.length - extension.length);
    let free = inner;
    for (let count = 2; taken.has(free); count++) free = `${stem} (${count})${extension}`;
    taken.add(free);
    return free;
  };

  const add = async (inner: string, label: string, item: Item, depth: number): Promise<void> => {
    try {
      if (item.refusal) return void delivery.unread.push({ file: inner, problem: `${label} ${item.refusal}.` });
      if (item.path.endsWith('/') || isTooLarge()) return;
      bytesLeft -= item.size;
      filesLeft--;
      if (isTooLarge()) return;
      const bytes = await item.read();
      const file = freePath(inner);
      if (!/\.zip$/i.test(inner))
        return void delivery.files.set(file, { label, bytes, twinOf: file === inner ? undefined : inner });
      if (depth >= LIMITS.zipDepth) throw new Error(`zips are nested more than ${LIMITS.zipDepth} deep`);
      const { items } = await listZip(bytes, LIMITS.zipEntries);
      for (const each of items) await add(`${file}/${each.path}`, `${label}/${each.path}`, each, depth + 1);
    } catch (error) {
      delivery.unread.push({ file: inner, problem: `${label} cannot be read: ${causeOf(error)}.` });
    }
  };

  for (const [inner, item] of parts) await add(inner, prefix + item.path, item, 0);
  if (!isTooLarge()) return delivery;
  const limit = `${counted(LIMITS.files, 'file')} and ${byteSize(LIMITS.bytes)}`;
  return { ...delivery, files: new Map(), doubt: `The submission is over the limit of ${limit}, unpacked` };
}

/** Together they have the limit of one submission. */
async function readEarlier(student: Student, prefix: string): Promise<Delivery[]> {
  const attempts: Delivery[] = [];
  let bytesLeft = LIMITS.bytes;
  for (const { submittedAt, late, parts } of student.earlier ?? []) {
    const doubt = bytesLeft < 0 ? `The earlier attempts are over the limit of ${byteSize(LIMITS.bytes)}` : undefined;
    const delivery = await readParts({ ...student, submittedAt, late, parts, doubt }, prefix);
    for (const { bytes } of delivery.files.values()) bytesLeft -= bytes.length;
    attempts.push(delivery);
  }
  return attempts;
}

/** Reads what a student handed in, with the zips inside it. */
export async function unpack(student: Student, prefix: string): Promise<Delivery> {
  const delivery = await readParts(student, prefix);
  if (student.earlier?.length && delivery.doubt === undefined) delivery.earlier = await readEarlier(student, prefix);
  if (!student.byKata) return delivery;
  const byKata = new Map<string, Delivery>();
  for (const [kata, own] of student.byKata) {
    const isSameWork = own.parts === student.parts && own.doubt === student.doubt;
    byKata.set(kata, isSameWork ? { ...delivery, chosen: own.chosen } : await readParts(own, prefix));
  }
  return { ...delivery, byKata };
}
