// Random choices as code: a stream of numbers in a local variable, and one bit of many picked without a branch.
import { upTo } from '../program/geometry.ts';
import { i32, i64, type Body, type Expression, type Variable } from '../wasm/emit.ts';
import { Bits } from './bits.ts';
import type { Compilation } from './compilation.ts';

/** Knuth's constants for a linear congruential generator of 64 bits. Only its upper half is used. */
const MULTIPLIER = 6364136223846793005n;
const INCREMENT = 1442695040888963407n;
/** A 1 in each byte. */
const BYTES = 0x0101_0101_0101_0101n;

/** At `8 * byte + rank`: the number of the bit of that byte which has `rank` set bits below it. */
const BIT_OF_RANK = Uint32Array.from(
  upTo(256 * 8),
  (at) => upTo(8).filter((bit) => (at >> (3 + bit)) & 1)[at & 7] ?? 0,
);

export class Chance {
  readonly #unit: Compilation;
  readonly #body: Body;
  readonly #stream: Variable;

  /** The seed is an i64 whose bits are all random. */
  constructor(unit: Compilation, body: Body, seed: Expression) {
    this.#unit = unit;
    this.#body = body;
    this.#stream = body.variable(seed);
  }

  /** From 0 to `count` - 1. No result is favoured by more than `count` parts in 2³². */
  below(count: Expression): Expression {
    this.#body.set(this.#stream, this.#stream.mul(MULTIPLIER).add(INCREMENT));
    return this.#body.keep(this.#stream.shift(-32).mul(count.to('i64')).shift(-32).to('i32'));
  }

  /** The number of the bit of a word that has `rank` set bits below it. */
  #bitOfRank(word: Expression, rank: Expression): Expression {
    const body = this.#body;
    const pairs = body.keep(word.sub(word.shift(-1).and(0x55n * BYTES)));
    const nibbles = body.keep(pairs.and(0x33n * BYTES).add(pairs.shift(-2).and(0x33n * BYTES)));
    // Each byte of `sums` counts the bits of the word as far as that byte.
    const counts = nibbles.add(nibbles.shift(-4)).and(0x0fn * BYTES);
    const sums = body.keep(counts.mul(BYTES));
    const ranks = rank.to('i64').mul(BYTES);
    const passed = ranks.or(0x80n * BYTES).sub(sums);
    const start = body.keep(
      passed
        .and(0x80n * BYTES)
        .popcount()
        .shift(3),
    );
    const byteOf = (bytes: Expression): Expression => bytes.shiftRight(start).to('i32').and(0xff);
    const entry = byteOf(word)
      .shift(3)
      .add(rank.sub(byteOf(sums.shift(8))));
    return entry.shift(2).load('i32', this.#unit.tables.shared(BIT_OF_RANK)).add(start.to('i32'));
  }

  /** The bit that has `rank` others before it in some sets laid end to end, and the label of its set. */
  bitAmong(
    sets: readonly { readonly set: Bits; readonly label: number }[],
    rank: Expression,
  ): { index: Expression; label: Expression } {
    const body = this.#body;
    const [first, ...others] = sets
      .flatMap(({ set, label }) =>
        set.words.map((word, i) => ({ word, start: i32(64 * i), label: i32(label) })),
      )
      .filter(({ word }) => word.constant !== 0n);
    let chosen = { ...first, before: i32(0) };
    let before = first.word.popcount().to('i32');
    for (const { word, start, label } of others) {
      before = body.keep(before);
      const isReached = body.keep(rank.ge(before));
      chosen = {
        word: body.keep(isReached.pick(word, chosen.word)),
        start: body.keep(isReached.pick(start, chosen.start)),
        label: body.keep(isReached.pick(label, chosen.label)),
        before: body.keep(isReached.pick(before, chosen.before)),
      };
      before = before.add(word.popcount().to('i32'));
    }
    const bit = this.#bitOfRank(chosen.word, body.keep(rank.sub(chosen.before)));
    return { index: body.keep(bit.add(chosen.start)), label: chosen.label };
  }

  /** The set that has just the bit of this number. */
  pointAt(given: Expression): Bits {
    const { words } = this.#unit.board;
    const index = this.#body.keep(given);
    const bit = this.#body.keep(i64(1).shift(index.to('i64')));
    const parts = words === 1 ? [bit] : upTo(words).map((i) => index.shift(-6).eq(i).pick(bit, 0));
    return new Bits(parts, true, index).kept(this.#body);
  }

  /** Once, for a random point of a set, unless the set is empty. */
  withPointOf(set: Bits, write: (point: Bits) => void): void {
    if (set.isPoint || set.isNone) return set.forEachPoint(this.#body, write);
    this.#body.if(set.any(), () =>
      write(this.pointAt(this.bitAmong([{ set, label: 0 }], this.below(set.count())).index)),
    );
  }
}
