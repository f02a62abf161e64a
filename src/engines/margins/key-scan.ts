// The moves of a tier whose positions are keys, through the compiled rules.
import type { TierValues } from '../../core/space.ts';
import { marginValue } from '../../core/value.ts';
import type { KeyTier } from '../../spaces/keys/key-tier.ts';
import { rankOf, rankOfMove, type MarginGraph } from './graph.ts';

/** In a slot: its key is of the tier in hand, and the other bits are its index. */
const INNER = -(2 ** 31);
const HIGHEST_LOAD = 0.7;

/** The same words as signed numbers, which V8 keeps in integer registers. */
function signed({ buffer, byteOffset, length }: Uint32Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length);
}

/** The 32-bit words of a key that are not always 0. */
function usedWords({ context }: KeyTier): number {
  return Math.max(1, Math.ceil(context.rules.keys.layout.bits / 32));
}

/**
 * A hash table of the keys of some tiers. A slot is a key and one more word, which is 0 if the slot is free. For a key of a
 * solved tier, that word is its place in `ranks`.
 */
class Reached {
  readonly ranks = [NaN];
  /** Nothing reads this. It keeps the compiler from dropping the loads that only warm the cache. */
  touched = 0;
  readonly #width: number;
  #slots: Int32Array;
  /** The number of slots is 2 to this power. */
  #bits = 1;
  #count = 0;

  constructor(width: number) {
    this.#width = width;
    this.#slots = new Int32Array(2 * (width + 1));
  }

  #homeOf(words: Int32Array, at: number): number {
    let hash = Math.imul(words[at], 0x9e3779b1);
    for (let word = 1; word < this.#width; word++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + word], 0x9e3779b1);
    return (hash >>> (32 - this.#bits)) * (this.#width + 1);
  }

  /** The first word of the slot that has a key, or that would. */
  #slotOf(words: Int32Array, at: number): number {
    const width = this.#width;
    const slots = this.#slots;
    for (let first = this.#homeOf(words, at); ; first += width + 1) {
      if (first === slots.length) first = 0;
      let difference = slots[first] ^ words[at];
      for (let word = 1; word < width; word++) difference |= slots[first + word] ^ words[at + word];
      if (difference === 0 || slots[first + width] === 0) return first;
    }
  }

  #set(words: Int32Array, at: number, content: number): void {
    const first = this.#slotOf(words, at);
    for (let word = 0; word < this.#width; word++) this.#slots[first + word] = words[at + word];
    this.#slots[first + this.#width] = content;
  }

  #makeRoom(more: number): void {
    const width = this.#width;
    const old = this.#slots;
    this.#count += more;
    if (this.#count <= HIGHEST_LOAD * 2 ** this.#bits) return;
    this.#bits = Math.ceil(Math.log2(this.#count / HIGHEST_LOAD));
    this.#slots = new Int32Array(2 ** this.#bits * (width + 1));
    for (let at = 0; at < old.length; at += width + 1)
      if (old[at + width] !== 0) this.#set(old, at, old[at + width]);
  }

  /** Reads the slots of some keys. These loads do not depend on each other, so the processor overlaps their waits for memory. */
  touch(words: Int32Array, end: number, stride: number): void {
    let sum = 0;
    for (let at = 0; at < end; at += stride) sum |= this.#slots[this.#homeOf(words, at)];
    this.touched = sum & 1;
  }

  /** Without `values`, the tier is the one in hand. */
  add(tier: KeyTier, values?: TierValues): void {
    const first = this.ranks.length;
    for (const value of values?.palette ?? []) this.ranks.push(value ? rankOf(value) : NaN);
    this.#makeRoom(tier.size);
    const { blockSize } = tier.keys;
    for (let begin = 0; begin < tier.size; begin += blockSize) {
      const keys = signed(tier.block(begin / blockSize));
      for (let at = 0, index = begin; at < keys.length; at += tier.context.rules.width, index++)
        this.#set(keys, at, values ? first + values.symbols[index] : INNER + index);
    }
  }

  /** The last word of a key's slot. */
  get(words: Int32Array, at: number): number {
    return this.#slots[this.#slotOf(words, at) + this.#width];
  }
}

/** The most memory that the hash table takes for each key, which is while it grows. */
export function bytesPerKey(tier: KeyTier): number {
  return (3 / HIGHEST_LOAD) * 4 * (usedWords(tier) + 1);
}

/** The result adds the position at an index to the graph. A tier's keys are hashed when a move first leads to its level. */
export function keyScanner(
  tier: KeyTier,
  valuesOf: (dependency: KeyTier) => TierValues,
  graph: MarginGraph,
): (index: number) => void {
  const { rules } = tier.context;
  const { width } = rules;
  const entries = signed(rules.entries);
  const { blockSize } = tier.keys;
  const reached = new Reached(usedWords(tier));
  const unread = new Set([tier, ...tier.below]);
  function readLevelOf(at: number): number {
    const level = rules.levelOf(rules.entries.subarray(at, at + width));
    for (const other of unread)
      if (other.level === level && unread.delete(other))
        reached.add(other, other === tier ? undefined : valuesOf(other));
    const content = reached.get(entries, at);
    if (content === 0)
      throw new Error(`a move from tier ${tier.name} leads to a position that was not found`);
    return content;
  }
  return (index) => {
    const count = rules.writeEntries(tier.block(Math.floor(index / blockSize)), index % blockSize);
    let best = count < 0 ? rankOf(marginValue(entries[0])) : -Infinity;
    reached.touch(entries, count * (width + 2), width + 2);
    for (let move = 0, at = 0; move < count; move++, at += width + 2) {
      const content = reached.get(entries, at) || readLevelOf(at);
      const step = entries[at + width + 1];
      if (content < 0) graph.addInnerMove(content - INNER, step);
      else best = Math.max(best, rankOfMove(reached.ranks[content], step));
    }
    graph.endPosition(best);
  };
}
