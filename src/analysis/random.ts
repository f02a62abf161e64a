// Random trials: seeded numbers, and the confidence intervals of what they show.
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { checkArguments, SEEDS } from '../core/arguments.ts';

/** A stream of random numbers that is the same for the same seed, on every platform. */
export class Random {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    checkArguments({ seed }, { seed: SEEDS });
    this.#generator = xoroshiro128plus(seed);
    // Neighbouring seeds start alike.
    this.#generator.jump();
  }

  /** From 0 up to, but not including, 1, in steps of 2⁻³². */
  fraction(): number {
    return (this.#generator.next() >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `count` - 1. No result is favoured by more than `count` parts in 2³². */
  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  /** A seed for another stream. */
  seed(): number {
    return this.#generator.next() >>> 0;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** Only for a list that is not empty. */
  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** Shuffles in place. */
  shuffle<Items extends { [index: number]: unknown; length: number }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}

// Confidence intervals, all at the 95% level.

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** The normal distribution has 95% of its mass within this many standard deviations. */
const DEVIATIONS = 1.959964;

/** Wilson's interval for a probability. It stays honest when all trials, or none, succeed. */
export function wilsonInterval(successes: number, trials: number): Interval {
  if (trials === 0) return { low: 0, high: 1 };
  const square = DEVIATIONS ** 2;
  const centre = successes + square / 2;
  const radius = DEVIATIONS * Math.sqrt((successes * (trials - successes)) / trials + square / 4);
  return {
    low: successes === 0 ? 0 : (centre - radius) / (trials + square),
    high: successes === trials ? 1 : (centre + radius) / (trials + square),
  };
}

/** The interval for a mean, from the sum of a sample and the sum of its squares. Undefined below two values. */
export function meanInterval(sum: number, squares: number, size: number): Interval | undefined {
  if (size < 2) return undefined;
  const mean = sum / size;
  const variance = Math.max(0, squares - sum * mean) / (size - 1);
  // The first terms of Student's quantile, which matter in small samples.
  const deviations = DEVIATIONS + 2.4 / (size - 1) + 3 / (size - 1) ** 2;
  const radius = deviations * Math.sqrt(variance / size);
  return { low: mean - radius, high: mean + radius };
}

/** Only for a sample in rising order that is not empty. */
export function median(sorted: ArrayLike<number>): number {
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * An interval for the median of any distribution, from a sample in rising order. Undefined below six
 * values, where even the sample's whole range is too narrow.
 */
export function medianInterval(sorted: ArrayLike<number>): Interval | undefined {
  const size = sorted.length;
  // The number of values below the median is binomial. Logarithms keep its first terms from underflowing.
  let logChance = -size * Math.LN2;
  let rank = 0;
  for (let tail = Math.exp(logChance); tail <= 0.025; tail += Math.exp(logChance)) {
    logChance += Math.log((size - rank) / (rank + 1));
    rank++;
  }
  return rank === 0 ? undefined : { low: sorted[rank - 1], high: sorted[size - rank] };
}
