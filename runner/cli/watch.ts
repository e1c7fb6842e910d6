import type { Kata } from '../core/replay/kata';
import { narrowed } from '../core/replay/selection';
import { locateSolution, readSolution } from '../node/kit/locate';
import { command } from './command';
import { KIT, OVERRIDES, SOLUTION } from './options';
import { loadTarget } from './target';

export const watch = command({
  usage: 'watch <kata> [step]',
  describe: 'Run again on every save',
  positionals: { kata: 'A kata, or a transcript file', step: 'Only this step' },
  options: { ...SOLUTION, ...OVERRIDES, ...KIT },
  examples: [
    ['watch hangman', 'Keys: h hint, l list, r run, q quit'],
    ['watch hangman -s my.py', 'Watch another file'],
  ],
  async run(args, host) {
    const load = (): Kata => narrowed(loadTarget(args), args.step);
    const kata = load();
    const place = locateSolution(kata, args.solution);
    // What is wrong from the start is a bad call, and no passing state of an editor.
    readSolution(kata, place);
    await (await import('../student/watch')).watch(host, load, place, { engine: args.engine });
    return 0;
  },
});
