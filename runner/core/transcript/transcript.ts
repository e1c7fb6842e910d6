export type Flag = 'ELLIPSIS' | 'NORMALIZE_WHITESPACE' | 'SKIP' | 'IGNORE_EXCEPTION_DETAIL' | 'DONT_ACCEPT_BLANKLINE';

/** A correction of one line of a transcript, from `kata.json`. */
export interface Erratum {
  line: number;
  was: string;
  now: string;
  why: string;
}

export interface Example {
  /** The line of its prompt in the original file. */
  line: number;
  source: string;
  /** The text under the prompt as written, traceback included. Each line ends in a line feed. */
  want: string;
  /** The part of `want` that is to be printed. */
  wantOutput: string;
  /** `Name: message`, where `want` ends in a traceback. */
  wantException?: string;
  flags: Flag[];
  check?: string;
  repeat?: number;
  /** Set for a notebook or IPython cell, in which only the last expression is echoed. */
  cell?: number;
  /** What it shows is not known, so its `want` and its flags let any output pass. */
  isUnjudged?: boolean;
  /** The docstring that it stands in. */
  section?: string;
  /** The prose right after the blank line that ended `want`, which may have been meant as output. */
  afterBlank?: string;
  /** Where `want` stands in the file, for rewriting it: the lines from `wantLine` up to, but without, `endLine`. */
  place?: { wantLine: number; endLine: number; indent: string };
  errata?: Erratum[];
}

export interface Transcript {
  file: string;
  examples: Example[];
  warnings: string[];
}

/** A line of text, with its number in the original file. */
export interface Line {
  number: number;
  text: string;
}
