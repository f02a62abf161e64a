// From a board to its index.
import {
  CELLS,
  LeadClass,
  MAX_POINTS,
  NO_SET,
  POINTS,
  Part,
  Row,
  SEEN_CELLS,
  SEEN_SET,
  Tier,
  View,
  byteAt,
  scratch,
} from './layout';

export const NO_INDEX: u64 = 0xffff_ffff_ffff_ffff;
export const PLACING_BYTES: u32 = 12;

/**
 * The rank in a row of the pieces on the points of `set` ^ `flips`. `contents` says what counts of each cell. The rank is
 * beyond the row if a piece stands where it cannot.
 */
// @inline
export function rankOf(
  tier: Tier,
  first: usize,
  set: usize,
  flips: usize,
  cells: usize,
  contents: usize,
  slots: usize,
): u64 {
  let row = first;
  let rank: u64 = 0;
  let word: u32 = 0;
  do {
    for (let bits = load<u64>(set + 8 * word) ^ load<u64>(flips + 8 * word); bits !== 0; bits &= bits - 1) {
      const point = 64 * word + <u32>ctz(bits);
      const entry = row + 4 * byteAt(contents, byteAt(cells, point));
      rank += load<u32>(entry + load<u32>(slots + 4 * point));
      row = load<usize>(entry, offsetof<Row>());
    }
  } while (++word < tier.words);
  return rank;
}

/**
 * As `rankOf`, for a board of one word with no piece beneath the lead and none where it cannot stand. It takes so many
 * steps, two at a time, whatever the set is, so the processor foresees its end. The steps beyond the last piece read cell 64, which must be 0.
 */
// @inline
export function rankInSteps(first: usize, set: u64, steps: i32, cells: usize, slots: usize): u32 {
  let row = first;
  let rank: u32 = 0;
  let bits = set;
  let left = steps;
  do {
    const point = <u32>ctz(bits);
    bits &= bits - 1;
    const next = <u32>ctz(bits);
    bits &= bits - 1;
    const entry = row + 4 * byteAt(cells, point);
    const later = load<usize>(entry, offsetof<Row>()) + 4 * byteAt(cells, next);
    rank += load<u32>(entry + load<u32>(slots + 4 * point)) + load<u32>(later + load<u32>(slots + 4 * next));
    row = load<usize>(later, offsetof<Row>());
  } while ((left -= 2) > 0);
  return rank;
}

// @inline
export function addPoint(set: usize, point: u32, isThere: bool): void {
  const word = set + 8 * (point >> 6);
  store<u64>(word, load<u64>(word) | ((<u64>isThere) << point));
}

// @inline
export function clearSet(set: usize): void {
  v128.store(set, i64x2.splat(0));
  v128.store(set, i64x2.splat(0), 16);
}

/** As `rankOf`, for the image of `CELLS` on the first so many of `POINTS`. These may repeat, or be empty. */
function rankOfImage(tier: Tier, row: usize, count: u32, images: usize, contents: usize, slots: usize): u64 {
  const base = scratch;
  let low: u64 = 0;
  clearSet(base + SEEN_SET);
  for (let i: u32 = 0; i < count; i++) {
    const point = byteAt(base + POINTS, i);
    const image = byteAt(images, point);
    const content = byteAt(base + CELLS, point);
    const counts = byteAt(contents, content) !== 0;
    store<u8>(base + SEEN_CELLS + image, content);
    if (image < 64) low |= (<u64>counts) << image;
    else addPoint(base + SEEN_SET, image, counts);
  }
  store<u64>(base + SEEN_SET, low);
  return rankOf(tier, row, base + SEEN_SET, base + NO_SET, base + SEEN_CELLS, contents, slots);
}

/** The address of the entry in `View.placings` of the lead of such a board, or 0. */
// @inline
export function placingOf(tier: Tier, view: View, count: u32): usize {
  if (view.leadRow === 0) return view.placings;
  const rank = rankOfImage(tier, view.leadRow, count, view.images, view.tops, tier.leadSlots);
  if (rank >= changetype<Row>(view.leadRow).size) return 0;
  const placing = view.placings + PLACING_BYTES * <u32>rank;
  return load<usize>(placing) === 0 ? 0 : placing;
}

/** An index of such a board, which has the material of a part. It may be a repeat. */
// @inline
export function indexOf(tier: Tier, part: Part, count: u32): u64 {
  const view = changetype<View>(part.view);
  const placing = placingOf(tier, view, count);
  if (placing === 0) return NO_INDEX;
  const images = view.images + MAX_POINTS * load<u32>(placing, 8);
  const rank = rankOfImage(tier, part.row, count, images, view.rests, load<LeadClass>(placing).slots);
  const size = changetype<Row>(part.row).size;
  return rank < size ? part.offset + <u64>load<u32>(placing, 4) * size + rank : NO_INDEX;
}
