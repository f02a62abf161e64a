// The graph of the positions that play reaches. A *node* is a class of positions, numbered in the order of discovery.
//
//     hash table │ nodes →                 ← runs │
//
//     slot        some bits of the hash │ the node's number + 1
//     node        key │ level (15 bits), and whether it has been expanded
//     run         capacity │ bytes in use │ move list │ move list │ …
//     move list   node │ the best utility of the moves already valued (16 bits) │ count (16 bits) │ the other moves' nodes
//
// Utilities are the 16-bit ones of core/ordering.ts. Once every node is expanded, the hash table's memory is reused for the
// utilities and for the order of the sorted nodes.

export const EXPANDED: u32 = 0x8000;
export const RESETS: u32 = 0x8000_0000;
export const EVERY_MOVE: u32 = 0;
export const DRAWN: u32 = 32_768;
export const WON: u32 = 65_535;
export const RUN_HEADER: u32 = 8;
export const LIST_HEADER: u32 = 8;

@unmanaged
export class Graph {
  /** The number of 64-bit words in a key. */
  words: u32;
  /** What `expand` leaves out. */
  expansion: u32;
  /** Whether even the moves that cannot change a value are listed, as Grundy values need. */
  keepsAllMoves: u32;
  /** Whether a move that resets the clock of a quiet limit is listed with the bit `RESETS`. */
  marksResets: u32;
  nodes: usize;
  count: u32;
  table: usize;
  slots: u32;
  /** The bits of a slot that hold its node. */
  numberMask: u32;
  /** Whether every position has its node from the start. */
  isComplete: u32;
  /** No move may lead to a node before this one, since those have lower levels. */
  firstLive: u32;
  /** Where the latest run begins. */
  runs: usize;
  /** How much more may be added before the caller must make room. A thread that finds too little sets `isFull`. */
  nodeRoom: i32;
  byteRoom: i32;
  isFull: u32;
  /** A byte for each level: whether a move has led to it. */
  reached: usize;
  /** Each thread takes a piece of scratch memory from here. */
  nextScratch: usize;
  scratchBytes: u32;
  /** Within that, where the lists of states begin. */
  statesOffset: u32;
  /** 16 bits for each node. */
  utilities: usize;
  /** A bit for each node: whether its utility is known. */
  decided: usize;
  /** 16 bits for each node: its Grundy value + 1, or 0. */
  grundies: usize;
  /** For each sorted node, its number. */
  order: usize;
  /** The greatest utility of a win that a sweep saw and could not yet confirm. */
  pendingWin: u32;
  /** Whether a sweep has met a win in an even number of plies, or a loss in an odd number. */
  hasMixedParity: u32;
}

/** The thread's own scratch memory. */
let scratch: usize = 0;

// @inline
export function fetchAdd(address: usize, amount: i32): i32 {
  if (ASC_FEATURE_THREADS) return atomic.add<i32>(address, amount);
  const before = load<i32>(address);
  store<i32>(address, before + amount);
  return before;
}

export function scratchOf(graph: Graph): usize {
  if (scratch === 0)
    scratch = <usize>fetchAdd(changetype<usize>(graph) + offsetof<Graph>('nextScratch'), graph.scratchBytes);
  return scratch;
}

/** The utility of a move, from that of the position that it reaches. */
// @inline
export function backUp(utility: u32): u32 {
  return utility === DRAWN ? DRAWN : utility < DRAWN ? WON - utility : WON + 2 - utility;
}
