import { type Host, withPolicy } from '../../core/replay/host';
import type { Returns } from '../../core/replay/kata';
import { type Share, shareOut } from '../intake/share-out';
import type { Delivery } from '../intake/unpack';
import { type Part, partsOf } from '../intake/week-files';
import { type Brief, Grader, commonSourcesOf } from './grader';
import type { Asked } from './proof';

export interface Graded {
  /** It crosses as JSON, which is how it is kept. */
  row: string;
  warning?: string;
  /** It has printed where the reference may return, and was graded without knowing. */
  lacksReturns?: boolean;
}

/** What a grading thread offers. It runs one solution at a time. */
export class GradingService {
  protected graders: Grader[] = [];
  /** Set where the katas are several. */
  private week?: Part[];
  private queue: Promise<unknown> = Promise.resolve();

  private readonly host: Host;
  /** While a row is graded. The main thread asks the references, once for the class. */
  private told?: { returns?: Returns; isLacking?: boolean };

  constructor(own: Host) {
    this.host = {
      ...withPolicy(own, {}),
      findReturns: async (host, kata, question) => {
        const { told } = this;
        if (!told) return (await own.findReturns?.(host, kata, question)) ?? {};
        told.isLacking = !told.returns;
        return told.returns ?? {};
      },
    };
  }

  brief(briefs: Brief[]): void {
    const commonSources = commonSourcesOf(briefs.map(({ kata }) => kata));
    this.graders = briefs.map((brief) => new Grader(this.host, brief, commonSources));
    if (briefs.length > 1) this.week = partsOf(this.graders.map(({ exercise }) => exercise));
  }

  /** A row for each kata that is asked for. */
  grade(handedIn: Delivery, asked: Asked[]): Promise<Graded[]> {
    return this.enqueue(async () => {
      const shares: Share[] = this.week
        ? shareOut(handedIn, this.week)
        : [{ delivery: handedIn.byKata?.get(this.graders[0].brief.kata.name) ?? handedIn }];
      const rows: Graded[] = [];
      for (const { index, doubts, returns } of asked) {
        this.told = { returns };
        const submission = await this.graders[index].gradeShare(shares[index], doubts);
        rows.push({ row: JSON.stringify(submission), warning: submission.warning, lacksReturns: this.told.isLacking });
      }
      this.told = undefined;
      return rows;
    });
  }

  /** Does some work when all earlier work is over. */
  protected enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
