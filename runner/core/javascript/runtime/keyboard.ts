import { PythonError, askedForInput } from '../../python/runtime/errors';
import type { Frame } from '../../session/frame';
import type { Ending, RunEvent } from '../../session/outcome';
import type { Input } from '../../transcript/transcript';

const MAX_QUESTIONS = 100;

/** What standard input needs from its engine. */
interface Surroundings {
  write(event: RunEvent): void;
  framesOf(stack: string): Frame[];
  /** Ends the run, or the step, at once. */
  stop(ending: Ending): never;
}

/** Made where the solution asks, so that it knows the line. It is thrown if the end of the input is not handled. */
export const newAsker = (): Error => new PythonError('EOFError', 'EOF when reading a line', { cause: 'input' });

export const isStandardInput = (file: unknown): boolean => file === 0 || file === '/dev/stdin' || file === '/dev/fd/0';

/** The answers that are typed or piped in, and the reads that wait for them on the spot. */
export class Keyboard {
  mode?: Input['mode'];
  /** Counts the inputs that were supplied. What waited for one does not wait for the next. */
  round = 0;
  private answers: string[] = [];
  /** What is left of an answer that was read in part, with a character for each byte. */
  private rest = '';
  private questions = 0;

  constructor(private readonly surroundings: Surroundings) {}

  supply(input?: Input): void {
    this.mode = input?.mode;
    this.answers = input ? [...input.answers].reverse() : [];
    this.rest = '';
    this.questions = 0;
    this.round++;
  }

  get hasAnswers(): boolean {
    return this.answers.length > 0;
  }

  get showsPrompts(): boolean {
    return this.mode === 'typed' || this.mode === 'live';
  }

  /** The next answer, or nothing at the end of the input. */
  take(asker?: Error): string | undefined {
    if (!this.mode) askedForInput();
    const text = this.answers.pop();
    if (text !== undefined && this.showsPrompts)
      this.surroundings.write({ kind: 'answer', text, frame: this.framesOf(asker)[0] });
    if (text === undefined && this.mode === 'live') {
      this.noteUnanswered(asker);
      this.stop('waiting for an answer', asker);
    }
    return text;
  }

  noteUnanswered(asker?: Error): void {
    this.surroundings.write({ kind: 'unanswered', text: '', frame: this.framesOf(asker)[0] });
    // A loop that asks until it likes the answer would otherwise run into the time limit.
    if (++this.questions > MAX_QUESTIONS)
      this.stop('asking for input again and again, with nobody there to type', asker);
  }

  ask(prompt: unknown): string | null {
    if (this.showsPrompts) this.surroundings.write({ kind: 'printed', text: String(prompt ?? '') });
    const answer = this.take();
    if (answer === undefined) this.noteUnanswered();
    return answer ?? null;
  }

  readAll(): string {
    let text = decodeURIComponent(escape(this.rest));
    this.rest = '';
    for (let line = this.take(); line !== undefined; line = this.take()) text += `${line}\n`;
    return text;
  }

  /** `fs.readSync`, after the descriptor. A terminal gives one line at most, and a pipe all that fits. */
  readInto(buffer: Uint8Array, start?: number | { offset?: number; length?: number } | null, size?: number): number {
    if (!this.mode) askedForInput();
    const range = typeof start === 'object' && start ? start : { offset: start ?? 0, length: size };
    const { offset = 0, length = buffer.length - offset } = range;
    while (!this.rest || (this.mode === 'piped' && this.rest.length < length)) {
      const line = this.take();
      if (line === undefined) break;
      this.rest += unescape(encodeURIComponent(`${line}\n`));
    }
    const count = Math.min(length, this.rest.length);
    for (let index = 0; index < count; index++) buffer[offset + index] = this.rest.charCodeAt(index);
    this.rest = this.rest.slice(count);
    return count;
  }

  lacks(what: string): never {
    const message = `${what} is not available: answers come a line at a time.`;
    return this.surroundings.stop({ kind: 'gap', message, frames: this.framesOf() });
  }

  private stop(how: string, asker?: Error): never {
    return this.surroundings.stop({ kind: 'exited', how, frames: this.framesOf(asker) });
  }

  private framesOf(asker: Error = new Error()): Frame[] {
    return this.surroundings.framesOf(asker.stack ?? '');
  }
}
