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
