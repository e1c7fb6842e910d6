import { replayKata } from '../core/replay/replay';
import { firstFailure } from '../core/replay/result';
import { parsePlace } from '../core/replay/selection';
import { locateSolution, readSolution, studentFiles } from '../node/kit/locate';
import { styleFor } from '../node/terminal';
import { command } from './command';
import { KIT, SOLUTION } from './options';
import { emit, nextCommand } from './output';
import { loadTarget } from './target';

export const hint = command({
  usage: 'hint <kata> [step]',
  describe: 'Give one more hint for the first failing step',
  positionals: { kata: 'The kata', step: 'Another step than the first that fails' },
  options: { ...SOLUTION, ...KIT },
  examples: [
    ['hint hangman', 'For the step that you are on'],
    ['hint hangman strawberry', 'For that step'],
  ],
  async run(args, host) {
    const { hintLines, revealHint } = await import('../student/hints');
    const kata = loadTarget(args);
    let id = args.step ?? kata.steps[0].id;
    if (args.step === undefined && (args.solution !== undefined || studentFiles(kata).length)) {
      const failure = firstFailure(
        await replayKata(host, kata, readSolution(kata, locateSolution(kata, args.solution)), {
          engine: args.engine,
          failFast: true,
        }),
      );
      if (!failure) return (await emit('Every step passes, so you need no hint.\n'), 0);
      id = failure.step.id;
    }
    const { step } = parsePlace(kata, id);
    const count = revealHint(kata, step);
    const more =
      count && count < step.hints.length
        ? ['', `One more:  ${nextCommand(['hint', kata.name, ...(args.step ? [args.step] : [])], args)}`]
        : [];
    await emit([...hintLines(step, count, styleFor(process.stdout)), ...more, ''].join('\n'));
    return 0;
  },
});
