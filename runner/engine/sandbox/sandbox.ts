import { resourceLimits } from 'node:worker_threads';
import {
  type EngineInfo,
  type Outcome,
  type Program,
  type Session,
  type SessionOptions,
  type Statement,
  silent,
} from '../session';
import { DEEP_STACK_MB } from '../../threads';
import { DirectSandbox, Inconclusive } from './direct';
import { threadedSandbox } from './threaded';

export const SANDBOX: EngineInfo = { name: 'sandbox', version: 'quickjs-emscripten 0.32.0', isolation: 'sandbox' };

/**
 * Runs in the calling thread, which is the quickest start. A sandbox is deterministic, so where that thread's stack
 * is too shallow, or it had to wait for a core, the step is replayed under better conditions.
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

  async load(): Promise<Outcome> {
    this.history = [];
    try {
      return await (this.deep ?? this.direct).load();
    } catch (error) {
      return this.improve(error) ? this.load() : silent({ kind: 'limit', limit: 'memory' });
    }
  }

  async execute(statements: Statement[]): Promise<Outcome[]> {
    const { history } = this;
    try {
      const outcomes = await (this.deep ?? this.direct).execute(statements);
      if (!this.deep) for (const statement of statements) history.push(statement);
      return outcomes;
    } catch (error) {
      if (!this.improve(error)) return [silent({ kind: 'limit', limit: 'memory' })];
      const loaded = await this.load();
      if (loaded.ending.kind !== 'done') return [loaded];
      const outcomes = await this.execute([...history, ...statements]);
      return outcomes.slice(Math.min(history.length, outcomes.length - 1));
    }
  }

  async close(): Promise<void> {
    this.direct.close();
    await this.deep?.close();
  }

  /** Returns false where the stack is already as deep as it gets. */
  private improve(error: unknown): boolean {
    if (!(error instanceof Inconclusive)) throw error;
    if (error.slowdown) this.direct.patience = Math.max(this.direct.patience * 1.5, error.slowdown * 1.2);
    else if ((resourceLimits.stackSizeMb ?? 0) >= DEEP_STACK_MB) return false;
    else this.deep = threadedSandbox(SANDBOX, this.program, this.options);
    return true;
  }
}

export async function openSandbox(program: Program, options: SessionOptions): Promise<Session> {
  return options.interruptible ? threadedSandbox(SANDBOX, program, options) : new SandboxSession(program, options);
}

/** What a thread offers to `threadedSandbox`. */
export function sandboxService(): object {
  let session: Session | undefined;
  return {
    async load(program: Program, options: SessionOptions, isNew: boolean): Promise<Outcome> {
      if (isNew) await session?.close();
      if (isNew || !session) session = new SandboxSession(program, options);
      return session.load();
    },
    execute: (statements: Statement[]) => session?.execute(statements),
  };
}
