// A node is one cell of the index with one side to move: positions that differ only in the kings. A set of them has a row of
// bits for each point, padded to whole bytes, and their symbols are a byte for each of those bits:
//
//                  Black's king →
//     White's     ┌────────────────────────┐   Black's king moves inside each row,
//     king ↓      │  one bit per position  │   White's king moves from row to row,
//                 └────────────────────────┘   and every other man moves from node to node.
//
// Most of the kernel sees a set as plain 64-bit *words*, each with 64 symbols, and 64 words as a *block*. On eight by eight
// points a word is a row, and a block is the whole set. Rows are read a vector at a time, so a read may run past its set.

export const WORD_SYMBOLS: u32 = 64;
export const BLOCK_BYTES: u32 = 512;
/** Room for the row of any board. */
export const WIDE_ROW_BYTES: u32 = 32;
/** Room for the set of any board, even with its rows that wide. */
const WIDE_SET_BYTES: u32 = 256 * WIDE_ROW_BYTES;

export const WHITE: u32 = 0;

/** Symbol 0 is a hole. Those above this one are given out by ../rounds.ts. */
export const DRAW: u8 = 1;

/**
 * The board and the kings. A *bit map* takes a row to another, bit by bit. For each vector of the result, each byte of the
 * row and each of its 256 values, it has the bits that this byte gives.
 */
@unmanaged
export class Geometry {
  points: u32;
  rowBytes: u32;
  setBytes: u32;
  stalemateLoses: u32;
  /** Whether the board is eight by eight and both kings step to all neighbours, for which eight-by-eight.ts is quicker. */
  isEightByEight: u32;
  /** For each side to move, the set of the positions that are legal with no other man on the board. */
  kingsApart: usize;
  /** For each symmetry, 256 bytes: the image of each point, and then 255. */
  images: usize;
  /** For each byte, eight rows of a word, of which those are full whose bits are set in the byte. Only for eight by eight. */
  rowMasks: usize;
  /** The rest is only for other boards. For each point and one more, the address of a list of the points to which White's king steps. */
  whiteSteps: usize;
  /** The bit map from each point to those from which Black's king steps there. */
  blackOrigins: usize;
  /** For each symmetry, the address of the bit map that undoes it. */
  inverses: usize;

  get symbolsBytes(): u32 {
    return 8 * this.setBytes;
  }

  /** One for each word, in whole blocks. */
  get duesBytes(): u32 {
    return (this.setBytes / 8 + 63) & ~63;
  }

  imagesOf(symmetry: u32): usize {
    return this.images + 256 * symmetry;
  }
}

/**
 * A *gate* says where the kings may not stand for a move: in its way, or off the point where it needs one to hop over. It is
 * a wide row of bits for White's king and then one for Black's, in both of which the bits beyond the board are set.
 */
export const GATE_BYTES: u32 = 2 * WIDE_ROW_BYTES;

export function closedColumnsOf(gate: usize): usize {
  return gate + WIDE_ROW_BYTES;
}

export function hasBit(bits: usize, place: u32): bool {
  return (((<u32>load<u8>(bits + (place >> 3))) >> (place & 7)) & 1) !== 0;
}

/** A move to another node of the batch is the cell in three bytes, and 8 × its gate + a symmetry in three more. */
export const LINK_BYTES: u32 = 6;
/** A *ban* is 512 × a gate + a point, plus this if it is Black's king that may not stand there while the gate is open. */
export const BANS_BLACK: u32 = 256;

/** What the men of a node can do, as three lists. */
@unmanaged
export class Node {
  /** The points that the men occupy, and those on which they give check. */
  bans: usize;
  bansEnd: usize;
  /** Sorted by symmetry. A gate is as the node that is reached sees the board. */
  links: usize;
  linksEnd: usize;
  /** An `Exit` for each capture, promotion and pawn move. */
  exits: usize;
  exitsEnd: usize;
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
  gate: u32;
  /** Where the king lands if it is the man that moves, and otherwise negative. Its gate is then open where it may set out. */
  landing: i32;
}

/** A link, ready to be followed. */
@unmanaged
export class Source {
  /** The first word of each half of the gate, which eight-by-eight.ts copies here. */
  closedRows: u64;
  closedColumns: u64;
  gate: usize;
  set: usize;
  symmetry: u32;
  padding: u32;
}

export const SOURCE_BYTES: u32 = offsetof<Source>();

/** The working memory of one thread. */
@unmanaged
export class ThreadScratch {
  /** For each block of the set that was last decided, a bit for each of its words that has any position. */
  get filled(): usize {
    return changetype<usize>(this);
  }

  /** A set, with 64 bytes before it and after it that may be overwritten. */
  get reached(): usize {
    return this.filled + 192;
  }

  /** A set before it is turned. */
  get unturned(): usize {
    return this.reached + WIDE_SET_BYTES;
  }

  /** Room for a node's symbols and a vector more, or for the list of its sources. */
  get spare(): usize {
    return changetype<usize>(this) + SCRATCH_HEAD_BYTES;
  }
}

export const SCRATCH_HEAD_BYTES: u32 = 192 + 2 * WIDE_SET_BYTES;

/** Cells that are solved together. Each array has an entry for each node: all White's, and then all Black's. */
@unmanaged
export class Batch {
  geometry: Geometry;
  gates: usize;
  cells: u32;
  /** Threads claim the cells in this many chunks. Each chunk has a `ThreadScratch`. */
  chunks: u32;
  scratches: usize;
  scratchBytes: u32;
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
  /** For each word, a byte: the least symbol of an exit that is still to come, or 0. */
  dues: usize;
  /** Four bytes, one for each remainder of a round by 4: a stamp of the last such round that decided anything. */
  changes: usize;

  numberOf(side: u32, cell: u32): u32 {
    return side * this.cells + cell;
  }

  node(number: u32): Node {
    return changetype<Node>(this.nodes + number * offsetof<Node>());
  }

  gate(number: u32): usize {
    return this.gates + number * GATE_BYTES;
  }

  setOf(sets: usize, number: u32): usize {
    return sets + number * this.geometry.setBytes;
  }

  symbolsOf(number: u32): usize {
    return this.symbols + number * this.geometry.symbolsBytes;
  }

  duesOf(number: u32): usize {
    return this.dues + number * this.geometry.duesBytes;
  }

  firstCellOf(chunk: u32): u32 {
    return (chunk * this.cells) / this.chunks;
  }

  scratchOf(chunk: u32): ThreadScratch {
    return changetype<ThreadScratch>(this.scratches + chunk * this.scratchBytes);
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
export function stampOf(round: u32): u32 {
  return ((round >> 2) & 127) | 128;
}

export function orInto(address: usize, vector: v128): void {
  v128.store(address, v128.or(v128.load(address), vector));
}

/** Clears the bytes, and as many more as make whole cache lines. */
export function clear(begin: usize, bytes: usize): void {
  for (let at = begin; at < begin + bytes; at += 64) {
    const zero = i64x2.splat(0);
    v128.store(at, zero);
    v128.store(at, zero, 16);
    v128.store(at, zero, 32);
    v128.store(at, zero, 48);
  }
}
