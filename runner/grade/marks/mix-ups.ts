/* A download that does not fit a marks folder shows by what it would replace. */
import { KataError } from '../../core/fault';
import { firstFew } from '../../core/text/phrases';
import { SAY_WHEN } from '../intake/lateness';
import type { Submission } from '../results';
import { unadjusted } from './adjust';
import { attemptOf } from './attempts';
import { isBlank } from './kept';

/** One student may well hand in something worse. */
const MIN_WIPED = 2;

const hasEarned = (part: Submission | undefined): boolean => Boolean(part && unadjusted(part).score);
const isOwnAttempt = (part: Submission): boolean =>
  part.chosen === undefined && !part.single && (isBlank(part) || part.hashes !== undefined);

/** Watches the work that comes into a marks folder, and refuses the run before anything is written. */
export class MixUps {
  private isAnyEarning = false;
  private readonly wiped = new Set<string>();
  private readonly undated = new Set<string>();

  /** `worksheet` is set where a penalty hangs on the times in that file, which is not part of the download. */
  constructor(private readonly worksheet?: string) {}

  /** `was` is the part that `now` replaces, if that is of the same kata. */
  see(now: Submission, was?: Submission): void {
    this.isAnyEarning ||= hasEarned(now);
    if (!was || !isOwnAttempt(was) || !isOwnAttempt(now) || attemptOf(was) === attemptOf(now)) return;
    if (hasEarned(was)) this.wiped.add(now.student);
    const hasOldTime = now.submittedAt !== undefined && now.submittedAt === was.submittedAt;
    if (hasOldTime && !now.late && !now.arrived) this.undated.add(now.student);
  }

  refuse(): void {
    if (!this.isAnyEarning && this.wiped.size >= MIN_WIPED)
      throw new KataError(
        `No work in this download earns a point, and it would replace work that did: ${firstFew([...this.wiped])}. Is it the download of another assignment? If it is the right one, grade those students with --student first.`,
      );
    if (this.worksheet !== undefined && this.undated.size)
      throw new KataError(
        `This work has changed since it was graded, but its time in ${this.worksheet} has not, so it may be late: ${firstFew([...this.undated])}. Download the worksheet again, and give it as --roster. Did you change the work yourself? ${SAY_WHEN}.`,
      );
  }
}
