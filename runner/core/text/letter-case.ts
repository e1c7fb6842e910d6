import { folderOf, joinPaths, lastPart } from './paths';

/* Windows and macOS take names that differ only in letter case for one file, and most solutions are written there. */

/** What such names share. macOS may also store an accent apart from its letter. */
export const folded = (name: string): string => name.normalize('NFC').toLowerCase();

/** The one of some names that a name means: itself, or else one in another letter case. */
export function spellingAmong(names: string[], name: string): string | undefined {
  const wanted = folded(name);
  return names.includes(name) ? name : names.find((each) => folded(each) === wanted);
}

/** A working folder, by relative paths. Its own is `.`. */
interface Folders {
  has(path: string): boolean;
  namesIn(folder: string): string[];
  /** The text of the solution's scripts. */
  code(): string;
}

/** Finds the paths of a working folder in any letter case. It must be asked for each path that is made there. */
export class Spellings {
  private readonly listings = new Map<string, Map<string, string>>();
  private code?: string;

  constructor(private readonly folders: Folders) {}

  of(path: string): string {
    if (path === '.' || this.folders.has(path)) return path;
    const [folder, name] = [this.of(folderOf(path)), lastPart(path)];
    const exact = joinPaths(folder, name);
    if (exact !== path && this.folders.has(exact)) return exact;
    const listing = this.listingOf(folder);
    const known = listing.get(folded(name));
    if (known !== undefined && this.folders.has(joinPaths(folder, known))) return joinPaths(folder, known);
    listing.set(folded(name), name);
    return exact;
  }

  /**
   * Backslashes count as slashes, as on Windows, after a folder that is there or that the solution's code spells so.
   * Any other such path may be mere text. `pathOf` gives nothing for what lies outside the working folder.
   */
  slashed(given: string, pathOf: (given: string) => string | undefined): string {
    const head = given.slice(0, Math.max(given.indexOf('\\'), 0));
    const folder = head === '' || head.endsWith(':') ? undefined : pathOf(head);
    if (folder === undefined) return given;
    const isSpelt = (): boolean => {
      const code = (this.code ??= this.folders.code());
      return [...`'"\`/`].some((start) => code.includes(`${start}${lastPart(head)}\\`));
    };
    const path = pathOf(given);
    if (path !== undefined && this.folders.has(path)) return given;
    return this.folders.has(this.of(folder)) || isSpelt() ? given.replaceAll('\\', '/') : given;
  }

  /** Where a file is moved or copied to. That may be its own name in another case. */
  ofTarget(path: string, source: string): string {
    const target = this.of(path);
    if (target !== source) return target;
    this.listingOf(folderOf(target)).set(folded(lastPart(path)), lastPart(path));
    return joinPaths(folderOf(target), lastPart(path));
  }

  private listingOf(folder: string): Map<string, string> {
    const listing =
      this.listings.get(folder) ?? new Map(this.folders.namesIn(folder).map((name) => [folded(name), name]));
    this.listings.set(folder, listing);
    return listing;
  }
}
