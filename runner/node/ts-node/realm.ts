import crypto from 'node:crypto';
import fs from 'node:fs';
import readline from 'node:readline';
import { signatureOf } from '../../core/javascript/signature';
import { solutionNames } from '../../core/python/bridge/exports';
import { describeThrown } from '../../core/python/bridge/thrown';
import type { World } from '../../core/python/bridge/world';
import { askedForInput } from '../../core/python/runtime/errors';
import { openPrompt } from '../../core/python/runtime/execute';
import type { Stmt } from '../../core/python/syntax/syntax';
import type { Ending, Outcome, RunEvent } from '../../core/session/outcome';
import { seededRandom } from '../../core/session/random';
import { Recorder } from '../../core/session/recorder';
import type { Program } from '../../core/session/session';
import { Loader } from './loader';

export interface NodeJob extends Pick<Program, 'entry' | 'moduleNames' | 'seed' | 'limits'> {
  scripts: Record<string, string>;
  declared: string[];
  folder: string;
  workingFolder: string;
  limitsPerCall: boolean;
  /** Stop in the debugger before the solution's first line. */
  pauses: boolean;
}

/** A solution in this very Node process. While it runs, the streams, the random numbers and `exit` are its own. */
export class Realm {
  private readonly recorder: Recorder;
  private readonly loader: Loader;
  private readonly world: World;
  private readonly prompt: (statement: Stmt[]) => Ending;
  private readonly patches: [owner: object, name: string, value: unknown][];

  /** `stop` is told an outcome that ends the step, and does not return. */
  constructor(
    private readonly job: NodeJob,
    stop: (outcome: Outcome) => never,
  ) {
    this.recorder = new Recorder(job.limits.outputBytes);
    this.loader = new Loader(job.scripts, job.folder);
    const write = (event: RunEvent): true =>
      this.recorder.add(event) || stop({ ...this.recorder.finish({ kind: 'limit', limit: 'output' }), events: [] });
    const { readFileSync } = fs;
    this.world = {
      moduleNames: job.moduleNames,
      lookup: () => undefined,
      names: () => [],
      write,
      signatureOf,
      framesOf: (stack) => this.loader.framesOf(stack),
      readFile: (name) => (fs.existsSync(name) ? readFileSync(name, 'utf8') : undefined),
      writeFile: (name, text) => fs.writeFileSync(name, text),
    };
    this.prompt = openPrompt(this.world);
    const random = seededRandom(job.seed);
    const plain = new console.Console({ stdout: process.stdout, stderr: process.stderr, colorMode: false });
    this.patches = [
      [process.stdout, 'write', (text: unknown) => write({ kind: 'printed', text: String(text) })],
      [process.stderr, 'write', (text: unknown) => write({ kind: 'stderr', text: String(text) })],
      [
        process,
        'exit',
        (code: unknown = '') => stop(this.recorder.finish({ kind: 'exited', how: `process.exit(${String(code)})` })),
      ],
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
      ...[readline, readline.promises].map((owner): [object, string, unknown] => [
        owner,
        'createInterface',
        () => ({ question: askedForInput, on: askedForInput, close: () => undefined }),
      ]),
      [globalThis, 'console', plain],
      [globalThis, 'print', plain.log],
      [globalThis, 'prompt', askedForInput],
    ];
  }

  load(): Promise<Outcome> {
    return this.record(async () => {
      const standard = new Set(Object.getOwnPropertyNames(globalThis));
      const module = this.loader.load(this.job.entry, this.job.pauses);
      await module.loading;
      const isStandard = (name: string, value: unknown): boolean =>
        standard.has(name) && Reflect.get(globalThis, name) === value;
      Object.assign(
        this.world,
        solutionNames(module, () => this.job.declared, isStandard),
      );
      return { kind: 'done' };
    });
  }

  execute(compiled: string): Promise<Outcome> {
    if (this.job.limitsPerCall) this.recorder.bytesLeft = this.job.limits.outputBytes;
    return this.record(async () => this.prompt(JSON.parse(compiled) as Stmt[]));
  }

  private async record(action: () => Promise<Ending>): Promise<Outcome> {
    const previousFolder = process.cwd();
    const originals = this.patches.map(([owner, name]) => Reflect.get(owner, name) as unknown);
    process.chdir(this.job.workingFolder);
    for (const [owner, name, value] of this.patches) Reflect.set(owner, name, value);
    const ending = await action().catch((error): Ending => ({
      kind: 'exception',
      thrown: describeThrown(error, this.world),
    }));
    // What the statement's promises print still belongs to it.
    await new Promise(setImmediate);
    this.patches.forEach(([owner, name], index) => Reflect.set(owner, name, originals[index]));
    process.chdir(previousFolder);
    return this.recorder.finish(ending);
  }
}

/** The main program of a step's process: the first message is the job, and each later one a statement. */
export function serveParent(): void {
  const send = process.send?.bind(process);
  const { exit } = process;
  let realm: Realm | undefined;
  const stop = (outcome: Outcome): never => (send?.(outcome), exit(0));
  process.on('unhandledRejection', () => undefined);
  process.on('disconnect', () => exit(0));
  process.on('message', async (message: NodeJob | string) => {
    send?.(
      await (typeof message === 'string'
        ? (realm as Realm).execute(message)
        : (realm = new Realm(message, stop)).load()),
    );
  });
  send?.('ready');
}
