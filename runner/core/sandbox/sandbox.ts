import { threadedSandbox } from '../../node/sandbox/threaded';
import type { EngineInfo, Outcome, Program, Session, SessionOptions, Statement } from '../session/session';
import { DirectSandbox, Inconclusive } from './direct';

const SANDBOX: EngineInfo = { name: 'sandbox', version: 'quickjs-emscripten 0.32.0', isolation: 'sandbox' };

/**
 * Runs in the calling thread, which is the quickest start. A sandbox is deterministic, so where that thread's stack
 * is too shallow, it is still cold or it had to wait for a core, the step is replayed under better conditions.
 */
class SandboxSession implements Session {
  readonly engine = SANDBOX;
  private readonly direct: DirectSandbox;
  private deep?: Session;
  private history: Statement[] = [];

  constructor(
    private readonly program: Program,
    private readonly options: SessionOptions,
  ) {
    this.direct = new DirectSandbox(program, options);
  }

  async load(statements: Statement[] = []): Promise<Outcome[]> {
    this.history = [...statements];
    try {
      return await (this.deep ?? this.direct).load(statements);
    } catch (error) {
      this.improve(error);
      return this.load(statements);
    }
  }

  async execute(statements: Statement[]): Promise<Outcome[]> {
    const { length } = this.history;
    for (const statement of statements) this.history.push(statement);
    try {
      return await (this.deep ?? this.direct).execute(statements);
    } catch (error) {
      this.improve(error);
      const outcomes = await this.load(this.history);
      return outcomes.slice(Math.min(length + 1, outcomes.length - 1));
    }
  }

  async close(): Promise<void> {
    this.direct.close();
    await this.deep?.close();
  }

  private improve(error: unknown): void {
    if (!(error instanceof Inconclusive)) throw error;
    if (error.why === 'starved') this.direct.patience = Math.max(this.direct.patience * 1.5, error.slowdown * 1.2);
    if (error.why === 'shallow stack') this.deep = threadedSandbox(SANDBOX, this.program, this.options);
  }
}

export async function openSandbox(program: Program, options: SessionOptions): Promise<Session> {
  return options.interruptible ? threadedSandbox(SANDBOX, program, options) : new SandboxSession(program, options);
}

/** What a thread offers to `threadedSandbox`. */
export function sandboxService(): object {
  let session: Session | undefined;
  return {
    async load(
      statements: Statement[],
      program: Program | undefined,
      options: SessionOptions,
    ): Promise<Outcome[] | undefined> {
      if (program) {
        await session?.close();
        session = new SandboxSession(program, options);
      }
      return session?.load(statements);
    },
    execute: (statements: Statement[]) => session?.execute(statements),
  };
}
