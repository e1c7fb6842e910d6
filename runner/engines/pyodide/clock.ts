const ANSWER_MS = 200;
/** Longer than any limit. A solution can ask for a sleep that no clock could show. */
const LONGEST_SLEEP_MS = 1e9;

/** Keeps a step's time. A worker cannot wait without spinning, so a sleep moves every clock ahead at once. */
export class Clock {
  /** In milliseconds, like all else here. */
  slept = 0;
  private left = 0;
  private deadline = Infinity;
  private quietUntil = 0;
  private excused = 0;

  /** `waited` tells how long this thread has waited for a core. That time does not count. */
  constructor(
    private readonly tell: (left?: number) => void,
    private readonly waited: () => number,
  ) {}

  get isOver(): boolean {
    if (performance.now() <= this.deadline) return false;
    this.excuseWaiting();
    return performance.now() > this.deadline;
  }

  /** Whether to tell Python that its time is over. It then gets a moment to say where it is. */
  rings(): boolean {
    if (!this.isOver || performance.now() < this.quietUntil) return false;
    this.quietUntil = performance.now() + ANSWER_MS;
    return true;
  }

  refill(milliseconds: number): void {
    this.left = milliseconds;
    this.quietUntil = 0;
  }

  start(): void {
    this.excused = this.waited();
    this.deadline = performance.now() + this.left;
    this.tell(this.left);
  }

  stop(): void {
    if (this.deadline === Infinity) return;
    this.excuseWaiting();
    this.left = this.deadline - performance.now();
    this.deadline = Infinity;
    this.tell();
  }

  sleep(milliseconds: number): void {
    const spent = Math.max(0, Math.min(milliseconds, LONGEST_SLEEP_MS));
    this.slept += spent;
    this.deadline -= spent;
  }

  private excuseWaiting(): void {
    const waited = this.waited();
    this.deadline += waited - this.excused;
    this.excused = waited;
  }
}
