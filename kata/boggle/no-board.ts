import { fullRowsIn, rowsIn } from './rows';

/* Why an output is no board. This decides nothing: it picks a sentence that is true of the output. */

const LAYOUT = 'four lines of four cells, and nothing else on those lines';
const HOW_TO_SHOW = `Print it, or return it as text from toString() or __str__: ${LAYOUT}.`;
const NO_VALUE = /undefined|None|null|NaN/;

const isFullRow = (line: string): boolean => fullRowsIn(line).length === 1;
const quoted = (text: string): string => JSON.stringify(text.trim().slice(0, 60));
/** A character that no cell holds, or a small letter that stands in for every cell. */
const strangerIn = (line: string): string | undefined =>
  /[^\sA-Za-z_]/u.exec(line)?.[0] ?? /^\s*([a-z])(\s*\1){3}\s*$/.exec(line)?.[1];
const cellCount = (line: string): number => line.match(/Qu|\S/gu)?.length ?? 0;

/** What is wrong with the lines that were meant as rows, beside `full` rows that are right. */
function faultyRow(lines: string[], full: number): string | undefined {
  /** A title or a rule may look like one faulty row, so there must be enough of them to make up a board. */
  const rowThat = (test: (line: string) => boolean): string | undefined => {
    const found = lines.filter(test);
    return found.length >= 4 || (found.length + full) % 4 === 0 ? found[0] : undefined;
  };

  const gap = lines.find(
    (line) => NO_VALUE.test(line) && /^[\sA-Z_]*$/.test(line.split(NO_VALUE).join('').replaceAll('Qu', 'Q')),
  );
  if (gap)
    return `The line ${quoted(gap)} has ${NO_VALUE.exec(gap)?.[0]} in it. Each cell must be a letter, or an underscore before the first shake.`;
  const escaped = lines.find((line) => /([A-Z_u] *[\\/]n.*){3}/.test(line));
  if (escaped)
    return `The rows are on one line, with ${/[\\/]n/.exec(escaped)?.[0]} between them. A line break is written '\\n', with one backslash.`;
  const lower = rowThat(
    (line) =>
      !strangerIn(line) &&
      isFullRow(line.toUpperCase().replaceAll('QU', 'Qu')) &&
      /[a-z]/.test(line.replaceAll('Qu', '')),
  );
  if (lower) return `The letters must be in upper case, and ${quoted(lower)} has lower case. Only Qu has a small u.`;
  const decorated = rowThat((line) => isFullRow(line.replace(/[^\sA-Za-z_]/g, '')));
  if (decorated) {
    const stranger = strangerIn(decorated) ?? '';
    const advice = stranger === ',' ? " An array that is turned into text gets commas: join its cells with ''." : '';
    return `The row ${quoted(decorated)} has ${quoted(stranger)} in it. A row holds four cells, with nothing but spaces around them.${advice}`;
  }
  const foreign = rowThat((line) => cellCount(line) === 4 && strangerIn(line) !== undefined);
  if (foreign)
    return `The row ${quoted(foreign)} has ${quoted(strangerIn(foreign) ?? '')} for a cell. An empty cell is an underscore, \`_\`, and after a shake each is a letter from A to Z.`;
  const labelled = rowThat((line) => /[a-z].*[:=]/.test(line) && isFullRow(line.replace(/.*[:=]/, '')));
  if (labelled) return `The line ${quoted(labelled)} has a label before its cells. Give each row a line to itself.`;

  const uneven = rowsIn(lines.join('\n'));
  if (full > 0 && (full % 4) + uneven.length < 4) return undefined;
  const likeness = (cells: number): number =>
    uneven.filter((row) => row.cells.length === cells).length * 100 - Math.abs(cells - 4);
  const row = uneven.sort((a, b) => likeness(b.cells.length) - likeness(a.cells.length)).at(0);
  if (!row) return undefined;
  if (row.cells.length === 16) return 'All sixteen cells are on one line. Put a line break after every four.';
  const advice = row.cells.length === 5 && row.text.includes('QU') ? ' QU counts as two: write that face as Qu.' : '';
  return `A row must have 4 cells, and ${quoted(row.text)} has ${row.cells.length}.${advice}`;
}

function wrongCount(rows: string[]): string {
  const count = rows.length;
  if (count % 4 !== 0)
    return `A board has 4 rows of four cells, and this shows ${count} such ${count === 1 ? 'row' : 'rows'}.${count > 4 ? ' A title or a border of four capitals or underscores counts as one.' : ''}`;
  return rows.every((row, index) => row === rows[index % 4])
    ? `The same board is shown ${count / 4} times. Show it once.`
    : `This shows ${count} rows, and a board has 4. Does each shake add to the old board?`;
}

export function whyNoBoard(text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '');
  if (lines.length === 0)
    return `No board was shown: the output is blank. ${HOW_TO_SHOW} An empty cell is an underscore.`;
  const rows = lines.filter(isFullRow);
  if (rows.length === 0 && /\[\s*(['"]|\[\s*['"\]])|^\[\]$|^(\w{0,2},){15}/m.test(text))
    return 'The board came out as a list. Turn it into text, with each row on a line of its own.';
  const isNoText = (line: string): boolean => /^(undefined|None|null|<.* object.*>|\[object Object\])$/.test(line);
  const others = lines.filter((line) => !isFullRow(line) && !isNoText(line));
  const fault = rows.length > 0 && rows.length % 4 === 0 ? undefined : faultyRow(others, rows.length);
  if (fault) return fault;
  if (rows.length > 0) return wrongCount(rows);
  return others.length === 0
    ? `No board was shown, only ${quoted(lines[0])}. ${HOW_TO_SHOW}`
    : `No line of this is a row of four cells. A board is ${LAYOUT}. A cell is a capital letter, Qu or an underscore.`;
}
