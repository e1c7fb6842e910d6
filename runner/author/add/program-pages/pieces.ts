import { type Line, leastIndent, rightOf } from '../../../core/page/lines';
import type { ShownLine } from '../../../core/page/tree';

export interface PageLine extends ShownLine {
  /** The line without the stars or tags in `text`, in case they are marks and not printed. */
  unmarked?: string;
}

export interface Code {
  is: 'code';
  line: number;
  lines: PageLine[];
  language?: string;
  /** It stands in a tag that is meant for a program's output. */
  isSample?: boolean;
  /** Nothing on the page sets it off from prose. */
  isLoose?: boolean;
  /** The page has it in JavaScript. */
  isTranslated?: boolean;
}

interface Prose {
  is: 'prose';
  line: number;
  lines: PageLine[];
  /** Its lines in Markdown, where code is still set off. */
  written?: Line[];
  isHeading?: boolean;
}

/** A row of a table, in Markdown. */
export interface Row {
  is: 'row';
  line: number;
  head: string[];
  cells: Line[][];
}

/** A stretch of a page, whatever the page's format. */
export type Piece = Code | Prose | Row;

const MARKED = /(?<![*\\])\*\*([^\s*](?:[^*]*[^\s*])?)\*\*(?!\*)|<(b|strong|kbd|u|ins|em|i)>([^<]*)<\/\2>/gi;

/** A line with what its stars and tags would mean as marks. */
export function withMarks(line: PageLine): PageLine {
  const text = line.text.trimEnd();
  const last = [...text.matchAll(MARKED)].at(-1);
  if (!last || line.answer !== undefined) return line;
  const isAtEnd = last.index + last[0].length === text.length;
  return { ...line, unmarked: text.replace(MARKED, '$1$3'), answer: isAtEnd ? (last[1] ?? last[3]).trim() : undefined };
}

/** What stands in front of a line's marked answer. */
export const promptOf = ({ text, unmarked = text, answer = '' }: PageLine): string =>
  unmarked.slice(0, unmarked.trimEnd().length - answer.length).trimEnd();

export const isAnswered = (line: PageLine): boolean => line.answer !== undefined && /[:?>]$/.test(promptOf(line));

export function dedented(lines: PageLine[], margin: number = leastIndent(lines)): PageLine[] {
  const cut = (text: string): string => rightOf(margin, text) ?? text.trimStart();
  return lines.map((line) => ({ ...line, text: cut(line.text), unmarked: line.unmarked && cut(line.unmarked) }));
}
