/* The second run. It comes after the verdict, and whatever goes wrong in it only means that there is no trace. */

import { asJudged } from '../judge/judged';
import { type Outcome, exceptionLine, isUsable, textOf } from '../session/outcome';
import type { EngineInfo, Session, SessionOptions } from '../session/session';
import type { Example } from '../transcript/transcript';
import type { Cancellation, Host } from './host';
import type { Kata, Step } from './kata';
import { type Opener, openSolution, sessionOptionsOf } from './open';
import { type Traced, runStep } from './outcomes';
import type { Solution } from './solution';

/** An endless loop has shown what it does long before its limit. */
const [ENDLESS_SHARE, MAX_ENDLESS_SECONDS] = [0.25, 0.5];

export interface WitnessOptions extends SessionOptions {
  signal?: Cancellation;
  /** The engine that gave the verdict, and the way to it. By default it is the first. */
  judge?: { engine: EngineInfo; reopen: Opener };
  /** The first run ran out of time, so this one is given only a part of that. */
  isEndless?: boolean;
}

const withoutAddresses = (text: string): string => text.replace(/ at 0x[\da-f]+/gi, '');

/** Whether a second run of an example did what the first was judged for. An object's address may differ. */
export function isSameRun(example: Example, first: Outcome, second: Outcome): boolean {
  const [before, again] = [first, asJudged(example, second)].map(({ events, ending }) => ({
    text: withoutAddresses(textOf(events)),
    end: [
      ending.kind,
      ending.kind === 'exception' && withoutAddresses(exceptionLine(ending.thrown)),
      ending.kind === 'limit' && ending.limit,
      ending.kind === 'exited' && ending.status,
    ].join(),
  }));
  if (before.end !== again.end) return false;
  if (first.ending.kind !== 'limit') return before.text === again.text;
  const [shorter, longer] = [before.text, again.text].sort((a, b) => a.length - b.length);
  return longer.startsWith(shorter.trimEnd());
}

/** Runs public steps of one solution again, in a session that it opens when it first needs one. */
export class Witness {
  private session?: Promise<Session>;

  constructor(
    private readonly host: Host,
    private readonly kata: Kata,
    private readonly solution: Solution,
    private readonly options: WitnessOptions,
  ) {}

  /** The outcomes of the traced runs, from one run of the step as far as the last of them. */
  async watch({ hidden, transcript: { examples } }: Step, traced: Traced): Promise<Map<Example, Outcome>> {
    const outcomes = new Map<Example, Outcome>();
    if (hidden || traced.size === 0) return outcomes;
    // Programs and statements share nothing.
    const kinds = new Set([...traced.keys()].map(({ command }) => !command));
    const needed = examples
      .slice(0, examples.findLastIndex((example) => traced.has(example)) + 1)
      .filter(({ command }) => kinds.has(!command));
    await this.attempt(async (session) => {
      const { loaded, batches } = await runStep(session, needed, false, this.kata.seed, traced);
      if (!isUsable(loaded)) return;
      for await (const batch of batches)
        for (const [example, runs] of batch) {
          const outcome = runs[traced.get(example)?.run ?? -1];
          if (outcome) outcomes.set(example, outcome);
        }
    });
    return outcomes;
  }

  /** Its options must say that the loading is traced. */
  watchLoading(): Promise<Outcome | undefined> {
    return this.attempt(async (session) => (await session.load())[0]);
  }

  async close(): Promise<void> {
    const { session } = this;
    this.session = undefined;
    await session?.then((opened) => opened.close()).catch(() => undefined);
  }

  private async attempt<Result>(work: (session: Session) => Promise<Result>): Promise<Result | undefined> {
    const { signal, judge } = this.options;
    const cancel = (): void => void this.close();
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    try {
      const session = await (this.session ??= this.open());
      const { name, isolation } = judge?.engine ?? session.engine;
      return session.engine.name === name && session.engine.isolation === isolation ? await work(session) : undefined;
    } catch {
      await this.close();
      signal?.throwIfAborted();
      return undefined;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  private open(): Promise<Session> {
    const { host, kata, solution } = this;
    const { judge, isEndless, traces = 'calls' } = this.options;
    const whole = kata.limits.timeSeconds;
    const timeSeconds = isEndless ? Math.min(whole * ENDLESS_SHARE, MAX_ENDLESS_SECONDS) : whole;
    const timed = { ...kata, limits: { ...kata.limits, timeSeconds } };
    return (judge?.reopen ?? openSolution)(host, timed, solution, { ...sessionOptionsOf(this.options), traces });
  }
}
