import { type Line, PROMPT, dedented, numbered, textOf } from '../core/page/lines';
import { htmlBlocks, markdownBlocks } from '../core/page/parsers';
import { rstBlocks } from '../core/page/rst';
import { type Block, type Extent, allBlocks, isCode } from '../core/page/tree';

export const looksLikeCode = (text: string): boolean => /\b(def|class|function|lambda|print|console)\b|=>/.test(text);

const fencesIn = (blocks: Block[]): Line[][] =>
  allBlocks(blocks).flatMap((each) => (each.is === 'fence' ? [each.lines] : []));

/** The code in a block. A fence may show another, and a comment or a directive may hold code without any. */
function codeIn(block: Block, file: string): Line[][] {
  if (block.is === 'html') return fencesIn(htmlBlocks(block.lines, file));
  if (isCode(block)) return [fencesIn(markdownBlocks(block.lines))[0] ?? block.lines];
  if (block.is !== 'comment' && block.is !== 'directive') return [];
  const isWhole = (each: Block): boolean => each.is === 'fence' || (isCode(each) && each.from === block.from);
  return allBlocks(block.blocks).some(isWhole) ? [] : [block.lines];
}

/** What is typed in a session, if that defines something. */
function definitionsIn(lines: Line[]): string {
  const typed = lines.flatMap(({ text }) => /^\s*(?:>>>|\.\.\.)(?: (.*))?$/.exec(text)?.slice(1) ?? []).join('\n');
  return /^(async +def|def|class) |= *lambda\b/m.test(typed) ? typed : '';
}

const codeOf = (lines: Line[]): string =>
  lines.some(({ text }) => PROMPT.test(text)) ? definitionsIn(lines) : textOf(dedented(lines));

/** The blocks of a page that may be a solution, with their lines. */
export function codeBlocksIn(texts: string[], file: string): (Extent & { code: string })[] {
  const blocks = (/\.rst$/i.test(file) ? rstBlocks : markdownBlocks)(numbered(texts));
  return allBlocks(blocks).flatMap((block) =>
    codeIn(block, file)
      .map((lines) => ({ from: block.from, to: block.to, code: codeOf(lines) }))
      .filter(({ code }) => looksLikeCode(code)),
  );
}
