// A *slice* is the positions with one arrangement of the pawns. Only a capture or a pawn move leaves it, so an ending is solved
// in batches of slices, from the most advanced pawns backward.
import { colourOf, PAWN, rankFor, roleOf, squareOf } from '../../games/chess/men.ts';
import type { ChessTier } from '../../games/chess/space.ts';

/** The cells of one or more slices. No move leads between batches of the same advance. */
export interface CellBatch {
  /** The ranks that the pawns have covered. */
  readonly advance: number;
  readonly cells: number[];
}

function slicesOf({ men, placements }: ChessTier): CellBatch[] {
  const pawns = men.filter((man) => roleOf(man) === PAWN).length;
  const slices = new Map<number, CellBatch>();
  placements.codes.forEach((code, cell) => {
    // Pawns are the first digits of a code.
    const pawnCode = code >> placements.shiftOf(pawns - 1);
    if (!slices.has(pawnCode)) {
      const ranks = placements.place(men, cell).map((man) => rankFor(colourOf(man), squareOf(man)));
      slices.set(pawnCode, {
        advance: ranks.slice(0, pawns).reduce((sum, rank) => sum + rank, 0),
        cells: [],
      });
    }
    slices.get(pawnCode)!.cells.push(cell);
  });
  return [...slices.values()];
}

/** Slices are joined until a batch has `enough` cells. Every pawn move leads to an earlier batch. */
export function batchesOf(tier: ChessTier, enough: number): CellBatch[] {
  const batches: CellBatch[] = [];
  for (const slice of slicesOf(tier).sort((a, b) => b.advance - a.advance)) {
    const last = batches.at(-1);
    if (last?.advance === slice.advance && last.cells.length < enough)
      for (const cell of slice.cells) last.cells.push(cell);
    else batches.push(slice);
  }
  return batches;
}

/** For each cell of a tier, its place in its batch. */
export function placesIn({ placements }: ChessTier, batches: readonly CellBatch[]): Int32Array {
  const places = new Int32Array(placements.count);
  for (const { cells } of batches) cells.forEach((cell, place) => (places[cell] = place));
  return places;
}
