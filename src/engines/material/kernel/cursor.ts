// From an index to its position. Neighbouring indexes share their first pieces, so only the last few are lifted and placed.
import {
  CELLS,
  CLASH,
  LEVELS,
  LeadClass,
  MAX_POINTS,
  POINTS,
  Part,
  Row,
  STATE,
  Tier,
  byteAt,
  claimScratch,
  scratch,
} from './layout';

/** One row on the way to a position, and the piece that was chosen from it. */
@unmanaged
class Level {
  row: usize;
  /** The indexes that lead through it. */
  first: u32;
  size: u32;
  point: u32;
  /** What stood on the point, and the length of `POINTS` and the clashes, before the piece came. */
  earlier: u32;
  pointCount: u32;
  clashes: u32;
}
const LEVEL_BYTES: usize = 32;

// The position in hand is these, with `CELLS`, `POINTS` and `STATE`.
export let part: usize = 0;
export let classNumber: u32 = 0;
export let pointCount: u32 = 0;
/** Changes whenever the placing of the lead may have. */
export let leadStamp: u32 = 0;
/** The pieces that stand in the way of the lead. */
let clashes: u32 = 0;
let slotPoints: usize = 0;
let deepest: usize = 0;
let keepsState = false;

/** Adds a content, which is not 0, to the sets of a state, or takes it away. */
// @inline
export function toggle(tier: Tier, state: usize, point: u32, content: u32): void {
  const before = state + 8 * (point >> 6) - 1;
  const bit = (<u64>1) << point;
  let list = load<usize>(tier.setLists + 4 * content);
  do {
    const word = before + load<u32>(list);
    store<u64>(word, load<u64>(word) ^ bit);
  } while (load<u32>((list += 4)) !== 0);
}

// @inline
function put(tier: Tier, point: u32, content: u32): void {
  const cell = scratch + CELLS + point;
  if (keepsState) {
    if (load<u8>(cell) !== 0) toggle(tier, scratch + STATE, point, load<u8>(cell));
    if (content !== 0) toggle(tier, scratch + STATE, point, content);
  }
  store<u8>(cell, content);
}

function partAt(tier: Tier, index: u32): Part {
  let low: u32 = 0;
  for (let high = tier.partCount - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (changetype<Part>(tier.parts + middle * offsetof<Part>()).offset <= index) low = middle;
    else high = middle - 1;
  }
  return changetype<Part>(tier.parts + low * offsetof<Part>());
}

/** Clears the board, and places the lead of an index. */
function placeLead(tier: Tier, index: u32): void {
  const found = partAt(tier, index);
  const level = changetype<Level>(scratch + LEVELS);
  level.row = found.row;
  level.size = changetype<Row>(found.row).size;
  classNumber = (index - found.offset) / level.size;
  level.first = found.offset + classNumber * level.size;
  part = changetype<usize>(found);
  deepest = scratch + LEVELS;
  leadStamp++;
  clashes = pointCount = 0;
  memory.fill(scratch + CELLS, 0, MAX_POINTS);
  memory.fill(scratch + STATE, 0, tier.stateBytes);
  store<u64>(scratch + STATE + tier.stateBytes - 8, found.fields);
  const lead = load<LeadClass>(tier.classes + 4 * classNumber);
  slotPoints = lead.points;
  for (let piece = lead.pieces; load<u16>(piece) !== 0; piece += 2) {
    put(tier, load<u8>(piece, 1), load<u8>(piece));
    store<u8>(scratch + POINTS + pointCount++, load<u8>(piece, 1));
  }
}

/** Forgets the position in hand, which may be of another tier. Un-moving needs no `STATE`. */
export function begin(tier: Tier, needsState: bool): void {
  keepsState = needsState;
  claimScratch(tier);
  deepest = scratch + LEVELS;
  changetype<Level>(deepest).size = 0;
}

/** Makes an index the position in hand. False at a hole. */
export function seek(tier: Tier, index: u32): bool {
  let level = changetype<Level>(deepest);
  while (index - level.first >= level.size) {
    if (changetype<usize>(level) === scratch + LEVELS) {
      placeLead(tier, index);
      break;
    }
    level = changetype<Level>(changetype<usize>(level) - LEVEL_BYTES);
    put(tier, level.point, level.earlier);
    pointCount = level.pointCount;
    clashes = level.clashes;
  }
  let row = changetype<Row>(level.row);
  let first = level.first;
  while (row.choices !== 0) {
    const rank = index - first;
    let choice = row.choices + 8 * <u32>load<u16>(row.guide + 2 * (rank >> row.shift));
    while (load<u32>(choice, 8) <= rank) choice += 8;
    const content = <u32>load<u8>(choice, 4);
    const point = byteAt(slotPoints, load<u16>(choice, 5));
    const earlier = byteAt(scratch + CELLS, point);
    const joined = byteAt(tier.joined, 256 * earlier + content);
    level.point = point;
    level.earlier = earlier;
    level.pointCount = pointCount;
    level.clashes = clashes;
    if (joined === CLASH) clashes++;
    else put(tier, point, joined);
    store<u8>(scratch + POINTS + pointCount, point);
    pointCount += <u32>(earlier === 0);
    first += load<u32>(choice);
    row = load<Row>(changetype<usize>(row) + 4 * content, offsetof<Row>());
    level = changetype<Level>(changetype<usize>(level) + LEVEL_BYTES);
    level.row = changetype<usize>(row);
    level.first = first;
    level.size = load<u32>(choice, 8) - load<u32>(choice);
  }
  deepest = changetype<usize>(level);
  return clashes === 0;
}
