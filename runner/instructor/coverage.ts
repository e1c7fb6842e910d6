import { type Expr, type Stmt, UNCOVERED_BUILT_IN, Unparsable, uncoveredMessage } from '../core/python/syntax/syntax';
import { nodesIn, syntaxOf } from '../core/python/syntax/walk';
import type { Kata } from '../core/replay/kata';
import { isRun } from '../core/replay/outcomes';

const UNCOVERED_METHOD =
  /^(encode|expandtabs|format_map|maketrans|translate|fromkeys|bit_length|to_bytes|__dict__|__doc__)$/;

function uncoveredPart(node: Expr | Stmt, kata: Kata, assigned: Set<string>): string | undefined {
  if (node.is === 'import' && node.module !== kata.name.replaceAll('-', '_')) return `Importing \`${node.module}\``;
  if (node.is === 'name' && UNCOVERED_BUILT_IN.test(node.name) && !assigned.has(node.name))
    return `Python's built-in \`${node.name}\``;
  return node.is === 'attribute' && UNCOVERED_METHOD.test(node.name) ? `The attribute \`${node.name}\`` : undefined;
}

/** For each step, the first line that cannot be run against a TypeScript solution, whether or not there is one yet. */
export function uncoveredLines(kata: Kata): string[] {
  return kata.steps.flatMap(({ transcript: { file, examples } }) => {
    const assigned = new Set(examples.flatMap(({ source }) => source.match(/\w+(?=(, *\w+)* *(=(?!=)| in ))/g) ?? []));
    for (const { source, line } of examples.filter(isRun)) {
      const syntax = syntaxOf(source);
      if (syntax instanceof Unparsable && syntax.why === 'syntax') continue;
      const part =
        syntax instanceof Unparsable
          ? syntax.message
          : nodesIn(syntax)
              .map((node) => uncoveredPart(node, kata, assigned))
              .find(Boolean);
      if (part) return `${file}:${line}: ${uncoveredMessage(part)}`;
    }
    return [];
  });
}
