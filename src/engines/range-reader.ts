// Reads any range of a tier whose symbols are kept in blocks, of which only one is in memory at a time.
import { allocateSymbols, type Symbols, type TierReader } from '../core/space.ts';

/** The symbols of some consecutive indexes. */
export interface Block {
  readonly first: number;
  readonly symbols: Symbols;
}

type Shape = Pick<TierReader, 'palette' | 'size'>;

/** `load` gives the block that holds an index. It may reuse the memory of the block that it gave before. */
export function readerOfBlocks(
  { palette, size }: Shape,
  load: (index: number) => Promise<Block>,
): TierReader {
  let held: Block | undefined;
  let range = allocateSymbols(palette.length, 0);
  async function read(begin: number, end: number): Promise<Symbols> {
    if (range.length < end - begin) range = allocateSymbols(palette.length, end - begin);
    for (let at = begin; at < end;) {
      if (!held || at < held.first || at >= held.first + held.symbols.length) {
        // A load that fails may already have overwritten the block that was held.
        held = undefined;
        held = await load(at);
      }
      const some = held.symbols.subarray(at - held.first, end - held.first);
      range.set(some, at - begin);
      at += some.length;
    }
    return range.subarray(0, end - begin);
  }
  return { palette, size, read };
}

/** The same, where the blocks are shards that begin at the indexes `starts`. */
export function readerOfShards(
  shape: Shape,
  starts: readonly number[],
  load: (shard: number, length: number) => Promise<Symbols>,
): TierReader {
  return readerOfBlocks(shape, async (index) => {
    const shard = starts.findLastIndex((start) => start <= index);
    const first = starts[shard];
    return { first, symbols: await load(shard, (starts[shard + 1] ?? shape.size) - first) };
  });
}
