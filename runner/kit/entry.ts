import path from 'node:path';
import { languageOf } from '../core/languages';
import { oncePer } from '../core/maps';
import { camelCase } from '../core/python/bridge/names';
import { type NameUsage, nameUsageOf } from '../core/python/syntax/usage';
import type { Kata } from '../core/replay/kata';
import { isStatement } from '../core/replay/outcomes';
import type { Solution } from '../core/replay/solution';
import { decode } from '../core/text/decode';
import { codeOfNotebook, isNotebook } from './notebook';
import { hasOtherWords, withoutProse, withoutComments } from './prose';
import { importsOf } from './solution';
import type { Tree } from './tree';

export const TOOLING = /(^|\/)(conftest|setup|test_[^/]*|[^/]*[._](test|spec|config))\.\w+$/i;
/** What a main file may be called in any kata, the likeliest first. */
export const USUAL_NAMES = ['student', 'solution', 'main', 'index'];
export const MAX_READ_BYTES = 4e6;
const MAX_STATEMENTS = 200;
/** In any language, even in a file that does not parse. */
export const DEFINITION =
  /\b(?:class|def|function\s*\*|function|const|let|var)(?:\s+|(?<=\*))(?=([\p{ID_Continue}$]+))/gu;
/** A class that is reached through its module, or for a static method. */
const CLASS_IN_USE = /(?<!\p{ID_Continue})\p{Lu}\p{ID_Continue}*(?=[(.])/gu;

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
export const stemOf = (file: string): string => plain(path.posix.parse(file).name);

/** Remembered, since a whole class is graded against the one kata. */
const knownUsages = oncePer<Kata, Map<string, NameUsage>>(() => new Map());

/** For each step, what its first statements do with names. */
export function usagesOf(kata: Kata): Map<string, NameUsage>[] {
  const known = knownUsages(kata);
  return kata.steps.map(({ transcript }) => {
    const statements = transcript.examples.filter(isStatement).slice(0, MAX_STATEMENTS);
    for (const { source } of statements) if (!known.has(source)) known.set(source, nameUsageOf(source));
    return new Map(statements.map(({ source }) => [source, known.get(source) as NameUsage]));
  });
}

/** The classes and functions that the transcripts call, in Python's spelling and in JavaScript's. */
export const calledNames = oncePer((kata: Kata): Set<string> => {
  const names = [...new Map(usagesOf(kata).flatMap((step) => [...step]))].flatMap(([source, usage]) => [
    ...usage.called,
    // Most statements name no class, and need not be parsed again to tell code from prose.
    ...((source.match(CLASS_IN_USE) && withoutProse(source, 'statement.py').match(CLASS_IN_USE)) ?? []),
  ]);
  return new Set(names.filter((name) => name !== 'print').flatMap((name) => [name, camelCase(name)]));
});

/** What the `$` lines call the program. */
export const scriptsOf = (kata: Kata): Set<string> =>
  new Set(
    kata.steps.flatMap(({ transcript }) =>
      transcript.examples.flatMap(({ command }) => (command ? [stemOf(command.script)] : [])),
    ),
  );

export function remembered<T>(compute: (file: string) => T): (file: string) => T {
  const known = new Map<string, T>();
  return (file) => known.get(file) ?? (known.set(file, compute(file)).get(file) as T);
}

const squeezed = (text: string, file: string): string => withoutComments(text, file).replace(/\s+/g, '');

const isAmong = (starters: string[], source: string, file: string): boolean =>
  starters.some((starter) => !hasOtherWords(source, starter) && squeezed(starter, file) === squeezed(source, file));

/** Whether a solution's main file differs from a starter in no more than its comments and spaces. */
export function isUntouched({ entry, files }: Solution, starters: string[]): boolean {
  const source = decode(files.get(entry) ?? new Uint8Array())?.text;
  return source !== undefined && isAmong(starters, source, entry);
}

export interface Reader {
  sourceOf(file: string): string;
  definedIn(file: string): string[];
  importedBy(file: string): string[];
  isStarter(file: string): boolean;
}

export function readerOf(tree: Tree, kata: Kata, starters: string[] = []): Reader {
  const sourceOf = remembered((file) => {
    if (isNotebook(file)) return codeOfNotebook(tree, file);
    return (tree.sizeOf(file) ?? 0) > MAX_READ_BYTES ? '' : (decode(tree.read(file))?.text ?? '');
  });
  const isStarter = remembered((file) => isAmong(starters, sourceOf(file), file));
  const definedIn = remembered((file) => {
    const names = Array.from(withoutProse(sourceOf(file), file).matchAll(DEFINITION), ([, name]) => name);
    return [...new Set(names)].filter((name) => calledNames(kata).has(name));
  });
  const importedBy = remembered((file) => importsOf(tree, file, sourceOf(file)).filter((other) => other !== file));
  return { sourceOf, definedIn, importedBy, isStarter };
}

/** What a file defines of the classes and functions that the transcripts call. */
export const definedByEntry = (tree: Tree, file: string, kata: Kata): string[] => readerOf(tree, kata).definedIn(file);

/** Whether a file has the name of the kata, or of its program. */
export const namesProgram = (file: string, kata: Kata): boolean =>
  stemOf(file) === plain(kata.name) || scriptsOf(kata).has(stemOf(file));

/** The source files or, where none of them can be the work and a notebook can, the notebooks. */
export function sourcesOrNotebooks(tree: Tree, files: string[], kata: Kata, starters: string[]): string[] {
  const [sources, notebooks] = [files.filter(languageOf), files.filter(isNotebook)];
  if (sources.length === 0 || notebooks.length === 0) return [...sources, ...notebooks];
  const { sourceOf, definedIn, isStarter } = readerOf(tree, kata, starters);
  const isScript = (file: string): boolean => scriptsOf(kata).has(stemOf(file));
  const written = sources.filter((file) => !isStarter(file));
  if (written.some((file) => definedIn(file).length > 0 || isScript(file))) return sources;
  const rivals = written.filter((file) => !TOOLING.test(file));
  const defined = new Set(notebooks.flatMap(definedIn));
  // A file can also have a name by an assignment or an import.
  const mentionsOne = (file: string): boolean =>
    (withoutProse(sourceOf(file), file).match(/[\p{ID_Continue}$]+/gu) ?? []).some((word) => defined.has(word));
  const isInNotebook = rivals.length === 0 || defined.size > 0 || notebooks.some(isScript);
  return isInNotebook && !rivals.some(mentionsOne) ? notebooks : sources;
}

/** Whether some source files are one program: each is joined to the rest by imports, and none repeats another's work. */
export function isOneProgram(tree: Tree, kata: Kata): boolean {
  const { definedIn, importedBy } = readerOf(tree, kata);
  const files = tree.list().filter((file) => !TOOLING.test(file) && !file.endsWith('__init__.py'));
  const defined = files.flatMap(definedIn);
  const joined = new Set(files.slice(0, 1));
  for (const file of joined)
    for (const other of files)
      if (importedBy(file).includes(other) || importedBy(other).includes(file)) joined.add(other);
  return tree.list().length > 1 && joined.size === files.length && defined.length === new Set(defined).size;
}

/** Whether a file is the `.js` that a compiler would make of another. */
export const isCompiledFrom = (file: string, other: string): boolean =>
  /\.js$/.test(file) && /\.ts$/.test(other) && stemOf(other) === stemOf(file);

/** Applies each rule that leaves a candidate, until one is left. */
export function narrowedDown(names: string[], rules: ((name: string) => boolean)[]): string[] {
  return rules.reduce((left, rule) => {
    const kept = left.length > 1 ? left.filter(rule) : left;
    return kept.length ? kept : left;
  }, names);
}

/**
 * The main file among several: one, or all that no rule tells apart.
 * The rules go from the surest sign to the weakest, and each is applied only where it leaves a candidate.
 */
export function entryCandidates(tree: Tree, files: string[], kata: Kata, starters: string[]): string[] {
  const candidates = sourcesOrNotebooks(tree, files, kata, starters);
  if (candidates.length < 2) return candidates;
  const { definedIn, importedBy, isStarter } = readerOf(tree, kata, starters);
  const imported = new Set(candidates.flatMap(importedBy));
  const classes = [...calledNames(kata)].filter((name) => /^\p{Lu}/u.test(name)).map(plain);
  const definesAll = (file: string): boolean =>
    candidates.flatMap(definedIn).every((name) => definedIn(file).includes(name));
  const rules: ((file: string) => boolean)[] = [
    (file) => !TOOLING.test(file),
    (file) => !isStarter(file),
    (file) => `/${file}`.includes(`/solutions/${kata.name}/`),
    (file) => definedIn(file).length > 0,
    (file) => scriptsOf(kata).has(stemOf(file)),
    (file) => stemOf(file) === plain(kata.name),
    (file) => classes.includes(stemOf(file)) && definesAll(file),
    ...USUAL_NAMES.map((name) => (file: string) => stemOf(file) === name),
    (file) => !imported.has(file),
    (file) => !candidates.some((other) => isCompiledFrom(file, other)),
    (file) => classes.includes(stemOf(file)),
  ];
  return narrowedDown(candidates, rules);
}
