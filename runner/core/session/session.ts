export type Language = 'typescript' | 'javascript' | 'python';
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
}

export interface Statement {
  source: string;
  /** In a cell only the last expression is echoed. At a prompt, every one is. */
  cell?: boolean;
}

/** What JavaScript cannot tell: int from float, list from tuple, a set's order, and an object's key `1` from `'1'`. */
export type Looseness = 'numbers' | 'arrays' | 'sets' | 'keys';

/** A stretch of output. An echo's `text` is the value's `repr`, without the line feed that follows it. */
export interface Piece {
  text: string;
  /** Set on an echo: the value as `print` would show it. */
  echo?: string;
  loose?: Looseness[];
}

export interface Frame {
  /** Relative to the solution's folder. */
  file: string;
  line: number;
  name?: string;
}

export interface Thrown {
  name: string;
  message: string;
  /** The module of a library's exception class. The solution's own and the built-in ones have none. */
  module?: string;
  /** The solution's own frames, innermost first. */
  frames: Frame[];
  cause?: 'input' | 'recursion' | 'not-an-error' | 'statement-syntax' | 'python-2' | 'missing-arguments';
  /** A name that was not found, and the names that were there instead. */
  missing?: { name: string; known: string[] };
}

export type Ending =
  | { kind: 'done' }
  | { kind: 'exception'; thrown: Thrown }
  | { kind: 'limit'; limit: 'time' | 'memory' | 'output'; frames?: Frame[] }
  | { kind: 'exited'; how: string }
  /** The engine cannot run this. It is never the solution's fault. */
  | { kind: 'gap'; message: string; frames?: Frame[] };

export interface Outcome {
  output: Piece[];
  stderr: string;
  ending: Ending;
  /** The solution drew a random number. */
  isRandom?: boolean;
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
   * If that went well, those of `statements` follow, which saves a second crossing into the engine.
   */
  load(statements?: Statement[]): Promise<Outcome[]>;
  /** One outcome a statement, up to the first that is fatal. The clock stops between calls. */
  execute(statements: Statement[]): Promise<Outcome[]>;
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
  /** Stop in the debugger before the solution's first line. */
  pauses?: boolean;
}

/** Opens sessions, and owns what it keeps warm between them. */
export interface Engine {
  open(program: Program, options: SessionOptions): Promise<Session>;
}

/** After such an ending, only `load` makes the session usable again. */
export function isFatal({ kind }: Ending): boolean {
  return kind !== 'done' && kind !== 'exception';
}

/** What `load` gives, for an engine that gains nothing by doing both at once. */
export async function loadedAndRun(
  session: Session,
  loaded: Outcome,
  statements: Statement[] = [],
): Promise<Outcome[]> {
  return loaded.ending.kind === 'done' ? [loaded].concat(await session.execute(statements)) : [loaded];
}

export function silent(ending: Ending): Outcome {
  return { output: [], stderr: '', ending };
}

export function textOf(output: Piece[]): string {
  return output.map((piece) => (piece.echo === undefined ? piece.text : `${piece.text}\n`)).join('');
}
