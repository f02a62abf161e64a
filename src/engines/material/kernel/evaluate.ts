// Looks forwards from a position: values the moves whose values are known, and counts the others.
import { begin, leadStamp, part, pointCount, seek } from './cursor';
import {
  BATCH,
  CELLS,
  DRAWN,
  ENTRIES,
  ILLEGAL,
  NOT_INDEXED,
  POINTS,
  Part,
  STAMPS,
  STATE,
  Tier,
  View,
  WON,
  scratch,
} from './layout';
import { Entry, Pattern, changeAt, learn } from './patterns';
import { NO_INDEX, indexOf, placingOf } from './rank';
import { expand, judge } from './rules';
import {
  DUE,
  FIRST_DECIDED,
  MAX_COUNT,
  SETTLED_DRAW,
  SETTLED_LOSS,
  SETTLED_WIN,
  UNLOSABLE,
  WIN_IN_ONE,
  backUp,
  decide,
  pliesOf,
  setSymbol,
  symbolAt,
} from './symbols';

/** As a ply: no position of the tier has its value yet. */
const OPENING: i32 = -1;
export const TARGET_MIX: u32 = 0x9e37_79b1;

/** A move whose value is about to be read. */
@unmanaged
class Lookup {
  index: u32;
  view: usize;
  entry: usize;
}

/** Changes with each position that is evaluated. */
let positionStamp: u32 = 0;

/** 0 if no tier has that material. */
// @inline
function targetOf(tier: Tier, key: u64, fields: u64): usize {
  const mixed = key * TARGET_MIX + fields;
  let target =
    tier.targets +
    offsetof<Part>() * ((((<u32>mixed) ^ (<u32>(mixed >> 32))) * TARGET_MIX) >> tier.targetShift);
  for (; changetype<Part>(target).view !== 0; target += offsetof<Part>())
    if (changetype<Part>(target).key === key && changetype<Part>(target).fields === fields) return target;
  return 0;
}

/** Puts the changes of a move on the board, and their points after the occupied ones. Each old content is left in the entry. */
// @inline
function play(entry: Entry): u32 {
  for (let i: u32 = 0; i < entry.count; i++) {
    const change = changeAt(entry, i);
    store<u8>(changetype<usize>(entry) + 4 * i, change >> 16, offsetof<Entry>() + 2);
    store<u8>(scratch + CELLS + <u8>(change >> 8), change);
    store<u8>(scratch + POINTS + pointCount + i, change >> 8);
  }
  return pointCount + entry.count;
}

// @inline
function takeBack(entry: Entry): void {
  for (let i: u32 = 0; i < entry.count; i++) {
    const address = changetype<usize>(entry) + 4 * i + offsetof<Entry>();
    store<u8>(scratch + CELLS + load<u8>(address, 1), load<u8>(address, 2));
    store<u8>(address, 0, 2);
  }
}

function checkLead(tier: Tier, entry: Entry): void {
  if (placingOf(tier, changetype<View>(tier.arrivalView), play(entry)) === 0) tier.fault = NOT_INDEXED;
  takeBack(entry);
}

/** Learns a move within the tier. It counts for 1, unless the position has the same move in another way. */
function countMove(tier: Tier, entry: Entry): u32 {
  const fields = load<u64>(entry.child + tier.stateBytes - 8) - changetype<Part>(part).fields;
  const pattern = learn(tier, entry, fields);
  if (pattern === 0) return 0;
  const stamps = scratch + STAMPS + 8 * changetype<Pattern>(pattern).number;
  if (tier.hasGaps && load<u32>(stamps, 4) !== leadStamp) checkLead(tier, entry);
  const isNew = load<u32>(stamps) !== positionStamp;
  store<u32>(stamps, positionStamp);
  store<u32>(stamps, leadStamp, 4);
  return <u32>isNew;
}

/** `best` is the utility of the best move that is known, or 0, and `open` counts the others. */
// @inline
function conclude(tier: Tier, index: u32, best: u32, open: u32): void {
  if (best === DRAWN) setSymbol(tier, index, open === 0 ? SETTLED_DRAW : UNLOSABLE);
  else if (open === 0 || best > DRAWN) decide(tier, index, best);
  else setSymbol(tier, index, DUE + min(open, MAX_COUNT));
}

/** For the position in hand, when the values within the tier are known as far as a ply. */
export function evaluate(tier: Tier, index: u32, ply: i32): void {
  const base = scratch;
  const stamp = ply === OPENING ? leadStamp : 0;
  const end = expand(
    base + STATE,
    base + ENTRIES,
    base + tier.listsOffset,
    changetype<usize>(tier),
    base + STAMPS,
    stamp,
    ++positionStamp,
  );
  if (end <= WON) {
    conclude(tier, index, <u32>end, 0);
    return;
  }
  const summary = changetype<Entry>(base + ENTRIES);
  let best: u32 = summary.utility === 0 ? 0 : backUp(summary.utility);
  let open = summary.count;
  let batchEnd = base + BATCH;
  for (let address = base + ENTRIES + offsetof<Entry>(); address < end;) {
    const entry = changetype<Entry>(address);
    address += offsetof<Entry>() + 4 * entry.count;
    let key = changetype<Part>(part).key;
    for (let i: u32 = 0; i < entry.count; i++) {
      const change = changeAt(entry, i);
      key += load<u64>(tier.weights + 8 * (change & 255)) - load<u64>(tier.weights + 8 * (change >> 16));
    }
    const target = changetype<Part>(targetOf(tier, key, load<u64>(entry.child + tier.stateBytes - 8)));
    const isListed = changetype<usize>(target) !== 0;
    if (ply === OPENING && isListed && changetype<View>(target.view).isInner) {
      if (entry.utility === 0) open += countMove(tier, entry);
      else best = max(best, backUp(entry.utility));
      continue;
    }
    const reached = isListed ? indexOf(tier, target, play(entry)) : NO_INDEX;
    if (isListed) takeBack(entry);
    if (reached === NO_INDEX) {
      if (entry.utility === 0) tier.fault = NOT_INDEXED;
      best = max(best, backUp(max<u32>(1, entry.utility)));
      continue;
    }
    const lookup = changetype<Lookup>(batchEnd);
    lookup.index = reached;
    lookup.view = target.view;
    lookup.entry = changetype<usize>(entry);
    batchEnd += offsetof<Lookup>();
  }
  // The symbols are read in a loop of their own, so that their waits for memory overlap.
  for (let address = scratch + BATCH; address < batchEnd; address += offsetof<Lookup>()) {
    const lookup = changetype<Lookup>(address);
    const view = changetype<View>(lookup.view);
    lookup.index = symbolAt(view.symbols, view.shift, lookup.index);
  }
  for (let address = scratch + BATCH; address < batchEnd; address += offsetof<Lookup>()) {
    const lookup = changetype<Lookup>(address);
    const view = changetype<View>(lookup.view);
    const symbol = lookup.index;
    const utility = <u32>load<u16>(view.utilities + 2 * symbol);
    if (symbol === 0) tier.fault = NOT_INDEXED;
    else if (!view.isInner || symbol < UNLOSABLE || (symbol >= FIRST_DECIDED && <i32>pliesOf(utility) <= ply))
      best = max(best, backUp(utility));
    else open += countMove(tier, changetype<Entry>(lookup.entry));
  }
  if (tier.fault === 0) conclude(tier, index, best, open);
}

/** The first pass, which gives each of these indexes its symbol. A position that is over or won at once needs no more. */
export function openPositions(first: u32, end: u32, tier: Tier): void {
  begin(tier, true);
  for (let index = first; index < end && tier.fault === 0; index++) {
    const utility = seek(tier, index) ? judge(scratch + STATE, scratch + tier.listsOffset) : ILLEGAL;
    if (utility === 0) evaluate(tier, index, OPENING);
    else if (utility === WON - 1) setSymbol(tier, index, WIN_IN_ONE);
    else if (utility === ILLEGAL) setSymbol(tier, index, 0);
    else
      setSymbol(tier, index, utility === DRAWN ? SETTLED_DRAW : utility === WON ? SETTLED_WIN : SETTLED_LOSS);
  }
}
