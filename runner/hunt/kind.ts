import type { Dice } from './dice';
import type { Value } from './values';

/** A kind of value that the transcripts give a parameter, such as one lower-case letter or a list of small ints. */
export interface Kind {
  /** The values of this kind in the transcripts, each as often as it occurs. */
  seen: Value[];
  /** Its rules cannot be told from the transcripts, so only their values are used. */
  isRepeated?: true;
  generate(dice: Dice): Value;
  accepts(value: Value): boolean;
  /** Whether a value that it accepts has a sign that no transcript shows, and so may be out of bounds. */
  isGuess?(value: Value): boolean;
}

export const most = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
export const least = (numbers: number[]): number => -most(numbers.map((number) => -number));
