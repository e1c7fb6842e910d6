import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers';
import { setTimeout } from 'node:timers/promises';
import { isWellFormed } from '../../core/javascript/declarations';
import { MemberReader } from '../../core/javascript/member-uses';
import { EventLoop, MAX_SEQUELS } from '../../core/javascript/runtime/event-loop';
import { StandardInput } from '../../core/javascript/runtime/input';
import { Keyboard } from '../../core/javascript/runtime/keyboard';
import { NEVER_LOADS, namesSoFar, sequelsOfLoad } from '../../core/javascript/runtime/loading';
import { MainProgram } from '../../core/javascript/runtime/main-program';
import { packagesOn } from '../../core/javascript/runtime/prompts';
import type { Compiled } from '../../core/javascript/runtime/statement';
import { timersOn } from '../../core/javascript/runtime/timers';
import { signatureOf } from '../../core/javascript/signature';
import { isTypeScript } from '../../core/javascript/transpile';
import { solutionNames } from '../../core/python/bridge/exports';
import { describeThrown } from '../../core/python/bridge/thrown';
import type { World } from '../../core/python/bridge/world';
import { type Wait, openPrompt } from '../../core/python/runtime/execute';
import type { Stmt } from '../../core/python/syntax/syntax';
import { Collector } from '../../core/session/collector';
import type { Frame } from '../../core/session/frame';
import { type Ending, type Outcome, type RunEvent, framesIn } from '../../core/session/outcome';
import { seededRandom } from '../../core/session/random';
import type { Invocation } from '../../core/session/session';
import { decodeAnyway } from '../../core/text/decode';
import { anyCasePatches } from './any-case';
import { inputPatches } from './input';
import type { NodeJob } from './job';
import { Loader } from './loader';
import { type Patch, applied, newerMethods } from './patches';
import { lendProcess, outputPatches, randomPatches, timePatches } from './stand-ins';
import { viewPatches } from './views';

/** The solution is about to sleep in real time. */
interface Sleep {
  milliseconds: number;
  frames: Frame[];
}

const DONE: Ending = { kind: 'done' };

const asTask = <T>(action: () => T): Promise<T> =>
  new Promise((resolve, reject) =>
    setImmediate(() => {
      try {
        resolve(action());
      } catch (error) {
        reject(error);
      }
    }),
  );

function lackOf(what: string, frames: Frame[]): Ending {
  return { kind: 'gap', message: `${what} needs a later Node than ${process.version}.`, frames };
}

/** Whether Node itself is at work for the solution, on a file, say. */
const isNodeBusy = (): boolean => process.getActiveResourcesInfo().some((kind) => /Req|Job|^Process|^TCP/.test(kind));

/** A solution in this very Node process. While it runs, the streams, the random numbers and `exit` are its own. */
export class Realm {
  private readonly collector: Collector;
  private readonly loader: Loader;
  private readonly world: World;
  private readonly prompt: (statement: Stmt[], wait?: Wait) => Ending;
  private readonly patches: Patch[];
  private readonly loop = new EventLoop(undefined, isNodeBusy);
  private readonly keyboard: Keyboard;
  private readonly input: StandardInput;
  private program?: MainProgram;
  /** Set while the solution loads. `exit` is how it has exited, which only an exception can make it do. */
  private loading?: { standard: Set<string>; exit?: Ending };

  /** `stop` is told an outcome that ends the step, and does not return. */
  constructor(
    private readonly job: NodeJob,
    private readonly stop: (outcome: Outcome) => never,
    tellOfSleep: (sleep: Sleep) => void = () => undefined,
  ) {
    this.collector = new Collector(job.limits.outputBytes);
    const { loop } = this;
    const { timers, promises } = timersOn(loop);
    this.keyboard = new Keyboard({
      write: (event) => write(event),
      framesOf: (stack) => this.loader.framesOf(stack),
      stop: (ending) => this.end(ending),
    });
    const { keyboard } = this;
    this.input = new StandardInput({ loop, keyboard, newEmitter: () => new EventEmitter() }, (text) =>
      Buffer.from(text),
    );
    const packages = packagesOn(keyboard, (line) => write({ kind: 'printed', text: `${line}\n` }));
    const replaced = { ...packages, timers: { ...timers, promises }, 'timers/promises': promises };
    this.loader = new Loader(job.scripts, job.fileNames, job.folder, replaced);
    const write = (event: RunEvent): true =>
      Boolean(this.loading?.exit) ||
      this.collector.add(event) ||
      stop({ ...this.collector.finish({ kind: 'limit', limit: 'output' }), events: [] });
    this.world = {
      moduleNames: job.moduleNames,
      lookup: () => undefined,
      names: () => [],
      write,
      ask: (prompt) => keyboard.ask(prompt),
      signatureOf,
      parameterTypes: () => job.parameterTypes,
      memberUses: (entry) => new MemberReader(Object.values(job.scripts)).usesFrom(entry),
      framesOf: (stack) => this.loader.framesOf(stack),
      stackOf: (value) => this.loader.throwLog.stackOf(value),
      readFile: (name) => (fs.existsSync(name) ? fs.readFileSync(name, 'utf8') : undefined),
      writeFile: (name, text) => fs.writeFileSync(name, text),
    };
    this.prompt = openPrompt(this.world);
    this.loop.clock.startAt(job.startTime);
    const seeded = seededRandom(job.main?.seed ?? job.seed);
    const random = (): number => {
      this.collector.isRandom = true;
      return seeded();
    };
    const wait = Atomics.wait as (...args: unknown[]) => unknown;
    const sleep = (...args: unknown[]): unknown => {
      const milliseconds = Math.min(Number(args[3] ?? Infinity), job.limits.timeSeconds * 1000);
      if (milliseconds >= 1) tellOfSleep({ milliseconds, frames: this.here() });
      return wait(...args);
    };
    const exit = (code?: number): never => this.program?.exit(code) ?? this.exit(`process.exit(${String(code ?? '')})`);
    const ofInput = inputPatches(keyboard, this.input, write);
    this.patches = [
      ...outputPatches(write),
      ...timePatches(loop, timers),
      ...randomPatches(random),
      ...viewPatches(),
      ...newerMethods((name) => stop(this.collector.finish(lackOf(`\`${name}\``, this.here())))),
      [process, 'exit', exit],
      [Atomics, 'wait', sleep],
      ...ofInput,
      ...anyCasePatches(job, ofInput),
    ];
  }

  /** Loads the solution, or runs it as the main program. */
  async start(): Promise<Outcome> {
    const { main } = this.job;
    if (main) return this.collector.finish(await this.inRealm(() => this.runMain(main)));
    const ending = await this.inRealm(() => this.loadEntry());
    const outcome = this.collector.finish(ending);
    const isPartial = ending !== DONE && outcome.ending === ending && this.loader.unparsed === undefined;
    return isPartial ? { ...outcome, isPartial } : outcome;
  }

  async execute(compiled: string): Promise<Outcome> {
    if (this.job.limitsPerCall) this.collector.bytesLeft = this.job.limits.outputBytes;
    const ending = await this.inRealm(async () => {
      let own = DONE;
      const [body, input, mayAwait] = JSON.parse(compiled) as Compiled;
      const wait = mayAwait && { ending: DONE };
      this.keyboard.supply(input ?? undefined);
      const later = await this.drain(
        () => (own = this.prompt(body, wait)),
        () => MAX_SEQUELS,
      );
      return [own, later, wait?.ending].find((each) => each && each.kind !== 'done') ?? DONE;
    });
    return this.collector.finish(ending);
  }

  private async runMain({ args, input, shownFile }: Invocation): Promise<Ending> {
    const { job, loop, loader } = this;
    const thrown = (error: unknown): Ending =>
      this.blamed({ kind: 'exception', thrown: describeThrown(error, this.world) });
    const program = new MainProgram(loop, process, thrown, (ending) => this.end(ending));
    this.program = program;
    this.keyboard.supply(input);
    this.input.endsUnread = true;
    loader.main = job.entry;
    const undo = [
      applied([[process, 'argv', [process.execPath, path.resolve(job.entry), ...args]]]),
      lendProcess(loop),
    ];
    let start = (): void =>
      shownFile === undefined
        ? program.start(() => loader.load(job.entry, job.pauses))
        : program.show(
            () => this.world.readFile(shownFile),
            (text) => this.world.write({ kind: 'printed', text }),
          );
    try {
      for (;;) {
        const stopped = await this.drain(start, () => Infinity);
        const ending = stopped === DONE ? program.rest() : stopped;
        // Under a debugger the process lives on. Elsewhere, what an `exit` handler leaves behind must not run.
        if (ending) return job.isDebugged ? ending : this.end(ending);
        start = () => undefined;
      }
    } finally {
      for (const action of undo) action();
    }
  }

  private end(ending: Ending): never {
    const { loop } = this;
    // Under a debugger `stop` throws, which is then no error of the program's.
    loop.onFailure = undefined;
    loop.fail(ending);
    return this.stop(this.collector.finish(ending));
  }

  /** A file that this Node cannot parse may be right all the same. */
  private blamed(ending: Ending): Ending {
    const { unparsed } = this.loader;
    const isRight =
      unparsed !== undefined && isWellFormed(decodeAnyway(fs.readFileSync(unparsed)), isTypeScript(unparsed));
    return isRight ? lackOf('This syntax', framesIn(ending)) : ending;
  }

  private async loadEntry(): Promise<Ending> {
    const { job, loop, loader, collector } = this;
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
      sequelsOfLoad(isAwaiting, 1 - collector.bytesLeft / job.limits.outputBytes),
    );
    if (ending === DONE && isAwaiting) ending = NEVER_LOADS;
    if (!loading.exit) this.learnNames(loading.standard, ending === DONE);
    this.loading = undefined;
    return this.blamed(loading.exit ?? ending);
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
    if (!loading) return this.stop(this.collector.finish(ending));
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
