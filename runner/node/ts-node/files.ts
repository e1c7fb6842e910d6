import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { causeOf } from '../disk/read';

export const temporaryFolder = (): string => fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'kata-')));

export const removeFolder = (folder: string): void =>
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

export function placeFiles(folder: string, files: Iterable<[string, Uint8Array]>): void {
  fs.mkdirSync(folder, { recursive: true });
  for (const [file, bytes] of files) {
    try {
      fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
      fs.writeFileSync(path.join(folder, file), bytes);
    } catch (error) {
      throw new Error(`${causeOf(error)}: ${file}`, { cause: error });
    }
  }
}
