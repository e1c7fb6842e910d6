import { fromUtf8, toUtf8 } from '../text/utf8';
import { type Addresses, Machine, STATICS_BYTES, type Snapshot, compileQuickJs } from './machine';

const HEADER_BYTES = 256;

/** The memory of a started guest, as a file's content. Part of the build. */
export async function makeSnapshot(wasm: Uint8Array, guestCode: string): Promise<Uint8Array> {
  const { statics, heap, ...addresses } = await Machine.boot(compileQuickJs(wasm), guestCode);
  const file = new Uint8Array(HEADER_BYTES + STATICS_BYTES + heap.length);
  file.set(toUtf8(JSON.stringify(addresses).padEnd(HEADER_BYTES)));
  file.set(statics, HEADER_BYTES);
  file.set(heap, HEADER_BYTES + STATICS_BYTES);
  return file;
}

export function snapshotFrom(file: Uint8Array): Snapshot {
  return {
    ...(JSON.parse(fromUtf8(file.subarray(0, HEADER_BYTES))) as Addresses),
    statics: file.subarray(HEADER_BYTES, HEADER_BYTES + STATICS_BYTES),
    heap: file.subarray(HEADER_BYTES + STATICS_BYTES),
  };
}
