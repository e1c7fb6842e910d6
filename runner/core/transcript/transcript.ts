export type Flag = 'ELLIPSIS' | 'NORMALIZE_WHITESPACE' | 'SKIP' | 'IGNORE_EXCEPTION_DETAIL' | 'DONT_ACCEPT_BLANKLINE';

/** A correction of one line of a transcript, from `kata.json`. */
export interface Erratum {
  line: number;
  was: string;
  now: string;
  why: string;
}

/** What is typed, or piped in, while an example runs. It is fixed before the solution starts. */
export interface Input {
  answers: string[];
  /** `live` is typed too, by someone who is still there: a read past the last answer ends the run at once. */
  mode: 'typed' | 'piped' | 'live';
}

/** A command that runs the solution as the main program. */
export interface CommandLine {
  /** The file's name as the command has it, which need not be the solution's. */
  script: string;
  args: string[];
  /** Set for `$ cat`: nothing is run, and this file of the working folder is printed. Without it, the status is 1. */
  shownFile?: string;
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
  /** Set on a `$` line, whose `source` is then no Python. */
  command?: CommandLine;
  input?: Input;
  /** The status that a program must end with, if that is not 0. */
  exit?: number;
  /** The text in front of an answer is not judged. */
  takesAnyPrompt?: boolean;
  /** Set for a notebook or IPython cell, in which only the last expression is echoed. */
  cell?: number;
  /** Its source is run as a main program's is: it may be many statements, and none is echoed. */
  isScript?: boolean;
  /** Its log stops before the program does, so what follows is not judged. */
  isPartial?: boolean;
  /** What it shows is not known, so its `want` and its flags let any output pass. */
  isUnjudged?: boolean;
  /** It runs for what it leaves behind: neither its output nor an exception fails it. */
  isSetup?: boolean;
  /** Its page says that students are not to see it. */
  isMarkedHidden?: boolean;
  /** What it starts afresh with: its docstring, its case of an ok test, or its group of Sphinx's. */
  section?: string;
  /** What its section is worth, where its page says so. */
  points?: number;
  /** The prose right after the blank line that ended `want`, which may have been meant as output. */
  afterBlank?: string;
  /** Where `want` stands in the file, for rewriting it: the lines from `wantLine` up to, but without, `endLine`. */
  place?: { wantLine: number; endLine: number; indent: string };
  errata?: Erratum[];
}

export interface StepRules {
  /** A regular expression for lines that are commentary. */
  ignore?: string;
  flags?: Flag[];
  prompts?: 'exact' | 'any';
}

export interface Transcript {
  file: string;
  examples: Example[];
  warnings: string[];
  /** The unknown directives that `warnings` tells of, each once. */
  unknownDirectives?: Set<string>;
  /** What its step says of all its examples. */
  rules?: StepRules;
}
