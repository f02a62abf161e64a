// Ranks of sets. The rank of a set is the sum of C(place, t + 1) over its members t = 0, 1, … in ascending order.
import { SubsetTables, lowest } from './layout';

/** The terms of these members, of which the first is the set's member number `first`. */
// @inline
function termsOf(choose: usize, set: u64, first: u32): u32 {
  let rank: u32 = 0;
  for (let terms = choose + 256 * first; set !== 0; set &= set - 1, terms += 256)
    rank += load<u32>(terms + 4 * lowest(set));
  return rank;
}

const LOW_BITS: u32 = 11;
const LOW: usize = 64;
const HIGH: usize = LOW + (4 << LOW_BITS);

// @inline
export function rankByTables(subsets: SubsetTables, set: u32): u32 {
  const tables = changetype<usize>(subsets);
  return (
    load<u32>(tables + 4 * (set & ((1 << LOW_BITS) - 1)), LOW) +
    load<u32>(tables + 4 * (set >> LOW_BITS), HIGH)
  );
}

// @inline
export function rankOf(subsets: SubsetTables, set: u64): u32 {
  return subsets.tabledPlaces === 0 ? termsOf(subsets.choose, set, 0) : rankByTables(subsets, <u32>set);
}

/** What follows the struct, for so many places. */
export function rankTableBytes(places: u32): u32 {
  return HIGH + 4 * max(1, (1 << places) >> LOW_BITS);
}

export function fillSubsets(subsets: SubsetTables): void {
  const tokens = subsets.tokens,
    tables = changetype<usize>(subsets);
  for (let low: u32 = 0; subsets.tabledPlaces > 0 && low < 1 << LOW_BITS; low++)
    if (popcnt(low) <= tokens) store<u32>(tables + 4 * low, termsOf(subsets.choose, low, 0), LOW);
  for (let high: u32 = 0; subsets.tabledPlaces > 0 && high << LOW_BITS < 1 << subsets.tabledPlaces; high++)
    if (popcnt(high) <= tokens)
      store<u32>(tables + 4 * high, termsOf(subsets.choose, high << LOW_BITS, tokens - popcnt(high)), HIGH);
  let set: u64 = ((<u64>1) << tokens) - 1;
  for (let rank: u32 = 0, at = subsets.smaller; subsets.sets !== 0 && rank < subsets.count; rank++) {
    store<u64>(subsets.sets + 8 * rank, set);
    for (let rest = set; subsets.smaller !== 0 && rest !== 0; rest &= rest - 1, at += 4)
      store<u32>(at, termsOf(subsets.choose, set ^ (rest & (0 - rest)), 0));
    // The next number with as many bits.
    const carried = set + (set & (0 - set));
    set = carried | (((set ^ carried) >> 2) >> ctz(set));
  }
}
