/* The time limit and the seed are no rules of a marks folder, but one folder's marks must not mix them unasked. */
import { KataError } from '../../core/fault';
import { shown } from '../../system/disk/read';
import type { ClassHeader } from '../results';
import { isOutdated } from './kept';
import { katasOf } from './parts';

/** What a command line says of them. */
export interface Conditions {
  timeLimit?: number;
  seed?: number;
}

function lackingFlags(earlier: ClassHeader, current: ClassHeader, { timeLimit, seed }: Conditions): string {
  const flags = katasOf(earlier).flatMap((before, index) => {
    const now = katasOf(current)[index];
    const seconds = before.limits.timeSeconds;
    return [
      ...(timeLimit === undefined && seconds !== now.limits.timeSeconds ? [`--time-limit ${seconds}`] : []),
      ...(seed === undefined && before.seed !== now.seed ? [`--seed ${before.seed}`] : []),
    ];
  });
  return [...new Set(flags)].join(' ');
}

/** Where a run lacks a flag that the earlier marks were made with, one that keeps rows is refused. Any other gets a note. */
export function notesOnConditions(
  earlier: ClassHeader | undefined,
  current: ClassHeader,
  given: Conditions,
  { place, isPartial }: { place: string; isPartial: boolean },
): string[] {
  const lacking = earlier && !isOutdated(earlier, current) && lackingFlags(earlier, current, given);
  if (!lacking) return [];
  const fact = `The marks in ${shown(place)} were made with ${lacking}`;
  if (isPartial) throw new KataError(`${fact}. Give that again, or grade the whole class without it.`);
  return [`${fact}, and this run is without.`];
}

/** One student's extra time is not the class's new limit. */
export function withConditionsOf(earlier: ClassHeader, current: ClassHeader): ClassHeader {
  const katas = current.katas?.map((kata, index) => withConditionsOf(katasOf(earlier)[index], kata));
  return { ...current, seed: earlier.seed, limits: earlier.limits, ...(katas && { katas }) };
}
