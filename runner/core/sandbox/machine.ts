import variantLoader from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
import { fromUtf8, utf8Length, writeUtf8 } from '../text/utf8';
import { SECTION, withEntry } from './wasm-sections';

/*
 * QuickJS through its C interface. Handles are plain addresses here, so the whole state of a sandbox is its
 * WebAssembly memory, which can be saved when the tool is built and restored for every step. This file alone knows
 * that interface and the layout of that memory, and the version of QuickJS is pinned for it.
 */

type CFunction = (...args: number[]) => number;

interface Emscripten {
  [name: `_${string}`]: CFunction;
  callbacks: object;
}

interface Memory {
  buffer: ArrayBuffer;
  grow(pages: number): number;
}

interface Table {
  set(index: number, value: unknown): void;
}

export interface Instance {
  exports: Record<string, unknown>;
}

declare const WebAssembly: {
  Table: new () => Table;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => Instance;
  Memory: new (pages: { initial: number; maximum: number }) => Memory;
};

export interface Addresses {
  runtime: number;
  context: number;
  dispatch: number;
  /** Eight bytes for passing pointers. */
  scratch: number;
  /** The address of the word that holds the end of the heap. */
  breakAddress: number;
  heapStart: number;
}

export interface Snapshot extends Addresses {
  statics: Uint8Array;
  heap: Uint8Array;
}

/** What a machine's guest can call. */
export interface Services {
  ask(request: string): string;
  prepared(): { code: string; filename: string };
}

/** The guest was stopped for being late. `trace` is where it was, unless a promise has swallowed that. */
export class Interrupted extends Error {
  constructor(readonly trace: string = '') {
    super('interrupted');
  }
}

const ASK = 1;
const EVALUATE_PREPARED = 2;
const C_STACK_BYTES = 5 * 2 ** 20;
/** Some 20,000 calls deep, where Node has about 11,000. */
const JS_STACK_BYTES = 4 * 2 ** 20;
export const STATICS_BYTES = 128 * 1024;
const PAGES_PER_MB = 16;
const BASE_MB = 16;

export type Imports = Record<string, Record<string, unknown>>;
export type Instantiate = (module: object, imports: Imports) => Instance;

const instantiatePlainly: Instantiate = (module, imports) => new WebAssembly.Instance(module, imports);

/** Where `struct tm` has its offset from UTC, which is all that QuickJS reads of it. */
const TM_GMTOFF = 36;

/** Makes local time UTC. The imports' names are minified, so `localtime` is known by what it does. */
function inUtc(imports: Imports, memory: Memory): Imports {
  const isLocalTime = (value: unknown): boolean =>
    typeof value === 'function' && value.length === 2 && String(value).includes('getTimezoneOffset');
  for (const table of Object.values(imports)) {
    const name = Object.keys(table).find((each) => isLocalTime(table[each]));
    if (!name) continue;
    table[name] = (_time: bigint, tm: number): void => new DataView(memory.buffer).setInt32(tm + TM_GMTOFF, 0);
    return imports;
  }
  throw new Error('The imports of QuickJS have changed.');
}

/**
 * A table holds only functions of WebAssembly, so a rejection tracker is passed through this module:
 * `(module (func (export "f") (import "m" "f") (param i32 i64 i64 i32 i32)))`.
 */
const TRACKER_MODULE = [
  [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  [1, 9, 1, 0x60, 5, 0x7f, 0x7e, 0x7e, 0x7f, 0x7f, 0],
  [2, 7, 1, 1, 0x6d, 1, 0x66, 0, 0],
  [7, 5, 1, 1, 0x66, 0, 0],
].flat();
const RUNTIME_WORDS = 128;
const STRIP_SOURCE = 1;

/** Exports the table of functions, as `#`. */
const TABLE_EXPORT = [1, 0x23, 1, 0];

export const compileQuickJs = (wasm: Uint8Array): object =>
  new WebAssembly.Module(withEntry(wasm, SECTION.exports, TABLE_EXPORT));

export class Machine {
  services?: Services;
  /** Asked now and then while the guest runs. Once it holds, `send` throws `Interrupted`. */
  isLate?: () => boolean;
  /** The last request for more memory was refused. */
  exhausted = false;
  private view: Uint8Array;
  private words: Uint32Array;
  private saved = new Uint8Array();
  private isRetired = false;
  private isInterrupted = false;
  private hasTracker = false;
  /** The reasons of the rejected promises that have no handler, by promise. */
  private readonly rejections = new Map<bigint, [reason: number, promise: number]>();

  private constructor(
    private readonly c: Emscripten,
    memory: Memory,
    private readonly functions: Table,
    readonly memoryMb: number,
    private loadsLeft: number,
  ) {
    this.view = new Uint8Array(memory.buffer);
    this.words = new Uint32Array(memory.buffer);
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.exhausted = true;
      const previous = grow(pages);
      this.exhausted = false;
      this.view = new Uint8Array(memory.buffer);
      this.words = new Uint32Array(memory.buffer);
      return previous;
    };
    c.callbacks = {
      freeHostRef: () => undefined,
      shouldInterrupt: () => {
        this.refuseIfInterrupted();
        this.isInterrupted = Boolean(this.isLate?.());
        return Number(this.isInterrupted);
      },
      callFunction: (_: unknown, context: number, _self: number, _count: number, args: number, id: number) =>
        this.answer(context, args, id),
    };
  }

  /** With a number of `loads`, the module is one for a quick start, and the machine is retired after these. */
  static async create(
    module: object,
    memoryMb: number,
    loads: number = Infinity,
    instantiate: Instantiate = instantiatePlainly,
  ): Promise<Machine> {
    const maximum = Math.min(Math.ceil((BASE_MB + memoryMb) * PAGES_PER_MB), 32768);
    const wasmMemory = new WebAssembly.Memory({ initial: BASE_MB * PAGES_PER_MB, maximum });
    let functions: unknown;
    const instantiateWasm = (imports: Imports, done: (instance: object) => void): void => {
      const instance = instantiate(module, inUtc(imports, wasmMemory));
      functions = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Table);
      done(instance);
    };
    const load = variantLoader as unknown as (options: object) => Promise<Emscripten>;
    const c = await load({ wasmMemory, instantiateWasm, printErr: () => undefined });
    return new Machine(c, wasmMemory, functions as Table, memoryMb, loads);
  }

  /** Starts QuickJS with the guest's code, and returns its memory. */
  static async boot(module: object, guestCode: string): Promise<Snapshot> {
    const breakAddress = (await Machine.create(module, 64)).findBreakAddress();
    const machine = await Machine.create(module, 64);
    const { c } = machine;
    const scratch = c._malloc(8);
    if (scratch - C_STACK_BYTES > STATICS_BYTES || scratch < C_STACK_BYTES)
      throw new Error('The layout of the QuickJS memory has changed.');
    const runtime = c._QTS_NewRuntime();
    const stripFlags = machine.findStripFlags(runtime);
    c._QTS_RuntimeSetMaxStackSize(runtime, JS_STACK_BYTES);
    const context = c._QTS_NewContext(runtime, 0);
    const evaluate = (code: string): number => {
      // The far end of the C stack is not saved. In the heap, the text would leave a hole for every step to copy.
      const length = writeUtf8(`${code}\0`, machine.view.subarray(STATICS_BYTES, C_STACK_BYTES / 2)) - 1;
      const value = machine.withText('kata', (name) => c._QTS_Eval(context, STATICS_BYTES, length, name, 0, 0));
      const error = c._QTS_ResolveException(context, value);
      if (error) throw new Error(`The guest does not start: ${machine.stringOf(context, error)}`);
      return value;
    };
    for (const [name, id] of Object.entries({ __ask: ASK, __evaluatePrepared: EVALUATE_PREPARED })) {
      machine.withText(name, (text) =>
        c._QTS_SetProp(
          context,
          c._QTS_GetGlobalObject(context),
          c._QTS_NewString(context, text),
          c._QTS_NewFunction(context, text, 1, 0, id),
        ),
      );
    }
    // QuickJS would keep the text of each of the guest's functions. Only that of a solution's is ever read.
    machine.view[stripFlags] = STRIP_SOURCE;
    evaluate(guestCode);
    machine.view[stripFlags] = 0;
    const dispatch = evaluate('[__dispatch, delete globalThis.__dispatch][0]');
    c._QTS_RuntimeEnableInterruptHandler(runtime);
    return machine.save({ runtime, context, dispatch, scratch, breakAddress, heapStart: scratch - 4096 });
  }

  /** The allocator's end-of-heap word is not exported. It is the largest static word that a big allocation moves. */
  private findBreakAddress(): number {
    const before = this.words.slice(0, STATICS_BYTES / 4);
    const size = 4 * 2 ** 20;
    const end = this.c._malloc(size) + size;
    const { words } = this;
    const moved = [...before.keys()].filter(
      (index) => words[index] !== before[index] && words[index] >= end && words[index] < end + 2 ** 17,
    );
    if (moved.length === 0) throw new Error('The end of the QuickJS heap was not found.');
    return 4 * moved.sort((a, b) => words[b] - words[a])[0];
  }

  /** A new runtime's `strip_flags` are not exported. They lie just before its empty table of 2⁴ shapes. */
  private findStripFlags(runtime: number): number {
    const words = this.words.subarray(runtime / 4, runtime / 4 + RUNTIME_WORDS);
    const index = words.findIndex((_, start) => [0, 4, 16, 0].every((word, offset) => words[start + offset] === word));
    if (index < 0) throw new Error('The layout of the QuickJS runtime has changed.');
    return runtime + 4 * index;
  }

  get isQuickStart(): boolean {
    return this.loadsLeft !== Infinity;
  }

  get isReusable(): boolean {
    return this.view.length === BASE_MB * 2 ** 20 && this.loadsLeft > 0 && !this.isRetired;
  }

  /** The machine serves the present step, and no other. */
  retire(): void {
    this.isRetired = true;
  }

  /** Puts the memory back as the snapshot has it, and zeroes what was used beyond it. */
  restore({ statics, heap, heapStart, breakAddress }: Snapshot): void {
    const used = this.words[breakAddress / 4];
    this.view.fill(0, heapStart + heap.length, Math.max(used, heapStart + heap.length));
    this.exhausted = false;
    this.rejections.clear();
    this.loadsLeft--;
    this.view.set(statics, 0);
    this.view.set(heap, heapStart);
  }

  /** The memory as it is now. It is good until the next call, which uses the same buffer. */
  save(base: Addresses): Snapshot {
    const end = this.words[base.breakAddress / 4];
    const size = STATICS_BYTES + end - base.heapStart;
    if (this.saved.length < size) this.saved = new Uint8Array(2 * size);
    this.saved.set(this.view.subarray(0, STATICS_BYTES));
    this.saved.set(this.view.subarray(base.heapStart, end), STATICS_BYTES);
    return { ...base, statics: this.saved.subarray(0, STATICS_BYTES), heap: this.saved.subarray(STATICS_BYTES, size) };
  }

  /**
   * Until the next `restore`, notes the promises that are rejected without a handler. QuickJS's hook for that is not
   * exported. It lies two words after the interrupt handler. The unused module loader lends its place among the functions.
   */
  watchRejections({ runtime, context, scratch }: Addresses): void {
    const { c } = this;
    const start = runtime / 4;
    const wordSetBy = (action: () => void): number => {
      const before = this.words.slice(start, start + RUNTIME_WORDS);
      action();
      const changed = before.findIndex((word, index) => word !== this.words[start + index]);
      if (changed < 0) throw new Error('The layout of the QuickJS runtime has changed.');
      return start + changed;
    };
    c._QTS_RuntimeDisableInterruptHandler(runtime);
    const handler = wordSetBy(() => c._QTS_RuntimeEnableInterruptHandler(runtime));
    const place = this.words[wordSetBy(() => c._QTS_RuntimeEnableModuleLoader(runtime, 0))];
    c._QTS_RuntimeDisableModuleLoader(runtime);
    this.words[handler + 2] = place;
    if (this.hasTracker) return;
    const held = (value: bigint): number => {
      new DataView(this.view.buffer).setBigInt64(scratch, value, true);
      return c._QTS_DupValuePointer(context, scratch);
    };
    const f = (_context: number, promise: bigint, reason: bigint, isHandled: number): void => {
      const [first, second] = this.words.slice(scratch / 4, scratch / 4 + 2);
      this.release(context, promise);
      // The promise is held too, so that no other takes its address.
      if (!isHandled) this.rejections.set(promise, [held(reason), held(promise)]);
      this.words.set([first, second], scratch / 4);
    };
    const module = new WebAssembly.Module(Uint8Array.from(TRACKER_MODULE));
    this.functions.set(place, new WebAssembly.Instance(module, { m: { f } }).exports.f);
    this.hasTracker = true;
  }

  /** Sends a command for each rejection that is still unhandled, with its reason as `this`. */
  sendRejections(snapshot: Snapshot, command: string): void {
    if (this.rejections.size === 0) return;
    for (const [promise, [reason]] of this.rejections) {
      this.send(snapshot, command, reason);
      this.release(snapshot.context, promise);
    }
  }

  private release(context: number, promise: bigint): void {
    for (const value of this.rejections.get(promise) ?? []) this.c._QTS_FreeValuePointer(context, value);
    this.rejections.delete(promise);
  }

  /** A promise can catch the interruption, and nothing that it does then may count. */
  private refuseIfInterrupted(): void {
    if (this.isInterrupted) throw new Interrupted();
  }

  private traceOf(context: number, error: number): string {
    return this.stringOf(context, this.c._QTS_GetProp(context, error, this.newString(context, 'stack')));
  }

  private answer(context: number, args: number, id: number): number {
    this.refuseIfInterrupted();
    const services = this.services as Services;
    if (id === ASK) {
      const answer = services.ask(this.stringOf(context, this.c._QTS_ArgvGetJSValueConstPointer(args, 0)));
      // A null pointer is `undefined` to the guest.
      return answer ? this.newString(context, answer) : 0;
    }
    const { code, filename } = services.prepared();
    return this.evaluate(context, code, filename);
  }

  private withText<T>(text: string, use: (address: number, length: number) => T): T {
    // For a short text, room to spare is cheaper than counting its bytes.
    const room = text.length < 4096 ? 3 * text.length : utf8Length(text);
    const address = this.c._malloc(room + 1);
    if (!address) throw new Error('out of memory');
    const length = room && writeUtf8(text, this.view.subarray(address, address + room));
    this.view[address + length] = 0;
    const result = use(address, length);
    this.c._free(address);
    return result;
  }

  private newString(context: number, text: string): number {
    return this.withText(text, (address) => this.c._QTS_NewString(context, address));
  }

  private stringOf(context: number, value: number): string {
    const address = this.c._QTS_GetString(context, value);
    if (!address) throw new Error('out of memory');
    const text = this.view[address] === 0 ? '' : fromUtf8(this.view.subarray(address, this.view.indexOf(0, address)));
    this.c._QTS_FreeCString(context, address);
    return text;
  }

  private evaluate(context: number, code: string, filename: string): number {
    return this.withText(filename, (name) =>
      this.withText(code, (address, length) => this.c._QTS_Eval(context, address, length, name, 0, 0)),
    );
  }

  /** Sends a command to the guest, and then runs the promise jobs that it left. */
  send({ runtime, context, dispatch, scratch }: Snapshot, command: string, self?: number): string {
    const { c } = this;
    const argument = this.newString(context, command);
    this.words[scratch / 4] = argument;
    const result = c._QTS_Call(context, dispatch, self ?? c._QTS_GetUndefined(), 1, scratch);
    const error = c._QTS_ResolveException(context, result);
    if (error)
      throw this.isInterrupted ? new Interrupted(this.traceOf(context, error)) : new Error('the guest broke down');
    const answer = this.stringOf(context, result);
    c._QTS_FreeValuePointer(context, argument);
    c._QTS_FreeValuePointer(context, result);
    while (c._QTS_IsJobPending(runtime))
      c._QTS_FreeValuePointer(context, c._QTS_ExecutePendingJob(runtime, -1, scratch));
    this.refuseIfInterrupted();
    return answer;
  }
}
