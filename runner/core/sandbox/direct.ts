import vm from 'node:vm';
import { resourceLimits } from 'node:worker_threads';
import { stopwatch } from '../../node/clock';
import { STUCK_MS, hasPulse, withPulse } from '../../node/pulse';
import { DEEP_STACK_MB } from '../../node/threads';
import { messageOf } from '../fault';
import { compileStatement } from '../python/syntax/compile';
import { Recorder } from '../session/recorder';
import {
  type Ending,
  type Outcome,
  type Program,
  type SessionOptions,
  type Statement,
  isFatal,
  silent,
} from '../session/session';
import { TAMPERED, endingFrom } from '../session/wire';
import { type Host, Machine, type Snapshot } from './machine';
import type { Setup } from './protocol';
import { Stop, servicesFor } from './services';
import { builtSnapshot } from './snapshot';

/** The run says nothing about the solution, and must be made again. `slowdown` is how much it had to share its core. */
export class Inconclusive extends Error {
  constructor(
    readonly why: 'shallow stack' | 'cold' | 'starved',
    readonly slowdown: number = 1,
  ) {
    super('inconclusive');
  }
}

const OUT_OF_MEMORY: Ending = { kind: 'limit', limit: 'memory' };
const OUT_OF_TIME: Ending = { kind: 'limit', limit: 'time' };

// Only a timeout of `vm` stops WebAssembly that is busy inside a built-in.
const watchdog = { script: new vm.Script('work()'), context: vm.createContext({}) };
const isTimeout = (error: unknown): boolean => (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
const idle: Machine[] = [];

/*
 * A loop that starts before V8 has optimised QuickJS stays unoptimised, and is then 3 to 20 times as slow. So that no
 * verdict depends on coming first, a long run is broken off and made again until this thread has warmed up.
 */
const COLD_RUN_MS = 200;
let millisecondsToWarm = 400;

/** A longer load is done again for each step, so that it counts against that step's time. */
const QUICK_LOAD_MS = 20;

/** A sandbox in the calling thread, which it blocks while a statement runs. */
export class DirectSandbox {
  private machine?: Machine;
  /** The memory just after a quick and silent load, from which the later steps start. */
  private afterLoading?: Snapshot;
  private millisecondsLeft = 0;
  private readonly recorder = new Recorder(0);
  private readonly host: Host;
  /** How much longer than the time limit a run may take by the wall clock. */
  patience = 1;

  constructor(
    private readonly program: Program,
    private readonly options: SessionOptions,
  ) {
    this.host = servicesFor(program, this.recorder);
  }

  async load(statements: Statement[]): Promise<Outcome[]> {
    const { entry, moduleNames, seed, limits } = this.program;
    if (this.machine?.isReusable && this.afterLoading) {
      this.machine.restore(this.afterLoading);
      this.refill();
      return [silent({ kind: 'done' })].concat(this.run(statements.map(compileStatement)));
    }
    this.close();
    const spare = idle.pop();
    const machine = spare?.memoryMb === limits.memoryMb ? spare : await Machine.create(limits.memoryMb);
    machine.host = this.host;
    machine.restore(builtSnapshot());
    this.machine = machine;

    this.refill();
    const setup: Setup = { entry, moduleNames, seed, outputBytes: limits.outputBytes };
    return this.run([`L${JSON.stringify(setup)}`, ...statements.map(compileStatement)]);
  }

  execute(statements: Statement[]): Outcome[] {
    if (this.options.limitsPerCall) this.refill();
    return this.run(statements.map(compileStatement));
  }

  close(): void {
    if (this.machine?.isReusable) idle.push(this.machine);
    this.machine = this.afterLoading = undefined;
  }

  private keepLoaded(machine: Machine, { output, stderr, isRandom }: Outcome): void {
    const isSilent = output.length === 0 && !stderr && !isRandom;
    if (isSilent && machine.isReusable && !machine.isQuickStart) this.afterLoading = machine.save(builtSnapshot());
  }

  private refill(): void {
    this.millisecondsLeft = this.program.limits.timeSeconds * 1000;
    this.recorder.bytesLeft = this.program.limits.outputBytes;
  }

  private endingOf(machine: Machine, command: string): Ending {
    let answer = machine.send(builtSnapshot(), command);
    if (command[0] === 'L') answer = machine.send(builtSnapshot(), '?');
    if (machine.exhausted) return OUT_OF_MEMORY;
    const ending: Ending = answer ? endingFrom(JSON.parse(answer), this.program.limits.outputBytes) : { kind: 'done' };
    const isTooLarge =
      ending.kind === 'exception' &&
      ending.thrown.name === 'InternalError' &&
      /^(out of memory|string too long)$/.test(ending.thrown.message);
    return isTooLarge ? ({ ...OUT_OF_MEMORY, frames: ending.thrown.frames } as Ending) : ending;
  }

  private run(commands: (string | Ending)[]): Outcome[] {
    const { machine, recorder } = this;
    if (!machine) throw new Error('The sandbox is not loaded.');
    const outcomes: Outcome[] = [];
    const clock = stopwatch();
    const isLate = (): boolean => clock.wall() > this.millisecondsLeft && clock.used() > this.millisecondsLeft;
    const isCold = machine.isQuickStart || millisecondsToWarm > 0;
    const timeout = isCold
      ? COLD_RUN_MS
      : Math.min(Math.max(1, Math.ceil(this.millisecondsLeft * this.patience * 1.1)), 2 ** 31 - 1);
    const work = (): void => {
      for (const command of commands) {
        const ending = typeof command === 'string' ? this.endingOf(machine, command) : command;
        outcomes.push(recorder.finish(isLate() && !isFatal(ending) ? OUT_OF_TIME : ending));
        const isLoading = typeof command === 'string' && command[0] === 'L';
        if (isFatal(outcomes[outcomes.length - 1].ending) || (isLoading && ending.kind !== 'done')) return;
        if (isLoading && clock.wall() < QUICK_LOAD_MS) this.keepLoaded(machine, outcomes[0]);
      }
    };
    try {
      if (hasPulse && !isCold && this.millisecondsLeft > 4 * STUCK_MS) withPulse(work);
      else watchdog.script.runInContext(Object.assign(watchdog.context, { work }), { timeout });
    } catch (error) {
      // Its C stack was abandoned half way, so the machine cannot be used again.
      this.machine = undefined;
      const outcome = recorder.finish(TAMPERED);
      if (isCold && isTimeout(error)) throw new Inconclusive('cold');
      if (outcomes.length === commands.length) throw new Inconclusive('starved');
      outcomes.push({ ...outcome, ending: this.interruption(error, machine, clock.used(), timeout) });
    } finally {
      if (!machine.isQuickStart && isCold) millisecondsToWarm -= Math.max(clock.used(), clock.wall() / 20);
    }
    this.millisecondsLeft -= clock.used();
    return outcomes;
  }

  private interruption(error: unknown, machine: Machine, used: number, timeout: number): Ending {
    if (error instanceof Stop) return endingFrom(error.ending, this.program.limits.outputBytes);
    if (machine.exhausted || messageOf(error) === 'out of memory') return OUT_OF_MEMORY;
    if (messageOf(error) === 'Maximum call stack size exceeded') {
      if ((resourceLimits.stackSizeMb ?? 0) < DEEP_STACK_MB) throw new Inconclusive('shallow stack');
      return OUT_OF_MEMORY;
    }
    if (!isTimeout(error)) return TAMPERED;
    if (used < this.millisecondsLeft) throw new Inconclusive('starved', Math.min(timeout / Math.max(used, 1), 50));
    return OUT_OF_TIME;
  }
}
