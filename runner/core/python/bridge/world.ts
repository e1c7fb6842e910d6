import type { JsParameter } from '../../javascript/parameters';
import type { Frame, Piece } from '../../session/session';

export interface Found {
  value: unknown;
  /** The file has exports, and this is not one of them. */
  isPrivate?: boolean;
}

/** What the evaluator needs from the engine that it runs in. */
export interface World {
  moduleNames: string[];
  /** A top-level name of the solution. As a last resort, its default export. */
  lookup(name: string, asLastResort?: boolean): Found | undefined;
  names(): string[];
  write(piece: Piece): void;
  parametersOf(functionSource: string): JsParameter[] | null;
  framesOf(stack: string): Frame[];
  readFile(name: string): string | undefined;
  writeFile(name: string, text: string): void;
}

interface Context {
  world: World;
  /** Until a transcript has touched the solution, all its values have Python's exact types. */
  touched: boolean;
  /** Kept apart from the throw, since the solution might catch that. */
  gap?: string;
  /** An error from a call that had fewer arguments than the function has parameters. */
  shortCall?: unknown;
}

export const context = { touched: false } as Context;
