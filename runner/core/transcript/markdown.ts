import type * as Blocks from './markdown-blocks';
import { type ConsoleOptions, readConsole } from './console';
import { PROMPT, widthOf } from './doctest';
import type { Line, Transcript } from './transcript';

/** The bundler resolves this, for a browser too. Unlike `import()`, it loads late without a promise. */
declare const require: (path: './markdown-blocks') => typeof Blocks;

const isIndented = (text: string): boolean => widthOf(text.slice(0, text.length - text.trimStart().length)) >= 4;

/** Outside fences examples read as in plain text, but that unindented text ends an indented one without a blank line. */
function readUnfenced(transcript: Transcript, lines: Line[], options: ConsoleOptions): void {
  let from = 0;
  let isInIndentedBlock = false;
  lines.forEach(({ text }, index) => {
    if (isInIndentedBlock && !isIndented(text) && text.trim() !== '') {
      readConsole(transcript, lines.slice(from, index), options);
      [from, isInIndentedBlock] = [index, false];
    }
    if (PROMPT.test(text)) isInIndentedBlock = isIndented(text);
  });
  readConsole(transcript, lines.slice(from), options);
}

/** Reads the examples in fenced and indented blocks, and any that stand bare in the text. */
export function readMarkdown(transcript: Transcript, lines: Line[], options: ConsoleOptions): void {
  // The library takes up to 3 ms to load, which a run without Markdown is spared.
  const { blocksOf, leavesOf } = require('./markdown-blocks');
  let from = 0;
  for (const block of leavesOf(blocksOf(lines, 'examples'))) {
    if (block.is !== 'fence') continue;
    readUnfenced(transcript, lines.slice(from, block.from), options);
    const known = transcript.examples.length;
    readConsole(transcript, block.lines, { ...options, keepsBlankLines: true });
    const quote = block.margin.trimEnd();
    for (const { place } of quote ? transcript.examples.slice(known) : [])
      if (place) place.indent = `${quote} ${place.indent}`;
    from = block.to;
  }
  readUnfenced(transcript, lines.slice(from), options);
}
