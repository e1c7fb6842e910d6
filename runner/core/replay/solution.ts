import type { Language } from '../session/session';

export interface Solution {
  /** Its main file, as reports name it. */
  label: string;
  entry: string;
  language: Language;
  files: Map<string, Uint8Array>;
  folder?: string;
  hash: string;
  /** Why it cannot be loaded. */
  problem?: string;
}
