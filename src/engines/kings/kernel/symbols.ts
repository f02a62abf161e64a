// Between the two forms of a word: 64 bits, and 64 bytes in four vectors.
import { BLOCK_BYTES, WORD_SYMBOLS } from './layout';

/** A byte of ones for each bit that is set among 16 bits of a word, from bit 16 × `quarter`. */
export function bytesOf(word: u64, quarter: i32): v128 {
  const places = i32x4(0x08040201, 0x80402010, 0x08040201, 0x80402010);
  const halves = i8x16.add(i32x4(0, 0, 0x01010101, 0x01010101), i8x16.splat(<i8>(2 * quarter)));
  return i8x16.eq(v128.and(i8x16.swizzle(i64x2.splat(word), halves), places), places);
}

function quarterEqualTo(bytes: usize, wanted: v128, quarter: i32): u64 {
  return (<u64>i8x16.bitmask(i8x16.eq(v128.load(bytes + 16 * quarter), wanted))) << (16 * quarter);
}

/** A bit for each of 64 bytes that equals `byte`. */
export function equalTo(bytes: usize, byte: u32): u64 {
  const wanted = i8x16.splat(<i8>byte);
  const low = quarterEqualTo(bytes, wanted, 0) | quarterEqualTo(bytes, wanted, 1);
  return low | quarterEqualTo(bytes, wanted, 2) | quarterEqualTo(bytes, wanted, 3);
}

/** The least of 64 bytes that is above `floor`, or 0. */
export function leastAbove(bytes: usize, floor: u32): u32 {
  // The subtraction wraps round, and so makes the other bytes the largest.
  const above = i8x16.splat(<i8>(floor + 1));
  let least = i8x16.min_u(
    i8x16.min_u(i8x16.sub(v128.load(bytes), above), i8x16.sub(v128.load(bytes, 16), above)),
    i8x16.min_u(i8x16.sub(v128.load(bytes, 32), above), i8x16.sub(v128.load(bytes, 48), above)),
  );
  least = i8x16.min_u(least, v128.shuffle<u64>(least, least, 1, 0));
  least = i8x16.min_u(least, i64x2.shr_u(least, 32));
  least = i8x16.min_u(least, i64x2.shr_u(least, 16));
  least = i8x16.min_u(least, i64x2.shr_u(least, 8));
  const byte = <u32>i8x16.extract_lane_u(least, 0) + floor + 1;
  return select<u32>(byte, 0, byte < 256);
}

function writeQuarter(bytes: usize, word: u64, symbol: v128, quarter: i32): void {
  const at = bytes + 16 * quarter;
  v128.store(at, v128.bitselect(symbol, v128.load(at), bytesOf(word, quarter)));
}

/** Gives a symbol to the positions of one word of a set. */
export function writeWord(bytes: usize, word: u64, symbol: u32): void {
  const symbols = i8x16.splat(<i8>symbol);
  writeQuarter(bytes, word, symbols, 0);
  writeQuarter(bytes, word, symbols, 1);
  writeQuarter(bytes, word, symbols, 2);
  writeQuarter(bytes, word, symbols, 3);
}

/** Gives a symbol to the positions of a set. `filled` is as in `ThreadScratch`. */
export function writeSet(symbols: usize, set: usize, setBytes: usize, filled: usize, symbol: u32): void {
  for (let first: usize = 0; first * 8 < setBytes; first += BLOCK_BYTES / 8) {
    for (let words = load<u64>(filled + first / 8); words !== 0; words &= words - 1) {
      const word = first + <usize>ctz(words);
      writeWord(symbols + word * WORD_SYMBOLS, load<u64>(set + 8 * word), symbol);
    }
  }
}

/** `table[index]` for 16 indexes at once, in a table of `length` bytes. */
export function lookUp(table: usize, length: usize, indexes: v128): v128 {
  let found = i64x2.splat(0);
  for (let at: usize = 0; at < length; at += 16) {
    found = v128.or(found, i8x16.swizzle(v128.load(table + at), indexes));
    indexes = i8x16.sub(indexes, i8x16.splat(16));
  }
  return found;
}
