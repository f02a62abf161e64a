// The way between positions and the states of compiled code, which JavaScript sees as 32-bit words.
import { WORD_BITS, lowestBit, setOf, type PointSet } from '../program/point-set.ts';
import type { Position } from '../program/program.ts';
import type { Compilation, Field } from './compilation.ts';

export class StateCodec {
  /** The 32-bit words of a state. */
  readonly length: number;
  readonly #unit: Compilation;
  readonly #setLength: number;
  /** The position whose state is all zeros. */
  readonly #blank: Position;
  readonly #zeros: Uint32Array;

  constructor(unit: Compilation) {
    const { start, size } = unit.program;
    const none = setOf(size, []);
    this.#unit = unit;
    this.length = unit.stateBytes / 4;
    this.#setLength = 2 * unit.board.words;
    this.#blank = {
      side: 0,
      sets: start.sets.map(() => none),
      hands: start.hands.map(() => 0),
      counters: start.counters.map(() => 0),
    };
    this.#zeros = new Uint32Array(this.length);
  }

  /** The lower half of the 64-bit word that has a field. */
  #halfOf({ at }: Field): number {
    return this.length - 2 - 2 * (at >> 6);
  }

  #writeFields(fields: readonly Field[], values: readonly number[], words: Uint32Array): void {
    for (let i = 0; i < fields.length; i++) {
      if (values[i] === 0) continue;
      const [half, at] = [this.#halfOf(fields[i]), fields[i].at % 64];
      words[half + (at >> 5)] |= values[i] << at;
      if (at < 32 && at + fields[i].bits > 32) words[half + 1] |= values[i] >>> (32 - at);
    }
  }

  /** The values are `known` itself if none differs from it. */
  #readFields(
    fields: readonly Field[],
    words: Uint32Array,
    begin: number,
    known: readonly number[],
  ): readonly number[] {
    let values: number[] | undefined;
    for (let i = 0; i < fields.length; i++) {
      const { bits } = fields[i];
      if (bits === 0) continue;
      const half = begin + this.#halfOf(fields[i]);
      const at = fields[i].at % 64;
      const spilled = at < 32 && at + bits > 32 ? words[half + 1] << (32 - at) : 0;
      const shifted = (words[half + (at >> 5)] >>> at) | spilled;
      const value = shifted & ((1 << bits) - 1);
      if (value !== known[i]) (values ??= known.slice())[i] = value;
    }
    return values ?? known;
  }

  /** Into the first words. */
  write({ side, sets, hands, counters }: Position, words: Uint32Array): void {
    const { bitOf } = this.#unit.board;
    for (let word = 0; word < this.length; word++) words[word] = 0;
    for (let set = 0; set < sets.length; set++) {
      for (let word = 0; word < sets[set].length; word++) {
        for (let rest = sets[set][word]; rest !== 0; rest &= rest - 1) {
          const bit = bitOf[word * WORD_BITS + lowestBit(rest)];
          words[set * this.#setLength + (bit >> 5)] |= 1 << bit;
        }
      }
    }
    words[this.length - 2] = side;
    this.#writeFields(this.#unit.hands, hands, words);
    this.#writeFields(this.#unit.counters, counters, words);
  }

  /**
   * The state that begins at a word. That is quicker if it is `like` a position whose state is the first words of `likeWords`,
   * and the result shares with that position all that is the same.
   */
  read(words: Uint32Array, begin = 0, like = this.#blank, likeWords = this.#zeros): Position {
    const { board, hands, counters } = this.#unit;
    const setLength = this.#setLength;
    const sets: PointSet[] = like.sets.slice();
    for (let set = 0; set < sets.length; set++) {
      let changed: number[] | undefined;
      for (let word = 0; word < setLength; word++) {
        const at = set * setLength + word;
        for (let rest = words[begin + at] ^ likeWords[at]; rest !== 0; rest &= rest - 1) {
          const point = board.pointOf[32 * word + lowestBit(rest)]!;
          (changed ??= sets[set].slice())[(point / WORD_BITS) | 0] ^= 1 << (point % WORD_BITS);
        }
      }
      if (changed) sets[set] = changed;
    }
    return {
      side: words[begin + this.length - 2] & 1 ? 1 : 0,
      sets,
      hands: this.#readFields(hands, words, begin, like.hands),
      counters: this.#readFields(counters, words, begin, like.counters),
    };
  }
}
