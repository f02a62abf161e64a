// A tier whose index is the rank of a position's key among the keys that were found.
import type { Tier } from '../../core/space.ts';
import type { StoredKeyList } from '../../core/store.ts';
import type { PiecePosition } from '../../rules/pieces/ruleset.ts';
import { SIDE } from './code/program.ts';
import type { CompiledRules } from './compiled-rules.ts';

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
  const side = layout.extras.find(({ field }) => field === SIDE);
  if (!side) return keys.length / width;
  const greatest = new Uint32Array(width).fill(2 ** 32 - 1, 0, side.at >> 5);
  greatest[side.at >> 5] = 2 ** (side.at % 32) - 1;
  return countAtMost(keys, greatest, 0, keys.length / width);
}

export class KeyTier implements Tier<PiecePosition> {
  readonly structure = { kind: 'keys' };
  readonly name: string;
  readonly level: number;
  readonly size: number;
  readonly indexBytes: number;
  readonly below: KeyTier[] = [];
  /** In ascending order. Those of a stored list are 0 until their block has been fetched. */
  keys: Uint32Array;
  readonly #rules: CompiledRules;
  readonly #definition: string | undefined;
  #stored: StoredKeyList | undefined;
  readonly #fetched = new Set<number>();

  constructor(
    rules: CompiledRules,
    name: string,
    level: number,
    keys: Uint32Array | StoredKeyList,
    definition?: string,
  ) {
    this.name = name;
    this.level = level;
    this.#rules = rules;
    this.#definition = definition;
    this.#stored = keys instanceof Uint32Array ? undefined : keys;
    this.keys = keys instanceof Uint32Array ? keys : new Uint32Array(keys.size * rules.width);
    this.size = this.keys.length / rules.width;
    this.indexBytes = this.keys.byteLength;
  }

  definition(): string | undefined {
    return this.#definition;
  }

  dependencies(): readonly KeyTier[] {
    return this.below;
  }

  /** The keys have been found again, and nothing more is read. */
  adopt(keys: Uint32Array): void {
    [this.keys, this.#stored] = [keys, undefined];
  }

  #blockOf({ firstKeys }: StoredKeyList, key: Uint32Array): number {
    return Math.max(0, countAtMost(firstKeys, key, 0, firstKeys.length / key.length) - 1);
  }

  /** Reads the block in which a key would be, or with no key all blocks. */
  async fetch(key?: Uint32Array, tick?: (fraction: number) => Promise<void>): Promise<void> {
    const stored = this.#stored;
    if (!stored) return;
    const blocks = Math.ceil(this.size / stored.blockSize);
    const first = key ? this.#blockOf(stored, key) : 0;
    for (let block = first; block < (key ? first + 1 : blocks); block++) {
      if (this.#fetched.has(block)) continue;
      this.keys.set(await stored.block(block), block * stored.blockSize * this.#rules.width);
      this.#fetched.add(block);
      await tick?.(block / blocks);
    }
    if (this.#fetched.size === blocks) this.#stored = undefined;
  }

  /** -1 for a key that the tier lacks. Its block must have been fetched. */
  find(key: Uint32Array): number {
    const [keys, stored] = [this.keys, this.#stored];
    const begin = stored ? this.#blockOf(stored, key) * stored.blockSize : 0;
    const index =
      countAtMost(keys, key, begin, stored ? Math.min(this.size, begin + stored.blockSize) : this.size) - 1;
    for (let word = 0; word < key.length; word++)
      if (index < begin || keys[index * key.length + word] !== key[word]) return -1;
    return index;
  }

  indexOf(position: PiecePosition): number {
    return this.find(this.#rules.keyOf(position));
  }

  positionAt(index: number): PiecePosition {
    return this.#rules.positionAt(this.keys, index);
  }
}
