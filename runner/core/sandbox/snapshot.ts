import fs from 'node:fs';
import { builtFile } from '../../node/disk/package';
import { ASK, EVALUATE_PREPARED, Machine, STATICS_BYTES, type Snapshot } from './machine';

const C_STACK_BYTES = 5 * 2 ** 20;
/** Some 20,000 calls deep, where Node has about 11,000. */
const JS_STACK_BYTES = 4 * 2 ** 20;
const HEADER_BYTES = 256;

/** The allocator's end-of-heap word is not exported. It is the largest static word that a big allocation moves. */
function findBreakAddress(machine: Machine): number {
  const before = Buffer.from(machine.bytes.subarray(0, STATICS_BYTES));
  const size = 4 * 2 ** 20;
  const end = machine.c._malloc(size) + size;
  const moved = Array.from({ length: STATICS_BYTES / 4 }, (_, index) => index * 4).filter((address) => {
    const word = machine.bytes.readUInt32LE(address);
    return word !== before.readUInt32LE(address) && word >= end && word < end + 2 ** 17;
  });
  if (moved.length === 0) throw new Error('The end of the QuickJS heap was not found.');
  return moved.sort((a, b) => machine.bytes.readUInt32LE(b) - machine.bytes.readUInt32LE(a))[0];
}

/** Starts QuickJS with the guest's code, and returns its memory as a file's content. Part of the build. */
export async function makeSnapshot(guestCode: string): Promise<Buffer> {
  const breakAddress = findBreakAddress(await Machine.create(64));
  const machine = await Machine.create(64);
  const { c } = machine;
  const scratch = c._malloc(8);
  if (scratch - C_STACK_BYTES > STATICS_BYTES || scratch < C_STACK_BYTES)
    throw new Error('The layout of the QuickJS memory has changed.');
  const runtime = c._QTS_NewRuntime();
  c._QTS_RuntimeSetMaxStackSize(runtime, JS_STACK_BYTES);
  const context = c._QTS_NewContext(runtime, 0);
  const evaluate = (code: string): number => {
    const value = machine.evaluate(context, code, 'kata');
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
  evaluate(guestCode);
  const dispatch = evaluate('[__dispatch, delete globalThis.__dispatch][0]');
  const heapStart = scratch - 4096;
  const header = JSON.stringify({ runtime, context, dispatch, scratch, breakAddress, heapStart }).padEnd(HEADER_BYTES);
  return Buffer.concat([
    Buffer.from(header),
    machine.bytes.subarray(0, STATICS_BYTES),
    machine.bytes.subarray(heapStart, machine.bytes.readUInt32LE(breakAddress)),
  ]);
}

let loaded: Snapshot | undefined;

export function builtSnapshot(): Snapshot {
  if (loaded) return loaded;
  const file = fs.readFileSync(builtFile('sandbox.snapshot'));
  const addresses = JSON.parse(file.toString('latin1', 0, HEADER_BYTES)) as Omit<Snapshot, 'statics' | 'heap'>;
  return (loaded = {
    ...addresses,
    statics: file.subarray(HEADER_BYTES, HEADER_BYTES + STATICS_BYTES),
    heap: file.subarray(HEADER_BYTES + STATICS_BYTES),
  });
}
