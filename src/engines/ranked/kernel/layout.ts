// How a layer lies in memory. It is the order of the index: a *row* for each class of the opponent's sets, and in it an
// *entry* for each of the mover's sets on the points that are left, which are the row's *slots*.
//
//     points    0 1 2 3 4 5      opponent on 1 and 4
//     slots     0 · 1 2 · 3      entries {0,1} {0,2} {1,2} {0,3} {1,3} {2,3}
//
// A move changes only the entry. An *arrival* is the position after a move, in the row of the player who made it.
// A *bitmap* has a flag byte for each row, 0 if the row is empty, and then a bit for each entry. Its rows are padded.
//
// A short loop over tokens costs more than the work in it. So sets are looked up a *chunk* of eight points at a time,
// with the first three chunks written out.

export const BLOCK_ENTRIES: u32 = 256;
/** Quiet arrivals of so many rows are interleaved, so that one instruction serves them all. */
export const LANES: u32 = 16;

/** The sets of so many tokens among so many slots, in the order of their ranks. */
@unmanaged
export class SubsetTables {
  tokens: u32;
  count: u32;
  /** C(slot, t + 1) is word 64 t + slot. */
  choose: usize;
  /** Each set, as 64 bits. */
  sets: usize;
  /** Or 0: for each set and each of its members, the rank of the set without it. */
  smaller: usize;
  /** If this is not 0, tables follow the record, and a rank is a word by the low bits of the set plus one by the others. */
  slots: u32;

  /** The bits of a row in a bitmap. */
  @inline get pitch(): u32 {
    return (this.count + BLOCK_ENTRIES - 1) & ~(BLOCK_ENTRIES - 1);
  }
}

/** The sets of so many points, up to symmetry. */
@unmanaged
export class ClassRecord {
  /** Only their ranks. */
  subsets: SubsetTables;
  symmetries: u32;
  /** For each rank, its class times 256, plus a symmetry that carries the set to the representative. */
  classOf: usize;
  /** 16 bytes for each class: the points outside its representative, and where in `stabilisers` its list begins. */
  records: usize;
  /** Lists of the other symmetries that fix a representative. Each ends with 0, and the first is empty. */
  stabilisers: usize;
  /** For each class, the image of its representative under each symmetry. */
  images: usize;
  /** A byte for each pair of symmetries: the one that does the first and then the second. */
  products: usize;
}

@unmanaged
export class PatternMasks {
  mover: u64;
  opponent: u64;
  empty: u64;
  /** For an ending, the code that it gives. */
  code: u32;
  /** Unless this is 0, the ending is a connection: one player's tokens join the points `mover` to the points `opponent`. */
  joiner: u32;
}
export const PATTERN_BYTES: u32 = 32;
export const MOVER_JOINS: u32 = 1;

@unmanaged
export class StepRecord {
  from: u32;
  to: u32;
  /** One of these patterns must hold, if there are any. */
  patterns: usize;
  patternsEnd: usize;
}
export const STEP_BYTES: u32 = 16;

@unmanaged
export class LayerTables {
  /** The mover's sets, and those that a move leaves. */
  own: SubsetTables;
  left: SubsetTables;
  opponents: ClassRecord;
  /** Eight times the number of chunks, of which there are at least three. */
  width: u32;
  /** For a byte m and a byte b, at 256 m + b: the bits of b spread over the ones of m. Then the reverse of that. */
  bitTables: usize;
  /** Sets of points. There are none if the mover cannot capture. */
  mills: usize;
  /** For each chunk and each byte, a bit for each mill that has no other point in that chunk. */
  millsWithin: usize;
  /** The address of the set of points for a drop, or 0 where tokens step. */
  drops: usize;
  steps: usize;
  /** A set of steps has so many 64-bit words. */
  stepWords: u32;
  /** For each such word, each chunk and each byte: the steps that leave those points, and those that reach them. */
  stepsAt: usize;
  /** The set of the steps that have patterns. */
  conditional: usize;
  /** The set of those that cannot be taken back. */
  oneWay: usize;
  /** Patterns, of which the last that holds counts. */
  endings: usize;
  endingsEnd: usize;
  /** For each chunk and each byte, the points that those touch. */
  neighbours: usize;
  /** Each thread has so many bytes from here on. */
  scratch: usize;
  scratchBytes: u32;
}

/** Some rows of a layer. */
@unmanaged
export class ShardRecord {
  layer: LayerTables;
  firstRow: u32;
  rows: u32;
  /** A code for each entry, as ../codes.ts explains. */
  states: usize;
  /** For each block of entries, the least code of an exit whose turn has not come. */
  pending: usize;
  /** Bitmap without flags: the arrivals that are known to be won for the opponent. */
  refuted: usize;
  /** Bitmap: the arrivals that the last ply decided. */
  arrived: usize;
  /** Or 0: for each arrival, the symbol of a quiet move out of the tier, in lanes, and that of the best capture. */
  quiet: usize;
  captures: usize;
  /** Or 0: as `quiet`, for the steps that cannot be taken back. They are then exits, and no other part of the work takes them. */
  resets: usize;

  @inline bitsOf(bitmap: usize): usize {
    return bitmap + ((this.rows + 63) & ~63);
  }
}

/** The last word of the page that is left to the kernel. */
const THREADS_SEEN: usize = 65_532;
let thread: i32 = -1;

export function scratchOf(layer: LayerTables): usize {
  if (thread < 0) thread = ASC_FEATURE_THREADS ? atomic.add<i32>(THREADS_SEEN, 1) : 0;
  return layer.scratch + thread * layer.scratchBytes;
}

// @inline
export function bitAt(place: u32): u64 {
  return (<u64>1) << place;
}

// @inline
export function lowest(set: u64): u32 {
  return <u32>ctz(set);
}
