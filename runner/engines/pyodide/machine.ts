import createRuntime, { type Device, type Runtime } from 'pyodide/pyodide.asm.mjs';
import { messageOf } from '../../core/fault';
import { type Ending, isFatal } from '../../core/session/outcome';
import type { Statement } from '../../core/session/session';
import { TAMPERED, endingFrom, reportIn } from '../../core/session/wire';
import { toUtf8 } from '../../core/text/utf8';
import { Backlog } from './backlog';
import { Clock } from './clock';
import { Disk, FOLDER } from './disk';
import { Refusal, importsFor } from './imports';
import { Library } from './library';
import { Memory } from './memory';
import { type Abilities, type Job, type Notice, type Parts, type Request, allowedBytes } from './protocol';
import { Exit, type System, hashAsElsewhere, systemCalls } from './system';

/** What `driver/host.py` sends. A solution can send the same, or anything else. */
type DriverCall = ['ready', number] | ['compiled', string] | ['sleep', number] | ['wait'];

type Caller = (callable: number) => unknown;

const LINE_FEED = 10;
/** A word of memory below all that C uses. It holds the driver's entry, so that a snapshot has that too. */
const ENTRY_WORD = 4;
const DRIVER = '/lib/kata';
/** Once it is escaped, a report may be many times the size of the output in it. It has frames and names too. */
const [ESCAPED, REPORT_BYTES, TRACE_BYTES] = [40, 2 ** 16, 6 * 2 ** 20];
/** A run that is out of time still has its trace to write. */
const TRACE_MS = 1500;

/** One CPython, which is put back to its start for each step. */
export class Machine implements System {
  runtime!: Runtime;
  table!: WebAssembly.Table;
  readonly clock: Clock;
  allowedBytes = 2 ** 30;
  neededBytes = 0;
  private readonly library = new Library();
  private disk!: Disk;
  private memory!: Memory;
  private started!: Uint8Array;
  /** The same as `started`, with these statements compiled, by whether the tracer is loaded too. */
  private readonly prepared = new Map<boolean, { sources: string; snapshot: Uint8Array }>();
  /** What each step of the job starts from. */
  private snapshot!: Uint8Array;
  private callPython!: Caller;
  private job!: Job;
  /** The solution as its first step compiled it, for the others. */
  private code?: string;
  private command: Uint8Array = new Uint8Array();
  private unread = '';
  /** What went straight to descriptor 1. The driver reads it back, to put it among the rest. */
  private output = new Backlog();
  private noise = '';
  private noiseLeft = Infinity;
  private reportBytesLeft = Infinity;
  private isAlive = false;
  /** The next exit only leaves Python, with its stack as it is, so that statements can run on top of that. */
  private isWaiting = false;
  /** The driver's next call is the solution's code, and none of that has run yet. */
  private awaitsCode = false;
  private reportsDue = 0;
  private noiseDecoder = new TextDecoder();
  private readonly callDecoder = new TextDecoder();

  constructor(
    private readonly tell: (notice: Notice) => void,
    private readonly abilities: Abilities = {},
  ) {
    const tellTime = (left?: number): void =>
      tell({ kind: 'clock', milliseconds: left !== undefined && this.job.traces ? left + TRACE_MS : left });
    this.clock = new Clock(tellTime, abilities.waited ?? (() => 0));
  }

  get memoryBytes(): number {
    return this.runtime.HEAPU8.length;
  }

  async boot(parts: Parts, seed: number, known?: Uint8Array): Promise<Uint8Array> {
    await this.instantiate(parts, seed, !known);
    this.started = known ?? this.startDriver();
    this.neededBytes = this.memoryBytes;
    this.tell({ kind: 'booted', version: this.version().join('.'), snapshot: known ? undefined : this.started });
    return this.started;
  }

  async start({ job: newJob, first = [], main, goesOn }: Request & { kind: 'start' }): Promise<void> {
    if (newJob) await this.take(newJob);
    const {
      entry,
      files,
      moduleNames,
      inModule = false,
      limits,
      limitsPerCall,
      seed,
      startTime,
      traces = null,
    } = this.job;
    this.restore(this.snapshot, goesOn ? undefined : files);
    if (!goesOn) this.clock.refill(limits.timeSeconds * 1000);
    this.noiseLeft = limits.outputBytes;
    this.awaitsCode = this.code === undefined;
    const names = Object.fromEntries(Array.from(files.keys(), (name) => [name, '']));
    const job = { entry, files: names, moduleNames, inModule, limits, limitsPerCall, seed, startTime, traces };
    return this.ask({ job, folder: FOLDER, main, statements: first, code: this.code }, 1 + first.length);
  }

  execute(statements: Statement[]): Promise<void> {
    if (this.job.limitsPerCall) this.clock.refill(this.job.limits.timeSeconds * 1000);
    return this.ask({ statements }, statements.length);
  }

  private async take(job: Job): Promise<void> {
    this.job = job;
    this.allowedBytes = allowedBytes(job);
    this.neededBytes = 0;
    this.code = undefined;
    this.snapshot = job.commonSources ? await this.preparedFor(job.commonSources, Boolean(job.traces)) : this.started;
  }

  private async preparedFor(commonSources: string[], traces: boolean): Promise<Uint8Array> {
    const sources = JSON.stringify(commonSources);
    const known = this.prepared.get(traces);
    if (known?.sources === sources) return known.snapshot;
    this.restore(this.started, new Map());
    this.offer({ learn: commonSources, traces });
    await this.callPython(this.runtime.HEAPU32[ENTRY_WORD]);
    const snapshot = this.memory.snapshot();
    this.prepared.set(traces, { sources, snapshot });
    return snapshot;
  }

  /** Without files, those of the last program stay. */
  private restore(snapshot: Uint8Array, files?: Job['files']): void {
    this.memory.restore(snapshot);
    if (files) this.disk.renew(files);
    this.disk.reopen();
    this.clock.slept = 0;
    this.unread = this.noise = '';
    this.output = new Backlog();
    this.noiseDecoder = new TextDecoder();
    this.isAlive = true;
  }

  private version(): number[] {
    const { HEAPU8, _Py_Version } = this.runtime;
    return [3, 2, 1].map((byte) => HEAPU8[_Py_Version + byte]);
  }

  private instantiate({ wasm, library, driver, bytecode }: Parts, seed: number, runsMain: boolean): Promise<unknown> {
    const furnish = (runtime: Runtime): void => {
      this.runtime = runtime;
      const python = `python${this.version().slice(0, 2).join('.')}`;
      this.library.addZip(python, library);
      this.library.folder([python, 'lib-dynload']);
      this.library.addZip('bytecode', bytecode);
      for (const [name, text] of Object.entries(driver)) this.library.add(`kata/${name}`, toUtf8(text));
      Object.assign(runtime.ENV, {
        HOME: FOLDER,
        TMPDIR: FOLDER,
        LANG: 'C.UTF-8',
        PYTHONPATH: `/lib/${python}`,
        PYTHONHASHSEED: String(seed >>> 0),
        PYTHONUTF8: '1',
        // Keeps Python running once it has started.
        PYTHONINSPECT: '1',
      });
    };
    const note = (line: string): string => (this.noise += `${line}\n`);
    return new Promise((resolve, reject) =>
      createRuntime({
        API: { config: {}, runtimeEnv: {} },
        arguments: ['-S', '-s', '-B'],
        thisProgram: 'python',
        noInitialRun: !runsMain,
        noExitRuntime: true,
        preRun: [furnish],
        onRuntimeInitialized: () => {
          hashAsElsewhere(this.runtime);
          this.memory = new Memory(this.runtime, this.abilities.areEqual);
          this.connect();
        },
        print: note,
        printErr: note,
        instantiateWasm: (imports, receive) => {
          WebAssembly.instantiate(wasm, importsFor(wasm, imports.env, systemCalls(this, imports.env)))
            .then((instance) => {
              this.table = instance.exports.__indirect_function_table as WebAssembly.Table;
              const call = instance.exports.PyObject_CallNoArgs as Caller;
              this.callPython = this.abilities.hasDeepStack ? call : withLargestStack(call);
              receive({ exports: withoutUnused(instance.exports) }, wasm);
            })
            .catch(reject);
        },
      }).then(resolve, reject),
    );
  }

  /** Descriptors 0 to 2 are the solution's, and 3 and 4 are the driver's. */
  private connect(): void {
    const writer =
      (take: (bytes: Uint8Array) => void) => (_: unknown, heap: Int8Array, offset: number, length: number) => {
        take(new Uint8Array(heap.buffer, offset, length));
        return length;
      };
    const noise = { write: writer((bytes) => this.takeNoise(bytes)) };
    const driver: Device = {
      write: writer((bytes) => this.takeCall(bytes)),
      read: (_, heap, offset, length) => {
        const part = this.command.subarray(0, length);
        heap.set(part, offset);
        this.command = this.command.subarray(length);
        return part.length;
      },
    };
    const output = { write: writer((bytes) => this.takeOutput(bytes)) };
    const written: Device = {
      read: (_, heap, offset, length) => {
        const part = this.output.take(length);
        heap.set(part, offset);
        return part.length;
      },
    };
    this.disk = new Disk(this.runtime.FS, this.library.root, [{ read: () => 0 }, output, noise, driver, written]);
    this.disk.renew(new Map());
    this.disk.reopen();
  }

  private startDriver(): Uint8Array {
    const { runtime } = this;
    const source = runtime.stringToNewUTF8(`exec(open('${DRIVER}/boot.py').read(), {'DRIVER': '${DRIVER}'})`);
    if (runtime._PyRun_SimpleString(source) !== 0) throw new Error(this.noise);
    runtime.HEAPU8[runtime._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
    return this.memory.snapshot();
  }

  private takeOutput(bytes: Uint8Array): void {
    if (this.output.length + bytes.length > this.job.limits.outputBytes) this.stop({ kind: 'limit', limit: 'output' });
    this.output.add(bytes);
  }

  private takeNoise(bytes: Uint8Array): void {
    this.noiseLeft -= bytes.length;
    if (this.noiseLeft < 0) {
      this.noise = '';
      this.stop({ kind: 'limit', limit: 'output' });
    }
    this.noise += this.noiseDecoder.decode(bytes, { stream: true });
  }

  private takeCall(bytes: Uint8Array): void {
    if (!this.awaitsCode) this.reportBytesLeft -= bytes.length;
    if (this.reportBytesLeft < 0) this.stop({ kind: 'limit', limit: 'output' });
    this.unread += this.callDecoder.decode(bytes);
    if (bytes.at(-1) !== LINE_FEED) return;
    const call = reportIn(this.unread);
    this.unread = '';
    if (Array.isArray(call)) this.answer(call as DriverCall);
    else this.report(Object(call));
    this.awaitsCode = false;
    if (!this.isAlive && this.job) throw new Exit(0);
  }

  private answer(call: DriverCall): void {
    if (call[0] === 'ready' && !this.job) this.runtime.HEAPU32[ENTRY_WORD] = call[1];
    else if (call[0] === 'compiled' && this.awaitsCode) this.code = call[1];
    else if (call[0] === 'wait') this.isWaiting = true;
    else if (call[0] === 'sleep' && typeof call[1] === 'number') {
      this.clock.sleep(call[1] * 1000);
      this.offer({ isOver: this.clock.isOver });
    } else this.stop(TAMPERED);
  }

  private report(report: { ending?: unknown }): void {
    if (this.reportsDue-- > 0) this.tell({ kind: 'report', report, noise: this.noise });
    this.noise = '';
    // Statements can follow a solution whose top level was stopped.
    if (this.reportsDue >= 0 && ('isPartial' in report || !isFatal(endingFrom(report.ending, 0)))) return;
    this.reportsDue = 0;
    this.isAlive = false;
  }

  private stop(ending: Ending): never {
    this.end(ending);
    throw new Exit(0);
  }

  private end(ending: Ending): void {
    this.isAlive = false;
    if (this.reportsDue > 0) this.report({ ending });
  }

  /** For the driver to read. */
  private offer(command: object): void {
    this.command = toUtf8(JSON.stringify(command));
  }

  private async ask(command: object, reports: number): Promise<void> {
    this.reportsDue = reports;
    this.reportBytesLeft =
      ESCAPED * this.job.limits.outputBytes + reports * (REPORT_BYTES + (this.job.traces ? TRACE_BYTES : 0));
    this.clock.start();
    try {
      if (this.isAlive) await this.call(command);
      if (this.reportsDue > 0) this.end(this.clock.isOver ? { kind: 'limit', limit: 'time' } : TAMPERED);
    } finally {
      this.clock.stop();
      this.neededBytes = Math.max(this.neededBytes, this.memory.usedBytes);
    }
  }

  private async call(command: object): Promise<void> {
    this.offer(command);
    this.isWaiting = false;
    try {
      await this.callPython(this.runtime.HEAPU32[ENTRY_WORD]);
    } catch (error) {
      if (error instanceof Exit && this.isWaiting) return;
      if (error instanceof Exit) return this.end({ kind: 'exited', how: `os._exit(${error.status & 255})` });
      if (!isStackOverflow(error)) return this.end({ kind: 'gap', message: gapBehind(error) });
      await this.call({ overflow: true });
    }
  }
}

/** Emscripten is slow to register each function, and there are thousands that only a loaded library would call. */
function withoutUnused(exports: WebAssembly.Exports): WebAssembly.Exports {
  const isUsed =
    /^(__wasm_|_?emscripten_|__main_argc_argv$|main$|malloc$|PyHash_GetFuncDef$|PyRun_SimpleString$|.*promising|run_main)/;
  return Object.fromEntries(
    Object.entries(exports).filter(([name, value]) => typeof value !== 'function' || isUsed.test(name)),
  );
}

function gapBehind(error: unknown): string {
  return error instanceof Refusal
    ? `Python in the sandbox cannot make this call to the operating system (${error.message}).`
    : `Python in the sandbox broke down: ${messageOf(error)}.`;
}

/** Where a browser can, a call gets a stack of its own, which is larger than a worker's. */
function withLargestStack(call: Caller): Caller {
  const { promising } = WebAssembly as { promising?(call: Caller): Caller };
  return promising?.(call) ?? call;
}

/** Firefox has an error of its own for this. */
const isStackOverflow = (error: unknown): boolean =>
  error instanceof Error && (error.name === 'InternalError' || /call stack/i.test(error.message));
