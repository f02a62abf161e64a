// A *slice* is the positions with one arrangement of the pawns. Only a capture or a pawn move leaves it, so an ending is solved
// in batches of slices, from the most advanced pawns backward.
import type { KingsTier } from '../../spaces/kings/tier.ts';

/** The cells of one or more slices. No move leads between batches of the same advance. */
export interface CellBatch {
  /** The sum of the pawns' `advance`. */
  readonly advance: number;
  readonly cells: number[];
}

/** Whether some pawn has moves that can be taken back. All arrangements of the same advance are then one slice. */
export function hasWanderingPawn({ rules, pawns }: KingsTier): boolean {
  return pawns.some((type) => rules.typeOf(type).wanders);
}

function slicesOf(tier: KingsTier): CellBatch[] {
  const { rules, pawns, placements } = tier;
  const advanceOf = (cell: number): number =>
    placements
      .place(pawns, cell)
      .reduce((sum, man, slot) => sum + rules.typeOf(pawns[slot]).advance![man % 2 ** rules.pointBits], 0);
  // Pawns are the first digits of a code.
  const weight = placements.weights[pawns.length - 1] ?? Infinity;
  const isByAdvance = hasWanderingPawn(tier);
  const slices = new Map<number, CellBatch>();
  placements.codes.forEach((code, cell) => {
    const key = isByAdvance ? advanceOf(cell) : Math.floor(code / weight);
    if (!slices.has(key)) slices.set(key, { advance: advanceOf(cell), cells: [] });
    slices.get(key)!.cells.push(cell);
  });
  return [...slices.values()];
}

/** Slices are joined until a batch has `enough` cells. Every pawn move leads to an earlier batch. */
export function batchesOf(tier: KingsTier, enough: number): CellBatch[] {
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
export function placesIn({ placements }: KingsTier, batches: readonly CellBatch[]): Int32Array {
  const places = new Int32Array(placements.count);
  for (const { cells } of batches) cells.forEach((cell, place) => (places[cell] = place));
  return places;
}
