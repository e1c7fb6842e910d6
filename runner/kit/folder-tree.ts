import fs from 'node:fs';
import path from 'node:path';
import type { Kata } from '../core/replay/kata';
import { isFile, isFolder, namesIn, pathFrom, readBytes, statOf } from '../system/disk/read';
import type { Tree } from './tree';

export const OFF_LIMITS = /(^|\/)(reference\.[^/]*$|(transcripts|kata|node_modules|__pycache__|venv)\/|\.)/;
const MAX_LISTED = 500;

/** Beside `os.py` lies Python's own library, which the interpreter finds by itself. */
export const holdsLibrary = (folder: string): boolean =>
  isFile(path.join(folder, 'os.py')) && isFolder(path.join(folder, 'encodings'));

/** A folder as a solution may see it: apart from `entry`, without the kit's secrets. */
export function folderTree(folder: string, entry: string | undefined, { secrets }: Kata): Tree {
  const isLibrary = holdsLibrary(folder);
  const listings = new Map<string, string[]>();
  // Windows and macOS find a file by any letter case, and a laptop must gather what the grader does.
  const isSpeltSo = (file: string): boolean => {
    const parent = path.posix.dirname(file);
    if (!listings.has(parent)) listings.set(parent, namesIn(path.join(folder, parent)));
    return Boolean(listings.get(parent)?.includes(path.posix.basename(file))) && (parent === '.' || isSpeltSo(parent));
  };
  const sizeOf = (file: string): number | undefined => {
    const full = path.join(folder, file);
    const stats = statOf(full);
    if (!stats?.isFile()) return undefined;
    if (file === entry) return stats.size;
    if (!isSpeltSo(file)) return undefined;
    const real = fs.realpathSync(full);
    const isLinkOut =
      real !== path.join(fs.realpathSync(folder), file) &&
      OFF_LIMITS.test(pathFrom(folder, real).replace(/^(\.\.\/)+/, ''));
    return isLibrary || isLinkOut || OFF_LIMITS.test(file) || secrets.includes(real) ? undefined : stats.size;
  };
  const list = (): string[] => {
    const paths = namesIn(folder);
    for (const name of paths) {
      const isOpen =
        paths.length < MAX_LISTED &&
        !OFF_LIMITS.test(`${name}/`) &&
        fs.lstatSync(path.join(folder, name), { throwIfNoEntry: false })?.isDirectory();
      if (isOpen)
        paths.push(
          ...namesIn(path.join(folder, name))
            .slice(0, MAX_LISTED)
            .map((inner) => `${name}/${inner}`),
        );
    }
    return paths.filter((file) => sizeOf(file) !== undefined);
  };
  const read = (file: string): Uint8Array => {
    try {
      return readBytes(path.join(folder, file), Infinity);
    } catch (error) {
      // A neighbour that cannot be read must not stop a solution that never opens it.
      if (file === entry) throw error;
      return new Uint8Array();
    }
  };
  return { sizeOf, list, read, topNames: () => namesIn(folder) };
}
