import { treeOf } from '../core/python/syntax/tree';
import { nameUsageOf } from '../core/python/syntax/usage';
import type { Example } from '../core/transcript/transcript';

/** These take no part in an answer. */
const ASIDE = /^(print\(|assert |if __name__\b|#)/;

/** Of some Python that answers several exercises, the statements that answer these examples, and the names that they ask for. */
export function partFor(examples: Example[], source: string): { names: string[]; statements: string[] } | undefined {
  if (examples.some(({ command }) => command)) return undefined;
  const all = treeOf(`${source}\n`, true)
    .children.filter(({ text }) => !ASIDE.test(text))
    .map(({ text }) => ({ text, isDefinition: /^(@|(async )?def |class )/.test(text), ...nameUsageOf(text) }));
  const asked = new Set(examples.flatMap((example) => [...nameUsageOf(example.source).read]));
  const names = [...asked].filter((name) => all.some(({ bound }) => bound.has(name)));
  const wanted = new Set(names);
  const reached = new Set<(typeof all)[number]>();
  for (const name of wanted)
    for (const statement of all) {
      // What is no definition may change a value that it only reads.
      if (!statement.bound.has(name) && (statement.isDefinition || !statement.read.has(name))) continue;
      reached.add(statement);
      for (const other of statement.read) if (all.some(({ bound }) => bound.has(other))) wanted.add(other);
    }
  const answersMore = all.some((statement) => statement.isDefinition && !reached.has(statement));
  return reached.size && answersMore ? { names, statements: Array.from(reached, ({ text }) => text) } : undefined;
}
