import fs from 'node:fs';
import { Worker } from 'node:worker_threads';
import { gunzipSync } from 'node:zlib';
import { KataError } from '../core/fault';
import { DEFAULT_SEED } from '../core/replay/kata';
import { coreWaitIn } from '../system/clock';
import { PYODIDE_FOLDER, builtFile } from '../system/disk/package';
import { DEEP_STACK_MB, Thread } from '../system/threads';
import { Journal } from './journal';
import { Pyodide } from './pyodide/engine';
import type { Notice, Parts } from './pyodide/protocol';
import type { Port } from './pyodide/thread';
import { compileForQuickStart } from './quick-start';
import type { HostSetting } from './setting';

const LOOK_MS = 100;
/** Python is optimised once a solution has worked for a while. */
const QUICK_START_BUDGET = 200_000_000;
const EMPTY_SECTION = Buffer.of(0, 1, 0);

const read = (name: string): NonSharedBuffer => fs.readFileSync(builtFile(`pyodide/${name}`));

function startThread(hear: (notice: Notice) => void): Port {
  // From now on V8's flags stay as they are, for they hold in all threads.
  Thread.isUsed = true;
  const journal = new Journal<Notice>();
  const statistics = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(builtFile('pyodide/thread.js'), {
    workerData: { memory: journal.memory, statistics },
    resourceLimits: { stackSizeMb: DEEP_STACK_MB },
    execArgv: [],
    env: {},
  });
  const look = (): void => journal.take().forEach((notice) => hear(notice));
  const timer = setInterval(look, LOOK_MS).unref();
  worker.on('message', (notice: Notice) => {
    const isDone = notice.kind === 'done';
    if (isDone) worker.unref();
    // A request that is done needs no timer.
    for (const earlier of journal.take()) if (!isDone || earlier.kind !== 'clock') hear(earlier);
    hear(notice);
  });
  worker.on('error', ({ message }) => hear({ kind: 'fault', message }));
  worker.on('exit', () => clearInterval(timer));
  return {
    send(request) {
      journal.clear();
      worker.ref();
      worker.postMessage(request);
    },
    look,
    waited: () => coreWaitIn(statistics[0]),
    end: () => void worker.terminate(),
  };
}

/** Python's sandbox under Node. */
export function nodePyodide(setting: HostSetting = {}): Pyodide {
  if (!fs.existsSync(PYODIDE_FOLDER))
    throw new KataError(
      "This copy of kata came without Python's sandbox, since none of its katas took Python. Use --engine python, or get a new copy.",
    );
  const wasm = read('python.wasm');
  const setApart = (): WebAssembly.Module => new WebAssembly.Module(Buffer.concat([wasm, EMPTY_SECTION]));
  const parts: Parts = {
    wasm: compileForQuickStart(setting, QUICK_START_BUDGET, setApart) ?? new WebAssembly.Module(wasm),
    library: read('library.zip'),
    bytecode: read('bytecode.zip'),
    driver: JSON.parse(read('driver.json').toString()) as Parts['driver'],
  };
  const snapshotFor = (seed: number): Uint8Array | undefined =>
    seed === DEFAULT_SEED ? gunzipSync(read('snapshot.gz'), { chunkSize: 1 << 24 }) : undefined;
  return new Pyodide({ startThread, snapshotFor, keepsSpare: false }, parts);
}
