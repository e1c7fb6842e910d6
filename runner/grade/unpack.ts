import { byteSize, counted } from '../core/text/phrases';
import { causeOf } from '../node/disk/read';
import { type Item, LIMITS, listZip } from './listing';
import type { Submission } from './results';
import type { Student } from './students';

/** A student's files, read. Plain data, for a grading thread. */
export interface Delivery {
  student: string;
  id?: string;
  submittedAt?: string;
  late?: true;
  /** By path inside the submission. The label is the file's path in the class. */
  files: Map<string, { label: string; bytes: Uint8Array }>;
  /** What was there and could not be read. */
  unread: string[];
  /** Set where they are on the roster and handed in nothing. */
  isMissing: boolean;
  isTooLarge?: boolean;
  chosen?: Student['chosen'];
}

/** What a row says of whose work it is, and of when it came. */
export function labelOf({
  student,
  id,
  submittedAt,
  late,
}: Delivery): Pick<Submission, 'student' | 'id' | 'submittedAt' | 'late'> {
  return { student, id, submittedAt, late };
}

/** Reads what a student handed in, with the zips inside it. */
export async function unpack(
  { name, id, submittedAt, late, doubt, chosen, parts }: Student,
  prefix: string,
): Promise<Delivery> {
  const delivery: Delivery = {
    student: name,
    id,
    submittedAt,
    late,
    chosen,
    files: new Map(),
    unread: doubt ? [doubt] : [],
    isMissing: parts.length === 0 && !doubt,
  };
  let bytesLeft = LIMITS.bytes;
  let filesLeft = LIMITS.files;

  const add = async (inner: string, label: string, item: Item, depth: number): Promise<void> => {
    try {
      if (item.refusal) return void delivery.unread.push(`${label} ${item.refusal}`);
      if (item.path.endsWith('/') || delivery.isTooLarge) return;
      delivery.isTooLarge = (bytesLeft -= item.size) < 0 || --filesLeft < 0;
      if (delivery.isTooLarge) return;
      const bytes = await item.read();
      // Two files of one name are both kept, so that the choice between them is not made in silence.
      if (!/\.zip$/i.test(inner))
        return void delivery.files.set(delivery.files.has(inner) ? `${delivery.files.size}/${inner}` : inner, {
          label,
          bytes,
        });
      if (depth >= LIMITS.zipDepth) throw new Error(`zips are nested more than ${LIMITS.zipDepth} deep`);
      const { items } = await listZip(bytes, LIMITS.zipEntries);
      for (const each of items) await add(`${inner}/${each.path}`, `${label}/${each.path}`, each, depth + 1);
    } catch (error) {
      delivery.unread.push(`${label} cannot be read: ${causeOf(error)}`);
    }
  };

  for (const [inner, item] of parts) await add(inner, prefix + item.path, item, 0);
  return delivery.isTooLarge
    ? {
        ...delivery,
        files: new Map(),
        unread: [
          `The submission is over the limit of ${counted(LIMITS.files, 'file')} and ${byteSize(LIMITS.bytes)}, unpacked`,
        ],
      }
    : delivery;
}
