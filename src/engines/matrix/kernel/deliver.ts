// From bit planes to symbols in the order of the tier's index.
import { BLOCK, COLUMNS_PER_STRIP, Matrices, LINE, bytesWithBit } from './layout';
import { transposeBits, transposeBytes } from './transpose';

/**
 * Turns the planes into bytes in place. A position that is still open gets its best exit if `takesExits`, or else
 * a draw.
 */
export function planesToBytes(begin: usize, end: usize, matrices: Matrices, takesExits: bool): void {
  for (let line = begin; line < end; line++) {
    for (let offset: usize = 0; offset < LINE; offset += 16) {
      const at = matrices.planes + line * BLOCK + offset;
      const open = v128.load(matrices.open + line * LINE + offset);
      // The symbol of a draw is 2, which is a bit in plane 1 alone.
      const draws = takesExits ? v128.load(at, LINE) : v128.or(v128.load(at, LINE), open);
      // prettier-ignore
      transposeBits(
        v128.load(at), draws, v128.load(at, 2 * LINE), v128.load(at, 3 * LINE),
        v128.load(at, 4 * LINE), v128.load(at, 5 * LINE), v128.load(at, 6 * LINE), v128.load(at, 7 * LINE),
        at, LINE,
      );
      if (!takesExits) continue;
      const exits = matrices.exits + line * BLOCK + offset;
      for (let k: usize = 0; k < 8; k++) {
        const exit = v128.and(v128.load(exits + k * LINE), bytesWithBit(open, k));
        v128.store(at + k * LINE, v128.or(v128.load(at + k * LINE), exit));
      }
    }
  }
}

/** The scratch memory of a job: 512 bytes for transposing, and then the next and the last address of each of 64 columns. */
const CURSORS: usize = 512;
const SCRATCH_BYTES: usize = CURSORS + 64 * 8;

export function packScratchBytes(): usize {
  return SCRATCH_BYTES;
}

/** Appends each byte that is not 0, minus one, and returns the new end. It may write up to 8 bytes past that end. */
// @inline
function append(cursor: usize, bytes: v128, shuffles: usize, ones: v128): usize {
  const kept = ~i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(0)));
  const low = kept & 0xff;
  const high = (kept >> 8) & 0xff;
  const order = v128.load64_lane(shuffles + 8 * (256 + high), v128.load64_zero(shuffles + 8 * low), 1);
  const packed = i8x16.swizzle(i8x16.sub(bytes, ones), order);
  v128.store64_lane(cursor, packed, 0);
  cursor += popcnt(low);
  v128.store64_lane(cursor, packed, 1);
  return cursor + popcnt(high);
}

/** As `append`, for the end of a column, past which nothing may be written. */
function appendExactly(cursor: usize, bytes: usize): usize {
  for (let at = bytes; at < bytes + 16; at++) if (load<u8>(at) !== 0) store<u8>(cursor++, load<u8>(at) - 1);
  return cursor;
}

/**
 * Writes each column of the bytes, without its overlaps, at `target + column * stride`. A job is every
 * eighth column of a strip. `shuffles` has, for each pattern of 8 bits, the places of its ones in 8 bytes,
 * and then the same again with 8 added.
 */
export function packColumns(
  begin: usize,
  end: usize,
  matrices: Matrices,
  target: usize,
  stride: usize,
  shuffles: usize,
  scratches: usize,
): void {
  const height = matrices.rows.height;
  const scratch = scratches + begin * SCRATCH_BYTES;
  const ones = i8x16.splat(1);
  for (let job = begin; job < end; job++) {
    const firstColumn = (job / 8) * COLUMNS_PER_STRIP + (job % 8);
    if (firstColumn >= matrices.columns.classes) continue;
    const columns = min<usize>(64, (matrices.columns.classes - firstColumn + 7) / 8);
    for (let k: usize = 0; k < columns; k++) {
      const column = target + (firstColumn + 8 * k) * stride;
      store<usize>(scratch + CURSORS + 8 * k, column);
      store<usize>(scratch + CURSORS + 8 * k, column + stride, 4);
    }
    const lines = matrices.planes + (job / 8) * height * BLOCK + (job % 8) * LINE;
    for (let row: usize = 0; row < height; row += 16) {
      for (let first: usize = 0; first < columns; first += 16) {
        transposeBytes(lines + row * BLOCK + first, BLOCK, scratch);
        for (let k: usize = 0, count = min<usize>(16, columns - first); k < count; k++) {
          const place = scratch + CURSORS + 8 * (first + k),
            cursor = load<usize>(place),
            room = load<usize>(place, 4) - cursor;
          if (room >= 16) store<usize>(place, append(cursor, v128.load(scratch + 16 * k), shuffles, ones));
          else if (room > 0) store<usize>(place, appendExactly(cursor, scratch + 16 * k));
        }
      }
    }
  }
}
