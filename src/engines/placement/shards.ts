// A tier that does not fit in memory. It has no cycles, so there is one round, in which each shard reads the next tier a
// window at a time.
import { allocateSymbols, type Symbols } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import type { ShardedTier, Task } from '../engine.ts';
import { Ledger } from '../ledger.ts';
import { readerOfShards } from '../range-reader.ts';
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
  const ledger = Ledger.ofTier(scratch, tier, shardSize);
  return {
    shards: starts.length,
    isOver: (history) => history.length > 0,
    async work(shard) {
      await ledger.once(`${shard}`, 1, async () => {
        kernel.release();
        await solve(shard, roomFor(shard), (fraction) => tick((shard + fraction) / starts.length));
        await ledger.write(`${shard}.symbols`, roomFor(shard));
        return [lengths[shard]];
      });
      return 0;
    },
    result: () =>
      readerOfShards({ palette, size: tier.size }, starts, (shard) =>
        ledger.read(`${shard}.symbols`, roomFor(shard)),
      ),
  };
}
