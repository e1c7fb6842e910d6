import type { Runtime } from 'pyodide/pyodide.asm.mjs';
import { oncePer } from '../../core/maps';
import type { Abilities } from './protocol';

const PAGE_BYTES = 2 ** 16;
const ZEROS = new Uint8Array(PAGE_BYTES);

/** Python's memory lies in this order: its data, its stack, and its heap. A snapshot has the first and the last. */
export class Memory {
  private readonly stackEnd: number;
  private readonly stackBase: number;
  /** Those that hold nothing else. */
  private readonly stackPages: number;
  /** Pointers to functions of the host's, by address. They depend on what its JavaScript can do. */
  private readonly pointers: [address: number, value: number][];
  /** Views of the whole memory. */
  private pages: Uint8Array[] = [];

  /** Before Python starts. */
  constructor(
    private readonly runtime: Runtime,
    private readonly areEqual: Abilities['areEqual'],
  ) {
    this.stackEnd = runtime._emscripten_stack_get_end();
    this.stackBase = runtime._emscripten_stack_get_base();
    this.stackPages = Math.floor(this.stackBase / PAGE_BYTES) - pagesFor(this.stackEnd);
    const trampoline = runtime.__PyRuntime + runtime.HEAPU32[runtime.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
    this.pointers = [trampoline, runtime._PyHash_GetFuncDef()].map((at) => [at, runtime.HEAPU32[at / 4]]);
  }

  get usedBytes(): number {
    return this.runtime.HEAPU32[this.runtime._emscripten_get_sbrk_ptr() / 4];
  }

  snapshot(): Uint8Array {
    const { HEAPU8 } = this.runtime;
    const leftOut = this.stackPages * PAGE_BYTES;
    const snapshot = new Uint8Array(pagesFor(this.usedBytes) * PAGE_BYTES - leftOut);
    snapshot.set(HEAPU8.subarray(0, this.stackEnd));
    snapshot.set(HEAPU8.subarray(this.stackBase, this.usedBytes), this.stackBase - leftOut);
    return snapshot;
  }

  /** Puts back every byte, since a solution can read and write any. A step changes little, so most are only read. */
  restore(snapshot: Uint8Array): void {
    const { runtime } = this;
    const pages = this.pagesOf(snapshot);
    if (runtime.HEAPU8.length < pages.length * PAGE_BYTES) runtime.growMemory(pages.length * PAGE_BYTES);
    if (this.pages[0]?.buffer !== runtime.HEAPU8.buffer) this.pages = pagesIn(runtime.HEAPU8);
    this.pages.forEach((page, index) => {
      const wanted = pages[index] ?? ZEROS;
      if (!this.areEqual?.(page, wanted)) page.set(wanted);
    });
    for (const [address, value] of this.pointers) runtime.HEAPU32[address / 4] = value;
    runtime.stackRestore(this.stackBase);
  }

  /** The empty pages are all the same one, which stays in the processor's cache. */
  private readonly pagesOf = oncePer((snapshot: Uint8Array): Uint8Array[] => {
    const pages = pagesIn(snapshot).map((page) => (this.areEqual?.(page, ZEROS) ? ZEROS : page));
    pages.splice(pagesFor(this.stackEnd), 0, ...Array<Uint8Array>(this.stackPages).fill(ZEROS));
    return pages;
  });
}

const pagesFor = (bytes: number): number => Math.ceil(bytes / PAGE_BYTES);

const pagesIn = (bytes: Uint8Array): Uint8Array[] =>
  Array.from({ length: bytes.length / PAGE_BYTES }, (_, index) =>
    bytes.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES),
  );
