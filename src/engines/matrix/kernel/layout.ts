// How sets of positions lie in memory.
//
// A *bit matrix* has a row for each of the mover's sets and a column for each class of the opponent's. It is
// cut into strips of 512 columns, so that a row of a strip is one cache line and a strip stays in cache:
//
//               strip 0        strip 1
//   row 0   [ line 0     ] [ line height     ]     a move changes only the row
//   row 1   [ line 1     ] [ line height + 1 ]
//
// A *byte matrix* has a block of eight lines in place of each line. Column 8b + k is byte b of line k, so
// that bit k of a line's bytes selects among the bytes of line k. While distances accumulate, the same
// eight lines are bit planes instead: line k holds bit k of each column's symbol.
//
// A *frontier* is a bit matrix after one flag byte for each line. A line whose flag is 0 counts as empty,
// whatever it holds, so sparse frontiers are cheap to scan and to clear.
//
// *Links* give each row a list of other rows, as offsets of lines. Row r has plain offsets from word
// [2r] to word [2r + 1], and then, up to word [2r + 2], pairs of an offset and a guard: the number of a
// mask of the columns in which that link holds.

export const LINE: usize = 64;
export const BLOCK: usize = 8 * LINE;
export const COLUMNS_PER_STRIP: usize = 512;

/** The sets of one number of tokens. */
@unmanaged
export class Sets {
  count: usize;
  /** `count` with at least one spare row, rounded up to a multiple of 16. */
  height: usize;
  classes: usize;
  strips: usize;
  tokens: usize;
  /** For each set, its points as 16-bit numbers. */
  points: usize;
  /** For each symmetry, the image of each class's representative. Whole strips, padded with the spare row. */
  images: usize;
  /** For each point, a bit for each set that has it, in whole 64-bit words. */
  containing: usize;

  @inline point(set: usize, token: usize): usize {
    return load<u16>(this.points + 2 * (set * this.tokens + token));
  }

  @inline imagesUnder(symmetry: usize): usize {
    return this.images + 4 * symmetry * this.strips * COLUMNS_PER_STRIP;
  }
}

/** The matrices of one layer of a tier, while it is being solved. */
@unmanaged
export class Matrices {
  rows: Sets;
  columns: Sets;
  symmetries: usize;
  /** For each symmetry, the number of its inverse. */
  inverses: usize;
  /** Masks of all strips. Guard 0 is every column, and guard 1 + p the columns in which the opponent is on p. */
  guards: usize;
  /** Links: the moves that stay in the tier. */
  moves: usize;
  /** Byte matrix, or 0: the best move out of the tier, as a symbol. A larger one is better, and 0 is no move. */
  exits: usize;
  /** Byte matrix: the result. */
  planes: usize;
  /** Bit matrix: the positions that are not decided. */
  open: usize;
  /** Bit matrix: the sets that the mover can leave without handing over a known win. */
  safe: usize;

  @inline get lines(): usize {
    return this.rows.height * this.columns.strips;
  }

  @inline guardLine(guard: usize, strip: usize): usize {
    return this.guards + (guard * this.columns.strips + strip) * LINE;
  }
}

// @inline
export function wordAt(base: usize, index: usize): usize {
  return load<u32>(base + 4 * index);
}

/** The address at which a row's plain links (list 0) or guarded links (list 1) begin. With 2, where they end. */
// @inline
export function linksAt(links: usize, row: usize, list: usize): usize {
  return links + 4 * wordAt(links, 2 * row + list);
}

/** The bit matrix of a frontier, which follows its flags. */
// @inline
export function frontierLines(frontier: usize, lines: usize): usize {
  return frontier + ((lines + LINE - 1) & ~(LINE - 1));
}

/** Where a column of a strip lies in its block. */
// @inline
export function placeInBlock(column: usize): usize {
  return (column & 7) * LINE + ((column & (COLUMNS_PER_STRIP - 1)) >> 3);
}

/** All ones in the bytes whose bit `bit` is set. */
// @inline
export function bytesWithBit(bits: v128, bit: usize): v128 {
  const mask = i8x16.splat(<i8>((<usize>1) << bit));
  return i8x16.eq(v128.and(bits, mask), mask);
}
