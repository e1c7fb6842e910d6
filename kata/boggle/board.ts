import type { Run } from 'kata';

export interface Row {
  text: string;
  /** `Qu` is one cell. */
  cells: string[];
  /** Where each cell starts, with tabs expanded. */
  offsets: number[];
}

export type Board = Row[];

const TAB_STOP = 8;

function expandTabs(line: string): string {
  return line.split('\t').reduce((left, right) => left + ' '.repeat(TAB_STOP - (left.length % TAB_STOP)) + right);
}

function rowsIn(text: string): Row[] {
  return text
    .split(/\r?\n/)
    .filter((line) => /^(\s|Qu|[A-Z_])+$/.test(line) && line.trim() !== '')
    .map((line) => {
      const isSpaced = line.trim().split(/\s+/).length === 4;
      const matches = [...expandTabs(line).matchAll(isSpaced ? /Q[uU]|\S/g : /Qu|\S/g)];
      return { text: line, cells: matches.map(([cell]) => cell), offsets: matches.map(({ index }) => index) };
    });
}

/** The letters of a board, with Q for Qu. */
export const facesOf = (board: Board): string[] => board.flatMap(({ cells }) => cells.map((cell) => cell[0]));

function whyNoBoard(text: string): string {
  const [row] = rowsIn(text);
  if (/\[\s*['"[]|^(\w{1,4},){3}/m.test(text))
    return 'The board came out as a list. Turn it into text, with each row on a line of its own.';
  if (row) return `A row must have 4 cells, and "${row.text.trim().slice(0, 40)}" has ${row.cells.length}.`;
  if (rowsIn(text.toUpperCase()).filter(({ cells }) => cells.length === 4).length >= 4)
    return 'The letters must be in upper case.';
  return 'No board was shown. Print it, or return it as text from toString() or __str__: four lines of four cells, and nothing else on those lines. The constructor must take no arguments.';
}

/** Each showing of the board in what was printed or returned, or else what is wrong with it. */
export function boardsIn({ printed, values }: Run): Board[] | string {
  const boards: Board[] = [];
  for (const [index, text] of [printed, ...values].entries()) {
    const rows = rowsIn(text).filter(({ cells }) => cells.length === 4);
    // The solution may print its board just before the example does.
    if (rows.length === 8 && index === 0) boards.push(rows.slice(0, 4), rows.slice(4));
    else if (rows.length === 4) boards.push(rows);
    else if (rows.length)
      return `The board has ${rows.length} rows, and it must have 4.${rows.length > 4 ? ' Does each shake add to the old board?' : ''}`;
  }
  if (boards.length === 0) return whyNoBoard([printed, ...values].join('\n'));
  const isSame = boards.every((board) => facesOf(board).join() === facesOf(boards[0]).join());
  return isSame
    ? boards
    : 'This shows more than four rows, and not the same board twice. A shake must replace the old board, and showing it must not change it.';
}
