// The kernel for games of two kings. It knows the kings; what the other men can do comes to it as lists. See layout.ts.
import { scheduleExits } from './exits';
import { Batch } from './layout';
import { findLegal } from './legal';
import { findLosses, findWins } from './plies';
import { writeSet } from './symbols';

export { exchangeKings, toUtilities } from './exits';
export { advanceRegion, drawLegal, listExits, receiveExits, writeSymbols } from './regions';

export function prepare(firstChunk: u32, endChunk: u32, batch: Batch, side: u32): void {
  for (let cell = batch.firstCellOf(firstChunk), end = batch.firstCellOf(endChunk); cell < end; cell++) {
    const number = batch.numberOf(side, cell);
    findLegal(batch, side, number);
    scheduleExits(batch, side, number, batch.scratchOf(firstChunk));
    store<u32>(batch.changes + 4 * number, 0);
  }
}

/**
 * Decides one side's positions in a round, with the exits that wait under `due`, and gives them `symbol`. Returns 1 if
 * any node had some, plus 65,536 if any has exits to come.
 */
export function advance(
  firstChunk: u32,
  endChunk: u32,
  batch: Batch,
  side: u32,
  round: u32,
  symbol: u32,
  due: u32,
): u32 {
  const scratch = batch.scratchOf(firstChunk);
  let flags: u32 = 0;
  for (let cell = batch.firstCellOf(firstChunk), end = batch.firstCellOf(endChunk); cell < end; cell++) {
    const number = batch.numberOf(side, cell);
    const hasAny =
      round & 1
        ? findWins(batch, side, cell, round, due, 0, scratch)
        : findLosses(batch, side, cell, round, due, 0, scratch);
    if (hasAny) {
      writeSet(
        batch.symbolsOf(number),
        round & 1 ? scratch.reached : batch.setOf(batch.lossesOf(round), number),
        batch.geometry.setBytes,
        scratch.filled,
        symbol,
      );
      batch.noteChange(number, round);
    }
    flags |= u32(hasAny) | (u32(batch.node(number).nextDue !== 0) << 16);
  }
  return flags;
}
