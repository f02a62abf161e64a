// The kernel's side of this contract, with a picture, is in kernels/matrix/layout.ts.
import { DRAW, type Value } from '../../core/value.ts';
import type { SetClasses } from '../../rules/space/set-classes.ts';
import type { Crew } from '../crew.ts';

export const LINE = 64;
export const BLOCK = 8 * LINE;
export const COLUMNS_PER_STRIP = 512;

/** The working symbols that every tier has. A delivered symbol is one less, and an overlap has no index. */
export const SYMBOLS = { overlap: 0, impossible: 1, draw: 2, loss: 3, win: 4 } as const;
export const FIXED_PALETTE: readonly (Value | undefined)[] = [
  undefined,
  undefined,
  DRAW,
  { value: 'loss', plies: 0 },
  { value: 'win', plies: 0 },
];
/** As a limit on exits, this one means that none is above it. */
export const LAST_SYMBOL = 255;

type Job = (...args: number[]) => number;

export type MatrixCrew = Crew<{
  clearBytes: Job;
  openLines: Job;
  decideWhere: Job;
  decideLines: Job;
  transposeWave: Job;
  transposeScratchBytes(): number;
  retractWave: Job;
  readArrivals: Job;
  raiseExits: Job;
  planesToBytes: Job;
  packColumns: Job;
  packScratchBytes(): number;
}>;

/** The rows that a matrix has for these sets: one to spare, and a multiple of 16. */
export function heightOf({ family }: SetClasses): number {
  return 16 * Math.ceil((family.size + 1) / 16);
}

export function stripsOf({ count }: SetClasses): number {
  return Math.ceil(count / COLUMNS_PER_STRIP);
}

export function linesOf(rows: SetClasses, columns: SetClasses): number {
  return heightOf(rows) * stripsOf(columns);
}

/** Writes one of the kernel's records, whose fields are 32-bit words in the order of its class. */
export function uploadRecord(crew: MatrixCrew, fields: Readonly<Record<string, number>>): number {
  return crew.upload(Uint32Array.from(Object.values(fields)));
}
