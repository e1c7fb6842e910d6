import type { DiffRow } from '../explain/diff';
import type { TypedLine } from '../judge/dialogue';
import { collapsed } from '../judge/text';
import { picture, printable } from '../text/printable';

export interface Span {
  text: string;
  marked: boolean;
  /** It is part of an answer that was typed. */
  isTyped?: boolean;
}

/** Where a long line is cut so that its first difference is in view. Lines that are compared get the same cut. */
function windowStart({ marks, text }: DiffRow, other: DiffRow | undefined, width: number): number {
  const first = Math.min(marks[0]?.[0] ?? Infinity, other?.marks[0]?.[0] ?? Infinity);
  return first === Infinity || first < width - 10 || Math.max(text.length, other?.text.length ?? 0) <= width
    ? 0
    : first - Math.floor(width / 3);
}

/** A row of a diff as it is shown, at most about `width` long, with the differing blanks drawn. */
function spansOf(row: DiffRow, start: number, width: number, answer: string | undefined): Span[] {
  const { text, marks, kind } = row;
  const isChanged = kind === 'want' || kind === 'got';
  if (text === '' && isChanged) return [{ text: '↵', marked: false }];
  const end = Math.min(text.length, start + width);
  const spans: Span[] = start > 0 ? [{ text: '…', marked: false }] : [];
  let position = start;
  const typedFrom = answer === undefined ? Infinity : text.length - answer.length;
  let isTyped = false;
  const add = (to: number, marked: boolean): void => {
    if (!isTyped && typedFrom <= Math.min(to, end)) {
      addPart(typedFrom, marked);
      isTyped = true;
      spans.push({ text: answer === '' && text !== '' ? ' «' : '«', marked: false, isTyped });
    }
    addPart(to, marked);
  };
  const addPart = (to: number, marked: boolean): void => {
    const part = text.slice(position, Math.min(to, end));
    const drawn = isChanged ? part.replace(/(?! )\p{Zs}/gu, picture) : part;
    // A space between two differing words is plain to see.
    if (part)
      spans.push({
        text: printable(marked ? drawn.replace(/^ +| +$| {2,}/g, (run) => '·'.repeat(run.length)) : drawn),
        marked,
        isTyped,
      });
    position = Math.max(position, Math.min(to, end));
  };
  for (const [from, to] of marks) {
    add(from, false);
    add(to, true);
  }
  add(end, false);
  if (isTyped) spans.push({ text: '»', marked: false, isTyped });
  return end < text.length ? [...spans, { text: '…', marked: false }] : spans;
}

/** Each row of a diff with its spans. */
export function laidOut(
  rows: DiffRow[],
  width: number,
  typed: TypedLine[] = [],
): { kind: DiffRow['kind']; spans: Span[] }[] {
  const partners = new Map<DiffRow, DiffRow>();
  // An empty line is an answer only here and there. Where spacing does not count, a row has lost its own.
  const answers = new Map(
    typed
      .filter(({ text }) => text)
      .flatMap(({ text, answer }) => [
        [collapsed(text), collapsed(answer)],
        [text, answer],
      ]),
  );
  let unpaired: DiffRow[] = [];
  for (const row of rows) {
    if (row.kind === 'same') unpaired = [];
    if (row.kind === 'want') unpaired.push(row);
    const partner = row.kind === 'got' && unpaired.shift();
    if (partner) partners.set(row, partner).set(partner, row);
  }
  return rows.map((row) => ({
    kind: row.kind,
    spans: spansOf(row, windowStart(row, partners.get(row), width), width, answers.get(row.text)),
  }));
}
