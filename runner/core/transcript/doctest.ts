import { faultAt } from '../fault';
import { type Line, PROMPT, isBlank, rightOf, widthOf } from '../page/lines';
import { addExample } from './example';
import { isBlock, isUnfinished } from './statement';
import type { Transcript } from './transcript';

export interface ReadingOptions {
  /** Inside a Markdown fence, a blank line does not end the expected output. */
  keepsBlankLines?: boolean;
  section?: string;
}

const SCRIPT = /#\s*kata:.*\bscript\b/;

/** The code after `... `, an empty string for a bare `...`, and nothing for any other line. */
function continuation(line: Line | undefined, margin: number): string | undefined {
  const match = /^\.\.\.(?:\s(.*))?$/s.exec((line && rightOf(margin, line.text)) ?? '');
  if (!match) return undefined;
  return match[1]?.trim() ? match[1] : '';
}

/** Adds the continuation lines from `start` on to `source`, and returns the index of the first line that is none. */
function readContinuations(lines: Line[], start: number, margin: number, source: string[]): number {
  let index = start;
  for (;;) {
    let bare = 0;
    while (continuation(lines[index + bare], margin) === '') bare++;
    const code = continuation(lines[index + bare], margin);
    if (code === undefined) {
      if (bare === 0) return index;
      const text = source.join('\n');
      if (isUnfinished(text)) return index + bare;
      // Only the first of the bare lines closes a block. The others are output.
      return isBlock(text) ? index + 1 : index;
    }
    const mayHaveBlanks = SCRIPT.test(source[0]) || isBlock(source[0]);
    if (bare > 0 && !mayHaveBlanks && !isUnfinished(source.join('\n')) && !isBlock(source.join('\n'))) return index;
    source.push('\n'.repeat(bare) + code);
    index += bare + 1;
  }
}

function proseAfter(lines: Line[], start: number, margin: number): string | undefined {
  let index = start;
  while (index < lines.length && isBlank(lines[index])) index++;
  return index < lines.length && !PROMPT.test(lines[index].text)
    ? rightOf(margin, lines[index].text)?.trimEnd()
    : undefined;
}

/** Reads the `>>>` examples among some lines into a transcript. */
export function readSession(
  transcript: Transcript,
  lines: Line[],
  { keepsBlankLines, section }: ReadingOptions = {},
): void {
  for (let index = 0; index < lines.length;) {
    const { number, text } = lines[index++];
    const prompt = PROMPT.exec(text);
    if (!prompt) continue;
    const [, indent, gap, code] = prompt;
    if (gap.trim()) throw faultAt(transcript.file, number, `>>> needs a space after it: ${text.trim()}`);
    const margin = widthOf(indent);
    const source = [code.trimStart()];
    const start = readContinuations(lines, index, margin, source);

    const isOutput = (line: Line): boolean => (isBlank(line) ? Boolean(keepsBlankLines) : !PROMPT.test(line.text));
    for (index = start; index < lines.length && isOutput(lines[index]);) index++;
    while (index > start && isBlank(lines[index - 1])) index--;
    const want = lines.slice(start, index).map((line) => {
      const output = rightOf(margin, line.text);
      if (output !== undefined) return `${output}\n`;
      throw faultAt(
        transcript.file,
        line.number,
        `this line is indented less than the >>> above it. Indent it, or put a blank line before it: ${line.text.trim()}`,
      );
    });

    const place = { wantLine: lines[start - 1].number + 1, endLine: lines[index - 1].number + 1, indent };
    const afterBlank = proseAfter(lines, index, margin);
    addExample(
      transcript,
      { line: number, source: source.join('\n'), want: want.join(''), section, afterBlank, place },
      gap !== ' ',
    );
  }
}
