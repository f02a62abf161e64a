// The time and memory that a tier takes, and the sizes of the work where its symbols do not fit. kernel/regions.ts says how that is done.
import { LINK_BYTES, Node } from '../../generated/kings-layout.ts';
import { countCells } from '../../spaces/kings/cell-counts.ts';
import type { KingRules } from '../../spaces/kings/rules.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import type { Estimate } from '../engine.ts';
import { hasWanderingPawn } from './batches.ts';

/** A cell's place within its region must fit in twelve bits. */
const MAX_REGION_CELLS = 2 ** 12;
/** A finished batch is kept in blocks of at most so many nodes. */
export const BLOCK_CELLS = 128;
/** This many blocks stay in memory after they are read. */
export const BLOCKS_HELD = 12;
/** Under a longer quiet limit, symbols may take two bytes. */
const LONGEST_NARROW_LIMIT = 125;

/** The number of cells in a region. Each takes about as much working memory as sixteen nodes take as symbols. */
export function regionCells({ cellSize }: KingsTier, shardSize: number): number {
  return Math.max(1, Math.min(MAX_REGION_CELLS, Math.floor(shardSize / cellSize / 16)));
}

/** The list of one node takes at most this. */
export function listBytesOf({ cellSize }: KingsTier): number {
  return 2 * (1 + cellSize);
}

/** The average number of moves that a man has on an empty board, unless they all lead out of its batch. */
function linksOf(rules: KingRules, type: number): number {
  const man = rules.typeOf(type);
  if (man.advance && !man.wanders) return 0;
  return man.routes().reduce((sum, { length }) => sum + length, 0) / rules.board.size;
}

/** For each man, the number of types to which it can be promoted. */
function promotionsOf({ rules, types }: KingsTier): number[] {
  return types.map((type) => rules.typeOf(type).promotions.length);
}

/** This leaves room for the solved nodes to which captures lead. */
const MOST_IN_MEMORY = 0.6 * MAX_ARENA_BYTES;
/** Measured on one core. */
const SECONDS_IN_MEMORY = 2e-8;
/** A byte and three bits for each position of a batch, and a byte for each word. */
const BYTES_PER_POSITION = 1.4;
/** The lists of a node of an ordinary ending. */
const LIST_BYTES_PER_NODE = 410;

/** Undefined if a batch does not fit in one kernel, or the tier in one array. */
export function estimateInMemory(tier: KingsTier, quietLimit = 0): Estimate | undefined {
  const { size, cellSize, rules, types, pawns, placements } = tier;
  const isSliced = pawns.length > 0 && !hasWanderingPawn(tier);
  const cells = isSliced ? rules.board.size ** (types.length - 1) : placements.count;
  // Each move of a pawn, and each promotion, needs a solved node.
  const solved = Math.min(1, pawns.length) + Math.max(0, ...promotionsOf(tier));
  const working = cells * (2 * (cellSize * BYTES_PER_POSITION + LIST_BYTES_PER_NODE) + solved * cellSize);
  // Under a limit there is one more bit, and under a long one the values may be widened to two bytes.
  const oddLosses = quietLimit ? working / 12 : 0;
  if (Math.max(size, working + oddLosses) > MOST_IN_MEMORY) return undefined;
  const widened = quietLimit > LONGEST_NARROW_LIMIT ? 2 * size : 0;
  return { seconds: size * SECONDS_IN_MEMORY, bytes: size + working + oddLosses + widened };
}

/** For each cell of a region, so many nodes: its symbols while it is prepared, and the solved nodes to which its exits lead. */
const NODES_PER_REGION_CELL = 12;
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
export function estimateInRegions(tier: KingsTier, shardSize: number, quietLimit = 0): Estimate | undefined {
  const { size, cellSize, rules, types, pawns, placements, endings } = tier;
  const region = regionCells(tier, shardSize);
  const slices = hasWanderingPawn(tier) ? 1 : countCells(rules, pawns, placements.symmetries);
  // A slice has a cell for each placement of the pieces, and again for each pawn that can be captured en passant.
  const batch = pawns.length > 0 ? region + (pawns.length * placements.count) / slices : placements.count;
  const links = types.reduce((sum, type) => sum + linksOf(rules, type), 0);
  const perCell = ((quietLimit ? 4 : 3) * cellSize) / 8 + 2 * (Node.bytes + 4) + links * LINK_BYTES;
  const nodes = promotionsOf(tier).reduce((sum, count) => sum + count, NODES_PER_REGION_CELL);
  const kernel = batch * perCell + region * (listBytesOf(tier) + nodes * cellSize);
  if (kernel > MAX_ARENA_BYTES) return undefined;
  const below = tier.dependencies().reduce((sum, dependency) => sum + dependency.size, 0);
  const width = quietLimit > LONGEST_NARROW_LIMIT ? 2 : 1;
  const sources =
    pawns.length > 0
      ? BYTES_PER_INDEX_READ * below + 2 * BLOCKS_HELD * Math.min(region, BLOCK_CELLS) * cellSize
      : (quietLimit ? 2 : 1) * below;
  const index =
    endings.placementBytesUpTo(tier) + BYTES_PER_CELL * placements.count + BYTES_PER_SLICE * slices;
  return {
    seconds: size * SECONDS_PER_POSITION * (batch > CACHED_CELLS ? LARGE_BATCH_FACTOR : 1),
    bytes: SPARE_BYTES + kernel + sources + index,
    shardSize,
    scratchBytes: 2 * batch * cellSize * SCRATCH_BYTES_PER_POSITION + (pawns.length > 0 ? width * size : 0),
  };
}
