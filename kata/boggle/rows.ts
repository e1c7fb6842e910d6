export interface Row {
  text: string;
  /** `Qu` is one cell. */
  cells: string[];
  /** Where each cell starts, with tabs expanded. */
  offsets: number[];
}

const TAB_STOP = 8;

function expandTabs(line: string): string {
  return line.split('\t').reduce((left, right) => left + ' '.repeat(TAB_STOP - (left.length % TAB_STOP)) + right);
}

export function rowsIn(text: string): Row[] {
  return text
    .split(/\r?\n/)
    .filter((line) => /^(\s|Qu|[A-Z_])+$/.test(line) && line.trim() !== '')
    .map((line) => {
      const isSpaced = line.trim().split(/\s+/).length === 4;
      const matches = [...expandTabs(line).matchAll(isSpaced ? /Q[uU]|\S/g : /Qu|\S/g)];
      return { text: line, cells: matches.map(([cell]) => cell), offsets: matches.map(({ index }) => index) };
    });
}

export const fullRowsIn = (text: string): Row[] => rowsIn(text).filter(({ cells }) => cells.length === 4);
