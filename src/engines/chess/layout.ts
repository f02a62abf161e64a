// What this side knows of kernel/, whose layout.ts draws the structures.
import type { Value } from '../../core/value.ts';
import { imageOf, KING, makeMan, QUEEN, RAYS, WHITE } from '../../games/chess/men.ts';
import type { Kernel } from '../../wasm/kernel.ts';

export type ChessKernel = Kernel<{
  scratchBytes(): number;
  toMerits(symbols: number, table: number, length: number): void;
  exchangeKings(bytes: number): void;
  prepare(firstPart: number, endPart: number, batch: number, side: number): void;
  advance(
    firstPart: number,
    endPart: number,
    batch: number,
    side: number,
    round: number,
    symbol: number,
    due: number,
  ): number;
  advanceRegion(
    firstPart: number,
    endPart: number,
    batch: number,
    region: number,
    side: number,
    round: number,
  ): void;
  receiveExits(batch: number, region: number, side: number, list: number, bytes: number): void;
  listExits(batch: number, side: number, parity: number, cursors: number, writes: number): void;
  drawLegal(codes: number, sets: number, bytes: number): void;
  writeCodes(codes: number, code: number, list: number, bytes: number): void;
}>;

/** Symbol 0 is a hole, and rounds.ts gives out those from `DECIDED` on. */
export const [DRAWN, DECIDED] = [1, 2];
/** The longest distance that the kernel finds. */
export const MAX_PLIES = 255 - DECIDED;

/** How good it is to move to a position with this value. A hole is no move at all. */
export function meritOf(reached: Value | undefined): number {
  if (!reached) return 0;
  if (reached.plies === null) return 128;
  return reached.value === 'win' ? (reached.plies + 3) / 2 : 255 - reached.plies / 2;
}

export const pathOf = (from: number, to: number): number => 64 * from + to;

/** Adds a square to the 64-bit word that starts at `words[at]`. */
export function addSquare(words: Int32Array, at: number, square: number): void {
  words[at + (square >> 5)] |= 1 << (square & 31);
}

/** Returns the address of the kernel's `Geometry`. */
export function uploadGeometry(kernel: ChessKernel): number {
  const [betweens, neighbourhoods] = [new Int32Array(2 * 64 * 64), new Int32Array(2 * 64)];
  for (let from = 0; from < 64; from++) {
    for (const [next] of RAYS[makeMan(KING, WHITE, from)]) addSquare(neighbourhoods, 2 * from, next);
    for (const ray of RAYS[makeMan(QUEEN, WHITE, from)]) {
      ray.forEach((to, steps) => {
        for (let step = 0; step < steps; step++) addSquare(betweens, 2 * pathOf(from, to), ray[step]);
      });
    }
  }
  const images = new Uint8Array(8 * 64).map((_, at) => imageOf(at >> 6, at & 63));
  const rowMasks = new Int32Array(256 * 16).map((_, at) => -((at >> (4 + ((at & 15) >> 1))) & 1));
  const tables = Object.entries({ betweens, neighbourhoods, images, rowMasks });
  return kernel.uploadRecord(Object.fromEntries(tables.map(([name, table]) => [name, kernel.upload(table)])));
}
