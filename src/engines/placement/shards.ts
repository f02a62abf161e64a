// A tier that does not fit in memory. It has no cycles, so there is one round, in which each shard reads the next tier a
// window at a time.
import { allocateSymbols, type Symbols } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import type { ShardedTier, Task } from '../engine.ts';
import { bytesOf, lostScratch, readerOfShards } from '../shard-jobs.ts';
import type { Cuts, PlacementKernel } from './layout.ts';

export function inShards<P>(
  kernel: PlacementKernel,
  { tier, tick }: Task<P>,
  { palette, starts, solve }: Cuts,
  scratch: Scratch,
  shardSize: number,
): ShardedTier {
  const lengths = starts.map((start, shard) => (starts[shard + 1] ?? tier.size) - start);
  const held = allocateSymbols(
    palette.length,
    lengths.reduce((a, b) => Math.max(a, b)),
  );
  const roomFor = (shard: number): Symbols => held.subarray(0, lengths[shard]);
  const nameOf = (shard: number): string => `${shardSize}-${shard}.symbols`;
  const load = (shard: number): Promise<boolean> => scratch.read(nameOf(shard), bytesOf(roomFor(shard)));
  return {
    shards: starts.length,
    isOver: (history) => history.length > 0,
    async work(shard) {
      if (await load(shard)) return 0;
      kernel.release();
      await solve(shard, roomFor(shard), (fraction) => tick((shard + fraction) / starts.length));
      await scratch.write(nameOf(shard), bytesOf(roomFor(shard)));
      return 0;
    },
    result: () =>
      readerOfShards({ palette, size: tier.size }, starts, async (shard) => {
        if (await load(shard)) return roomFor(shard);
        throw lostScratch(tier.name);
      }),
  };
}
