// Runs one command line after another in this process, so that Node, the bundle and the engines start only once.
const { Buffer } = require('node:buffer');
const { Readable } = require('node:stream');
require('node:worker_threads').Worker = require('./reused-worker.js').ReusedWorker;
const { main } = require('../../bin/load.js').load('kata');

/** Returns a function that takes away the listeners which have been added since. */
function listenersKept(emitter) {
  const before = new Set(emitter.eventNames().flatMap((name) => emitter.listeners(name)));
  return () => {
    for (const name of emitter.eventNames())
      for (const listener of emitter.listeners(name)) if (!before.has(listener)) emitter.off(name, listener);
  };
}

process.on('message', async ({ words, cwd }) => {
  const result = { status: 0, stdout: '', stderr: '' };
  const restorers = [process, process.stdout, process.stderr].map(listenersKept);
  for (const name of ['stdout', 'stderr']) {
    process[name].write = (chunk, ...rest) => {
      result[name] += Buffer.from(chunk).toString();
      rest.find((each) => typeof each === 'function')?.();
      return true;
    };
  }
  Object.defineProperty(process, 'stdin', { value: Readable.from([]), configurable: true });
  process.chdir(cwd);
  // The answer is given when a real process would end, so a command that leaves something running hangs here too.
  process.channel.unref();
  process.once('beforeExit', () => {
    for (const restore of restorers) restore();
    // Windows cannot remove a folder that a process is in.
    process.chdir(__dirname);
    process.channel.ref();
    process.send(result);
  });
  result.status = await main(words);
});
