// The chess kernel. It knows the kings; what the other men can do comes to it as lists. See layout.ts.
import { scheduleExits } from './exits';
import { Batch, SCRATCH_BYTES, setOf } from './layout';
import { findLegal } from './legal';
import { findLosses, findWins } from './plies';

export { exchangeKings, toMerits } from './exits';

export function scratchBytes(): usize {
  return SCRATCH_BYTES;
}

/** No ply has this number. */
const NEVER: u32 = 255;

export function prepare(firstPart: u32, endPart: u32, batch: Batch, side: u32): void {
  for (let cell = batch.firstCellOf(firstPart), end = batch.firstCellOf(endPart); cell < end; cell++) {
    const number = batch.numberOf(side, cell);
    findLegal(batch.geometry, setOf(batch.notWon, number), batch.node(number), side);
    scheduleExits(batch, side, number, batch.scratchOf(firstPart));
    store<u16>(batch.changes + 2 * number, NEVER * 0x101);
  }
}

/** Decides one side's positions at a ply. Returns how many nodes had any, plus 65,536 for each with exits to come. */
export function advance(firstPart: u32, endPart: u32, batch: Batch, side: u32, ply: u32): u32 {
  const scratch = batch.scratchOf(firstPart);
  let counts: u32 = 0;
  for (let cell = batch.firstCellOf(firstPart), end = batch.firstCellOf(endPart); cell < end; cell++) {
    const changed =
      ply & 1 ? findWins(batch, side, cell, ply, scratch) : findLosses(batch, side, cell, ply, scratch);
    counts += u32(changed) + (u32(batch.node(batch.numberOf(side, cell)).nextDue !== 0) << 16);
  }
  return counts;
}
