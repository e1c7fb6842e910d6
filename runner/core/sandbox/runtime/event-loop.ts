import { VirtualClock } from './clock';

export interface Task {
  run(): void;
  /** Whether the loop goes on for the sake of this task. */
  isHeld: boolean;
}

interface Entry {
  task: Task;
  due: number;
  /** It was scheduled by another task, so there may be no end to its kind. */
  isSequel: boolean;
}

/** The tasks that a solution leaves for later. The engine turns the loop, and runs promise jobs between the turns. */
export class EventLoop {
  readonly clock = new VirtualClock();
  /** The first error that nothing caught. The loop stands still until it is reset. */
  failure?: { error: unknown };
  /** The last to run comes first. An entry counts only while `current` has it. */
  private queue: Entry[] = [];
  private readonly current = new Map<Task, Entry>();
  private sequels = 0;
  private hasTurned = false;

  /** `onWork` is told whenever there is a reason to turn the loop. */
  constructor(private readonly onWork: () => void = () => undefined) {}

  schedule(task: Task, delay: number): void {
    const entry = { task, due: this.clock.tick + delay, isSequel: this.hasTurned };
    let [low, high] = [0, this.queue.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.queue[middle].due > entry.due) low = middle + 1;
      else high = middle;
    }
    this.queue.splice(low, 0, entry);
    this.current.set(task, entry);
    this.onWork();
  }

  cancel(task: Task): void {
    this.current.delete(task);
  }

  fail(error: unknown): void {
    this.failure ??= { error };
    this.onWork();
  }

  guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Runs the next task, if there is one and fewer than `maxSequels` have been run. Returns whether it did. */
  turn(maxSequels: number): boolean {
    if (this.failure || !this.queue.findLast((entry) => entry.task.isHeld && this.isDue(entry))) return false;
    let entry = this.queue.pop() as Entry;
    while (!this.isDue(entry)) entry = this.queue.pop() as Entry;
    if (entry.isSequel && ++this.sequels > maxSequels) return false;
    this.hasTurned = true;
    this.cancel(entry.task);
    // Even tasks that do not wait take some time, or a chain of them would keep every timer waiting.
    this.clock.advanceTo(entry.due + (this.sequels % 100 === 99 ? 1 : 0));
    this.guard(() => entry.task.run());
    return true;
  }

  /** Drops all that is left, so that it cannot disturb the next statement. */
  reset(): void {
    this.queue = [];
    this.current.clear();
    this.failure = undefined;
    this.sequels = 0;
    this.hasTurned = false;
  }

  private isDue(entry: Entry): boolean {
    return this.current.get(entry.task) === entry;
  }
}

/** How many tasks that were scheduled by other tasks a statement may run, before they count as endless. */
export const MAX_SEQUELS = 10_000;
