// The passes of a ply. A frontier is found by scanning for its symbol, in the blocks that are marked for it.
import { BATCH, DRAWN, Tier, byteAt, claimScratch, scratch } from './layout';
import { BLOCK_BITS, SETTLED_DRAW, decide, marksOf, setSymbol, symbolAt, symbolLimit } from './symbols';
import { FRONTIER_BYTES, unmoveAll } from './unmove';

/** A word of marks stands for so many indexes. */
export const INDEXES_PER_WORD: u32 = 32 << BLOCK_BITS;

/** A bit for each of the 16 indexes from this one: whether it has the symbol. */
// @inline
function matchesFrom(tier: Tier, index: u32, symbol: u32): u64 {
  if (tier.shift === 0)
    return i8x16.bitmask(i8x16.eq(v128.load(tier.symbols + index), i8x16.splat(<i8>symbol)));
  const address = tier.symbols + 2 * index;
  const wanted = i16x8.splat(<i16>symbol);
  return (
    i16x8.bitmask(i16x8.eq(v128.load(address), wanted)) |
    (i16x8.bitmask(i16x8.eq(v128.load(address, 16), wanted)) << 8)
  );
}

/** Leaves out of a list the positions of other strata, and those that have a slower loss, which they are then given. */
function keepDue(tier: Tier, list: usize, end: usize, utility: u32): usize {
  let kept = list;
  for (let at = list; at < end; at += 4) {
    const index = load<u32>(at);
    if (tier.strata !== 0 && byteAt(tier.strata, index) !== tier.stratum) continue;
    const floor = symbolAt(tier.floors, tier.shift, index);
    if (load<u16>(tier.utilities + 2 * floor) > utility) decide(tier, index, floor);
    else {
      store<u32>(kept, index);
      kept += 4;
    }
  }
  return kept;
}

/** Lists the positions that have a symbol among the indexes of one word of marks, and returns the list's end. */
export function gatherDecided(tier: Tier, word: u32, symbol: u32, list: usize): usize {
  let end = list;
  for (let blocks = load<u32>(marksOf(tier, symbol) + 4 * word); blocks !== 0; blocks &= blocks - 1) {
    const block = 32 * word + ctz(blocks);
    for (let first = block << BLOCK_BITS; first < (block + 1) << BLOCK_BITS; first += 64) {
      let found =
        matchesFrom(tier, first, symbol) |
        (matchesFrom(tier, first + 16, symbol) << 16) |
        (matchesFrom(tier, first + 32, symbol) << 32) |
        (matchesFrom(tier, first + 48, symbol) << 48);
      // Two are written whether or not they are there, which spares most words a branch that cannot be foreseen.
      let at = end;
      end += 4 * <u32>popcnt(found);
      do {
        store<u32>(at, first + <u32>ctz(found));
        found &= found - 1;
        store<u32>(at, first + <u32>ctz(found), 4);
        found &= found - 1;
        at += 8;
      } while (found !== 0);
    }
  }
  const utility = <u32>load<u16>(tier.utilities + 2 * symbol);
  return tier.floors !== 0 && (utility < DRAWN || tier.strata !== 0)
    ? keepDue(tier, list, end, utility)
    : end;
}

/** For a range of words of marks. */
export function unmoveDecided(first: u32, end: u32, tier: Tier, symbol: u32): void {
  claimScratch(tier);
  const list = scratch + BATCH;
  let listEnd = list;
  for (let word = first; word < end && tier.fault === 0; word++) {
    listEnd = gatherDecided(tier, word, symbol, listEnd);
    if (word + 1 < end && listEnd + 4 * (INDEXES_PER_WORD + 2) <= list + FRONTIER_BYTES) continue;
    unmoveAll(tier, list, listEnd, tier.first, load<u16>(tier.utilities + 2 * symbol));
    listEnd = list;
  }
}

/** For a range of a list of positions that have one utility. They are of another shard, whose first index is given as two halves. */
export function unmoveListed(
  first: u32,
  end: u32,
  tier: Tier,
  list: usize,
  low: u32,
  high: u32,
  utility: u32,
): void {
  claimScratch(tier);
  unmoveAll(tier, list + 4 * first, list + 4 * end, ((<u64>high) << 32) | low, utility);
}

/** Once nothing more can be decided. */
export function settleDraws(first: u32, end: u32, tier: Tier): void {
  const firstCount = symbolLimit(tier) - tier.mostMoves;
  for (let index = first; index < end; index++) {
    const symbol = symbolAt(tier.symbols, tier.shift, index);
    setSymbol(tier, index, select<u32>(SETTLED_DRAW, symbol, symbol >= firstCount));
  }
}
