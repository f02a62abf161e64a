// Solves a tier that does not fit in memory, round by round and shard by shard.
import { StoreError, type FractionTick, type Scratch } from '../core/store.ts';
import { runRounds, type ShardedTier, type Solver, type Task } from '../engines/engine.ts';
import type { TierCache } from './tier-cache.ts';

const SIZE_FILE = 'shard-size';

/** How often a tier may be begun again, because its scratch files were damaged or another process cleared them. */
const MAX_RESTARTS = 3;

async function sizeIn(scratch: Scratch): Promise<number | undefined> {
  const size = new Float64Array(1);
  return (await scratch.read(SIZE_FILE, new Uint8Array(size.buffer))) ? size[0] : undefined;
}

/** The size of shard to use. That of an earlier run or another process is kept if it is no larger, so that their work counts. */
async function resumedSize(scratch: Scratch, shardSize: number): Promise<number> {
  const size = await sizeIn(scratch);
  if (size !== undefined && size <= shardSize) return size;
  await scratch.remove();
  await scratch.write(SIZE_FILE, new Uint8Array(Float64Array.of(shardSize).buffer));
  return shardSize;
}

/**
 * The meaning of a shard's bytes depends on the palettes of the dependencies, so every process and every later run must see the
 * same palettes. One in memory may have unused values that the stored one lacks, so only the stored ones are read.
 */
function readingStored<P>(task: Task<P>, cache: TierCache<P>): Task<P> {
  return { ...task, readerOf: (dependency) => cache.storedReader(dependency) };
}

/** Stores a tier whose rounds are over, which clears its scratch files. False if the engine could not hold its values. */
async function storeShards<P>(
  sharded: ShardedTier,
  history: readonly number[],
  { tier }: Task<P>,
  cache: TierCache<P>,
  tick: FractionTick,
): Promise<boolean> {
  const values = await sharded.result(history);
  const scratch = cache.disk!.scratch(tier)!;
  if (values && !(await cache.offload(tier, values, tick)))
    throw new StoreError(
      'not-saved',
      `tier ${tier.name} does not fit in memory, and the table directory does not take it.`,
    );
  if (!values) await scratch.remove();
  return values !== undefined;
}

/** Solves and stores a tier, skipping the jobs that an earlier run has done. False if the engine cannot hold the tier. */
export async function solveInShards<P>(
  solver: Solver,
  task: Task<P>,
  shardSize: number,
  cache: TierCache<P>,
  tick: FractionTick,
): Promise<boolean> {
  const scratch = cache.disk?.scratch(task.tier);
  if (!scratch) return false;
  for (let restarts = 0; ; restarts++) {
    let size: number | undefined;
    try {
      size = await resumedSize(scratch, shardSize);
      const sharded = await solver.shard!(readingStored(task, cache), scratch, size);
      return (
        sharded !== undefined && (await storeShards(sharded, await runRounds(sharded), task, cache, tick))
      );
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      // Another process clears the files when it has stored the tier, or to make smaller shards.
      if (await cache.findAgain(task.tier)) return scratch.remove().then(() => true);
      const isDisturbed = size === undefined || (await sizeIn(scratch)) !== size;
      if (restarts === MAX_RESTARTS || (!isDisturbed && error.code !== 'lost-scratch')) throw error;
      if (isDisturbed) continue;
      cache.warn(`${error.message} The tier is begun again.`);
      await scratch.remove();
    }
  }
}

/** A tier whose jobs are dealt out to several processes. */
export interface DealtTier {
  readonly sharded: ShardedTier;
  /** As `storeShards`. */
  store(history: readonly number[]): Promise<boolean>;
  close(): void;
}

/**
 * Opens a tier for a cluster's jobs. Undefined if the engine cannot hold it. A job that finds damaged files clears them
 * all, so that the next run begins afresh.
 */
export async function shareShards<P>(
  solver: Solver,
  task: Task<P>,
  shardSize: number,
  cache: TierCache<P>,
): Promise<DealtTier | undefined> {
  const scratch = cache.disk?.scratch(task.tier);
  const sharded = scratch && (await solver.shard!(readingStored(task, cache), scratch, shardSize));
  if (!sharded) {
    solver.close();
    return undefined;
  }
  async function clear(error: unknown): Promise<never> {
    if (error instanceof StoreError && error.code === 'lost-scratch') await scratch!.remove();
    throw error;
  }
  return {
    sharded: {
      shards: sharded.shards,
      isOver: (history) => sharded.isOver(history),
      work: (shard, history) => sharded.work(shard, history).catch(clear),
      result: (history) => sharded.result(history),
    },
    store: (history) => storeShards(sharded, history, task, cache, task.tick).catch(clear),
    close: () => solver.close(),
  };
}
