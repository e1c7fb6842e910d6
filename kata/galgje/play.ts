import type { Game } from 'kata';

const WOORDEN =
  'abrikoos bakfiets citroen dolfijn egel fontein gordijn haven inktvis jungle keuken lantaarn mosterd nachtegaal olifant pannenkoek regenboog sleutel trompet uurwerk vlinder wafel zandloper';

export const game: Game = {
  prompt: 'Raad een letter:',
  start: ({ words = WOORDEN.split(' '), pick, quote, extraArguments }) =>
    `g = Galgje(${quote(pick(words))}${extraArguments}); print(g)`,
  turn: (typed, { quote }) => `g.raadLetter(${quote(typed.toLowerCase())})`,
  isOver: (shown) => /^(Proficiat|Ai,|Sorry)/m.test(shown),
};
