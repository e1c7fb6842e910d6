import { parser } from '@lezer/python';
import { Unparsable } from './syntax';

export interface Node {
  name: string;
  text: string;
  from: number;
  to: number;
  children: Node[];
}

const MAX_NESTING = 200;

/** Lezer's tree as plain nodes, without comments. A `lenient` one keeps going past errors, and leaves out what is too deep. */
export function treeOf(source: string, lenient: boolean = false): Node {
  const cursor = parser.parse(source).cursor();
  const read = (depth: number): Node => {
    if (cursor.type.isError && !lenient) throw new Unparsable('syntax', 'invalid syntax');
    if (depth > MAX_NESTING && !lenient)
      throw new Unparsable('uncovered', `A statement nested more than ${MAX_NESTING} deep`);
    const { name, from, to } = cursor;
    const children: Node[] = [];
    if (depth <= MAX_NESTING && cursor.firstChild()) {
      do if (cursor.name !== 'Comment') children.push(read(depth + 1));
      while (cursor.nextSibling());
      cursor.parent();
    }
    return { name, from, to, text: source.slice(from, to), children };
  };
  return read(0);
}

/** Groups of nodes between separators. A trailing separator adds no group. */
export function splitAt(separator: string, nodes: Node[]): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.text === separator) groups.push([]);
    else groups[groups.length - 1].push(node);
  }
  return groups.at(-1)?.length ? groups : groups.slice(0, -1);
}
