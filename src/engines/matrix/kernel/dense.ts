// One ply over whole matrices, 512 positions at a time.
import { BLOCK, Matrices, LINE, linksAt, frontierLines, wordAt } from './layout';

// @inline
function orInto(line: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(line, v128.or(v128.load(line), a));
  v128.store(line, v128.or(v128.load(line, 16), b), 16);
  v128.store(line, v128.or(v128.load(line, 32), c), 32);
  v128.store(line, v128.or(v128.load(line, 48), d), 48);
}

// @inline
function storeLine(line: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(line, a);
  v128.store(line, b, 16);
  v128.store(line, c, 32);
  v128.store(line, d, 48);
}

// @inline
function isEmpty(a: v128, b: v128, c: v128, d: v128): bool {
  return !v128.any_true(v128.or(v128.or(a, b), v128.or(c, d)));
}

// @inline
function countBits(bits: v128): u32 {
  return <u32>(popcnt(i64x2.extract_lane(bits, 0)) + popcnt(i64x2.extract_lane(bits, 1)));
}

/** Gives open positions of a line their symbol, adds them to a frontier (unless that is 0), and counts them. */
// @inline
export function decide(
  matrices: Matrices,
  line: usize,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  symbol: u32,
  frontier: usize,
): u32 {
  if (isEmpty(a, b, c, d)) return 0;
  const open = matrices.open + line * LINE;
  // prettier-ignore
  storeLine(open, v128.xor(v128.load(open), a), v128.xor(v128.load(open, 16), b), v128.xor(v128.load(open, 32), c), v128.xor(v128.load(open, 48), d));
  const planes = matrices.planes + line * BLOCK;
  for (let bits = symbol; bits !== 0; bits &= bits - 1) orInto(planes + ctz(bits) * LINE, a, b, c, d);
  if (frontier !== 0) {
    const target = frontierLines(frontier, matrices.lines) + line * LINE;
    if (load<u8>(frontier + line) !== 0) orInto(target, a, b, c, d);
    else storeLine(target, a, b, c, d);
    store<u8>(frontier + line, 1);
  }
  return countBits(a) + countBits(b) + countBits(c) + countBits(d);
}

/** A bit for each of 128 columns of a block whose byte is at most `limit`. */
// @inline
function atMost(block: usize, limit: v128): v128 {
  let bits = i8x16.splat(0);
  for (let k = 7; k >= 0; k--) {
    // A true comparison is -1, so this shifts a bit in.
    bits = i8x16.sub(i8x16.add(bits, bits), i8x16.le_u(v128.load(block + k * LINE), limit));
  }
  return bits;
}

/**
 * For each open position, asks whether it has a move into `source` or an exit above `exitLimit`. Those that
 * have are decided if `wantsAny`, and otherwise those that have not:
 *
 *   wins   = open &  OR over moves of (losses of the last ply, seen from here)
 *   losses = open & ~OR over moves of safe
 *
 * Entries whose sets overlap are 0 in `source`, so a move needs no test for an occupied point.
 */
function decideByLinks(
  begin: usize,
  end: usize,
  matrices: Matrices,
  moves: usize,
  source: usize,
  sourceHeight: usize,
  exitLimit: u32,
  wantsAny: bool,
  symbol: u32,
  frontier: usize,
): u32 {
  const height = matrices.rows.height;
  const exits = exitLimit < 255 ? matrices.exits : 0;
  const flip = i8x16.splat(wantsAny ? 0 : -1);
  let decided: u32 = 0;
  let strip = begin / height;
  for (let line = begin, row = begin % height; line < end; line++, row++) {
    if (row === height) {
      row = 0;
      strip++;
    }
    const open = matrices.open + line * LINE;
    if (isEmpty(v128.load(open), v128.load(open, 16), v128.load(open, 32), v128.load(open, 48))) continue;
    let a = i8x16.splat(0),
      b = a,
      c = a,
      d = a;
    if (source !== 0) {
      const lines = source + strip * sourceHeight * LINE;
      let link = linksAt(moves, row, 0);
      for (const plainEnd = linksAt(moves, row, 1); link < plainEnd; link += 4) {
        const next = lines + load<u32>(link);
        a = v128.or(a, v128.load(next));
        b = v128.or(b, v128.load(next, 16));
        c = v128.or(c, v128.load(next, 32));
        d = v128.or(d, v128.load(next, 48));
      }
      for (const guardedEnd = linksAt(moves, row, 2); link < guardedEnd; link += 8) {
        const next = lines + load<u32>(link);
        const guard = matrices.guardLine(wordAt(link, 1), strip);
        a = v128.or(a, v128.and(v128.load(next), v128.load(guard)));
        b = v128.or(b, v128.and(v128.load(next, 16), v128.load(guard, 16)));
        c = v128.or(c, v128.and(v128.load(next, 32), v128.load(guard, 32)));
        d = v128.or(d, v128.and(v128.load(next, 48), v128.load(guard, 48)));
      }
    }
    if (exits !== 0) {
      const block = exits + line * BLOCK;
      const limit = i8x16.splat(<i8>exitLimit);
      a = v128.or(a, v128.not(atMost(block, limit)));
      b = v128.or(b, v128.not(atMost(block + 16, limit)));
      c = v128.or(c, v128.not(atMost(block + 32, limit)));
      d = v128.or(d, v128.not(atMost(block + 48, limit)));
    }
    a = v128.and(v128.xor(a, flip), v128.load(open));
    b = v128.and(v128.xor(b, flip), v128.load(open, 16));
    c = v128.and(v128.xor(c, flip), v128.load(open, 32));
    d = v128.and(v128.xor(d, flip), v128.load(open, 48));
    decided += decide(matrices, line, a, b, c, d, symbol, frontier);
  }
  return decided;
}

/** One ply backwards, along the layer's own moves. */
export function decideLines(
  begin: usize,
  end: usize,
  matrices: Matrices,
  source: usize,
  exitLimit: u32,
  wantsAny: bool,
  symbol: u32,
  frontier: usize,
): u32 {
  return decideByLinks(
    begin,
    end,
    matrices,
    matrices.moves,
    source,
    matrices.rows.height,
    exitLimit,
    wantsAny,
    symbol,
    frontier,
  );
}

/** Decides the open entries that have one of `links` into `source`, whose rows may be other sets. */
export function decideLinked(
  begin: usize,
  end: usize,
  matrices: Matrices,
  links: usize,
  source: usize,
  sourceHeight: usize,
  symbol: u32,
  frontier: usize,
): u32 {
  return decideByLinks(begin, end, matrices, links, source, sourceHeight, 255, true, symbol, frontier);
}
