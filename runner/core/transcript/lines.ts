import type { Line } from './transcript';

const TAB_STOP = 8;

export const numbered = (texts: string[]): Line[] => texts.map((text, index) => ({ number: index + 1, text }));

export const isBlank = (line: Line): boolean => line.text.trim() === '';

function columnAfter(column: number, space: string): number {
  if (space === '\u200b' || space === '\ufeff') return column;
  return space === '\t' ? column + TAB_STOP - (column % TAB_STOP) : column + 1;
}

export function widthOf(indent: string): number {
  return [...indent].reduce(columnAfter, 0);
}

export function indentOf(text: string): number {
  return widthOf(text.slice(0, text.length - text.trimStart().length));
}

/** The text right of a column, or nothing if the line starts left of it. */
export function rightOf(margin: number, text: string): string | undefined {
  let column = 0;
  let index = 0;
  while (column < margin) {
    if (index === text.length) return '';
    if (!/[\s\u200b]/.test(text[index])) return undefined;
    column = columnAfter(column, text[index++]);
  }
  return ' '.repeat(column - margin) + text.slice(index);
}
