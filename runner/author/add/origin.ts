import { KataError } from '../../core/fault';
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

/** Where the page has a step's example, or the text that an erratum would replace in it. */
export function placeOnPage({ page, excerpt }: Origin, example: Example, erratum?: Erratum): string | undefined {
  if (!isFile(page)) return undefined;
  const lines = splitLines(excerpt ?? readText(page).text);
  const showing = lines.flatMap((text, index) => (erratum && text.includes(erratum.was.trim()) ? index + 1 : []));
  const parsed = parsedPage(page, excerpt);
  const examples = parsed instanceof KataError ? [] : parsed.examples;
  const same = examples.find(({ source, want }) => source === example.source && want === example.want);
  if (!same) return example.command && showing.length === 1 ? `${shown(page)}:${showing[0]}` : undefined;
  const line = same.line + (erratum?.line ?? example.line) - example.line;
  return `${shown(page)}:${showing.includes(line) ? line : same.line}`;
}
