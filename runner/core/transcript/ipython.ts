import { type Line, PROMPT } from '../page/lines';
import { type Cell, MagicEffects, addCell, withoutColours } from './cell';
import { type ReadingOptions, readSession } from './doctest';
import { TRACEBACK_HEADER } from './example';
import type { Transcript } from './transcript';

const IN = /^(\s*)In\s?\[\s*(\d*)\]:\s?(.*)$/;
const CONTINUATION = /^\s*\.{3,}:(?:\s(.*))?$/;
const OUT = /^Out\s?\[\d+\]:\s?(.*)$/;
const HEADER = /^([\w.]+)\s+Traceback \(most recent call last\)/;

/** The number of lines that belong to a cell. Outside a fence a blank line ends it, unless a result or a traceback goes on. */
function outputLength(texts: string[], keepsBlankLines: boolean): number {
  const header = texts.findIndex((text) => HEADER.test(text));
  const name = HEADER.exec(texts[header] ?? '')?.[1];
  const anchor = texts.findLastIndex(
    (text, index) => OUT.test(text) || (index > header && name !== undefined && text.split(':')[0] === name),
  );
  const blank = keepsBlankLines ? -1 : texts.findIndex((text, index) => index > anchor && text.trim() === '');
  return (blank < 0 ? texts : texts.slice(0, blank)).findLastIndex((text) => text.trim() !== '') + 1;
}

function readOutput(texts: string[]): Pick<Cell, 'printed' | 'result' | 'error'> {
  const before = (index: number): string =>
    texts
      .slice(0, index)
      .map((text) => `${text}\n`)
      .join('');
  const header = texts.findIndex((text) => HEADER.test(text));
  if (header >= 0) {
    const name = HEADER.exec(texts[header])?.[1];
    const last = texts.findLastIndex((text) => text.split(':')[0] === name);
    return {
      printed: before(/^-{10,}\s*$/.test(texts[header - 1] ?? '') ? header - 1 : header),
      error: last < 0 ? name : texts.slice(last).join('\n'),
    };
  }
  const out = texts.findIndex((text) => OUT.test(text));
  const plain = texts.indexOf(TRACEBACK_HEADER.trimEnd());
  if (out < 0 && plain >= 0) return { printed: before(plain), error: texts.slice(plain + 1).join('\n') };
  if (out < 0) return { printed: before(texts.length) };
  return {
    printed: before(out),
    result: [OUT.exec(texts[out])?.[1], ...texts.slice(out + 1)].join('\n').replace(/^\s*\n/, ''),
  };
}

/** Reads the examples among some lines, behind `>>>` or behind IPython's `In [1]:`. */
export function readPrompts(transcript: Transcript, lines: Line[], options: ReadingOptions = {}): void {
  const effects = new MagicEffects();
  let from = 0;
  for (let index = 0; index < lines.length;) {
    const [, indent, count, code] = IN.exec(lines[index].text) ?? [];
    if (code === undefined) {
      index++;
      continue;
    }
    readSession(transcript, lines.slice(from, index), options);
    const { number: line } = lines[index++];
    const source = [code];
    for (let more; (more = CONTINUATION.exec(lines[index]?.text ?? '')); index++) source.push(more[1] ?? '');
    from = index;
    while (index < lines.length && !IN.test(lines[index].text) && !PROMPT.test(lines[index].text)) index++;
    const texts = lines
      .slice(from, index)
      .map(({ text }) => withoutColours(text.startsWith(indent) ? text.slice(indent.length) : text));
    const output = readOutput(texts.slice(0, outputLength(texts, Boolean(options.keepsBlankLines))));
    const number = Number(count) || transcript.examples.length + 1;
    addCell(transcript, { number, line, source: source.join('\n'), ...output }, effects);
    from = index;
  }
  readSession(transcript, lines.slice(from), options);
}
