// The passes of a ply. Each finds the positions that have one symbol, in the blocks that are marked for it. Their ranges are
// of words of marks.
import { begin, seek } from './cursor';
import { evaluate } from './evaluate';
import { DRAWN, Tier } from './layout';
import { BLOCK_BITS, DUE, backUp, marksOf } from './symbols';
import { unmove } from './unmove';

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

/** Evaluates the positions of a block that are `DUE`, or un-moves those that have another symbol. */
function visitBlock(tier: Tier, block: u32, symbol: u32, ply: i32): void {
  const utility = <u32>load<u16>(tier.utilities + 2 * symbol);
  const win = utility < DRAWN ? backUp(utility) : 0;
  for (let first = block << BLOCK_BITS; first < (block + 1) << BLOCK_BITS; first += 64) {
    let found: u64 = 0;
    for (let at: u32 = 0; at < 64; at += 16) found |= matchesFrom(tier, first + at, symbol) << at;
    for (; found !== 0; found &= found - 1) {
      const index = first + <u32>ctz(found);
      seek(tier, index);
      if (symbol === DUE) evaluate(tier, index, ply);
      else unmove(tier, win);
    }
  }
}

function visitMarked(first: u32, end: u32, tier: Tier, symbol: u32, ply: i32): void {
  begin(tier, symbol === DUE);
  for (let word = first; word < end && tier.fault === 0; word++) {
    const address = marksOf(tier, symbol) + 4 * word;
    for (let blocks = load<u32>(address); blocks !== 0; blocks &= blocks - 1)
      visitBlock(tier, 32 * word + ctz(blocks), symbol, ply);
    if (symbol === DUE) store<u32>(address, 0);
  }
}

export function unmoveDecided(first: u32, end: u32, tier: Tier, symbol: u32): void {
  visitMarked(first, end, tier, symbol, 0);
}

/** Once the wins and losses of a ply have been un-moved. */
export function recountDue(first: u32, end: u32, tier: Tier, ply: i32): void {
  visitMarked(first, end, tier, DUE, ply);
}
