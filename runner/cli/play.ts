import { KataError } from '../core/fault';
import { openSolution } from '../core/replay/open';
import { seededRandom } from '../core/session/random';
import { quoted } from '../core/text/python-string';
import { kitFiles, locateSolution, readSolution, studentFiles } from '../node/kit/locate';
import { withKata } from './choice';
import { command } from './command';
import { KATA_OR_FILE, KIT, OVERRIDES, SOLUTION, flag, text } from './options';
import { note } from './output';
import { loadTarget } from './target';

export const play = command({
  usage: 'play [kata]',
  describe: 'Play the game, against your solution or the reference',
  positionals: { kata: KATA_OR_FILE },
  options: {
    ...SOLUTION,
    words: text('A file of words to play with'),
    reveal: flag('Show the secret word, where the game can'),
    with: text("A program's arguments, or more for the game's constructor, in Python"),
    seed: OVERRIDES.seed,
    ...KIT,
  },
  examples: [
    ['play hangman', 'Against your solution, if you have one'],
    ['play hangman -s reference', 'Against the reference'],
    ['play hangman --with chances=3', 'With a keyword argument'],
  ],
  async run(given, host) {
    const args = withKata('play', given);
    const [{ englishWords, loadGame, readWords }, player, { commandToPlay, playProgram }] = await Promise.all([
      import('../student/game'),
      import('../student/play'),
      import('../student/play-program'),
    ]);
    const kata = loadTarget({ ...args, seed: args.seed ?? Math.floor(Math.random() * 2 ** 31) });
    const game = loadGame(kata);
    const program = game ? undefined : commandToPlay(kata, args.with);
    if (!game && !program)
      throw new KataError(`The kata "${kata.name}" cannot be played: it is no program, and has no play.ts.`);
    if (program && (args.words !== undefined || args.reveal))
      throw new KataError('--words and --reveal are not for programs. Give a program its arguments with --with.');
    const hasNone =
      args.solution === undefined && studentFiles(kata).length === 0 && kitFiles(kata, 'reference').length > 0;
    if (hasNone) note('You have no solution yet, so this is the reference.');
    const solution = readSolution(kata, locateSolution(kata, hasNone ? 'reference' : args.solution));
    if (solution.problem) throw new KataError(solution.problem);
    const random = seededRandom(kata.seed);
    const setting = {
      words: args.words === undefined ? undefined : readWords(args.words),
      englishWords,
      reveal: Boolean(args.reveal),
      extraArguments: args.with ? `, ${args.with}` : '',
      pick: <T>(items: T[]): T => items[Math.floor(random() * items.length)],
      quote: quoted,
    };
    const session = await openSolution(host, kata, solution, {
      engine: args.engine,
      interruptible: true,
      limitsPerCall: true,
    });
    if (game) return (await player.play(kata, solution, session, game, setting)) ? 0 : 1;
    return program && (await playProgram(kata, solution, session, program)) ? 0 : 1;
  },
});
