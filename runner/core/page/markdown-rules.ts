import { codeIn, directiveOf, holdsCode } from './directive';
import {
  type Line,
  blanked,
  dedented,
  hasPrompt,
  indentOf,
  indexFrom,
  isBlank,
  textOf,
  trimmed,
  widthOf,
} from './lines';
import { type Source, unquoter } from './markdown-source';
import { rstBlocks } from './rst';
import { type Block, type Prose, allBlocks, isCode } from './tree';

/* Where pages are written otherwise than CommonMark reads them. Quotes, lists, headings and tables are the parser's. */

/** A line on which a block may start. */
interface Opening {
  source: Source;
  from: number;
  /** The line from where the block would start, and what stands left of that. */
  text: string;
  margin: string;
  /** The part of the margin that its quotes and items take. */
  base: string;
  isIndented: boolean;
  /** Reads lines that start on this one. */
  blocksOf(lines: Line[]): Block[];
}

type Rule = (opening: Opening) => Block[] | undefined;

const MARKS = /^(?:\s*(?:>(?!>>)|[-*+](?=\s)|\d{1,9}[.)](?=\s))){0,16}\s*/;
const STARTS_ITEM = /^\s*(?:[-*+#]|\d+[.)])\s/;
// `~~~^^` underlines code in a traceback.
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,}(?![~^]))/;
const COLON_FENCE = /^:{3,}(?=\s*[{\w])(?!.*:::\s*$)/;
const DIRECTIVE = /^\s*\{([\w:-]+)\}(.*)$/;
const CONTAINER =
  /^(admonition|attention|card|caution|container|danger|div|dropdown|error|exercise|grid.*|hint|important|margin|note|only|prf:.*|seealso|sidebar|solution|tab|tab-item|tab-set|tip|toggle|topic|warning)$/;
const PRE = /^(?:<\w[^<>]*>\s*)*<pre\b|^[^`|]*<pre\b[^<>]*>\s*(?:$|<|>>>|&gt;)/i;
/** Markdown would end these at a blank line, and take their stars for rules and lists. */
const ELEMENT = /^<(sample-output|table|script|style)(?![^\s>])/i;
const HTML =
  /^<\/?(?:article|aside|blockquote|center|d[dlt]|details|div|figure|h[1-6r]|li|[ou]l|p|section|summary|t[dhr]|table|tbody|thead)(?![^\s/>])|^<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>\s*$|^<[?!]/i;
/** IPython's tracebacks have `---> 7`. */
const COMMENT_END = /-->(?!\s+\d)/;
const DEFINITION = /^\[([^[\]^][^[\]]*)\]:\s*(<[^<>]*>|[^\s`]+)(?:\s+["'(].*["')])?$/;
/** MkDocs: `!!! note "Title"`, the folded `??? tip`, and the tab `=== "Title"`. */
const ADMONITION = /^(?:(!!!|\?\?\?\+?) ?([a-z][\w-]*)[\w -]*|===[+!]? (?="))(?:"(.*)")?\s*$/;
const MYST_MARKER = /^%\s*(invisible-code-block|skip:|clear-namespace)/;

const withoutMarks = ({ text }: Line): string => text.replace(MARKS, '');
const opensFence = (line: Line): boolean => FENCE.test(withoutMarks(line));
const opensExample = (line: Line): boolean => opensFence(line) || hasPrompt({ text: withoutMarks(line) });
const opensComment = (text: string): boolean =>
  /^[^`]*<!--/.test(text) && !text.includes('-->', text.lastIndexOf('<!--'));
const opensMarkup = (text: string): boolean =>
  text.startsWith('<!--') || [COLON_FENCE, PRE, ELEMENT, MYST_MARKER].some((pattern) => pattern.test(text));

/** Whether a line ends a paragraph, however it is indented. */
export const interrupts = (line: Line): boolean =>
  opensExample(line) || opensMarkup(withoutMarks(line)) || opensComment(line.text);

/** Tells how far right of its quotes and items a line starts, or gives -1 for one that has left them. */
function depthIn({ base }: Opening): (line: Line) => number {
  const unquoted = unquoter(base);
  const column = widthOf(unquoted(base));
  return ({ text }) => {
    const own = unquoted(text);
    if (base.includes('>') && own === text) return -1;
    return own.trim() === '' ? Infinity : Math.max(-1, indentOf(own) - column);
  };
}

const linesUpTo = ({ source, margin, from }: Opening, to: number): Line[] => source.behind(margin, from, to);

function prose(is: Prose['is'], from: number, lines: Line[]): Prose {
  return { is, from, to: from + lines.length, text: textOf(lines).trim(), lines };
}

/**
 * The index of a fence's closing line, however that is indented, or else of the first line outside its item or quote.
 * Lines may leave those where all of them do, or where the closing line follows at once.
 */
function fenceEnd(opening: Opening, closes: (text: string) => boolean): { end: number; isClosed: boolean } {
  const { source, from, margin } = opening;
  const { lines } = source;
  const [unquoted, depthOf] = [unquoter(margin), depthIn(opening)];
  let mayLeave = false;
  for (let end = from + 1; end < lines.length; end++) {
    if (closes(unquoted(lines[end].text))) return { end, isClosed: true };
    if (mayLeave || depthOf(lines[end]) >= 0) continue;
    const stop = lines[indexFrom(lines, end, (line) => isBlank(line) || opensFence(line))];
    const goesOn = !isBlank(lines[end - 1]) && stop !== undefined && closes(unquoted(stop.text));
    mayLeave = !STARTS_ITEM.test(unquoted(lines[end].text)) && (end === from + 1 || goesOn);
    if (!mayLeave) return { end, isClosed: false };
  }
  return { end: lines.length, isClosed: false };
}

/** Fences of colons nest, and one of backticks hides the colons in it. */
function colonCloser(length: number): (text: string) => boolean {
  let [depth, isInCode] = [0, false];
  return (given) => {
    const text = given.trim();
    if (FENCE.test(text.replace(MARKS, ''))) isInCode = !isInCode;
    if (isInCode) return false;
    if (COLON_FENCE.test(text.replace(MARKS, ''))) depth++;
    return /^:{3,}$/.test(text) && (depth > 0 ? depth-- < 0 : text.length >= length);
  };
}

function holdsMarkdown(name: string, lines: Line[]): boolean {
  const first = lines.find((line) => hasPrompt(line) || /^\s*(```|~~~|:::)/.test(line.text));
  return CONTAINER.test(name) || (first !== undefined && !hasPrompt(first));
}

const fence: Rule = (opening) => {
  const { text, from, margin } = opening;
  const mark = (FENCE.exec(text) ?? COLON_FENCE.exec(text))?.[0];
  if (!mark) return undefined;
  const isOfColons = mark[0] === ':';
  const closing = new RegExp(`^\\s*${mark[0]}{${mark.length},}\\s*$`);
  const { end, isClosed } = fenceEnd(opening, isOfColons ? colonCloser(mark.length) : (each) => closing.test(each));
  const lines = linesUpTo(opening, end);
  const info = text.slice(mark.length).trim();
  const [, name, argument = ''] = DIRECTIVE.exec(info) ?? (isOfColons ? /^(\S*)(.*)$/s.exec(info) : null) ?? [];
  if (name === undefined)
    return [{ is: 'fence', from, to: end + Number(isClosed), margin, info, lines: lines.slice(1) }];

  if (isClosed) lines.push(blanked(opening.source.lines[end]));
  const directive = directiveOf(from, name, argument, lines);
  if (name === 'eval-rst') directive.blocks = rstBlocks(directive.lines, undefined, from);
  else if (!holdsCode(name) && (isOfColons || holdsMarkdown(name, directive.lines)))
    directive.blocks = opening.blocksOf(directive.lines);
  else directive.blocks = [{ ...codeIn(directive, 'fence'), ...(!holdsCode(name) && { info: name }) }];
  return [directive];
};

/** Its content is what is indented under it. */
const admonition: Rule = (opening) => {
  const { source, from, text, margin } = opening;
  const [head, mark, kind = 'tab', title = kind[0].toUpperCase() + kind.slice(1)] = ADMONITION.exec(text) ?? [];
  if (head === undefined || opening.isIndented) return undefined;
  const depthOf = depthIn(opening);
  const end = indexFrom(source.lines, from + 1, (line) => depthOf(line) < 4);
  const [first, ...body] = trimmed(linesUpTo(opening, end));
  if (body.length === 0) return undefined;
  const indent = ' '.repeat(widthOf(unquoter(margin)(margin)) + 4);
  const lines = [blanked(first), ...body];
  const blocks = opening.blocksOf(dedented(lines, indent.length));
  for (const code of allBlocks(blocks).filter(isCode)) {
    code.margin = `${margin}    ${code.margin}`;
    code.lines = code.lines.map((line) => (isBlank(line) ? line : { ...line, text: indent + line.text }));
  }
  return [
    { ...directiveOf(from, mark === '???' ? 'dropdown' : kind, title, []), to: from + lines.length, lines, blocks },
  ];
};

/** The lines under a bare prompt are output, whatever they look like. */
const session: Rule = (opening) => {
  const { source, from, margin } = opening;
  if (opening.isIndented || !hasPrompt(opening)) return undefined;
  const depthOf = depthIn(opening);
  const column = widthOf(unquoter(margin)(margin));
  const mayBeLazy = column === 0 || (column < 4 && source.lines[from].text.startsWith(margin));
  const to = indexFrom(source.lines, from + 1, (line) => {
    const depth = depthOf(line);
    const isLazy = mayBeLazy && /^[^\s>]/.test(line.text) && !STARTS_ITEM.test(line.text);
    if (depth === Infinity || (depth < 0 && !isLazy) || opensFence(line)) return true;
    const text = withoutMarks(line);
    return /^:{3,}\s*\{/.test(text) || source.openTags.has(/^<\/([\w-]+)>\s*$/.exec(text)?.[1] ?? '');
  });
  return [{ is: 'session', from, to, margin, lines: linesUpTo(opening, to) }];
};

const comment: Rule = (opening) => {
  const { source, from, text, margin, isIndented } = opening;
  if (MYST_MARKER.test(text)) {
    const to = indexFrom(source.lines, from + 1, (line) => !/^%(?!\s*(skip:|invisible-))/.test(withoutMarks(line)));
    const lines = linesUpTo(opening, to).map((line) => ({ ...line, text: line.text.replace('%', ' ') }));
    return [{ is: 'comment', from, to, mark: '%', lines, blocks: [] }];
  }
  if (!text.startsWith('<!--') && (isIndented || !opensComment(text))) return undefined;
  const to = source.next('-->', from, (line) => COMMENT_END.test(line.text)) + 1;
  if (to > source.lines.length) return undefined;
  const lines = linesUpTo(opening, to);
  const [first, last] = [lines[0], lines[lines.length - 1]];
  const start = /<!--+/.exec(first.text);
  const end = last.text.search(COMMENT_END);
  if (!start || (first === last && end < start.index + start[0].length)) return undefined;
  lines[lines.length - 1] = {
    ...last,
    text: last.text
      .slice(0, end)
      .replace(/(?<![^\s])-+$/, '')
      .trimEnd(),
  };
  const width = start.index + start[0].length;
  lines[0] = { ...first, text: ' '.repeat(width) + lines[0].text.slice(width) };
  const beside = (index: number, { number }: Line, rest: string): Block[] =>
    rest.trim() ? [prose('paragraph', index, [{ number, text: rest }])] : [];
  return [
    ...beside(from, first, first.text.slice(unquoter(margin)(margin).length, start.index)),
    { is: 'comment', from, to, mark: '<!--', lines, blocks: opening.blocksOf(lines) },
    ...beside(to - 1, last, last.text.slice(end + 3)),
  ];
};

function hasMarkdownCells({ source, from }: Opening, last: number): boolean {
  const has = (sought: string, test: (line: Line, index: number) => boolean): boolean =>
    source.next(sought, from, test) <= last;
  const opensText = ({ text }: Line, index: number): boolean =>
    index > from && isBlank(source.lines[index - 1]) && /^\s*[^\s<]/.test(text);
  return has('a fence', opensFence) || (has('text', opensText) && !has('a pre', ({ text }) => /<pre\b/i.test(text)));
}

const element: Rule = (opening) => {
  const { source, from, text } = opening;
  const tag = ELEMENT.exec(text)?.[1].toLowerCase() ?? (PRE.test(text) ? 'pre' : undefined);
  if (!tag || (opening.isIndented && /^(script|style)$/.test(tag))) return undefined;
  const last = source.next(tag, from, (line) => {
    const lower = line.text.toLowerCase();
    return lower.lastIndexOf(`</${tag}`) > lower.lastIndexOf(`<${tag}`);
  });
  if (tag === 'table' && hasMarkdownCells(opening, last)) return undefined;
  const lines = linesUpTo(opening, last + 1);
  if (tag !== 'sample-output') return [prose('html', from, lines)];
  const inner = lines.map((line) => ({ ...line, text: line.text.replace(/<\/?sample-output\b[^<>]*>/gi, '') }));
  return [
    { ...directiveOf(from, tag, '', []), to: from + lines.length, lines: inner, blocks: opening.blocksOf(inner) },
  ];
};

const indented: Rule = (opening) => {
  const { source, from, base } = opening;
  if (!opening.isIndented) return undefined;
  const depthOf = depthIn(opening);
  const end = indexFrom(
    source.lines,
    from + 1,
    (line, index) =>
      depthOf(line) < 4 ||
      opensFence(line) ||
      (depthOf(source.lines[index - 1]) === Infinity && opensMarkup(withoutMarks(line))),
  );
  const lines = trimmed(linesUpTo(opening, end));
  const margin = opening.margin.startsWith(`${base}\t`) ? `${base}\t` : `${base}    `;
  return [{ is: 'indented', from, to: from + lines.length, margin, lines }];
};

/** Unlike CommonMark's, it hides no example that follows it without a blank line. */
const html: Rule = (opening) => {
  const { source, from, text } = opening;
  if (!HTML.test(text)) return undefined;
  const depthOf = depthIn(opening);
  const to = indexFrom(source.lines, from + 1, (line) => [-1, Infinity].includes(depthOf(line)) || interrupts(line));
  const block = prose('html', from, linesUpTo(opening, to));
  for (const [, slash, name] of block.text.matchAll(/<(\/?)([\w-]+)/g)) source.openTags[slash ? 'delete' : 'add'](name);
  return [block];
};

const definition: Rule = (opening) => {
  const { from, text } = opening;
  if (text[0] !== '[') return undefined;
  // The address may stand on the next line.
  const lines = linesUpTo(opening, from + (text.trimEnd().endsWith(']:') ? 2 : 1));
  const block = prose('paragraph', from, lines);
  const [, label, href] = DEFINITION.exec(block.text) ?? [];
  return label && !lines.some(hasPrompt) ? [{ ...block, is: 'definition', label, href }] : undefined;
};

/** The blocks that start on a line, if one of our rules reads it. */
export function blocksAt(opening: Opening): Block[] | undefined {
  const isMarked = MARKS.exec(opening.text)?.[0].trim() !== '';
  const markup = isMarked || hasPrompt(opening) ? [] : [comment, element];
  for (const rule of [fence, admonition, session, ...markup, indented, html, definition]) {
    const blocks = rule(opening);
    if (blocks) return blocks;
  }
  return undefined;
}
