// A node is one cell of the index with one side to move: 4,096 positions that differ only in the kings.
// A set of them is 64 rows of one word, and their symbols are 64 rows of 64 bytes:
//
//                  Black's king, a1 to h8 →
//     White's     ┌────────────────────────┐   Black's king moves by shifts inside each row,
//     king ↓      │  one bit per position  │   White's king moves from row to row,
//                 └────────────────────────┘   and every other man moves from node to node.
//
// The eight rows of one rank of White's king are four vectors, and one cache line.

export const SET_BYTES: u32 = 512;
export const RANK_BYTES: u32 = 64;
export const SYMBOL_ROW_BYTES: u32 = 64;
export const SYMBOLS_BYTES: u32 = 4096;

export const WHITE: u32 = 0;
export const MIRROR: u32 = 1;
export const FLIP: u32 = 2;
export const TRANSPOSE: u32 = 4;

/** Symbol 0 is a hole. Those above this one are given out by ../rounds.ts. */
export const DRAW: u8 = 1;

/** Tables of the board's geometry. A *path* is 64 × one square + another. */
@unmanaged
export class Geometry {
  /** For each path, the squares strictly between its ends. */
  betweens: usize;
  /** For each square, those next to it. */
  neighbourhoods: usize;
  /** For each symmetry, a byte for the image of each square. */
  images: usize;
  /** For each byte, a rank with those of its eight rows set whose bits are set in the byte. */
  rowMasks: usize;

  between(path: u32): u64 {
    return load<u64>(this.betweens + 8 * path);
  }

  around(square: u32): u64 {
    return load<u64>(this.neighbourhoods + 8 * square);
  }
}

/** What the men of a node can do. The four addresses bound three lists. */
@unmanaged
export class Node {
  /** The squares on which no king can stand. */
  occupied: u64;
  /** The paths from each of the mover's men to the last square that it attacks in each direction. */
  attacks: usize;
  /**
   * The moves to other nodes of the batch, sorted by symmetry: cell << 15 | path << 3 | symmetry.
   * In a batch without symbols, which has too many cells for that, the cell follows the other two bytes as a word of its own.
   */
  links: usize;
  /** An `Exit` for each capture and pawn move. */
  exits: usize;
  end: usize;
  /** The cell to which the king's moves lead: its own, unless it is one with an en-passant right. */
  home: u32;
  /** The least symbol of an exit that is still to come, or 0. */
  nextDue: u32;
}

/** A move to a node that is already solved. */
@unmanaged
export class Exit {
  utilities: usize;
  symmetry: u32;
  /** No king may stand on this path. If the king is the man that moves, this is the square that it takes. */
  path: u32;
  byKing: u32;
}

/** The working memory of one thread. */
@unmanaged
export class ThreadScratch {
  /** A set, after one rank that may be overwritten. */
  get reached(): usize {
    return changetype<usize>(this) + RANK_BYTES;
  }

  get transposed(): usize {
    return this.reached + SET_BYTES;
  }

  /** Room for a node's symbols, or for the list of its sources. */
  get spare(): usize {
    return this.transposed + SET_BYTES;
  }
}

export const SCRATCH_BYTES: u32 = RANK_BYTES + 2 * SET_BYTES + SYMBOLS_BYTES;

/** Cells that are solved together. Each array has an entry for each node: all White's, and then all Black's. */
@unmanaged
export class Batch {
  geometry: Geometry;
  cells: u32;
  /** Threads claim the cells in this many chunks. Each chunk has a `ThreadScratch`. */
  chunks: u32;
  scratches: usize;
  nodes: usize;
  /** Sets: the legal positions that are not known to be won. */
  notWon: usize;
  /** Sets: those not yet lost that have no exit, or only exits that lose within the plies so far. */
  losable: usize;
  /** Sets: the positions that were lost at the last even ply at which the node had any, and the same for odd plies. */
  evenLosses: usize;
  oddLosses: usize;
  /** An undecided position holds the symbol that its best exit would give it, or else `DRAW`. This address is 0 in a batch without symbols. */
  symbols: usize;
  /** For each row, a byte: the least symbol of an exit that is still to come, or 0. */
  dues: usize;
  /** Four bytes, one for each remainder of a round by 4: a stamp of the last such round that decided anything. */
  changes: usize;

  numberOf(side: u32, cell: u32): u32 {
    return side * this.cells + cell;
  }

  node(number: u32): Node {
    return changetype<Node>(this.nodes + number * offsetof<Node>());
  }

  symbolsOf(number: u32): usize {
    return this.symbols + number * SYMBOLS_BYTES;
  }

  duesOf(number: u32): usize {
    return this.dues + 64 * number;
  }

  firstCellOf(chunk: u32): u32 {
    return (chunk * this.cells) / this.chunks;
  }

  scratchOf(chunk: u32): ThreadScratch {
    return changetype<ThreadScratch>(this.scratches + chunk * SCRATCH_BYTES);
  }

  /** The sets that a round of losses fills. */
  lossesOf(round: u32): usize {
    return round & 2 ? this.oddLosses : this.evenLosses;
  }

  /** Whether a node changed in a round. Stamps wrap round, so this may wrongly say yes, which only repeats some work. */
  changedAt(number: u32, round: u32): bool {
    return load<u8>(this.changes + 4 * number + (round & 3)) === stampOf(round);
  }

  noteChange(number: u32, round: u32): void {
    store<u8>(this.changes + 4 * number + (round & 3), stampOf(round));
  }
}

/** A byte that identifies a round, and is never 0. Round 2n finds the losses in n plies, and round 2n + 1 the wins. */
function stampOf(round: u32): u32 {
  return ((round >> 2) & 127) | 128;
}

export function setOf(sets: usize, number: u32): usize {
  return sets + number * SET_BYTES;
}

export function orInto(address: usize, vector: v128): void {
  v128.store(address, v128.or(v128.load(address), vector));
}
