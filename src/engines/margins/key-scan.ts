// The moves of tiers whose positions are keys, through the compiled rules.
import type { CompiledRules } from '../../compile/compiled-rules.ts';
import type { TierValues } from '../../core/space.ts';
import { marginValue } from '../../core/value.ts';
import { binaries } from '../../generated/margins-kernel.ts';
import { Scan, type Exports } from '../../generated/margins-layout.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import type { KeyTier } from '../../spaces/keys/key-tier.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Struct } from '../../wasm/struct.ts';
import { rankOf, rankOfMove, type MarginGraph } from './graph.ts';

/** In a slot's content: its key is of the tier in hand, and the other bits are its index. Any other is a place in `ranks`. */
const INNER = -(2 ** 31);
/** So many slots for each key. */
const SLOTS_PER_KEY = 2;
const LIST_BYTES = 2 ** 17;

/** The bytes of a key that are not always 0. */
function usedBytes({ keys }: CompiledRules): number {
  return 4 * Math.max(1, Math.ceil(keys.layout.bits / 32));
}

/** The memory that the hash table takes for each key. */
export function bytesPerKey({ context }: KeyTier): number {
  return SLOTS_PER_KEY * (usedBytes(context.rules) + 4);
}

/** Adds the positions of a list, as the kernel writes it, to a graph. */
function addListed(list: Int32Array, ranks: Float64Array, graph: MarginGraph): void {
  for (let at = 0; at < list.length;) {
    const count = list[at++];
    let best = count < 0 ? rankOf(marginValue(list[at++])) : -Infinity;
    for (const end = at + 2 * count; at < end; at += 2) {
      const content = list[at];
      if (content < 0) graph.addInnerMove(content - INNER, list[at + 1]);
      else {
        const rank = rankOfMove(ranks[content], list[at + 1]);
        best = rank > best ? rank : best;
      }
    }
    graph.endPosition(best);
  }
}

/** It serves the tiers of one game. */
export class KeyScanner {
  readonly rules: CompiledRules;
  readonly #kernel: Kernel<Exports>;
  readonly #scan: Struct<typeof Scan>;
  /** Where the hash table begins. After it comes the block of keys in hand. */
  readonly #floor: number;

  private constructor(rules: CompiledRules, kernel: Kernel<Exports>) {
    const keyBytes = 4 * rules.width;
    this.rules = rules;
    this.#kernel = kernel;
    rules.unit.tables.upload(kernel);
    const free = kernel.allocate(rules.listBytes);
    const list = kernel.allocate(LIST_BYTES + 8 * (MAX_TURNS + 1));
    this.#scan = kernel.allocateStruct(Scan);
    this.#scan.set({
      keyBytes,
      usedBytes: usedBytes(rules),
      entries: kernel.allocate(MAX_TURNS * (keyBytes + 8)),
      free,
      limit: free + rules.listBytes - 4 * rules.unit.stateBytes,
      list,
      listLimit: list + LIST_BYTES,
    });
    this.#floor = kernel.allocate(0);
  }

  static async open(rules: CompiledRules): Promise<KeyScanner> {
    return new KeyScanner(rules, await Kernel.open<Exports>(binaries, { count: 1 }, rules.module(false)));
  }

  /** Makes a hash table of the keys of some tiers, and returns the ranks to which its contents refer. The one in hand has no values. */
  #hash(tiers: ReadonlyMap<KeyTier, TierValues | undefined>): Float64Array {
    const kernel = this.#kernel;
    const slotCount = SLOTS_PER_KEY * [...tiers.keys()].reduce((sum, { size }) => sum + size, 1);
    const bytes = slotCount * (usedBytes(this.rules) + 4);
    const ranks = [NaN];
    kernel.release(this.#floor);
    this.#scan.set({ slots: kernel.allocate(bytes), slotCount });
    new Uint8Array(kernel.buffer, this.#floor, bytes).fill(0);
    for (const [tier, values] of tiers) {
      const first = ranks.length;
      for (const value of values?.palette ?? []) ranks.push(value ? rankOf(value) : NaN);
      const { blockSize } = tier.keys;
      const contents = new Int32Array(Math.min(blockSize, tier.size));
      for (let begin = 0; begin < tier.size; begin += blockSize) {
        const count = Math.min(blockSize, tier.size - begin);
        for (let i = 0; i < count; i++)
          contents[i] = values ? first + values.symbols[begin + i] : INNER + begin + i;
        const keys = kernel.upload(tier.block(begin / blockSize));
        kernel.exports.addKeys(this.#scan.address, keys, kernel.upload(contents), count);
        kernel.release(keys);
      }
    }
    return Float64Array.from(ranks);
  }

  /** The result adds the positions of a range to the graph. A tier's keys are hashed when a move first leads to its level. */
  scanOf(
    tier: KeyTier,
    valuesOf: (dependency: KeyTier) => TierValues,
    graph: MarginGraph,
  ): (begin: number, end: number) => void {
    const kernel = this.#kernel;
    const scan = this.#scan;
    const { width } = this.rules;
    const { blockSize } = tier.keys;
    const hashed = new Map<KeyTier, TierValues | undefined>();
    let ranks = this.#hash(hashed);
    const hashLevelOf = (key: number): void => {
      const level = this.rules.levelOf(new Uint32Array(kernel.buffer, key, width));
      const unread = [tier, ...tier.below].filter((one) => one.level === level && !hashed.has(one));
      if (unread.length === 0)
        throw new Error(`a move from tier ${tier.name} leads to a position that was not found`);
      for (const one of unread) hashed.set(one, one === tier ? undefined : valuesOf(one));
      ranks = this.#hash(hashed);
    };
    return (begin, end) => {
      for (let index = begin; index < end;) {
        const first = index % blockSize;
        const some = tier
          .block((index - first) / blockSize)
          .subarray(width * first, width * (first + end - index));
        const keys = kernel.upload(some);
        for (let done = 0; done < some.length / width;) {
          const listed = kernel.exports.listPositions(
            scan.address,
            keys + 4 * width * done,
            some.length / width - done,
          );
          const list = scan.get('list');
          addListed(new Int32Array(kernel.buffer, list, (scan.get('listEnd') - list) / 4), ranks, graph);
          done += listed;
          index += listed;
          if (scan.get('missing') !== 0) break;
        }
        kernel.release(keys);
        if (scan.get('missing') !== 0) hashLevelOf(scan.get('missing'));
      }
    };
  }
}
