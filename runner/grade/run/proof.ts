import path from 'node:path';
import { KataError } from '../../core/fault';
import { type Family, familyOf } from '../../core/languages';
import type { Host } from '../../core/replay/host';
import { type Kata, type Need, type Returns, accepts, hasAny } from '../../core/replay/kata';
import { prove } from '../../core/replay/needs';
import { isUnloaded } from '../../core/replay/result';
import { firstFew } from '../../core/text/phrases';
import { kitFiles, readSolution } from '../../kit/locate';
import { withReturns } from '../../kit/returns';
import { languageOfEntry } from '../../kit/solution';

/** What the reference of a language shows on this machine, where it does not simply pass in the sandbox. */
interface Doubt {
  need?: Need;
  warning?: string;
  /** It does not even load, so a student's file that does not load proves nothing. */
  isUnloadable?: boolean;
}

export type Doubts = Partial<Record<Family, Doubt>>;

/** A kata to grade, by its place among those of the class. */
export interface Asked {
  index: number;
  doubts: Doubts;
  /** Known once a submission has needed it. */
  returns?: Returns;
}

/** Replays each kata's reference of a language once, before the mark of a submission in that language counts. */
export class Proofs {
  private readonly started: Partial<Record<Family, Promise<void>>> = {};
  private readonly found: Doubts[];
  private readonly seeking: Promise<Kata>[] = [];
  private readonly returns: (Returns | undefined)[] = [];

  constructor(
    private readonly host: Host,
    private readonly katas: Kata[],
  ) {
    this.found = katas.map(() => ({}));
  }

  /** Grades some files without waiting for the proofs that they need, and again where one of those brings a doubt. */
  async withDoubts<Row extends { lacksReturns?: boolean }>(
    files: string[],
    indexes: number[],
    grade: (asked: Asked[]) => Promise<Row[]>,
  ): Promise<Row[]> {
    const families = [...new Set(files.flatMap((file) => languageOfEntry(file) ?? []).map(familyOf))];
    const ask = (index: number): Asked => ({ index, doubts: { ...this.found[index] }, returns: this.returns[index] });
    const asked = indexes.map(ask);
    const [rows] = await Promise.all([grade(asked), this.proveAll(families)]);
    for (const [at, { index, doubts }] of asked.entries()) {
      if (families.some((family) => doubts[family] !== this.found[index][family]))
        [rows[at]] = await grade([ask(index)]);
      if (rows[at].lacksReturns && (await this.returnsAnywhere(index))) [rows[at]] = await grade([ask(index)]);
    }
    return rows;
  }

  private async returnsAnywhere(index: number): Promise<boolean> {
    const { returns = {} } = await (this.seeking[index] ??= withReturns(this.host, this.katas[index], true));
    this.returns[index] = returns;
    return Object.keys(returns).length > 0;
  }

  private async proveAll(families: Family[]): Promise<void> {
    for (const family of families) await (this.started[family] ??= this.proveEach(family));
  }

  private async proveEach(family: Family): Promise<void> {
    for (const [index, kata] of this.katas.entries()) this.found[index][family] = await this.prove(kata, family);
  }

  private async prove(kata: Kata, family: Family): Promise<Doubt | undefined> {
    const file = kitFiles(kata, 'reference').find((each) => familyOf(languageOfEntry(each) ?? 'python') === family);
    if (file === undefined || !accepts(kata, family)) return undefined;
    // Students read this too, so it names steps and none of their text.
    const doubt = (what: string, isUnloadable: boolean): Doubt => ({
      warning: `The kit's own ${path.basename(file)} ${what} on this machine, so the marks of solutions in its language may be wrong. "kata check ${kata.name}" shows why.`,
      isUnloadable,
    });
    try {
      const { need, result } = await prove(this.host, kata, readSolution(kata, file));
      const failed = result.steps.filter(({ status }) => status === 'failed');
      if (failed.some(isUnloaded)) return doubt('does not load', true);
      if (failed.length) return { ...doubt(`fails ${firstFew(failed.map(({ id }) => id))}`, false), need };
      return hasAny(need) ? { need } : undefined;
    } catch (error) {
      if (error instanceof KataError) return doubt('cannot be run', true);
      throw error;
    }
  }
}
