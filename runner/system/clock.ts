import fs from 'node:fs';
import type { Stopwatch } from '../core/session/stopwatch';

const buffer = Buffer.alloc(128);

/** Not `performance.now`, whose first use loads nine of Node's modules. */
const now = (): number => process.uptime() * 1000;

/** The descriptor of the calling thread's statistics. Node closes it as the thread ends. */
export function openStatistics(): number | undefined {
  try {
    return fs.openSync('/proc/thread-self/schedstat', 'r');
  } catch {
    return undefined;
  }
}

/** In milliseconds: the time on a core, and the time spent waiting for one. */
function statisticsIn(descriptor: number): number[] {
  const text = buffer.toString('latin1', 0, fs.readSync(descriptor, buffer, 0, buffer.length, 0));
  return text.split(' ', 2).map((nanoseconds) => Number(nanoseconds) / 1e6);
}

/** The milliseconds that a thread has waited for a core, or 0 where it has no statistics or has ended. */
export function coreWaitIn(statistics: number): number {
  try {
    return statistics && statisticsIn(statistics)[1];
  } catch {
    return 0;
  }
}

/** The clock of the thread that makes it. */
export class ThreadClock {
  private readonly statistics?: number;

  constructor() {
    const descriptor = openStatistics();
    // Some kernels have the file, and only zeros in it.
    if (descriptor !== undefined && statisticsIn(descriptor).some((time) => time > 0)) this.statistics = descriptor;
  }

  stopwatch(): Stopwatch {
    const [start, before] = [now(), this.coreTime()];
    const wall = (): number => now() - start;
    return { wall, used: () => Math.min(wall(), this.coreTime() - before) };
  }

  /** This thread's time on a core or, where the system does not tell that, the whole process's. */
  private coreTime(): number {
    if (this.statistics !== undefined) return statisticsIn(this.statistics)[0];
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  }
}
