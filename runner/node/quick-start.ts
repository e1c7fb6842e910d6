import fs from 'node:fs';
import v8 from 'node:v8';
import { compileQuickJs } from '../core/sandbox/quickjs';
import { SECTION, joined, numberBytes, placeOf, sectionOf } from '../core/sandbox/wasm-sections';
import { builtFile } from './disk/package';

/** V8 shares the code of modules with the same bytes, and with it their budget. */
const EMPTY_CUSTOM_SECTION = [0, 1, 0];

/** A function is compiled at its first call. One that is `SOON` is also compiled, unoptimised, on another core. */
const [LAZY, SOON] = [0b000001, 0b010111];
/** Later releases of V8 have no such hints, and complain of the flag. */
const TAKES_HINTS = parseInt(process.versions.v8) <= 12;

/** The section that has V8 compile the functions that a short run has `used`. Part of the build. */
export function hintsFor(wasm: Uint8Array, used: number[]): Uint8Array {
  const { count } = sectionOf(wasm, SECTION.functions);
  // All imports but the memory are functions, and those are numbered first.
  const imported = sectionOf(wasm, SECTION.imports).count - 1;
  const hints = Array.from({ length: count }, (_, index) => (used.includes(imported + index) ? SOON : LAZY));
  const name = Buffer.from('compilationHints');
  const content = joined([name.length], name, numberBytes(count), hints);
  return joined([0], numberBytes(content.length), content);
}

/**
 * V8 starts to optimise QuickJS at once, and Node does not exit before those 100 ms are over. So this module gets the
 * largest budget that there is before that happens. Its functions are checked only when they are compiled.
 * A module reads the flags when it is made, and code caches fit again once they are put back.
 */
export function compileForQuickStart(wasm: Uint8Array): object {
  const switches = ['wasm-lazy-validation', ...(TAKES_HINTS ? ['experimental-wasm-compilation-hints'] : [])];
  const { at } = placeOf(wasm, SECTION.code);
  const hints = fs.readFileSync(builtFile('quickjs.hints'));
  v8.setFlagsFromString(`--wasm-tiering-budget=2147483647 --wasm-num-compilation-tasks=1 --${switches.join(' --')}`);
  const module = compileQuickJs(joined(wasm.subarray(0, at), hints, EMPTY_CUSTOM_SECTION, wasm.subarray(at)));
  v8.setFlagsFromString(
    `--wasm-tiering-budget=1800000 --wasm-num-compilation-tasks=128 --no-${switches.join(' --no-')}`,
  );
  return module;
}
