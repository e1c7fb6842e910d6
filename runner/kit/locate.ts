import path from 'node:path';
import { KataError } from '../core/fault';
import { LANGUAGES, languageOf } from '../core/languages';
import { type Kata, accepts } from '../core/replay/kata';
import type { Solution } from '../core/replay/solution';
import { decode } from '../core/text/decode';
import { didYouMean } from '../core/text/suggest';
import {
  isFile,
  isFolder,
  namesIn,
  noSuchFile,
  pathFrom,
  readBytes,
  readText,
  shown,
  statOf,
} from '../system/disk/read';
import { MAX_READ_BYTES, entryCandidates, sourcesOrNotebooks } from './entry';
import { OFF_LIMITS, folderTree, holdsLibrary } from './folder-tree';
import { kataFolder } from './kata';
import { type Ancestor, inPackage } from './python-package';
import { gatherSolution, importsOf, languageOfEntry } from './solution';

/** The kata's starters or references, TypeScript first. */
export function kitFiles({ kit, name }: Kata, role: 'starter' | 'reference'): string[] {
  if (!kit) return [];
  const folder = role === 'starter' ? kataFolder(kit, name) : path.join(kit.root, 'solutions', name);
  return Object.values(LANGUAGES)
    .map(({ extension }) => path.join(folder, `${role}.${extension}`))
    .filter(isFile);
}

export const starterTexts = (kata: Kata): string[] => kitFiles(kata, 'starter').map((file) => readText(file).text);

/** A Python file with the package that it belongs to, if it does. */
function readInPackage(kata: Kata, file: string, label: string): Solution | undefined {
  if (languageOf(file) !== 'python' || (statOf(file)?.size ?? 0) > MAX_READ_BYTES) return undefined;
  const folderAt = (level: number): string => path.resolve(file, '../'.repeat(level));
  const ancestorAt = (level: number): Ancestor | undefined => {
    const folder = folderAt(level);
    const entry = pathFrom(folder, file);
    return folder === folderAt(level + 1)
      ? undefined
      : { name: path.basename(folder), tree: folderTree(folder, entry, kata) };
  };
  const found = inPackage(path.basename(file), decode(readBytes(file))?.text ?? '', ancestorAt);
  if (!found || holdsLibrary(folderAt(found.depth + 1))) return undefined;
  return { ...gatherSolution(found.tree, found.entry, label, kata), folder: folderAt(found.depth + 1) };
}

export function readSolution(kata: Kata, place: string): Solution {
  let [folder, entry] = [path.dirname(place), path.basename(place)];
  if (isFolder(place)) {
    const tree = folderTree(place, undefined, kata);
    const candidates = entryCandidates(tree, tree.list(), kata, starterTexts(kata));
    if (candidates.length === 0) throw new KataError(`${shown(place)} has no .ts, .js or .py file, and no notebook.`);
    if (candidates.length > 1)
      throw new KataError(`${shown(place)} has several solutions: ${candidates.join(', ')}. Name one with --solution.`);
    [folder, entry] = [place, candidates[0]];
  }
  const label = shown(path.join(folder, entry));
  const language = languageOfEntry(entry);
  if (!isFile(path.join(folder, entry))) throw noSuchFile(place);
  if (!language) throw new KataError(`${label}: a solution must be a .ts, .js or .py file, or a notebook.`);
  if (!accepts(kata, language))
    throw new KataError(
      `${label}: the kata "${kata.name}" takes solutions in ${kata.config.languages?.join(' or ')} only.`,
    );
  return (
    readInPackage(kata, path.resolve(folder, entry), label) ?? {
      ...gatherSolution(folderTree(folder, entry, kata), entry, label, kata),
      folder: path.resolve(folder),
    }
  );
}

export const studentFolder = ({ kit, name }: Kata): string => path.join(kit?.workspace ?? '.', 'solutions', name);

/** The student's solutions under `solutions/<kata>/`, without the files that these or a reference import. */
export function studentFiles(kata: Kata): string[] {
  const folder = studentFolder(kata);
  const tree = folderTree(folder, undefined, kata);
  const all = namesIn(folder).filter((name) => languageOfEntry(name) && tree.sizeOf(name) !== undefined);
  const helpers = new Set(all.length ? namesIn(folder).filter((name) => /^reference\.(py|[jt]s)$/.test(name)) : []);
  const importedBy = (name: string): string[] => importsOf(tree, name, decode(tree.read(name))?.text ?? '');
  for (const name of helpers) for (const other of importedBy(name)) helpers.add(other);
  const own = all.filter((name) => !helpers.has(name));
  const sources = sourcesOrNotebooks(tree, own, kata, starterTexts(kata));
  const imported =
    sources.length < 2 ? [] : sources.flatMap((name) => importedBy(name).filter((other) => other !== name));
  const mains = sources.filter((name) => !imported.includes(name));
  const folders = namesIn(folder).filter(
    (name) => !OFF_LIMITS.test(`${name}/`) && namesIn(path.join(folder, name)).some(languageOfEntry),
  );
  const found = [mains, sources].find(({ length }) => length > 0) ?? folders;
  return found.map((name) => path.join(folder, name));
}

function namedSolution(kata: Kata, name: string): string {
  if (statOf(name) || !kata.kit || /[\\/]/.test(name)) return name;
  const folder = studentFolder(kata);
  const all = [...new Set([...kitFiles(kata, 'reference'), ...namesIn(folder).map((file) => path.join(folder, file))])];
  const named = (isKind: (file: string) => unknown): string[] =>
    all.filter((file) => path.basename(file) === name || (path.parse(file).name === name && isKind(file)));
  const matches = named(languageOf).length ? named(languageOf) : named(languageOfEntry);
  if (matches.length > 1 && name !== 'reference')
    throw new KataError(`"${name}" can mean ${matches.map(shown).join(' or ')}. Add the extension.`);
  if (matches.length) return matches[0];
  const known = [
    ...namesIn('.').filter(languageOfEntry),
    ...all.map((file) => (path.extname(name) ? path.basename(file) : path.parse(file).name)),
  ];
  throw new KataError(`${name}: no such file, here or in ${shown(folder)}/.${didYouMean(name, known)}`);
}

/** The file or folder that `--solution` means or, without it, the student's one solution. Never the reference unasked. */
export function locateSolution(kata: Kata, given: string | undefined): string {
  if (given !== undefined) return namedSolution(kata, given);
  if (!kata.kit) {
    const { file } = kata.steps[0].transcript;
    if (languageOf(file) === 'python') return file;
    throw new KataError(`Name the solution to replay ${file} against, with --solution FILE.`);
  }
  const found = studentFiles(kata);
  const folder = shown(studentFolder(kata));
  if (found.length === 0)
    throw new KataError(
      `There is no solution of yours in ${folder}/ yet. Begin with "kata start ${kata.name}", or name your file with --solution FILE.`,
    );
  if (found.length > 1)
    throw new KataError(
      `${folder}/ has several solutions: ${found.map((file) => path.basename(file)).join(', ')}. Pick one, as in --solution ${path.basename(found[0])}.`,
    );
  return found[0];
}

/** The reference whose answers are the ones to write down, since it alone knows 1.0 from 1, and a tuple from a list. */
export function pythonReference(kata: Kata): string | undefined {
  return accepts(kata, 'python')
    ? kitFiles(kata, 'reference').find((file) => languageOf(file) === 'python')
    : undefined;
}

/** The solution that a transcript is written from. */
export function locateAuthority(kata: Kata, given: string = 'reference'): string {
  return (given === 'reference' ? pythonReference(kata) : undefined) ?? namedSolution(kata, given);
}
