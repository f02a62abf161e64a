// The sizes of the work on a tier that is too large for its symbols to be in memory. kernel/regions.ts says how it is done.
import { RAYS } from '../../games/chess/men.ts';
import { CELL_SIZE, type ChessTier } from '../../games/chess/space.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import type { Estimate } from '../engine.ts';

/** A place in a region has twelve bits. */
export const MAX_REGION_CELLS = 2 ** 12;
export const CELLS_PER_PART = 64;
export const SET_BYTES = CELL_SIZE / 8;
export const LIST_BYTES = 2 * (1 + CELL_SIZE);
export const LINK_BYTES = 6;

/** A cell of a region takes as much memory as some sixteen nodes of a shard would. */
export function regionCells(shardSize: number): number {
  return Math.max(1, Math.min(MAX_REGION_CELLS, Math.floor(shardSize / CELL_SIZE / 16)));
}

/** On an empty board, on average. */
function movesOf(man: number): number {
  return RAYS.slice(man, man + 64).reduce((sum, rays) => sum + rays.flat().length, 0) / 64;
}

/** For each cell of a region: its lists, its symbols while it is prepared, and the solved nodes to which its exits lead. */
const REGION_BYTES_PER_CELL = LIST_BYTES + 12 * CELL_SIZE;
const SECONDS_PER_POSITION = 1e-7;
/** Two bytes for each exit and each decided position, where most positions are both. */
const SCRATCH_BYTES_PER_POSITION = 2.5;

/** Undefined if the sets do not fit in one kernel. */
export function estimateInRegions(
  tier: ChessTier,
  shardSize: number,
  hasOddLosses: boolean,
): Estimate | undefined {
  const { size, men, placements } = tier;
  const links = men.reduce((sum, man) => sum + movesOf(man), 0);
  const perCell = (hasOddLosses ? 4 : 3) * SET_BYTES + 2 * (32 + 4) + links * LINK_BYTES;
  const kernel = placements.codes.length * perCell + regionCells(shardSize) * REGION_BYTES_PER_CELL;
  const below = tier.dependencies().reduce((sum, dependency) => sum + dependency.size, 0);
  const index = placements.locations.byteLength + 16 * placements.codes.length;
  if (kernel > MAX_ARENA_BYTES) return undefined;
  return {
    seconds: size * SECONDS_PER_POSITION,
    bytes: kernel + (hasOddLosses ? 2 : 1) * below + index,
    shardSize,
    scratchBytes: size * SCRATCH_BYTES_PER_POSITION,
  };
}
