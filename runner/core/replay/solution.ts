import type { Language } from '../languages';
import type { Limits } from '../session/session';
import { decode, withLineFeeds } from '../text/decode';
import { joinPaths } from '../text/paths';
import { byteSize } from '../text/phrases';

export interface Solution {
  /** Its main file, as reports name it. */
  label: string;
  entry: string;
  language: Language;
  files: Map<string, Uint8Array>;
  /** Those of `files` that only lie beside it, in case it opens them. */
  data?: Set<string>;
  /** The Python of a notebook's code cells. Its entry in `files` is this list as JSON. */
  cells?: string[];
  folder?: string;
  hash: string;
  /** Why it cannot be loaded. */
  problem?: string;
}

/** The text of a source file, as it is measured. A binary file has none. */
export function sourceOf(bytes: Uint8Array): string | undefined {
  const decoded = decode(bytes);
  return decoded && withLineFeeds(decoded.text);
}

export const notText = (file: string): string => `${file} is a binary file, not source code. Save it as plain text.`;

export const tooLarge = (size: number, { sourceBytes }: Limits): string =>
  `The solution is too large: ${byteSize(size)} of source, and the limit is ${byteSize(sourceBytes)}.`;

/** One of a solution's files, as reports name it. */
export function labelOf({ label, entry }: Solution, file: string): string {
  if (file === entry) return label;
  return label.endsWith(entry) ? joinPaths(label.slice(0, -entry.length), file) : file;
}

/** The most that a file within the limit can weigh: UTF-16 with CRLF takes four bytes for each one that counts. */
export const maxSavedBytes = ({ sourceBytes }: Limits): number => 4 * sourceBytes + 4;
