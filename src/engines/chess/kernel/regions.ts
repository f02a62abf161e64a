// A tier whose symbols do not fit in memory is one batch that has only sets, and is worked on a *region* of its cells at a
// time. What would be written among the symbols comes and goes as *lists* of 16-bit words:
//
//     4096 + place   what follows is in the node at this place of the region
//     0 … 4095       a position of that node: 64 × White's king + Black's king
import { Batch, DRAW, SET_BYTES, setOf, SYMBOL_ROW_BYTES, SYMBOLS_BYTES } from './layout';
import { findLosses, findWins } from './plies';

const NODE_MARK: u32 = 4096;
/** The list of one node takes at most this. */
export const LIST_BYTES: u32 = 2 * (1 + SYMBOLS_BYTES);
export const CELLS_PER_CHUNK: u32 = 64;

@unmanaged
export class Region {
  firstCell: u32;
  cells: u32;
  /** For each place, a set: the positions whose exits are due. It is empty between rounds. */
  dueExits: usize;
  /** Room for a list for each place. Those of one call follow each other, from the room of its first place. */
  lists: usize;
  /** For each chunk, the bytes of the list that begins there. */
  lengths: usize;
}

function listSet(list: usize, place: u32, set: usize, rows: u64): usize {
  store<u16>(list, NODE_MARK + place);
  for (list += 2; rows !== 0; rows &= rows - 1) {
    const row = <u32>ctz(rows);
    for (let bits = load<u64>(set + 8 * row); bits !== 0; bits &= bits - 1, list += 2)
      store<u16>(list, 64 * row + <u32>ctz(bits));
  }
  return list;
}

/** Decides one side's positions of a region in a round, and lists them. */
export function advanceRegion(
  firstChunk: u32,
  endChunk: u32,
  batch: Batch,
  region: Region,
  side: u32,
  round: u32,
): void {
  const scratch = batch.scratchOf(firstChunk);
  const first = firstChunk * CELLS_PER_CHUNK,
    end = min(region.cells, endChunk * CELLS_PER_CHUNK);
  const begin = region.lists + first * LIST_BYTES;
  let list = begin;
  for (let place = first; place < end; place++) {
    const cell = region.firstCell + place,
      number = batch.numberOf(side, cell),
      dueExits = setOf(region.dueExits, place);
    const rows =
      round & 1
        ? findWins(batch, side, cell, round, 1, dueExits, scratch)
        : findLosses(batch, side, cell, round, 1, dueExits, scratch);
    if (rows === 0) continue;
    batch.noteChange(number, round);
    list = listSet(list, place, round & 1 ? scratch.reached : setOf(batch.lossesOf(round), number), rows);
  }
  store<u32>(region.lengths + 4 * firstChunk, list - begin);
}

/** Makes the listed exits due in the next round. */
export function receiveExits(batch: Batch, region: Region, side: u32, list: usize, bytes: usize): void {
  let set: usize = 0;
  for (const end = list + bytes; list < end; list += 2) {
    const word = <u32>load<u16>(list);
    if (word >= NODE_MARK) {
      set = region.dueExits + (word - NODE_MARK) * SET_BYTES;
      batch.node(batch.numberOf(side, region.firstCell + word - NODE_MARK)).nextDue = 1;
    } else {
      const bits = set + 4 * (word >> 5);
      store<u32>(bits, load<u32>(bits) | (1 << word));
    }
  }
}

/**
 * Sorts the exits that wait among one side's symbols of a prepared batch into a list for each symbol of this parity.
 * `cursors` has an address for each symbol, which is moved past its list, and then as many words of zeros. Unless it
 * `writes`, it only measures.
 */
export function listExits(batch: Batch, side: u32, parity: u32, cursors: usize, writes: bool): void {
  const marks = cursors + 4 * 256;
  for (let place: u32 = 0; place < batch.cells; place++) {
    const number = batch.numberOf(side, place);
    for (let row: u32 = 0; row < 64; row++) {
      if (load<u8>(batch.duesOf(number) + row) === 0) continue;
      const symbols = batch.symbolsOf(number) + row * SYMBOL_ROW_BYTES;
      for (let rest = exitsIn(symbols, parity); rest !== 0; rest &= rest - 1) {
        const column = <u32>ctz(rest),
          at = 4 * <u32>load<u8>(symbols + column);
        let list = load<u32>(cursors + at);
        if (load<u32>(marks + at) !== NODE_MARK + place) {
          store<u32>(marks + at, NODE_MARK + place);
          if (writes) store<u16>(list, NODE_MARK + place);
          list += 2;
        }
        if (writes) store<u16>(list, 64 * row + column);
        store<u32>(cursors + at, list + 2);
      }
    }
  }
}

/** A bit for each of a row's symbols that is an exit's, and has this parity. */
function exitsIn(symbols: usize, parity: u32): u64 {
  let found: u64 = 0;
  for (let quarter: u32 = 0; quarter < 4; quarter++) {
    const some = v128.load(symbols + 16 * quarter);
    const hasParity = i8x16.eq(v128.and(some, i8x16.splat(1)), i8x16.splat(<i8>parity));
    found |= (<u64>i8x16.bitmask(v128.and(hasParity, i8x16.gt_u(some, i8x16.splat(DRAW))))) << (16 * quarter);
  }
  return found;
}

/** Gives the positions of some sets the 16-bit symbol of a draw, and the rest that of a hole. */
export function drawLegal(symbols: usize, sets: usize, bytes: usize): void {
  const places = i16x8(1, 2, 4, 8, 16, 32, 64, 128);
  for (let at: usize = 0; at < bytes; at++)
    v128.store(
      symbols + 16 * at,
      i16x8.min_u(v128.and(i16x8.splat(load<u8>(sets + at)), places), i16x8.splat(DRAW)),
    );
}

export function writeSymbols(symbols: usize, symbol: u32, list: usize, bytes: usize): void {
  let node = symbols;
  for (const end = list + bytes; list < end; list += 2) {
    const word = <u32>load<u16>(list);
    if (word >= NODE_MARK) node = symbols + 2 * (word - NODE_MARK) * SYMBOLS_BYTES;
    else store<u16>(node + 2 * word, symbol);
  }
}
