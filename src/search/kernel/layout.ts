// The memory of a search. ../scores.ts explains scores, and ../code/node.ts is the other half of this contract.
//
// Each thread works in a *lane*, whose stack has for each ply
//
//     frame │ the states that its moves reach │ a move and a key for each of those
//
// The stack is the whole state of the search, so it can stop after any node and go on later.

export const WIN: i32 = 2047;
/** No score. */
export const PENDING: i32 = 4096;
export const FRAME_BYTES: u32 = 64;
export const MOVE_BYTES: u32 = 16;

@unmanaged
export class Move {
  /** The greatest is tried first. */
  promise: i32;
  state: usize;
  /** Its place in the history table. */
  signature: u32;
  /** Of its key. A forced move has 0, and is not worth the table. */
  hash: u32;
}

@unmanaged
export class SearchFrame {
  /** The question is whether the score is at least this. */
  beta: i32;
  ply: u32;
  /** What the rules say without a search. `lower` covers the moves that are not listed. */
  lower: i32;
  upper: i32;
  /** The listed moves. Once one is tried, it stands before `untried`. */
  moves: usize;
  movesEnd: usize;
  /** The points on which the winner's strategy relies, as far as it is known. All, where the rules give no zones. */
  zone: u64;
  /** Whether the moves lead to positions that have the right outcomes but other distances. */
  isReduced: u32;
  untried: usize;
  /** The best of `lower` and of the bounds of the moves that were tried. */
  best: i32;
  parent: SearchFrame;
  /** The move of the parent that leads here. */
  entry: Move;
  /** The lane's count when this frame began. */
  firstNode: u32;
}

@unmanaged
export class Lane {
  /** The frame that is being worked on. The first has no parent, and its one move is the root. */
  top: SearchFrame;
  base: SearchFrame;
  limit: usize;
  nodes: u32;
  /** If not 0, the state of which the caller is to put the score in `answer`. */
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
  /** Or 0: a word for each signature: how well such moves have done. */
  history: usize;
  /** Or 0: by side and the numbers of pieces on the first two boards, whether the caller has a table. */
  tabled: usize;
  lanes: usize;
  /** Hashes of the positions that some lane is working on. */
  busy: usize;
  /** One less than the number of buckets. */
  bucketMask: u32;
  /** Roughly, the entries that were made and are worth keeping. */
  used: u32;
  isShared: u32;
  result: i32;
}

/** The score of a move, from that of the position that it reaches. */
// @inline
export function backUp(score: i32): i32 {
  return <i32>(score > 1) - <i32>(score < -1) - score;
}

/** A move scores at least `beta` exactly if the position that it reaches does not score at least this. */
// @inline
export function replyBeta(beta: i32): i32 {
  return 1 - beta + <i32>(beta < 0) - <i32>(beta > 1);
}
