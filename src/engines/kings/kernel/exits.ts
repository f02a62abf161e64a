// Captures, promotions and pawn moves lead out of a batch, to solved nodes. Each position's best exit is found once, as the greatest
// utility, and waits among the symbols until the ply at which it takes effect. ../layout.ts squeezes a utility into a byte:
//
//     byte     0      2 ... 127                  128     129 ... 255
//     exit     none   loses in 2 ... 252 plies   draws   wins in 253 ... 1 plies
import {
  Batch,
  closedColumnsOf,
  DRAW,
  Exit,
  Geometry,
  Node,
  ThreadScratch,
  WHITE,
  WORD_SYMBOLS,
} from './layout';
import { bytesOf, equalTo, leastAbove, lookUp, writeWord } from './symbols';

/** Turns the symbols of a solved node into utilities, by a table of `length` bytes. */
export function toUtilities(geometry: Geometry, symbols: usize, table: usize, length: usize): void {
  for (let at = symbols, end = symbols + geometry.symbolsBytes; at < end; at += 16)
    v128.store(at, lookUp(table, length, v128.load(at)));
}

/** Transposes the bytes of a node whose tier has the colours the other way round. */
export function exchangeKings(geometry: Geometry, bytes: usize): void {
  const stride = 8 * geometry.rowBytes;
  for (let row: usize = 1, points = geometry.points; row < points; row++) {
    for (let column: usize = 0; column < row; column++) {
      const one = bytes + row * stride + column,
        other = bytes + column * stride + row;
      const kept = load<u8>(one);
      store<u8>(one, load<u8>(other));
      store<u8>(other, kept);
    }
  }
}

function improve(best: usize, utilities: v128): void {
  v128.store(best, i8x16.max_u(v128.load(best), utilities));
}

/** Improves 16 columns of `best` from the exit's node, in the rows and columns that its gate leaves open. */
function addColumns(geometry: Geometry, best: usize, exit: Exit, gate: usize, side: u32, first: u32): void {
  const closed = bytesOf(load<u16>(closedColumnsOf(gate) + first / 8), 0);
  if (i8x16.all_true(closed)) return;
  const images = geometry.imagesOf(exit.symmetry),
    stride = 8 * geometry.rowBytes;
  // Unless the board is transposed, the images of these columns lie close together, and only that part of a row is searched.
  let lowest: u32 = 255,
    highest: u32 = 0;
  for (let column = first, end = min(first + 16, geometry.points); column < end; column++) {
    lowest = min<u32>(lowest, load<u8>(images + column));
    highest = max<u32>(highest, load<u8>(images + column));
  }
  const columns = i8x16.sub(v128.load(images + first), i8x16.splat(<i8>lowest)),
    utilities = exit.utilities,
    isUpright = exit.symmetry === 0;
  const landing: i32 = exit.landing < 0 ? -1 : <i32>load<u8>(images + exit.landing);
  const landingRow = side === WHITE ? landing : -1,
    landingColumn = side === WHITE ? -1 : landing;
  for (let firstRow: u32 = 0; firstRow < geometry.points; firstRow += 64) {
    for (let open = ~load<u64>(gate + firstRow / 8); open !== 0; open &= open - 1) {
      const row = firstRow + <u32>ctz(open);
      const from = utilities + (landingRow < 0 ? <u32>load<u8>(images + row) : <u32>landingRow) * stride;
      let found: v128;
      if (landingColumn >= 0) found = v128.load8_splat(from + landingColumn);
      else found = isUpright ? v128.load(from + first) : lookUp(from + lowest, highest + 1 - lowest, columns);
      improve(best + row * stride + first, v128.andnot(found, closed));
    }
  }
}

function findBestExits(batch: Batch, best: usize, node: Node, side: u32): void {
  const geometry = batch.geometry;
  memory.fill(best, 0, geometry.symbolsBytes);
  for (let at = node.exits; at < node.exitsEnd; at += offsetof<Exit>()) {
    const exit = changetype<Exit>(at);
    for (let first: u32 = 0; first < geometry.points; first += 16)
      addColumns(geometry, best, exit, batch.gate(exit.gate), side, first);
  }
}

function writeExitSymbols(symbols: usize, best: usize, legal: u64, quarter: i32): void {
  const utilities = v128.load(best + 16 * quarter);
  const twice = i8x16.add(utilities, utilities);
  const loses = i8x16.gt_s(utilities, i64x2.splat(0));
  const found = v128.bitselect(twice, i8x16.sub(i8x16.splat(DRAW), twice), loses);
  v128.store(symbols + 16 * quarter, v128.and(found, bytesOf(legal, quarter)));
}

/** The least of a node's dues that is above `floor`, or 0. */
function leastDue(geometry: Geometry, dues: usize, floor: u32): u32 {
  // Subtracting 1 makes 0 the largest.
  let least = u32.MAX_VALUE;
  for (let at = dues, end = dues + geometry.duesBytes; at < end; at += 64)
    least = min(least, leastAbove(at, floor) - 1);
  return least + 1;
}

/** Fills in a node's symbols, dues and losable set, once its legal positions are in `notWon`. */
export function scheduleExits(batch: Batch, side: u32, number: u32, scratch: ThreadScratch): void {
  const node = batch.node(number),
    geometry = batch.geometry;
  findBestExits(batch, scratch.spare, node, side);
  const notWon = batch.setOf(batch.notWon, number),
    losable = batch.setOf(batch.losable, number);
  const allSymbols = batch.symbolsOf(number),
    dues = batch.duesOf(number);
  const words = geometry.setBytes / 8;
  for (let word: usize = 0; word < words; word++) {
    const best = scratch.spare + word * WORD_SYMBOLS,
      symbols = allSymbols + word * WORD_SYMBOLS;
    const legal = load<u64>(notWon + 8 * word);
    store<u64>(losable + 8 * word, legal & equalTo(best, 0));
    writeExitSymbols(symbols, best, legal, 0);
    writeExitSymbols(symbols, best, legal, 1);
    writeExitSymbols(symbols, best, legal, 2);
    writeExitSymbols(symbols, best, legal, 3);
    store<u8>(dues + word, leastAbove(symbols, DRAW));
  }
  for (let word = words; word < geometry.duesBytes; word++) store<u8>(dues + word, 0);
  node.nextDue = leastDue(geometry, dues, DRAW);
}

/** Adds to `set` the positions whose best exit has this symbol, and takes the symbol away from them. */
export function takeDueExits(batch: Batch, number: u32, symbol: u32, set: usize): void {
  const allSymbols = batch.symbolsOf(number),
    dues = batch.duesOf(number);
  for (let first: usize = 0, end = batch.geometry.duesBytes; first < end; first += 64) {
    for (let words = equalTo(dues + first, symbol); words !== 0; words &= words - 1) {
      const word = first + <usize>ctz(words);
      const symbols = allSymbols + word * WORD_SYMBOLS;
      const due = equalTo(symbols, symbol);
      store<u64>(set + 8 * word, load<u64>(set + 8 * word) | due);
      store<u8>(dues + word, leastAbove(symbols, symbol));
      writeWord(symbols, due, DRAW);
    }
  }
  batch.node(number).nextDue = leastDue(batch.geometry, dues, symbol);
}
