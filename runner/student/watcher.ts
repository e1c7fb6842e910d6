import fs from 'node:fs';
import path from 'node:path';
import type { Kata } from '../core/replay/kata';
import type { Solution } from '../core/replay/solution';

/** Swap files, backups and our own notes. */
const NOISE = /^[.#]|~$|\.(sw.|tmp)$|^\d+$|__pycache__/;

/** The folders in which a save can change the verdict. */
export function foldersOf(
  { kit, name, steps, files, hiddenFiles }: Kata,
  place: string,
  solution?: Solution,
): string[] {
  const within = (folder: string, names: Iterable<string>): string[] => [
    folder,
    ...Array.from(names, (file) => path.dirname(path.join(folder, file))),
  ];
  const own = kit ? path.join(kit.root, 'kata', name) : undefined;
  return [
    ...[
      path.dirname(path.dirname(place)),
      path.dirname(place),
      ...steps.map(({ transcript }) => path.dirname(transcript.file)),
    ].map((folder) => path.resolve(folder)),
    ...(solution?.folder ? within(solution.folder, solution.files.keys()) : []),
    ...(own ? [own, ...within(path.join(own, 'files'), files.keys())] : []),
    ...(own && hiddenFiles ? within(path.join(own, 'hidden'), hiddenFiles.keys()) : []),
  ];
}

/** Watches folders and not files, since many editors save by renaming a new file over the old. */
export class Watcher {
  private readonly watchers = new Map<string, { watcher: fs.FSWatcher; inode: number }>();

  constructor(private readonly onChange: () => void) {}

  follow(folders: string[]): void {
    for (const folder of new Set(folders)) {
      try {
        const { ino: inode } = fs.statSync(folder);
        if (this.watchers.get(folder)?.inode === inode) continue;
        this.watchers.get(folder)?.watcher.close();
        const watcher = fs
          .watch(folder, (_, name) => NOISE.test(name ?? '') || this.onChange())
          .on('error', () => undefined);
        this.watchers.set(folder, { watcher, inode });
      } catch {
        // A folder that comes back is noticed in its parent, and followed then.
        this.watchers.get(folder)?.watcher.close();
        this.watchers.delete(folder);
      }
    }
  }

  close(): void {
    for (const { watcher } of this.watchers.values()) watcher.close();
  }
}
