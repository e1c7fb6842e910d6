/* Sorts a submission's files into the work for this kata, and the rest. */
import path from 'node:path';
import { KataError } from '../../core/fault';
import type { Kata } from '../../core/replay/kata';
import { maxSavedBytes, sourceOf } from '../../core/replay/solution';
import { withLineFeeds } from '../../core/text/decode';
import { type Reader, TOOLING, USUAL_NAMES, calledNames, remembered, scriptsOf, stemOf } from '../../kit/entry';
import { loadKata } from '../../kit/kata';
import { kataNames } from '../../kit/kit';
import { codeCellsOf, isNotebook } from '../../kit/notebook';
import { holdsName, katasShownBy, ownersOf } from '../../kit/owner';
import { essenceOf, hasOtherWords } from '../../kit/prose';
import { languageOfEntry } from '../../kit/solution';
import type { Tree } from '../../kit/tree';
import type { Delivery } from './unpack';

export interface Exercise {
  kata: Kata;
  starters: string[];
  /** All of its kit. */
  katas: string[];
  namesCalledBy(kata: string): Set<string>;
}

export function exerciseOf(kata: Kata, starters: string[]): Exercise {
  const { kit } = kata;
  const katas = kit ? kataNames(kit.root) : [];
  const namesCalledBy = remembered((name) => {
    try {
      return calledNames(kit && katas.includes(name) ? loadKata(kit, name) : kata);
    } catch (error) {
      // Another kata's fault must cost no student a mark.
      if (error instanceof KataError) return new Set<string>();
      throw error;
    }
  });
  return { kata, starters, katas, namesCalledBy };
}

/** What ties a file to another kata. */
export interface Claim {
  /** Its name tells nothing, and it has none of this kata's definitions. */
  lacksNames?: boolean;
  /** Absent where nothing tells which. */
  kata?: string;
  /** It lies where `start` puts the work for that kata. */
  isGiven: boolean;
  /** It has that kata's very name or folder, and nothing of this one's. */
  isExact: boolean;
  /** That name suits this kata too, as `stack.py` does wherever the transcripts call `Stack`. */
  isShared: boolean;
}

/** A file that is taken for another kata's, as long as it does not do well at this one. */
export interface LongShot {
  file: string;
  /** It may pass some steps by chance, as the answer to a kata with the same names does. */
  mustPass: boolean;
}

export interface Holdings {
  /** Source files and notebooks, without the untouched starters. */
  own: string[];
  starters: string[];
  /** They may be this kata's or another's. */
  unclear: Map<string, Claim>;
  /** They are another kata's. */
  foreign: Map<string, Claim>;
  /** They look like this kata's work, and are no source files. */
  misfits?: string[];
  longShots?: LongShot[];
  /** Where no file is clearly the kata's: those that answer it if they pass every step. */
  contenders?: string[];
}

/** The code of a source file or a notebook, unless it is too large, binary or malformed. */
export function readableCode(tree: Tree, file: string, { limits }: Kata): string | undefined {
  try {
    if (!isNotebook(file) && (tree.sizeOf(file) ?? 0) > maxSavedBytes(limits)) return undefined;
    const code = isNotebook(file) ? codeCellsOf(tree, file, file).join('\n') : sourceOf(tree.read(file));
    return code !== undefined && Buffer.byteLength(code) <= limits.sourceBytes ? code : undefined;
  } catch (error) {
    if (error instanceof KataError) return undefined;
    throw error;
  }
}

/** Indentation and the spaces in a string count, since to mend one may be the whole exercise. */
export function isUntouchedCode(code: string | undefined, file: string, starters: string[]): boolean {
  if (code === undefined || starters.every((starter) => hasOtherWords(code, starter))) return false;
  const own = essenceOf(code, file);
  return starters.some((starter) => essenceOf(withLineFeeds(starter), file) === own);
}

/** For each file of a submission, the other kata that its path speaks for. */
export function claimsIn({ student, files }: Delivery, { kata, katas }: Exercise): (file: string) => Claim | undefined {
  const paths = [...files.keys()];
  // A transcript file has no name that a folder under `solutions/` must have.
  const hasKit = kata.kit !== undefined || paths.some((file) => /(^|\/)kata\/[^/]+\/kata\.json$/.test(file));
  const all = [...new Set([kata.name, ...katas, ...(hasKit ? katasShownBy(paths, kata.name) : [])])];
  return (file) => {
    const { folder, name, mentioned } = ownersOf(file, all);
    // A student's own name may mention a kata by chance, or be one.
    const isNamedForStudent = path.posix.parse(file).name === student;
    const hinted = isNamedForStudent ? [] : mentioned;
    const named = scriptsOf(kata).has(stemOf(file)) ? [] : [name ?? hinted].flat();
    const other = [folder, ...(named.includes(kata.name) ? [] : named)].find((each) => each && each !== kata.name);
    if (other === undefined) return undefined;
    const isGiven = `/${file}`.includes(`/solutions/${other}/`);
    return {
      kata: other,
      isGiven,
      isExact: (folder === other || (name === other && !isNamedForStudent)) && ![folder, ...named].includes(kata.name),
      isShared:
        !isGiven &&
        [...calledNames(kata), ...USUAL_NAMES].some((word) => holdsName(word, other) && holdsName(other, word)),
    };
  };
}

/** Some files, with all that they import. */
export function withImports(files: string[], { importedBy }: Reader): Set<string> {
  const reached = new Set(files);
  for (const file of reached) if (languageOfEntry(file)) for (const each of importedBy(file)) reached.add(each);
  return reached;
}

export function holdingsOf(delivery: Delivery, exercise: Exercise, tree: Tree, reader: Reader): Holdings {
  const { kata, starters } = exercise;
  const claimOn = claimsIn(delivery, exercise);
  const sources = tree.list().filter((file) => languageOfEntry(file) && !isKitFile(file, tree));
  const claims = new Map<string, Claim>();
  for (const file of sources) {
    const claim = claimOn(file);
    if (!claim) continue;
    const isOursAlone = (name: string): boolean => !exercise.namesCalledBy(claim.kata ?? kata.name).has(name);
    // Such as a `hangman.py` that defines `CheatingHangman`.
    if (claim.isGiven || !reader.definedIn(file).some(isOursAlone)) claims.set(file, claim);
    else if (claim.isExact) claims.set(file, { ...claim, isExact: false, isShared: true });
  }
  // What another kata's file imports may be its helper, or the solution to this kata that it builds on.
  for (const [file, claim] of [...claims].filter(([each]) => !TOOLING.test(each)))
    for (const helper of withImports([file], reader))
      if (!claims.has(helper) && !isNamedFor(helper, kata)) claims.set(helper, { ...claim, isExact: false });
  const isUntouched = (file: string): boolean =>
    starters.length > 0 && isUntouchedCode(readableCode(tree, file, kata), file, starters);
  const isForeign = ({ isExact, isShared }: Claim): boolean => isExact && !isShared;
  const foreign = new Map([...claims].filter(([, claim]) => isForeign(claim)));
  const untouched = new Set(sources.filter((file) => !foreign.has(file) && isUntouched(file)));
  return {
    own: sources.filter((file) => !claims.has(file) && !untouched.has(file)),
    starters: [...untouched],
    unclear: new Map(
      [...claims].filter(([file]) => languageOfEntry(file) && !foreign.has(file) && !untouched.has(file)),
    ),
    foreign,
  };
}

/** Whether a file's name or folder says that it is the solution. */
export function isNamedFor(file: string, kata: Kata): boolean {
  const { folder, mentioned } = ownersOf(file, [kata.name]);
  return folder !== undefined || mentioned.length > 0 || [...scriptsOf(kata), ...USUAL_NAMES].includes(stemOf(file));
}

/** Whether a file lies beside a `kata.json` of a zipped kit. */
export function isKitFile(file: string, tree: Tree): boolean {
  const folder = /^(.*\/)?kata\/[^/]+\//.exec(file)?.[0];
  return folder !== undefined && tree.sizeOf(`${folder}kata.json`) !== undefined;
}
