import path from 'node:path';
import type { Kata } from '../../core/replay/kata';
import { nameUsageOf } from '../../core/python/syntax/usage';
import { decode } from '../../core/text/decode';
import { type Tree, importsOf, languageOf } from './solution';

const TOOLING = /(^|\/)(conftest|setup|test_[^/]*|[^/]*[._](test|spec|config))\.\w+$/i;
const MAX_READ_BYTES = 4e6;

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const stemOf = (file: string): string => plain(path.posix.parse(file).name);

/** Remembered, since a whole class is graded against the one kata. */
const definitions = new WeakMap<Kata, RegExp>();

/** The classes and functions that the transcripts call. */
function calledNames(kata: Kata): string[] {
  const sources = kata.steps.flatMap(({ transcript }) => transcript.examples.slice(0, 200).map(({ source }) => source));
  const called = [...new Set(sources)].flatMap((source) => [...nameUsageOf(source).called]);
  return [...new Set(called)].filter((name) => name !== 'print' && /^\p{ID_Continue}+$/u.test(name));
}

/** Matches the definition of one of them, in any language, even in a file that does not parse. */
function definitionPattern(kata: Kata): RegExp {
  const pattern =
    definitions.get(kata) ??
    new RegExp(
      `\\b(class|def|function\\*?|const|let|var)\\s+(${calledNames(kata).join('|') || '$^'})(?!\\p{ID_Continue})`,
      'u',
    );
  definitions.set(kata, pattern);
  return pattern;
}

/**
 * The main file among several: one, or all that no rule tells apart.
 * The rules are those of docs/grading.md, each applied only where it leaves a candidate.
 */
export function entryCandidates(tree: Tree, files: string[], kata: Kata, starters: string[]): string[] {
  let candidates = files.filter(languageOf);
  if (candidates.length < 2) return candidates;
  const sourceOf = (file: string): string =>
    (tree.sizeOf(file) ?? 0) > MAX_READ_BYTES ? '' : (decode(tree.read(file))?.text ?? '');
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  const untouched = new Set(starters.map(squeezed));
  const imported = new Set(
    candidates.flatMap((file) => importsOf(tree, file, sourceOf(file)).filter((other) => other !== file)),
  );
  const rules: ((file: string) => boolean)[] = [
    (file) => !TOOLING.test(file),
    (file) => !untouched.has(squeezed(sourceOf(file))),
    (file) => `/${file}`.includes(`/solutions/${kata.name}/`),
    (file) => definitionPattern(kata).test(sourceOf(file)),
    (file) => stemOf(file) === plain(kata.name),
    ...['student', 'solution', 'main', 'index'].map((name) => (file: string) => stemOf(file) === name),
    (file) => !imported.has(file),
    (file) =>
      !/\.js$/.test(file) ||
      !candidates.some((other) => other !== file && /\.ts$/.test(other) && stemOf(other) === stemOf(file)),
  ];
  for (const rule of rules) {
    if (candidates.length === 1) break;
    const kept = candidates.filter(rule);
    if (kept.length) candidates = kept;
  }
  return candidates;
}
