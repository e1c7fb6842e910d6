import fs from 'node:fs';

/** Milliseconds that a thread has spent waiting for a core, where Linux tells. */
export function waitedForCore(thread: string = 'thread-self'): number | undefined {
  try {
    return Number(fs.readFileSync(`/proc/${thread}/schedstat`, 'latin1').split(' ')[1]) / 1e6;
  } catch {
    return undefined;
  }
}

/** Starts timing this thread. The result tells the milliseconds since, without those spent waiting for a core. */
export function stopwatch(): () => number {
  const start = performance.now();
  const waited = waitedForCore();
  const cpu = waited === undefined ? process.cpuUsage() : undefined;
  return () => {
    const elapsed = performance.now() - start;
    if (waited !== undefined) return elapsed < 5 ? elapsed : elapsed - ((waitedForCore() ?? waited) - waited);
    const { user, system } = process.cpuUsage(cpu);
    return Math.min(elapsed, (user + system) / 1000);
  };
}
