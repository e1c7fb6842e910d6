import type { Frame } from '../../core/session/frame';
import type { Ending } from '../../core/session/outcome';
import { framesFrom } from '../../core/session/wire';

/** Adds up the sleeps that a step's process tells of, since it cannot speak once it is killed. */
export class SleepMeter {
  private milliseconds = 0;
  private frames: Frame[] = [];

  /** Returns whether a report was of a sleep. */
  takes(report: unknown): boolean {
    const { sleep } = Object(report) as { sleep?: Record<string, unknown> };
    if (!sleep) return false;
    this.milliseconds += Number(sleep.milliseconds);
    this.frames = framesFrom(sleep.frames);
    return true;
  }

  outOfTime(allowedMilliseconds: number): Ending {
    const isAsleep = this.milliseconds > allowedMilliseconds / 2;
    return { kind: 'limit', limit: 'time', ...(isAsleep && { isAsleep, frames: this.frames }) };
  }
}
