import { KataError } from '../fault';
import { type Family, type Language, familyOf } from '../languages';
import type { Limits } from '../session/session';
import type { Erratum, Flag, StepRules, Transcript } from '../transcript/transcript';

export const DEFAULT_SEED = 1;

type Scoring = 'all-or-nothing' | 'proportional';

/** The hidden steps that a students' copy is without. */
export interface Withheld {
  steps: number;
  points: number;
}

/** With `when`, a regular expression, it is meant for the failures that match. */
export type Hint = string | { text: string; when: string };

export const textOfHint = (hint: Hint): string => (typeof hint === 'string' ? hint : hint.text);

export interface StepConfig extends Omit<StepRules, 'flags'> {
  /** Doctest's directives, with or without their `+`. */
  flags?: string[];
  id: string;
  points?: number;
  scoring?: Scoring;
  hidden?: boolean;
  hints?: Hint[];
  errata?: Erratum[];
}

export interface ParameterConfig {
  values?: string[];
  also?: string[];
  vary?: boolean;
  min?: number;
  max?: number;
  alphabet?: string;
}

/** `kata.json`, as `kata/kata.schema.json` describes it. */
export interface KataConfig {
  $schema?: string;
  formatVersion: 1;
  title: string;
  order?: number;
  /** The week or chapter that the kata belongs to. */
  group?: string;
  credit?: string;
  module?: string;
  languages?: Language[];
  /** The built-ins, methods and modules that a solution may not use. */
  forbid?: string[];
  seed?: number;
  floatTolerance?: number;
  prompts?: StepRules['prompts'];
  scoring?: Scoring;
  withheld?: Withheld;
  play?: string[];
  limits?: Partial<Limits>;
  hunt?: { skip?: string[]; parameters?: Record<string, ParameterConfig> };
  steps?: StepConfig[];
}

export interface Kit {
  root: string;
  /** The folder that has the students' `solutions/`. For the packaged kit, the nearest with one, or the current folder. */
  workspace: string;
}

export interface Step {
  id: string;
  transcript: Transcript;
  points: number;
  /** All or nothing, by default. */
  scoring?: Scoring;
  hidden: boolean;
  hints: Hint[];
}

/** What a kata's reference needs, and so what every solution in its language gets. */
export interface Need {
  /** It passes only on the machine's own engine. */
  leavesSandbox?: boolean;
  /** In the place of the default limit. */
  timeSeconds?: number;
}

export type Needs = Partial<Record<Family, Need>>;

/** By step, the indexes of the examples at which the reference returns a value, so that printing it is wrong. */
export type Returns = Record<string, number[]>;

/** An exercise, ready to replay. Plain data, so that it can be sent to another thread. */
export interface Kata {
  name: string;
  config: KataConfig;
  /** Absent for a transcript file that is run by itself. */
  kit?: Kit;
  steps: Step[];
  /** Where `steps` has been narrowed. */
  allSteps?: Step[];
  limits: Limits;
  /** Neither `kata.json` nor the command names a time limit. */
  hasDefaultTime?: boolean;
  needs?: Needs;
  /** Without it, the host is asked when it matters. */
  returns?: Returns;
  /** A reference that the command names, in the place of the kit's. */
  referenceFile?: string;
  seed: number;
  /** For a game that is played again at each turn: what its clock starts at, every time. */
  startTime?: number;
  /** The content of `files/`. */
  files: Map<string, Uint8Array>;
  /** The content of `hidden/`, which only hidden steps get. */
  hiddenFiles?: Map<string, Uint8Array>;
  /** Its `checks.ts`, if it has one. */
  checksFile?: string;
  /** What a solution must not read. */
  secrets: string[];
  hash: string;
}

/** What a file in a language that the kata takes may end in, as in "Write reference.ts or .py". */
export const endingsOf = (kata: Kata): string =>
  [accepts(kata, 'typescript') && '.ts', accepts(kata, 'python') && '.py'].filter(Boolean).join(' or ');

export function accepts({ config: { languages } }: Kata, language: Language): boolean {
  return !languages || languages.some((each) => familyOf(each) === familyOf(language));
}

export const needOf = ({ needs }: Kata, language: Language): Need => needs?.[familyOf(language)] ?? {};

export const hasAny = ({ leavesSandbox, timeSeconds }: Need): boolean => Boolean(leavesSandbox || timeSeconds);

export const withNeed = (kata: Kata, family: Family, need: Need): Kata => ({
  ...kata,
  needs: { ...kata.needs, [family]: need },
});

/** The kata with the time limit that solutions in a language get. */
export function timedFor(kata: Kata, language: Language): Kata {
  const { timeSeconds } = needOf(kata, language);
  return timeSeconds && kata.hasDefaultTime ? { ...kata, limits: { ...kata.limits, timeSeconds } } : kata;
}

/** The kata with the working folder of one of its steps. A hidden file takes the place of a public one of its name. */
export function withFilesOf(kata: Kata, step: Step): Kata {
  return step.hidden ? { ...kata, files: new Map([...kata.files, ...(kata.hiddenFiles ?? [])]) } : kata;
}

export function rulesOf(config: KataConfig, { ignore, flags, prompts = config.prompts }: StepConfig): StepRules {
  return { ignore, prompts, flags: flags?.map((flag) => flag.replace('+', '') as Flag) };
}

/** Why a kata without steps has nothing to run. */
export const whyStepless = ({ name, config }: Pick<Kata, 'name' | 'config'>): string =>
  config.withheld
    ? `Every step of "${name}" is hidden, so only your instructor can run it.`
    : `The kata "${name}" is to be read, and has no steps to run.`;

/** With no steps, any solution would pass. */
export function refuseStepless(kata: Kata): void {
  if (kata.steps.length === 0) throw new KataError(`${whyStepless(kata)} "kata start ${kata.name}" shows it.`);
}
