import { type BlockContext, type BlockParser, type Line, type MarkdownParser, Table, parser } from '@lezer/markdown';
import { PROMPT } from './doctest';

/** A `page` is read to be shown. For its `examples`, HTML, tables and indented blocks hide no fence that is in them. */
export type Reading = 'page' | 'examples';

const MAX_DEPTH = 64;
// `~~~^^` underlines code in a traceback.
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,}(?![~^]))/;
const FENCE_AFTER_MARKS = /^[\s>*+\-\d.)]*(?:```|~~~+(?![~^]))/;
const INLINE = ['Escape', 'Entity', 'InlineCode', 'HTMLTag', 'Emphasis', 'HardBreak', 'Link', 'Image', 'LinkEnd'];

/** Takes off a line the quote marks that `margin` has, if it has them all. */
export function unquoter(margin: string): (text: string) => string {
  const count = margin.split('>').length - 1;
  const marks = new RegExp(`^(?:\\s*>){${count}} ?`);
  return (text) => (count ? text.replace(marks, '') : text);
}

function finish(context: BlockContext, name: string, from: number, marks: number[] = []): true {
  const children = marks.map((at) => context.elt('CodeMark', at, at));
  context.addElement(context.elt(name, from, context.prevLineEnd(), children));
  return true;
}

/** Unlike CommonMark's, it runs to its closing line however that and the lines before it are indented. */
const FENCED: BlockParser = {
  name: 'FencedCode',
  parse(context, line) {
    const fence = FENCE.exec(line.text.slice(line.pos))?.[0];
    if (!fence) return false;
    const margin = line.text.slice(0, line.pos);
    // An open quote may have taken the marks of a prompt for its own.
    if (margin.includes('>>>')) return false;
    const from = context.lineStart + line.pos;
    const unquoted = unquoter(margin);
    const closing = new RegExp(`^\\s*${fence[0]}{${fence.length},}\\s*$`);
    while (context.nextLine()) {
      if (!closing.test(unquoted(line.text))) continue;
      const closedAt = context.lineStart;
      context.nextLine();
      return finish(context, 'FencedCode', from, [closedAt]);
    }
    return finish(context, 'FencedCode', from);
  },
  // It also ends a paragraph wherever it stands.
  leaf: () => ({
    nextLine(context, line, leaf) {
      if (!FENCE_AFTER_MARKS.test(line.text)) return false;
      context.addLeafElement(leaf, context.elt('Paragraph', leaf.start, leaf.start + leaf.content.length));
      return true;
    },
    finish: () => false,
  }),
};

const continuesSession = (line: Line, indent: number): boolean =>
  line.next >= 0 && line.baseIndent >= indent && !FENCE_AFTER_MARKS.test(line.text);

/** A bare `>>>` is no three quotes, and the lines under it are output, whatever they look like. */
const SESSION: BlockParser = {
  name: 'Session',
  before: 'Blockquote',
  parse(context, line) {
    const start = PROMPT.test(line.text) ? line.text.indexOf('>') : line.pos;
    if (!PROMPT.test(line.text.slice(start))) return false;
    const from = context.lineStart + start;
    const indent = start < line.pos ? 0 : line.baseIndent;
    while (context.nextLine() && continuesSession(line, indent));
    return finish(context, 'Session', from);
  },
};

/** Each line costs as much as it is nested deep, so the marks past a bound are text. */
const TOO_DEEP: BlockParser = {
  name: 'TooDeep',
  before: 'Blockquote',
  parse(context, line) {
    if (context.depth <= MAX_DEPTH || line.next < 0) return false;
    const from = context.lineStart + line.pos;
    context.nextLine();
    return finish(context, 'Paragraph', from);
  },
};

/** CommonMark's blocks with our three rules. Links and emphasis are left unread, since they can take quadratic time. */
export function blockParser(reading: Reading): MarkdownParser {
  return parser.configure([
    { defineNodes: [{ name: 'Session', block: true }], parseBlock: [FENCED, SESSION, TOO_DEEP] },
    { remove: ['LinkReference', ...INLINE] },
    reading === 'page' ? Table : { remove: ['HTMLBlock', 'IndentedCode'] },
  ]);
}

/** A stretch of a paragraph or a cell, with its marks. */
export interface Span {
  is: 'code' | 'bold';
  from: number;
  to: number;
}

const MAX_INLINE_LENGTH = 5000;

/** The code and the bold text in a paragraph, in order. One of more than some pages has none. */
export function spansOf(text: string): Span[] {
  const spans: Span[] = [];
  if (text.length > MAX_INLINE_LENGTH) return spans;
  // The `x` keeps the text from opening a block.
  parser.parse(`x ${text.replaceAll('\n', ' ')}`).iterate({
    enter({ name, from, to }) {
      if (name === 'InlineCode') spans.push({ is: 'code', from: from - 2, to: to - 2 });
      if (name === 'StrongEmphasis') spans.push({ is: 'bold', from: from - 2, to: to - 2 });
    },
  });
  return spans;
}
