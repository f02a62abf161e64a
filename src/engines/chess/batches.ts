import { colourOf, PAWN, rankFor, roleOf, squareOf } from '../../games/chess/men.ts';
import type { ChessTier } from '../../games/chess/space.ts';

/** Slices are joined until a batch has this many cells: enough to share among threads, and few enough for the cache. */
const ENOUGH_CELLS = 256;

/** The cells that have their pawns on the same squares. Only a capture or a pawn move leads out of them. */
interface Slice {
  /** The ranks that the pawns have covered. */
  readonly advance: number;
  readonly cells: number[];
}

function slicesOf({ men, placements }: ChessTier): Slice[] {
  const pawns = men.filter((man) => roleOf(man) === PAWN).length;
  const slices = new Map<number, Slice>();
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

/** A tier's cells, in groups such that every pawn move leads to an earlier group. */
export function batchesOf(tier: ChessTier): number[][] {
  const batches: Slice[] = [];
  for (const slice of slicesOf(tier).sort((a, b) => b.advance - a.advance)) {
    const last = batches.at(-1);
    if (last?.advance === slice.advance && last.cells.length < ENOUGH_CELLS) last.cells.push(...slice.cells);
    else batches.push(slice);
  }
  return batches.map(({ cells }) => cells);
}
