/* A download that does not fit a marks folder shows by what it would replace. */
import { KataError } from '../../core/fault';
import { firstFew } from '../../core/text/phrases';
import { SAY_WHEN } from '../intake/lateness';
import type { Submission } from '../results';
import { unadjusted } from './adjust';
import { attemptOf, isDated, isOtherAttempt } from './attempts';
import { isBlank } from './kept';

/** One student may well hand in something worse. */
const MIN_WIPED = 2;

const hasEarned = (part: Submission): boolean => Boolean(unadjusted(part).score);
const isOwnAttempt = (part: Submission): boolean =>
  part.chosen === undefined && !part.single && (isBlank(part) || part.hashes !== undefined);

/** Watches the work that comes into a marks folder, and refuses the run before anything is written. */
export class MixUps {
  private readonly earning = new Set<string>();
  /** Other work takes the place of some that had points. */
  private readonly replaced = new Set<string>();
  /** Their work has changed, and what the platform says of its arrival has not. */
  private readonly altered = new Set<string>();
  private readonly maybeLate = new Set<string>();

  /** `worksheet` is set where a penalty hangs on the times in that file, which is not part of the download. */
  constructor(private readonly worksheet?: string) {}

  /** `was` is the part that `now` replaces, if that is of the same kata. */
  see(now: Submission, was?: Submission): void {
    const { student } = now;
    if (hasEarned(now) && now.chosen === undefined) this.earning.add(student);
    if (!was || !isOwnAttempt(was) || !isOwnAttempt(now) || attemptOf(was) === attemptOf(now)) return;
    if (hasEarned(was)) this.replaced.add(student);
    if ((now.submittedAt ?? now.upload) === undefined || !isDated(was) || isOtherAttempt(was, now)) return;
    this.altered.add(student);
    if (now.submittedAt === was.submittedAt && !now.late && !now.arrived) this.maybeLate.add(student);
  }

  finish(onNote: (text: string) => void): void {
    const wiped = [...this.replaced].filter((student) => !this.earning.has(student));
    if (wiped.length >= MIN_WIPED && wiped.length > this.earning.size)
      throw new KataError(
        `Most of the work in this download earns no point, and it would replace work that did: ${firstFew(wiped)}. Is it the download of another assignment? If it is the right one, grade those students with --student first.`,
      );
    if (this.worksheet !== undefined && this.maybeLate.size)
      throw new KataError(
        `This work has changed since it was graded, but its time in ${this.worksheet} has not, so it may be late: ${firstFew([...this.maybeLate])}. Download the worksheet again, and give it as --roster. Did you change the work yourself? ${SAY_WHEN}.`,
      );
    if (this.altered.size)
      onNote(
        `This work has changed, though nothing shows that it was handed in again: ${firstFew([...this.altered])}\nWhat you mend inside a download is lost with the next one. To keep it, name your copy in the "file" column of overrides.csv.`,
      );
  }
}
