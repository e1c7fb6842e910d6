import { nameUsageOf } from '../core/python/syntax/usage';
import type { Example } from '../core/transcript/transcript';
import { promptLines, wantLines, withFlags } from '../core/transcript/write';

export interface Draft {
  name: string;
  extension: '.txt' | '.md';
  text: string;
}

/** For each example, whether it or a later one needs a name that an earlier one made. */
function dependsOnEarlier(examples: Example[]): boolean[] {
  const madeAt = new Map<string, number>();
  const earliest = examples.map(({ source, command }, index) => {
    const { read, bound } = nameUsageOf(command ? '' : source);
    const first = [...read].reduce((least, name) => Math.min(least, madeAt.get(name) ?? index), index);
    for (const name of bound) madeAt.set(name, index);
    return first;
  });
  for (let index = earliest.length - 2; index >= 0; index--)
    earliest[index] = Math.min(earliest[index], earliest[index + 1]);
  return earliest.map((first, index) => first < index);
}

function groupsOf(examples: Example[], lines: string[]): Example[][] {
  const isDependent = dependsOnEarlier(examples);
  const groups: Example[][] = [];
  examples.forEach((example, index) => {
    const previous = examples[index - 1];
    const between = previous ? lines.slice((previous.place?.endLine ?? previous.line + 1) - 1, example.line - 1) : [];
    const hasProse = previous?.place
      ? between.some((line) => line.trim() !== '' && !/^\s*>>>/.test(line))
      : between.some((line) => /^\s*(```|~~~|#)|"markdown"/.test(line));
    const startsStep =
      !previous ||
      example.section !== previous.section ||
      (hasProse && !isDependent[index] && groups[groups.length - 1].some(({ want }) => want));
    if (startsStep) groups.push([]);
    groups[groups.length - 1].push(example);
  });
  return groups;
}

function exampleLines(
  { line, source, want, cell, place, flags, isUnjudged, command }: Example,
  lines: string[],
): string[] {
  if (command) return [...promptLines(source, true), ...wantLines(want, true)];
  if (place && lines[line - 1].startsWith(`${place.indent}>>>`)) {
    return lines
      .slice(line - 1, place.endLine - 1)
      .map((text) => (text.startsWith(place.indent) ? text.slice(place.indent.length) : text.trimStart()));
  }
  const prompts =
    cell === undefined
      ? promptLines(source)
      : withFlags(source, isUnjudged ? flags : [])
          .split('\n')
          .map((code, index) => `${index ? '   ...:' : `In [${cell}]:`} ${code}`);
  const wanted = want.split('\n').slice(0, -1);
  return [
    ...prompts,
    ...wanted.map((text, index) => (text === '' && wanted.slice(index).join('') === '' ? '<BLANKLINE>' : text)),
  ];
}

function nameFor(examples: Example[]): string {
  const { section, source } = examples.find((example) => example.source.includes('(')) ?? examples[0];
  const word =
    section?.split('.').slice(-1)[0] ??
    /\(['"]([\p{L}\d -]{2,20})['"]/u.exec(source)?.[1] ??
    /(?!print\b)\b(\w+)\(/.exec(source)?.[1];
  return (
    word
      ?.toLowerCase()
      .replace(/[^\p{L}\d]+/gu, '-')
      .replace(/^-|-$/g, '') || 'step'
  );
}

/** Splits a page's examples into steps: at its prose, wherever what follows can stand alone. */
export function splitIntoSteps(examples: Example[], lines: string[]): Draft[] {
  return groupsOf(examples, lines).map((group) => {
    const stored = group.flatMap((example) => exampleLines(example, lines));
    const text = `${stored.join('\n')}\n`;
    // Only inside a fence does a blank line stay part of the output.
    return stored.some((line) => line.trim() === '')
      ? { name: nameFor(group), extension: '.md', text: `~~~~~python\n${text}~~~~~\n` }
      : { name: nameFor(group), extension: '.txt', text };
  });
}
