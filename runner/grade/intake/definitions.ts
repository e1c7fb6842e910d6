/* What a kata asks a solution to define, and what a file defines. */
import { camelCase } from '../../core/python/bridge/names';
import type { NameUsage } from '../../core/python/syntax/usage';
import type { Kata } from '../../core/replay/kata';
import { matchAt } from '../../core/text/match';
import { calledNames, usagesOf } from '../../kit/entry';

const NAME = String.raw`([\p{ID_Continue}$]+)`;
const DECLARED = String.raw`(?:(?:export|default|async|abstract) +)*(?:(?:class|def|const|let|var) +|function\b[ *]*)${NAME}`;
const ASSIGNED = String.raw`(?:(?:module\.)?exports\.|globalThis\.)?${NAME} *(?::[^=\n]+)?=(?![=>])`;
const OUTERMOST = new RegExp(String.raw`(?:^|; ?)(?:${DECLARED}|${ASSIGNED})`, 'gmu');
/** Each further line of a definition is indented, or closes a bracket. */
const DEFINITION_END = /\n(?=[^\s)\]}])|$/g;

/** The names that the transcripts call, read without having set them, or take from a module. */
export function wantedNames(kata: Kata): Set<string> {
  const names = usagesOf(kata).flatMap((step) => {
    const code = [...step.keys()].join('\n');
    const all = (use: keyof NameUsage): Set<string> => new Set([...step.values()].flatMap((usage) => [...usage[use]]));
    const [read, bound, local] = [all('read'), all('bound'), all('local')];
    const modules = new Set(Array.from(code.matchAll(/^import (?:\w+ as )?(\w+)/gm), ([, module]) => module));
    const members = [...code.matchAll(/(\w+)\.(\w+)/g)].flatMap(([, owner, name]) => (modules.has(owner) ? name : []));
    return [...[...read].filter((name) => !bound.has(name) && !local.has(name) && name !== 'print'), ...members];
  });
  return new Set([...calledNames(kata), ...names, ...names.map(camelCase)]);
}

/** The outermost definitions in code without its prose, each with a way to its text without spaces. */
export function definitionsIn(code: string): Map<string, () => string> {
  const textAt = (start: number): string =>
    code.slice(start, matchAt(DEFINITION_END, code, start)?.index).replace(/\s+/g, '');
  return new Map(
    Array.from(code.matchAll(OUTERMOST), ({ 1: declared, 2: assigned, index }) => [
      declared ?? assigned,
      (): string => textAt(index),
    ]),
  );
}
