// One ply, position by position. Late frontiers have so few positions that this is faster than scanning the matrices.
import {
  BLOCK,
  COLUMNS_PER_STRIP,
  Matrices,
  LINE,
  linksAt,
  placeInBlock,
  frontierLines,
  wordAt,
} from './layout';

// @inline
function guardHolds(matrices: Matrices, guard: usize, column: usize): bool {
  return ((load<u8>(matrices.guardLine(guard, 0) + (column >> 3)) >> (<u8>(column & 7))) & 1) !== 0;
}

/** Whether the position still has a move that is not known to lose. `safe` is its column's byte of row 0. */
// @inline
function canEscape(matrices: Matrices, safe: usize, bit: u32, row: usize, column: usize): bool {
  let link = linksAt(matrices.moves, row, 0);
  for (const plainEnd = linksAt(matrices.moves, row, 1); link < plainEnd; link += 4) {
    if (load<u8>(safe + load<u32>(link)) & bit) return true;
  }
  for (const guardedEnd = linksAt(matrices.moves, row, 2); link < guardedEnd; link += 8) {
    if (load<u8>(safe + load<u32>(link)) & bit && guardHolds(matrices, wordAt(link, 1), column)) return true;
  }
  return false;
}

function decideOne(matrices: Matrices, line: usize, column: usize, symbol: u32, frontier: usize): void {
  const byte = (column & (COLUMNS_PER_STRIP - 1)) >> 3;
  const bit = 1 << (column & 7);
  const open = matrices.open + line * LINE + byte;
  store<u8>(open, load<u8>(open) ^ bit);
  for (let bits = symbol; bits !== 0; bits &= bits - 1) {
    const plane = matrices.planes + line * BLOCK + ctz(bits) * LINE + byte;
    store<u8>(plane, load<u8>(plane) | bit);
  }
  const target = frontierLines(frontier, matrices.lines) + line * LINE;
  if (load<u8>(frontier + line) === 0) {
    for (let offset: usize = 0; offset < LINE; offset += 16) v128.store(target + offset, i8x16.splat(0));
    store<u8>(frontier + line, 1);
  }
  store<u8>(target + byte, load<u8>(target + byte) | bit);
}

/** The entry at `row` and `column` has just been decided for the opponent. Decides the positions that this settles. */
function retract(
  matrices: Matrices,
  unmoves: usize,
  row: usize,
  column: usize,
  exitLimit: u32,
  findsWins: bool,
  symbol: u32,
  frontier: usize,
): u32 {
  const firstLine = (column / COLUMNS_PER_STRIP) * matrices.rows.height;
  const byte = firstLine * LINE + ((column & (COLUMNS_PER_STRIP - 1)) >> 3);
  const bit = <u32>(1 << (column & 7));
  const open = matrices.open + byte;
  const safe = matrices.safe + byte;
  if (!findsWins) store<u8>(safe + row * LINE, load<u8>(safe + row * LINE) & ~bit);
  let decided: u32 = 0;
  const plainEnd = linksAt(unmoves, row, 1);
  for (
    let link = linksAt(unmoves, row, 0), end = linksAt(unmoves, row, 2);
    link < end;
    link += link < plainEnd ? 4 : 8
  ) {
    const offset = <usize>load<u32>(link);
    if ((load<u8>(open + offset) & bit) === 0) continue;
    if (link >= plainEnd && !guardHolds(matrices, wordAt(link, 1), column)) continue;
    const line = firstLine + offset / LINE;
    if (!findsWins) {
      if (canEscape(matrices, safe, bit, offset / LINE, column)) continue;
      if (matrices.exits !== 0 && load<u8>(matrices.exits + line * BLOCK + placeInBlock(column)) > exitLimit)
        continue;
    }
    decideOne(matrices, line, column, symbol, frontier);
    decided++;
  }
  return decided;
}

/**
 * Follows each position of the next layer's frontier back along the moves: losses make wins, and wins may make
 * losses. Rows and columns change places as in `transposeFrontier`. A job is a strip, and writes to no other.
 */
export function retractFrontier(
  begin: usize,
  end: usize,
  matrices: Matrices,
  source: usize,
  unmoves: usize,
  exitLimit: u32,
  findsWins: bool,
  symbol: u32,
  frontier: usize,
): u32 {
  const rows = matrices.rows;
  const columns = matrices.columns;
  const lines = frontierLines(source, columns.height * rows.strips);
  let decided: u32 = 0;
  for (
    let column = begin * COLUMNS_PER_STRIP;
    column < min(end * COLUMNS_PER_STRIP, columns.classes);
    column++
  ) {
    for (let symmetry: usize = 0; symmetry < matrices.symmetries; symmetry++) {
      const sourceRow = wordAt(columns.imagesUnder(symmetry), column);
      const targetRows = rows.imagesUnder(wordAt(matrices.inverses, symmetry));
      for (let strip: usize = 0; strip < rows.strips; strip++) {
        const line = strip * columns.height + sourceRow;
        if (load<u8>(source + line) === 0) continue;
        for (let word: usize = 0; word < 8; word++) {
          for (let bits = load<u64>(lines + line * LINE + 8 * word); bits !== 0; bits &= bits - 1) {
            const row = wordAt(targetRows, strip * COLUMNS_PER_STRIP + 64 * word + <usize>ctz(bits));
            decided += retract(matrices, unmoves, row, column, exitLimit, findsWins, symbol, frontier);
          }
        }
      }
    }
  }
  return decided;
}
