import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/fault';
import { wrapped } from '../core/render/style';
import { busyLine } from '../core/replay/busy-line';
import type { Host } from '../core/replay/host';
import type { Step } from '../core/replay/kata';
import { replayKata } from '../core/replay/replay';
import { type PublicStep, firstFailure, publicSteps } from '../core/replay/result';
import { type Solution, labelOf } from '../core/replay/solution';
import { placeOfFrame } from '../core/session/outcome';
import type { SessionOptions } from '../core/session/session';
import { printable } from '../core/text/printable';
import { TypeChecker } from '../engines/node/type-check';
import { readSolution } from '../kit/locate';
import { shown } from '../system/disk/read';
import { hashOf } from '../system/hash';
import { styleFor } from '../system/terminal';
import { type Exercise, nextExercise, nextKata } from './exercise';
import { UNLOADED, hintLines, revealHint } from './hints';
import { assignmentOf } from './start';
import { type WatchView, isPassing, scrolled, watchScreen } from './watch-screen';
import { Watcher, foldersOf } from './watcher';

/** One save is several events. */
const SETTLE_MS = 2;
/** A run is given this long to end by itself, since cancelling it costs the warm engine. */
const PATIENCE_MS = 100;
const OVERDUE_MS = 1000;

/** Hints, a trace and the assignment stay on the screen for as long as this stays the same. */
function failureKey(steps: PublicStep[]): string {
  const { step, example } = firstFailure({ steps }) ?? {};
  return JSON.stringify([step?.id, example?.line, example?.reason]);
}

/** One exercise under watch: its runs, and what the screen shows of them. */
export class WatchSession {
  private readonly watcher = new Watcher(() => this.schedule());
  private readonly checker = new TypeChecker();
  private readonly view: WatchView;
  private run?: { controller: AbortController; done: Promise<void> };
  private queue: Promise<void> = Promise.resolve();
  private noticedAt?: number;
  private fingerprint = '';
  private hintedFailure?: string;
  private lastFailure?: string;
  private rehearsalsLeft = 40;
  private isOver = false;

  constructor(
    private readonly host: Host,
    private readonly exercise: Exercise,
    private readonly options: Omit<SessionOptions, 'traces'>,
  ) {
    const kata = exercise.load();
    const following = exercise.isWhole ? nextKata(kata) : undefined;
    const next = following?.title ?? following?.name;
    this.view = { kata, next, solution: shown(exercise.place), steps: [], showsList: false, hints: [] };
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
    const { view } = this;
    if (key === 'r') {
      this.fingerprint = '';
      if (view.reading?.kind === 'assignment') view.reading = undefined;
      return this.schedule();
    }
    if (['a', 't', 'l', 'h'].includes(key)) {
      const open = view.reading?.kind;
      view.reading = undefined;
      view.showsList = key === 'l' && !view.showsList;
      if (key === 'a' && open !== 'assignment')
        view.reading = { kind: 'assignment', text: assignmentOf(view.kata).trimEnd(), top: 0 };
      if (key === 't' && open !== 'trace') view.reading = { kind: 'trace', top: 0 };
      if (key === 'h') this.giveHint();
    } else if (view.reading) {
      view.reading.top = scrolled(view, key, styleFor(process.stdout), process.stdout.rows || Infinity);
    } else return;
    this.draw();
  }

  /** The exercise to go on with, once this one is done. */
  next(): Exercise | undefined {
    return isPassing(this.view) && this.view.next ? nextExercise(this.view.kata, this.exercise) : undefined;
  }

  /** Tells why a key did nothing. */
  complain(error: unknown): void {
    const style = styleFor(process.stdout);
    this.view.hints = wrapped(printable(messageOf(error)), style.columns - 1).map(style.colors.red);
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

  private giveHint(): void {
    const { kata, steps } = this.view;
    const failure = firstFailure({ steps });
    const step = kata.steps.find(({ id }) => id === failure?.step.id);
    if (!step) return;
    this.hintedFailure = failureKey(steps);
    this.view.hints =
      failure?.example?.reason === 'load-error'
        ? [UNLOADED]
        : hintLines(step, revealHint(kata, step, failure?.example), styleFor(process.stdout));
  }

  /** Nothing may cover a verdict that differs from the last. */
  private uncover(steps: PublicStep[]): void {
    const failure = failureKey(steps);
    if (failure !== (this.lastFailure ?? failure)) this.view.reading = undefined;
    this.lastFailure = failure;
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
      this.view.kata = this.exercise.load();
      solution = readSolution(this.view.kata, this.exercise.place);
    } catch (error) {
      problem = messageOf(error);
    }
    this.watcher.follow(foldersOf(this.view.kata, this.exercise.place, solution));
    const fingerprint =
      problem ?? hashOf([this.view.kata.hash, solution?.problem ?? '', ...[...(solution?.files ?? [])].flat()]);
    if (fingerprint === this.fingerprint || this.isOver) return;
    this.fingerprint = fingerprint;

    await Promise.race([this.run?.done, sleep(PATIENCE_MS, undefined, { ref: false })]);
    this.run?.controller.abort();
    if (this.view.reading?.kind === 'trace') this.view.reading.top = 0;
    Object.assign(this.view, {
      code: solution,
      steps: [],
      overdue: undefined,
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
      await replayKata(this.host, this.view.kata, solution, { interruptible: true, traces: true, signal }).catch(
        () => undefined,
      );
    }
  }

  /** Tells of a step that takes long, and then of its line, until the function that it returns is called. */
  private waitFor(step: Step, solution: Solution, tell: (overdue: WatchView['overdue']) => void): () => void {
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(async () => {
      tell({ step: step.id });
      const options = { ...this.options, interruptible: true, signal };
      // A fault is for the run itself to report.
      const frame = await busyLine(this.host, this.view.kata, solution, step, options).catch(() => undefined);
      if (frame && !signal.aborted)
        tell({ step: step.id, place: placeOfFrame({ ...frame, file: labelOf(solution, frame.file) }) });
    }, OVERDUE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }

  private async replay(solution: Solution, signal: AbortSignal, start: number): Promise<void> {
    let steps: PublicStep[] = [];
    const show = (change: Partial<WatchView>): void => {
      if (signal.aborted) return;
      if (change.milliseconds !== undefined && failureKey(steps) !== this.hintedFailure) this.view.hints = [];
      Object.assign(this.view, { steps, ...change });
      this.draw();
    };
    const { host } = this;
    const { kata } = this.view;
    const options = { ...this.options, interruptible: true, signal };
    // A quick run is drawn only once, so that the screen does not flicker.
    let isSlow = false;
    const slow = setTimeout(() => {
      isSlow = true;
      show({});
    }, 2 * PATIENCE_MS);
    let stopWaiting = (): void => undefined;
    try {
      const result = await replayKata(host, kata, solution, {
        ...options,
        stopsAtLimit: true,
        traces: true,
        onStart: (step) => (stopWaiting = this.waitFor(step, solution, (overdue) => show({ overdue }))),
        onStep(step) {
          stopWaiting();
          steps = [...steps, step];
          if (isSlow) show({ overdue: undefined });
        },
      });
      steps = publicSteps(result.steps);
      if (!signal.aborted) this.uncover(steps);
      show({ note: result.note, milliseconds: performance.now() - start });
      clearTimeout(slow);
      if (this.options.engine !== 'node')
        void this.checker
          .errorsAt(firstFailure({ steps })?.example, solution)
          .then((typeErrors) => typeErrors && show({ typeErrors }));
      if (solution.language !== 'python' && result.isolation === 'sandbox') await this.rehearse(solution, signal);
    } catch (error) {
      show({ problem: messageOf(error), milliseconds: performance.now() - start });
    } finally {
      clearTimeout(slow);
      stopWaiting();
    }
  }
}
