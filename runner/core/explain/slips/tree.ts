import { parser as javascript } from '@lezer/javascript';
import { parser as python } from '@lezer/python';
import type { Language } from '../../languages';
import type { Frame } from '../../session/frame';

/** A file of the solution, or one cell of a notebook. Its lines end in line feeds. */
export interface Unit {
  file: string;
  cell?: number;
  text: string;
}

/** A node of either language. The two grammars name most things alike. */
export interface Syntax {
  name: string;
  text: string;
  from: number;
  to: number;
  line: number;
  unit: Unit;
  parent?: Syntax;
  children: Syntax[];
}

const MAX_NESTING = 100;

/** Only the parser that is asked for is touched, since the command loads each at its first use. */
function parserOf(language: Language): typeof python {
  if (language === 'python') return python;
  return language === 'typescript' ? javascript.configure({ dialect: 'ts' }) : javascript;
}

/** Every node in the order of the text, without comments. The parsers keep going past errors. */
export function nodesOf(unit: Unit, language: Language): Syntax[] {
  const cursor = parserOf(language).parse(unit.text).cursor();
  const nodes: Syntax[] = [];
  let [line, lineEnd] = [1, unit.text.indexOf('\n')];
  const read = (parent: Syntax | undefined, depth: number): void => {
    const { name, from, to } = cursor;
    if (name.endsWith('Comment')) return;
    for (; lineEnd >= 0 && lineEnd < from; line++) lineEnd = unit.text.indexOf('\n', lineEnd + 1);
    const node: Syntax = { name, text: unit.text.slice(from, to), from, to, line, unit, parent, children: [] };
    nodes.push(node);
    parent?.children.push(node);
    if (depth > MAX_NESTING || !cursor.firstChild()) return;
    do read(node, depth + 1);
    while (cursor.nextSibling());
    cursor.parent();
  };
  read(undefined, 0);
  return nodes;
}

export const childOf = (node: Syntax | undefined, ...names: string[]): Syntax | undefined =>
  node?.children.find(({ name }) => names.includes(name));

/** The nearest node around this one with such a name. */
export function around(node: Syntax, names: RegExp): Syntax | undefined {
  let outer = node.parent;
  while (outer && !names.test(outer.name)) outer = outer.parent;
  return outer;
}

export const isInside = (node: Syntax, outer: Syntax): boolean =>
  node.unit === outer.unit && node.from >= outer.from && node.to <= outer.to;

/** Whether a node lies, in part, on a line. */
export const spans = ({ unit, line, text }: Syntax, frame: Frame): boolean =>
  unit.file === frame.file &&
  unit.cell === frame.cell &&
  line <= frame.line &&
  frame.line < line + text.split('\n').length;

export const statementsOf = (body: Syntax | undefined): Syntax[] =>
  body?.children.filter(({ name }) => /(Statement|Declaration|Definition)$/.test(name)) ?? [];

export const argumentsOf = (call: Syntax | undefined): Syntax[] =>
  childOf(call, 'ArgList')?.children.filter(({ name }) => !'(),'.includes(name)) ?? [];

export const frameOf = ({ unit: { file, cell }, line }: Pick<Syntax, 'unit' | 'line'>): Frame => ({ file, cell, line });
