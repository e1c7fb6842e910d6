import fs from 'node:fs';

/** Swap files, backups and our own notes. */
const NOISE = /^[.#]|~$|\.(sw.|tmp)$|^\d+$|__pycache__/;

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
