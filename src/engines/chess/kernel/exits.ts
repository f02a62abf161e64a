// Captures and pawn moves lead out of a batch, to solved nodes. Each position's best exit is found once, as the greatest
// utility, and waits among the symbols until the ply at which it takes effect. ../layout.ts squeezes a utility into a byte:
//
//     byte     0      2 ... 127                  128     129 ... 255
//     exit     none   loses in 2 ... 252 plies   draws   wins in 253 ... 1 plies
import {
  Batch,
  DRAW,
  Exit,
  Geometry,
  Node,
  ThreadScratch,
  setOf,
  SYMBOL_ROW_BYTES,
  SYMBOLS_BYTES,
  WHITE,
} from './layout';
import { bytesOf, equalTo, leastAbove, lookUp, writeRow } from './symbols';

/** Turns the symbols of a solved node into utilities, by a table of `length` bytes. */
export function toUtilities(symbols: usize, table: usize, length: usize): void {
  for (let at = symbols; at < symbols + SYMBOLS_BYTES; at += 16)
    v128.store(at, lookUp(table, length, v128.load(at)));
}

/** Transposes the bytes of a node whose tier has the colours the other way round. */
export function exchangeKings(bytes: usize): void {
  for (let row: usize = 1; row < 64; row++) {
    for (let column: usize = 0; column < row; column++) {
      const one = bytes + row * SYMBOL_ROW_BYTES + column,
        other = bytes + column * SYMBOL_ROW_BYTES + row;
      const kept = load<u8>(one);
      store<u8>(one, load<u8>(other));
      store<u8>(other, kept);
    }
  }
}

function improve(best: usize, utilities: v128): void {
  v128.store(best, i8x16.max_u(v128.load(best), utilities));
}

/** Improves the given rows of `best`, outside the columns `blocked`, from the rows of the exit's node for `targets`. */
function addRows(geometry: Geometry, best: usize, exit: Exit, rows: u64, blocked: u64, target: i32): void {
  const images = geometry.images + 64 * exit.symmetry;
  const utilities = exit.utilities;
  const isUpright = exit.symmetry === 0;
  for (let quarter = 0; quarter < 4; quarter++) {
    const columns = v128.load(images + 16 * quarter);
    const blockedColumns = bytesOf(blocked, quarter);
    for (let rest = rows; rest !== 0; rest &= rest - 1) {
      const row = <usize>ctz(rest);
      const from = utilities + load<u8>(images + (target < 0 ? row : target)) * SYMBOL_ROW_BYTES;
      const found = isUpright ? v128.load(from + 16 * quarter) : lookUp(from, SYMBOL_ROW_BYTES, columns);
      improve(best + row * SYMBOL_ROW_BYTES + 16 * quarter, v128.andnot(found, blockedColumns));
    }
  }
}

function addBlackKingCapture(geometry: Geometry, best: usize, exit: Exit): void {
  const images = geometry.images + 64 * exit.symmetry;
  const column = exit.utilities + load<u8>(images + exit.path);
  for (let quarter = 0; quarter < 4; quarter++) {
    const origins = bytesOf(geometry.around(exit.path), quarter);
    if (!v128.any_true(origins)) continue;
    for (let row: usize = 0; row < 64; row++) {
      const utility = v128.load8_splat(column + load<u8>(images + row) * SYMBOL_ROW_BYTES);
      improve(best + row * SYMBOL_ROW_BYTES + 16 * quarter, v128.and(utility, origins));
    }
  }
}

function findBestExits(geometry: Geometry, best: usize, node: Node, side: u32): void {
  memory.fill(best, 0, SYMBOLS_BYTES);
  for (let at = node.exits; at < node.end; at += offsetof<Exit>()) {
    const exit = changetype<Exit>(at);
    const crossed = geometry.between(exit.path);
    if (!exit.byKing) addRows(geometry, best, exit, ~crossed, crossed, -1);
    else if (side === WHITE) addRows(geometry, best, exit, geometry.around(exit.path), 0, exit.path);
    else addBlackKingCapture(geometry, best, exit);
  }
}

function writeExitSymbols(symbols: usize, best: usize, legal: u64, quarter: i32): void {
  const utilities = v128.load(best + 16 * quarter);
  const twice = i8x16.add(utilities, utilities);
  const loses = i8x16.gt_s(utilities, i64x2.splat(0));
  const found = v128.bitselect(twice, i8x16.sub(i8x16.splat(DRAW), twice), loses);
  v128.store(symbols + 16 * quarter, v128.and(found, bytesOf(legal, quarter)));
}

/** Fills in a node's symbols, dues and losable set, once its legal positions are in `notWon`. */
export function scheduleExits(batch: Batch, side: u32, number: u32, scratch: ThreadScratch): void {
  const node = batch.node(number);
  findBestExits(batch.geometry, scratch.spare, node, side);
  const notWon = setOf(batch.notWon, number),
    losable = setOf(batch.losable, number);
  const allSymbols = batch.symbolsOf(number),
    dues = batch.duesOf(number);
  for (let row: usize = 0; row < 64; row++) {
    const best = scratch.spare + row * SYMBOL_ROW_BYTES,
      symbols = allSymbols + row * SYMBOL_ROW_BYTES;
    const legal = load<u64>(notWon + 8 * row);
    store<u64>(losable + 8 * row, legal & equalTo(best, 0));
    writeExitSymbols(symbols, best, legal, 0);
    writeExitSymbols(symbols, best, legal, 1);
    writeExitSymbols(symbols, best, legal, 2);
    writeExitSymbols(symbols, best, legal, 3);
    store<u8>(dues + row, leastAbove(symbols, DRAW));
  }
  node.nextDue = leastAbove(dues, DRAW);
}

/** Adds to `set` the positions whose best exit has this symbol, and takes the symbol away from them. */
export function takeDueExits(batch: Batch, number: u32, symbol: u32, set: usize): void {
  const allSymbols = batch.symbolsOf(number),
    dues = batch.duesOf(number);
  for (let rows = equalTo(dues, symbol); rows !== 0; rows &= rows - 1) {
    const row = <usize>ctz(rows);
    const symbols = allSymbols + row * SYMBOL_ROW_BYTES;
    const due = equalTo(symbols, symbol);
    store<u64>(set + 8 * row, load<u64>(set + 8 * row) | due);
    store<u8>(dues + row, leastAbove(symbols, symbol));
    writeRow(symbols, due, DRAW);
  }
  batch.node(number).nextDue = leastAbove(dues, symbol);
}
