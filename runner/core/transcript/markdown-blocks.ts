import { type Reading, blockParser, unquoter } from './markdown-parser';
import type { Line } from './transcript';

// For `markdown.ts`, which loads the parser late, through this file.
export { unquoter };

/** The indexes of a block's first line and of the one after its last. Errata can give several lines one number. */
interface Extent {
  from: number;
  to: number;
}

export type Block = Extent &
  (
    | { is: 'paragraph' | 'html' | 'rule'; text: string }
    | { is: 'heading'; level: number; text: string }
    /** `margin` is what stands left of it, with spaces for list marks. `lines` lack only the quote marks. */
    | { is: 'fence' | 'indented' | 'session'; margin: string; lines: Line[] }
    | { is: 'quote' | 'list'; blocks: Block[] }
    | { is: 'item'; mark: string; blocks: Block[] }
    | { is: 'table'; head: string[]; rows: string[][] }
  );

type Node = ReturnType<ReturnType<typeof blockParser>['parse']>['topNode'];

function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

class Source {
  readonly text: string;
  private readonly starts = [0];

  constructor(private readonly lines: Line[]) {
    this.text = lines.map(({ text }) => text).join('\n');
    lines.forEach(({ text }, index) => this.starts.push(this.starts[index] + text.length + 1));
  }

  blocksIn(parent: Node): Block[] {
    return childrenOf(parent).flatMap((node) => this.blockOf(node) ?? []);
  }

  private indexAt(offset: number): number {
    let [low, high] = [0, this.lines.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private marginOf({ from }: Node): string {
    return this.text.slice(this.starts[this.indexAt(from)], from).replace(/[^\s>]/g, ' ');
  }

  private codeOf(node: Node, from: number, to: number): { margin: string; lines: Line[] } {
    const margin = this.marginOf(node);
    const unquoted = unquoter(margin);
    const lines = this.lines.slice(from, to).map(({ number, text }, index) => {
      const isOpening = this.starts[from + index] <= node.from;
      return { number, text: unquoted(isOpening ? margin + text.slice(margin.length) : text) };
    });
    return { margin, lines };
  }

  private proseOf(node: Node, from: number = node.from, to: number = node.to): string {
    const unquoted = unquoter(this.marginOf(node));
    const lines = this.text.slice(from, to).split('\n');
    return lines.map((line, index) => (index ? unquoted(line) : line).trim()).join('\n');
  }

  private headingOf(node: Node): string {
    const [first, second] = node.getChildren('HeaderMark');
    const isUnderlined = first.from > node.from;
    return (
      isUnderlined ? this.proseOf(node, node.from, first.from) : this.proseOf(node, first.to, second?.from)
    ).trim();
  }

  /** An empty cell has no node: it shows as two bars in a row. */
  private cellsOf(row: Node): string[] {
    return childrenOf(row).flatMap(({ name, from, to }, index, all) => {
      if (name === 'TableCell') return this.text.slice(from, to).replaceAll('\\|', '|');
      return all[index - 1]?.name === name ? '' : [];
    });
  }

  private blockOf(node: Node): Block | undefined {
    const [from, to] = [this.indexAt(node.from), this.indexAt(node.to) + 1];
    if (node.name.includes('Heading'))
      return { is: 'heading', from, to, level: Number(node.name.at(-1)), text: this.headingOf(node) };
    switch (node.name) {
      case 'Paragraph':
        return { is: 'paragraph', from, to, text: this.proseOf(node) };
      case 'HTMLBlock':
      case 'CommentBlock':
      case 'ProcessingInstructionBlock':
        return { is: 'html', from, to, text: this.proseOf(node) };
      case 'HorizontalRule':
        return { is: 'rule', from, to, text: this.proseOf(node) };
      case 'FencedCode':
        return { is: 'fence', from, to, ...this.codeOf(node, from + 1, node.getChild('CodeMark') ? to - 1 : to) };
      case 'CodeBlock':
        return { is: 'indented', from, to, ...this.codeOf(node, from, to) };
      case 'Session':
        return { is: 'session', from, to, ...this.codeOf(node, from, to) };
      case 'Blockquote':
        return { is: 'quote', from, to, blocks: this.blocksIn(node) };
      case 'BulletList':
      case 'OrderedList':
        return { is: 'list', from, to, blocks: this.blocksIn(node) };
      case 'ListItem':
        return { is: 'item', from, to, mark: this.proseOf(node.firstChild ?? node), blocks: this.blocksIn(node) };
      case 'Table': {
        const [head, ...rows] = [...node.getChildren('TableHeader'), ...node.getChildren('TableRow')].map((row) =>
          this.cellsOf(row),
        );
        return { is: 'table', from, to, head, rows };
      }
    }
    return undefined;
  }
}

/** The blocks of a Markdown text. */
export function blocksOf(lines: Line[], reading: Reading): Block[] {
  const source = new Source(lines);
  // Pasted text has other spaces than the two that CommonMark knows.
  return source.blocksIn(blockParser(reading).parse(source.text.replace(/[^\S\n\t ]/g, ' ')).topNode);
}

/** The blocks that hold no others, in order. */
export function leavesOf(blocks: Block[]): Block[] {
  return blocks.flatMap((block) => ('blocks' in block ? leavesOf(block.blocks) : block));
}
