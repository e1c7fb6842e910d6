import { nameUsageOf } from '../python/syntax/usage';
import { type Outcome, answerOf, isFatal, isUsable } from '../session/outcome';
import type { Session, SessionOptions, Statement } from '../session/session';
import { decode } from '../text/decode';
import { withoutDirectives } from '../transcript/statement';
import { exampleText } from '../transcript/write';
import { doubtAbout } from './doubt';
import { habitAdvice } from './habits/advice';
import type { Host } from './host';
import type { Kata } from './kata';
import { openSolution } from './open';
import type { Solution } from './solution';

/** A live session that remembers its statements, so that it can be saved, and restored after one that was fatal. */
export class Conversation {
  private session?: Session;
  private said: { statement: Statement; outcome: Outcome }[] = [];

  constructor(
    private readonly host: Host,
    readonly kata: Kata,
    readonly solution: Solution,
    private readonly options: SessionOptions,
  ) {}

  /** Loads the solution anew, and repeats what was said. Returns how the loading went. */
  async restore(): Promise<Outcome> {
    await this.close();
    this.session = await openSolution(this.host, this.kata, this.solution, {
      ...this.options,
      interruptible: true,
      limitsPerCall: true,
    });
    const [loaded] = await this.session.load();
    const earlier = this.said;
    this.said = [];
    if (isUsable(loaded)) for (const { statement } of earlier) await this.say(statement);
    return loaded;
  }

  async say(statement: Statement): Promise<Outcome> {
    const [outcome] = await (this.session as Session).execute([statement]);
    const { ending } = outcome;
    if (isFatal(ending)) await this.restore();
    else if (ending.kind !== 'exception' || ending.thrown.cause !== 'statement-syntax')
      this.said.push({ statement, outcome });
    return outcome;
  }

  /** The Python to type instead, where a statement failed by a habit from JavaScript. */
  advice(source: string, { ending }: Outcome): string | undefined {
    return habitAdvice(source, ending, (name) => this.defines(name));
  }

  /** Whether an earlier line bound this name, or the solution seems to have a variable, a field or a method of it. */
  private defines(name: string): boolean {
    const definition = new RegExp(
      `(\\b(this\\.|self\\.|(def|class|function|get) +)${name}\\b|^\\s*((private|public|readonly|static) +)*${name} *([:=]|\\(.*\\{\\s*$))`,
      'm',
    );
    const { files, entry } = this.solution;
    return (
      this.said.some(({ statement }) => nameUsageOf(statement.source).bound.has(name)) ||
      definition.test(decode(files.get(entry) ?? new Uint8Array())?.text ?? '')
    );
  }

  get transcript(): string {
    return this.said
      .map(({ statement: { source, input }, outcome }) =>
        exampleText(input ? source : withoutDirectives(source), answerOf(outcome)),
      )
      .join('');
  }

  /** What a JavaScript solution could not tell about the values in the transcript. */
  get doubt(): string | undefined {
    return doubtAbout(
      this.kata,
      this.said.map(({ outcome }) => outcome),
    );
  }

  async close(): Promise<void> {
    await this.session?.close();
  }
}
