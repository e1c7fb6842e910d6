import fs from 'node:fs';
import { resourceLimits } from 'node:worker_threads';
import type { Outcome } from '../core/session/outcome';
import type { Engine, Invocation, Program, Session, SessionOptions, Statement } from '../core/session/session';
import { ThreadClock } from '../system/clock';
import { builtFile } from '../system/disk/package';
import { DEEP_STACK_MB, Thread } from '../system/threads';
import { Watchdog } from '../system/watchdog';
import { compileForQuickStart } from './quick-start';
import { compileQuickJs } from './quickjs/quickjs';
import { SANDBOX, Sandbox } from './quickjs/sandbox';
import type { HostSetting } from './setting';
import { compiledByTypeScript } from './typescript-syntax';

const LARGEST_BUDGET = 2 ** 31 - 1;

/** What a thread offers to a sandbox in another. */
export class SandboxService {
  private readonly sandbox = new NodeSandbox({});
  private session?: Session;

  async load(statements: Statement[], program: Program | undefined, options: SessionOptions): Promise<Outcome[]> {
    return (await this.sessionFor(program, options)).load(statements);
  }

  execute(statements: Statement[]): Promise<Outcome[]> {
    return (this.session as Session).execute(statements);
  }

  async run(invocations: Invocation[], program: Program | undefined, options: SessionOptions): Promise<Outcome[]> {
    return (await this.sessionFor(program, options)).run(invocations);
  }

  /** Without a program, the last one goes on. */
  private async sessionFor(program: Program | undefined, options: SessionOptions): Promise<Session> {
    if (program) {
      await this.session?.close();
      this.session = await this.sandbox.open(program, { ...options, interruptible: false });
    }
    return this.session as Session;
  }
}

/** The sandbox under Node: in the calling thread or, where it must be deep or interruptible, in one of its own. */
export class NodeSandbox implements Engine {
  private readonly here: Sandbox;
  /** Kept between sessions, so that `watch` has a warm engine. */
  private readonly spare: Thread<SandboxService>[] = [];

  constructor(setting: HostSetting) {
    // These are loaded while a solution runs, and their lack would then pass for its fault.
    for (const parser of ['sucrase', 'acorn']) builtFile(`lib/${parser}.js`);
    const [clock, watchdog] = [new ThreadClock(), new Watchdog(setting.pulse)];
    const isDeep = (resourceLimits.stackSizeMb ?? 0) >= DEEP_STACK_MB;
    this.here = new Sandbox({
      wasm: () => fs.readFileSync(builtFile('quickjs.wasm')),
      snapshot: () => fs.readFileSync(builtFile('sandbox.snapshot')),
      stopwatch: () => clock.stopwatch(),
      within: (milliseconds, work) => watchdog.within(milliseconds, work),
      compileForQuickStart: (wasm) => compileForQuickStart(setting, LARGEST_BUDGET, () => compileQuickJs(wasm, '%')),
      isRightTypeScript: (text) => compiledByTypeScript(text) !== undefined,
      openDeeper: isDeep ? undefined : (program, options) => this.inThread(program, options),
    });
  }

  async open(program: Program, options: SessionOptions): Promise<Session> {
    return options.interruptible ? this.inThread(program, options) : this.here.open(program, options);
  }

  private inThread(program: Program, options: SessionOptions): Session {
    const { spare } = this;
    const thread = spare.pop() ?? new Thread<SandboxService>('sandbox');
    let unsent: Program | undefined = program;
    let isClosed = false;
    const ownThread = (): Thread<SandboxService> => {
      if (isClosed) throw new Error('The session is closed.');
      return thread;
    };
    return {
      engine: SANDBOX,
      async load(statements = []) {
        const outcomes = ownThread().call('load', statements, unsent, options);
        unsent = undefined;
        return outcomes;
      },
      async run(invocations) {
        const outcomes = ownThread().call('run', invocations, unsent, options);
        unsent = undefined;
        return outcomes;
      },
      execute: async (statements) => ownThread().call('execute', statements),
      async close() {
        if (isClosed) return;
        isClosed = true;
        if (thread.isIdle) spare.push(thread);
        else await thread.end();
      },
    };
  }
}
