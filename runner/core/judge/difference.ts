import { NO_BREAK_SPACE } from '../page/lines';
import { type RunEvent, textOf } from '../session/outcome';
import { matchAt } from '../text/match';
import type { Example } from '../transcript/transcript';
import { outputMatches } from './judge';
import { firstLines } from './partial';
import { expectedText } from './text';

/** A place in a text. Both count from 0. */
export interface Spot {
  line: number;
  column: number;
}

/** Past an ellipsis, the text is searched for the best fit at no more places than this. */
const MAX_TRIES = 2000;

/** How many lines at the start are right, by the judge's own comparison. */
function rightLines(example: Example, events: RunEvent[], most: number, tolerance?: number): number {
  const wanted = example.wantOutput.split('\n');
  let [low, high] = [0, most];
  while (low < high) {
    const count = Math.ceil((low + high) / 2);
    const start = { ...example, command: undefined, wantOutput: `${wanted.slice(0, count).join('\n')}\n` };
    if (outputMatches(start, firstLines(events, count), tolerance)) low = count;
    else high = count - 1;
  }
  return low;
}

/** How much of `want` stands in `got` at `start`, and where that ends. */
function fit(want: string, got: string, start: number, collapses: boolean): { length: number; end: number } {
  const gap = collapses ? /\s+/y : /[^\S\n]*\n/y;
  const gapAt = (text: string, index: number): number => matchAt(gap, text, index)?.[0].length ?? 0;
  let [length, end] = [0, start];
  while (length < want.length && end < got.length) {
    const [wanted, given] = [gapAt(want, length), gapAt(got, end)];
    if (wanted && given) [length, end] = [length + wanted, end + given];
    else if (want[length] === got[end]) [length, end] = [length + 1, end + 1];
    else break;
  }
  return { length, end };
}

function endOfAgreement([first, ...parts]: string[], got: string, start: number, collapses: boolean): number {
  let best = fit(first, got, start, collapses);
  if (best.length < first.length) return best.end;
  for (const part of parts) {
    let at = best.end;
    best = { length: 0, end: at };
    for (let tries = 0; tries < MAX_TRIES && best.length < part.length; tries++, at++) {
      at = got.indexOf(part[0], at);
      if (at < 0) break;
      const other = fit(part, got, at, collapses);
      if (other.length > best.length) best = other;
    }
    if (best.length < part.length) break;
  }
  return best.end;
}

/** Where the first wrong character of an output is. There is none where the output only stops too soon. */
export function firstDifference(example: Example, events: RunEvent[], tolerance?: number): Spot | undefined {
  const { wantOutput, flags } = example;
  const got = textOf(events).replace(NO_BREAK_SPACE, ' ');
  const [wanted, given] = [expectedText(wantOutput, flags).replace(NO_BREAK_SPACE, ' ').split('\n'), got.split('\n')];
  const [hasEllipsis, collapses] = [flags.includes('ELLIPSIS'), flags.includes('NORMALIZE_WHITESPACE')];
  const open = hasEllipsis ? wanted.findIndex((line) => line.includes('...')) : -1;
  const right = rightLines(example, events, Math.min(open < 0 ? wanted.length - 1 : open, given.length - 1), tolerance);
  const rest = wanted.slice(right).join('\n');
  const unread = given.slice(right).join('\n');
  const start = got.length - (collapses ? unread.trimStart() : unread).length;
  const want = collapses ? rest.trimStart() : rest;
  const end = endOfAgreement(hasEllipsis ? want.split('...') : [want], got, start, collapses);
  if (end >= got.length) return undefined;
  const before = got.slice(0, end).split('\n');
  return { line: before.length - 1, column: before[before.length - 1].length };
}
