// Solves an ending without holding its symbols. One without pawns is a single batch, with a job for each winner.
import { allocateSymbols, readAll, readerOf, type Tier, type TierReader } from '../../core/space.ts';
import { hasPawns } from '../../games/chess/material.ts';
import { CELL_SIZE, type ChessTier } from '../../games/chess/space.ts';
import { binaries } from '../../generated/chess-kernel.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import type { ShardedTier, Solver, Task } from '../engine.ts';
import { batchesOf, placesIn } from './batches.ts';
import { uploadGeometry, type ChessKernel } from './layout.ts';
import { PawnShards } from './pawn-shards.ts';
import { regionCells } from './regions.ts';
import { TO_ANY_MATE, toReset } from './rounds.ts';
import { FinishedLists, solveWinner, type BatchWork, type Sources } from './winner-job.ts';

/** Each job returns its greatest code, and Black's is multiplied by this. */
const CODE_RANGE = 2 ** 16;

/** Holds the codes of one side and region at a time. */
function readerOfLists(work: BatchWork, lastCode: number): TierReader {
  const { tier, schedule, cells } = work;
  const [palette, lists] = [schedule.paletteUpTo(lastCode), new FinishedLists(work)];
  let held: { first: number; codes: Uint16Array } | undefined;
  let symbols = allocateSymbols(palette.length, 0);

  async function read(begin: number, end: number): ReturnType<TierReader['read']> {
    if (symbols.length < end - begin) symbols = allocateSymbols(palette.length, end - begin);
    for (let at = begin; at < end;) {
      const node = Math.floor(at / CELL_SIZE);
      const [side, region] = [
        Math.floor(node / cells.length),
        Math.floor((node % cells.length) / work.regionCells),
      ];
      const first = tier.firstIndexOf(side, region * work.regionCells);
      if (held?.first !== first) held = { first, codes: await lists.codesOf(side, region) };
      const piece = held.codes.subarray(at - first, end - first);
      symbols.set(piece, at - begin);
      at += piece.length;
    }
    return symbols.subarray(0, end - begin);
  }
  return { palette, size: tier.size, read };
}

/** Captures are scattered over small tiers, so without pawns those are read `whole`. */
async function sourcesOf<P>(task: Task<P>, whole: boolean): Promise<Sources> {
  const sources = new Map<ChessTier, TierReader>();
  for (const one of task.tier.dependencies()) {
    const reader = await task.readerOf(one);
    sources.set(one as Tier as ChessTier, whole ? readerOf(await readAll(reader)) : reader);
  }
  return sources;
}

function byWinners<P>(work: BatchWork, task: Task<P>): ShardedTier {
  return {
    shards: 2,
    isOver: (history) => history.length > 0,
    async work(winner) {
      const tick = (share: number): Promise<void> => task.tick((winner + share) / 2);
      return (await solveWinner(work, winner, () => sourcesOf(task, true), tick)) * CODE_RANGE ** winner;
    },
    result: ([sum]) => readerOfLists(work, Math.max(sum % CODE_RANGE, Math.floor(sum / CODE_RANGE))),
  };
}

export async function openRegionSolver(threads: Threads): Promise<Solver> {
  const kernel: ChessKernel = await Kernel.open(binaries, threads);
  const geometry = uploadGeometry(kernel);
  return {
    solve: () => Promise.resolve(undefined),
    async shard(task, scratch, shardSize) {
      kernel.pool.startWorkers();
      const [tier, most] = [task.tier as Tier as ChessTier, regionCells(shardSize)];
      const schedule = task.quietLimit ? toReset(task.quietLimit) : TO_ANY_MATE;
      const batches = batchesOf(tier, most);
      const work = {
        kernel,
        geometry,
        tier,
        schedule,
        scratch,
        regionCells: most,
        places: placesIn(tier, batches),
      };
      return hasPawns(tier.material)
        ? new PawnShards(work, batches, await sourcesOf(task, false), task.tick)
        : byWinners({ ...work, number: 0, cells: batches[0].cells }, task);
    },
    close: () => kernel.pool.close(),
  };
}
