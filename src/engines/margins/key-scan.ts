// The moves of a tier whose positions are keys, through the compiled rules.
import type { TierValues } from '../../core/space.ts';
import { marginValue } from '../../core/value.ts';
import type { KeyTier } from '../../spaces/keys/key-tier.ts';
import { rankOf, rankOfMove, type MarginGraph } from './graph.ts';

/** In a slot: its key is of the tier in hand, and the other bits are its index. */
const INNER = 2 ** 31;
const SLOTS_PER_KEY = 1.7;

/**
 * A hash table of the keys of some tiers. A slot is a key and one more word, which is 0 if the slot is free. For a key of a
 * solved tier, that word is its place in `ranks`.
 */
class Reached {
  readonly ranks = [NaN];
  readonly #width: number;
  #slots = new Uint32Array();
  #capacity = 0;
  #count = 0;

  constructor(width: number) {
    this.#width = width;
    this.#makeRoom(1);
  }

  /** The first word of the slot that has a key, or that would. */
  #slotOf(words: Uint32Array, at: number): number {
    const width = this.#width;
    const slots = this.#slots;
    let hash = 0;
    for (let word = 0; word < width; word++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + word], 0x9e3779b1);
    for (let slot = (((hash >>> 0) / 2 ** 32) * this.#capacity) >>> 0; ; slot++) {
      if (slot === this.#capacity) slot = 0;
      const first = slot * (width + 1);
      let word = 0;
      while (word < width && slots[first + word] === words[at + word]) word++;
      if (word === width || slots[first + width] === 0) return first;
    }
  }

  #set(words: Uint32Array, at: number, content: number): void {
    const first = this.#slotOf(words, at);
    for (let word = 0; word < this.#width; word++) this.#slots[first + word] = words[at + word];
    this.#slots[first + this.#width] = content;
  }

  #makeRoom(more: number): void {
    const width = this.#width;
    const old = this.#slots;
    this.#count += more;
    if (this.#count * SLOTS_PER_KEY <= this.#capacity) return;
    this.#capacity = Math.ceil(Math.max(this.#count * SLOTS_PER_KEY, 1.5 * this.#capacity));
    this.#slots = new Uint32Array(this.#capacity * (width + 1));
    for (let at = 0; at < old.length; at += width + 1)
      if (old[at + width] !== 0) this.#set(old, at, old[at + width]);
  }

  /** Without `values`, the tier is the one in hand. */
  add(tier: KeyTier, values?: TierValues): void {
    const first = this.ranks.length;
    for (const value of values?.palette ?? []) this.ranks.push(value ? rankOf(value) : NaN);
    this.#makeRoom(tier.size);
    const { blockSize } = tier.keys;
    for (let begin = 0; begin < tier.size; begin += blockSize) {
      const keys = tier.block(begin / blockSize);
      for (let at = 0, index = begin; at < keys.length; at += this.#width, index++)
        this.#set(keys, at, values ? first + values.symbols[index] : INNER + index);
    }
  }

  /** The last word of a key's slot. */
  get(words: Uint32Array, at: number): number {
    return this.#slots[this.#slotOf(words, at) + this.#width];
  }
}

/** The most memory that the hash table takes for each key, which is while it grows. */
export function bytesPerKey({ context }: KeyTier): number {
  return 2 * SLOTS_PER_KEY * 4 * (context.rules.width + 1);
}

/** The result adds the position at an index to the graph. A tier's keys are hashed when a move first leads to its level. */
export function keyScanner(
  tier: KeyTier,
  valuesOf: (dependency: KeyTier) => TierValues,
  graph: MarginGraph,
): (index: number) => void {
  const { rules } = tier.context;
  const { width, entries } = rules;
  const { blockSize } = tier.keys;
  const reached = new Reached(width);
  const unread = new Set([tier, ...tier.below]);
  function readLevelOf(at: number): number {
    const level = rules.levelOf(entries.subarray(at, at + width));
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
    let best = count < 0 ? rankOf(marginValue(entries[0] | 0)) : -Infinity;
    for (let move = 0, at = 0; move < count; move++, at += width + 2) {
      const content = reached.get(entries, at) || readLevelOf(at);
      const step = entries[at + width + 1] | 0;
      if (content >= INNER) graph.addInnerMove(content - INNER, step);
      else best = Math.max(best, rankOfMove(reached.ranks[content], step));
    }
    graph.endPosition(best);
  };
}
