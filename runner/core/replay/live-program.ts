import type { Outcome, RunEvent } from '../session/outcome';
import type { Session } from '../session/session';
import type { CommandLine, Input } from '../transcript/transcript';

/** What a program has shown since the last answer. */
interface Turn {
  outcome: Outcome;
  isWaiting: boolean;
}

/** A program that someone answers as it goes. Runs are seeded, so each turn runs it again with one more answer. */
export class LiveProgram {
  private readonly answers: string[] = [];
  private shownLength = 0;

  constructor(
    private readonly session: Session,
    private readonly command: CommandLine,
    private readonly seed: number,
  ) {}

  start(): Promise<Turn> {
    return this.turn('live');
  }

  /** Without an answer, the input ends. */
  answer(text: string | undefined): Promise<Turn> {
    if (text === undefined) return this.turn('typed');
    this.answers.push(text);
    this.shownLength = 0;
    return this.turn('live');
  }

  private async turn(mode: Input['mode']): Promise<Turn> {
    const [whole] = await this.session.run([
      { ...this.command, seed: this.seed, input: { answers: this.answers, mode } },
    ]);
    const isWaiting = mode === 'live' && whole.events.some(({ kind }) => kind === 'unanswered');
    // At the end of the input the last turn is run again, of which some has been shown.
    let skipped = this.shownLength;
    const events = whole.events
      .slice(whole.events.findLastIndex(({ kind }) => kind === 'answer') + 1)
      .flatMap((event): RunEvent[] => {
        if (event.kind !== 'printed' && event.kind !== 'stderr') return [];
        const text = event.text.slice(skipped);
        skipped = Math.max(0, skipped - event.text.length);
        this.shownLength += text.length;
        return text ? [{ ...event, text }] : [];
      });
    return { outcome: { events, ending: isWaiting ? { kind: 'done' } : whole.ending }, isWaiting };
  }
}
