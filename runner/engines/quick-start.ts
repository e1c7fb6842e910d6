import v8 from 'node:v8';
import { Thread } from '../system/threads';
import type { HostSetting } from './setting';

/**
 * V8 starts to optimise a module at once, and Node does not exit before that is over. One that is made here is optimised
 * only once it has used up its `budget`, and its functions are checked only when they are compiled.
 * A module reads the flags when it is made, and code caches fit again once they are put back. They hold for all threads,
 * so this gives nothing where there may be another. V8 shares the code of modules with the same bytes, and with it their
 * budget, so `compile` must set its bytes apart.
 */
export function compileForQuickStart<Module>(
  { ownsProcess }: HostSetting,
  budget: number,
  compile: () => Module,
): Module | undefined {
  if (!ownsProcess || Thread.isUsed) return undefined;
  v8.setFlagsFromString(`--wasm-tiering-budget=${budget} --wasm-lazy-validation`);
  const module = compile();
  v8.setFlagsFromString('--wasm-tiering-budget=1800000 --no-wasm-lazy-validation');
  return module;
}
