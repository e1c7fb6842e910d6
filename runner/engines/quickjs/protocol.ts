import type { Clarified } from '../../core/javascript/culprit';
import type { Entry, MemberUses } from '../../core/javascript/member-uses';
import type { ParameterTypes } from '../../core/javascript/parameter-types';
import type { Signature } from '../../core/javascript/signature';
import type { Message, Readable, SiteId } from '../../core/javascript/trace/messages';
import type { Frame } from '../../core/session/frame';
import type { Ending, RunEvent } from '../../core/session/outcome';
import type { Invocation } from '../../core/session/session';
import type { NodeObject } from './node-members';

/** The folder that the solution's files appear to be in. */
export const WORKING_FOLDER = '/solution';

/** The host's functions in the guest, with the numbers by which QuickJS calls them. */
export const IMPORTS = { __ask: 1, __evaluatePrepared: 2 };

/** Below the present command lie the frames of a load that `process.exit` broke off. The guest's name no file. */
export const ofPresentCommand = (stack: string): string => stack.split('at dispatch\n', 1)[0];

export interface Setup {
  entry: string;
  moduleNames: string[];
  seed: number;
  startTime?: number;
  outputBytes: number;
}

/** What has been done to the working folder. Null marks a deleted file. */
export interface Changes {
  files: [name: string, text: string | null][];
  folders: string[];
}

export interface MainSetup extends Invocation {
  startTime?: number;
  entry: string;
  outputBytes: number;
  changes?: Changes;
}

/** The requests that may also be sent as `name:text`. */
export type TextRequest = 'print' | 'framesOf' | 'signatureOf' | 'calculated' | 'inRadix';

/** The functions of `Math` that QuickJS rounds in another way than V8. */
export const BORROWED_MATH = [
  'exp',
  'log',
  'log2',
  'log10',
  'sinh',
  'cosh',
  'tanh',
  'asinh',
  'acosh',
  'atanh',
  'atan2',
] as const;

/** What the guest can ask of the host. A request and its answer are JSON. */
export interface Requests {
  print(text: string): void;
  write(event: RunEvent): void;
  /** Ends the step at once. No `catch` in the solution sees it. */
  stop(ending: Ending): never;
  /** The file that a relative import means, and its text if it is JSON. */
  resolve(path: string): { file: string; json?: string } | null;
  /** Readies a file for the guest's `evaluatePrepared`, or says why it cannot run. */
  prepare(file: string): { syntaxError: string; frame: Frame } | { lines: number; takesProbe: boolean };
  /** QuickJS does not take a file's instrumented code, so `prepare` is to give the plain one. */
  refusedProbe(file: string): void;
  trace(message: Message): void;
  variablesAt(site: SiteId): Readable[];
  /** The solution's own frames in a stack trace. */
  framesOf(stack: string): Frame[];
  /** What can be added to an error of QuickJS's, given the first line of its stack trace. */
  clarify(message: string, innermost: string): Clarified;
  /** QuickJS cannot parse a file. If the file is right all the same, this stops with a gap. */
  refusedSyntax(file: string, line: number): void;
  nodeHas(owner: NodeObject, member: string): boolean;
  /** The event loop needs another turn. */
  wake(): void;
  /** Loading has stopped, and what was defined by then can be used. */
  loadedInPart(): void;
  /** A main program leaves its files to the next. */
  leave(changes: Changes): void;
  drewRandom(): void;
  declaredNames(): string[];
  signatureOf(functionSource: string): Signature | null;
  parameterTypes(): ParameterTypes;
  mayDeclareBigInt(): boolean;
  memberUses(entry: Entry | null): MemberUses;
  fileNames(): string[];
  readFile(name: string): string | null;
  /** The result for a text such as `log 2`. */
  calculated(call: string): string;
  /** The digits for a number and a radix, such as `0.1 3`. */
  inRadix(call: string): string;
  /** Why a text is no JSON. */
  jsonFault(text: string): string | null;
  /** A method that needs locale data, which QuickJS has not. */
  localized(
    type: 'string' | 'number' | 'bigint' | 'date',
    method: string,
    self: string | number,
    args: unknown[],
  ): { value: unknown } | { error: string };
}
