import fs from 'node:fs';
import path from 'node:path';
import { noTemporaryFiles, temporaryFolder } from '../node/disk/temporary';
import type { ClassHeader, Gradebook, Submission } from './results';

/** Holds a class's results in a temporary file, so that memory does not grow with the class. */
export class Spool {
  private readonly folder = temporaryFolder();
  private readonly descriptor = fs.openSync(path.join(this.folder, 'results'), 'w+');
  private readonly places: { offset: number; length: number }[] = [];
  private end = 0;

  constructor() {
    // An open file needs no name, and without one nothing is left however the process ends.
    if (process.platform !== 'win32') fs.rmSync(this.folder, { recursive: true });
  }

  add(index: number, text: string): void {
    const bytes = Buffer.from(text);
    try {
      for (let written = 0; written < bytes.length;)
        written += fs.writeSync(this.descriptor, bytes, written, bytes.length - written, this.end + written);
    } catch (error) {
      throw noTemporaryFiles(error);
    }
    this.places[index] = { offset: this.end, length: bytes.length };
    this.end += bytes.length;
  }

  /** The results by index, or in another order of the indexes. */
  gradebook(header: ClassHeader, order: number[] = [...this.places.keys()]): Gradebook {
    const { descriptor, places } = this;
    function* texts(): Generator<string> {
      let buffer = Buffer.alloc(0);
      for (const { offset, length } of order.map((index) => places[index])) {
        if (buffer.length < length) buffer = Buffer.allocUnsafe(2 * length);
        yield buffer.toString('utf8', 0, fs.readSync(descriptor, buffer, 0, length, offset));
      }
    }
    function* submissions(): Generator<Submission> {
      for (const text of texts()) yield JSON.parse(text) as Submission;
    }
    return {
      header,
      count: order.length,
      texts: { [Symbol.iterator]: texts },
      submissions: { [Symbol.iterator]: submissions },
    };
  }

  close(): void {
    fs.closeSync(this.descriptor);
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}
