import fs from 'node:fs';
import v8 from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import variantLoader from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
import { builtFile } from '../../node/disk/package';

/*
 * QuickJS through its C interface. Handles are plain addresses here, so the whole state of a sandbox is its
 * WebAssembly memory, which can be saved when the tool is built and restored for every step.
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

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => object;
  Memory: new (pages: { initial: number; maximum: number }) => Memory;
};

export interface Snapshot {
  runtime: number;
  context: number;
  dispatch: number;
  /** Eight bytes for passing pointers. */
  scratch: number;
  /** The address of the word that holds the end of the heap. */
  breakAddress: number;
  heapStart: number;
  statics: Uint8Array;
  heap: Uint8Array;
}

export interface Host {
  ask(request: string): string;
  prepared(): { code: string; filename: string };
}

export const ASK = 1;
export const EVALUATE_PREPARED = 2;
export const STATICS_BYTES = 128 * 1024;
const PAGES_PER_MB = 16;
const BASE_MB = 16;

/** After this many steps the run is no short one, and gets a machine that V8 optimises as usual. */
const QUICK_START_LOADS = 12;
/** V8 shares the code of modules with the same bytes, and with it their budget. */
const EMPTY_CUSTOM_SECTION = Buffer.from([0, 1, 0]);

let compiled: object | undefined;
let isFirst = isMainThread;

/**
 * V8 starts to optimise QuickJS at once, and Node does not exit before those 100 ms are over. So a process's first
 * module gets the largest budget that there is before that happens. A module reads the flag when it is made.
 */
function quickStartModule(bytes: Buffer): object {
  v8.setFlagsFromString('--wasm-tiering-budget=2147483647');
  const module = new WebAssembly.Module(Buffer.concat([bytes, EMPTY_CUSTOM_SECTION]));
  v8.setFlagsFromString('--wasm-tiering-budget=1800000');
  return module;
}

export class Machine {
  host?: Host;
  /** The last request for more memory was refused. */
  exhausted = false;
  readonly c: Emscripten;
  private view: Buffer;
  private saved = Buffer.alloc(0);

  private constructor(
    c: Emscripten,
    private readonly memory: Memory,
    readonly memoryMb: number,
    private loadsLeft: number,
  ) {
    this.c = c;
    this.view = Buffer.from(memory.buffer);
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.exhausted = true;
      const previous = grow(pages);
      this.exhausted = false;
      this.view = Buffer.from(memory.buffer);
      return previous;
    };
    c.callbacks = {
      freeHostRef: () => undefined,
      callFunction: (_: unknown, context: number, _self: number, _count: number, args: number, id: number) =>
        this.answer(context, args, id),
    };
  }

  static async create(memoryMb: number): Promise<Machine> {
    const isQuickStart = isFirst;
    isFirst = false;
    const wasm = (): Buffer => fs.readFileSync(builtFile('quickjs.wasm'));
    const module = isQuickStart ? quickStartModule(wasm()) : (compiled ??= new WebAssembly.Module(wasm()));
    const maximum = Math.min(Math.ceil((BASE_MB + memoryMb) * PAGES_PER_MB), 32768);
    const wasmMemory = new WebAssembly.Memory({ initial: BASE_MB * PAGES_PER_MB, maximum });
    const instantiateWasm = (imports: object, done: (instance: object) => void): void =>
      done(new WebAssembly.Instance(module, imports));
    const load = variantLoader as unknown as (options: object) => Promise<Emscripten>;
    return new Machine(
      await load({ wasmMemory, instantiateWasm, printErr: () => undefined }),
      wasmMemory,
      memoryMb,
      isQuickStart ? QUICK_START_LOADS : Infinity,
    );
  }

  get bytes(): Buffer {
    return this.view;
  }

  get isQuickStart(): boolean {
    return this.loadsLeft !== Infinity;
  }

  get isReusable(): boolean {
    return this.view.length === BASE_MB * 2 ** 20 && this.loadsLeft > 0;
  }

  /** Puts the memory back as the snapshot has it, and zeroes what was used beyond it. */
  restore({ statics, heap, heapStart, breakAddress }: Snapshot): void {
    const used = this.view.readUInt32LE(breakAddress);
    this.view.fill(0, heapStart + heap.length, Math.max(used, heapStart + heap.length));
    this.exhausted = false;
    this.loadsLeft--;
    this.view.set(statics, 0);
    this.view.set(heap, heapStart);
  }

  /** The memory as it is now. It is good until the next call, which uses the same buffer. */
  save(base: Snapshot): Snapshot {
    const end = this.view.readUInt32LE(base.breakAddress);
    const size = STATICS_BYTES + end - base.heapStart;
    if (this.saved.length < size) this.saved = Buffer.allocUnsafeSlow(2 * size);
    this.view.copy(this.saved, 0, 0, STATICS_BYTES);
    this.view.copy(this.saved, STATICS_BYTES, base.heapStart, end);
    return { ...base, statics: this.saved.subarray(0, STATICS_BYTES), heap: this.saved.subarray(STATICS_BYTES, size) };
  }

  private answer(context: number, args: number, id: number): number {
    const host = this.host as Host;
    if (id === ASK)
      return this.newString(context, host.ask(this.stringOf(context, this.c._QTS_ArgvGetJSValueConstPointer(args, 0))));
    const { code, filename } = host.prepared();
    return this.evaluate(context, code, filename);
  }

  withText<T>(text: string, use: (address: number, length: number) => T): T {
    const length = Buffer.byteLength(text);
    const address = this.c._malloc(length + 1);
    if (!address) throw new Error('out of memory');
    this.view.write(text, address);
    this.view[address + length] = 0;
    const result = use(address, length);
    this.c._free(address);
    return result;
  }

  private newString(context: number, text: string): number {
    return this.withText(text, (address) => this.c._QTS_NewString(context, address));
  }

  stringOf(context: number, value: number): string {
    const address = this.c._QTS_GetString(context, value);
    if (!address) throw new Error('out of memory');
    const text = this.view.toString('utf8', address, this.view.indexOf(0, address));
    this.c._QTS_FreeCString(context, address);
    return text;
  }

  evaluate(context: number, code: string, filename: string): number {
    return this.withText(filename, (name) =>
      this.withText(code, (address, length) => this.c._QTS_Eval(context, address, length, name, 0, 0)),
    );
  }

  /** Sends a command to the guest, and then runs the promise jobs that it left. */
  send({ runtime, context, dispatch, scratch }: Snapshot, command: string): string {
    const { c } = this;
    const argument = this.newString(context, command);
    this.view.writeUInt32LE(argument, scratch);
    const result = c._QTS_Call(context, dispatch, c._QTS_GetUndefined(), 1, scratch);
    if (c._QTS_ResolveException(context, result)) throw new Error('the guest broke down');
    const answer = this.stringOf(context, result);
    c._QTS_FreeValuePointer(context, argument);
    c._QTS_FreeValuePointer(context, result);
    while (c._QTS_IsJobPending(runtime))
      c._QTS_FreeValuePointer(context, c._QTS_ExecutePendingJob(runtime, -1, scratch));
    return answer;
  }
}
