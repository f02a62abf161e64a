// The kernel's side of this contract, with a picture, is in kernel/layout.ts.
import type { SetClasses } from '../../rules/space/set-classes.ts';
import type { Kernel } from '../../wasm/kernel.ts';
import type { KernelFunction } from '../../wasm/thread-pool.ts';

export const LINE = 64;
export const BLOCK = 8 * LINE;
export const COLUMNS_PER_STRIP = 512;

export type MatrixKernel = Kernel<{
  clearBytes: KernelFunction;
  openLines: KernelFunction;
  decideWhere: KernelFunction;
  decideLines: KernelFunction;
  decideLinked: KernelFunction;
  transposeFrontier: KernelFunction;
  transposeScratchBytes(): number;
  retractFrontier: KernelFunction;
  listSets: KernelFunction;
  listImages: KernelFunction;
  listMembers: KernelFunction;
  listLinks: KernelFunction;
  placeAsRows: KernelFunction;
  readArrivals: KernelFunction;
  raiseExits: KernelFunction;
  planesToBytes: KernelFunction;
  packColumns: KernelFunction;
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
