import { messageOf } from '../../core/fault';
import { compiledWithInput } from '../../core/javascript/runtime/statement';
import { StatementCompiler } from '../../core/python/compile';
import { Collector } from '../../core/session/collector';
import { type Ending, type Outcome, isFatal, isUsable, silent } from '../../core/session/outcome';
import type { Invocation, Program, SessionOptions, Statement } from '../../core/session/session';
import type { Tracing } from '../../core/session/trace';
import { endingFrom } from '../../core/session/wire';
import { clipped } from '../../core/text/phrases';
import { HeadStart } from './head-start';
import type { SandboxHost } from './host';
import { Interrupted, type Machine } from './machine';
import { Machines } from './machines';
import type { MainSetup, Setup } from './protocol';
import { type Signals, type SolutionServices, Stop, framesOf, servicesFor } from './services';
import type { Snapshot } from './snapshot';
import { Inconclusive, Timekeeper, isStackOverflow } from './timekeeper';
import { Tracer } from './tracer';

const OUT_OF_MEMORY: Ending = { kind: 'limit', limit: 'memory' };
const OUT_OF_TIME: Ending = { kind: 'limit', limit: 'time' };

/** A longer load is done again for each step, so that it counts against that step's time. */
const QUICK_LOAD_MS = 20;

function withMemoryLimit(ending: Ending): Ending {
  const isTooLarge =
    ending.kind === 'exception' &&
    ending.thrown.name === 'InternalError' &&
    /^(out of memory|string too long)$/.test(ending.thrown.message);
  return isTooLarge ? { kind: 'limit', limit: 'memory', frames: ending.thrown.frames } : ending;
}

/** The cause may be ours as well as the solution's, so there is no verdict. */
function breakdownBy(error: unknown): Ending {
  const cause = clipped(messageOf(error), 200);
  return { kind: 'gap', message: `The sandbox broke down on this solution (${cause}). Run with --engine node.` };
}

/** What the guest is sent, or how a statement ends without being run. */
type Task = [command: string | Ending, tracing?: Tracing];

/** What the runs of one thread share. */
export interface Workshop {
  host: SandboxHost;
  machines: Machines;
  compiler: StatementCompiler;
  headStart?: HeadStart;
}

/** Runs a solution in the calling thread, which it blocks. A run may end in `Inconclusive`. */
export class SandboxRun {
  private machine?: Machine;
  /** The memory just after a quick and silent load, from which the later steps start. */
  private afterLoading?: Snapshot;
  private headStart?: HeadStart;
  private millisecondsLeft = 0;
  private readonly collector = new Collector(0);
  private readonly services: SolutionServices;
  private readonly tracer?: Tracer;
  private readonly signals: Signals = { needsTurn: false, isPartial: false, isMuted: false };

  constructor(
    private readonly workshop: Workshop,
    private readonly timekeeper: Timekeeper,
    private readonly program: Program,
    private readonly options: SessionOptions,
  ) {
    this.tracer = options.traces && new Tracer();
    this.services = servicesFor(program, this.collector, this.signals, this.tracer);
  }

  async load(statements: Statement[]): Promise<Outcome[]> {
    const { entry, moduleNames, seed, startTime, limits } = this.program;
    this.tracer?.startAfresh();
    if (this.machine?.isReusable && this.afterLoading) {
      this.machine.restore(this.afterLoading);
      this.refill();
      return [silent({ kind: 'done' })].concat(this.perform(this.compiled(statements)));
    }
    await this.startAfresh();
    this.refill();
    const setup: Setup = { entry, moduleNames, seed, startTime, outputBytes: limits.outputBytes };
    return this.perform([
      [`L${JSON.stringify(setup)}`, this.options.traces === 'load' ? 'values' : undefined],
      ...this.compiled(statements),
    ]);
  }

  execute(statements: Statement[]): Outcome[] {
    if (this.options.limitsPerCall) this.refill();
    return this.perform(this.compiled(statements));
  }

  async run(invocations: Invocation[]): Promise<Outcome[]> {
    const { entry, limits } = this.program;
    const outcomes: Outcome[] = [];
    let changes: MainSetup['changes'];
    this.refill();
    this.tracer?.startAfresh();
    for (const invocation of invocations) {
      const machine = await this.startAfresh();
      machine.watchRejections(this.workshop.machines.fresh);
      Object.assign(this.signals, { needsTurn: false, isMuted: false, changes: undefined });
      const setup: MainSetup = {
        ...invocation,
        startTime: this.program.startTime,
        entry,
        outputBytes: limits.outputBytes,
        changes,
      };
      const [outcome] = this.perform([[`M${JSON.stringify(setup)}`, invocation.trace]]);
      outcomes.push(outcome);
      if (isFatal(outcome.ending)) break;
      ({ changes } = this.signals);
    }
    this.close();
    return outcomes;
  }

  close(): void {
    if (this.machine) this.workshop.machines.giveBack(this.machine);
    this.machine = this.afterLoading = undefined;
  }

  private async startAfresh(): Promise<Machine> {
    this.close();
    const { workshop } = this;
    const { machines, compiler } = workshop;
    const { commonSources } = this.options;
    const machine = await machines.take(this.program.limits.memoryMb);
    if (commonSources && workshop.headStart?.sources !== commonSources)
      workshop.headStart = new HeadStart(commonSources, compiler, machine, machines.fresh);
    this.headStart = commonSources && workshop.headStart;
    machine.services = this.services;
    machine.restore(this.headStart?.snapshot ?? machines.fresh);
    return (this.machine = machine);
  }

  private compiled(statements: Statement[]): Task[] {
    return statements.map((statement) => [
      this.headStart?.commandFor(statement) ?? compiledWithInput(this.workshop.compiler, statement),
      statement.trace,
    ]);
  }

  private keepLoaded(machine: Machine, { events, isRandom, trace }: Outcome): void {
    const isSilent = events.length === 0 && !isRandom && !trace;
    if (isSilent && machine.isReusable && !machine.isQuickStart)
      this.afterLoading = machine.save(this.workshop.machines.fresh);
  }

  private refill(): void {
    this.millisecondsLeft = this.program.limits.timeSeconds * 1000;
    this.collector.bytesLeft = this.program.limits.outputBytes;
  }

  /** Sends a command, and turns the event loop until it rests. The first answer counts. */
  private answerTo(machine: Machine, command: string): string {
    const { signals } = this;
    const { fresh } = this.workshop.machines;
    let answer = machine.send(fresh, command);
    while (signals.needsTurn && !machine.exhausted) {
      signals.needsTurn = false;
      machine.sendRejections(fresh, 'R');
      const later = machine.send(fresh, 'T');
      answer ||= later;
    }
    return answer;
  }

  private answerToLoad(machine: Machine, command: string): string {
    Object.assign(this.signals, { needsTurn: false, isPartial: false, isMuted: false });
    const exit = this.exitOf(machine, command);
    if (!exit) return machine.exhausted ? '' : this.answerTo(machine, '?');
    // The calls that were broken off stay on the C stack, where their variables live, and the step runs above them.
    machine.retire();
    this.signals.isMuted = true;
    // A promise that was left may exit as well.
    for (let next = 'X'; this.exitOf(machine, next);) next = 'T';
    this.signals.isMuted = false;
    return JSON.stringify(exit);
  }

  private exitOf(machine: Machine, command: string): Ending | undefined {
    try {
      this.answerTo(machine, command);
      return undefined;
    } catch (error) {
      if (error instanceof Stop && error.ending.kind === 'exited') return error.ending;
      throw error;
    }
  }

  private endingOf(machine: Machine, command: string, tracing?: Tracing): Ending {
    if (this.tracer) machine.send(this.workshop.machines.fresh, this.tracer.before(command, tracing));
    const answer = command[0] === 'L' ? this.answerToLoad(machine, command) : this.answerTo(machine, command);
    if (machine.exhausted) return OUT_OF_MEMORY;
    return answer ? withMemoryLimit(endingFrom(JSON.parse(answer), this.program.limits.outputBytes)) : { kind: 'done' };
  }

  private finish(ending: Ending): Outcome {
    const outcome = this.collector.finish(ending);
    return this.tracer?.after(outcome) ?? outcome;
  }

  private perform(tasks: Task[]): Outcome[] {
    const { machine, collector } = this;
    if (!machine) throw new Error('The sandbox is not loaded.');
    const outcomes: Outcome[] = [];
    const clock = this.workshop.host.stopwatch();
    const isLate = (): boolean => clock.wall() > this.millisecondsLeft && clock.used() > this.millisecondsLeft;
    machine.isLate = isLate;
    const work = (): void => {
      this.services.foresee();
      for (const [command, tracing] of tasks) {
        const ending = typeof command === 'string' ? this.endingOf(machine, command, tracing) : command;
        const outcome = this.finish(isLate() && !isFatal(ending) ? OUT_OF_TIME : ending);
        outcomes.push(outcome);
        const isLoading = typeof command === 'string' && command[0] === 'L';
        if (isLoading && this.signals.isPartial && outcome.ending.kind !== 'limit') outcome.isPartial = true;
        if (isLoading ? !isUsable(outcome) : isFatal(outcome.ending)) return;
        if (isLoading && !outcome.isPartial && clock.wall() < QUICK_LOAD_MS) this.keepLoaded(machine, outcome);
      }
    };
    let interruption: Ending | undefined;
    // A run that is broken off abandons its C stack half way, so the machine is kept only after a whole one.
    this.machine = undefined;
    try {
      if (this.timekeeper.supervise(work, this.millisecondsLeft, clock, machine.isQuickStart)) this.machine = machine;
      else interruption = OUT_OF_TIME;
    } catch (error) {
      if (error instanceof Inconclusive) {
        collector.finish({ kind: 'done' });
        throw error;
      }
      interruption = this.interruptionBy(error, machine);
    }
    if (interruption) outcomes.push(this.finish(interruption));
    if (outcomes.length > tasks.length) throw new Inconclusive('starved');
    this.tracer?.settle();
    this.millisecondsLeft -= clock.used();
    return this.withSecondOpinion(outcomes);
  }

  /** The compiler is asked only now, so that the time it takes to load is not the solution's. */
  private withSecondOpinion(outcomes: Outcome[]): Outcome[] {
    const { unread } = this.signals;
    this.signals.unread = undefined;
    if (!unread || !this.workshop.host.isRightTypeScript?.(unread.text)) return outcomes;
    return [silent(unread.gap)];
  }

  private interruptionBy(error: unknown, machine: Machine): Ending {
    if (error instanceof Interrupted && !machine.exhausted)
      return endingFrom({ ...OUT_OF_TIME, frames: framesOf(error.trace) }, 0);
    if (error instanceof Stop && !machine.exhausted)
      return withMemoryLimit(endingFrom(error.ending, this.program.limits.outputBytes));
    const isOutOfMemory = machine.exhausted || messageOf(error) === 'out of memory' || isStackOverflow(error);
    return isOutOfMemory ? OUT_OF_MEMORY : breakdownBy(error);
  }
}
