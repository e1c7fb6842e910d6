/* Chooses what of a trace is worth reading: the first and last rounds of a loop, and all around one moment. */

import type { Moment, Trace } from '../session/trace';
import { type Series, type Stretch, indexesIn, seriesIn, sidesOf } from './series';

export interface Omission {
  kind: 'omission';
  depth: number;
  /** Unless the trace does not know. */
  lines?: number;
  /** Set where it is just so many rounds of one loop, or calls from one line. */
  repeats?: { count: number; noun: 'round' | 'call' };
  /** The trace itself lacks some of it. */
  isCut?: boolean;
}

type Entry = { kind: 'moment'; index: number } | Omission;

const KEPT_REPEATS = 2;
const MAX_REPEATS = 8;
/** How many entries are kept at each end of what is still too long, and of a deep recursion. */
const [KEPT_ENTRIES, KEPT_IF_DEEP, KEPT_AT_MARK] = [100, 15, 4];
const DEEP = 24;

const linesIn = (stretch: Stretch, moments: Moment[]): number =>
  indexesIn(stretch, moments, ({ kind }) => kind === 'line').length;

/** Whether a stretch beside a series could be the part of a further member, and is not what follows or precedes it. */
function isMoreOf({ noun, members }: Series, rest: Stretch, moments: Moment[]): boolean {
  const { depth, line: head } = moments[members[0].from];
  const others = moments.slice(rest.from, rest.to);
  if (noun === 'call') return rest.from === rest.to;
  const own = moments.slice(members[0].from, members[members.length - 1].to).filter((each) => each.depth === depth);
  const foot = Math.max(...own.map(({ line }) => line));
  return others.every((each) => each.depth > depth || (each.depth === depth && each.line >= head && each.line <= foot));
}

/** The middle of a long series. Where it runs into the cut, its members beside the cut are not its first or last. */
function middleOf(series: Series, side: Stretch, { moments, cut }: Trace, mark: number): (Stretch & Omission)[] {
  const { members, noun } = series;
  if (members.length <= MAX_REPEATS) return [];
  const [before, after] = [
    { from: side.from, to: members[0].from },
    { from: members[members.length - 1].to, to: side.to },
  ];
  const followsCut = side.from === cut?.at && isMoreOf(series, before, moments);
  const meetsCut = side.to === cut?.at && isMoreOf(series, after, moments);
  const middle = [
    ...(followsCut ? [before, ...members.slice(0, KEPT_REPEATS)] : []),
    ...members.slice(KEPT_REPEATS, -KEPT_REPEATS),
    ...(meetsCut ? [...members.slice(-KEPT_REPEATS), after] : []),
  ];
  const marked = middle.findIndex(({ from, to }) => from <= mark && mark < to);
  return (marked < 0 ? [middle] : [middle.slice(0, marked), middle.slice(marked + 1)])
    .filter((part) => part.length > 1)
    .map((part) => {
      const stretch = { from: part[0].from, to: part[part.length - 1].to };
      const { depth } = moments[members[1].from];
      return {
        ...stretch,
        kind: 'omission',
        depth,
        lines: linesIn(stretch, moments),
        repeats: { count: part.length, noun },
      };
    });
}

function joined(a: Omission, b: Omission): Omission {
  const lines = a.lines === undefined || b.lines === undefined ? undefined : a.lines + b.lines;
  return { kind: 'omission', depth: Math.min(a.depth, b.depth), lines, isCut: a.isCut || b.isCut };
}

function withOmissionsJoined(entries: Entry[]): Entry[] {
  const result: Entry[] = [];
  for (const entry of entries) {
    const last = result.at(-1);
    if (last?.kind === 'omission' && entry.kind === 'omission') result[result.length - 1] = joined(last, entry);
    else result.push(entry);
  }
  return result;
}

function shortened(entries: Entry[], moments: Moment[], mark: number): Entry[] {
  const kept = moments.some(({ depth }) => depth > DEEP) ? KEPT_IF_DEEP : KEPT_ENTRIES;
  if (entries.length <= 3 * kept) return entries;
  const marked = entries.findIndex((entry) => entry.kind === 'moment' && entry.index === mark);
  return entries.map((entry, order) => {
    const isKept =
      order < kept || order >= entries.length - kept || (marked >= 0 && Math.abs(order - marked) <= KEPT_AT_MARK);
    if (isKept || entry.kind === 'omission') return entry;
    const { depth, kind } = moments[entry.index];
    return { kind: 'omission', depth, lines: Number(kind === 'line') };
  });
}

/** The moment at `mark` is never left out. */
export function outlineOf(trace: Trace, mark: number = -1): Entry[] {
  const { moments, cut } = trace;
  const entries: Entry[] = [];
  for (const [order, side] of sidesOf(trace).entries()) {
    if (order > 0)
      entries.push({ kind: 'omission', depth: moments[side.from]?.depth ?? 0, lines: cut?.lines, isCut: true });
    const middles = [...seriesIn(side, -1, moments)].flatMap((series) => middleOf(series, side, trace, mark));
    for (let index = side.from; index < side.to;) {
      const middle = middles.find(({ from }) => from === index);
      entries.push(middle ?? { kind: 'moment', index });
      index = middle?.to ?? index + 1;
    }
  }
  return withOmissionsJoined(shortened(withOmissionsJoined(entries), moments, mark));
}
