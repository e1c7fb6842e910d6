import type { Line } from '../page/lines';
import { clipped, firstFew } from '../text/phrases';
import type { Transcript } from './transcript';

/** A prompt with code after it, behind nothing but marks or in a table's cell, however it was mangled. */
const PROMPT_LIKE =
  /(?:^(?:[\s>*+#`'"_\\\d.)-]|<\w[^<>]*>){0,80}?|\|[\s`]{0,80})(?:(?:\\?>|&gt;){3}|> > >|›››|»>|>»)(?:\s|&nbsp;)+[^\s#>`|]|^\s*(?:>>|»)\s[\w.]+(?:\(| = )/;

/** Warns, once, of the lines that look like an example's first and belong to none. */
export function warnOfUnread({ file, examples, warnings }: Transcript, lines: Line[]): void {
  const candidates = lines.filter(({ text }) => /[>›»]|&gt;/.test(text) && PROMPT_LIKE.test(text));
  const read = new Set<number>();
  for (const { line, source, want, place } of examples) {
    const end = place?.endLine ?? line + `${source}\n${want}`.split('\n').length - 1;
    for (let number = line; number < end; number++) read.add(number);
  }
  const [first, ...others] = candidates.filter(({ number }) => !read.has(number));
  if (!first) return;
  const numbers = firstFew(others.map(({ number }) => String(number)));
  const also = others.length ? ` (as ${others.length > 1 ? 'do lines' : 'does line'} ${numbers})` : '';
  warnings.push(
    `${file}:${first.number}: this line looks like an example${also}, but is not read as one: ${clipped(first.text.trim(), 60)}`,
  );
}
