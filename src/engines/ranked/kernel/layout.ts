// How a layer lies in memory, which is the order of its index. There is a *row* for each class of the opponent's sets. The row
// has an *entry* for each of the mover's sets, written as a *subset* of the points that the opponent leaves free:
//
//     points        0 1 2 3 4 5      the opponent is on 1 and 4
//     free points   0 · 1 2 · 3      entries {0,1} {0,2} {1,2} {0,3} {1,3} {2,3}
//
// A move changes only the entry. So a *successor*, the position after a move, is indexed here in the row of the player who made
// the move. A *bitmap* has a flag byte for each row, 0 if the row is empty, and then a bit for each entry. Its rows are padded.
//
// A short loop over tokens costs more than the work in it. So sets are looked up a *chunk* of eight points at a time,
// with the first three chunks written out.

export const BLOCK_ENTRIES: u32 = 256;
/** Quiet successors of so many rows are interleaved, so that one instruction serves them all. */
export const LANES: u32 = 16;

/** The sets of so many tokens among so many places, in the order of their ranks. */
@unmanaged
export class SubsetTables {
  tokens: u32;
  count: u32;
  /** C(place, t + 1) is word 64 t + place. */
  choose: usize;
  /** Each set, as 64 bits. */
  sets: usize;
  /** For each set and each of its members, the rank of the set without it. It is 0 if the sets are not listed. */
  smaller: usize;
  /**
   * The number of places if two tables follow this struct, and otherwise 0. A rank is then the sum of a word from each table,
   * one for the low bits of the set and one for the others.
   */
  tabledPlaces: u32;

  /** The bits of a row in a bitmap. */
  @inline get pitch(): u32 {
    return (this.count + BLOCK_ENTRIES - 1) & ~(BLOCK_ENTRIES - 1);
  }
}

/** The sets of so many points, up to symmetry. */
@unmanaged
export class ClassTables {
  /** These sets can be ranked, but are not listed. */
  subsets: SubsetTables;
  symmetries: u32;
  /** For each rank, its class times 256, plus a symmetry that carries the set to the representative. */
  classOf: usize;
  /** 16 bytes for each class: the points outside its representative, and where in `stabilisers` its list begins. */
  representatives: usize;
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
  /** For an ending, the symbol that it gives. */
  symbol: u32;
  /** Unless this is 0, the ending is a connection: one player's tokens join the points `mover` to the points `opponent`. */
  joiner: u32;
}
export const PATTERN_BYTES: u32 = offsetof<PatternMasks>();
export const MOVER_JOINS: u32 = 1;
export const OPPONENT_JOINS: u32 = 2;

@unmanaged
export class Step {
  from: u32;
  to: u32;
  /** One of these patterns must hold, if there are any. */
  patterns: usize;
  patternsEnd: usize;
}
export const STEP_BYTES: u32 = offsetof<Step>();

@unmanaged
export class LayerTables {
  /** The mover's sets, and those that a move leaves. */
  own: SubsetTables;
  left: SubsetTables;
  opponents: ClassTables;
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
export class ShardMemory {
  layer: LayerTables;
  firstRow: u32;
  rows: u32;
  /** A symbol for each entry, as ../palette.ts explains. */
  symbols: usize;
  /** For each block of entries, the least symbol of an exit whose turn has not come. */
  pending: usize;
  /** Bitmap without flags: the successors that are known to be won for the opponent. */
  refuted: usize;
  /** Bitmap: the successors that the last ply decided. */
  incoming: usize;
  /** For each successor, the exit symbol of a move to it that captures nothing, interleaved in `LANES` rows. 0 if none leaves the tier. */
  quiet: usize;
  /** For each successor, the exit symbol of the best capture. 0 if the mover cannot capture. */
  captures: usize;
  /** As `quiet`, for the steps that reset the clock of a quiet limit. Unless this is 0, those steps count only as exits. */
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
