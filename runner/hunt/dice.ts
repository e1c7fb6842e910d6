import { seededRandom } from '../core/session/random';

/** The seeded choices of a hunt. */
export class Dice {
  readonly random: () => number;

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  chance(probability: number): boolean {
    return this.random() < probability;
  }

  between(low: number, high: number): number {
    return low + Math.floor(this.random() * (high - low + 1));
  }

  /** Between two bounds, and more often near the first. */
  near(low: number, high: number): number {
    return low + Math.floor(this.random() ** 2 * (high - low + 1));
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[Math.floor(this.random() * items.length)];
  }
}
