import variantLoader from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
import { fromUtf8, utf8Length, writeUtf8 } from '../../core/text/utf8';
import { SECTION, withEntry } from './wasm-sections';

/*
 * QuickJS through its C interface. Handles are plain addresses here, so the whole state of a sandbox is its
 * WebAssembly memory, which can be saved when the tool is built and restored for every step. Its version is pinned,
 * since this folder also knows the layout of that memory.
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

const PAGES_PER_MB = 16;
const BASE_MB = 16;
const RUNTIME_WORDS = 128;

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

/** Also exports the table of functions, under a name of one character. */
export const compileQuickJs = (wasm: Uint8Array, tableName: string = '#'): object =>
  new WebAssembly.Module(withEntry(wasm, SECTION.exports, [1, tableName.charCodeAt(0), 1, 0]));

/** One instance of QuickJS's module. */
export class QuickJs {
  /** The last request for more memory was refused. */
  exhausted = false;
  view: Uint8Array;
  words: Uint32Array;

  private constructor(
    readonly c: Emscripten,
    memory: Memory,
    private readonly functions: Table,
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
  }

  static async start(
    module: object,
    memoryMb: number,
    instantiate: Instantiate = instantiatePlainly,
  ): Promise<QuickJs> {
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
    return new QuickJs(c, wasmMemory, functions as Table);
  }

  get hasGrown(): boolean {
    return this.view.length > BASE_MB * 2 ** 20;
  }

  /** The start of a runtime's fields. */
  wordsOf(runtime: number): Uint32Array {
    return this.words.subarray(runtime / 4, runtime / 4 + RUNTIME_WORDS);
  }

  /** A table holds only functions of WebAssembly, so `f` goes in through a module that imports and exports it. */
  setFunction(place: number, passingModule: number[], f: unknown): void {
    const module = new WebAssembly.Module(Uint8Array.from(passingModule));
    this.functions.set(place, new WebAssembly.Instance(module, { m: { f } }).exports.f);
  }

  withText<T>(text: string, use: (address: number, length: number) => T): T {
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

  newString(context: number, text: string): number {
    return this.withText(text, (address) => this.c._QTS_NewString(context, address));
  }

  stringOf(context: number, value: number): string {
    const address = this.c._QTS_GetString(context, value);
    if (!address) throw new Error('out of memory');
    const text = this.view[address] === 0 ? '' : fromUtf8(this.view.subarray(address, this.view.indexOf(0, address)));
    this.c._QTS_FreeCString(context, address);
    return text;
  }

  evaluate(context: number, code: string, filename: string): number {
    return this.withText(filename, (name) =>
      this.withText(code, (address, length) => this.c._QTS_Eval(context, address, length, name, 0, 0)),
    );
  }
}
