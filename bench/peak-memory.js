if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => process.stderr.write(`${process.resourceUsage().maxRSS / 1000}\n`));
}
