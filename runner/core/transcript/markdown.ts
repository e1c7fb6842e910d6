import { PROMPT, widthOf } from './doctest';
import { readPrompts } from './ipython';
import type { Line, Transcript } from './transcript';

const FENCE = /^((?:\s*>(?!>))*)\s*(?:[-*+]\s+|\d+[.)]\s+)?(`{3,}(?=[^`]*$)|~{3,})/;

const isIndented = ({ text }: Line): boolean => widthOf(/^\s*/.exec(text)?.[0] ?? '') >= 4;

/** Reads the examples in fenced and indented blocks, and any that stand bare in the text. */
export function readMarkdown(transcript: Transcript, lines: Line[]): void {
  let from = 0;
  let isInIndentedBlock = false;
  for (let index = 0; index < lines.length; index++) {
    const [, quote, fence] = FENCE.exec(lines[index].text) ?? [];
    // Text that follows an indented block ends it, even without a blank line between.
    const endsBlock: boolean = isInIndentedBlock && !isIndented(lines[index]) && lines[index].text.trim() !== '';
    isInIndentedBlock = PROMPT.test(lines[index].text) ? isIndented(lines[index]) : isInIndentedBlock && !endsBlock;
    if (!fence && !endsBlock) continue;
    readPrompts(transcript, lines.slice(from, index));
    from = index;
    if (!fence) continue;

    const quoteMarks = new RegExp(`^(?:\\s*>){${quote.split('>').length - 1}}${quote ? ' ?' : ''}`);
    const closing = new RegExp(`^\\s*${fence[0]}{${fence.length},}\\s*$`);
    const inside: Line[] = [];
    for (index++; index < lines.length; index++) {
      const text = lines[index].text.replace(quoteMarks, '');
      if (closing.test(text)) break;
      inside.push({ number: lines[index].number, text });
    }
    const known = transcript.examples.length;
    readPrompts(transcript, inside, { keepsBlankLines: true });
    for (const { place } of quote ? transcript.examples.slice(known) : [])
      if (place) place.indent = `${quote} ${place.indent}`;
    from = index + 1;
  }
  readPrompts(transcript, lines.slice(from));
}
