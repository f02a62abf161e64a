// Sets of points in compiled code: as many 64-bit words as the board needs, the lowest bits first.
import { i64, union, type Body, type Expression, type Variable } from '../wasm/emit.ts';

const WORD = 2n ** 64n - 1n;

export class Bits {
  readonly words: readonly Expression[];
  /** It is known to have at most one bit. */
  readonly isPoint: boolean;
  readonly #index: Expression | undefined;

  constructor(words: readonly Expression[], isPoint = false, index?: Expression) {
    this.words = words;
    this.isPoint = isPoint;
    this.#index = index;
  }

  static constant(length: number, mask: bigint): Bits {
    const words = Array.from({ length }, (_, word) => i64((mask >> BigInt(64 * word)) & WORD));
    return new Bits(words, (mask & (mask - 1n)) === 0n);
  }

  get isNone(): boolean {
    return this.words.every(({ constant }) => constant === 0n);
  }

  #zip(other: Bits | bigint, join: (a: Expression, b: Expression) => Expression, isPoint = false): Bits {
    const { words } = typeof other === 'bigint' ? Bits.constant(this.words.length, other) : other;
    return new Bits(
      this.words.map((word, i) => join(word, words[i])),
      isPoint,
    );
  }

  and(other: Bits | bigint): Bits {
    return this.#zip(other, (a, b) => a.and(b), this.isPoint || (other instanceof Bits && other.isPoint));
  }

  or(other: Bits): Bits {
    return this.isNone ? other : other.isNone ? this : this.#zip(other, (a, b) => a.or(b));
  }

  xor(other: Bits): Bits {
    return this.#zip(other, (a, b) => a.xor(b));
  }

  without(other: Bits | bigint): Bits {
    return this.#zip(other, (a, b) => a.without(b), this.isPoint);
  }

  /** Toward the higher bits, or for a negative number toward the lower. */
  shift(by: number): Bits {
    const [whole, rest] = [Math.floor(by / 64), ((by % 64) + 64) % 64];
    const word = (i: number): Expression => this.words[i] ?? i64(0);
    const words = this.words.map((_, i) =>
      word(i - whole)
        .shift(rest)
        .or(rest === 0 ? 0 : word(i - whole - 1).shift(rest - 64)),
    );
    return new Bits(words, this.isPoint);
  }

  /** This set if a condition holds, and else the other. */
  when(condition: Expression, otherwise: Bits): Bits {
    return this.#zip(otherwise, (a, b) => condition.pick(a, b), this.isPoint && otherwise.isPoint);
  }

  /** A word that is 0 just if the set is empty. */
  any(): Expression {
    return union(this.words);
  }

  count(): Expression {
    return this.words.reduce((sum, word) => sum.add(word.popcount()), i64(0)).to('i32');
  }

  /** The number of the lowest bit. For an empty set, the number of bits in all its words. */
  index(): Expression {
    const starts = this.words.map((word, i) =>
      word
        .ctz()
        .to('i32')
        .add(64 * i),
    );
    return this.#index ?? starts.reduceRight((later, start, i) => this.words[i].pick(start, later));
  }

  /** The lowest bit alone. */
  lowest(): Bits {
    const words = this.words.map((word, i) =>
      union(this.words.slice(0, i)).pick(i64(0), word.and(i64(0).sub(word))),
    );
    return new Bits(words, true);
  }

  /** All bits as far as the lowest that is set, that one included. Of an empty set, all. */
  upToLowest(): Bits {
    return new Bits(
      this.words.map((word, i) => union(this.words.slice(0, i)).pick(i64(0), word.xor(word.sub(1)))),
    );
  }

  /** All bits from the highest that is set, that one included. Of an empty set, all. */
  fromHighest(): Bits {
    const from = (word: Expression): Expression =>
      word.constant === 0n ? i64(-1) : i64(-1).shift(word.or(1).clz().xor(63));
    return new Bits(this.words.map((word, i) => union(this.words.slice(i + 1)).pick(i64(0), from(word))));
  }

  /** Computes the words once, here. */
  kept(body: Body, isPoint = this.isPoint): Bits {
    return new Bits(
      this.words.map((word) => body.keep(word)),
      isPoint,
      this.#index,
    );
  }

  /** Once for each bit that is set, with that bit alone. */
  forEachPoint(body: Body, write: (point: Bits) => void): void {
    if (this.isNone) return;
    if (this.isPoint) {
      const point = this.kept(body);
      return body.if(point.any(), () => write(point));
    }
    const rest = new SetVariable(body, this, this);
    body.while(rest.any(), () => {
      const point = new Bits(rest.lowest().kept(body).words, true, body.keep(rest.index()));
      rest.assign(rest.xor(point));
      write(point);
    });
  }
}

/** A set that can be given a new value. */
export class SetVariable extends Bits {
  readonly #body: Body;

  /** Where a word of `within` is known to be 0, so is that of every value. */
  constructor(body: Body, initial: Bits, within?: Bits) {
    super(initial.words.map((word, i) => (within?.words[i].constant === 0n ? i64(0) : body.variable(word))));
    this.#body = body;
  }

  assign(value: Bits): void {
    const { words } = this.words.length > 1 ? value.kept(this.#body) : value;
    this.words.forEach(
      (word, i) => word.constant === undefined && this.#body.set(word as Variable, words[i]),
    );
  }
}

export function unionOf(length: number, sets: readonly Bits[]): Bits {
  return sets.reduce((all, set) => all.or(set), Bits.constant(length, 0n));
}

export function maskOf(bits: Iterable<number>): bigint {
  let mask = 0n;
  for (const bit of bits) mask |= 1n << BigInt(bit);
  return mask;
}

export function bitsFor(most: number): number {
  return 32 - Math.clz32(most);
}
