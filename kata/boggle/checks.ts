import type { Check, Finding, Run } from 'kata';
import { type Board, boardsIn, facesOf } from './board';
import { DICE, whyImpossible } from './dice';

/*
 * A right solution fails by chance less than once in 10^9 runs. The steps shake 20, 1,000 and 200 times.
 * - letters: two boards are the same. Two faces out of the 96 are the same letter with a chance of 0.0575, and using
 *   each die once makes a board at most 16^16/16! times as likely as free draws do. For C(20, 2) = 190 pairs that is
 *   190 × 0.0575^16 × 16^16/16! = 2.4e-12.
 * - dice: a letter never comes up, 26 × (5/6)^1000 = 2e-78. Or a cell misses 7 letters, which are on at least 9
 *   faces: 16 × C(26, 7) × (87/96)^1000 = 2e-36.
 * - qu: Qu never comes up, (5/6)^200 = 1.5e-16.
 */

const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const FEWEST_LETTERS_IN_A_CELL = 20;

/** Holds each shake's board to a rule, and then all of them to another. */
function shakes(
  runs: Run[],
  each: (board: Board) => string | undefined,
  together: (boards: Board[]) => Finding,
): Finding {
  const boards: Board[] = [];
  for (const run of runs) {
    const shown = boardsIn(run);
    if (typeof shown === 'string') return { problem: shown, run };
    const problem = facesOf(shown[0]).includes('_')
      ? 'After a shake every cell must hold a letter from A to Z.'
      : shown.map(each).find(Boolean);
    if (problem) return { problem, run };
    boards.push(shown[0]);
  }
  return together(boards);
}

/** For a line that only sets up: the constructor is free to print. */
export const anyOutput: Check = () => undefined;

export const emptyBoard: Check = (outcome) => {
  const boards = boardsIn(outcome);
  if (typeof boards === 'string') return boards;
  return facesOf(boards[0]).every((face) => face === '_')
    ? undefined
    : 'A new board must be empty: four rows of ____. Only shake() fills it.';
};

export const newLetters: Check = ({ runs }) =>
  shakes(
    runs,
    () => undefined,
    (boards) => {
      const texts = boards.map((board) => facesOf(board).join(''));
      const repeat = texts.findIndex((text, index) => texts.indexOf(text) < index);
      if (repeat < 0) return undefined;
      return {
        problem: `Shakes ${texts.indexOf(texts[repeat]) + 1} and ${repeat + 1} gave the same board. Each shake must pick new letters at random.`,
        run: runs[repeat],
      };
    },
  );

function impossibleBoard(board: Board): string | undefined {
  const why = whyImpossible(facesOf(board));
  return (
    why &&
    `The dice cannot give this board: it has ${why}. Roll each of the sixteen dice exactly once, and check how you typed them.`
  );
}

export const rolledDice: Check = ({ runs }) =>
  shakes(runs, impossibleBoard, (boards) => {
    const all = boards.map(facesOf);
    const seen = new Set(all.flat());
    const absent = ALPHABET.filter((letter) => !seen.has(letter));
    if (absent.length > 3)
      return `In ${runs.length} shakes these letters never came up: ${absent.join(' ')}. Each shake must pick any of a die's six faces at random.`;
    if (absent.length) {
      const dice = DICE.filter((die) => die.includes(absent[0])).join(', ');
      return `In ${runs.length} shakes ${absent.join(' and ')} never came up. Check how you typed ${dice}, and that all six faces can be picked.`;
    }
    const cells = all[0].map((_, cell) => ALPHABET.filter((letter) => all.some((faces) => faces[cell] === letter)));
    const stuck = cells.findIndex((letters) => letters.length < FEWEST_LETTERS_IN_A_CELL);
    if (stuck < 0) return undefined;
    const place = `row ${Math.floor(stuck / 4) + 1}, column ${(stuck % 4) + 1}`;
    return `The dice do not change places: in ${runs.length} shakes ${place} only showed ${cells[stuck].join(' ')}. Shuffle all sixteen dice in every shake.`;
  });

function badLayout(board: Board): string | undefined {
  const bare = board.flatMap(({ cells }) => cells).find((cell) => cell[0] === 'Q' && cell !== 'Qu');
  if (bare) return `This board shows ${bare === 'Q' ? 'a bare Q' : bare}. Show that face as Qu.`;
  const crooked = board.findIndex(({ offsets }) => offsets.join() !== board[0].offsets.join());
  if (crooked < 0) return undefined;
  const column = board[crooked].offsets.findIndex((offset, index) => offset !== board[0].offsets[index]);
  return `The columns are out of line: column ${column + 1} starts at another place in row ${crooked + 1} than in row 1. Pad every cell on the right to the same width, wide enough for Qu.`;
}

export const alignedQu: Check = ({ runs }) =>
  shakes(runs, badLayout, (boards) =>
    boards.some((board) => facesOf(board).includes('Q'))
      ? undefined
      : `In ${runs.length} shakes Qu never came up. It is a face of the die HIMNQU.`,
  );
