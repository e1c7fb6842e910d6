import type * as Tokens from '../core/javascript/tokens';
import { type Span, proseIn } from '../core/python/syntax/tree';

/* Finds a source file's comments and strings, so that nothing in them is taken for code. */

/** The bundler resolves this, and a Python solution never pays for loading it. */
declare const require: (path: '../core/javascript/tokens') => typeof Tokens;

const QUOTED = ["'", '"'].map((quote) => String.raw`${quote}[^${quote}\\\n]*(?:\\[^][^${quote}\\\n]*)*${quote}?`);
const SCRIPT = new RegExp(
  [String.raw`//.*|/\*[^]*?(?:\*/|$)`, '`[^`\\\\]*(?:\\\\[^][^`\\\\]*)*`?', ...QUOTED].join('|'),
  'g',
);

/** For a script that does not parse. */
function matchedSpans(source: string): Span[] {
  return Array.from(source.matchAll(SCRIPT), ({ 0: text, index }) => {
    const isComment = text.startsWith('/');
    const quote = isComment ? 0 : 1;
    return { start: index + quote, end: index + Math.max(text.length - quote, quote), isComment };
  });
}

function scriptSpans(source: string): Span[] {
  const { TokenType, tokensOf } = require('../core/javascript/tokens');
  const tokens = tokensOf(source, true);
  if (!tokens) return matchedSpans(source);
  const spans: Span[] = [];
  let after = 0;
  for (const { type, start, end } of tokens) {
    // A comment takes two characters at least.
    if (start - after > 1 && source.slice(after, start).trim())
      spans.push({ start: after, end: start, isComment: true });
    if (type === TokenType.template) spans.push({ start, end, isComment: false });
    if (type === TokenType.string || type === TokenType.regexp)
      spans.push({ start: start + 1, end: end - 1, isComment: false });
    after = end;
  }
  return spans;
}

const spansOf = (source: string, file: string): Span[] =>
  /\.(py|ipynb)$/i.test(file) ? proseIn(source) : scriptSpans(source);

const spacesFor = ({ length }: string): string => ' '.repeat(length);

function blanked(source: string, file: string, isBlanked: (span: Span) => boolean): string {
  let [text, position] = ['', 0];
  for (const { start, end, isComment } of spansOf(source, file).filter(isBlanked)) {
    const prose = source.slice(start, end);
    text += source.slice(position, start) + (isComment ? prose.replace(/[^\n]+/g, spacesFor) : spacesFor(prose));
    position = end;
  }
  return text + source.slice(position);
}

/** The source with spaces for its comments and for what is between its quotes. Everything keeps its place. */
export const withoutProse = (source: string, file: string): string => blanked(source, file, () => true);

export const withoutComments = (source: string, file: string): string =>
  blanked(source, file, ({ isComment }) => isComment);

/**
 * Whether a source has a word that another lacks, before anything on its line that could open a comment.
 * It then differs in more than comments and spaces, which spares nearly every solution the parser.
 */
export function hasOtherWords(source: string, other: string): boolean {
  for (const [word] of source.replace(/\/\*[^]*|(#|\/\/).*/g, '').matchAll(/\w+/g))
    if (!other.includes(word)) return true;
  return false;
}

/** A source without what cannot change its meaning: comments, blank lines and the spaces at the ends of lines. */
export function essenceOf(source: string, file: string): string {
  let [code, position] = ['', 0];
  for (const { start, end, isComment } of spansOf(source, file)) {
    const text = source.slice(start, end);
    code += source.slice(position, start) + (isComment ? text.replace(/[^\n]/g, ' ') : JSON.stringify(text));
    position = end;
  }
  const lines = (code + source.slice(position)).split('\n').map((line) => line.trimEnd());
  return lines.filter(Boolean).join('\n');
}
