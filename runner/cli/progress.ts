const REDRAW_MS = 80;
const BAR_WIDTH = 30;

/** A progress bar on standard error, where that is a terminal. It is gone once all is done. */
export function progressBar(label: string): (done: number, count: number) => void {
  let drawnAt = -Infinity;
  return (done, count) => {
    if (!process.stderr.isTTY || (done < count && performance.now() - drawnAt < REDRAW_MS)) return;
    drawnAt = performance.now();
    const filled = Math.floor((BAR_WIDTH * done) / Math.max(count, 1));
    process.stderr.write(
      `\r\x1b[K${done < count ? `${label} ${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done} of ${count}` : ''}`,
    );
  };
}

/** With a handler, a signal waits for a file that is being written. Threads and jails end with the process. */
export function exitOnInterrupt(): void {
  for (const [signal, code] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 })) {
    process.once(signal, () => {
      process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}kata: interrupted.\n`);
      process.exit(code);
    });
  }
}
