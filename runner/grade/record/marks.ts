import path from 'node:path';
import { counted, firstFew } from '../../core/text/phrases';
import { unusedName } from '../../node/kit/names';
import type { ClassHeader, Gradebook, Move, Submission } from '../results';
import { Spool } from '../spool';
import { type Student, inOrder } from '../students';
import { adjusted, withLateness } from './adjust';
import { type Earlier, hasSameSteps, readEarlier } from './earlier';
import { RecordFolder, type Rules } from './folder';
import { type Override, overridesByName, readOverrides, withSolution } from './overrides';
import { type Person, paired } from './people';
import { rulesInForce } from './rules';

export interface MarksOptions {
  /** The folder of the record, if there is one. */
  folder?: string;
  rules: Rules;
  /** The rows that are not graded now stay. */
  isPartial: boolean;
  /** The rows come from reports, with their lateness settled. */
  isStored?: boolean;
  onNote(text: string): void;
}

/** A class's marks, and how they differ from the record's. */
export interface Marked {
  gradebook: Gradebook;
  added: string[];
  vanished: string[];
  /** Marks may be in the folder that its results do not tell of. */
  isUnaccounted: boolean;
}

function moveOf(before: Submission, after: Submission): Move[] {
  if (before.score === after.score) return [];
  const scoreIn = ({ steps }: Submission, id: string): number => steps.find((step) => step.id === id)?.score ?? 0;
  const ids = new Set([...after.steps, ...before.steps].map(({ id }) => id));
  const steps = [...ids].filter((id) => scoreIn(before, id) !== scoreIn(after, id));
  return [{ student: after.student, from: before.score, to: after.score, steps }];
}

/** Turns what was graded now into the marks that count: with the record's other rows, lateness and overrides. */
export class Marks {
  readonly folder?: RecordFolder;
  readonly rules: Rules;
  private readonly overrides?: Override[];
  private overridesOf = new Map<string, Override[]>();
  /** The record's rows, and after them the new ones. */
  private readonly spool = new Spool();
  private readonly earlier: Earlier;
  /** By the name in this run: how the record names them, and their row there. */
  private readonly places = new Map<string, Person & { row?: number; isMissing: boolean }>();

  constructor(
    header: ClassHeader,
    private readonly options: MarksOptions,
  ) {
    const { folder, rules, isPartial, onNote } = options;
    this.folder = folder === undefined ? undefined : new RecordFolder(folder);
    this.rules = rulesInForce(rules, this.folder, isPartial || Boolean(options.isStored), onNote);
    const { overrides } = this.rules;
    try {
      this.overrides = overrides === undefined ? undefined : readOverrides(overrides);
      this.earlier = readEarlier(header, this.spool, options);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Takes note of who is in the class, so that an override of nobody is refused before any grading. */
  enrol(students: Student[]): Student[] {
    const { isPartial } = this.options;
    const { people: earlier } = this.earlier;
    const rows = paired(students, earlier, isPartial);
    const people = new Map(isPartial ? earlier.map((person) => [person.name, person]) : []);
    students.forEach(({ name, id, parts }, index) => {
      const row = rows[index];
      const known = isPartial && row !== undefined ? earlier[row] : undefined;
      const distinct = people.has(name) && id ? `${name} (${id})` : name;
      const person = { name: known?.name ?? unusedName(distinct, (each) => people.has(each)), id: known?.id ?? id };
      people.set(person.name, person);
      this.places.set(name, { ...person, row, isMissing: parts.length === 0 });
    });
    this.overridesOf = overridesByName(this.overrides ?? [], [...people.values()]);
    return students.map((student) => {
      const place = this.places.get(student.name);
      const file = this.overridesOf.get(place?.name ?? '')?.find((each) => each.file)?.file;
      if (!place || file === undefined) return student;
      const amended = withSolution(student, file, path.dirname(this.rules.overrides ?? ''));
      place.isMissing = amended.parts.length === 0;
      return amended;
    });
  }

  private withOverrides(row: Submission): Submission {
    const overrides = this.overridesOf.get(row.student) ?? [];
    const result = adjusted(row, overrides);
    const idle = result.score === undefined && overrides.find(({ adjust }) => adjust);
    if (idle) this.options.onNote(`${idle.where}: "${row.student}" is ungraded, so there is no score to adjust.`);
    if (overrides.length && (result.score ?? 0) > row.maxScore)
      this.options.onNote(
        `WARNING: ${overrides[0].where}: "${row.student}" gets ${result.score} of ${counted(row.maxScore, 'point')}. An override is in the kata's points, not the roster's.`,
      );
    return result;
  }

  /** A row that was marked before. It keeps its lateness, and without a file of overrides its adjustments. */
  private kept(row: Submission): Submission {
    return this.overrides ? this.withOverrides(row) : row;
  }

  /** The marks of rows that were graded now. */
  ofGraded(graded: Gradebook): Marked {
    let hasTimes = false;
    const marked = this.joined(graded, (row) => {
      hasTimes ||= row.submittedAt !== undefined;
      return this.withOverrides(withLateness(row, this.rules));
    });
    if (this.options.rules.due !== undefined && !hasTimes)
      this.options.onNote('The download does not say when anything was handed in, so --due makes nobody late.');
    return marked;
  }

  /** The marks of rows from stored reports. */
  ofStored(stored: Gradebook): Marked {
    const students = Array.from(stored.submissions, ({ student, id }) => ({ name: student, id, parts: [] }));
    this.enrol(students);
    return this.joined(stored, (row) => this.kept(row));
  }

  private joined(graded: Gradebook, mark: (row: Submission) => Submission): Marked {
    const { spool } = this;
    const { people: earlier, header: earlierHeader } = this.earlier;
    let { isUnaccounted } = this.earlier;
    const { isPartial, onNote } = this.options;
    if (!earlierHeader && Object.values(this.rules).every((rule) => rule === undefined))
      return { gradebook: graded, added: [], vanished: [], isUnaccounted };
    const names: string[] = [];
    const moves: Move[] = [];
    const added: string[] = [];
    const elsewhere: string[] = [];
    const left = new Set(earlier.keys());
    const earlierRow = (index: number): Submission => [...spool.gradebook(graded.header, [index]).submissions][0];
    const put = (row: Submission, before: Submission | undefined): void => {
      spool.add(earlier.length + names.push(row.student) - 1, JSON.stringify(row));
      if (before) moves.push(...moveOf(before, row));
      else if (earlierHeader) added.push(row.student);
    };
    for (const submission of graded.submissions) {
      const { name = submission.student, id, row, isMissing } = this.places.get(submission.student) ?? {};
      // A download of the latecomers lacks the others' work, which is not to say that they handed in none.
      if (isPartial && isMissing && row !== undefined) continue;
      if (row !== undefined) left.delete(row);
      const before = row === undefined ? undefined : earlierRow(row);
      // Work that came by another way, such as a latecomer's, is not lost to a download without it.
      const isElsewhere = before?.solution !== undefined && isMissing && submission.solution === undefined;
      if (isElsewhere && earlierHeader && hasSameSteps(earlierHeader, graded.header)) {
        elsewhere.push(name);
        put(this.kept({ ...before, student: name, id }), before);
        continue;
      }
      isUnaccounted ||= Boolean(isElsewhere);
      put(mark({ ...submission, student: name, id }), before);
    }
    if (elsewhere.length)
      onNote(`Not in this download, so their earlier marks stay until you grade their work: ${firstFew(elsewhere)}`);
    let outdated = 0;
    for (const index of isPartial ? left : []) {
      const row = earlierRow(index);
      if (row.hashes && row.hashes.kata !== graded.header.hashes.kata) outdated++;
      put(this.kept(row), row);
    }
    if (outdated)
      onNote(`Kept ${counted(outdated, 'row')} from before the kata changed. Grade the whole class to renew them.`);
    const header = isPartial && earlierHeader ? { ...graded.header, shard: earlierHeader.shard } : graded.header;
    const order = inOrder([...names.keys()], (index) => names[index]).map((index) => earlier.length + index);
    return {
      gradebook: {
        ...graded,
        ...spool.gradebook(header, order),
        moves: earlierHeader && inOrder(moves, ({ student }) => student),
      },
      added,
      vanished: isPartial ? [] : [...left].map((index) => earlier[index].name),
      isUnaccounted,
    };
  }

  /** The name in the marks of a student of this run. */
  nameOf(student: string): string {
    return this.places.get(student)?.name ?? student;
  }

  close(): void {
    this.spool.close();
  }
}
