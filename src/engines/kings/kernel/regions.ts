// A tier whose symbols do not fit in memory is one batch that has only sets, and is worked on a *region* of its cells at a
// time. What would be written among the symbols comes and goes as *lists* of 16-bit words:
//
//     below the size of a cell     a position, by its place in the cell
//     the size of a cell + place   what follows is in the node at this place of the region
import { Batch, BLOCK_BYTES, DRAW, Geometry, WORD_SYMBOLS } from './layout';
import { findLosses, findWins } from './plies';

export const CELLS_PER_CHUNK: u32 = 64;

@unmanaged
export class Region {
  firstCell: u32;
  cells: u32;
  /** For each place, a set: the positions whose exits are due. It is empty between rounds. */
  dueExits: usize;
  /** Room for a list for each place. Those of one call follow each other, from the room of its first place. */
  lists: usize;
  listBytes: u32;
  /** For each chunk, the bytes of the list that begins there. */
  lengths: usize;
}

/** `filled` is as in `ThreadScratch`. */
function listSet(geometry: Geometry, list: usize, place: u32, set: usize, filled: usize): usize {
  store<u16>(list, geometry.symbolsBytes + place);
  list += 2;
  for (let first: u32 = 0; first * 8 < geometry.setBytes; first += BLOCK_BYTES / 8) {
    for (let words = load<u64>(filled + first / 8); words !== 0; words &= words - 1) {
      const word = first + <u32>ctz(words);
      for (let bits = load<u64>(set + 8 * word); bits !== 0; bits &= bits - 1, list += 2)
        store<u16>(list, WORD_SYMBOLS * word + <u32>ctz(bits));
    }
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
  const begin = region.lists + first * region.listBytes;
  let list = begin;
  for (let place = first; place < end; place++) {
    const cell = region.firstCell + place,
      number = batch.numberOf(side, cell),
      dueExits = batch.setOf(region.dueExits, place);
    const hasAny =
      round & 1
        ? findWins(batch, side, cell, round, 1, dueExits, scratch)
        : findLosses(batch, side, cell, round, 1, dueExits, scratch);
    if (!hasAny) continue;
    batch.noteChange(number, round);
    list = listSet(
      batch.geometry,
      list,
      place,
      round & 1 ? scratch.reached : batch.setOf(batch.lossesOf(round), number),
      scratch.filled,
    );
  }
  store<u32>(region.lengths + 4 * firstChunk, list - begin);
}

/** Makes the listed exits due in the next round. */
export function receiveExits(batch: Batch, region: Region, side: u32, list: usize, bytes: usize): void {
  const nodeMark = batch.geometry.symbolsBytes;
  let set: usize = 0;
  for (const end = list + bytes; list < end; list += 2) {
    const word = <u32>load<u16>(list);
    if (word >= nodeMark) {
      set = batch.setOf(region.dueExits, word - nodeMark);
      batch.node(batch.numberOf(side, region.firstCell + word - nodeMark)).nextDue = 1;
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
  const marks = cursors + 4 * 256,
    nodeMark = batch.geometry.symbolsBytes,
    words = batch.geometry.setBytes / 8;
  for (let place: u32 = 0; place < batch.cells; place++) {
    const number = batch.numberOf(side, place);
    for (let word: u32 = 0; word < words; word++) {
      if (load<u8>(batch.duesOf(number) + word) === 0) continue;
      const symbols = batch.symbolsOf(number) + word * WORD_SYMBOLS;
      for (let rest = exitsIn(symbols, parity); rest !== 0; rest &= rest - 1) {
        const bit = <u32>ctz(rest),
          at = 4 * <u32>load<u8>(symbols + bit);
        let list = load<u32>(cursors + at);
        if (load<u32>(marks + at) !== nodeMark + place) {
          store<u32>(marks + at, nodeMark + place);
          if (writes) store<u16>(list, nodeMark + place);
          list += 2;
        }
        if (writes) store<u16>(list, WORD_SYMBOLS * word + bit);
        store<u32>(cursors + at, list + 2);
      }
    }
  }
}

/** A bit for each of a word's symbols that is an exit's, and has this parity. */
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

export function writeSymbols(
  geometry: Geometry,
  symbols: usize,
  symbol: u32,
  list: usize,
  bytes: usize,
): void {
  const nodeMark = geometry.symbolsBytes;
  let node = symbols;
  for (const end = list + bytes; list < end; list += 2) {
    const word = <u32>load<u16>(list);
    if (word >= nodeMark) node = symbols + 2 * (word - nodeMark) * nodeMark;
    else store<u16>(node + 2 * word, symbol);
  }
}
