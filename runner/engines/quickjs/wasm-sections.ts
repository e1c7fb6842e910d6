/* Reads and changes the sections of a WebAssembly module. */

const HEADER_BYTES = 8;

export const SECTION = { types: 1, imports: 2, functions: 3, tables: 4, globals: 6, exports: 7, code: 10 };

export function readNumber(bytes: Uint8Array, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start; ; at++) {
    value |= (bytes[at] & 127) << (7 * (at - start));
    if (bytes[at] < 128) return [value, at + 1];
  }
}

/** It reads the same as a signed and as an unsigned number. */
export const numberBytes = (value: number): number[] =>
  value < 64 ? [value] : [(value & 127) | 128, ...numberBytes(value >> 7)];

export function joined(...parts: ArrayLike<number>[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** A section is a list. */
interface Section {
  count: number;
  entries: Uint8Array;
}

function placeOf(wasm: Uint8Array, id: number): { at: number; start: number; end: number } {
  for (let at = HEADER_BYTES; at < wasm.length;) {
    const [size, start] = readNumber(wasm, at + 1);
    if (wasm[at] === id) return { at, start, end: start + size };
    at = start + size;
  }
  throw new Error(`The module has no section ${id}.`);
}

export function sectionOf(wasm: Uint8Array, id: number): Section {
  const { start, end } = placeOf(wasm, id);
  const [count, first] = readNumber(wasm, start);
  return { count, entries: wasm.subarray(first, end) };
}

export function withSection(wasm: Uint8Array, id: number, { count, entries }: Section): Uint8Array {
  const { at, end } = placeOf(wasm, id);
  const head = numberBytes(count);
  return joined(wasm.subarray(0, at + 1), numberBytes(head.length + entries.length), head, entries, wasm.subarray(end));
}

export function withEntry(wasm: Uint8Array, id: number, entry: ArrayLike<number>): Uint8Array {
  const { count, entries } = sectionOf(wasm, id);
  return withSection(wasm, id, { count: count + 1, entries: joined(entries, entry) });
}
