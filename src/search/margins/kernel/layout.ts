// The memory of a search for a margin. All numbers are of what is still to be gained by the player to move.
//
//     frame    a `Frame` │ move │ move │ …
//     move     a `Move` │ the key of the position that it reaches
//     entry    key │ lower bound (16 bits) │ upper bound (16 bits) │ best move (8 bits) │ work (8 bits)
//
// A key is padded to the length of an entry, whose last six bytes it leaves free. Work is about the logarithm of the nodes that
// the bounds took, and is 0 in a free entry.

/** Stands for the lack of a bound. */
export const UNBOUNDED: i32 = 0x2000_0000;
/** What `advance` returns while the question is open. */
export const PENDING: i32 = 0x7fff_ffff;
export const BUCKET_ENTRIES: u32 = 4;
export const DATA_BYTES: u32 = 6;
/** An entry's bound of this size, in the direction that says nothing, is no bound. */
export const STORED_UNBOUNDED: i32 = 32_767;
export const NO_MOVE: u32 = 255;
export const MOVE_HEADER: u32 = 24;
/** So many positions are opened together. */
export const STRANDS: u32 = 8;
/** A frame has room for 2 to some power below this of moves. */
export const FRAME_SIZES: u32 = 16;

@unmanaged
export class Move {
  /** Twice its gain, plus 1 if the player moves again. */
  step: i32;
  /** For the position that it reaches, as far as the rules show. */
  lower: i32;
  upper: i32;
  /** Moves are tried from the highest down. */
  promise: i32;
  /** The address of that position's byte in the table of endings, or 0. Once the bounds are read, the hash of its key. */
  place: u32;
  /** Its place in the order of the rules. */
  number: u32;
}

/** A position whose moves are being searched. */
@unmanaged
export class Frame {
  /** In a free frame, the next free one of its size. */
  parent: usize;
  /** The parent's move that led here. */
  move: usize;
  beta: i32;
  best: i32;
  /** The moves that are still to be tried. */
  next: usize;
  end: usize;
  /** The moves that are being searched, and those that have fallen short of beta. */
  running: u32;
  failed: u32;
  nodes: u32;
  depth: u32;
  /** The power of 2 of the moves for which it has room. */
  size: u32;
  /** It is on the list of those whose moves may be searched side by side if `earlier` is not 0. */
  earlier: usize;
  later: usize;
}

/** A position that is about to be opened. */
@unmanaged
export class Strand {
  /** The frame whose move leads to it, or 0 if the strand is idle. */
  frame: usize;
  move: usize;
  beta: i32;
  /** The move that its entry names. */
  remembered: u32;
  /** Where its moves are listed, and where that list ends. */
  moves: usize;
  end: usize;
  /** Its value if the rules alone show enough, and otherwise `PENDING`. */
  result: i32;
}

@unmanaged
export class Search {
  /** Of an entry and of a padded key. */
  keyBytes: u32;
  table: usize;
  /** A power of 2. */
  buckets: u32;
  /** The entries that are in use. */
  filled: u32;
  /** A frame with one move, which leads to the position that was asked about. New frames are made after it. */
  root: usize;
  nextFrame: usize;
  framesEnd: usize;
  /** For each size, the first free frame. */
  freeFrames: usize;
  /** The frame that was last found to be worth several strands, or else the root. */
  latest: usize;
  strands: usize;
  /** Memory for `branch`, and how far its lists may go. */
  free: usize;
  limit: usize;
  /** The address of an `Endings`. */
  endings: usize;
  result: i32;
  /** It wraps round. */
  nodes: u32;
}

/** In the table of endings: not worked out yet. Other bytes are a value plus `ENDING_BIAS`. */
export const UNSETTLED: u32 = 0;
export const ENDING_BIAS: i32 = 128;

/** The values of all positions with few seeds. ../endings.ts has the index. */
@unmanaged
export class Endings {
  /** It has the positions with fewer seeds than this. */
  seeds: u32;
  values: usize;
  /** For each pile in the order of the index, a `Pile`, and then one that stands for the seeds that are off the board. */
  piles: usize;
}

@unmanaged
export class Pile {
  /** What one seed adds to a word of a state, and the offset of that word. */
  unit: u64;
  word: u32;
  seeds: u32;
}
