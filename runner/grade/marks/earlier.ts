import path from 'node:path';
import { KataError } from '../../core/fault';
import { isFile, shown } from '../../system/disk/read';
import { FORMATS } from '../reports/formats';
import type { ClassHeader } from '../results';
import type { Spool } from '../spool';
import { isDated } from './attempts';
import { isOutdated } from './kept';
import { partsOf } from './parts';
import type { Person } from './people';
import { readResults } from './stored';

/** What a marks folder held before this run. */
export interface Earlier {
  /** Absent where there are no results to go by. */
  header?: ClassHeader;
  /** Whose each row is. */
  people: (Person & { isSingle: boolean; isDated: boolean })[];
  isOtherKata?: boolean;
  /** Marks may be in the folder that its results do not tell of. */
  isUnaccounted: boolean;
}

/** Reads a marks folder's rows into the spool. Results that do not fit stop a partial run, and are a note in any other. */
export function readEarlier(
  current: ClassHeader,
  spool: Spool,
  { folder, isPartial, onNote }: { folder?: string; isPartial: boolean; onNote(text: string): void },
): Earlier {
  if (folder === undefined) return { people: [], isUnaccounted: false };
  const file = path.join(folder, FORMATS.json.file);
  if (!isFile(file)) return { people: [], isUnaccounted: isPartial };
  const people: Earlier['people'] = [];
  let isOtherKata = false;
  try {
    const header = readResults(file, (row, index) => {
      people[index] = {
        name: row.student,
        id: row.id,
        isSingle: row.single !== undefined,
        isDated: partsOf(row).some(isDated),
      };
      spool.addRow(index, row);
    });
    isOtherKata = header.kata !== current.kata;
    if (isOtherKata)
      throw new KataError(`${shown(file)} holds the marks of "${header.kata}", not of "${current.kata}".`);
    if (isPartial && isOutdated(header, current))
      throw new KataError(
        `${current.katas ? "The week's katas, or their" : "The kata's"} transcripts, settings or files have changed since ${shown(file)} was written.`,
      );
    return { header, people, isUnaccounted: false };
  } catch (error) {
    if (!(error instanceof KataError)) throw error;
    if (isPartial) throw new KataError(`${error.message} Grade the whole class, or into another folder.`);
    onNote(error.message);
    return { people: [], isOtherKata, isUnaccounted: true };
  }
}
