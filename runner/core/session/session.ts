import type { CommandLine, Input } from '../transcript/transcript';
import { type Outcome, isUsable } from './outcome';
import type { Tracing } from './trace';

export type EngineName = 'sandbox' | 'python' | 'node';
export type Isolation = 'sandbox' | 'jail' | 'user' | 'none';

export interface Limits {
  timeSeconds: number;
  memoryMb: number;
  outputBytes: number;
  sourceBytes: number;
}

/** All that an engine is told. It holds no expected output. */
export interface Program {
  /** The solution's main file, as a key of `files`. */
  entry: string;
  /** The working folder: the solution's files and the kata's data files, by relative path. */
  files: Map<string, Uint8Array>;
  /** Where the solution lies on disk, if it does. */
  folder?: string;
  /** The names under which a transcript can import the solution. */
  moduleNames: string[];
  /** Statements run as a docstring's do: with the solution's `__name__`. */
  inModule?: boolean;
  /** Paths that the solution must not be able to read. */
  secrets: string[];
  limits: Limits;
  seed: number;
  /** In milliseconds since 1970. With it, the solution reads the same times in every run, starting from this one. */
  startTime?: number;
}

export interface Statement {
  source: string;
  /** In a cell only the last expression is echoed. At a prompt, every one is. */
  cell?: boolean;
  /** Without it, a read of input is an exception whose cause is `input`. */
  input?: Input;
  trace?: Tracing;
}

/** One run of the solution as the main program. */
export interface Invocation extends CommandLine {
  input?: Input;
  seed: number;
  trace?: Tracing;
}

export interface EngineInfo {
  name: string;
  version: string;
  isolation: Isolation;
}

export interface Session {
  readonly engine: EngineInfo;
  /**
   * Starts afresh, with new state, a new working folder and full limits. The first outcome is that of loading.
   * If that is usable, those of `statements` follow, which saves a second crossing into the engine.
   */
  load(statements?: Statement[]): Promise<Outcome[]>;
  /** One outcome a statement, up to the first that is fatal. The clock stops between calls. */
  execute(statements: Statement[]): Promise<Outcome[]>;
  /**
   * Starts afresh like `load`, but imports nothing. Each run is a new main program, and they share the working folder
   * and the limits. Status 0 is `done`, and another is `exited` with that `status`. There is one outcome a run, up to
   * the first that is fatal. Only `load` makes the session take statements again.
   */
  run(invocations: Invocation[]): Promise<Outcome[]>;
  /** Ends whatever is running, too. */
  close(): Promise<void>;
}

export interface SessionOptions {
  /** By default, the first that knows the solution's language. */
  engine?: EngineName;
  /** Keep the calling thread free while the solution runs, so that `close` can interrupt it. */
  interruptible?: boolean;
  /** Give each `execute` the full limits of time and output, for a person at a prompt. */
  limitsPerCall?: boolean;
  /** The solution is a stranger's. An engine that is isolated only on request must try to be. */
  isolates?: boolean;
  /** Statements that are no secret, and that many solutions will run. A sandbox compiles them once. */
  commonSources?: string[];
  /** The node engine only strips types, as the sandbox does, and so needs neither ts-node nor TypeScript. */
  skipsTypeCheck?: boolean;
  /** Stop in the debugger before the solution's first line. */
  pauses?: boolean;
  /** Statements and invocations may ask for a trace. With `load`, the loading has one too. */
  traces?: 'calls' | 'load';
}

/** Opens sessions, and owns what it keeps warm between them. */
export interface Engine {
  open(program: Program, options: SessionOptions): Promise<Session>;
}

/** What `load` gives, for an engine that gains nothing by doing both at once. */
export async function loadedAndRun(
  session: Session,
  loaded: Outcome,
  statements: Statement[] = [],
): Promise<Outcome[]> {
  return isUsable(loaded) ? [loaded].concat(await session.execute(statements)) : [loaded];
}
