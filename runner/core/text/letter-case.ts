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
export interface Folders {
  has(path: string): boolean;
  namesIn(folder: string): string[];
}

/** Finds the paths of a working folder in any letter case. It must be asked for each path that is made there. */
export class Spellings {
  private readonly listings = new Map<string, Map<string, string>>();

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
   * The path that a solution means. Backslashes count as slashes, as on Windows, if that leads into a folder that is there.
   * `pathOf` gives nothing for what lies outside the working folder.
   */
  meant(given: string, pathOf: (given: string) => string | undefined): string | undefined {
    const path = pathOf(given);
    if (!given.includes('\\') || (path !== undefined && this.folders.has(path))) return path;
    const slashed = pathOf(given.replaceAll('\\', '/'));
    const folder = slashed === undefined ? undefined : this.of(folderOf(slashed));
    return folder === '.' || (folder !== undefined && this.folders.has(folder)) ? slashed : path;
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
