import crypto from 'node:crypto';
import fs from 'node:fs';
import readline from 'node:readline';
import { setImmediate } from 'node:timers';
import { setTimeout } from 'node:timers/promises';
import { isWellFormed } from '../../core/javascript/declarations';
import { MemberReader } from '../../core/javascript/member-uses';
import { signatureOf } from '../../core/javascript/signature';
import { isTypeScript } from '../../core/javascript/transpile';
import { solutionNames } from '../../core/python/bridge/exports';
import { describeThrown } from '../../core/python/bridge/thrown';
import type { World } from '../../core/python/bridge/world';
import { askedForInput } from '../../core/python/runtime/errors';
import { openPrompt } from '../../core/python/runtime/execute';
import type { Stmt } from '../../core/python/syntax/syntax';
import { EventLoop, MAX_SEQUELS } from '../../core/sandbox/runtime/event-loop';
import { inputOn } from '../../core/sandbox/runtime/input';
import { NEVER_LOADS, namesSoFar, sequelsOfLoad } from '../../core/sandbox/runtime/loading';
import { callbackOf, timersOn } from '../../core/sandbox/runtime/timers';
import { type Ending, type Frame, type Outcome, type RunEvent, framesIn } from '../../core/session/outcome';
import { seededRandom } from '../../core/session/random';
import { Recorder } from '../../core/session/recorder';
import type { Program } from '../../core/session/session';
import { Loader } from './loader';
import { type Patch, applied, newerMethods } from './patches';

export interface NodeJob extends Pick<Program, 'entry' | 'moduleNames' | 'seed' | 'limits'> {
  scripts: Record<string, string>;
  declared: string[];
  folder: string;
  workingFolder: string;
  limitsPerCall: boolean;
  /** Stop in the debugger before the solution's first line. */
  pauses: boolean;
}

const DONE: Ending = { kind: 'done' };

const asTask = <T>(action: () => T): Promise<T> => new Promise((resolve) => setImmediate(() => resolve(action())));

function lackOf(what: string, frames: Frame[]): Ending {
  return { kind: 'gap', message: `${what} needs a later Node than ${process.version}.`, frames };
}

/** Whether Node itself is at work for the solution, on a file, say. */
const isNodeBusy = (): boolean => process.getActiveResourcesInfo().some((kind) => /Req|Job|^Process|^TCP/.test(kind));

/** A solution in this very Node process. While it runs, the streams, the random numbers and `exit` are its own. */
export class Realm {
  private readonly recorder: Recorder;
  private readonly loader: Loader;
  private readonly world: World;
  private readonly prompt: (statement: Stmt[]) => Ending;
  private readonly patches: Patch[];
  private readonly loop = new EventLoop();
  /** Set while the solution loads. `exit` is how it has exited, which only an exception can make it do. */
  private loading?: { standard: Set<string>; exit?: Ending };

  /** `stop` is told an outcome that ends the step, and does not return. */
  constructor(
    private readonly job: NodeJob,
    private readonly stop: (outcome: Outcome) => never,
  ) {
    this.recorder = new Recorder(job.limits.outputBytes);
    const { loop } = this;
    const { timers, promises } = timersOn(loop);
    const input = inputOn(loop);
    const replaced = { ...input.packages, timers: { ...timers, promises }, 'timers/promises': promises };
    this.loader = new Loader(job.scripts, job.folder, replaced);
    const { nextTick } = process;
    const writer =
      (kind: 'printed' | 'stderr') =>
      (text: unknown, ...rest: unknown[]): true => {
        if (typeof rest.at(-1) === 'function') process.nextTick(callbackOf(rest.at(-1)));
        return write({ kind, text: String(text) });
      };
    const write = (event: RunEvent): true =>
      Boolean(this.loading?.exit) ||
      this.recorder.add(event) ||
      stop({ ...this.recorder.finish({ kind: 'limit', limit: 'output' }), events: [] });
    const { readFileSync } = fs;
    this.world = {
      moduleNames: job.moduleNames,
      lookup: () => undefined,
      names: () => [],
      write,
      signatureOf,
      memberUses: (entry) => new MemberReader(Object.values(job.scripts)).usesFrom(entry),
      framesOf: (stack) => this.loader.framesOf(stack),
      readFile: (name) => (fs.existsSync(name) ? readFileSync(name, 'utf8') : undefined),
      writeFile: (name, text) => fs.writeFileSync(name, text),
    };
    this.prompt = openPrompt(this.world);
    const random = seededRandom(job.seed);
    const date = loop.clock.dateClass();
    const plain = new console.Console({ stdout: process.stdout, stderr: process.stderr, colorMode: false });
    this.patches = [
      [process.stdout, 'write', writer('printed')],
      [process.stderr, 'write', writer('stderr')],
      ...[process.stdout, process.stderr].flatMap((stream) =>
        ['clearLine', 'clearScreenDown', 'cursorTo', 'moveCursor'].map((name): Patch => [stream, name, () => true]),
      ),
      [process, 'exit', (code: unknown = '') => this.exit(`process.exit(${String(code)})`)],
      [process, 'stdin', input.stdin],
      [process, 'hrtime', loop.clock.hrtime()],
      [
        process,
        'nextTick',
        (callback: unknown, ...args: unknown[]) => nextTick(() => loop.guard(() => callbackOf(callback)(...args))),
      ],
      [globalThis, 'queueMicrotask', (callback: () => void) => void Promise.resolve().then(() => loop.guard(callback))],
      ...Object.entries(timers).map(([name, value]): Patch => [globalThis, name, value]),
      [globalThis, 'Date', date],
      [Date.prototype, 'constructor', date],
      [performance, 'now', () => loop.clock.read()],
      ...newerMethods((name) => stop(this.recorder.finish(lackOf(`\`${name}\``, this.here())))),
      [Math, 'random', random],
      [
        crypto,
        'randomInt',
        (low: number, high?: number) =>
          high === undefined ? Math.floor(random() * low) : low + Math.floor(random() * (high - low)),
      ],
      [
        fs,
        'readFileSync',
        (...args: Parameters<typeof readFileSync>) =>
          args[0] === 0 || args[0] === '/dev/stdin' ? askedForInput() : readFileSync(...args),
      ],
      ...[readline, readline.promises].flatMap((owner) =>
        Object.entries(input.readline).map(([name, value]): Patch => [owner, name, value]),
      ),
      [globalThis, 'console', plain],
      [globalThis, 'print', plain.log],
      [globalThis, 'prompt', askedForInput],
    ];
  }

  async load(): Promise<Outcome> {
    const ending = await this.inRealm(() => this.loadEntry());
    const outcome = this.recorder.finish(ending);
    const isPartial = ending !== DONE && outcome.ending === ending && this.loader.unparsed === undefined;
    return isPartial ? { ...outcome, isPartial } : outcome;
  }

  async execute(compiled: string): Promise<Outcome> {
    if (this.job.limitsPerCall) this.recorder.bytesLeft = this.job.limits.outputBytes;
    const ending = await this.inRealm(async () => {
      let own = DONE;
      const later = await this.drain(
        () => (own = this.prompt(JSON.parse(compiled) as Stmt[])),
        () => MAX_SEQUELS,
      );
      return own.kind === 'done' ? later : own;
    });
    return this.recorder.finish(ending);
  }

  private async loadEntry(): Promise<Ending> {
    const { job, loop, loader, recorder } = this;
    const loading: typeof this.loading = { standard: new Set(Object.getOwnPropertyNames(globalThis)) };
    this.loading = loading;
    let isAwaiting = false;
    const start = (): void => {
      const awaited = loader.load(job.entry, job.pauses).loading;
      isAwaiting = Boolean(awaited);
      awaited?.then(
        () => (isAwaiting = false),
        (error) => loop.fail(error),
      );
    };
    let ending = await this.drain(start, () =>
      sequelsOfLoad(isAwaiting, 1 - recorder.bytesLeft / job.limits.outputBytes),
    );
    if (ending === DONE && isAwaiting) ending = NEVER_LOADS;
    if (!loading.exit) this.learnNames(loading.standard, ending === DONE);
    this.loading = undefined;
    const { unparsed } = loader;
    if (unparsed !== undefined && isWellFormed(fs.readFileSync(unparsed, 'utf8'), isTypeScript(unparsed)))
      return lackOf('This syntax', framesIn(ending));
    return loading.exit ?? ending;
  }

  private learnNames(standard: Set<string>, isWhole: boolean): void {
    const module = this.loader.loaded.get(this.job.entry);
    const isStandard = (name: string, value: unknown): boolean =>
      standard.has(name) && Reflect.get(globalThis, name) === value;
    if (module)
      Object.assign(
        this.world,
        (isWhole ? solutionNames : namesSoFar)(module, () => this.job.declared, isStandard),
      );
  }

  private exit(how: string): never {
    const { loading, world } = this;
    const ending: Ending = { kind: 'exited', how, frames: this.here() };
    if (!loading) return this.stop(this.recorder.finish(ending));
    if (!loading.exit) {
      this.learnNames(loading.standard, false);
      // What is absent now stays absent, even if the solution catches the exception and goes on.
      for (const name of this.job.declared) world.lookup(name, false);
    }
    loading.exit ??= ending;
    this.loop.fail(ending);
    throw new Error('The program has exited.');
  }

  private here(): Frame[] {
    return this.loader.framesOf(new Error().stack ?? '');
  }

  /** Runs an action as a task of Node's own loop, which keeps ticks before promises, and then all that it left. */
  private async drain(action: () => void, maxSequels: () => number): Promise<Ending> {
    const { loop } = this;
    await asTask(() => loop.guard(action));
    for (;;) {
      if (await asTask(() => loop.turn(maxSequels()))) continue;
      if (loop.failure || !isNodeBusy()) break;
      await setTimeout(1);
    }
    const { failure } = loop;
    loop.reset();
    return failure ? { kind: 'exception', thrown: describeThrown(failure.error, this.world) } : DONE;
  }

  private async inRealm(action: () => Promise<Ending>): Promise<Ending> {
    const [previousFolder, zone] = [process.cwd(), process.env.TZ];
    process.chdir(this.job.workingFolder);
    if (zone !== 'UTC') process.env.TZ = 'UTC';
    const undo = applied(this.patches);
    try {
      return await action();
    } finally {
      undo();
      if (zone === undefined) delete process.env.TZ;
      else if (zone !== 'UTC') process.env.TZ = zone;
      process.chdir(previousFolder);
    }
  }
}
