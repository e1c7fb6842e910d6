import { firstFew } from '../../core/text/phrases';
import { inOrder } from '../intake/students';
import type { ClassHeader, Gradebook, Move, Row, Submission } from '../results';
import type { Spool } from '../spool';
import { rowsOf } from '../week';
import { isOtherAttempt, outlasts, supersededBy } from './attempts';
import type { Earlier } from './earlier';
import { GRADE_AGAIN, hasWork, isBlank, isOutdated, withoutMark } from './kept';
import type { MixUps } from './mix-ups';
import { type Parted, katasOf, moveOf, parted, partsOf, weekMoveOf } from './parts';
import type { Person } from './people';

const KATA_CHANGED = `The kata has changed since this work was graded, and the work is not in the download. ${GRADE_AGAIN}`;
const KATA_ADDED = `The week has gained this kata since the student was graded, and their work is not in the download. ${GRADE_AGAIN}`;

/** What is graded now. With `shards` and `results` nothing is: the rows are stored, elsewhere or in this marks folder. */
export type Source = 'class' | 'update' | 'student' | 'single' | 'shards' | 'results';

/** A class's marks, and how they differ from the marks folder's. */
export interface Marked {
  gradebook: Gradebook;
  added: string[];
  vanished: string[];
  /** The katas that are no longer the week's. */
  dropped: string[];
  /** Marks may be in the folder that the new results do not tell of. */
  isUnaccounted: boolean;
}

/** A student's new part for each kata, with the row that they were stored in, if they were. */
export interface Incoming {
  parts: Submission[];
  stored?: Row;
}

type Who = Pick<Submission, 'student' | 'id'>;

/** How the marks folder names a student. */
export interface Place extends Person {
  /** Their row there. */
  row?: number;
  /** The katas for which nothing at all came. */
  missing: Set<string>;
  /** Those for which an override names the file. */
  chosen: Set<string>;
}

/** Applies lateness and overrides. */
export interface Marking {
  /** `replaced` is the marks folder's part. */
  mark(incoming: Submission, kata: ClassHeader, replaced?: Submission): Submission;
  keep(earlier: Submission, kata: ClassHeader): Submission;
  whole(parts: Submission[], stored?: Row): Row;
}

interface Run {
  isOne: boolean;
  isPartial: boolean;
  /** The rows come into a marks folder by another way than its download. */
  isSingle: boolean;
  /** Set where a download is graded. */
  mixUps?: MixUps;
  onNote(text: string): void;
}

/** Joins new rows with a marks folder's, kata by kata, and keeps count of what changes. */
export class Joining {
  private readonly katas: ClassHeader[];
  private readonly earlierKatas: Map<string, ClassHeader>;
  /** The katas whose earlier marks still hold. */
  private readonly unchanged = new Set<string>();
  /** The earlier rows that no new one has met. */
  private readonly left: Set<number>;
  private readonly names: string[] = [];
  private readonly partMoves: Move[][];
  private readonly weekMoves: Move[] = [];
  private readonly added: string[] = [];
  private readonly elsewhere = new Set<string>();
  private readonly later = new Set<string>();
  private readonly unmarked = new Set<string>();

  constructor(
    private readonly header: ClassHeader,
    private readonly earlier: Earlier,
    /** Holds the earlier rows, and takes the new ones after them. */
    private readonly spool: Spool,
    private readonly marking: Marking,
    private readonly run: Run,
  ) {
    this.katas = katasOf(header);
    this.earlierKatas = new Map((earlier.header ? katasOf(earlier.header) : []).map((each) => [each.kata, each]));
    for (const kata of this.katas) {
      const before = this.earlierKatas.get(kata.kata);
      if (before && !isOutdated(before, kata)) this.unchanged.add(kata.kata);
    }
    this.left = new Set(earlier.people.keys());
    this.partMoves = this.katas.map(() => []);
  }

  private earlierRow(index: number): Parted {
    const header = this.earlier.header ?? this.header;
    const [row] = rowsOf(this.spool.gradebook(header, [index]));
    return parted(row, header);
  }

  private put(row: Row, before: Parted | undefined): void {
    this.spool.addRow(this.earlier.people.length + this.names.push(row.student) - 1, row);
    if (!before) {
      if (this.earlier.header) this.added.push(row.student);
      return;
    }
    if (row.parts) this.weekMoves.push(...weekMoveOf(before, parted(row, this.header)));
    partsOf(row).forEach((part, index) => {
      const was = before.parts.get(this.katas[index].kata);
      if (was) this.partMoves[index].push(...moveOf(was, part));
    });
  }

  /** Whether the marks folder's part stays, though there is a new one. */
  private stays(before: Parted, kata: string, now: Submission, place: Place | undefined): boolean {
    const { isOne, isPartial } = this.run;
    const was = before.parts.get(kata);
    // A download of the latecomers lacks the others' work, which is not to say that they handed in none.
    if (place?.missing.has(kata) && (isPartial || now.solution === undefined)) return isPartial || hasWork(before.row);
    if (!was || (place?.chosen.has(kata) && now.solution !== undefined)) return false;
    if (!this.header.katas || !isBlank(now) || now.single) return !isOne && outlasts(was, now);
    // Nor does one exercise that is sent in later take back the others.
    if (was.solution === undefined && [KATA_CHANGED, KATA_ADDED].includes(was.problem ?? '')) return false;
    if (isPartial) return hasWork(before.row);
    return was.solution !== undefined && (Boolean(was.single) || isOtherAttempt(was, now) || outlasts(was, now));
  }

  /** An earlier part, which keeps its mark unless the kata has changed. Its student is then among the `noted`. */
  private carriedOver({ row, parts }: Parted, kata: ClassHeader, who: Who, noted?: Set<string>): Submission {
    const was = parts.get(kata.kata);
    if (was && this.unchanged.has(kata.kata)) {
      if (hasWork(was)) noted?.add(who.student);
      return this.marking.keep({ ...was, ...who }, kata);
    }
    this.unmarked.add(who.student);
    const stale = { ...(was ?? { ...row, solution: undefined, single: undefined }), ...who };
    return this.marking.keep(withoutMark(stale, kata, was ? KATA_CHANGED : KATA_ADDED), kata);
  }

  add({ parts: fresh, stored }: Incoming, place: Place | undefined): void {
    const { name = fresh[0].student, id, row, missing } = place ?? {};
    if (this.run.isPartial && row !== undefined && missing?.size === this.katas.length) return;
    if (row !== undefined) this.left.delete(row);
    const before = row === undefined ? undefined : this.earlierRow(row);
    const who = { student: name, id };
    const parts = this.katas.map((kata, index) => {
      const [now, was] = [fresh[index], before?.parts.get(kata.kata)];
      if (before && this.stays(before, kata.kata, now, place)) {
        this.run.mixUps?.see(now);
        return this.carriedOver(before, kata, who, now.solution === undefined ? this.elsewhere : this.later);
      }
      const part = this.marking.mark({ ...now, ...who }, kata, was);
      this.run.mixUps?.see(part, this.unchanged.has(kata.kata) ? was : undefined);
      const supersedes = now.supersedes ?? supersededBy(part, was, this.run.isPartial);
      return { ...part, single: this.run.isSingle || now.single, supersedes };
    });
    this.put(this.marking.whole(parts, stored), before);
  }

  private noteCarriedOver(): void {
    const unmarked = [...this.unmarked];
    const [elsewhere, later] = [this.elsewhere, this.later].map((names) =>
      [...names].filter((name) => !this.unmarked.has(name)),
    );
    const [absent, changed] = this.header.katas
      ? ['Their work on some exercises is not in this download, so the earlier marks for those stay', 'week']
      : ['Their latest work is not in this download, so their earlier marks stay', 'kata'];
    if (elsewhere.length) this.run.onNote(`${absent}: ${firstFew(elsewhere)}`);
    if (later.length)
      this.run.onNote(
        `The folder has later work of theirs than this download, so those marks stay: ${firstFew(later)}\nTo go back to the older work, grade it with --student, or into a new folder.`,
      );
    if (unmarked.length)
      this.run.onNote(
        `The ${changed} has changed, and their work is not in this download, so grade it again: ${firstFew(unmarked)}`,
      );
  }

  finish(): Marked {
    const { earlier, katas, names, added } = this;
    const { isPartial, mixUps } = this.run;
    mixUps?.finish(this.run.onNote);
    const vanished: string[] = [];
    for (const row of this.left) {
      const { name: student, id, isSingle } = earlier.people[row];
      if (isPartial || isSingle) {
        const before = this.earlierRow(row);
        const parts = katas.map((kata) =>
          this.carriedOver(before, kata, { student, id }, isPartial ? undefined : this.elsewhere),
        );
        this.put(this.marking.whole(parts, before.row), before);
      } else vanished.push(student);
    }
    this.noteCarriedOver();
    const order = inOrder([...names.keys()], (index) => names[index]).map((index) => earlier.people.length + index);
    const listed = (moves: Move[]): Move[] | undefined => earlier.header && inOrder(moves, ({ student }) => student);
    const all = this.spool.gradebook(this.header, order);
    const parts = (all.parts ?? [all]).map((each, index) => ({ ...each, moves: listed(this.partMoves[index]) }));
    const gradebook = all.parts ? { ...all, parts, moves: listed(this.weekMoves) } : parts[0];
    const dropped = [...this.earlierKatas.keys()].filter((name) => !katas.some(({ kata }) => kata === name));
    const isUnaccounted = earlier.isUnaccounted || dropped.length > 0 || this.unmarked.size > 0;
    return { gradebook, added, vanished, dropped, isUnaccounted };
  }
}
