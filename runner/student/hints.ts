import path from 'node:path';
import { type Style, wrapped } from '../core/render/style';
import type { Kata, Step } from '../core/replay/kata';
import { readText } from '../node/disk/read';
import { writeAtomically } from '../node/disk/write';
import { studentFolder } from '../node/kit/locate';

function countsIn(file: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(readText(file).text)) as Record<string, unknown>;
  } catch {
    return {};
  }
}

/** Counts one more hint of a step as given, and returns how many that makes. */
export function revealHint(kata: Kata, { id, hints, hidden }: Step): number {
  if (hidden || hints.length === 0) return 0;
  const file = path.join(studentFolder(kata), '.hints.json');
  const counts = countsIn(file);
  const count = Math.min(hints.length, Math.max(Number(counts[id]) || 0, 0) + 1);
  writeAtomically(file, `${JSON.stringify({ ...counts, [id]: count })}\n`);
  return count;
}

export function hintLines({ id, hints, hidden }: Step, count: number, { colors, columns }: Style): string[] {
  if (count === 0)
    return [
      hidden
        ? `The step ${id} is hidden, and has no hints to show. Read the assignment again.`
        : `The step ${id} has no hints.`,
    ];
  const lines = hints
    .slice(0, count)
    .flatMap((hint, index) =>
      wrapped(hint, columns - 6).map((line, row) => `${row ? '    ' : `${index + 1}.`.padStart(3).padEnd(4)}${line}`),
    );
  return [colors.yellow(`Hints for ${id}, ${count} of ${hints.length}:`), ...lines];
}
