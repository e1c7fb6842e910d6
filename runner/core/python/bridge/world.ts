import type { Clarified } from '../../javascript/culprit';
import type { Entry, MemberUses } from '../../javascript/member-uses';
import type { ParameterTypes } from '../../javascript/parameter-types';
import type { Signature } from '../../javascript/signature';
import type { Frame } from '../../session/frame';
import type { Shown } from '../../session/outcome';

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
  write(event: Shown): void;
  /** The next answer, or `null` at the end of the input. */
  ask(prompt: string): string | null;
  signatureOf(functionSource: string): Signature | null;
  parameterTypes(): ParameterTypes;
  /** Where it does not, a number is passed without a look at the types. */
  mayDeclareBigInt?(): boolean;
  memberUses(entry?: Entry): MemberUses;
  framesOf(stack: string): Frame[];
  /** Where a value without a stack trace was thrown, as one. */
  stackOf?(thrown: unknown): string;
  /** What the engine leaves out of an error of its own. */
  clarify?(message: string, stack: string): Clarified;
  /** Is told an error before it is described, to undo what the engine did to it for a `catch`. */
  uncaught?(error: object): void;
  readFile(name: string): string | undefined;
  writeFile(name: string, text: string): void;
}
