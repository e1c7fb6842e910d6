import { Autolink, type MarkdownConfig, Strikethrough, parser } from '@lezer/markdown';
import { matchAt } from '../text/match';
import { type Shown, texElement } from './element';
import { formulaAt } from './formula';
import { nodesIn } from './markdown';
import { withEntitiesDecoded } from './parsers';

/** The targets of links, by their labels. */
export type Definitions = Map<string, string>;

type Node = Parameters<typeof nodesIn>[0];

/** Links and emphasis can take quadratic time, so a longer paragraph is read line by line, and a longer line is text. */
export const MAX_LENGTH = 5000;
const MAX_DEPTH = 32;
const BLOCKS = 'LinkReference IndentedCode FencedCode Blockquote HorizontalRule BulletList OrderedList ATXHeading';
const TAGS: Record<string, string | undefined> = { Emphasis: 'em', StrongEmphasis: 'strong', Strikethrough: 'del' };

const LITERAL = /<(code|tt|samp)\b[^<>]*>[^<]*<\/\1>/iy;
/** The stars of `b*b` and `x**2` mark nothing, though those of `**word**s` do. */
const PRODUCT = /((?<![\w)\]*])(\*\*?)\w+\2(?=[a-z]))|(?<=[a-z\d)\]])\*+(?=[a-z\d(])|(?<=>)[*_](?=<\/)/gi;

/** Markdown has no marks inside these. */
const VERBATIM: MarkdownConfig = {
  defineNodes: ['Formula', 'Literal'],
  parseInline: [
    {
      name: 'Verbatim',
      before: 'Escape',
      parse(context, next, at) {
        if (!'$\\{<'.includes(String.fromCharCode(next))) return -1;
        const literal = matchAt(LITERAL, context.text, at - context.offset)?.[0];
        const length = (literal ?? formulaAt(context.text, at - context.offset))?.length;
        return length ? context.addElement(context.elt(literal ? 'Literal' : 'Formula', at, at + length)) : -1;
      },
    },
  ],
};

const pageParser = parser.configure([
  Strikethrough,
  Autolink,
  { remove: [...BLOCKS.split(' '), 'HTMLBlock', 'SetextHeading'] },
  VERBATIM,
]);

export const labelKey = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase();

/** Text without its backslashes and entities. */
export const unescaped = (text: string): string =>
  text.replace(/\\([!-/:-@[-`{-~])|&#?\w+;/g, (found, char?: string) => char ?? withEntitiesDecoded(found));

const autolink = (text: string): Shown => {
  const scheme = text.startsWith('www.') ? 'http://' : 'mailto:';
  return { tag: 'a', href: /^[a-z][\w+.-]*:/i.test(text) ? text : scheme + text, children: [text] };
};

/** As MkDocs, Pandoc and kramdown put it behind an image or a link: `{ width=160 }`. */
const ATTRIBUTE_LIST = /^\{:? *(?:[.#][\w-]|[\w-]+=)[^{}\n]{0,200}\}/;
const SIZE = /\b(width|height)=["']?([\w.%]+)/g;

class Paragraph {
  constructor(
    private readonly text: string,
    private readonly definitions: Definitions,
  ) {}

  between(parent: Node, from: number, to: number, depth: number): Shown[] {
    const shown: Shown[] = [];
    let at = from;
    for (const node of depth < MAX_DEPTH ? nodesIn(parent) : []) {
      if (node.from < at || node.to > to) continue;
      shown.push(this.text.slice(at, node.from), ...this.shown(node, depth + 1));
      at = node.to;
      const [list] = (/^(Image|Link)$/.test(node.name) && ATTRIBUTE_LIST.exec(this.text.slice(at, to))) || [''];
      const last = shown.at(-1);
      if (!list || typeof last !== 'object') continue;
      last.attributes = Object.fromEntries(Array.from(list.matchAll(SIZE), ([, key, value]) => [key, value]));
      at += list.length;
    }
    return [...shown, this.text.slice(at, to)].filter((each) => each !== '');
  }

  private shown(node: Node, depth: number): Shown[] {
    const written = this.text.slice(node.from, node.to);
    const [start, end] = [node.firstChild?.to ?? node.from, node.lastChild?.from ?? node.to];
    const tag = TAGS[node.name];
    if (tag) return [{ tag, children: this.between(node, start, end, depth) }];
    switch (node.name) {
      case 'Paragraph':
        return this.between(node, node.from, node.to, depth);
      case 'InlineCode': {
        const code = this.text.slice(start, end).replaceAll('\n', ' ');
        return [{ tag: 'code', children: [code.trim() ? code.replace(/^ (.*) $/, '$1') : code] }];
      }
      case 'Escape':
      case 'Entity':
        return [unescaped(written)];
      case 'Comment':
        return [];
      case 'HardBreak':
        return [{ tag: 'br', children: [] }];
      case 'HTMLTag':
      case 'Literal':
        return [{ tag: 'html', children: [written] }];
      case 'Formula': {
        const formula = formulaAt(written, 0);
        return [formula ? texElement(formula.tex, formula.isDisplayed) : written];
      }
      case 'Autolink':
        return [autolink(written.slice(1, -1))];
      case 'URL':
        return [autolink(written)];
      case 'Link':
      case 'Image':
        return this.link(node, depth);
    }
    return [written];
  }

  private link(node: Node, depth: number): Shown[] {
    const [open, close] = node.getChildren('LinkMark');
    const children = this.between(node, open.to, close.from, depth);
    const after = this.text.slice(close.to, node.to);
    const url = node.getChildren('URL').find(({ from }) => from > close.from);
    const label = after.slice(1, -1) || this.text.slice(open.to, close.from);
    const href =
      after[0] === '(' ? this.text.slice(url?.from ?? 0, url?.to ?? 0) : this.definitions.get(labelKey(label));
    if (href === undefined) return [this.text.slice(open.from, open.to), ...children, `]${unescaped(after)}`];
    return [{ tag: node.name === 'Link' ? 'a' : 'img', href: unescaped(href.replace(/^<(.*)>$/, '$1')), children }];
  }
}

/** A paragraph, a heading or a cell as it is shown. */
export function shownText(text: string, definitions: Definitions): Shown[] {
  if (text.length > MAX_LENGTH) {
    const lines = text.split(/(?<=\n)/);
    return lines.length > 1 ? lines.flatMap((line) => shownText(line, definitions)) : [text];
  }
  // The parser takes the brackets of `xs[0]` for a link, which would undo a link around them.
  const parsed = text.replace(/(?<!\])\[([^[\]\\`]*)\](?![([])/g, (found, label: string) =>
    definitions.has(labelKey(label)) ? found : `;${label};`,
  );
  const masked = parsed.replace(PRODUCT, (stars, word?: string) => word ?? ';'.repeat(stars.length));
  return new Paragraph(text, definitions).between(pageParser.parse(masked).topNode, 0, text.length, 0);
}
