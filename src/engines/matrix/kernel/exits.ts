// Moves that leave the tier: drops and captures. Their values are bytes, of which a larger one is better.
import {
  BLOCK,
  COLUMNS_PER_STRIP,
  Matrices,
  LINE,
  Sets,
  bytesWithBit,
  linksAt,
  placeInBlock,
  wordAt,
} from './layout';

/** A solved layer into which moves lead. */
@unmanaged
export class ExitTarget {
  /** The sets that the mover leaves. */
  left: Sets;
  /** The sets with which the opponent is then to move. */
  replying: Sets;
  /** Its symbols in the order of its index, and how many there are for each class of `left`. */
  symbols: usize;
  stride: usize;
  /** 256 bytes: for each of its symbols, the value of a move into it. */
  translation: usize;
  /** Links, or 0: from each of the opponent's sets to those that a capture leaves. */
  captures: usize;
  /** For each replying set, where its byte lies in a table. */
  places: usize;
  tableBytes: usize;
  /** Pairs of places in a table. The byte at the second place is copied to the first. */
  copies: usize;
  copiesEnd: usize;
}

/**
 * Lays out a table so that it is, for each symmetry, a row of the byte matrix `successors`. This needs the columns
 * to be the replying sets. A symmetric set is in several rows, so it needs copies, whose end is returned.
 */
export function placeAsRows(matrices: Matrices, places: usize, copies: usize): usize {
  const columns = matrices.columns;
  memory.fill(places, 0xff, 4 * columns.count);
  for (let symmetry: usize = 0; symmetry < matrices.symmetries; symmetry++) {
    for (let column: usize = 0; column < columns.classes; column++) {
      const entry = places + 4 * wordAt(columns.imagesUnder(symmetry), column);
      const place = (symmetry * columns.strips + column / COLUMNS_PER_STRIP) * BLOCK + placeInBlock(column);
      if (load<i32>(entry) < 0) {
        store<u32>(entry, place);
        continue;
      }
      store<u32>(copies, place);
      store<u32>(copies, load<u32>(entry), 4);
      copies += 8;
    }
  }
  return copies;
}

/** Spreads one class of the destination's index over a table with a byte for every replying set. */
function spread(destination: ExitTarget, leftClass: usize, table: usize): void {
  const left = destination.left;
  const replying = destination.replying;
  const translation = destination.translation;
  const set = wordAt(left.imagesUnder(0), leftClass);
  const words = (replying.count + 63) / 64;
  let symbol = destination.symbols + leftClass * destination.stride;
  for (let word: usize = 0; word < words; word++) {
    let disjoint: u64 = word === replying.count / 64 ? ((<u64>1) << (replying.count % 64)) - 1 : ~(<u64>0);
    for (let token: usize = 0; token < left.tokens; token++) {
      disjoint &= ~load<u64>(replying.containing + 8 * (left.point(set, token) * words + word));
    }
    const places = destination.places + 4 * 64 * word;
    for (; disjoint !== 0; disjoint &= disjoint - 1)
      store<u8>(table + wordAt(places, <usize>ctz(disjoint)), load<u8>(translation + load<u8>(symbol++)));
  }
  for (let copy = destination.copies; copy < destination.copiesEnd; copy += 8)
    store<u8>(table + wordAt(copy, 0), load<u8>(table + wordAt(copy, 1)));
}

// @inline
function bestCapture(captures: usize, set: usize, table: usize): u32 {
  let best: u32 = 0;
  for (let link = linksAt(captures, set, 0), end = linksAt(captures, set, 1); link < end; link += 4) {
    best = max<u32>(best, load<u8>(table + load<u32>(link) / LINE));
  }
  return best;
}

/** Fills one row of `successors` from a table in rank order. `sets` are the columns, as that table sees them. */
function fillRowByCaptures(
  matrices: Matrices,
  destination: ExitTarget,
  row: usize,
  sets: usize,
  table: usize,
  successors: usize,
): void {
  const left = destination.left;
  const captures = destination.captures;
  for (let strip: usize = 0; strip < matrices.columns.strips; strip++) {
    const block = successors + (strip * left.height + row) * BLOCK;
    for (let offset: usize = 0; offset < BLOCK; offset += 16) v128.store(block + offset, i8x16.splat(0));
    for (let word: usize = 0; word < 8; word++) {
      let disjoint = load<u64>(matrices.guardLine(0, strip) + 8 * word);
      for (let token: usize = 0; token < left.tokens; token++) {
        disjoint &= ~load<u64>(matrices.guardLine(1 + left.point(row, token), strip) + 8 * word);
      }
      const wordSets = sets + 4 * (strip * COLUMNS_PER_STRIP + 64 * word);
      const wordBytes = block + 8 * word;
      for (; disjoint !== 0; disjoint &= disjoint - 1) {
        const column = <usize>ctz(disjoint);
        const set = wordAt(wordSets, column);
        store<u8>(wordBytes + placeInBlock(column), bestCapture(captures, set, table));
      }
    }
  }
}

/** Moves one row of a table into `successors`, and leaves zeros behind. */
function moveRow(source: usize, target: usize, strips: usize, height: usize): void {
  for (const end = source + strips * BLOCK; source < end; source += BLOCK, target += height * BLOCK) {
    for (let offset: usize = 0; offset < BLOCK; offset += 16) {
      v128.store(target + offset, v128.load(source + offset));
      v128.store(source + offset, i8x16.splat(0));
    }
  }
}

/**
 * Makes the byte matrix `successors`: the value of leaving each set, against each column. The classes of the
 * destination are dealt out to `jobs` jobs, each of which has a table of its own at `tables`.
 */
export function readSuccessors(
  begin: usize,
  end: usize,
  matrices: Matrices,
  destination: ExitTarget,
  successors: usize,
  jobs: usize,
  tables: usize,
): void {
  const left = destination.left;
  const table = tables + begin * destination.tableBytes;
  const strips = matrices.columns.strips;
  memory.fill(table, 0, destination.tableBytes);
  for (let leftClass = (begin * left.classes) / jobs; leftClass < (end * left.classes) / jobs; leftClass++) {
    spread(destination, leftClass, table);
    for (let symmetry: usize = 0; symmetry < matrices.symmetries; symmetry++) {
      const row = wordAt(left.imagesUnder(wordAt(matrices.inverses, symmetry)), leftClass);
      if (destination.captures === 0)
        moveRow(table + symmetry * strips * BLOCK, successors + row * BLOCK, strips, left.height);
      else
        fillRowByCaptures(
          matrices,
          destination,
          row,
          matrices.columns.imagesUnder(symmetry),
          table,
          successors,
        );
    }
  }
}

/** Raises each position's exit to the best successor that one of its `moves` reaches. */
export function raiseExits(
  begin: usize,
  end: usize,
  matrices: Matrices,
  moves: usize,
  successors: usize,
  successorsHeight: usize,
): void {
  const rows = matrices.rows;
  for (let line = begin; line < end; line++) {
    const strip = line / rows.height;
    const row = line % rows.height;
    if (row >= rows.count) continue;
    const exits = matrices.exits + line * BLOCK;
    const blocks = successors + strip * successorsHeight * BLOCK;
    let link = linksAt(moves, row, 0);
    for (const plainEnd = linksAt(moves, row, 1); link < plainEnd; link += 4) {
      const next = blocks + load<u32>(link) * (BLOCK / LINE);
      for (let offset: usize = 0; offset < BLOCK; offset += LINE) {
        const best = exits + offset;
        const other = next + offset;
        v128.store(best, i8x16.max_u(v128.load(best), v128.load(other)));
        v128.store(best, i8x16.max_u(v128.load(best, 16), v128.load(other, 16)), 16);
        v128.store(best, i8x16.max_u(v128.load(best, 32), v128.load(other, 32)), 32);
        v128.store(best, i8x16.max_u(v128.load(best, 48), v128.load(other, 48)), 48);
      }
    }
    for (const guardedEnd = linksAt(moves, row, 2); link < guardedEnd; link += 8) {
      const next = blocks + load<u32>(link) * (BLOCK / LINE);
      const guard = matrices.guardLine(wordAt(link, 1), strip);
      for (let offset: usize = 0; offset < BLOCK; offset += 16) {
        const allowed = bytesWithBit(v128.load(guard + (offset % LINE)), offset / LINE);
        v128.store(
          exits + offset,
          i8x16.max_u(v128.load(exits + offset), v128.and(v128.load(next + offset), allowed)),
        );
      }
    }
  }
}
