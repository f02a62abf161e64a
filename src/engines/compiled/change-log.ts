// Puts the values of a tier together from the changes of its rounds.
import { withPlan } from '../../core/quiet-limit.ts';
import { DRAW, type Value } from '../../core/value.ts';
import { MERITS, valueOfCode } from '../merits.ts';

const DRAWN = 1;

export class ChangeLog {
  /** It has the values on the way, too. */
  readonly palette: (Value | undefined)[] = [undefined, DRAW];
  readonly #limit: number;
  readonly #symbols = new Map<number, number>();
  /** For each symbol, the round and the distance with which it was first in time, as one number from 1. Otherwise 0. */
  readonly #firsts = [0, 0];

  /** `limit` is 0 for none. */
  constructor(limit: number) {
    this.#limit = limit;
  }

  begin(symbols: Uint32Array): Uint32Array {
    return symbols.fill(DRAWN);
  }

  #next(before: number, code: number, round: number): number {
    const span = this.#limit + 1;
    const plies = this.#limit === 0 ? span : valueOfCode(code).plies!;
    const first = this.#firsts[before] || (plies < span ? 1 + round * span + plies : 0);
    const key = code + MERITS * first;
    if (!this.#symbols.has(key)) {
      const plan = { plies: Math.floor((first - 1) / span), quiet: (first - 1) % span };
      this.#symbols.set(
        key,
        this.palette.push(first ? withPlan(valueOfCode(code), plan) : valueOfCode(code)) - 1,
      );
      this.#firsts.push(first);
    }
    return this.#symbols.get(key)!;
  }

  /** `symbols` begin at the index `first`. */
  apply(changes: Uint32Array, round: number, symbols: Uint32Array, first: number): void {
    // The latest steps, by a hash of their codes.
    const [codes, befores, afters] = [0, 1, 2].map(() => new Uint32Array(256));
    for (let at = 0; at < changes.length; at += 2) {
      const index = changes[at] - first;
      const code = changes[at + 1];
      const slot = (code ^ (code >>> 13)) & 255;
      if (codes[slot] !== code || befores[slot] !== symbols[index])
        [codes[slot], befores[slot], afters[slot]] = [
          code,
          symbols[index],
          this.#next(symbols[index], code, round),
        ];
      symbols[index] = afters[slot];
    }
  }
}
