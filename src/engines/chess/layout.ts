// What the kernel is given besides the moves: the board's geometry, the memory of a batch, and values as bytes.
// kernel/layout.ts draws the structs.
import { narrowed, utilityOf } from '../../core/ordering.ts';
import { backUp, type Value } from '../../core/value.ts';
import { imageOf, KING, makeMan, QUEEN, RAYS, WHITE } from '../../games/chess/men.ts';
import {
  Batch,
  DRAW,
  Geometry,
  SCRATCH_BYTES,
  SET_BYTES,
  SYMBOLS_BYTES,
  type Exports,
} from '../../generated/chess-layout.ts';
import type { Kernel } from '../../wasm/kernel.ts';

export type ChessKernel = Kernel<Exports>;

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

export const pathOf = (from: number, to: number): number => 64 * from + to;

/** Adds a square to the 64-bit word that starts at `words[at]`. */
export function addSquare(words: Int32Array, at: number, square: number): void {
  words[at + (square >> 5)] |= 1 << (square & 31);
}

/** Returns the address of the kernel's `Geometry`. */
export function uploadGeometry(kernel: ChessKernel): number {
  const betweens = new Int32Array(2 * 64 * 64);
  const neighbourhoods = new Int32Array(2 * 64);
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
  return kernel.uploadStruct(Geometry, {
    betweens: kernel.upload(betweens),
    neighbourhoods: kernel.upload(neighbourhoods),
    images: kernel.upload(images),
    rowMasks: kernel.upload(rowMasks),
  });
}

/** Frees all but the geometry, whose struct is its last allocation and takes one cache line. */
export function releaseBatch(kernel: ChessKernel, geometry: number): void {
  kernel.release(geometry + 64);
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

export function uploadBatch(
  kernel: ChessKernel,
  geometry: number,
  cells: readonly number[],
  nodes: number,
  hasOddLosses: boolean,
): UploadedBatch {
  const chunks = Math.min(MAX_CHUNKS, Math.ceil(cells.length / CELLS_PER_CHUNK));
  const perNode = (bytes: number): number => kernel.allocate(2 * cells.length * bytes);
  const fields = {
    geometry,
    cells: cells.length,
    chunks,
    scratches: kernel.allocate(chunks * SCRATCH_BYTES),
    nodes,
    notWon: perNode(SET_BYTES),
    losable: perNode(SET_BYTES),
    evenLosses: perNode(SET_BYTES),
    oddLosses: hasOddLosses ? perNode(SET_BYTES) : 0,
    symbols: perNode(SYMBOLS_BYTES),
    dues: perNode(64),
    changes: perNode(4),
  };
  return { ...fields, cells, address: kernel.uploadStruct(Batch, fields) };
}
