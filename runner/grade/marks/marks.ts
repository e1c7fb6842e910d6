import path from 'node:path';
import { KataError } from '../../core/fault';
import { firstFew } from '../../core/text/phrases';
import { unusedName } from '../../system/disk/names';
import { isFile, shown } from '../../system/disk/read';
import { SAY_WHEN, notesOnTimes, withKnownLateness } from '../intake/lateness';
import type { Student } from '../intake/students';
import type { ClassHeader, GradedWith, Gradebook, Row, Submission } from '../results';
import { type Roster, readRoster } from '../roster/roster';
import { Spool } from '../spool';
import { abreast, rowsOf, weekHeader } from '../week';
import { adjusted, notesOnOverrides, refuseUntimed, withLateness } from './adjust';
import { arrivalOf, isRepeated, keepsArrival } from './attempts';
import { type Conditions, notesOnConditions, withConditionsOf } from './conditions';
import { type Earlier, readEarlier } from './earlier';
import type { MarksFolder } from './folder';
import { type Incoming, Joining, type Marked, type Marking, type Place, type Source } from './joining';
import { GRADE_AGAIN, hasWork, isOfFile, withoutMark } from './kept';
import { MixUps } from './mix-ups';
import { type Override, about, arrivalIn, fileIn, overridesByName, readOverrides, withSolution } from './overrides';
import { katasOf, partsOf, totalOf } from './parts';
import { type Person, paired } from './people';
import {
  type Remembered,
  type RuleFlags,
  type Rules,
  gradedWith,
  hashOfOverrides,
  inForce,
  notesOn,
  recalled,
  withFlags,
  withMerged,
} from './rules';
import { refuseMixing } from './week-folder';

const FILE_CHANGED = `The "file" in the overrides has changed since this work was graded. ${GRADE_AGAIN}`;

export interface MarksOptions {
  folder?: MarksFolder;
  flags: RuleFlags;
  source: Source;
  /** Set where solutions are run. */
  conditions?: Conditions;
  /** How many cores to use, if not all. */
  jobs?: number;
  onNote(text: string): void;
}

const whoseOf = (row: Row): Student & { isAtWork: boolean } => ({
  name: row.student,
  id: row.id,
  parts: [],
  isAtWork: hasWork(row),
});

/** Turns what was graded now into the marks that count: with the marks folder's other rows, lateness and overrides. */
export class Marks {
  readonly folder?: MarksFolder;
  /** Those of this run. */
  readonly rules: Rules;
  readonly roster?: Roster;
  /** Those of the rows that stay, and of the next run. One student's extension is not the class's new deadline. */
  readonly remembered: Remembered;
  private readonly isOne: boolean;
  private readonly isPartial: boolean;
  private readonly hasNewLateRule: boolean;
  /** Absent for the rows that stay where those keep the adjustments that they have. */
  private readonly overrides: { graded: Override[]; kept?: Override[] };
  private overridesOf = { graded: new Map<string, Override[]>(), kept: new Map<string, Override[]>() };
  private readonly earlier: Earlier;
  private platform?: string;
  /** By the name in this run: how the marks folder names them, their row there, and the katas for which nothing came. */
  private readonly places = new Map<string, Place>();

  private constructor(
    readonly header: ClassHeader,
    private readonly options: MarksOptions,
    /** The marks folder's rows, and after them the new ones. */
    private readonly spool: Spool,
  ) {
    const { flags, source, folder, conditions, onNote } = options;
    const place = folder?.place;
    this.folder = folder;
    this.isOne = source === 'student' || source === 'single';
    this.isPartial = this.isOne || source === 'update';
    if (place !== undefined) refuseMixing(place, header);
    this.earlier = readEarlier(header, spool, { folder: place, isPartial: this.isPartial, onNote });
    const { header: earlierHeader, isOtherKata } = this.earlier;
    if (conditions && place !== undefined)
      notesOnConditions(earlierHeader, header, conditions, { place, isPartial: this.isPartial }).forEach(onNote);
    const own = folder ? recalled(folder, { told: earlierHeader?.rules, isOtherKata }) : {};
    const last = source === 'shards' ? withMerged(own, header.rules, place ?? '') : own;
    const wanted = withFlags(last, flags, place);
    this.rules = inForce(wanted, flags, place ?? '', source !== 'shards' && source !== 'results');
    this.remembered = this.isOne ? withFlags(last, {}, place) : wanted;
    this.hasNewLateRule = this.remembered.due !== last.due || this.remembered.latePenalty !== last.latePenalty;
    this.roster = this.rules.roster === undefined ? undefined : readRoster(this.rules.roster);
    this.overrides = this.overridesInForce();
    for (const text of place === undefined ? [] : notesOn(this.rules, place)) onNote(text);
  }

  static async lend<T>(header: ClassHeader, options: MarksOptions, use: (marks: Marks) => Promise<T>): Promise<T> {
    const spool = new Spool();
    try {
      return await use(new Marks(header, options, spool));
    } finally {
      spool.close();
    }
  }

  get jobs(): number | undefined {
    return this.options.jobs;
  }

  /** Whether the marks folder has results to go by. */
  get hasEarlier(): boolean {
    return this.earlier.header !== undefined;
  }

  private overridesInForce(): Marks['overrides'] {
    const { header, rules, remembered } = this;
    const { flags, source } = this.options;
    const graded = rules.overrides === undefined ? [] : readOverrides(rules.overrides, header);
    if (this.isOne && flags.overrides !== undefined) {
      const file = remembered.overrides;
      return {
        graded,
        kept: typeof file === 'string' && isFile(file) ? readOverrides(file, header) : undefined,
      };
    }
    const theirs = source === 'shards' && flags.overrides === undefined ? header.rules?.overrides : undefined;
    if (theirs && rules.overrides !== undefined && theirs !== hashOfOverrides(graded))
      throw new KataError(
        `These reports were graded with other overrides than ${shown(rules.overrides)}. Say with --overrides which file counts.`,
      );
    return { graded, kept: (rules.overrides ?? flags.overrides) === undefined ? undefined : graded };
  }

  /** Takes note of who is in the class, so that an override of nobody is refused before any grading. */
  enrol(students: Student[], platform?: string): Student[] {
    const { isPartial, roster } = this;
    this.platform = platform;
    const { people: earlier } = this.earlier;
    const rows = paired(students, earlier, isPartial ? 'part' : 'class');
    const found = new Set(rows);
    const staying = earlier.filter(({ isSingle }, row) => isPartial || (isSingle && !found.has(row)));
    const people = new Map<string, Person>(staying.map((person) => [person.name, person]));
    students.forEach(({ name, id }, index) => {
      const row = rows[index];
      const known = isPartial && row !== undefined ? earlier[row] : undefined;
      const distinct = people.has(name) && id ? `${name} (${id})` : name;
      const person = { name: known?.name ?? unusedName(distinct, (each) => people.has(each)), id: known?.id ?? id };
      people.set(person.name, person);
      this.places.set(name, { ...person, row, missing: new Set(), chosen: new Set() });
    });
    this.overridesOf = {
      graded: overridesByName(this.overrides.graded, [...people.values()], roster?.enrolled),
      kept: overridesByName(this.overrides.kept ?? [], [...people.values()], roster?.enrolled),
    };
    const enrolled = this.dated(students, platform).map((student) => {
      const place = this.places.get(student.name);
      const overrides = this.overridesOfGraded(student);
      const byKata = new Map<string, Student>();
      for (const { kata } of katasOf(this.header)) {
        const { own, bearing } = this.overridesFor(kata, overrides);
        refuseUntimed(student, this.rules, bearing);
        const file = fileIn(own);
        if (file !== undefined) byKata.set(kata, withSolution(student, file, path.dirname(this.rules.overrides ?? '')));
        if (file !== undefined) place?.chosen.add(kata);
        if ((byKata.get(kata) ?? student).parts.length === 0) place?.missing.add(kata);
      }
      if (byKata.size === 0) return student;
      return byKata.get(this.header.kata) ?? { ...student, byKata };
    });
    const isDatedBefore = (index: number): boolean =>
      students[index].parts.length === 0 && Boolean(earlier[rows[index] ?? -1]?.isDated);
    this.noteUndated(enrolled.filter((_, index) => !isDatedBefore(index)));
    return enrolled;
  }

  private overridesOfGraded({ name }: Student): Override[] {
    return this.overridesOf.graded.get(this.nameOf(name)) ?? [];
  }

  /** An override that says how work arrived is as good as the platform's mark. */
  private dated(students: Student[], platform: string | undefined): Student[] {
    const { source, flags } = this.options;
    const told = students.map((student) =>
      arrivalIn(this.overridesOfGraded(student))
        ? { ...student, hasLateMark: true, isUnrecorded: false, hasBorrowedTime: false }
        : student,
    );
    // Work that comes by another way seldom has a time, and the class's penalty is no reason to turn it away.
    if (source === 'single' && flags.latePenalty === undefined) return told;
    return withKnownLateness(told, this.rules, platform);
  }

  /** Of a student's overrides, those of one kata, and those that bear on its lateness. A kata's own `due` comes first. */
  private overridesFor(kata: string, overrides: Override[]): { own: Override[]; bearing: Override[] } {
    if (!this.header.katas) return { own: overrides, bearing: overrides };
    const own = about(overrides, kata);
    return { own, bearing: [...own, ...about(overrides, undefined)] };
  }

  private noteUndated(students: Student[]): void {
    const { rules, header, options } = this;
    // A deadline that is given for a download without any times has its own note.
    const isIdle = options.flags.due && students.every(({ submittedAt }) => submittedAt === undefined);
    if (!(rules.latePenalty || (rules.due !== undefined && !isIdle))) return;
    const inPart = header.katas ? ' If only one exercise was late, name it in the column "kata".' : '';
    const named = students.map((student) => ({ ...student, name: this.nameOf(student.name) }));
    for (const note of notesOnTimes(named, rules)) options.onNote(`${note}\n${SAY_WHEN}.${inPart}`);
  }

  private withOverrides(row: Submission, overrides: Override[]): Submission {
    const result = adjusted(row, overrides);
    for (const note of notesOnOverrides(row, result, overrides)) this.options.onNote(note);
    return result;
  }

  /** A part that was marked before. Its lateness is judged anew once its deadline, its arrival or the penalty is another. */
  private kept(stored: Submission, kata: ClassHeader): Submission {
    const { own, bearing } = this.overridesFor(kata.kata, this.overridesOf.kept.get(stored.student) ?? []);
    const isOfOtherFile = this.overrides.kept && !isOfFile(stored, fileIn(own));
    const row = isOfOtherFile ? withoutMark(stored, kata, FILE_CHANGED) : stored;
    const isAsBefore = bearing.find(({ due }) => due)?.due === row.due && arrivalIn(bearing) === row.arrived;
    if ((this.overrides.kept && !isAsBefore) || this.hasNewLateRule)
      return this.withOverrides(withLateness(row, this.remembered, bearing), own);
    return this.overrides.kept ? this.withOverrides(row, own) : row;
  }

  /** The row of parts that are marked. Where none was graded now, `stored` is the row that they come from. */
  private whole(parts: Submission[], stored?: Row): Row {
    if (!this.header.katas) return parts[0];
    const sum = totalOf(parts, this.header);
    const latePenalty = parts.find((part) => part.latePenalty)?.latePenalty;
    if (stored?.adjustments && !this.overrides.kept && stored.autoScore === sum.score) {
      const { status, score, autoScore, adjustments } = stored;
      return { ...sum, status, score, autoScore, adjustments, latePenalty, parts };
    }
    const overrides = about(this.overridesOf[stored ? 'kept' : 'graded'].get(sum.student) ?? [], undefined);
    return { ...this.withOverrides(sum, overrides), latePenalty, parts };
  }

  /** The marks of rows that were graded now, from a gradebook for each kata. */
  ofGraded(graded: Gradebook[]): Marked {
    const katas = graded.map((each) => ({ ...each.header, shard: undefined }));
    const header = {
      ...(this.header.katas ? weekHeader(this.header.kata, katas) : katas[0]),
      shard: graded[0].header.shard,
    };
    let hasTimes = false;
    const outrun = new Set<string>();
    function* fresh(): Generator<Incoming> {
      for (const parts of abreast(graded.map(({ submissions }) => submissions))) yield { parts };
    }
    const marked = this.joined(header, graded[0], fresh(), (row, { kata }, was) => {
      hasTimes ||= row.submittedAt !== undefined;
      const { own, bearing } = this.overridesFor(kata, this.overridesOf.graded.get(row.student) ?? []);
      const timed = (arrival?: Partial<Submission>): Submission =>
        withLateness({ ...row, ...arrival, chosen: fileIn(own) }, this.rules, bearing);
      const now = timed();
      if (was && now.chosen !== undefined && isRepeated(was, now)) outrun.add(row.student);
      return this.withOverrides(was && keepsArrival(was, now) ? timed(arrivalOf(was)) : now, own);
    });
    if (outrun.size)
      this.options.onNote(
        `They have handed in again, and the "file" that the overrides name still counts: ${firstFew([...outrun])}\nTo grade the new work instead, delete that row.`,
      );
    if (this.options.flags.due && !hasTimes)
      this.options.onNote('The download does not say when anything was handed in, so --due makes nobody late.');
    return marked;
  }

  /** The marks of rows from stored reports, and of those of the roster who have none there. */
  ofStored(stored: Gradebook, absentees: Submission[]): Marked {
    const { header } = this;
    const people = [...Array.from(stored.submissions, whoseOf), ...absentees.map(whoseOf)];
    this.enrol(people);
    for (const { name, isAtWork } of people) if (isAtWork) this.places.get(name)?.missing.clear();
    function* rows(): Generator<Incoming> {
      for (const row of rowsOf(stored)) yield { parts: partsOf(row), stored: row };
      for (const row of absentees)
        yield { parts: katasOf(header).map(({ kata, maxScore }) => ({ ...row, kata, maxScore })) };
    }
    return this.joined(header, stored, rows(), (row, kata) => this.kept(row, kata));
  }

  /** The rules for the results to tell. */
  private told(): GradedWith | undefined {
    if (this.isOne && this.folder) {
      const { rules } = this.earlier.header ?? {};
      const { kept } = this.overrides;
      return kept && (rules ?? kept.length) ? { ...rules, overrides: hashOfOverrides(kept) } : rules;
    }
    const { flags } = this.options;
    const stored = { ...this.header.rules };
    for (const name of ['roster', 'column', 'overrides'] as const) if (flags[name] === false) delete stored[name];
    const told = { ...stored, ...gradedWith(this.rules, this.roster, this.overrides.graded) };
    return Object.keys(told).length ? told : undefined;
  }

  /** `first` is the first gradebook of those that `incoming` comes from. */
  private joined(own: ClassHeader, first: Gradebook, incoming: Iterable<Incoming>, mark: Marking['mark']): Marked {
    const { spool, earlier, places, isOne, isPartial, roster, folder } = this;
    const { source, onNote } = this.options;
    const shard = isPartial && earlier.header ? earlier.header.shard : own.shard;
    const header = {
      ...(isOne && earlier.header ? withConditionsOf(earlier.header, own) : own),
      shard,
      rules: this.told(),
    };
    if (!header.katas && !earlier.header && !header.rules && !this.overrides.kept && !(isOne && folder))
      return { gradebook: first, added: [], vanished: [], dropped: [], isUnaccounted: earlier.isUnaccounted };
    const marking: Marking = {
      mark,
      keep: (part, kata) => this.kept(part, kata),
      whole: (parts, stored) => this.whole(parts, stored),
    };
    const isOnWorksheet = roster && this.platform === 'Moodle' && this.rules.latePenalty;
    const mixUps = ['class', 'update', 'student'].includes(source)
      ? new MixUps(isOnWorksheet ? shown(roster.file) : undefined)
      : undefined;
    const run = { isOne, isPartial, isSingle: source === 'single' && folder !== undefined, mixUps, onNote };
    const joining = new Joining(header, earlier, spool, marking, run);
    for (const each of incoming) joining.add(each, places.get(each.parts[0].student));
    const marked = joining.finish();
    return { ...marked, gradebook: { ...marked.gradebook, roster, column: this.rules.column } };
  }

  /** The name in the marks of a student of this run. */
  nameOf(student: string): string {
    return this.places.get(student)?.name ?? student;
  }
}
