import { Memory } from './memory';

const [STACK_END, STACK_BASE, USED, SIZE] = [70_000, 300_000, 500_000, 2 ** 20];

function runtimeOf(size) {
  const runtime = {
    __PyRuntime: 8,
    __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: 4,
    _PyHash_GetFuncDef: () => 12,
    _emscripten_get_sbrk_ptr: () => 16,
    _emscripten_stack_get_end: () => STACK_END,
    _emscripten_stack_get_base: () => STACK_BASE,
    stackRestore: () => undefined,
    growMemory(bytes) {
      const buffer = new ArrayBuffer(bytes);
      Object.assign(runtime, { HEAPU8: new Uint8Array(buffer), HEAPU32: new Uint32Array(buffer) });
    },
  };
  runtime.growMemory(size);
  return runtime;
}

test.each([
  ['can', (one, other) => Buffer.compare(one, other) === 0],
  ['cannot', undefined],
])('every byte is put back, in memory that has grown too, where the host %s compare', (_, areEqual) => {
  const runtime = runtimeOf(SIZE);
  const memory = new Memory(runtime, areEqual);
  for (let at = 20; at < USED; at++) runtime.HEAPU8[at] = 1 + (at % 251);
  runtime.HEAPU8.fill(0, 380_000, 470_000);
  runtime.HEAPU32[4] = USED;
  const start = runtime.HEAPU8.slice().fill(0, STACK_END, STACK_BASE);
  const snapshot = memory.snapshot();
  for (const size of [2 ** 16, SIZE, 2 * SIZE]) {
    runtime.growMemory(size);
    for (const step of [1, 40_009]) {
      for (let at = 0; at < runtime.HEAPU8.length; at += step) runtime.HEAPU8[at] = 255;
      memory.restore(snapshot);
      expect(runtime.HEAPU8.length).toBeGreaterThanOrEqual(USED);
      expect(runtime.HEAPU8.findIndex((byte, at) => byte !== (start[at] ?? 0))).toBe(-1);
    }
  }
});
