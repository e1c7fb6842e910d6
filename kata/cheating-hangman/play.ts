import type { Game } from 'kata';

export const game: Game = {
  prompt: 'Enter the guessed letter :',
  start({ words, englishWords, pick, quote, reveal, extraArguments }) {
    // The first pick settles the length, so the words of other lengths need not be sent along.
    const length = words ? pick(words).length : pick([5, 6, 7]);
    const fitting = (words ?? englishWords()).filter((word) => word.length === length);
    return `game = CheatingHangman(${quote(fitting.join(' '))}.split(), reveal=${reveal ? 'True' : 'False'}${extraArguments})`;
  },
  turn: (typed, { quote }) => `game.guessLetter(${quote(typed.toLowerCase())})`,
  isOver: (shown) => /^(BYE!!|The game is over)/m.test(shown),
};
