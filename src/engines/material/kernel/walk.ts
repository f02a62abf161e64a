// Goes through the positions of a range in the order of their indexes. Neighbours share their first pieces, so only the last few
// are lifted and placed.
import { finishBatch, openPosition, startBatch } from './open';
import {
  CELLS,
  CLASH,
  LeadClass,
  MAX_POINTS,
  POINTS,
  Part,
  Row,
  STATE,
  Tier,
  byteAt,
  claimScratch,
  partAt,
  scratch,
  toggle,
} from './layout';
import { setSymbol } from './symbols';

// The walk in hand.
let first: i64 = 0;
let end: i64 = 0;
let part: usize = 0;
let slotPoints: usize = 0;
/** Its upper half changes whenever a pattern may lead to another part, or to a class that is left out. */
let stamp: u64 = 0;

// @inline
function stepsToGo(tier: Tier, point: u32, content: u32): u32 {
  return tier.strata === 0 ? 0 : byteAt(tier.stepsToGo, MAX_POINTS * content + point);
}

// @inline
function visit(tier: Tier, index: u32, pointCount: u32, stratum: u32): void {
  if (stratum !== tier.stratum) return;
  if (tier.strata !== 0) store<u8>(tier.strata + index, stratum);
  openPosition(tier, changetype<Part>(part), index, pointCount, stamp | index);
}

/** Places the pieces of a row in its first ways, which have the indexes from `origin` to `limit`. Those may begin before the range. */
function walk(tier: Tier, row: Row, origin: i64, limit: i64, pointCount: u32, stratum: u32): void {
  const base = scratch;
  for (let choice = row.choices, last = origin; last < limit; choice += 8) {
    const begin = last;
    last = origin + load<u32>(choice, 8);
    if (last <= first) continue;
    const content = <u32>load<u8>(choice, 4);
    const point = byteAt(slotPoints, load<u16>(choice, 5));
    const earlier = byteAt(base + CELLS, point);
    let joined = content;
    if (earlier !== 0) {
      joined = byteAt(tier.joined, 256 * earlier + content);
      if (joined === CLASH) {
        for (let hole = max(begin, first); hole < min(last, limit); hole++) setSymbol(tier, <u32>hole, 0);
        continue;
      }
    }
    const reached = stratum + stepsToGo(tier, point, content);
    if (reached > tier.stratum) continue;
    if (earlier !== 0) toggle(tier, base + STATE, point, earlier);
    toggle(tier, base + STATE, point, joined);
    store<u8>(base + CELLS + point, joined);
    store<u8>(base + POINTS + pointCount, point);
    const next = load<Row>(changetype<usize>(row) + 4 * content, offsetof<Row>());
    const count = pointCount + <u32>(earlier === 0);
    if (next.choices === 0) visit(tier, <u32>begin, count, reached);
    else walk(tier, next, begin, min(last, limit), count, reached);
    store<u8>(base + CELLS + point, earlier);
    toggle(tier, base + STATE, point, joined);
    if (earlier !== 0) toggle(tier, base + STATE, point, earlier);
  }
}

/** Clears the board, places a lead and goes through all the rest. */
function walkClass(tier: Tier, lead: LeadClass, origin: i64): void {
  const row = changetype<Row>(changetype<Part>(part).row);
  let pointCount: u32 = 0;
  let stratum: u32 = 0;
  memory.copy(scratch + CELLS, lead.cells, 64 * tier.words);
  memory.fill(scratch + STATE, 0, tier.stateBytes);
  store<u64>(scratch + STATE + tier.stateBytes - 8, changetype<Part>(part).fields);
  slotPoints = lead.points;
  for (let piece = lead.pieces; load<u16>(piece) !== 0; piece += 2) {
    toggle(tier, scratch + STATE, load<u8>(piece, 1), load<u8>(piece));
    store<u8>(scratch + POINTS + pointCount++, load<u8>(piece, 1));
    stratum += stepsToGo(tier, load<u8>(piece, 1), load<u8>(piece));
  }
  if (row.choices === 0) visit(tier, <u32>origin, pointCount, stratum);
  else walk(tier, row, origin, min(origin + row.size, end), pointCount, stratum);
}

/** The first pass, which gives each of these indexes its symbol. */
export function openPositions(from: u32, to: u32, tier: Tier): void {
  claimScratch(tier);
  startBatch();
  first = from;
  end = to;
  part = 0;
  for (let index = first; index < end && tier.fault === 0;) {
    const found = partAt(tier, tier.first + index);
    const size = changetype<Row>(found.row).size;
    const classNumber = (tier.first + index - found.offset) / size;
    const origin = <i64>(found.offset + classNumber * size - tier.first);
    if (tier.hasGaps || part !== changetype<usize>(found)) stamp += (<u64>1) << 32;
    part = changetype<usize>(found);
    walkClass(tier, load<LeadClass>(tier.classes + 4 * <u32>classNumber), origin);
    index = origin + size;
  }
  finishBatch(tier);
}
