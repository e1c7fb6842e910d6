import { type Family, LANGUAGES, type Words, familyOf } from '../../languages';
import { camelCase } from '../../python/bridge/names';
import type { Frame } from '../../session/frame';
import { type Thrown, textOf } from '../../session/outcome';
import type { Failure } from '../failure';
import { type Class, type Mention, type Outline, type Routine, isOwn } from './outline';
import { type Syntax, type Unit, spans } from './tree';

/** A slip that the student's code may have. Without a place, it is where the exception arose. */
export interface Finding {
  hint?: string;
  at?: Syntax;
  /** Other code that must run for the slip to matter. */
  effect?: Syntax;
  /** The value that the slip makes, as it would be shown. */
  gives?: RegExp;
  /** The exception shows that `at` is at fault, and not the line on which it arose. */
  isProven?: true;
  /** The place, in a file that does not parse. */
  mark?: Pick<Syntax, 'unit' | 'line'>;
}

/** A rule reads the source and the symptom. Whether a finding fits the run is for `Evidence` to say. */
export type Rule = (scene: Scene) => Finding | (Finding | undefined)[] | undefined;

export interface Code {
  units: Unit[];
  /** Parses, on the first call. */
  outline(): Outline;
}

/** How a missing value shows in output and in errors. */
export const NOTHING = /\b(None|NoneType|undefined|NaN|nan)\b/;

export const NO_ATTRIBUTE = /^AttributeError: '(\w+)' object has no attribute '(\w+)'/;
export const NO_METHOD = /^TypeError: .*\.(\w+) is not a function/;

const SHOWERS = ['__str__', '__repr__', 'toString'];

export const isShower = ({ name, owner }: Routine): boolean => owner !== undefined && SHOWERS.includes(name);

const namesIn = (source: string): string[] =>
  (source.replace(/'[^'\n]*'|"[^"\n]*"|#.*/g, '').match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? []).flatMap((name) => [
    name,
    camelCase(name),
  ]);

/** A failure beside the code that it happened in. */
export class Scene {
  readonly family: Family;
  readonly words: Words;
  readonly want: string;
  /** What was shown, and the message of what was thrown. */
  readonly got: string;
  /** An exception that the example did not expect. */
  readonly thrown?: Thrown;
  private spokenNames?: string[];
  private calledRoutines?: Routine[];

  /** `earlier` holds the statements that the step ran before the failing one. */
  constructor(
    readonly failure: Failure,
    private readonly code: Code,
    readonly earlier: string[],
  ) {
    const { ending, events } = failure.outcome;
    this.family = familyOf(failure.language);
    this.words = LANGUAGES[failure.language].words;
    this.want = failure.example.want;
    this.thrown = ending.kind === 'exception' && failure.reason !== 'wrong-output' ? ending.thrown : undefined;
    this.got = textOf(events) + (this.thrown?.message ?? '');
  }

  get outline(): Outline {
    return this.code.outline();
  }

  /** Matches the last line of the traceback. */
  error(pattern: RegExp): RegExpExecArray | undefined {
    return (this.thrown && pattern.exec(`${this.thrown.name}: ${this.thrown.message.slice(0, 300)}`)) ?? undefined;
  }

  /** Matches what was shown or thrown, where the example has nothing of the kind. */
  shows(pattern: RegExp): RegExpExecArray | undefined {
    return pattern.test(this.want) ? undefined : (pattern.exec(this.got.slice(0, 10_000)) ?? undefined);
  }

  /** The example expects something, and the prompt shows nothing, as it does for None. */
  get isSilent(): boolean {
    return this.got === '' && this.want !== '' && !this.thrown;
  }

  /** The file did not start. A program has no loading, and only throws. */
  get isUnloaded(): boolean {
    const { reason, example, outcome } = this.failure;
    const isUnparsed = outcome.events.length === 0 && this.error(/^(Syntax|Indentation|Tab)Error/) !== undefined;
    return reason === 'load-error' || (Boolean(example.command) && isUnparsed);
  }

  /** The code ran as it was written: it gave an answer, or threw an exception of its own accord. */
  get isWrongAnswer(): boolean {
    if (!this.thrown) return /^(wrong-output|missing-exception)$/.test(this.failure.reason);
    const isRaised = /^\s*(if\b.*)?\b(raise|throw|assert)\b/.test(this.lineText);
    return !this.isUnloaded && isRaised && !this.error(/^(Type|Name|Reference|Attribute)Error/);
  }

  /** The innermost line of the student's on which something was thrown. */
  get place(): Frame | undefined {
    return this.thrown?.frames.find((frame) => this.unitOf(frame));
  }

  get unit(): Unit | undefined {
    return this.place && this.unitOf(this.place);
  }

  get lineText(): string {
    return this.unit?.text.split('\n')[(this.place?.line ?? 0) - 1] ?? '';
  }

  private unitOf(frame: Frame): Unit | undefined {
    return this.code.units.find(({ file, cell }) => file === frame.file && cell === frame.cell);
  }

  isAtError(node: Syntax): boolean {
    return this.place !== undefined && spans(node, this.place);
  }

  /** The names that the transcript has used so far. */
  get spoken(): string[] {
    return (this.spokenNames ??= namesIn([...this.earlier, this.failure.example.source].join('\n')));
  }

  /** Whether the transcript has asked an object for this name. */
  asksFor(name: string): boolean {
    const attributes = [...this.earlier, this.failure.example.source].join('\n').match(/(?<=\.)\w+/g) ?? [];
    return attributes.some((each) => each === name || camelCase(each) === name);
  }

  /** The functions that the failing statement itself names. */
  get called(): Routine[] {
    if (!this.calledRoutines) {
      const names = namesIn(this.failure.example.source);
      this.calledRoutines = this.outline.routines.filter((routine) => names.includes(routine.name));
    }
    return this.calledRoutines;
  }

  nodes(name: RegExp): Syntax[] {
    return this.outline.nodesNamed(name);
  }

  /** Where a class's methods mention an attribute of their own object. */
  ownMembers(owner: Class): Mention[] {
    return this.outline.members.filter((member) => isOwn(member) && ownerOf(member.routine) === owner);
  }

  /** The names of the fields that a class declares or sets. */
  fieldsOf(owner: Class): string[] {
    const set = this.ownMembers(owner).filter(({ use }) => use === 'write');
    return [...new Set([...owner.fields, ...set].map(({ name }) => name))];
  }

  classNamed(name: string | undefined): Class | undefined {
    return this.outline.classes.find((each) => each.name === name);
  }
}

/** What a scene tells of the source alone. */
export type Reading = Pick<Scene, 'family' | 'words' | 'outline' | 'nodes' | 'ownMembers' | 'fieldsOf'>;

/** A solution has many failures, and what a rule reads in its source is the same for each. */
export function readOnce<Found>(read: (source: Reading) => Found[]): (source: Reading) => Found[] {
  const known = new WeakMap<Outline, Found[]>();
  return (source) => {
    const found = known.get(source.outline) ?? read(source);
    known.set(source.outline, found);
    return found;
  };
}

/** The class whose object is `self` or `this` in a function. */
export const ownerOf = (routine: Routine | undefined): Class | undefined =>
  routine && (routine.owner ?? ownerOf(routine.outer));
