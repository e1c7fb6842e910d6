import { KataError } from '../../core/fault';
import { oncePer } from '../../core/maps';
import { splitLines } from '../../core/text/decode';
import type { Erratum, Example } from '../../core/transcript/transcript';
import { isFile, readText, shown } from '../../system/disk/read';
import { parsedPage } from './drafts';

/** The page that a kata's steps were taken from. */
export interface Origin {
  page: string;
  excerpt?: string;
  /** Adding it again corrects the steps. */
  isFollowed?: boolean;
}

const contentOf = oncePer(({ page, excerpt }: Origin): { lines: string[]; examples: Example[] } => {
  const parsed = parsedPage(page, excerpt);
  return {
    lines: splitLines(excerpt ?? readText(page).text),
    examples: parsed instanceof KataError ? [] : parsed.examples,
  };
});

/** Where the page has a step's example, or the text that an erratum would replace in it. */
export function placeOnPage(origin: Origin, example: Example, erratum?: Erratum): string | undefined {
  const { page } = origin;
  if (!isFile(page)) return undefined;
  const { lines, examples } = contentOf(origin);
  const showing = lines.flatMap((text, index) => (erratum && text.includes(erratum.was.trim()) ? index + 1 : []));
  const same = examples.find(({ source, want }) => source === example.source && want === example.want);
  if (!same) return example.command && showing.length === 1 ? `${shown(page)}:${showing[0]}` : undefined;
  const line = same.line + (erratum?.line ?? example.line) - example.line;
  return `${shown(page)}:${showing.includes(line) ? line : same.line}`;
}
