import { splitLines } from '../text/decode';
import { printable } from '../text/printable';
import { type Style, wrapped } from './style';

function tableLines(rows: string[], width: number): string[] {
  const [head, , ...body] = rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  // A table rarely fits a terminal, so each row becomes a small list.
  return body.flatMap((cells) =>
    cells.flatMap((cell, index) =>
      wrapped(`${head[index]}: ${cell}`, width - 4).map((line, row) => (index || row ? `    ${line}` : `  ${line}`)),
    ),
  );
}

/** An assignment, laid out for a terminal of this width. */
export function markdownLines(text: string, { colors, columns }: Style): string[] {
  const width = Math.min(columns, 100) - 1;
  const blocks =
    printable(splitLines(text).join('\n').replaceAll('\t', '    ')).match(
      /^```[^]*?^```.*|^#.*|(?:^\|.*\n?)+|^ {4}.*|^.+(?:\n(?!```|[#|]|\s*(?:[-*]|\d+\.) ).+)*|^$/gm,
    ) ?? [];
  return blocks.flatMap((block) => {
    if (block.startsWith('```'))
      return block
        .split('\n')
        .slice(1, -1)
        .map((line) => colors.cyan(`  ${line}`));
    if (block.startsWith('#')) return [colors.bold(block.replace(/^#+\s*/, ''))];
    if (block.startsWith('|')) return tableLines(block.trim().split('\n'), width);
    const bullet = /^\s*([-*]|\d+\.) /.exec(block)?.[0] ?? '';
    // A message that is to be copied stays on one line.
    const glued = block
      .slice(bullet.length)
      .replace(/\n\s*/g, ' ')
      .replace(/`[^`]*`/g, (code) => code.replaceAll(' ', '\0'));
    return wrapped(glued, width - bullet.length)
      .map((line) => line.replaceAll('\0', ' '))
      .map((line, row) => (row ? ' '.repeat(bullet.length) : bullet) + line);
  });
}
