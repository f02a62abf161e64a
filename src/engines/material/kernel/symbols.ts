// What a position holds while its tier is solved:
//
//     0         1 to 4     UNLOSABLE    from FIRST_DECIDED upward          from the last symbol downward
//     a hole    settled    it has a     a win or a loss, which is          a count: 1, 2, … moves within the
//               for good   draw at      un-moved at its ply. A later win   tier are not yet known to lose
//                          least        may still be bettered.
//
// What is neither won nor lost at the end is a draw.
import { DRAWN, TOO_MANY_VALUES, Tier, WON, fetchAdd } from './layout';

export const SETTLED_LOSS: u32 = 1;
export const SETTLED_DRAW: u32 = 2;
export const SETTLED_WIN: u32 = 3;
export const WIN_IN_ONE: u32 = 4;
export const UNLOSABLE: u32 = 5;
export const FIRST_DECIDED: u32 = 6;
export const BLOCK_BITS: u32 = 9;

/** The utility of a move, from that of the position that it reaches. */
// @inline
export function backUp(utility: u32): u32 {
  return select<u32>(DRAWN, WON - utility + select<u32>(0, 2, utility < DRAWN), utility === DRAWN);
}

/** One more than the last symbol. The symbol of a count is this less the count. */
// @inline
export function symbolLimit(tier: Tier): u32 {
  return (<u32>256) << (8 * tier.shift);
}

// @inline
export function symbolAt(symbols: usize, shift: u32, index: u32): u32 {
  return shift === 0 ? <u32>load<u8>(symbols + index) : <u32>load<u16>(symbols + 2 * index);
}

// @inline
export function storeSymbol(symbols: usize, shift: u32, index: u32, symbol: u32): void {
  if (shift === 0) store<u8>(symbols + index, symbol);
  else store<u16>(symbols + 2 * index, symbol);
}

// @inline
export function setSymbol(tier: Tier, index: u32, symbol: u32): void {
  storeSymbol(tier.symbols, tier.shift, index, symbol);
}

/** False if another thread has changed the symbol meanwhile. */
// @inline
export function replaceSymbol(tier: Tier, index: u32, old: u32, symbol: u32): bool {
  if (!ASC_FEATURE_THREADS) {
    setSymbol(tier, index, symbol);
    return true;
  }
  return tier.shift === 0
    ? atomic.cmpxchg<u8>(tier.symbols + index, <u8>old, <u8>symbol) === <u8>old
    : atomic.cmpxchg<u16>(tier.symbols + 2 * index, <u16>old, <u16>symbol) === <u16>old;
}

/** Symbols beyond a byte share the marks of decided ones. */
// @inline
export function marksOf(tier: Tier, symbol: u32): usize {
  return tier.marks + 4 * tier.markWords * select<u32>(symbol, 128 + (symbol & 127), symbol < 256);
}

// @inline
export function markBlock(tier: Tier, index: u32, symbol: u32): void {
  const word = marksOf(tier, symbol) + 4 * (index >> (BLOCK_BITS + 5));
  const bit: u32 = 1 << (index >> BLOCK_BITS);
  if (!ASC_FEATURE_THREADS) store<u32>(word, load<u32>(word) | bit);
  else if ((load<u32>(word) & bit) === 0) atomic.or<u32>(word, bit);
}

function addSymbol(tier: Tier, utility: u32): u32 {
  const symbol = fetchAdd(changetype<usize>(tier) + offsetof<Tier>('symbolCount'), 1);
  if (symbol + tier.mostMoves >= symbolLimit(tier)) {
    tier.fault = TOO_MANY_VALUES;
    return SETTLED_DRAW;
  }
  const entry = tier.symbolOf + 2 * utility;
  store<u16>(tier.utilities + 2 * symbol, utility);
  if (!ASC_FEATURE_THREADS) store<u16>(entry, symbol);
  else atomic.cmpxchg<u16>(entry, 0, <u16>symbol);
  return load<u16>(entry);
}

/** That of a win or a loss. */
// @inline
export function symbolOf(tier: Tier, utility: u32): u32 {
  const symbol = <u32>load<u16>(tier.symbolOf + 2 * utility);
  return symbol === 0 ? addSymbol(tier, utility) : symbol;
}

// @inline
export function decide(tier: Tier, index: u32, symbol: u32): void {
  setSymbol(tier, index, symbol);
  markBlock(tier, index, symbol);
}

/** Makes room among the symbols for a count. */
export function allowCount(tier: Tier, count: u32): void {
  const address = changetype<usize>(tier) + offsetof<Tier>('mostMoves');
  for (let most = tier.mostMoves; most < count; most = tier.mostMoves) {
    if (ASC_FEATURE_THREADS) atomic.cmpxchg<u32>(address, most, count);
    else tier.mostMoves = count;
  }
  if (tier.symbolCount + count > symbolLimit(tier)) tier.fault = TOO_MANY_VALUES;
}
