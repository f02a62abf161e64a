// The kernel's side of this contract, with a picture, is in kernels/matrix/layout.ts.
import type { SetClasses } from '../../rules/space/set-classes.ts';
import type { Crew, Job } from '../crew.ts';

export const LINE = 64;
export const BLOCK = 8 * LINE;
export const COLUMNS_PER_STRIP = 512;

export type MatrixCrew = Crew<{
  clearBytes: Job;
  openLines: Job;
  decideWhere: Job;
  decideLines: Job;
  decideLinked: Job;
  transposeWave: Job;
  transposeScratchBytes(): number;
  retractWave: Job;
  listSets: Job;
  listImages: Job;
  listMembers: Job;
  listLinks: Job;
  placeAsRows: Job;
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
