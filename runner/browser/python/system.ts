import type { Runtime, SystemCalls } from 'pyodide/pyodide.asm.mjs';
import type { Clock } from './clock';

/** Thrown through Python's stack, so that nothing in Python can catch it. */
export class Exit {
  constructor(readonly status: number) {}
}

export interface System {
  runtime: Runtime;
  clock: Clock;
  allowedBytes: number;
}

const SIGXCPU = 24;
const ENOSYS = 52;
const [REALTIME, MONOTONIC] = [0, 1];
const GROWTH = 1.25;

/** What takes the place of Emscripten's own calls, so that Python is limited and sees what it does under the command. */
export function systemCalls(system: System, plain: SystemCalls): SystemCalls {
  const { clock } = system;
  return {
    // Only Pyodide's bridge to JavaScript calls these two, and it is never started.
    Jsv_GetError_import: () => null,
    JsvError_Check: () => 0,

    _Py_CheckEmscriptenSignals_Helper: () => (clock.rings() ? SIGXCPU : 0),
    proc_exit: (status: number) => {
      throw new Exit(status);
    },
    emscripten_resize_heap: (bytes: number) => {
      const { runtime, allowedBytes } = system;
      const needed = bytes >>> 0;
      const ample = Math.min(Math.max(needed, runtime.HEAPU8.length * GROWTH), allowedBytes);
      return needed <= allowedBytes && runtime.growMemory(ample);
    },
    clock_time_get: (id: number, _precision: bigint, result: number) => {
      const origin = id === REALTIME ? performance.timeOrigin : 0;
      const milliseconds = origin + performance.now() + (id <= MONOTONIC ? clock.slept : 0);
      new DataView(system.runtime.HEAPU8.buffer).setBigInt64(
        result >>> 0,
        BigInt(Math.round(milliseconds * 1e6)),
        true,
      );
      return 0;
    },
    __syscall_socket: () => -ENOSYS,

    // The time zone is UTC.
    _localtime_js: plain._gmtime_js,
    _mktime_js: plain._timegm_js,
    _tzset_js: (_offset: number, _hasSummer: number, ...names: number[]) => {
      for (const name of names) system.runtime.HEAPU8.set(new TextEncoder().encode('UTC\0'), name);
    },
  };
}
