import { expression } from '../core/python/syntax/expressions';
import { Unparsable } from '../core/python/syntax/syntax';
import { type Node, splitAt, treeOf } from '../core/python/syntax/tree';
import { type Value, literalOf } from './values';

/** A place in a statement that is filled anew each time. */
type Hole =
  /** An argument, by the name of its parameter: `Hangman.chances` or `guessLetter.1`. */
  | { is: 'value'; parameter: string }
  /** A variable. Its type is the class or function that made it, or else its own name. */
  | { is: 'read' | 'write'; type: string; name: string };

/** A statement of a transcript with its arguments and variables taken out. */
export interface Template {
  /** The text around the holes. */
  parts: string[];
  holes: Hole[];
  /** The names that it calls. */
  calls: string[];
  /** The types of the imports and definitions that it needs, and of those that it makes. */
  needs: string[];
  defines: string[];
}

interface Found {
  node: Node;
  hole: Hole;
  value?: Value;
}

function literalIn(node: Node): Value | undefined {
  try {
    return literalOf(expression(node));
  } catch (error) {
    if (error instanceof Unparsable) return undefined;
    throw error;
  }
}

function calleeOf({ name, children: [callee] }: Node): string | undefined {
  if (name !== 'CallExpression') return undefined;
  return callee.name === 'MemberExpression' ? callee.children.at(-1)?.text : callee.text;
}

/** The helpers of a transcript, whose arguments are none of the solution's. */
const PLAIN_CALLS = /^(print|format|join|split|round|range|isinstance|open|sorted|getattr|hasattr)$/;

/**
 * Reads one statement. `types` has the variables so far, and is updated.
 * Returns the values in the holes too, or nothing if the statement does not parse.
 */
export function templateOf(
  source: string,
  types: Map<string, string>,
): { template: Template; values: (Value | undefined)[] } | undefined {
  const found: Found[] = [];
  const template: Template = { parts: [], holes: [], calls: [], needs: [], defines: [] };

  const argument = (node: Node, parameter: string): void => {
    const value = literalIn(node);
    if (value) found.push({ node, value, hole: { is: 'value', parameter } });
    else visit(node);
  };
  const assignment = ({ children }: Node): void => {
    const [targets, ...rest] = splitAt('=', children).map((side) => side.filter(({ name }) => name !== ','));
    const values = rest.at(-1) ?? [];
    if (rest.length !== 1 || targets.some(({ name }) => name !== 'VariableName')) return children.forEach(visit);
    values.forEach((value, index) =>
      values.length === targets.length ? argument(value, targets[index].text) : visit(value),
    );
    targets.forEach((node, index) => {
      const callee = values.length === targets.length ? calleeOf(values[index]) : undefined;
      const type = callee && !PLAIN_CALLS.test(callee) ? `${callee}()` : node.text;
      types.set(node.text, type);
      found.push({ node, hole: { is: 'write', type, name: node.text } });
    });
  };
  const visit = (node: Node): void => {
    const type = node.name === 'VariableName' ? types.get(node.text) : undefined;
    const callee = calleeOf(node);
    if (type?.startsWith('defined ')) template.needs.push(type);
    else if (type) found.push({ node, hole: { is: 'read', type, name: node.text } });
    else if (node.name === 'AssignStatement') assignment(node);
    else if (/^(ImportStatement|FunctionDefinition|ClassDefinition)$/.test(node.name)) {
      const names = node.children.filter(
        (child, index) => child.name === 'VariableName' && node.children[index - 1].text !== 'from',
      );
      for (const { text } of names) template.defines.push(types.set(text, `defined ${text}`).get(text) ?? '');
    } else if (callee === undefined || node.children[1].children.some(({ name }) => name === 'for'))
      node.children.forEach(visit);
    else {
      template.calls.push(callee);
      visit(node.children[0]);
      splitAt(',', node.children[1].children.slice(1, -1)).forEach((parts, index) => {
        const last = parts[parts.length - 1];
        if (PLAIN_CALLS.test(callee) || parts.length === 2) visit(last);
        else argument(last, `${callee}.${parts.length === 3 ? parts[0].text : index + 1}`);
      });
    }
  };

  try {
    visit(treeOf(`${source}\n`));
  } catch (error) {
    if (error instanceof Unparsable) return undefined;
    throw error;
  }
  found.sort((a, b) => a.node.from - b.node.from);
  template.holes = found.map(({ hole }) => hole);
  template.parts = [...found, undefined].map((each, index) =>
    source.slice(found[index - 1]?.node.to ?? 0, each?.node.from),
  );
  return { template, values: found.map(({ value }) => value) };
}
