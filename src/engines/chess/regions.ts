// The sizes of the work on a tier that is too large for its symbols to be in memory. kernel/regions.ts says how it is done.
import { PAWN, RAYS, roleOf } from '../../games/chess/men.ts';
import { countOrdinaryCells } from '../../games/chess/cell-counts.ts';
import { CELL_SIZE, type ChessTier } from '../../games/chess/space.ts';
import { LIST_BYTES, SET_BYTES } from '../../generated/chess-layout.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import type { Estimate } from '../engine.ts';

/** A cell's place within its region must fit in twelve bits. */
const MAX_REGION_CELLS = 2 ** 12;
export const LINK_BYTES = 6;
/** A finished batch is kept in blocks of at most so many nodes. */
export const BLOCK_CELLS = 128;
/** This many blocks stay in memory after they are read. */
export const BLOCKS_HELD = 12;
/** Under a longer quiet limit, symbols may take two bytes. */
export const LONGEST_NARROW_LIMIT = 125;

/** The number of cells in a region. Each takes about as much working memory as sixteen nodes take as symbols. */
export function regionCells(shardSize: number): number {
  return Math.max(1, Math.min(MAX_REGION_CELLS, Math.floor(shardSize / CELL_SIZE / 16)));
}

/** The average number of moves that a man has on an empty board. */
function movesOf(man: number): number {
  return RAYS.slice(man, man + 64).reduce((sum, rays) => sum + rays.flat().length, 0) / 64;
}

/** For each cell of a region: its lists, its symbols while it is prepared, and the solved nodes to which its exits lead. */
const REGION_BYTES_PER_CELL = LIST_BYTES + 12 * CELL_SIZE;
/** A pawn that is about to promote adds to those nodes. */
const REGION_BYTES_PER_PAWN = 4 * CELL_SIZE;
/** The lists of the batches. */
const BYTES_PER_CELL = 32;
const BYTES_PER_SLICE = 256;
/** A stored tier that is read keeps a note of each of its blocks. */
const BYTES_PER_INDEX_READ = 1 / 1024;
/** Listing nodes makes the heap grow, and reading leaves buffers for the collector. */
const SPARE_BYTES = 2 ** 25;
/** Measured on one core. */
const SECONDS_PER_POSITION = 4e-8;
/** A batch with more cells than this outgrows the processor's cache, and is slower by the factor below. */
const CACHED_CELLS = 2 ** 16;
const LARGE_BATCH_FACTOR = 2.5;
/** Two bytes for each exit and each decided position, where most positions are both. */
const SCRATCH_BYTES_PER_POSITION = 2.5;

/** Undefined if the sets of a batch do not fit in one kernel. */
export function estimateInRegions(tier: ChessTier, shardSize: number, quietLimit = 0): Estimate | undefined {
  const { size, men, placements, space } = tier;
  const pawns = men.filter((man) => roleOf(man) === PAWN);
  const pieces = men.filter((man) => roleOf(man) !== PAWN);
  const region = regionCells(shardSize);
  const slices = countOrdinaryCells(pawns);
  // A slice has a cell for each placement of the pieces, and again for each pawn that can be captured en passant.
  const batch = pawns.length > 0 ? region + (pawns.length * placements.count) / slices : placements.count;
  const links = pieces.reduce((sum, man) => sum + movesOf(man), 0);
  const perCell = (quietLimit ? 4 : 3) * SET_BYTES + 2 * (32 + 4) + links * LINK_BYTES;
  const kernel = batch * perCell + region * (REGION_BYTES_PER_CELL + pawns.length * REGION_BYTES_PER_PAWN);
  if (kernel > MAX_ARENA_BYTES) return undefined;
  const below = tier.dependencies().reduce((sum, dependency) => sum + dependency.size, 0);
  const width = quietLimit > LONGEST_NARROW_LIMIT ? 2 : 1;
  const sources =
    pawns.length > 0
      ? BYTES_PER_INDEX_READ * below + 2 * BLOCKS_HELD * Math.min(region, BLOCK_CELLS) * CELL_SIZE
      : (quietLimit ? 2 : 1) * below;
  const index = space.placementBytesUpTo(tier) + BYTES_PER_CELL * placements.count + BYTES_PER_SLICE * slices;
  return {
    seconds: size * SECONDS_PER_POSITION * (batch > CACHED_CELLS ? LARGE_BATCH_FACTOR : 1),
    bytes: SPARE_BYTES + kernel + sources + index,
    shardSize,
    scratchBytes: 2 * batch * CELL_SIZE * SCRATCH_BYTES_PER_POSITION + (pawns.length > 0 ? width * size : 0),
  };
}
