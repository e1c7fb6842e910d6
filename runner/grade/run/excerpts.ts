import { type Language, languageOf } from '../../core/languages';
import type { StepResult } from '../../core/replay/result';
import { type Solution, labelOf } from '../../core/replay/solution';
import { decode, splitLines, withLineFeeds } from '../../core/text/decode';
import { clipped } from '../../core/text/phrases';

/** A source file or a notebook's cell: all of it, or as much as a row has room for. */
export interface Excerpt {
  /** As frames name it. */
  file: string;
  cell?: number;
  /** The number of the first line of `text`. */
  line: number;
  text: string;
  /** How many lines follow it. */
  more?: number;
}

/** A solution's files or cells. Unlike its excerpts, each is whole, so that it parses. */
export interface Source {
  language: Language;
  parts: Pick<Excerpt, 'file' | 'cell' | 'text'>[];
}

interface Part {
  file: string;
  cell?: number;
  read(): string;
}

const MAX_CHARACTERS = 20_000;
const MAX_SOURCE_CHARACTERS = 100_000;
const MAX_PARTS = 100;
const MAX_LINE_LENGTH = 300;
const MAX_FILE_BYTES = 4e6;
const LINES_BEFORE = 30;

/** A file that only lies beside the solution may be another kata's. With `failing`, it counts if a failure is in it. */
function partsOf(solution: Solution, failing: string[] = []): Part[] {
  const { label, entry, files, cells, data } = solution;
  return [...files].flatMap(([file, bytes]): Part[] => {
    if (file === entry && cells)
      return cells.flatMap((text, index) => (text.trim() ? { file: label, cell: index + 1, read: () => text } : []));
    if (!languageOf(file) || bytes.length > MAX_FILE_BYTES) return [];
    if (data?.has(file) && !failing.includes(labelOf(solution, file))) return [];
    return [{ file: labelOf(solution, file), read: () => decode(bytes)?.text ?? '' }];
  });
}

function excerptOf({ file, cell, read }: Part, room: number, failingLine: number = 1): Excerpt {
  const source = read().trimEnd();
  const lines = splitLines(source);
  const start = source.length <= room ? 0 : Math.max(0, failingLine - 1 - LINES_BEFORE);
  const kept: string[] = [];
  for (let left = room; start + kept.length < lines.length;) {
    const line = clipped(lines[start + kept.length], MAX_LINE_LENGTH);
    if (line.length > left) break;
    left -= line.length + 1;
    kept.push(line);
  }
  return { file, cell, line: start + 1, text: kept.join('\n'), more: lines.length - start - kept.length || undefined };
}

/** A solution's code, to be kept with its row. Where not all fits, the parts that failed come first. */
export function excerptsOf(solution: Solution, steps: StepResult[]): Excerpt[] {
  const frames = steps.flatMap(({ examples }) => examples.flatMap((example) => example.frames?.[0] ?? []));
  const failing = frames.map(({ file }) => file);
  const parts = partsOf(solution, failing).map((part, index) => ({
    part,
    index,
    line: frames.find(({ file, cell }) => file === part.file && cell === part.cell)?.line,
  }));
  parts.sort((a, b) => Number(a.line === undefined) - Number(b.line === undefined));
  const kept: { index: number; excerpt: Excerpt }[] = [];
  let room = MAX_CHARACTERS;
  for (const { part, index, line } of parts.slice(0, MAX_PARTS)) {
    const excerpt = excerptOf(part, room, line);
    room -= excerpt.text.length;
    if (excerpt.text || excerpt.more) kept.push({ index, excerpt });
    if (excerpt.more) break;
  }
  return kept.sort((a, b) => a.index - b.index).map(({ excerpt }) => excerpt);
}

/** The parts of a solution that a row has room for. */
export function keptSource(solution: Solution): Source {
  let room = MAX_SOURCE_CHARACTERS;
  const parts = partsOf(solution).flatMap(({ file, cell, read }) => {
    const text = withLineFeeds(read()).trimEnd();
    if (text.length > room) return [];
    room -= text.length;
    return [{ file, cell, text }];
  });
  return { language: solution.language, parts };
}
