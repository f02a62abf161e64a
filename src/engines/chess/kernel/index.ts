// The chess kernel. It knows the kings; what the other men can do comes to it as lists. See layout.ts.
import { scheduleExits } from './exits';
import { Batch, SCRATCH_BYTES, setOf } from './layout';
import { findLegal } from './legal';
import { findLosses, findWins } from './plies';

export { exchangeKings, toMerits } from './exits';

export function scratchBytes(): usize {
  return SCRATCH_BYTES;
}

export function prepare(firstPart: u32, endPart: u32, batch: Batch, side: u32): void {
  for (let cell = batch.firstCellOf(firstPart), end = batch.firstCellOf(endPart); cell < end; cell++) {
    const number = batch.numberOf(side, cell);
    findLegal(batch.geometry, setOf(batch.notWon, number), batch.node(number), side);
    scheduleExits(batch, side, number, batch.scratchOf(firstPart));
    store<u32>(batch.changes + 4 * number, 0);
  }
}

/**
 * Decides one side's positions in a round, with the exits that wait under `due`, and gives them `symbol`. Returns 1 if
 * any node had some, plus 65,536 if any has exits to come.
 */
export function advance(
  firstPart: u32,
  endPart: u32,
  batch: Batch,
  side: u32,
  round: u32,
  symbol: u32,
  due: u32,
): u32 {
  const scratch = batch.scratchOf(firstPart);
  let flags: u32 = 0;
  for (let cell = batch.firstCellOf(firstPart), end = batch.firstCellOf(endPart); cell < end; cell++) {
    const changed =
      round & 1
        ? findWins(batch, side, cell, round, symbol, due, scratch)
        : findLosses(batch, side, cell, round, symbol, due, scratch);
    flags |= u32(changed) | (u32(batch.node(batch.numberOf(side, cell)).nextDue !== 0) << 16);
  }
  return flags;
}
