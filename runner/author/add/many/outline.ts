import type { Located } from '../../../core/page/html-extents';
import { unescaped } from '../../../core/page/inline';
import { type Line, dedented, numbered, textOf } from '../../../core/page/lines';
import { locatedElements, markdownBlocks, withEntitiesDecoded } from '../../../core/page/parsers';
import { plainBlocks } from '../../../core/page/plain';
import { rstBlocks } from '../../../core/page/rst';
import { type Block, allBlocks, childrenOf, isUnseen } from '../../../core/page/tree';
import { splitLines } from '../../../core/text/decode';
import { readText } from '../../../system/disk/read';
import { isPager, masked, mayHoldSample, withoutFurniture } from '../furniture';
import { captionOf, exerciseBoxes, holds } from './classed';
import { isCaption, titleFrom } from './exercise';

/** A stretch of a page that may be an exercise. */
export interface Part {
  line: number;
  lastLine: number;
  title?: string;
  /** What an attribute calls it. */
  label?: string;
  excerpt(): string;
}

export interface Section extends Part {
  level: number;
}

export interface Outline {
  page: string;
  /** Its elements and directives whose name, class or title calls them an exercise. */
  marked: Part[];
  /** The sections outside those whose heading calls them an exercise. */
  captioned: Section[];
  sections: Section[];
  /** The line of its first words that are no heading. */
  firstProse?: number;
}

/** `from` is an offset in the page's text. */
type Heading = Omit<Section, 'excerpt' | 'line' | 'lastLine'> & { from: number };

const ATTRIBUTES = `((?:"[^"]*"|'[^']*'|[^<>"'])*)`;
const EXERCISE_TAG = new RegExp(`<(/?)[\\w:-]*exercise(?![\\w:-])${ATTRIBUTES}>`, 'gi');
const HEADING_TAG = new RegExp(
  `(?:<(?:section|article)\\b${ATTRIBUTES}>\\s*)?<h([1-6])\\b${ATTRIBUTES}>([^]*?)</h\\2`,
  'gi',
);
const NOT_CONTENT = /<!--[^]*?-->|<(script|style|template|nav|pre)\b[^]*?<\/\1>/gi;
const NOT_PROSE = /<(head|title|h[1-6])\b[^]*?<\/\1>|<[^<>]*>|^\([\w-]+\)=$/gim;
const FRONT_MATTER = /^---\n(?:(?:[\w-]+:|[ \t]).*\n)+---\n/;
const NAMING = ['tmcname', 'id', 'label'];

function attributesIn(tag: string = ''): Map<string, string> {
  const pairs = tag.matchAll(/([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))/g);
  return new Map(Array.from(pairs, ([, key, ...values]) => [key.toLowerCase(), withEntitiesDecoded(values.join(''))]));
}

const firstOf = (attributes: Map<string, string>, keys: string[]): string | undefined =>
  keys.map((key) => attributes.get(key)).find(Boolean);

/** A title without its markup. */
const plain = (title: string): string =>
  unescaped(title.replace(/\[([^\]]*)\]\([^)]*\)|\{:? *#[^}]*\}|<\/?[a-z][^<>]*>|`|\*\*/gi, '$1'))
    .replace(/\s+/g, ' ')
    .replace(/ ?[¶#]$/, (mark) => (mark === '#' ? mark : ''))
    .trim();

class Page {
  private readonly lines: Line[];
  /** The offset of each line, and of the end. */
  private readonly starts = [0];
  private readonly isHtml: boolean;
  private readonly isMarkdown: boolean;
  private readonly blocks: Block[];
  /** The text, with spaces where a tag would be none. */
  private readonly markup: string;
  private readonly text: string;
  private readonly located: Located[];

  constructor(file: string, text: string) {
    this.lines = numbered(text.split('\n'));
    for (const line of this.lines) this.starts.push(this.starts[this.starts.length - 1] + line.text.length + 1);
    this.isHtml = /\.x?html?$/i.test(file);
    this.isMarkdown = /\.(mdx?|markdown|myst)$/i.test(file);
    const body = numbered(text.replace(FRONT_MATTER, masked).split('\n'));
    const readOther = /\.re?st$/i.test(file) ? rstBlocks : plainBlocks;
    const read = this.isMarkdown ? markdownBlocks : readOther;
    this.blocks = this.isHtml ? [] : read(body);
    const texts = body.map((line) => line.text);
    for (const { is, from, to } of allBlocks(this.blocks))
      if (is === 'fence' || is === 'comment') for (let at = from; at < to; at++) texts[at] = masked(texts[at]);
    const markup = texts.join('\n').replace(this.isHtml ? NOT_CONTENT : /`[^`\n]*`|<!--.*?-->/g, masked);
    const hasTags = this.isHtml || this.isMarkdown;
    this.text = hasTags ? withoutFurniture(text, markup) : text;
    this.markup = markup.replace(/\S/g, (char, at: number) => (this.text[at] === ' ' ? ' ' : char));
    this.located = hasTags ? locatedElements(this.markup) : [];
  }

  private lineAt(offset: number): number {
    return this.starts.findIndex((start) => start > offset);
  }

  /** Some lines at their place on the page, and after them the addresses of their links. */
  private excerptOf(line: number, lines: Line[]): string {
    const own = textOf(this.isHtml ? lines : dedented(lines));
    const lowered = own.toLowerCase();
    const addresses = this.blocks
      .filter((block) => block.is === 'definition' && lowered.includes(`[${block.label.toLowerCase()}]`))
      .map(({ from }) => this.lines[from].text)
      .filter((address) => !own.includes(address));
    return `${'\n'.repeat(line - 1)}${[own, ...addresses].join('\n\n')}\n`;
  }

  private between(from: number, to: number): Pick<Part, 'line' | 'lastLine' | 'excerpt'> {
    const line = this.lineAt(from);
    return {
      line,
      lastLine: this.lineAt(to - 1),
      excerpt: () => this.excerptOf(line, numbered(this.text.slice(from, to).split('\n'))),
    };
  }

  /** One that is never closed ends where the next starts. */
  elements(): Part[] {
    return Array.from(this.markup.matchAll(EXERCISE_TAG)).flatMap((tag, index, tags) => {
      if (tag[1] || tag[2].endsWith('/')) return [];
      const end = tag.index + tag[0].length;
      const attributes = attributesIn(this.text.slice(tag.index, end));
      return {
        ...this.between(end, tags[index + 1]?.index ?? this.text.length),
        title: firstOf(attributes, ['title', 'name']),
        label: firstOf(attributes, NAMING),
      };
    });
  }

  boxes(): Part[] {
    const { text, located } = this;
    return exerciseBoxes(located).map((box) => {
      const [line, caption] = [this.lineAt(box.from), captionOf(box, located, text)];
      const own = attributesIn(text.slice(box.start, box.from));
      const { start, end } = caption ?? { start: box.from, end: box.from };
      // The caption becomes the title, and leaves only its line ends.
      const gap = text.slice(start, end).replace(/[^\n]/g, '');
      const content = text.slice(box.from, start) + gap + text.slice(end, box.to);
      return {
        line,
        lastLine: this.lineAt(box.to - 1),
        title: firstOf(own, ['title', 'data-title', 'name']) ?? titleFrom(plain(caption?.text ?? '')),
        label: firstOf(own, NAMING) ?? caption?.id,
        excerpt: () => this.excerptOf(line, numbered(content.split('\n'))),
      };
    });
  }

  directives(blocks: Block[] = this.blocks): Part[] {
    return blocks.flatMap((block): Part | Part[] => {
      if (isUnseen(block)) return [];
      if (block.is !== 'directive' || !(/exercise$/i.test(block.name) || isCaption(plain(block.argument))))
        return this.directives(childrenOf(block));
      return {
        line: block.from + 1,
        lastLine: block.to,
        title: titleFrom(plain(block.argument)) ?? block.options.get('title'),
        label: firstOf(block.options, [...NAMING, 'name']),
        excerpt: () => this.excerptOf(block.from + 1, block.lines),
      };
    });
  }

  private htmlHeadings(): Heading[] {
    return Array.from(this.markup.matchAll(HEADING_TAG), ({ index, 1: outer, 2: level, 3: own, 4: title }) => ({
      from: index,
      level: Number(level),
      title: plain(title),
      label: attributesIn(own).get('id') ?? attributesIn(outer).get('id'),
    }));
  }

  private textHeadings(): Heading[] {
    // Outside Markdown, a way of underlining has the level at which it is first met.
    const styles: string[] = [];
    return this.blocks.flatMap((block) => {
      if (block.is !== 'heading') return [];
      const [above, rule] = [block.from - 1, block.to - 1].map((index) => this.lines[index]?.text.trim() ?? '');
      const isOverlined = !this.isMarkdown && above === rule;
      const style = rule[0] + String(isOverlined);
      if (!styles.includes(style)) styles.push(style);
      const target = /^\(([\w-]+)\)=$/.exec(above)?.[1];
      return {
        from: this.starts[block.from - Number(isOverlined || target !== undefined)],
        level: this.isMarkdown ? block.level : styles.indexOf(style) + 1,
        title: plain(block.text),
        label: /\{:? *#([\w-]+)/.exec(block.text)?.[1] ?? target,
      };
    });
  }

  /** Before the links to other pages that end a page of Markdown, or where the element with the headings ends. */
  private endOfContent(headings: Heading[]): number {
    if (this.isHtml) {
      const closing = this.markup.search(/<\/(main|body)>/i);
      const end = closing < 0 ? this.text.length : closing;
      const starts = headings.map(({ from }) => from).filter((from) => from < end);
      const holder = this.located.findLast((each) => each.isClosed && starts.every((from) => holds(each, from)));
      const isEarlier = holder && starts.length > 1 && !mayHoldSample(this.text.slice(holder.to, end));
      return isEarlier ? Math.min(holder.to, end) : end;
    }
    const last = this.blocks.findLast((block) => {
      if (block.is === 'rule' || (block.is === 'paragraph' && isPager(block.text))) return false;
      return block.is !== 'definition' && this.text.slice(this.starts[block.from], this.starts[block.to]).trim();
    });
    return this.isMarkdown && last ? Math.min(this.starts[last.to], this.text.length) : this.text.length;
  }

  firstProse(): number | undefined {
    const words = this.markup.replace(NOT_PROSE, masked).split('\n');
    for (const block of this.blocks)
      if (block.is === 'heading' || block.is === 'definition' || isUnseen(block)) words.fill('', block.from, block.to);
    const index = words.findIndex((line) => /\p{L}/u.test(line));
    return index < 0 ? undefined : index + 1;
  }

  sections(): Section[] {
    const headings = this.isHtml ? this.htmlHeadings() : this.textHeadings();
    const title = /^title: *["']?(.+?)["']?$/m.exec(FRONT_MATTER.exec(this.text)?.[0] ?? '')?.[1];
    if (title && headings.every(({ level }) => level > 1)) headings.unshift({ from: 0, level: 1, title });
    const end = this.endOfContent(headings);
    return headings
      .filter(({ from }) => from < end)
      .map(({ from, ...heading }, index, all) => {
        const next = all.find(({ level }, at) => at > index && level <= heading.level);
        return { ...heading, ...this.between(from, next?.from ?? end) };
      });
  }
}

export const byLine = (a: Part, b: Part): number => a.line - b.line;

const isInside = ({ line }: Part, outer: Part): boolean => outer.line <= line && line <= outer.lastLine;

/** A section up to the first marked part in it. It is nothing, if it only leads up to that. */
function beforeMarked(section: Section, marked: Part[]): Section[] {
  const inner = marked.find((part) => isInside(part, section));
  if (!inner) return [section];
  const own = section
    .excerpt()
    .split('\n')
    .slice(0, inner.line - 1)
    .join('\n');
  return mayHoldSample(own) ? [{ ...section, lastLine: inner.line - 1, excerpt: () => own }] : [];
}

/** Where a page can be cut. A notebook or a Python file cannot. */
export function outlineOf(page: string): Outline {
  if (/\.(py|ipynb)$/i.test(page)) return { page, marked: [], captioned: [], sections: [] };
  const read = new Page(page, splitLines(readText(page).text).join('\n'));
  const named = [...read.elements(), ...read.directives()];
  const boxes = read.boxes().filter((box) => !named.some((outer) => isInside(box, outer)));
  const marked = [...named, ...boxes].sort(byLine);
  const sections = read.sections();
  const called = sections.filter(({ title }) => isCaption(title));
  const captioned = called
    .filter((section) => ![...marked, ...called].some((outer) => outer !== section && isInside(section, outer)))
    .flatMap((section) => beforeMarked(section, marked));
  return { page, marked, captioned, sections, firstProse: read.firstProse() };
}
