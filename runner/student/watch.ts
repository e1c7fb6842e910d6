import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/fault';
import type { Host } from '../core/replay/host';
import type { Kata } from '../core/replay/kata';
import { replayKata } from '../core/replay/replay';
import { type PublicStep, firstFailure, publicSteps } from '../core/replay/result';
import type { Solution } from '../core/replay/solution';
import type { SessionOptions } from '../core/session/session';
import { shown } from '../node/disk/read';
import { hashOf } from '../node/kit/hash';
import { readSolution } from '../node/kit/locate';
import { styleFor } from '../node/terminal';
import { TypeChecker } from '../node/ts-node/type-check';
import { hintLines, revealHint } from './hints';
import { type WatchView, watchScreen } from './watch-screen';
import { Watcher } from './watcher';

/** One save is several events. */
const SETTLE_MS = 2;
/** A run is given this long to end by itself, since cancelling it costs the warm engine. */
const PATIENCE_MS = 100;

function foldersOf({ kit, name, steps, files, hiddenFiles }: Kata, place: string, solution?: Solution): string[] {
  const within = (folder: string, names: Iterable<string>): string[] => [
    folder,
    ...Array.from(names, (file) => path.dirname(path.join(folder, file))),
  ];
  const own = kit ? path.join(kit.root, 'kata', name) : undefined;
  return [
    ...[
      path.dirname(path.dirname(place)),
      path.dirname(place),
      ...steps.map(({ transcript }) => path.dirname(transcript.file)),
    ].map((folder) => path.resolve(folder)),
    ...(solution?.folder ? within(solution.folder, solution.files.keys()) : []),
    ...(own ? [own, ...within(path.join(own, 'files'), files.keys())] : []),
    ...(own && hiddenFiles ? within(path.join(own, 'hidden'), hiddenFiles.keys()) : []),
  ];
}

class Watch {
  private readonly watcher = new Watcher(() => this.schedule());
  private readonly checker = new TypeChecker();
  private readonly view: WatchView;
  private run?: { controller: AbortController; done: Promise<void> };
  private queue: Promise<void> = Promise.resolve();
  private noticedAt?: number;
  private fingerprint = '';
  private hintedStep?: string;
  private rehearsalsLeft = 40;
  private isOver = false;

  constructor(
    private readonly host: Host,
    private readonly loadKata: () => Kata,
    private readonly place: string,
    private readonly options: SessionOptions,
  ) {
    this.view = { kata: loadKata(), solution: shown(place), steps: [], showsList: false, hints: [] };
    this.schedule();
  }

  draw(): void {
    const { stdout } = process;
    if (!this.isOver)
      stdout.write(
        (stdout.isTTY ? '\x1b[H\x1b[2J' : '\n') + watchScreen(this.view, styleFor(stdout), stdout.rows || Infinity),
      );
  }

  press(key: string): void {
    if (key === 'r') {
      this.fingerprint = '';
      return this.schedule();
    }
    if (key !== 'l' && key !== 'h') return;
    this.view.showsList = key === 'l' && !this.view.showsList;
    const step = this.view.kata.steps.find(({ id }) => id === firstFailure(this.view)?.step.id);
    if (key === 'h' && step) {
      this.hintedStep = step.id;
      this.view.hints = hintLines(step, revealHint(this.view.kata, step), styleFor(process.stdout));
    }
    this.draw();
  }

  async close(): Promise<void> {
    this.isOver = true;
    await this.queue;
    this.watcher.close();
    this.run?.controller.abort();
    await this.run?.done;
    await this.checker.close();
  }

  private schedule(): void {
    if (this.noticedAt !== undefined || this.isOver) return;
    this.noticedAt = performance.now();
    this.queue = this.queue.then(() => sleep(SETTLE_MS)).then(() => this.refresh());
  }

  private async refresh(): Promise<void> {
    const start = this.noticedAt ?? performance.now();
    this.noticedAt = undefined;
    let solution: Solution | undefined;
    let problem: string | undefined;
    try {
      this.view.kata = this.loadKata();
      solution = readSolution(this.view.kata, this.place);
    } catch (error) {
      problem = messageOf(error);
    }
    this.watcher.follow(foldersOf(this.view.kata, this.place, solution));
    const fingerprint =
      problem ?? hashOf([this.view.kata.hash, solution?.problem ?? '', ...[...(solution?.files ?? [])].flat()]);
    if (fingerprint === this.fingerprint || this.isOver) return;
    this.fingerprint = fingerprint;

    await Promise.race([this.run?.done, sleep(PATIENCE_MS, undefined, { ref: false })]);
    this.run?.controller.abort();
    Object.assign(this.view, {
      steps: [],
      note: undefined,
      typeErrors: undefined,
      problem,
      milliseconds: problem ? 0 : undefined,
    });
    if (!solution) return this.draw();
    const controller = new AbortController();
    this.run = { controller, done: this.replay(solution, controller.signal, start) };
  }

  /** Repeats a run while the student reads, so that V8 has optimised it before the next save. A sandbox leaves no trace. */
  private async rehearse(solution: Solution, signal: AbortSignal): Promise<void> {
    const { fingerprint } = this;
    const isIdle = (): boolean => this.noticedAt === undefined && this.fingerprint === fingerprint && !this.isOver;
    while (this.rehearsalsLeft > 0 && (this.view.milliseconds ?? 0) < 1000 && isIdle()) {
      this.rehearsalsLeft--;
      await replayKata(this.host, this.view.kata, solution, { interruptible: true, signal }).catch(() => undefined);
    }
  }

  private async replay(solution: Solution, signal: AbortSignal, start: number): Promise<void> {
    let steps: PublicStep[] = [];
    const show = (change: Partial<WatchView>): void => {
      if (signal.aborted) return;
      if (change.milliseconds !== undefined && firstFailure({ steps })?.step.id !== this.hintedStep)
        this.view.hints = [];
      Object.assign(this.view, { steps, ...change });
      this.draw();
    };
    const slow = setTimeout(() => show({}), 2 * PATIENCE_MS);
    try {
      const result = await replayKata(this.host, this.view.kata, solution, {
        ...this.options,
        interruptible: true,
        stopsAtLimit: true,
        signal,
      });
      steps = publicSteps(result.steps);
      show({ note: result.note, milliseconds: performance.now() - start });
      clearTimeout(slow);
      if (this.options.engine !== 'node')
        void this.checker
          .errorsAt(firstFailure({ steps })?.example, solution)
          .then((typeErrors) => typeErrors && show({ typeErrors }));
      if (solution.language !== 'python' && this.options.engine !== 'node') await this.rehearse(solution, signal);
    } catch (error) {
      show({ problem: messageOf(error), milliseconds: performance.now() - start });
    } finally {
      clearTimeout(slow);
    }
  }
}

/** Replays a kata whenever one of its files is saved, until the student quits. */
export async function watch(host: Host, loadKata: () => Kata, place: string, options: SessionOptions): Promise<void> {
  const { stdin, stdout } = process;
  const session = new Watch(host, loadKata, place, options);
  if (stdin.isTTY) stdin.setRawMode(true);
  stdout.on('resize', () => session.draw());
  await new Promise((quit) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, quit);
    stdin.setEncoding('utf8').on('data', (keys: string) => {
      // Arrow and function keys arrive as escape sequences, which may end in one of our letters.
      for (const key of keys.replace(/\x1b[[O][\d;]*./g, '').toLowerCase()) {
        if ('q\x03\x04'.includes(key)) return quit(undefined);
        session.press(key);
      }
    });
  });
  if (stdin.isTTY) stdin.setRawMode(false);
  stdin.destroy();
  await session.close();
}
