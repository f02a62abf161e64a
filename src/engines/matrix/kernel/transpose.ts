import { COLUMNS_PER_STRIP, Matrices, LINE, frontierLines, wordAt } from './layout';

/** The bits that change places when those of `low` above `mask` are exchanged with those of `high` under it. */
// @inline
function crossing(low: v128, high: v128, shift: i32, mask: v128): v128 {
  return v128.and(v128.xor(i16x8.shr_u(low, shift), high), mask);
}

/** Across eight vectors, in each of the 16 bytes: bit k of vector t becomes bit t of vector k. */
// prettier-ignore
// @inline
export function transposeBits(
  v0: v128, v1: v128, v2: v128, v3: v128, v4: v128, v5: v128, v6: v128, v7: v128,
  target: usize, stride: usize,
): void {
  let mask = i8x16.splat(0x0f), moved: v128;
  moved = crossing(v0, v4, 4, mask); v4 = v128.xor(v4, moved); v0 = v128.xor(v0, i16x8.shl(moved, 4));
  moved = crossing(v1, v5, 4, mask); v5 = v128.xor(v5, moved); v1 = v128.xor(v1, i16x8.shl(moved, 4));
  moved = crossing(v2, v6, 4, mask); v6 = v128.xor(v6, moved); v2 = v128.xor(v2, i16x8.shl(moved, 4));
  moved = crossing(v3, v7, 4, mask); v7 = v128.xor(v7, moved); v3 = v128.xor(v3, i16x8.shl(moved, 4));
  mask = v128.xor(mask, i16x8.shl(mask, 2));
  moved = crossing(v0, v2, 2, mask); v2 = v128.xor(v2, moved); v0 = v128.xor(v0, i16x8.shl(moved, 2));
  moved = crossing(v1, v3, 2, mask); v3 = v128.xor(v3, moved); v1 = v128.xor(v1, i16x8.shl(moved, 2));
  moved = crossing(v4, v6, 2, mask); v6 = v128.xor(v6, moved); v4 = v128.xor(v4, i16x8.shl(moved, 2));
  moved = crossing(v5, v7, 2, mask); v7 = v128.xor(v7, moved); v5 = v128.xor(v5, i16x8.shl(moved, 2));
  mask = v128.xor(mask, i16x8.shl(mask, 1));
  moved = crossing(v0, v1, 1, mask); v1 = v128.xor(v1, moved); v0 = v128.xor(v0, i16x8.shl(moved, 1));
  moved = crossing(v2, v3, 1, mask); v3 = v128.xor(v3, moved); v2 = v128.xor(v2, i16x8.shl(moved, 1));
  moved = crossing(v4, v5, 1, mask); v5 = v128.xor(v5, moved); v4 = v128.xor(v4, i16x8.shl(moved, 1));
  moved = crossing(v6, v7, 1, mask); v7 = v128.xor(v7, moved); v6 = v128.xor(v6, i16x8.shl(moved, 1));
  v128.store(target, v0);              v128.store(target + stride, v1);
  v128.store(target + 2 * stride, v2); v128.store(target + 3 * stride, v3);
  v128.store(target + 4 * stride, v4); v128.store(target + 5 * stride, v5);
  v128.store(target + 6 * stride, v6); v128.store(target + 7 * stride, v7);
}

// @inline
function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<u8>(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

// @inline
function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<u8>(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** Interleaves the bytes of the vectors at 0, 4, 8 and 12 strides into four adjacent vectors. */
// @inline
function zipFour(source: usize, stride: usize, target: usize): void {
  const a = v128.load(source);
  const b = v128.load(source + 4 * stride);
  const c = v128.load(source + 8 * stride);
  const d = v128.load(source + 12 * stride);
  const evenLow = zipLow(a, c);
  const oddLow = zipLow(b, d);
  const evenHigh = zipHigh(a, c);
  const oddHigh = zipHigh(b, d);
  v128.store(target, zipLow(evenLow, oddLow));
  v128.store(target, zipHigh(evenLow, oddLow), 16);
  v128.store(target, zipLow(evenHigh, oddHigh), 32);
  v128.store(target, zipHigh(evenHigh, oddHigh), 48);
}

// @inline
function zipSixteen(source: usize, stride: usize, target: usize): void {
  zipFour(source, stride, target);
  zipFour(source + stride, stride, target + 64);
  zipFour(source + 2 * stride, stride, target + 128);
  zipFour(source + 3 * stride, stride, target + 192);
}

/** Byte b of vector r becomes byte r of vector b, in the first 256 of 512 bytes at `target`. */
// @inline
export function transposeBytes(source: usize, stride: usize, target: usize): void {
  zipSixteen(source, stride, target + 256);
  zipSixteen(target + 256, 16, target);
}

/** A thread's scratch space: an empty line, the addresses of 128 lines, a tile of 4 × 128 vectors, and 512 bytes. */
const ADDRESSES: usize = LINE;
const TILE: usize = ADDRESSES + 128 * 4;
const TURNED: usize = TILE + 4 * 128 * 16;
const SCRATCH_BYTES: usize = TURNED + 512;

export function transposeScratchBytes(): usize {
  return SCRATCH_BYTES;
}

/** The first half of a 128 × 128 transposition: vector R of the tile's part k gets bit k of lines 8R to 8R + 7. */
// @inline
function readTile(addresses: usize, offset: usize, tile: usize): void {
  for (let group: usize = 0; group < 16; group++) {
    const at = addresses + 32 * group;
    // prettier-ignore
    transposeBits(
      v128.load(wordAt(at, 0) + offset), v128.load(wordAt(at, 1) + offset),
      v128.load(wordAt(at, 2) + offset), v128.load(wordAt(at, 3) + offset),
      v128.load(wordAt(at, 4) + offset), v128.load(wordAt(at, 5) + offset),
      v128.load(wordAt(at, 6) + offset), v128.load(wordAt(at, 7) + offset),
      tile + 16 * group, 256,
    );
  }
}

/** The second half: writes 128 vectors to the listed rows, or strikes their bits out there. */
// @inline
function writeTile(tile: usize, turned: usize, rows: usize, target: usize, strikes: bool): void {
  for (let bit: usize = 0; bit < 8; bit++) {
    transposeBytes(tile + 256 * bit, 16, turned);
    for (let byte: usize = 0; byte < 16; byte++) {
      const at = target + wordAt(rows, 8 * byte + bit) * LINE;
      const bits = v128.load(turned + 16 * byte);
      v128.store(at, strikes ? v128.andnot(v128.load(at), bits) : bits);
    }
  }
}

/**
 * Shows a frontier of the next layer from the side of the player who has just moved, in this layer's rows and
 * columns. With c and d the representatives of the two kinds of set, for each symmetry g:
 *
 *   target[g⁻¹ d[j]][i] = frontier[g c[i]][j]
 *
 * A job is one symmetry, one strip of i and one strip of j. Two jobs may write one place, but the same bits.
 */
export function transposeFrontier(
  begin: usize,
  end: usize,
  matrices: Matrices,
  frontier: usize,
  target: usize,
  strikes: bool,
  scratches: usize,
): void {
  const rows = matrices.rows;
  const columns = matrices.columns;
  const lines = frontierLines(frontier, columns.height * rows.strips);
  const scratch = scratches + begin * SCRATCH_BYTES;
  memory.fill(scratch, 0, LINE);
  for (let job = begin; job < end; job++) {
    const symmetry = job % matrices.symmetries;
    const sourceStrip = (job / matrices.symmetries) % rows.strips;
    const targetStrip = job / matrices.symmetries / rows.strips;
    const sourceRows = columns.imagesUnder(symmetry);
    const targetRows = rows.imagesUnder(wordAt(matrices.inverses, symmetry));
    const firstI = targetStrip * COLUMNS_PER_STRIP;
    const firstJ = sourceStrip * COLUMNS_PER_STRIP;
    for (let i = firstI; i < min(firstI + COLUMNS_PER_STRIP, columns.classes); i += 128) {
      for (let k: usize = 0; k < 128; k++) {
        const line = sourceStrip * columns.height + wordAt(sourceRows, i + k);
        store<u32>(
          scratch + ADDRESSES + 4 * k,
          select(lines + line * LINE, scratch, load<u8>(frontier + line)),
        );
      }
      const vector = target + targetStrip * rows.height * LINE + (i - firstI) / 8;
      for (let j = firstJ; j < min(firstJ + COLUMNS_PER_STRIP, rows.classes); j += 128) {
        readTile(scratch + ADDRESSES, (j - firstJ) / 8, scratch + TILE);
        if (strikes) writeTile(scratch + TILE, scratch + TURNED, targetRows + 4 * j, vector, true);
        else writeTile(scratch + TILE, scratch + TURNED, targetRows + 4 * j, vector, false);
      }
    }
  }
}
