import type { Line } from '../page/lines';
import { stringParts } from '../python/syntax/literals';
import { type Node, treeOf } from '../python/syntax/tree';
import { unescaped } from '../text/python-string';

export interface StringValue {
  /** Each has the number of the line that it starts on. */
  lines: Line[];
  /** The file's lines are the value's: there are no escapes, and the closing quotes have a line of their own. */
  isVerbatim: boolean;
}

/** A Python file's tree, and the way back from its nodes to the file's lines. */
export class PythonFile {
  readonly tree: Node;
  private readonly starts = [0];

  constructor(private readonly lines: Line[]) {
    for (const [row, { text }] of lines.entries()) this.starts.push(this.starts[row] + text.length + 1);
    this.tree = treeOf(lines.map(({ text }) => `${text}\n`).join(''), true);
  }

  private rowOf({ from }: Node): number {
    let [low, high] = [0, this.lines.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.starts[middle] <= from) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  lineOf(node: Node): number {
    return this.lines[this.rowOf(node)].number;
  }

  /** The indentation of the line that a node starts on. */
  marginOf(node: Node): string {
    return /^\s*/.exec(this.lines[this.rowOf(node)].text)?.[0] ?? '';
  }

  /** The value of some strings that stand side by side. One that is not closed is empty. */
  valueOf(strings: Node[]): StringValue {
    const lines: Line[] = [];
    let isVerbatim = strings.length === 1;
    for (const node of strings) {
      const { body = '', isRaw = false } = stringParts(node.text) ?? {};
      let [row, joins] = [this.rowOf(node), lines.length > 0];
      for (const physical of body.split('\n')) {
        const continues = !isRaw && /(?<!\\)(\\\\)*\\$/.test(physical);
        const parts = (isRaw ? physical : unescaped(continues ? physical.slice(0, -1) : physical)).split('\n');
        if (joins && lines[lines.length - 1].text) lines[lines.length - 1].text += parts.shift();
        else if (joins) lines.pop();
        for (const text of parts) lines.push({ number: this.lines[row].number, text });
        [row, joins] = [row + 1, continues];
      }
      isVerbatim &&= /\n[ \t]*$/.test(body) && (isRaw || !body.includes('\\'));
    }
    return { lines, isVerbatim };
  }
}
