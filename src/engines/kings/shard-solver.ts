// Solves an ending without holding its symbols. One without pawns is a single batch, with a job for each winner.
import { readAll, readerOf, type TierReader } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';
import type { ShardedTier, Task } from '../engine.ts';
import { Ledger } from '../ledger.ts';
import { readerOfBlocks } from '../range-reader.ts';
import { batchesOf, placesIn } from './batches.ts';
import type { KingsKernel } from './geometry.ts';
import { PawnShards } from './pawn-shards.ts';
import { regionCells } from './estimates.ts';
import { TO_ANY_MATE, toReset } from './rounds.ts';
import { kingsTierOf } from './tiers.ts';
import { FinishedLists, solveWinner, type BatchWork, type Sources } from './winner-job.ts';

/** A round's history is a sum. So that both jobs' greatest symbols can be read from it, Black's is multiplied by this. */
const SYMBOL_RANGE = 2 ** 16;

/** A block is one side's nodes of one region. */
function readerOfLists(work: BatchWork, lastSymbol: number): TierReader {
  const { tier, schedule, cells } = work;
  const lists = new FinishedLists(work);
  return readerOfBlocks({ palette: schedule.paletteUpTo(lastSymbol), size: tier.size }, async (index) => {
    const node = Math.floor(index / tier.cellSize);
    const side = Math.floor(node / cells.length);
    const region = Math.floor((node % cells.length) / work.regionCells);
    return {
      first: tier.firstIndexOf(side, region * work.regionCells),
      symbols: await lists.symbolsOf(side, region),
    };
  });
}

/** Without pawns, the captures lead all over tiers that are small, so those tiers are read `whole`. */
async function sourcesOf<P>(task: Task<P>, whole: boolean): Promise<Sources> {
  const sources = new Map<KingsTier, TierReader>();
  for (const one of task.tier.dependencies()) {
    const reader = await task.readerOf(one);
    sources.set(kingsTierOf(one), whole ? readerOf(await readAll(reader)) : reader);
  }
  return sources;
}

function byWinners<P>(work: BatchWork, task: Task<P>): ShardedTier {
  return {
    shards: 2,
    isOver: (history) => history.length > 0,
    async work(winner) {
      const tick = (share: number): Promise<void> => task.tick((winner + share) / 2);
      return (await solveWinner(work, winner, () => sourcesOf(task, true), tick)) * SYMBOL_RANGE ** winner;
    },
    result: ([sum]) => readerOfLists(work, Math.max(sum % SYMBOL_RANGE, Math.floor(sum / SYMBOL_RANGE))),
  };
}

export async function inShards<P>(
  kernel: KingsKernel,
  task: Task<P>,
  scratch: Scratch,
  shardSize: number,
): Promise<ShardedTier> {
  kernel.pool.startWorkers();
  const tier = kingsTierOf(task.tier);
  const cells = regionCells(tier, shardSize);
  const batches = batchesOf(tier, cells);
  const work = {
    kernel,
    tier,
    schedule: task.quietLimit ? toReset(task.quietLimit) : TO_ANY_MATE,
    ledger: Ledger.ofTier(scratch, task.tier, cells),
    regionCells: cells,
    places: placesIn(tier, batches),
  };
  return tier.pawns.length > 0
    ? new PawnShards(work, batches, await sourcesOf(task, false), task.tick)
    : byWinners({ ...work, number: 0, cells: batches[0].cells }, task);
}
