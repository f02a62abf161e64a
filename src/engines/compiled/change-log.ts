// Puts the values of a tier together from the changes of its rounds.
import { withPlan } from '../../core/quiet-limit.ts';
import { DRAW, type Value } from '../../core/value.ts';
import { UTILITY_RANGE, unpackValue } from './packed-value.ts';

const DRAWN = 1;

export class ChangeLog {
  /** The palette, which also has the values that positions held only for some rounds. */
  readonly palette: (Value | undefined)[] = [undefined, DRAW];
  readonly #limit: number;
  readonly #symbols = new Map<number, number>();
  /** For each symbol, the value's `plan` as one number from 1, or 0 while it has not yet fitted the limit. */
  readonly #firsts = [0, 0];

  /** `limit` is the quiet limit, or 0 for none. */
  constructor(limit: number) {
    this.#limit = limit;
  }

  begin(symbols: Uint32Array): Uint32Array {
    return symbols.fill(DRAWN);
  }

  /** The symbol of a position that had the symbol `before`, and changes in this round. */
  #next(before: number, packed: number, round: number): number {
    const span = this.#limit + 1;
    const plies = this.#limit === 0 ? span : unpackValue(packed).plies!;
    const first = this.#firsts[before] || (plies < span ? 1 + round * span + plies : 0);
    const key = packed + UTILITY_RANGE * first;
    if (!this.#symbols.has(key)) {
      const plan = { plies: Math.floor((first - 1) / span), quiet: (first - 1) % span };
      this.#symbols.set(
        key,
        this.palette.push(first ? withPlan(unpackValue(packed), plan) : unpackValue(packed)) - 1,
      );
      this.#firsts.push(first);
    }
    return this.#symbols.get(key)!;
  }

  /** `symbols` begin at the index `first`. */
  apply(changes: Uint32Array, round: number, symbols: Uint32Array, first: number): void {
    // A small cache of the results of `#next`, by a hash of the packed value.
    const [cached, befores, afters] = [0, 1, 2].map(() => new Uint32Array(256));
    for (let at = 0; at < changes.length; at += 2) {
      const index = changes[at] - first;
      const packed = changes[at + 1];
      const slot = (packed ^ (packed >>> 13)) & 255;
      if (cached[slot] !== packed || befores[slot] !== symbols[index])
        [cached[slot], befores[slot], afters[slot]] = [
          packed,
          symbols[index],
          this.#next(symbols[index], packed, round),
        ];
      symbols[index] = afters[slot];
    }
  }
}
