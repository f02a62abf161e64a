// Tiers of shared tokens, in which a position is just a set. A class is represented by its least mask. Its
// number is found in a *directory*, which has two words for every 32 ranks: a bit for each rank that is a
// representative, and how many representatives came before.
import { OPEN, endings } from './endings';
import { Destination, REACHED, byHalves, nextSet, wordAt } from './layout';

/** The images of a set under all symmetries, four to a vector, from a table for each third of its bits. */
@unmanaged
export class Images {
  bits: u32;
  /** The size of one entry of a table. */
  bytes: usize;
  tables: usize;

  @inline entry(third: u32, set: u32): usize {
    return (
      this.tables +
      ((third << this.bits) + ((set >> (third * this.bits)) & ((1 << this.bits) - 1))) * this.bytes
    );
  }
}

// @inline
function leastImage(images: Images, set: u32): u32 {
  const low = images.entry(0, set);
  const middle = images.entry(1, set);
  const high = images.entry(2, set);
  let least = i32x4.splat(set);
  for (let at: usize = 0; at < images.bytes; at += 16)
    least = i32x4.min_u(
      least,
      v128.or(v128.or(v128.load(low + at), v128.load(middle + at)), v128.load(high + at)),
    );
  least = i32x4.min_u(least, v128.shuffle<u32>(least, least, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_u(least, v128.shuffle<u32>(least, least, 1, 0, 3, 2)), 0);
}

/** Sets the bits of a directory of `count` ranks. A job is `words` words, and `firstSets` has the first set of each. */
export function markRepresentatives(
  begin: usize,
  end: usize,
  images: Images,
  count: usize,
  words: usize,
  firstSets: usize,
  directory: usize,
): void {
  let set = wordAt(firstSets, begin);
  for (let word = begin * words; word < end * words && word * 32 < count; word++) {
    let bits: u32 = 0;
    for (let bit: u32 = 0, last = min<u32>(32, count - word * 32); bit < last; bit++, set = nextSet(set))
      bits |= u32(leastImage(images, set) === set) << bit;
    store<u32>(directory + 8 * word, bits);
  }
}

export function countRepresentatives(directory: usize, words: usize): void {
  for (let word: usize = 0, before: u32 = 0; word < words; word++) {
    store<u32>(directory + 8 * word, before, 4);
    before += popcnt(wordAt(directory, 2 * word));
  }
}

/** Lists the representatives of a finished directory. The jobs are those of `markRepresentatives`. */
export function listRepresentatives(
  begin: usize,
  end: usize,
  count: usize,
  words: usize,
  firstSets: usize,
  directory: usize,
  target: usize,
): void {
  let set = wordAt(firstSets, begin);
  let at = target + 4 * wordAt(directory, 2 * begin * words + 1);
  for (let word = begin * words; word < end * words && word * 32 < count; word++) {
    const bits = wordAt(directory, 2 * word);
    for (let bit = 0; bit < 32; bit++, set = nextSet(set)) {
      if (((bits >> bit) & 1) === 0) continue;
      store<u32>(at, set);
      at += 4;
    }
  }
}

@unmanaged
export class SharedTier {
  images: Images;
  representatives: usize;
  /** The first test, or 0. */
  tests: usize;
  stuck: u32;
  /** The points on which a token may be dropped. */
  allowed: u32;
  /** Some entries of the destination's directory. Their classes are the window of which it has the symbols. */
  directory: usize;
  firstEntry: u32;
  entries: u32;
  destination: Destination;
  /** 256 words: for each of the destination's symbols, a bit for its Grundy value. */
  grundyBits: usize;
  /** What a Grundy value of 1 adds to a result. */
  grundyStep: u32;
  /** Where there are several windows, a word for each class: the bits of the Grundy values so far, and `IS_OPEN`. */
  reached: usize;
}

/** No Grundy value is as great as 31, so that bit is free to say that the position is not finished. */
const IS_OPEN: u32 = 1 << 31;

/** The address of the symbol of a set's class, or 0 if that is outside the window. */
// @inline
function placeInDestination(tier: SharedTier, set: u32): usize {
  const ranking = tier.destination.ranking;
  const rank = byHalves(leastImage(tier.images, set), ranking.lowBits, ranking.low, ranking.high);
  const number = (rank >> 5) - tier.firstEntry;
  if (number >= tier.entries) return 0;
  const entry = tier.directory + 8 * number;
  return tier.destination.symbols + wordAt(entry, 1) + popcnt(wordAt(entry, 0) & ((1 << rank) - 1));
}

/** Raises the symbol `best` by a class's drops into the window. If that `closes` it, adds the least Grundy value that no drop reaches. */
function solveSet(tier: SharedTier, number: usize, best: u32, reached: u32, closes: bool): u32 {
  const destination = tier.destination;
  const set = wordAt(tier.representatives, number);
  for (let free = tier.allowed & ~set; free !== 0; free &= free - 1) {
    const place = placeInDestination(tier, set | (free & -free));
    if (place === 0) continue;
    const symbol = load<u8>(place);
    best = max<u32>(best, load<u8>(destination.translation + symbol));
    reached |= wordAt(tier.grundyBits, symbol);
  }
  if (closes) return best + tier.grundyStep * ctz(~reached);
  store<u32>(tier.reached + 4 * number, reached);
  return best;
}

/**
 * Writes 16 bits for each class, as `solveSet` gives them. A job is four classes. The first window `opens` the results, and
 * the last `closes` them.
 */
export function solveSets(
  begin: usize,
  end: usize,
  tier: SharedTier,
  classes: usize,
  results: usize,
  opens: bool,
  closes: bool,
): void {
  for (let first = 4 * begin; first < 4 * end; first += 4) {
    if (opens) {
      const words = endings(tier.tests, v128.load(tier.representatives + 4 * first), i32x4.splat(0));
      v128.store64_lane(results + 2 * first, i16x8.narrow_i32x4_u(words, words), 0);
    }
    for (let i = first; i < min(first + 4, classes); i++) {
      const result = <u32>load<u16>(results + 2 * i);
      const reached = opens ? (result === OPEN ? IS_OPEN : 0) : wordAt(tier.reached, i);
      if (reached !== 0)
        store<u16>(results + 2 * i, solveSet(tier, i, opens ? tier.stuck : result, reached, closes));
      else if (!closes) store<u32>(tier.reached + 4 * i, 0);
    }
  }
}

/** Follows drops forwards, from the classes that have `marks` to the destination. */
export function reachSets(begin: usize, end: usize, tier: SharedTier, marks: usize): void {
  for (let i = begin; i < end; i++) {
    if (load<u8>(marks + i) !== REACHED) continue;
    const set = wordAt(tier.representatives, i);
    if (<u32>i32x4.extract_lane(endings(tier.tests, i32x4.splat(set), i32x4.splat(0)), 0) !== OPEN) continue;
    for (let free = tier.allowed & ~set; free !== 0; free &= free - 1)
      store<u8>(placeInDestination(tier, set | (free & -free)), REACHED);
  }
}
