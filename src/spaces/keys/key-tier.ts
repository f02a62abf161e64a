// A tier whose index is the rank of a position's key among the keys that were found.
import type { Tier } from '../../core/space.ts';
import { KEYS_PER_BLOCK, type FractionTick, type StoredKeyList } from '../../core/store.ts';
import type { Position } from '../../program/program.ts';
import { SIDE } from '../../compile/compilation.ts';
import type { CompiledRules } from '../../compile/compiled-rules.ts';

/** How many of the keys from `begin` to `end` are at most `key`, counted from the list's start. */
function countAtMost(keys: Uint32Array, key: Uint32Array, begin: number, end: number): number {
  const width = key.length;
  while (begin < end) {
    const middle = (begin + end) >>> 1;
    let word = width - 1;
    while (word > 0 && keys[middle * width + word] === key[word]) word--;
    if (keys[middle * width + word] <= key[word]) begin = middle + 1;
    else end = middle;
  }
  return begin;
}

/** How many of some sorted keys come before those with the second player to move. */
export function firstPlayersKeys({ width, keys: { layout } }: CompiledRules, keys: Uint32Array): number {
  const side = layout.fields.find(({ field }) => field === SIDE);
  if (!side) return keys.length / width;
  const greatest = new Uint32Array(width).fill(2 ** 32 - 1, 0, side.at >> 5);
  greatest[side.at >> 5] = 2 ** (side.at % 32) - 1;
  return countAtMost(keys, greatest, 0, keys.length / width);
}

/** Keys that are in memory, as a list. */
export function keyListOf(keys: Uint32Array, width: number): StoredKeyList {
  const blockNow = (number: number): Uint32Array =>
    keys.subarray(number * KEYS_PER_BLOCK * width, (number + 1) * KEYS_PER_BLOCK * width);
  const size = keys.length / width;
  const firstKeys = new Uint32Array(Math.ceil(size / KEYS_PER_BLOCK) * width).map(
    (_, word) => keys[(word - (word % width)) * KEYS_PER_BLOCK + (word % width)],
  );
  return { size, blockSize: KEYS_PER_BLOCK, firstKeys, blockNow, block: async (number) => blockNow(number) };
}

/** The blocks that some tiers have read, and can read again. Beyond its capacity the oldest are dropped. */
export class HeldBlocks {
  readonly #held = new Set<{
    readonly blocks: (Uint32Array | undefined)[];
    readonly number: number;
    readonly bytes: number;
  }>();
  #room: number;

  constructor(bytes: number) {
    this.#room = bytes;
  }

  add(blocks: (Uint32Array | undefined)[], number: number, block: Uint32Array): Uint32Array {
    this.#room -= block.byteLength;
    for (const oldest of this.#room < 0 ? this.#held : []) {
      this.#held.delete(oldest);
      oldest.blocks[oldest.number] = undefined;
      if ((this.#room += oldest.bytes) >= 0) break;
    }
    this.#held.add({ blocks, number, bytes: block.byteLength });
    return (blocks[number] = block);
  }
}

/** What the tiers of one search share. */
export interface KeyContext {
  readonly rules: CompiledRules;
  readonly held: HeldBlocks;
  readonly hasDisk: boolean;
  /** Whether the search has left its graph in memory. */
  hasGraph(): boolean;
}

export class KeyTier implements Tier<Position> {
  readonly structure = { kind: 'keys' };
  readonly context: KeyContext;
  readonly name: string;
  readonly level: number;
  readonly size: number;
  readonly indexBytes: number;
  readonly below: KeyTier[] = [];
  readonly #definition: string | undefined;
  #keys: StoredKeyList;
  #blocks: (Uint32Array | undefined)[] = [];
  #isChecked = false;

  constructor(context: KeyContext, name: string, level: number, keys: StoredKeyList, definition?: string) {
    this.context = context;
    this.name = name;
    this.level = level;
    this.#definition = definition;
    this.#keys = keys;
    this.size = keys.size;
    this.indexBytes = 4 * context.rules.width * keys.size;
  }

  definition(): string | undefined {
    return this.#definition;
  }

  dependencies(): readonly KeyTier[] {
    return this.below;
  }

  get keys(): StoredKeyList {
    return this.#keys;
  }

  /** The same keys, from another place. */
  adopt(keys: StoredKeyList): void {
    [this.#keys, this.#blocks] = [keys, []];
  }

  /** The number of the block in which a key would be. */
  blockOf(key: Uint32Array): number {
    const { firstKeys } = this.#keys;
    return Math.max(0, countAtMost(firstKeys, key, 0, firstKeys.length / key.length) - 1);
  }

  /** It must have been fetched. */
  block(number: number): Uint32Array {
    return this.#blocks[number] ?? this.context.held.add(this.#blocks, number, this.#keys.blockNow!(number));
  }

  /** Makes sure of the block in which a key would be, or with no key of all blocks. */
  async fetch(key?: Uint32Array, tick?: FractionTick): Promise<void> {
    const keys = this.#keys;
    if (key && keys.blockNow) return void this.block(this.blockOf(key));
    if (this.#isChecked) return;
    if (keys.blockNow) await keys.check?.(tick);
    const count = keys.blockNow ? 0 : Math.ceil(this.size / keys.blockSize);
    for (const number of key ? [this.blockOf(key)] : Array(count).keys()) {
      this.#blocks[number] ??= await keys.block(number);
      await tick?.(number / count);
    }
    this.#isChecked ||= !key;
  }

  /** -1 for a key that the tier lacks. Its block must have been fetched. */
  find(key: Uint32Array): number {
    const number = this.blockOf(key);
    const keys = this.block(number);
    const place = countAtMost(keys, key, 0, keys.length / key.length) - 1;
    for (let word = 0; word < key.length; word++)
      if (place < 0 || keys[place * key.length + word] !== key[word]) return -1;
    return number * this.#keys.blockSize + place;
  }

  indexOf(position: Position): number {
    return this.find(this.context.rules.keyOf(position));
  }

  /** The state of an index. It lasts until the next use of the rules. */
  stateAt(index: number): Uint32Array {
    const { blockSize } = this.#keys;
    return this.context.rules.stateAt(this.block(Math.floor(index / blockSize)), index % blockSize);
  }

  positionAt(index: number): Position {
    return this.context.rules.codec.read(this.stateAt(index));
  }
}

/**
 * Looks up ascending keys, and reads only the blocks in which they would be. For each such block, `visit` gets the range of its
 * indexes, the number of the first of those keys, and for each of them its place in the block or -1.
 */
export async function findAscending(
  tier: KeyTier,
  keys: Uint32Array,
  visit: (range: [number, number], first: number, places: Int32Array) => Promise<void>,
): Promise<void> {
  const [{ width }, { blockSize, firstKeys }] = [tier.context.rules, tier.keys];
  const [count, keyAt] = [
    keys.length / width,
    (list: Uint32Array, i: number) => list.subarray(i * width, (i + 1) * width),
  ];
  for (let first = 0; first < count;) {
    const number = tier.blockOf(keyAt(keys, first));
    const [block, next] = [await tier.keys.block(number), keyAt(firstKeys, number + 1)];
    let end = next.length > 0 ? countAtMost(keys, next, first, count) : count;
    if (tier.blockOf(keyAt(keys, end - 1)) > number) end--;
    const places = placesIn(block, keys.subarray(first * width, end * width), width);
    await visit([number * blockSize, number * blockSize + block.length / width], first, places);
    first = end;
  }
}

function placesIn(block: Uint32Array, keys: Uint32Array, width: number): Int32Array {
  const places = new Int32Array(keys.length / width).fill(-1);
  for (let [i, j] = [0, 0]; i < keys.length && j < block.length;) {
    let word = width - 1;
    while (word > 0 && keys[i + word] === block[j + word]) word--;
    const order = keys[i + word] - block[j + word];
    if (order === 0) places[i / width] = j / width;
    if (order <= 0) i += width;
    if (order >= 0) j += width;
  }
  return places;
}
