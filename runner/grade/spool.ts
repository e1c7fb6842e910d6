import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import { clearDrafts, draftIn } from '../system/disk/drafts';
import { noTemporaryFiles } from '../system/disk/temporary';
import { briefText, parseBrief } from './brief';
import type { ClassHeader, Gradebook, Row, Stretch, Submission } from './results';
import { partHeader } from './week';

interface Place extends Stretch {
  /** Where the row's brief form is, once it has been made. */
  brief?: Stretch;
}

function* textsAt(descriptor: number, stretches: Stretch[]): Generator<string> {
  let buffer = Buffer.alloc(0);
  for (const { offset, length } of stretches) {
    if (buffer.length < length) buffer = Buffer.allocUnsafe(2 * length);
    yield buffer.toString('utf8', 0, fs.readSync(descriptor, buffer, 0, length, offset));
  }
}

const parseWhole = (text: string): Submission => JSON.parse(text) as Submission;

/** The rows that lie in a spool, which may be another thread's. `briefs` is asked only when those are needed. */
export function gradebookAt(
  header: ClassHeader,
  descriptor: number,
  wholes: Stretch[],
  briefs: () => Stretch[],
): Gradebook {
  const each = <T>(stretches: () => Stretch[], parse: (text: string) => T): Iterable<T> => ({
    *[Symbol.iterator](): Generator<T> {
      for (const text of textsAt(descriptor, stretches())) yield parse(text);
    },
  });
  return {
    header,
    count: wholes.length,
    texts: each(() => wholes, String),
    submissions: each(() => wholes, parseWhole),
    briefs: each(briefs, parseBrief),
    locate: () => ({ descriptor, wholes, briefs: briefs() }),
  };
}

/** Holds a class's results in a temporary file, so that memory does not grow with the class. */
export class Spool {
  private readonly descriptor: number;
  /** Those of the rows, and then those of each part of a week's rows. */
  private readonly places: Place[][] = [[]];
  private end = 0;

  constructor() {
    const file = draftIn(os.tmpdir(), randomUUID());
    clearDrafts(os.tmpdir());
    try {
      this.descriptor = fs.openSync(file, 'wx+', 0o600);
      // An open file needs no name, and without one nothing is left however the process ends.
      fs.unlinkSync(file);
    } catch (error) {
      throw noTemporaryFiles(error);
    }
  }

  /** A week's parts are kept apart, so that a report reads only what it needs. */
  addRow(index: number, { parts = [], ...row }: Row): void {
    [row, ...parts].forEach((each, column) => {
      (this.places[column] ??= [])[index] = {
        ...this.append(JSON.stringify(each)),
        brief: this.append(briefText(each)),
      };
    });
  }

  add(index: number, text: string): void {
    this.places[0][index] = this.append(text);
  }

  private append(text: string): Stretch {
    const bytes = Buffer.from(text);
    try {
      for (let written = 0; written < bytes.length;)
        written += fs.writeSync(this.descriptor, bytes, written, bytes.length - written, this.end + written);
    } catch (error) {
      throw noTemporaryFiles(error);
    }
    this.end += bytes.length;
    return { offset: this.end - bytes.length, length: bytes.length };
  }

  /** The results by index, or in another order of the indexes. */
  gradebook(header: ClassHeader, order: number[] = [...this.places[0].keys()]): Gradebook {
    const parts = header.katas?.map((kata, index) => this.column(index + 1, partHeader(header, kata), order));
    return { ...this.column(0, header, order), parts };
  }

  private column(column: number, header: ClassHeader, order: number[]): Gradebook {
    const places = order.map((index) => this.places[column][index]);
    return gradebookAt(header, this.descriptor, places, () => places.map((place) => this.briefOf(place)));
  }

  private briefOf(place: Place): Stretch {
    if (place.brief) return place.brief;
    const [text] = textsAt(this.descriptor, [place]);
    return (place.brief = this.append(briefText(parseWhole(text))));
  }

  close(): void {
    fs.closeSync(this.descriptor);
  }
}
