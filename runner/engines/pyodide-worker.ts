import { parentPort, workerData } from 'node:worker_threads';
import { coreWaitIn, openStatistics } from '../system/clock';
import { Journal } from './journal';
import type { Notice, Request } from './pyodide/protocol';
import { serving } from './pyodide/serve';

const { memory, statistics } = workerData as { memory: SharedArrayBuffer; statistics: Int32Array };
const journal = new Journal<Notice>(memory);
statistics[0] = openStatistics() ?? 0;
/** After a message, only messages keep the order. */
let hasPosted = false;

const serve = serving(
  (notice) => {
    hasPosted ||= !((notice.kind === 'report' || notice.kind === 'clock') && journal.add(notice));
    if (hasPosted) parentPort?.postMessage(notice);
  },
  {
    waited: () => coreWaitIn(statistics[0]),
    areEqual: (one, other) => Buffer.compare(one, other) === 0,
    hasDeepStack: true,
  },
);
parentPort?.on('message', (request: Request) => {
  hasPosted = false;
  void serve(request);
});
