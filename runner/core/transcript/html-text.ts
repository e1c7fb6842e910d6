import { Parser } from 'htmlparser2';
import { faultAt } from '../fault';
import { PROMPT } from './doctest';
import { NO_BREAK_SPACE } from './example';
import type { Line } from './transcript';

/** Lines that stand together on a page. */
export interface Passage {
  lines: Line[];
  isPreformatted: boolean;
}

/** Text from one line of the file, one of the file's line ends, or a `<br>`. */
interface Piece extends Line {
  is: 'text' | 'newline' | 'break';
}

interface Element {
  isHidden: boolean;
  isPreformatted: boolean;
  /** How many lines, and how many pieces of the current run, there were when it opened. */
  linesBefore: number;
  piecesBefore: number;
}

/** Each tag costs the parser as much as it is nested deep. */
const MAX_DEPTH = 5000;
const HIDDEN = /^(script|style|template|title|button|svg|noscript)$/;
const LINE_NUMBERS = /(^|\s)(linenos?|linenodiv|lnt?|gutter|line-numbers-rows)(\s|$)/;
const BLOCK =
  /^(address|article|aside|blockquote|body|caption|d[dlt]|details|fieldset|figcaption|figure|footer|form|h[1-6r]|header|main|nav|[ou]l|p|pre|section|summary|table|textarea)$/;
/** Highlighters make each line of code one of these. */
const ROW = /^(div|li|t[dhr])$/;
const TAG_NAME =
  'a|abbr|[biupqs]|big|br|button|cite|code|del|div|em|font|img|ins|kbd|li|mark|[ou]l|path|pre|samp|script|small|span|strong|style|su[bp]|svg|table|tbody|t[drt]|var|wbr|\\w+[-:][\\w-]+';
const ATTRIBUTE = `\\s+(?:[\\w:@.-]+\\s*=\\s*(?:"[^"]*"|'[^']*'|[^\\s<>"']+)|hidden|data-[\\w-]+)`;
const STRAY_BRACKET = new RegExp(`<(?!!--|/?(?:${TAG_NAME})(?:${ATTRIBUTE})*\\s*/?>)`, 'gi');

/** Authors leave `a<b`, `<class 'int'>` and `<BLANKLINE>` unescaped in a session, and mean them as text. */
function withStrayBracketsEscaped(html: string): string {
  return html.replace(
    /(<pre\b[^<>]*>)([^]*?)(?=<\/pre\b|$)/gi,
    (_, tag: string, content: string) => tag + content.replace(STRAY_BRACKET, '&lt;'),
  );
}

function linesOf(pieces: Piece[], keepsSpaces: boolean): Line[] {
  const lines: Line[] = [];
  let parts: Piece[] = [];
  const endLine = (end: Line): void => {
    const joined = parts.map(({ text }) => text).join('');
    const text = keepsSpaces ? joined : joined.replace(/[ \t\n]+/g, ' ').replace(/^ | $/g, '');
    const { number } = parts.find((part) => part.text.trim()) ?? end;
    lines.push({ number, text: text.replace(NO_BREAK_SPACE, ' ') });
    parts = [];
  };
  for (const piece of pieces) {
    if (piece.is === 'break' || (piece.is === 'newline' && keepsSpaces)) endLine(piece);
    else parts.push(piece);
  }
  if (parts.some(({ text }) => /[^ \t\n]/.test(text))) endLine(parts[0]);
  return lines;
}

class Page {
  readonly passages: Passage[] = [];
  private readonly open: Element[] = [{ isHidden: false, isPreformatted: false, linesBefore: 0, piecesBefore: 0 }];
  private pieces: Piece[] = [];
  private lines: Line[] = [];
  private lineCount = 0;

  private get current(): Element {
    return this.open[this.open.length - 1];
  }

  get depth(): number {
    return this.open.length - 1;
  }

  add(piece: Piece): void {
    if (!this.current.isHidden) this.pieces.push(piece);
  }

  enter(name: string, { hidden, style = '', class: classes = '' }: Record<string, string | undefined>): void {
    const parent = this.current;
    const isHidden =
      parent.isHidden ||
      HIDDEN.test(name) ||
      LINE_NUMBERS.test(classes) ||
      hidden !== undefined ||
      /display:\s*none/i.test(style);
    const startsCode = name === 'pre' || name === 'textarea' || (name === 'div' && /white-space:\s*pre/i.test(style));
    if (!isHidden && !parent.isPreformatted && (startsCode || BLOCK.test(name))) this.endPassage();
    else if (!isHidden && (ROW.test(name) || BLOCK.test(name))) this.endRun();
    this.open.push({
      isHidden,
      isPreformatted: parent.isPreformatted || startsCode,
      linesBefore: this.lineCount,
      piecesBefore: this.pieces.length,
    });
  }

  leave(name: string): void {
    const { isHidden, isPreformatted, linesBefore, piecesBefore } = this.current;
    const isInCode = this.open[this.open.length - 2].isPreformatted;
    if (!isHidden && (ROW.test(name) || BLOCK.test(name))) {
      this.endRun();
      if (!isInCode && (isPreformatted || BLOCK.test(name) || this.lineCount - linesBefore > 1)) this.endPassage();
    } else if (name === 'code' && !isPreformatted && this.pieces.length - piecesBefore <= 3) {
      // A sentence about the prompt may start with it.
      const quoted = this.pieces.slice(piecesBefore);
      if (quoted.map(({ text }) => text).join('') === '>>>')
        this.pieces.splice(piecesBefore, quoted.length, { ...quoted[0], text: '`>>>`' });
    }
    this.open.pop();
  }

  endPassage(): void {
    this.endRun();
    if (this.lines.length) this.passages.push({ lines: this.lines, isPreformatted: this.current.isPreformatted });
    this.lines = [];
  }

  private endRun(): void {
    const { pieces } = this;
    const { isPreformatted } = this.current;
    this.pieces = [];
    // The line end between two rows is no line.
    if (pieces.length === 1 && pieces[0].is === 'newline') return;
    const asWritten = linesOf(pieces, true);
    // A session without a <br> counts on a style sheet to keep its lines.
    const keepsSpaces =
      isPreformatted || (pieces.every(({ is }) => is !== 'break') && asWritten.some(({ text }) => PROMPT.test(text)));
    for (const line of keepsSpaces ? asWritten : linesOf(pieces, false)) {
      this.lines.push(line);
      this.lineCount++;
    }
  }
}

/** The text that a browser shows of some HTML. Each line has the number of the file's line that it starts on. */
export function passagesOf(lines: Line[], file: string): Passage[] {
  const html = withStrayBracketsEscaped(lines.map(({ text }) => text).join('\n'));
  const page = new Page();
  let [index, counted] = [0, 0];
  const numberAt = (linesOn: number): number => {
    for (; counted < parser.startIndex; counted++) if (html[counted] === '\n') index++;
    return lines[Math.min(index + linesOn, lines.length - 1)].number;
  };
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      if (name === 'br') page.add({ is: 'break', text: '', number: numberAt(0) });
      page.enter(name, attributes);
      if (page.depth > MAX_DEPTH) throw faultAt(file, numberAt(0), `more than ${MAX_DEPTH} tags are open here.`);
    },
    onclosetag: (name) => page.leave(name),
    ontext: (content) =>
      content.split('\n').forEach((text, offset) => {
        if (offset) page.add({ is: 'newline', text: '\n', number: numberAt(offset - 1) });
        if (text) page.add({ is: 'text', text, number: numberAt(offset) });
      }),
  });
  parser.end(html);
  page.endPassage();
  return page.passages;
}
