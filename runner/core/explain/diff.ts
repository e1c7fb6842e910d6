import { diffArrays, diffChars } from 'diff';
import { counted } from '../text/phrases';

/** The characters from one index up to another. */
type Mark = [from: number, to: number];

export interface DiffRow {
  /** A `gap` says how many lines are left out. */
  kind: 'same' | 'want' | 'got' | 'gap';
  text: string;
  marks: Mark[];
}

const CONTEXT_LINES = 3;
const COMPARED_LINES = 200;
const ROWS_PER_SIDE = 12;
const MAX_ROWS = 40;

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

function commonEnds<T>(a: ArrayLike<T>, b: ArrayLike<T>): [prefix: number, suffix: number] {
  const most = Math.min(a.length, b.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < most && a[prefix] === b[prefix]) prefix++;
  while (suffix < most - prefix && a[a.length - 1 - suffix] === b[b.length - 1 - suffix]) suffix++;
  return [prefix, suffix];
}

function markDifferences(want: DiffRow, got: DiffRow): void {
  const [prefix, suffix] = commonEnds(want.text, got.text);
  const isSplit = (index: number): number => (/[\udc00-\udfff]/.test(want.text[index] ?? '') ? 1 : 0);
  const [start, tail] = [prefix - isSplit(prefix), suffix - isSplit(want.text.length - suffix)];
  const [wanted, given] = [want, got].map(({ text }) => text.slice(start, text.length - tail));
  // Letter by letter only where the lines are nearly alike: otherwise chance matches would scatter the marks.
  const maxEditLength = Math.min(12, Math.floor((wanted.length + given.length) / 3));
  const changes = wanted.length + given.length < 500 ? diffChars(wanted, given, { maxEditLength }) : undefined;
  let [inWant, inGot] = [start, start];
  for (const { value, added, removed } of changes ?? [
    { value: wanted, removed: true, added: false },
    { value: given, added: true, removed: false },
  ]) {
    if (removed && value) want.marks.push([inWant, inWant + value.length]);
    if (added && value) got.marks.push([inGot, inGot + value.length]);
    if (!added) inWant += value.length;
    if (!removed) inGot += value.length;
  }
}

const gap = (count: number, what: string): DiffRow[] =>
  count > 0 ? [{ kind: 'gap', text: counted(count, `${what} line`), marks: [] }] : [];
const rowsOf = (kind: DiffRow['kind'], lines: string[]): DiffRow[] => lines.map((text) => ({ kind, text, marks: [] }));

function changedRows(wanted: string[], given: string[]): DiffRow[] {
  const [wants, gots] = [rowsOf('want', wanted.slice(0, ROWS_PER_SIDE)), rowsOf('got', given.slice(0, ROWS_PER_SIDE))];
  wants.forEach((row, index) => gots[index] && markDifferences(row, gots[index]));
  return [
    ...wants,
    ...gap(wanted.length - wants.length, 'more expected'),
    ...gots,
    ...gap(given.length - gots.length, 'more printed'),
  ];
}

function sameRows(lines: string[], before: number, after: number): DiffRow[] {
  if (lines.length <= before + after + 1) return rowsOf('same', lines);
  return [
    ...rowsOf('same', lines.slice(0, before)),
    ...gap(lines.length - before - after, 'equal'),
    ...rowsOf('same', lines.slice(lines.length - after)),
  ];
}

/** A diff of bounded size that starts at the first difference. Its time grows with the texts' length and no faster. */
export function diffRows(want: string, got: string): DiffRow[] {
  const [wanted, given] = [linesOf(want), linesOf(got)];
  const [prefix, suffix] = commonEnds(wanted, given);
  const [left, right] = [wanted, given].map((lines) => lines.slice(prefix, lines.length - suffix));
  const changes = diffArrays(left.slice(0, COMPARED_LINES), right.slice(0, COMPARED_LINES), { maxEditLength: 100 });
  const middle: DiffRow[] = [];
  let [inLeft, inRight] = [0, 0];
  let [fromLeft, fromRight] = [0, 0];
  for (const { value, added, removed } of changes ?? []) {
    if (!added && !removed) {
      middle.push(
        ...changedRows(left.slice(fromLeft, inLeft), right.slice(fromRight, inRight)),
        ...sameRows(value, CONTEXT_LINES, CONTEXT_LINES),
      );
      [fromLeft, fromRight] = [inLeft + value.length, inRight + value.length];
    }
    if (!added) inLeft += value.length;
    if (!removed) inRight += value.length;
  }
  const isPartial = middle.length > 0 && Math.max(left.length, right.length) > COMPARED_LINES;
  if (!isPartial) middle.push(...changedRows(left.slice(fromLeft), right.slice(fromRight)));
  const head = sameRows(wanted.slice(0, prefix), 0, CONTEXT_LINES);
  if (isPartial || middle.length > MAX_ROWS)
    return [...head, ...middle.slice(0, MAX_ROWS), { kind: 'gap', text: 'the rest is not shown', marks: [] }];
  return [...head, ...middle, ...sameRows(wanted.slice(wanted.length - suffix), CONTEXT_LINES, 0)];
}
