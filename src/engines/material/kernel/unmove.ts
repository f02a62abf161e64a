// Looks backwards from a position, by the patterns that were learnt. They may propose too much, so a position is won only
// once its move has been found, and lost only once it has been counted again.
//
// A move reaches a position in some *frame*: before the symmetry, and any exchange of the colours, that gave it its index.
// So the position is un-moved in each frame, and only what then has its lead in a chosen placing is kept.
import { classNumber, part, pointCount, toggle } from './cursor';
import {
  ANCHORS,
  BATCH,
  CELLS,
  CHILD,
  DRAWN,
  FRAME_CELLS,
  LEAD_SET,
  LeadClass,
  NO_SET,
  PARENT,
  POINTS,
  Part,
  REST_SET,
  Row,
  Tier,
  View,
  byteAt,
  scratch,
} from './layout';
import { CHANGES, FLIPS } from './patterns';
import { PLACING_BYTES, addPoint, clearSet, rankOf } from './rank';
import { leadsTo } from './rules';
import { DUE, FIRST_DECIDED, UNLOSABLE, decide, markBlock, replaceSymbol, symbolAt } from './symbols';

/** A content on a point. Un-moves are numbered so that those which lift it fill some 32-bit words. */
@unmanaged
export class Anchor {
  /** Those words, in bytes. */
  begin: u32;
  end: u32;
  /** A bit for each un-move: whether the content has stood there after its move. */
  tolerated: usize;
}

/** It is followed by the points at which the lead comes or goes, and those at which the rest does. */
@unmanaged
export class Unmove {
  pattern: usize;
  /** The bytes of its changes. */
  bytes: u32;
  /** 4 × the number of what it does to the material. */
  transition: u32;
  movesLead: u32;
  /** Whether it leaves something on other points than its anchor's. */
  needsMore: u32;
  /** Two of its changes, since most have no more. If it has just one, both are that. */
  first: u32;
  second: u32;
}
export const SET_BYTES: u32 = 32;
export const UNMOVE_BYTES: u32 = 28 + 2 * SET_BYTES;

@unmanaged
class Proposal {
  index: u32;
  unmove: usize;
  part: usize;
  symbol: u32;
}

/** Puts the position in hand on `FRAME_CELLS`, and lists its anchors after the one for moves that bring nothing. */
// @inline
function enterFrame(tier: Tier, view: View, frame: usize): void {
  const base = scratch;
  clearSet(base + LEAD_SET);
  clearSet(base + REST_SET);
  store<usize>(base + ANCHORS, tier.anchors);
  for (let i: u32 = 0; i < pointCount; i++) {
    const own = byteAt(base + POINTS, i);
    const point = byteAt(frame, own);
    const content = byteAt(tier.arrivals, byteAt(base + CELLS, own));
    store<u8>(base + FRAME_CELLS + point, content);
    addPoint(base + LEAD_SET, point, byteAt(view.tops, content) !== 0);
    addPoint(base + REST_SET, point, byteAt(view.rests, content) !== 0);
    store<usize>(
      base + ANCHORS + 4 * i,
      tier.anchors + offsetof<Anchor>() * (point * (tier.stride >> 2) + content),
      4,
    );
  }
}

// @inline
function leaveFrame(frame: usize): void {
  for (let i: u32 = 0; i < pointCount; i++)
    store<u8>(scratch + FRAME_CELLS + byteAt(frame, byteAt(scratch + POINTS, i)), 0);
}

/** The entry in `View.placings` of the frame's lead with some points flipped, or 0 unless it is a chosen placing. */
// @inline
function chosenPlacing(tier: Tier, view: View, flips: usize): usize {
  if (view.leadRow === 0) return view.placings;
  const rank = rankOf(
    tier,
    view.leadRow,
    scratch + LEAD_SET,
    flips,
    scratch + FRAME_CELLS,
    view.tops,
    tier.leadSlots,
  );
  const placing = view.placings + PLACING_BYTES * <u32>rank;
  return load<usize>(placing) !== 0 && load<u32>(placing, 8) === 0 ? placing : 0;
}

function fits(unmove: Unmove): bool {
  for (let change = unmove.pattern + CHANGES, end = change + unmove.bytes; change < end; change += 4)
    if (load<u8>(scratch + FRAME_CELLS + load<u8>(change, 1)) !== load<u8>(change)) return false;
  return true;
}

/** Gives the points of an un-move their old contents, or with `byte` 0 their new ones. */
// @inline
function setCells(cells: usize, unmove: Unmove, byte: u32): void {
  if (unmove.bytes === 0) return;
  const two = changetype<usize>(unmove) + offsetof<Unmove>('first');
  store<u8>(cells + load<u8>(two, 1), load<u8>(two + byte));
  store<u8>(cells + load<u8>(two, 5), load<u8>(two + byte, 4));
  if (unmove.bytes <= 8) return;
  for (let change = unmove.pattern + CHANGES, end = change + unmove.bytes; change < end; change += 4)
    store<u8>(cells + load<u8>(change, 1), load<u8>(change + byte));
}

/** Lists the un-moves of the frame in `BATCH`, and returns the list's end. */
// @inline
function propose(tier: Tier, view: View): usize {
  const base = scratch;
  const here = changetype<Part>(part);
  const unmoved = chosenPlacing(tier, view, base + NO_SET);
  const last = base + ANCHORS + 4 * pointCount;
  let end = base + BATCH;
  for (let listed = base + ANCHORS; listed <= last; listed += 4) {
    const anchor = load<Anchor>(listed);
    for (let word = anchor.begin; word < anchor.end; word += 4) {
      let bits = load<u32>(here.unmoves + word);
      if (bits === 0) continue;
      for (let other = base + ANCHORS + 4; other <= last; other += 4)
        bits &= load<u32>(load<Anchor>(other).tolerated + word);
      for (; bits !== 0; bits &= bits - 1) {
        const unmove = load<Unmove>(tier.unmoves + 32 * word + 4 * ctz(bits));
        if (unmoved === 0 && !unmove.movesLead) break;
        if (unmove.needsMore && !fits(unmove)) continue;
        const flips = changetype<usize>(unmove) + offsetof<Unmove>();
        setCells(base + FRAME_CELLS, unmove, 2);
        const placing = unmove.movesLead ? chosenPlacing(tier, view, flips) : unmoved;
        if (placing !== 0) {
          const source = load<Part>(here.sources + unmove.transition);
          const slots = load<LeadClass>(placing).slots;
          const rank = rankOf(
            tier,
            source.row,
            base + REST_SET,
            flips + SET_BYTES,
            base + FRAME_CELLS,
            view.rests,
            slots,
          );
          const proposal = changetype<Proposal>(end);
          proposal.index =
            source.offset + load<u32>(placing, 4) * changetype<Row>(source.row).size + <u32>rank;
          proposal.unmove = changetype<usize>(unmove);
          proposal.part = changetype<usize>(source);
          end += offsetof<Proposal>();
        }
        setCells(base + FRAME_CELLS, unmove, 0);
      }
    }
  }
  // The symbols are read in a loop of their own, so that their waits for memory overlap.
  for (let address = base + BATCH; address < end; address += offsetof<Proposal>())
    changetype<Proposal>(address).symbol = symbolAt(
      tier.symbols,
      tier.shift,
      changetype<Proposal>(address).index,
    );
  return end;
}

function writeChild(tier: Tier, frame: usize): void {
  for (let at: u32 = 0; at < tier.stateBytes; at += 8) store<u64>(scratch + CHILD + at, 0);
  store<u64>(scratch + CHILD + tier.stateBytes - 8, changetype<Part>(part).arrivalFields);
  for (let i: u32 = 0; i < pointCount; i++) {
    const point = byteAt(frame, byteAt(scratch + POINTS, i));
    toggle(tier, scratch + CHILD, point, byteAt(scratch + FRAME_CELLS, point));
  }
}

// @inline
function isMove(tier: Tier, proposal: Proposal): bool {
  const pattern = changetype<Unmove>(proposal.unmove).pattern;
  const last = tier.stateBytes - 8;
  for (let at: u32 = 0; at < last; at += 8)
    store<u64>(scratch + PARENT + at, load<u64>(scratch + CHILD + at) ^ load<u64>(pattern + at, FLIPS));
  store<u64>(scratch + PARENT + last, changetype<Part>(proposal.part).fields);
  return leadsTo(scratch + PARENT, scratch + CHILD, scratch + tier.listsOffset) !== 0;
}

// @inline
function giveWins(tier: Tier, frame: usize, end: usize, win: u32): void {
  let hasChild = false;
  for (let address = scratch + BATCH; address < end; address += offsetof<Proposal>()) {
    const proposal = changetype<Proposal>(address);
    const utility = <u32>load<u16>(tier.utilities + 2 * proposal.symbol);
    if (((<u32>(proposal.symbol >= UNLOSABLE)) & (<u32>(utility - DRAWN < win - DRAWN))) === 0) continue;
    if (!hasChild) writeChild(tier, frame);
    hasChild = true;
    if (isMove(tier, proposal)) decide(tier, proposal.index, win);
  }
}

// @inline
function countDown(tier: Tier, end: usize): void {
  for (let address = scratch + BATCH; address < end; address += offsetof<Proposal>()) {
    const index = changetype<Proposal>(address).index;
    let symbol = symbolAt(tier.symbols, tier.shift, index);
    for (
      ;
      symbol - (DUE + 1) < FIRST_DECIDED - (DUE + 1);
      symbol = symbolAt(tier.symbols, tier.shift, index)
    ) {
      if (!replaceSymbol(tier, index, symbol, symbol - 1)) continue;
      if (symbol - 1 === DUE) markBlock(tier, index, DUE);
      break;
    }
  }
}

/** For the position in hand. If it is lost, `win` is the utility of a move to it, and otherwise 0. */
export function unmove(tier: Tier, win: u32): void {
  const view = changetype<View>(tier.view);
  for (let list = load<usize>(tier.frames + 4 * classNumber); load<usize>(list) !== 0; list += 4) {
    const frame = load<usize>(list);
    enterFrame(tier, view, frame);
    const end = propose(tier, view);
    if (win === 0) countDown(tier, end);
    else giveWins(tier, frame, end, win);
    leaveFrame(frame);
  }
}
