import fs from 'node:fs';

const buffer = Buffer.alloc(128);

function openStatistics(thread: string): number | undefined {
  try {
    return fs.openSync(`/proc/${thread}/schedstat`, 'r');
  } catch {
    return undefined;
  }
}

function waitedIn(descriptor: number): number {
  return Number(buffer.toString('latin1', 0, fs.readSync(descriptor, buffer, 0, buffer.length, 0)).split(' ')[1]) / 1e6;
}

/** Milliseconds that a process has spent waiting for a core, where Linux tells. */
export function waitedForCore(pid: number | undefined): number {
  const descriptor = openStatistics(String(pid));
  try {
    return descriptor === undefined ? 0 : waitedIn(descriptor);
  } catch {
    return 0;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

const ownStatistics = openStatistics('thread-self');

/** Times this thread. `wall` is quick to ask, and `used` leaves out the time spent waiting for a core. */
export function stopwatch(): { wall(): number; used(): number } {
  const start = performance.now();
  const wall = (): number => performance.now() - start;
  if (ownStatistics !== undefined) {
    const waited = waitedIn(ownStatistics);
    return { wall, used: () => Math.max(0, wall() - (waitedIn(ownStatistics) - waited)) };
  }
  const before = process.cpuUsage();
  const used = (): number => {
    const { user, system } = process.cpuUsage(before);
    return Math.min(wall(), (user + system) / 1000);
  };
  return { wall, used };
}
