import readline from 'node:readline';
import type { Session } from '../core/session/session';

/** Lines that a person types, or that are piped in. */
export class Keyboard {
  /** Ctrl-C was pressed. */
  onInterrupt: () => void = () => this.close();
  readonly isTerminal = Boolean(process.stdin.isTTY);
  private readonly terminal: readline.Interface;
  private readonly lines: AsyncIterator<string>;
  private readonly interrupt = (): void => this.onInterrupt();
  private isClosed = false;

  constructor(options: Pick<readline.ReadLineOptions, 'history' | 'completer'> = {}) {
    this.terminal = readline.createInterface({
      input: process.stdin,
      output: process.stdout,
      terminal: this.isTerminal,
      historySize: 500,
      ...options,
    });
    this.lines = this.terminal[Symbol.asyncIterator]();
    this.terminal.on('SIGINT', this.interrupt).on('close', () => (this.isClosed = true));
    process.on('SIGINT', this.interrupt);
  }

  /** The next line, or nothing at the end of the input. */
  async ask(prompt: string): Promise<string | undefined> {
    this.terminal.setPrompt(prompt);
    if (this.isTerminal && !this.isClosed) this.terminal.prompt();
    const { done, value } = await this.lines.next();
    // A pipe does not echo, and its log should read as the session would.
    if (this.isTerminal) process.stdout.write(done ? '\n' : '');
    else if (!done) process.stdout.write(`${prompt}${value}\n`);
    return done ? undefined : value;
  }

  /** Drops what has been typed, and prompts again. */
  discardLine(prompt: string): void {
    if (!this.isTerminal || this.isClosed) return;
    this.terminal.write(null, { ctrl: true, name: 'e' });
    process.stdout.write('\n');
    this.terminal.write(null, { ctrl: true, name: 'u' });
    this.terminal.setPrompt(prompt);
    this.terminal.prompt();
  }

  close(): void {
    process.off('SIGINT', this.interrupt);
    this.terminal.close();
  }
}

/** Lends a keyboard to a game, which Ctrl-C ends well. The session is closed afterwards. */
export async function withKeyboard(session: Session, game: (keyboard: Keyboard) => Promise<boolean>): Promise<boolean> {
  const keyboard = new Keyboard();
  let isInterrupted = false;
  keyboard.onInterrupt = () => {
    isInterrupted = true;
    keyboard.close();
    void session.close();
  };
  try {
    return await game(keyboard);
  } catch (error) {
    if (!isInterrupted) throw error;
    return true;
  } finally {
    keyboard.close();
    await session.close();
  }
}
