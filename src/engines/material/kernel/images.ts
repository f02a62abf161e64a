// From the index of a decided position to its *images*. A move reaches a position in some *frame*: before the symmetry, and any
// exchange of the colours, that gave it its index. So the position is un-moved in each frame, and only what then has its lead in
// a chosen placing is kept.
import { LeadClass, NO_SET, Part, Row, SET_BYTES, Tier, View, byteAt, partAt, scratch } from './layout';
import { PLACING_BYTES, addPoint, clearSet, rankOf } from './rank';

/** It is followed by 16 bits for each piece: its point × 256 + its content. */
@unmanaged
export class Decoded {
  part: usize;
  frames: usize;
  lead: usize;
  /** The end of the pieces so far, and the row and the rank of the others. */
  end: usize;
  row: usize;
  rank: u32;
}

// @inline
export function decodedBytes(tier: Tier): u32 {
  return offsetof<Decoded>() + 2 * tier.mostPieces + 8;
}

/** It is followed by the set of its lead, the set of its other pieces, and its cells, of which the one after the last is 0. */
@unmanaged
export class Image {
  part: usize;
  /** The entry of its lead in `View.placings`, or 0 unless that is a chosen placing. */
  placing: usize;
}
export const LEAD_SET: usize = 16;
export const REST_SET: usize = LEAD_SET + SET_BYTES;
export const IMAGE_CELLS: usize = REST_SET + SET_BYTES;

// @inline
export function imageBytes(words: u32): u32 {
  return IMAGE_CELLS + 64 * words + 16;
}

// The class of the lead in which the last index was, and its indexes.
let part: usize = 0;
let classNumber: u32 = 0;
let classFirst: u64 = 0;
let classSize: u32 = 0;

export function forgetClass(): void {
  classSize = 0;
}

function findClass(tier: Tier, index: u64): void {
  const found = partAt(tier, index);
  part = changetype<usize>(found);
  classSize = changetype<Row>(found.row).size;
  classNumber = <u32>((index - found.offset) / classSize);
  classFirst = found.offset + <u64>classNumber * classSize;
}

/** Puts a content beneath the piece of the lead that is on its point. */
function joinLead(tier: Tier, pieces: usize, point: u32, content: u32): void {
  let piece = pieces;
  while (load<u8>(piece, 1) !== point) piece += 2;
  store<u8>(piece, byteAt(tier.joined, 256 * <u32>load<u8>(piece) + content));
}

/** Writes the lead of an index of the whole tier. */
// @inline
export function beginDecoding(tier: Tier, index: u64, decoded: Decoded): void {
  if (index - classFirst >= classSize) findClass(tier, index);
  const lead = load<LeadClass>(tier.classes + 4 * classNumber);
  let end = changetype<usize>(decoded) + offsetof<Decoded>();
  for (let piece = lead.pieces; load<u16>(piece) !== 0; piece += 2, end += 2)
    store<u16>(end, load<u16>(piece));
  decoded.part = part;
  decoded.frames = load<usize>(tier.frames + 4 * classNumber);
  decoded.lead = changetype<usize>(lead);
  decoded.end = end;
  decoded.row = changetype<Part>(part).row;
  decoded.rank = <u32>(index - classFirst);
}

/** Writes one more piece. False if none was left. Each waits for the one before, so a batch takes its pieces in turn. */
// @inline
export function decodePiece(tier: Tier, decoded: Decoded): bool {
  const row = changetype<Row>(decoded.row);
  if (row.choices === 0) return false;
  const rank = decoded.rank;
  const lead = changetype<LeadClass>(decoded.lead);
  let choice = row.choices + 8 * <u32>load<u16>(row.guide + 2 * (rank >> row.shift));
  choice += 8 * <u32>(load<u32>(choice, 8) <= rank);
  while (load<u32>(choice, 8) <= rank) choice += 8;
  const content = <u32>load<u8>(choice, 4);
  const point = byteAt(lead.points, load<u16>(choice, 5));
  decoded.rank = rank - load<u32>(choice);
  decoded.row = load<usize>(changetype<usize>(row) + 4 * content, offsetof<Row>());
  if (byteAt(lead.cells, point) !== 0)
    joinLead(tier, changetype<usize>(decoded) + offsetof<Decoded>(), point, content);
  else {
    store<u16>(decoded.end, 256 * point + content);
    decoded.end += 2;
  }
  return true;
}

/** The entry in `View.placings` of an image's lead with some points flipped, or 0 unless it is a chosen placing. */
// @inline
export function chosenPlacing(tier: Tier, view: View, image: usize, flips: usize): usize {
  const rank = rankOf(
    tier,
    view.leadRow,
    image + LEAD_SET,
    flips,
    image + IMAGE_CELLS,
    view.tops,
    tier.leadSlots,
  );
  const placing = view.placings + PLACING_BYTES * <u32>rank;
  return select<usize>(
    placing,
    0,
    (<u32>(load<usize>(placing) !== 0)) & (<u32>(load<u32>(placing, 8) === 0)),
  );
}

/** Writes a position as it is in a frame, and for each of its pieces the number of its point × the number of contents + content. */
// @inline
export function writeImage(
  tier: Tier,
  view: View,
  decoded: Decoded,
  frame: usize,
  image: usize,
  anchors: usize,
  words: u32,
): void {
  const contents = tier.stride >> 2;
  const arrivals = tier.arrivals;
  const tops = view.tops;
  const rests = view.rests;
  const pieces = changetype<usize>(decoded) + offsetof<Decoded>();
  let lead: u64 = 0;
  let rest: u64 = 0;
  for (let at = image + IMAGE_CELLS; at < image + imageBytes(words); at += 16) v128.store(at, i64x2.splat(0));
  if (words > 1) {
    clearSet(image + LEAD_SET);
    clearSet(image + REST_SET);
  }
  for (let i: u32 = 0, count: u32 = (decoded.end - pieces) >> 1; i < count; i++) {
    const point = byteAt(frame, load<u8>(pieces + 2 * i, 1));
    const content = byteAt(arrivals, load<u8>(pieces + 2 * i));
    store<u8>(image + point, content, IMAGE_CELLS);
    store<u32>(anchors + 4 * i, point * contents + content);
    if (words > 1) {
      addPoint(image + LEAD_SET, point, byteAt(tops, content) !== 0);
      addPoint(image + REST_SET, point, byteAt(rests, content) !== 0);
    } else {
      lead |= (<u64>(byteAt(tops, content) !== 0)) << point;
      rest |= (<u64>(byteAt(rests, content) !== 0)) << point;
    }
  }
  if (words === 1) {
    store<u64>(image, lead, LEAD_SET);
    store<u64>(image, rest, REST_SET);
  }
  changetype<Image>(image).part = decoded.part;
  changetype<Image>(image).placing =
    view.leadRow === 0 ? view.placings : chosenPlacing(tier, view, image, scratch + NO_SET);
}
