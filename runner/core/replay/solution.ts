import type { Language } from '../session/session';

export interface Solution {
  /** Its main file, as reports name it. */
  label: string;
  entry: string;
  language: Language;
  files: Map<string, Uint8Array>;
  /** The Python of a notebook's code cells. Its entry in `files` is this list as JSON. */
  cells?: string[];
  folder?: string;
  hash: string;
  /** Why it cannot be loaded. */
  problem?: string;
}
