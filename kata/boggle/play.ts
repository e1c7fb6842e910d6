import type { Game } from 'kata';
import { boardsIn } from './board';

export const game: Game = {
  prompt: 'Press Enter to shake, or Ctrl-D to stop:',
  start: () => 'board = BoggleBoard(); print(board)',
  turn: () => 'board.shake(); print(board)',
  // A solution may print its board, return it and have a toString, and the player wants to see it once.
  show(run) {
    const boards = boardsIn(run);
    return typeof boards === 'string' ? run.printed : boards[0].map(({ text }) => text).join('\n');
  },
};
