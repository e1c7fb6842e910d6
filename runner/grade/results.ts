import type { Place } from '../core/fault';
import type { Kata } from '../core/replay/kata';
import { type RunResult, type StepResult, total } from '../core/replay/result';
import type { Limits } from '../core/session/session';
import type { Roster } from './roster/roster';
import type { Excerpt, Source } from './run/excerpts';

/** One student's row. An `ungraded` one has no score, and needs a person. */
export interface Submission extends Partial<Omit<RunResult, 'status' | 'steps' | 'maxScore'>> {
  student: string;
  /** Their number on the platform or the roster. */
  id?: string;
  status: 'passed' | 'failed' | 'ungraded';
  maxScore: number;
  steps: StepResult[];
  /** Why nothing was run, or why the run could not be judged. */
  problem?: string;
  /** Why the mark may be wrong, through no fault of the student's. */
  warning?: string;
  /** Where a run that could not be judged went wrong. */
  fault?: Place;
  /** The solution's source, in a row that did not pass. */
  code?: Excerpt[];
  /** What is compared with the others' work. The first release did not keep it. */
  source?: Source;
  /** Those that the roster has them in. */
  groups?: string[];
  /** When it was handed in, as the download has it: `2026-09-24T21:26:03`, with a zone only if one is known. */
  submittedAt?: string;
  /** Canvas's number for the last of the files. It tells no time, but a later upload has a higher one. */
  upload?: number;
  /** The deadline that Moodle gave this student, in the form of `submittedAt`. */
  extension?: string;
  /** By the platform's mark, or by `--due`. */
  late?: true;
  /** The platform's mark, where a deadline says otherwise. */
  markedLate?: boolean;
  /** This student's own deadline, as the overrides give it. */
  due?: string;
  /** What the overrides say of its lateness, which counts before any time or mark. */
  arrived?: 'late' | 'on time';
  /** The solution that the overrides named when it was graded. */
  chosen?: string;
  /** The percentage that its lateness costs. */
  latePenalty?: number;
  /** What the steps gave, where an override or a penalty changed `score`. */
  autoScore?: number;
  adjustments?: { points: number; why: string }[];
  /** It came into the marks folder with `--single`. */
  single?: true;
  /** A hash of each earlier attempt that the marks folder has had. */
  supersedes?: string[];
}

/** A row as it is stored. A week's has a part for each kata, in order. */
export interface Row extends Submission {
  parts?: Submission[];
}

/** The rules that marks were made with. For a file, it has a hash of what that says. */
export interface GradedWith {
  roster?: string;
  column?: string;
  due?: number;
  utcOffset?: number;
  latePenalty?: number;
  overrides?: string;
}

export interface ClassHeader {
  formatVersion: 1;
  kata: string;
  title: string;
  maxScore: number;
  steps: { id: string; maxScore: number; hidden?: true }[];
  seed: number;
  limits: Limits;
  hashes: { kata: string };
  /** `class` is a hash of all students' names, so that shards of different classes are not merged. */
  shard?: { index: number; count: number; class: string };
  rules?: GradedWith;
  /** The texts that every student was given, which make no work alike. */
  starters?: string[];
  /** Those of a week, whose own `kata` is the group's name. */
  katas?: ClassHeader[];
}

/** A mark that differs from the last run's. A score is absent where the student was, or is, ungraded. */
export interface Move {
  student: string;
  from?: number;
  to?: number;
  /** The steps whose score changed. */
  steps: string[];
}

/** Some bytes of a file. */
export interface Stretch {
  offset: number;
  length: number;
}

/** A gradebook's rows in an open file, in order. */
export interface Location {
  descriptor: number;
  wholes: Stretch[];
  briefs: Stretch[];
}

/** A graded class. The submissions may be gone through any number of times, and are never all in memory. */
export interface Gradebook {
  header: ClassHeader;
  count: number;
  submissions: Iterable<Submission>;
  /** The same, each as JSON. */
  texts: Iterable<string>;
  /** The same, without the texts of the examples that passed. */
  briefs?: Iterable<Submission>;
  /** Where the rows lie, for another thread to read them. */
  locate?(): Location;
  /** Set where there was an earlier run to compare with. */
  moves?: Move[];
  /** Where the submissions are a week's totals: each kata's marks, of the same students in the same order. */
  parts?: Gradebook[];
  roster?: Roster;
  /** The roster's column that `--column` names. */
  column?: string;
}

export function headerOf({ name, config, steps, seed, limits, hash }: Kata): ClassHeader {
  return {
    formatVersion: 1,
    kata: name,
    title: config.title,
    maxScore: total(steps.map(({ points }) => points)),
    steps: steps.map(({ id, points, hidden }) => ({ id, maxScore: points, hidden: hidden || undefined })),
    seed,
    limits,
    hashes: { kata: hash },
  };
}

export function gradebookOf(header: ClassHeader, submissions: Submission[]): Gradebook {
  return { header, submissions, count: submissions.length, texts: submissions.map((each) => JSON.stringify(each)) };
}
