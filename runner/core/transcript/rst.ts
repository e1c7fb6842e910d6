import { type ConsoleOptions, readConsole } from './console';
import { indentOf } from './lines';
import { SphinxTests, TEST_DIRECTIVE } from './sphinx';
import type { Line, Transcript } from './transcript';

const DIRECTIVE = /^(\s*(?:(?:[-*+]|[\d#]+\.)\s+)?)\.\.\s+(\w+) ?::(.*)$/;

/** Hands Sphinx's test directives to `tests`, and reads the rest as plain text. */
export function readRstInto(tests: SphinxTests, transcript: Transcript, lines: Line[], options: ConsoleOptions): void {
  let from = 0;
  for (let index = 0; index < lines.length;) {
    const { number: line, text } = lines[index++];
    const [, margin, name = '', argument] = DIRECTIVE.exec(text) ?? [];
    if (!TEST_DIRECTIVE.test(name)) continue;
    readConsole(transcript, lines.slice(from, index - 1), options);
    const start = index;
    const column = indentOf(margin.replace(/\S/g, ' '));
    while (index < lines.length && (!lines[index].text.trim() || indentOf(lines[index].text) > column)) index++;
    tests.read({ name, argument, line, body: lines.slice(start, index) }, false);
    from = index;
  }
  readConsole(transcript, lines.slice(from), options);
}

export function readRst(transcript: Transcript, lines: Line[], options: ConsoleOptions): void {
  const tests = new SphinxTests(transcript, options);
  readRstInto(tests, transcript, lines, options);
  tests.arrange();
}
