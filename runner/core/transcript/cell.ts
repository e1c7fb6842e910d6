import { endedLine } from '../text/phrases';
import { TRACEBACK_HEADER, addExample } from './example';
import { codeOf } from './statement';
import type { Transcript } from './transcript';

/** A cell of a notebook or of an IPython session. */
export interface Cell {
  number: number;
  line: number;
  source: string;
  printed: string;
  result?: string;
  /** `Name: message`. */
  error?: string;
  /** What it shows is not known, so it is run only for its effects. */
  isUnjudged?: boolean;
}

const MAGIC =
  /^\s*([\w, ]+=\s*)?[%!][^\s=]|^\s*\?|^\s*[\w.]+\?\??\s*$|\bget_ipython\(|^\s*display\(|^\s*(from|import) IPython\b/;

export const withoutColours = (text: string): string => text.replace(/\x1b\[[\d;]*m/g, '');

export function noteOn(transcript: Transcript, { line, number }: Pick<Cell, 'line' | 'number'>, text: string): void {
  transcript.warnings.push(`${transcript.file}:${line}: cell ${number} ${text}.`);
}

export function addCell(transcript: Transcript, cell: Cell): void {
  const code = codeOf(cell.source);
  if (/^\s*%%/.test(code)) return noteOn(transcript, cell, 'is a cell magic, and is skipped');
  let offset = 0;
  const lines = cell.source.split('\n');
  const kept = lines.filter(({ length }) => !MAGIC.test(code.slice(offset, (offset += length + 1) - 1)));
  // IPython wraps a long container over several lines, where `repr` has one.
  const result = cell.result && /^[\w.]*[[({]/.test(cell.result) ? cell.result.replace(/,\n +/g, ', ') : cell.result;
  const traceback =
    cell.error === undefined
      ? ''
      : `${TRACEBACK_HEADER}${endedLine(cell.error.trimEnd().replace(/^([^\s:]+):$/, '$1'))}`;
  const want = endedLine(cell.printed + (result ?? '')) + traceback;
  const hasMagic = kept.length < lines.length;
  if (hasMagic)
    noteOn(
      transcript,
      cell,
      `has a magic, which is skipped${want && kept.length ? ' along with its stored output' : ''}`,
    );
  const source = kept
    .join('\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
  const isUnjudged = cell.isUnjudged || (hasMagic && want !== '');
  const found = isUnjudged ? { source, want: '...\n', isUnjudged } : { source, want };
  addExample(transcript, { ...found, line: cell.line, cell: cell.number });
}
