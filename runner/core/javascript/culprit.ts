import { type AnyNode, parse } from 'acorn';
import { isNode } from './nodes';

/** An error of QuickJS's as V8 would give it, where that can be told. */
export interface Clarified {
  message?: string;
  line?: number;
}

/** The messages that name nothing, or whose line may be that of an earlier statement. */
const VAGUE =
  /^(not a (function|constructor)|value is not iterable|cannot read property '(call|Symbol\.iterator)' of (undefined|null)|'.*' is not defined)$/;

function nodesIn(root: AnyNode): AnyNode[] {
  const nodes = [root];
  for (const node of nodes) for (const child of Object.values(node).flat()) if (isNode(child)) nodes.push(child);
  return nodes;
}

function iteratedBy(node: AnyNode): AnyNode[] {
  if (node.type === 'ForOfStatement') return [node.right];
  const items = (node.type === 'ArrayExpression' && node.elements) || ('arguments' in node && node.arguments) || [];
  return items.flatMap((item) => (item?.type === 'SpreadElement' ? [item.argument] : []));
}

export const isVague = (message: string): boolean => VAGUE.test(message);

/** Finds what an error is about, from its place in a transpiled file. */
export class Culprits {
  private readonly nodes: AnyNode[];
  private readonly iterated: AnyNode[];

  constructor(
    private readonly code: string,
    private readonly original: string,
  ) {
    try {
      this.nodes = nodesIn(parse(code, { ecmaVersion: 'latest' }));
    } catch {
      this.nodes = [];
    }
    this.iterated = this.nodes.flatMap(iteratedBy);
  }

  /** QuickJS counts lines and columns from 1, and columns in code points. */
  clarify(message: string, line: number, column: number): Clarified {
    const lines = this.code.split('\n', line);
    const before = [...(lines.pop() ?? '')].slice(0, column - 1).join('');
    const offset = [...lines, before].join('\n').length;
    const [, undeclared] = /^'(.*)' is not defined$/.exec(message) ?? [];
    if (undeclared) return { line: this.lineOfShorthand(undeclared, offset) };
    if (message.includes("'call'")) return { message: this.uncallableImport(offset) };
    return message.startsWith('not a') ? this.uncallable(message, offset) : { message: this.uniterable(offset) };
  }

  /** QuickJS notes no place for the `x` in `{ x }`. */
  private lineOfShorthand(name: string, offset: number): number | undefined {
    const uses = this.nodes.filter((node) => node.type === 'Identifier' && node.name === name && node.start >= offset);
    const first = uses.reduce((least, { start }) => Math.min(least, start), Infinity);
    const isShorthand = this.nodes.some((node) => node.type === 'Property' && node.shorthand && node.start === first);
    return isShorthand ? this.lineAt(first) : undefined;
  }

  private uncallable(message: string, offset: number): Clarified {
    const call = this.callAt(offset);
    if (!call || !('callee' in call)) return {};
    const name = this.nameOf(call.callee);
    const isOwnMessage = name === 'TypeError' || call.arguments.some((arg) => 'value' in arg && arg.value === message);
    if (!name || isOwnMessage) return {};
    if (call.type === 'NewExpression') return { message: `${name} is not a constructor` };
    const doubt = this.iterated.includes(call) ? ' or its return value is not iterable' : '';
    return { message: `${name} is not a function${doubt}`, line: this.lineAt(call.callee.end) };
  }

  /** A call whose result is returned at once has the place of its `return`. */
  private callAt(offset: number): AnyNode | null | undefined {
    const statement = this.nodes.find((node) => node.type === 'ReturnStatement' && node.start === offset);
    if (statement?.type === 'ReturnStatement') return statement.argument;
    return this.nodes.find((node) => 'callee' in node && this.isAt(node, offset));
  }

  private lineAt(offset: number): number {
    return this.code.slice(0, offset).split('\n').length;
  }

  private uncallableImport(offset: number): string | undefined {
    const callee = this.nodes.find((node) => this.importCalledBy(node) && this.isAt(node, offset));
    const name = callee && this.nameOf(callee);
    return name && `${name} is not a function`;
  }

  private uniterable(offset: number): string | undefined {
    const culprit = this.iterated.find((node) => this.isAt(node, offset));
    const name = culprit && this.nameOf(culprit);
    return name && `${name} is not iterable`;
  }

  /** QuickJS places a call at its opening bracket, and a member at its dot or bracket. */
  private isAt(node: AnyNode, offset: number): boolean {
    if (node.type === 'MemberExpression') return node.object.end <= offset && offset < node.property.start;
    if ('callee' in node) return node.callee.end <= offset && offset < (node.arguments[0]?.start ?? node.end);
    return node.type === 'Identifier' && node.start === offset;
  }

  /** Sucrase writes an imported `f` as `_file.f`. */
  private isImportedFile(node: AnyNode): boolean {
    return node.type === 'Identifier' && node.name.startsWith('_') && !this.original.includes(node.name);
  }

  /** It calls that as `_file.f.call(void 0)`. */
  private importCalledBy(node: AnyNode): AnyNode | undefined {
    if (node.type !== 'MemberExpression' || !this.code.startsWith('.call(void 0', node.object.end)) return undefined;
    return node.object.type === 'MemberExpression' && this.isImportedFile(node.object.object) ? node.object : undefined;
  }

  private nameOf(node: AnyNode): string | undefined {
    switch (node.type) {
      case 'Identifier':
        return this.isImportedFile(node) ? undefined : node.name;
      case 'ThisExpression':
      case 'Super':
      case 'Literal':
      case 'PrivateIdentifier':
        return this.code.slice(node.start, node.end);
      case 'ChainExpression':
        return this.nameOf(node.expression);
      case 'SequenceExpression':
        return this.nameOf(node.expressions[node.expressions.length - 1]);
      case 'CallExpression': {
        const callee = this.nameOf(node.callee);
        return callee && `${callee}(...)`;
      }
      case 'MemberExpression': {
        const imported = this.importCalledBy(node);
        if (imported) return this.nameOf(imported);
        const member = this.nameOf(node.property);
        if (this.isImportedFile(node.object)) return member === 'default' ? undefined : member;
        const owner = this.nameOf(node.object) ?? '(intermediate value)';
        if (node.computed) return `${owner}${node.optional ? '?.' : ''}[${member ?? '...'}]`;
        return `${owner}${node.optional ? '?.' : '.'}${member}`;
      }
      default:
        return undefined;
    }
  }
}
