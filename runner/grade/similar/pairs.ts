/* The library's own index makes every pair of a class. Here a work meets only the few that share a rare run with it. */
import { addTo, oncePer } from '../../core/maps';
import { hashOf } from '../../system/hash';
import type { Gradebook } from '../results';
import { RUN, covered } from './fingerprints';
import { Holders } from './holders';
import { type Works, worksOf } from './works';

/** The fewest rare runs that tell anything. Two people may well make the same small change to a usual solution. */
const MIN_RUNS = 2 * RUN;
/** The fewest runs, rare or not, for which it tells anything that two works are the same throughout. */
const MIN_TWIN_RUNS = 5 * RUN;
/** A run that this much of the class has never counts. */
const USUAL = 0.25;
/** The least of one of the two works that the other must have. */
const MIN_SHARE = 0.5;
/** A run is rare if few works have it: the root of their number, within these bounds. */
const [MIN_FEW, MAX_FEW] = [3, 20];

/** A work, with the runs of it that count. */
export interface Side {
  students: string[];
  runs: Int32Array;
}

export interface Pair {
  sides: [Side, Side];
  /** How much of what counts in the two is in both, from 0 to 1, in hundredths. */
  share: number;
  /** How many words they share. */
  words: number;
}

export interface Similarity extends Omit<Works, 'works'> {
  /** The closest first. */
  pairs: Pair[];
  /** How many students have too little that counts. */
  tooShort: number;
}

/** For each word of a work, whether it lies in a run that the other has too. */
export function sharedWords({ runs }: Side, other: Side): Uint8Array {
  const theirs = new Set(other.runs);
  return covered(runs.length, (start) => runs[start] !== 0 && theirs.has(runs[start]));
}

const sum = (numbers: Uint8Array): number => numbers.reduce((total, each) => total + each, 0);

function pairOf(one: Side, other: Side): Pair | undefined {
  const shared = [sum(sharedWords(one, other)), sum(sharedWords(other, one))];
  const sizes = [one, other].map(({ runs }) => sum(covered(runs.length, (start) => runs[start] !== 0)));
  if (shared.every((count, side) => count < MIN_SHARE * sizes[side])) return undefined;
  const share = Math.floor((100 * (shared[0] + shared[1])) / (sizes[0] + sizes[1])) / 100;
  return { sides: [one, other], share, words: shared[0] };
}

/** In order, and each once. */
const distinctRuns = ({ runs }: Side): Int32Array =>
  runs
    .slice()
    .sort()
    .filter((run, index, sorted) => run !== 0 && run !== sorted[index - 1]);

/** For each long work, those with the very same runs, itself included, where they are few. */
function twinsAmong(works: Side[], few: number): Map<number, number[]> {
  const sets = new Map<string, number[]>();
  for (const [index, work] of works.entries()) {
    const runs = distinctRuns(work);
    if (runs.length < MIN_TWIN_RUNS) continue;
    addTo(sets, hashOf([new Uint8Array(runs.buffer)]), index);
  }
  const rare = [...sets.values()].filter(({ length }) => length > 1 && length <= few);
  return new Map(rare.flatMap((set) => set.map((index) => [index, set] as const)));
}

/** The later works that have enough of these runs, those with the most first. */
function rivalsOf(index: number, runs: Int32Array, holders: Holders): number[] {
  const counts = new Map<number, number>();
  for (const run of runs.filter((each) => holders.countOf(each) > 1))
    for (const other of holders.of(run)) if (other > index) counts.set(other, (counts.get(other) ?? 0) + 1);
  const close = [...counts].filter(([, count]) => count >= MIN_RUNS);
  return close.sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([other]) => other);
}

function compare(gradebook: Gradebook): Similarity {
  const { works, ...leftOut } = worksOf(gradebook);
  const few = Math.min(MAX_FEW, Math.max(MIN_FEW, Math.ceil(Math.sqrt(works.length))));
  const holders = new Holders(works.map(({ prints }) => prints));
  const heldByUpTo = (most: number): Side[] =>
    works.map(({ students }, index) => ({
      students,
      runs: holders.runs[index].map((run) => (holders.countOf(run) <= most ? run : 0)),
    }));
  const rare = heldByUpTo(few);
  // In a large class each line of a solution may be another's too, while the whole of it is nobody else's.
  const unusual = heldByUpTo(Math.max(few, USUAL * works.length));
  const twins = twinsAmong(unusual, few);
  const pairs: Pair[] = [];
  let tooShort = 0;
  for (const [index, { students, teams }] of works.entries()) {
    const runs = distinctRuns(rare[index]);
    const same = twins.get(index) ?? [];
    if (runs.length < MIN_RUNS && distinctRuns(unusual[index]).length < MIN_TWIN_RUNS) tooShort += students.length;
    const others = new Set([...same.filter((other) => other > index), ...rivalsOf(index, runs, holders)]);
    const strangers = [...others].filter((other) => !works[other].teams.some((team) => teams.includes(team)));
    for (const other of strangers.slice(0, MAX_FEW)) {
      const counted = same.includes(other) ? unusual : rare;
      const pair = pairOf(counted[index], counted[other]);
      if (pair) pairs.push(pair);
    }
  }
  pairs.sort((a, b) => b.share - a.share || b.words - a.words);
  return { ...leftOut, pairs, tooShort };
}

export const similarityOf = oncePer(compare);
