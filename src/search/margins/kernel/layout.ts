// The memory of a search for a margin. All numbers are of what is still to be gained by the player to move.
//
//     stack    frame │ move │ move │ … │ frame │ move │ …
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
export const FRAME_HEADER: u32 = 40;

@unmanaged
export class Move {
  /** Twice its gain, plus 1 if the player moves again. */
  step: i32;
  /** For the position that it reaches, as far as the rules show. */
  lower: i32;
  upper: i32;
  /** Moves are tried from the highest down. */
  promise: i32;
  hash: u32;
  /** Its place in the order of the rules. */
  number: u32;
}

@unmanaged
export class Frame {
  parent: usize;
  /** The parent's move that led here. */
  move: usize;
  beta: i32;
  best: i32;
  /** The moves that are still to be tried lie before this. */
  end: usize;
  /** Where the next frame goes. */
  top: usize;
  firstNode: u32;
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
  /** A move that leads to the position that was asked about, with the stack after it. */
  root: usize;
  /** No frame may begin beyond this. */
  stackEnd: usize;
  /** Memory for `branch`, and how far its lists may go. */
  free: usize;
  limit: usize;
  /** The position that is to be looked at next: the frame whose move leads to it, that move, and the question. */
  frame: usize;
  move: usize;
  beta: i32;
  /** It wraps round. */
  nodes: u32;
}
