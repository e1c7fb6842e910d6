const HEADER_BYTES = 8;
const EXPORT_SECTION = 7;
/** The name `#`, for table 0. */
const TABLE_EXPORT = [1, 0x23, 1, 0];

function readNumber(bytes: Uint8Array, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start; ; at++) {
    value |= (bytes[at] & 127) << (7 * (at - start));
    if (bytes[at] < 128) return [value, at + 1];
  }
}

const numberBytes = (value: number): number[] =>
  value < 128 ? [value] : [(value & 127) | 128, ...numberBytes(value >> 7)];

/** The same WebAssembly module, which also exports its table of functions. */
export function withTableExported(wasm: Uint8Array): Uint8Array {
  for (let at = HEADER_BYTES; at < wasm.length;) {
    const [size, start] = readNumber(wasm, at + 1);
    const end = start + size;
    if (wasm[at] === EXPORT_SECTION) {
      const [count, first] = readNumber(wasm, start);
      const content = [...numberBytes(count + 1), ...wasm.subarray(first, end), ...TABLE_EXPORT];
      const section = [EXPORT_SECTION, ...numberBytes(content.length), ...content];
      const result = new Uint8Array(at + section.length + wasm.length - end);
      result.set(wasm.subarray(0, at));
      result.set(section, at);
      result.set(wasm.subarray(end), at + section.length);
      return result;
    }
    at = end;
  }
  throw new Error('The module exports nothing.');
}
