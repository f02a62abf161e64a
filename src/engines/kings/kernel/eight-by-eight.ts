// The moves of moves.ts on eight by eight points, where the kings' steps and the symmetries are shifts and shuffles. A row is
// one word, and the eight rows of one rank of White's king are four vectors, and one cache line.
import {
  clear,
  closedColumnsOf,
  Geometry,
  orInto,
  Source,
  SOURCE_BYTES,
  ThreadScratch,
  WHITE,
} from './layout';

const SET_BYTES: u32 = 512;
const RANK_BYTES: u32 = 64;

const MIRROR: u32 = 1;
const FLIP: u32 = 2;
const TRANSPOSE: u32 = 4;

/** Removes the positions with Black's king on a point, in the rows that a gate leaves open. */
export function banColumnOfEight(geometry: Geometry, legal: usize, gate: usize, point: u32): void {
  const column = i64x2.splat((<u64>1) << point),
    rowMasks = geometry.rowMasks;
  for (let rank: usize = 0; rank < 8; rank++) {
    const closedRows = rowMasks + <usize>load<u8>(gate + rank) * RANK_BYTES,
      rows = legal + rank * RANK_BYTES;
    for (let at: usize = 0; at < RANK_BYTES; at += 16)
      v128.store(
        rows + at,
        v128.andnot(v128.load(rows + at), v128.andnot(column, v128.load(closedRows + at))),
      );
  }
}

function reachByBlackKing(reached: usize, targets: usize): void {
  const notFileH = i8x16.splat(0x7f);
  for (let at: usize = 0; at < SET_BYTES; at += 16) {
    const rows = v128.load(targets + at);
    const beside = v128.or(i8x16.add(rows, rows), v128.and(i64x2.shr_u(rows, 1), notFileH));
    const abreast = v128.or(beside, rows);
    v128.store(reached + at, v128.or(beside, v128.or(i64x2.shl(abreast, 8), i64x2.shr_u(abreast, 8))));
  }
}

/** The second row of one vector and the first row of the next. */
function straddle(left: v128, right: v128): v128 {
  return v128.shuffle<u64>(left, right, 1, 2);
}

/** Completes two rows of one rank but for the rank above, and gives the rank below its share. Returns that share. */
function spread(reached: usize, rows: v128, beside: v128, below: v128): v128 {
  const abreast = v128.or(beside, rows);
  v128.store(reached, v128.or(beside, below));
  orInto(reached - RANK_BYTES, abreast);
  return abreast;
}

function reachByWhiteKing(reached: usize, targets: usize): void {
  const zero = i64x2.splat(0);
  let belowAB = zero,
    belowCD = zero,
    belowEF = zero,
    belowGH = zero;
  for (let rank: usize = 0; rank < SET_BYTES; rank += RANK_BYTES) {
    const from = targets + rank,
      to = reached + rank;
    const ab = v128.load(from),
      cd = v128.load(from, 16),
      ef = v128.load(from, 32),
      gh = v128.load(from, 48);
    const bc = straddle(ab, cd),
      de = straddle(cd, ef),
      fg = straddle(ef, gh);
    belowAB = spread(to, ab, v128.or(straddle(zero, ab), bc), belowAB);
    belowCD = spread(to + 16, cd, v128.or(bc, de), belowCD);
    belowEF = spread(to + 32, ef, v128.or(de, fg), belowEF);
    belowGH = spread(to + 48, gh, v128.or(fg, straddle(gh, zero)), belowGH);
  }
}

/** Overwrites `reached`, and the rank before it. */
export function reachByKingOfEight(reached: usize, targets: usize, side: u32): void {
  if (side === WHITE) reachByWhiteKing(reached, targets);
  else reachByBlackKing(reached, targets);
}

/** Reverses the bits of each byte. */
function mirrored(rows: v128): v128 {
  const nibble = i8x16.splat(0x0f);
  const reversed = i8x16(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
  const low = i8x16.swizzle(reversed, v128.and(rows, nibble));
  return v128.or(i16x8.shl(low, 4), i8x16.swizzle(reversed, v128.and(i16x8.shr_u(rows, 4), nibble)));
}

/** Two rows of a source, without the positions in which either king is in the way. */
function unblocked(rows: usize, blockedRows: usize, offset: usize, crossed: v128): v128 {
  return v128.andnot(v128.load(rows + offset), v128.or(v128.load(blockedRows + offset), crossed));
}

/** Adds to `reached` the sources from `first` to `end`, which need the same mirroring and flipping. */
function gather(geometry: Geometry, reached: usize, first: usize, end: usize, symmetry: u32): void {
  const rowMasks = geometry.rowMasks;
  const flip: usize = symmetry & FLIP ? 7 : 0;
  // Flipping reverses the bytes of each row, and mirroring exchanges the two rows of a vector.
  const order = v128.xor(
    i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
    i8x16.splat(<i8>(flip | (symmetry & MIRROR ? 8 : 0))),
  );
  for (let rank: usize = 0; rank < 8; rank++) {
    let ab = i64x2.splat(0),
      cd = ab,
      ef = ab,
      gh = ab;
    for (let source = first; source < end; source += SOURCE_BYTES) {
      const rows = changetype<Source>(source).set + rank * RANK_BYTES;
      const blockedRows = rowMasks + load<u8>(source + rank) * RANK_BYTES;
      const crossed = v128.load64_splat(source, offsetof<Source>('closedColumns'));
      ab = v128.or(ab, unblocked(rows, blockedRows, 0, crossed));
      cd = v128.or(cd, unblocked(rows, blockedRows, 16, crossed));
      ef = v128.or(ef, unblocked(rows, blockedRows, 32, crossed));
      gh = v128.or(gh, unblocked(rows, blockedRows, 48, crossed));
    }
    if (symmetry & MIRROR) {
      const ba = mirrored(ab),
        dc = mirrored(cd);
      ab = mirrored(gh);
      cd = mirrored(ef);
      ef = dc;
      gh = ba;
    }
    const to = reached + (rank ^ flip) * RANK_BYTES;
    orInto(to, i8x16.swizzle(ab, order));
    orInto(to + 16, i8x16.swizzle(cd, order));
    orInto(to + 32, i8x16.swizzle(ef, order));
    orInto(to + 48, i8x16.swizzle(gh, order));
  }
}

/** Exchanges the bits under `mask` with those `distance` places above them. */
function exchangeBits(rows: v128, mask: v128, distance: i32): v128 {
  const differing = v128.and(v128.xor(rows, i64x2.shr_u(rows, distance)), mask);
  return v128.xor(rows, v128.xor(differing, i64x2.shl(differing, distance)));
}

/** Adds a set to `reached`, with both kings reflected in the diagonal a1-h8. */
function addTransposed(reached: usize, set: usize): void {
  const ones = i16x8.splat(0x00aa),
    twos = i32x4.splat(0x0000cccc);
  const fours = i64x2.splat(0x00000000f0f0f0f0);
  for (let at: usize = 0; at < SET_BYTES; at += 16) {
    const from = set + ((at & 63) << 3) + ((at >> 6) << 3);
    const rows = v128.load64_lane(from + RANK_BYTES, v128.load64_zero(from), 1);
    orInto(reached + at, exchangeBits(exchangeBits(exchangeBits(rows, ones, 7), twos, 14), fours, 28));
  }
}

export function reachSourcesOfEight(geometry: Geometry, scratch: ThreadScratch, end: usize): void {
  const needsTransposing = changetype<Source>(end - SOURCE_BYTES).symmetry & TRANSPOSE;
  if (needsTransposing) clear(scratch.unturned, SET_BYTES);
  for (let first = scratch.spare, next = first; first < end; first = next) {
    const symmetry = changetype<Source>(first).symmetry;
    for (; next < end && changetype<Source>(next).symmetry === symmetry; next += SOURCE_BYTES) {
      const source = changetype<Source>(next);
      source.closedRows = load<u64>(source.gate);
      source.closedColumns = load<u64>(closedColumnsOf(source.gate));
    }
    gather(geometry, symmetry & TRANSPOSE ? scratch.unturned : scratch.reached, first, next, symmetry);
  }
  if (needsTransposing) addTransposed(scratch.reached, scratch.unturned);
}
