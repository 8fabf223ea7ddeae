import { exp, log } from '../../src/determinism/math/exponential.js';
import { seededRandom } from '../../src/core/support/seeded-random.js';

/** A search's random numbers. They are the same in every engine, so a seed gives the same findings. */
export class Chance {
  readonly fraction: () => number;

  constructor(seed: number | string) {
    this.fraction = seededRandom(seed);
  }

  is(probability: number): boolean {
    return this.fraction() < probability;
  }

  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  oneOf<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  sign(): number {
    return this.is(0.5) ? 1 : -1;
  }

  /** Log-uniform: 10 to 100 is as likely as 100 to 1,000. */
  ofAnyScale(least: number, most: number): number {
    return least * exp(this.fraction() * log(most / least));
  }

  /** An exponential wait, in whole ms from 1. */
  wait(mean: number): number {
    return 1 + Math.floor(-mean * log(1 - this.fraction()));
  }
}
