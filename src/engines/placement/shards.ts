// A tier of tokens with owners that does not fit in memory. It has no cycles, so there is one round, in which each shard
// reads the next tier a window at a time.
import type { Scratch } from '../../core/store.ts';
import { asRulesTier } from '../../rules/space/space.ts';
import type { ShardedTier, Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { lostScratch, readerOfShards } from '../shard-reader.ts';
import { rangesOfClasses, solveClasses } from './coloured.ts';
import { paletteOf, type PlacementKernel } from './layout.ts';

export async function shardColoured<P>(
  kernel: PlacementKernel,
  task: Task<P>,
  scratch: Scratch,
  shardSize: number,
): Promise<ShardedTier> {
  const tier = asRulesTier(task.tier);
  const { arrangements } = tier.parts[0];
  const next = task.tier.dependencies().at(0);
  const drops = next && { reader: await task.readerOf(next), windowSize: shardSize };
  const scale = ExitScale.of(tier, drops ? [drops.reader] : []);
  const ranges = rangesOfClasses(arrangements, shardSize);
  const starts = ranges.map(([first]) => first * arrangements.inner.size);
  const held = new Uint8Array(starts.at(1) ?? tier.size);
  const nameOf = (shard: number): string => `${shardSize}-${shard}.symbols`;
  return {
    shards: ranges.length,
    isOver: (history) => history.length > 0,
    async work(shard) {
      const symbols = held.subarray(0, tier.size - starts[shard]);
      if (await scratch.read(nameOf(shard), symbols)) return 0;
      kernel.release();
      await solveClasses(kernel, tier, scale, drops, ranges[shard], symbols, (fraction) =>
        task.tick((shard + fraction) / ranges.length),
      );
      await scratch.write(nameOf(shard), symbols);
      return 0;
    },
    result: () =>
      readerOfShards({ palette: paletteOf(scale), size: tier.size }, starts, async (shard, length) => {
        if (!(await scratch.read(nameOf(shard), held.subarray(0, length)))) throw lostScratch(tier.name);
        return held.subarray(0, length);
      }),
  };
}
