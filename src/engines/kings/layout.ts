// What the kernel is given besides the geometry and the moves: the memory of a batch, and values as bytes.
// kernel/layout.ts draws the structs.
import { narrowed, utilityOf } from '../../core/ordering.ts';
import { backUp, type Value } from '../../core/value.ts';
import { Batch, DRAW, SCRATCH_HEAD_BYTES, SOURCE_BYTES } from '../../generated/kings-layout.ts';
import { roundUp } from '../../spaces/kings/board.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';
import { gatesOf, mostMovesOf } from './gates.ts';
import type { KingsKernel } from './geometry.ts';

/** Symbol 0 is a hole, and rounds.ts gives out those from `DECIDED` on. */
export const DRAWN = DRAW;
export const DECIDED = DRAWN + 1;
/** The longest distance that the kernel finds. */
export const MAX_PLIES = 255 - DECIDED;

/**
 * The utility of a move to a position with this value, as a byte. Wins take an odd number of plies and losses an even number,
 * so halving loses nothing. A hole gives 0, which is no move at all.
 */
export function exitByteOf(reached: Value | undefined): number {
  return reached ? 128 + Math.ceil(narrowed(utilityOf(backUp(reached)), MAX_PLIES + 1) / 2) : 0;
}

/** Those of a `ThreadScratch`. */
export function scratchBytesOf({ rules, types, cellSize }: KingsTier): number {
  return (
    SCRATCH_HEAD_BYTES + roundUp(Math.max(cellSize + 16, (1 + mostMovesOf(rules, types)) * SOURCE_BYTES), 64)
  );
}

const CELLS_PER_CHUNK = 16;
const MAX_CHUNKS = 256;

/** A `Batch` in the kernel's memory. */
export interface UploadedBatch {
  readonly address: number;
  readonly cells: readonly number[];
  readonly chunks: number;
  readonly notWon: number;
  readonly losable: number;
  readonly symbols: number;
}

/** `nodes` have their addresses. */
export function uploadBatch(
  kernel: KingsKernel,
  geometry: number,
  tier: KingsTier,
  cells: readonly number[],
  nodes: Int32Array,
  hasOddLosses: boolean,
): UploadedBatch {
  const chunks = Math.min(MAX_CHUNKS, Math.ceil(cells.length / CELLS_PER_CHUNK));
  const perNode = (bytes: number): number => kernel.allocate(2 * cells.length * bytes);
  const { cellSize, rules } = tier;
  const scratchBytes = scratchBytesOf(tier);
  const fields = {
    geometry,
    gates: kernel.upload(gatesOf(rules).bytes),
    cells: cells.length,
    chunks,
    scratches: kernel.allocate(chunks * scratchBytes),
    scratchBytes,
    nodes: kernel.upload(nodes),
    notWon: perNode(cellSize / 8),
    losable: perNode(cellSize / 8),
    evenLosses: perNode(cellSize / 8),
    oddLosses: hasOddLosses ? perNode(cellSize / 8) : 0,
    symbols: perNode(cellSize),
    dues: perNode(roundUp(cellSize / 64, 64)),
    changes: perNode(4),
  };
  return { ...fields, cells, address: kernel.uploadStruct(Batch, fields) };
}
