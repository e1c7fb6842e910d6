import type { Host } from '../../core/replay/host';
import type { Kata } from '../../core/replay/kata';
import type { Solution } from '../../core/replay/solution';
import { splitLines } from '../../core/text/decode';
import { toUtf8 } from '../../core/text/utf8';
import { codeBlocksIn } from '../../release/code-blocks';
import { unpassed } from './trial';

const MAX_TRIED = 30;

/** A README without the code blocks that do as well as the reference, and how many there were. */
export async function withoutSolutions(
  readme: string,
  host: Host,
  kata: Kata,
  reference: Solution | undefined,
): Promise<{ readme: string; removed: number }> {
  const texts = splitLines(readme);
  const candidates = codeBlocksIn(texts, 'README.md');
  const examples = kata.steps.flatMap(({ transcript }) => transcript.examples);
  const excused = candidates.length && reference ? await unpassed(host, kata, reference) : undefined;
  if (examples.every((example) => excused?.has(example) || !example.want)) return { readme, removed: 0 };
  const doesAsWell = async (code: string): Promise<boolean> => {
    const isScript = /\b(function|console\.log|const|let)\b.*[{;=(]/.test(code) && !/^\s*def /m.test(code);
    const [entry, language] = isScript ? (['page.ts', 'typescript'] as const) : (['page.py', 'python'] as const);
    const files = new Map([[entry, toUtf8(code)]]);
    const failures = await unpassed(host, kata, { label: entry, entry, language, files, hash: '' });
    return failures !== undefined && [...failures].every((example) => excused?.has(example));
  };
  let removed = 0;
  const gone = new Set<number>();
  for (const { from, to, code } of candidates.slice(0, MAX_TRIED)) {
    if (!(await doesAsWell(code))) continue;
    // Examples that define all that they use have no answer to give away.
    if (removed === 0 && (await doesAsWell(''))) break;
    for (let index = from; index < to; index++) gone.add(index);
    removed++;
  }
  return { readme: texts.filter((_, index) => !gone.has(index)).join('\n'), removed };
}
