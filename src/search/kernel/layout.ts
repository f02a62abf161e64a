// The memory of a search. Utilities are those of core/ordering.ts, narrowed to end at `WIN`. ../code/node.ts emits the code
// that fills in a frame.
//
// Each thread has a stack, which holds for each ply
//
//     frame │ the states that its moves reach │ a move and a key for each of those
//
// The stack is the whole state of the search, so it can stop after any node and go on later.

export const WIN: i32 = 2047;
/** Stands for a utility that is not known yet. */
export const PENDING: i32 = 4096;
export const MATERIAL_BITS: u32 = 18;
/** The structs of two threads lie this far apart, so that they share no cache line. */
export const STACK_STRUCT_BYTES: u32 = 64;
export const FRAME_BYTES: u32 = 64;
export const MOVE_BYTES: u32 = 16;

@unmanaged
export class Move {
  /** For move ordering: the greatest is tried first. */
  priority: i32;
  state: usize;
  /** Its place in the history table. */
  signature: u32;
  /** The hash of its key. It is 0 for a forced or a cheap move, whose position is not kept in the table. */
  hash: u32;
}

@unmanaged
export class SearchFrame {
  /** The question is whether the utility is at least this. */
  beta: i32;
  ply: u32;
  /** Bounds that follow from the rules without a search. `lower` also accounts for the moves that are not listed. */
  lower: i32;
  upper: i32;
  /** The listed moves. Those before `untried` have been tried. */
  moves: usize;
  movesEnd: usize;
  /** The *relevance zone*: the points on which the winner's strategy relies. It is every point if the rules give no zones. */
  zone: u64;
  /** Whether the moves lead to positions that have the right outcomes but other distances. */
  isReduced: u32;
  /** Whether the moves lead to positions that take less time to search than to look up. */
  areMovesCheap: u32;
  untried: usize;
  /** The best of `lower` and of the bounds of the moves that were tried. */
  best: i32;
  parent: SearchFrame;
  /** The move of the parent that leads here. */
  entry: Move;
  /** The thread's count of nodes when this frame began. */
  firstNode: u32;
}

@unmanaged
export class ThreadStack {
  /** The frame that is being worked on. The first has no parent, and its one move is the root. */
  top: SearchFrame;
  base: SearchFrame;
  limit: usize;
  nodes: u32;
  /**
   * The address of a state that a stored table covers, or 0. The thread waits until the caller has put its utility in
   * `answer`.
   */
  asked: usize;
  answer: i32;
}

@unmanaged
export class Search {
  stateBytes: u32;
  /** A move with its key. */
  moveBytes: u32;
  /** An entry of the table is a key, whose last 32 bits are the data, and perhaps a zone. */
  keyBytes: u32;
  entryBytes: u32;
  /** 16 bytes: the bits of an entry's beginning that belong to its key. */
  keyMask: usize;
  table: usize;
  /** The history table, or 0. It has a word for each signature, which says how well such moves have done. */
  history: usize;
  /** 0 if the caller has no tables. Otherwise a byte for each hash of a material says whether it may have that one. */
  tabled: usize;
  /** It has none with more pieces on the board. */
  tabledPieces: u32;
  /** The bytes in a state of one set, and of those of all the pieces. */
  setBytes: u32;
  pieceBytes: u32;
  stacks: usize;
  /** Hashes of the positions that some thread is working on. */
  busy: usize;
  /** One less than the number of buckets. */
  bucketMask: u32;
  /** Roughly, the number of entries that took enough work for the table to grow for them. */
  used: u32;
  isShared: u32;
  result: i32;
}

/** The utility of a move, from that of the position that it reaches. */
// @inline
export function backUp(utility: i32): i32 {
  return <i32>(utility > 1) - <i32>(utility < -1) - utility;
}

/** A move has a utility of at least `beta` exactly if the position that it reaches has less than this. */
// @inline
export function replyBeta(beta: i32): i32 {
  return 1 - beta + <i32>(beta < 0) - <i32>(beta > 1);
}
