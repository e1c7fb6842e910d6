import type { Invocation, Program, SessionOptions, Statement } from '../../core/session/session';

/* What the engine and the worker that runs Python say to each other. */

/** What a Python is made from. */
export interface Parts {
  wasm: WebAssembly.Module;
  /** The standard library's sources, zipped. */
  library: Uint8Array;
  /** The driver's files, by name. */
  driver: Record<string, string>;
  /** The library's common modules and the driver, compiled and zipped. */
  bytecode: Uint8Array;
}

/** What only some hosts can do for the thread that runs Python. */
export interface Abilities {
  /** The milliseconds that it has waited for a core. */
  waited?(): number;
  /** Faster than copying. */
  areEqual?(one: Uint8Array, other: Uint8Array): boolean;
  /** The thread's own stack is deeper than one that `WebAssembly.promising` gives. */
  hasDeepStack?: boolean;
}

export interface Job extends Program {
  limitsPerCall: boolean;
  commonSources?: string[];
  traces?: SessionOptions['traces'];
}

export type Request =
  /** A `snapshot` is the memory of a Python that has just started with this seed for its hashes. */
  | { kind: 'boot'; parts: Parts; seed: number; snapshot?: Uint8Array }
  /**
   * Imports the solution in a new Python and runs the `first` statements, or runs it as `main`. Without a `job`, the
   * last one goes on. With `goesOn`, so do its folder and its time.
   */
  | { kind: 'start'; job?: Job; first?: Statement[]; main?: Invocation; goesOn?: boolean }
  | { kind: 'execute'; statements: Statement[] };

export type Notice =
  /** An outcome as the driver wrote it, and what went straight to a descriptor before it. */
  | { kind: 'report'; report: unknown; noise: string }
  /** The solution has this long left. Without it, the clock stands still. */
  | { kind: 'clock'; milliseconds?: number }
  /** With the snapshot, unless it was given one. */
  | { kind: 'booted'; version: string; snapshot?: Uint8Array }
  /** The request is done. `neededBytes` is the most that a step of this job has used. */
  | { kind: 'done'; memoryBytes: number; neededBytes: number }
  | { kind: 'fault'; message: string };

const INTERPRETER_MB = 32;

export const allowedBytes = ({ limits }: Program): number => (limits.memoryMb + INTERPRETER_MB) * 2 ** 20;
