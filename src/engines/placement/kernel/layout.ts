// What the placement kernels have in common. A set of points is a 32-bit mask.

// @inline
export function wordAt(base: usize, index: usize): u32 {
  return load<u32>(base + 4 * index);
}

/** The next larger mask with as many bits, which is the set with the next rank. */
// @inline
export function nextSet(set: u32): u32 {
  const carried = set + (set & -set);
  return carried | (((set ^ carried) >> 2) >> ctz(set));
}

/**
 * Tables that rank the masks with a given number of bits. A rank is the sum of one entry for the low bits and one for the
 * high bits.
 */
@unmanaged
export class Ranking {
  lowBits: u32;
  low: usize;
  high: usize;
}

/** Looks up a mask's low bits in one table and its high bits in another, and returns the sum. */
// @inline
export function byHalves(mask: u32, lowBits: u32, low: usize, high: usize): u32 {
  return wordAt(low, mask & ((1 << lowBits) - 1)) + wordAt(high, mask >> lowBits);
}

/** The solved tier into which drops lead. */
@unmanaged
export class Destination {
  symbols: usize;
  /** 256 bytes: for each of its symbols, the value of a drop into it. A larger one is better. */
  translation: usize;
  ranking: Ranking;
}

/** Where play is followed forwards, the mark of a position that it reaches. No ending has this symbol. */
export const REACHED: u8 = 1;
