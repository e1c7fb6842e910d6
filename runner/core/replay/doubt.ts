import { type Looseness, type Outcome, shownIn } from '../session/outcome';
import { type Kata, accepts } from './kata';

const DOUBTS: Partial<Record<Looseness, string>> = {
  numbers: '1 from 1.0',
  arrays: 'a list from a tuple',
  keys: "the key 1 from '1'",
  digits: "1 from '1' where it was a key",
};

/**
 * Why a transcript that is written from these outcomes may fail a right Python solution, if it may.
 * The answers of a JavaScript solution match several values of Python's, and a transcript holds only one.
 */
export function doubtAbout(kata: Kata, outcomes: Outcome[]): string | undefined {
  const kinds = new Set(outcomes.flatMap(({ events }) => shownIn(events).flatMap(({ loose = [] }) => loose)));
  const doubts = [...kinds].flatMap((kind) => DOUBTS[kind] ?? []);
  if (doubts.length === 0 || !accepts(kata, 'python')) return undefined;
  return `JavaScript cannot tell ${doubts.join(', nor ')}. Where Python gives the other, correct the transcript, or a right Python solution fails.`;
}
