import { KataError, faultAt, messageOf } from '../fault';
import { type Family, type Language, familyOf } from '../languages';
import type { EngineName, Program, Session, SessionOptions } from '../session/session';
import type { Example } from '../transcript/transcript';
import type { Kata, Returns } from './kata';
import type { Solution } from './solution';

/** One of a kit's own scripts, such as `checks.ts`, once it is loaded. */
export interface Script {
  /** Its file, as messages name it. */
  label: string;
  exports: Record<string, unknown>;
  /** The line of the script on which an error arose. */
  lineOf(error: unknown): number;
}

export const MACHINE_ENGINES = { python: 'python', javascript: 'node' } as const satisfies Record<Family, EngineName>;

/** When a command uses the machine's own Python or Node. */
interface Policy {
  /** This engine alone, for the languages that it knows. */
  pinned?: EngineName;
  /** Python runs on the user's own, if they have one. */
  prefersOwnPython?: boolean;
  /** The solutions are strangers', so an engine that was named is put in the jail too. */
  isolates?: boolean;
  /** What leaves the sandbox may run where there is no jail. */
  mayRunBare?: boolean;
  /** What to do when there is no jail. */
  cure?: string;
}

export interface OpenOptions extends SessionOptions, Pick<Policy, 'prefersOwnPython'> {}

/** The part of an `AbortSignal` that is used. */
export interface Cancellation {
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
  throwIfAborted(): void;
}

/** At which of these examples does the reference return a value? */
export interface ReturnsQuestion {
  examples: Example[];
  /** The one that has printed there. */
  solution?: Solution;
  options?: Pick<SessionOptions, 'engine' | 'interruptible'> & { signal?: Cancellation };
}

/** What a replay needs from the place where it runs. */
export interface Host {
  /** Of the tool, for the report. */
  readonly version: string;
  /** Absent where there is only the sandbox, as on the page. */
  readonly policy?: Policy;
  open(program: Program, language: Language, options: OpenOptions): Promise<Session>;
  /** Loads a script anew, so that it carries nothing over from another solution. */
  loadScript(file: string): Promise<Script>;
  /** Absent where there are no references, as on the page. It runs them on `host`, which has the caller's policy. */
  findReturns?: (host: Host, kata: Kata, question: ReturnsQuestion) => Promise<Returns>;
}

/** The same host, with some of its policy changed. */
export function withPolicy(host: Host, changes: Policy): Host {
  return {
    version: host.version,
    policy: { ...host.policy, ...changes },
    open: (program, language, options) => host.open(program, language, options),
    loadScript: (file) => host.loadScript(file),
    findReturns: host.findReturns,
  };
}

/** For the kit's own code. */
export const trusting = (host: Host): Host => withPolicy(host, { mayRunBare: true });

export function pinnedEngine({ policy: { pinned } = {} }: Host, language: Language): EngineName | undefined {
  return pinned === 'sandbox' || pinned === MACHINE_ENGINES[familyOf(language)] ? pinned : undefined;
}

export function scriptFault({ label, lineOf }: Omit<Script, 'exports'>, what: string, error: unknown): KataError {
  return faultAt(label, lineOf(error), `${what}: ${messageOf(error).split('\n')[0]}`);
}
