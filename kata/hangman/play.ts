import type { Game } from 'kata';

const WORDS =
  'apricot blanket compass dolphin elephant fountain giraffe harbour island jigsaw kitchen lantern mustard notebook orchard penguin quarter rhythm sandwich thunder umbrella violin whistle yoghurt zipper';

export const game: Game = {
  prompt: 'Guess a letter:',
  start: ({ words = WORDS.split(' '), pick, quote, extraArguments }) =>
    `h = Hangman(${quote(pick(words))}${extraArguments}); print(h)`,
  turn: (typed, { quote }) => `h.guessLetter(${quote(typed.toLowerCase())})`,
  isOver: (shown) => /^(Congratulations|Oops|Sorry)/m.test(shown),
};
