// The moves of moves.ts on any board, with any steps for the kings. Tables take the place of shifts.
import {
  clear,
  closedColumnsOf,
  Geometry,
  orInto,
  Source,
  SOURCE_BYTES,
  ThreadScratch,
  WHITE,
  WIDE_ROW_BYTES,
} from './layout';

/** The vector at `offset` of what a bit map makes of a row. */
function mapped(map: usize, row: usize, rowBytes: usize, offset: usize): v128 {
  let table = map + 256 * rowBytes * offset;
  let result = i64x2.splat(0);
  for (let at = row; at < row + rowBytes; at++, table += 256 * 16)
    result = v128.or(result, v128.load(table + 16 * <usize>load<u8>(at)));
  return result;
}

/** What a row writes beyond its end is overwritten by the next. */
export function reachByKingOnAnyBoard(geometry: Geometry, reached: usize, targets: usize, side: u32): void {
  const rowBytes = geometry.rowBytes;
  for (let row: u32 = 0, points = geometry.points; row < points; row++) {
    for (let offset: u32 = 0; offset < rowBytes; offset += 16) {
      let found = i64x2.splat(0);
      if (side === WHITE) {
        const steps = geometry.whiteSteps + 4 * row;
        for (let step = load<u32>(steps), end = load<u32>(steps, 4); step < end; step++)
          found = v128.or(found, v128.load(targets + <u32>load<u8>(step) * rowBytes + offset));
      } else found = mapped(geometry.blackOrigins, targets + row * rowBytes, rowBytes, offset);
      v128.store(reached + row * rowBytes + offset, found);
    }
  }
}

/** Adds the positions of a source that pass its gate to a set with wide rows. */
function gather(geometry: Geometry, wide: usize, source: Source): void {
  const rowBytes = geometry.rowBytes,
    points = geometry.points,
    gate = source.gate;
  for (let offset: u32 = 0; offset < rowBytes; offset += 16) {
    const closed = v128.load(closedColumnsOf(gate) + offset);
    const from = source.set + offset;
    for (let first: u32 = 0; first < points; first += 64) {
      for (let open = ~load<u64>(gate + first / 8); open !== 0; open &= open - 1) {
        const row = first + <u32>ctz(open);
        orInto(wide + row * WIDE_ROW_BYTES + offset, v128.andnot(v128.load(from + row * rowBytes), closed));
      }
    }
  }
}

/** Adds a set with wide rows to `reached`, with a symmetry undone. */
function addTurnedBack(geometry: Geometry, reached: usize, wide: usize, symmetry: u32): void {
  const rowBytes = geometry.rowBytes,
    images = geometry.imagesOf(symmetry),
    map = load<u32>(geometry.inverses + 4 * symmetry);
  for (let row: u32 = 0, points = geometry.points; row < points; row++) {
    const from = wide + <u32>load<u8>(images + row) * WIDE_ROW_BYTES;
    if (!v128.any_true(v128.or(v128.load(from), v128.load(from, 16)))) continue;
    for (let offset: u32 = 0; offset < rowBytes; offset += 16)
      orInto(
        reached + row * rowBytes + offset,
        symmetry === 0 ? v128.load(from + offset) : mapped(map, from, rowBytes, offset),
      );
  }
}

export function reachSourcesOnAnyBoard(geometry: Geometry, scratch: ThreadScratch, end: usize): void {
  for (let at = scratch.spare; at < end;) {
    const symmetry = changetype<Source>(at).symmetry;
    clear(scratch.unturned, geometry.points * WIDE_ROW_BYTES);
    for (; at < end && changetype<Source>(at).symmetry === symmetry; at += SOURCE_BYTES)
      gather(geometry, scratch.unturned, changetype<Source>(at));
    addTurnedBack(geometry, scratch.reached, scratch.unturned, symmetry);
  }
}
