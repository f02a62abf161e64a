// What the kernel is told of a tier, and the scratch memory of each thread.
//
// A *point* here is a bit of the compiled sets, and a *content* is as in spaces/material/contents.ts. Utilities are the 16-bit
// ones of core/ordering.ts. The kernel holds one range of a tier's indexes, which is all of them or a shard, and counts from its first.
import { setLimit } from './rules';

export const DRAWN: u32 = 32_768;
export const WON: u32 = 65_535;
/** What `judge` says of an illegal position. */
export const ILLEGAL: u32 = 65_536;

export const MAX_POINTS: u32 = 256;
/** In `Tier.joined`: the lead cannot stand on that content. */
export const CLASH: u32 = 255;
export const MAX_PATTERNS: u32 = 1 << 16;
export const PATTERN_SLOTS: u32 = 2 * MAX_PATTERNS;

/** The values of `Tier.fault`. */
export const TOO_MANY_VALUES: u32 = 1;
export const TOO_MANY_PATTERNS: u32 = 2;
export const NOT_INDEXED: u32 = 3;
export const FALSE_UNMOVE: u32 = 4;

/**
 * It is followed by the address of the next row for each content, and then by an offset for each slot and content. The content 0
 * adds nothing, and leads to the same row.
 */
@unmanaged
export class Row {
  size: u32;
  /** For each choice its offset, and its slot × 256 + its content; and then the size. 0 if nothing is left to place. */
  choices: usize;
  /** For each rank >> `shift`, 16 bits: the number of the first choice that can have such a rank. */
  guide: usize;
  shift: u32;
}

@unmanaged
export class LeadClass {
  /** For each point, where the offsets of its slot begin in a row. */
  slots: usize;
  /** A byte for each slot. */
  points: usize;
  /** 16 bits for each piece of the lead: its point × 256 + its content. A 0 ends them. */
  pieces: usize;
  /** A byte for each point. */
  cells: usize;
}

/** A tier as the moves of the one in hand see it: as it is, or with the colours exchanged. */
@unmanaged
export class View {
  /** `symbols` has so many indexes from this one. */
  first: u64;
  size: u32;
  isInner: u32;
  /** 0 where there is no lead. */
  leadRow: usize;
  /** For each placing of the lead: the address of its class or 0, that class's number, and the symmetry that leads there. */
  placings: usize;
  /** For each symmetry, a byte for each point: its image, after any exchange of the colours. */
  images: usize;
  /** A byte for each content: its piece of the lead, and the rest of it, after any exchange of the colours. */
  tops: usize;
  rests: usize;
  symbols: usize;
  /** 1 if a symbol has two bytes. */
  shift: u32;
  /** 16 bits for each symbol. */
  utilities: usize;
}

/** The positions of one material. */
@unmanaged
export class Part {
  /** The sum of the weights of its contents. */
  key: u64;
  /** The last word of its states. */
  fields: u64;
  offset: u64;
  row: usize;
  /** At least as many as the points that a position before one of these has beside its lead. */
  mostPoints: u32;
  /** 0 in an empty slot of `Tier.targets`. */
  view: usize;
  /** For each transition, the address of the part from which it leads here. */
  sources: usize;
  /** A bit for each un-move: whether its transition has such a part. */
  unmoves: usize;
  /** The last word of its states as the move that led here left it, which differs where the colours are then exchanged. */
  arrivalFields: u64;
}

@unmanaged
export class Tier {
  /** The range that is held. */
  first: u64;
  size: u32;

  /** The 64-bit words of a set, and the bytes of a state. */
  words: u32;
  stateBytes: u32;
  /** Whether a set is one word, and a content one piece or one mark. */
  isFlat: u32;
  /** 4 × the number of contents. */
  stride: u32;
  /** For each content, the address of a list: for each of its sets, 1 + the set's offset in a state. A 0 ends it. */
  setLists: usize;
  /** 64 bits for each content. */
  weights: usize;
  /** As `LeadClass.slots`, for the row of a lead. */
  leadSlots: usize;
  nextScratch: usize;
  scratchBytes: u32;
  /** Within a thread's scratch memory, where the lists of states begin. */
  listsOffset: u32;

  /** The tier as it is, and as its own moves see it. */
  view: usize;
  arrivalView: usize;
  parts: usize;
  partCount: u32;
  /** For each class of the lead, its address. */
  classes: usize;
  /** A byte for each content of the lead × 256 + content beneath it. */
  joined: usize;
  /** A hash table of the parts to which a move can lead. */
  targets: usize;
  targetShift: u32;
  /** Whether a move is looked up even where it allows a win in one, as it must be if it resets a clock. */
  listsWins: u32;
  /** Whether some classes of the lead are left out. */
  hasGaps: u32;
  /** Whether an un-move to a position that has moves within the tier is sure to be one of them. */
  hasPlainMoves: u32;
  /**
   * 0, or a table in which `expand` finds the stamp of a plain move's pattern without comparing states. Nothing is then learnt of
   * what stands elsewhere, so such a pattern is taken to have seen all the bits of the state `unwatched`.
   */
  shortcuts: usize;
  unwatched: usize;
  /** Whether the positions have been opened already, with the values of other ranges of the tiers below. */
  isReopened: u32;
  fault: u32;

  symbols: usize;
  shift: u32;
  symbolCount: u32;
  /** The most moves that any position has had counted. */
  mostMoves: u32;
  /** For each index, the symbol of its slowest loss by a move that is not counted, or 0. It may be 0 itself. */
  floors: usize;
  /** 16 bits for each symbol, and for each utility. */
  utilities: usize;
  symbolOf: usize;
  /** For each of 256 symbols, a bit for each block of indexes: whether the block may have that symbol. */
  marks: usize;
  markWords: u32;

  /**
   * Under a quiet limit a tier may be solved a *stratum* at a time: the positions whose pieces have equally many steps to go
   * that cannot be taken back. Those steps are a byte for each content × 256 + point. If `strata` is not 0, it has a byte for each
   * index, which is its stratum once it is opened.
   */
  stepsToGo: usize;
  strata: usize;
  stratum: u32;

  /** A hash table of the addresses of the patterns, and the patterns themselves. */
  patternSlots: usize;
  patterns: usize;
  patternBytes: u32;
  patternCount: u32;

  /** The most pieces that a position has. */
  mostPieces: u32;
  /** For each point × the number of contents + content, an `Anchor`. */
  anchors: usize;
  unmoves: usize;
  /** For each class of the lead, the address of a list of the addresses of frames. A 0 ends it. */
  frames: usize;
  /** A byte for each content: what it was before any exchange of the colours. */
  arrivals: usize;
}

// The scratch memory. It begins with what a position is opened in. A board is a byte for each point.
export const SET_BYTES: u32 = MAX_POINTS / 8;
export const CELLS: usize = 0;
export const SEEN_CELLS: usize = CELLS + MAX_POINTS;
/** The occupied points of `CELLS`, with room for those that a move changes. */
export const POINTS: usize = SEEN_CELLS + MAX_POINTS;
export const SEEN_SET: usize = POINTS + 2 * MAX_POINTS;
export const NO_SET: usize = SEEN_SET + SET_BYTES;
const MAX_STATE_BYTES: usize = 257 * SET_BYTES;
export const STATE: usize = NO_SET + SET_BYTES;
export const CHILD: usize = STATE + MAX_STATE_BYTES;
export const PARENT: usize = CHILD + MAX_STATE_BYTES;
/** For each pattern, the 64-bit stamp of the position in which it was last counted. The one before the first stays 0. */
export const STAMPS: usize = PARENT + MAX_STATE_BYTES + 8;
/** Lists of work, whose reads of memory are made together. Each pass has its own. */
export const BATCH: usize = STAMPS + 8 * MAX_PATTERNS;
export const BATCH_BYTES: usize = 1 << 22;
export const ENTRIES: usize = BATCH + BATCH_BYTES;

export let scratch: usize = 0;

// @inline
export function fetchAdd(address: usize, amount: u32): u32 {
  if (ASC_FEATURE_THREADS) return atomic.add<u32>(address, amount);
  const before = load<u32>(address);
  store<u32>(address, before + amount);
  return before;
}

/** Every exported function begins with this. */
export function claimScratch(tier: Tier): void {
  if (scratch !== 0) return;
  scratch = fetchAdd(changetype<usize>(tier) + offsetof<Tier>('nextScratch'), tier.scratchBytes);
  setLimit(scratch + tier.scratchBytes - 4 * tier.stateBytes);
}

// @inline
export function byteAt(table: usize, number: u32): u32 {
  return load<u8>(table + number);
}

/** Adds a content, which is not 0, to the sets of a state, or takes it away. */
// @inline
export function toggle(tier: Tier, state: usize, point: u32, content: u32): void {
  const before = state + 8 * (point >> 6) - 1;
  const bit = (<u64>1) << point;
  let list = load<usize>(tier.setLists + 4 * content);
  do {
    const word = before + load<u32>(list);
    store<u64>(word, load<u64>(word) ^ bit);
  } while (load<u32>((list += 4)) !== 0);
}

/** The part that has an index of the whole tier. */
export function partAt(tier: Tier, index: u64): Part {
  let low: u32 = 0;
  for (let high = tier.partCount - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (changetype<Part>(tier.parts + middle * offsetof<Part>()).offset <= index) low = middle;
    else high = middle - 1;
  }
  return changetype<Part>(tier.parts + low * offsetof<Part>());
}
