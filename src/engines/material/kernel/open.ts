// Looks forwards from a position: counts its moves within the tier, and reads the values of the others. Those reads wait in a batch,
// so that their waits for memory overlap.
import {
  BATCH,
  BATCH_BYTES,
  CELLS,
  DRAWN,
  ENTRIES,
  ILLEGAL,
  MAX_POINTS,
  NOT_INDEXED,
  POINTS,
  Part,
  STAMPS,
  STATE,
  Tier,
  View,
  WON,
  byteAt,
  scratch,
} from './layout';
import { Entry, Pattern, changeAt, learn } from './patterns';
import { NO_INDEX, indexOf, placingOf } from './rank';
import { expand, judge } from './rules';
import {
  SETTLED_DRAW,
  SETTLED_LOSS,
  SETTLED_WIN,
  UNLOSABLE,
  WIN_IN_ONE,
  allowCount,
  backUp,
  decide,
  setSymbol,
  storeSymbol,
  symbolAt,
  symbolLimit,
  symbolOf,
} from './symbols';

export const TARGET_MIX: u32 = 0x9e37_79b1;
const LOOKUPS_PER_BATCH: u32 = 128;

/** A position that waits for the values of some moves. */
@unmanaged
class Waiting {
  index: u32;
  /** As for `conclude`. */
  best: u32;
  count: u32;
}

/** A move whose value is about to be read. Its index then gives way to its symbol. */
@unmanaged
class Lookup {
  index: u32;
  view: usize;
  position: usize;
}

const WAITING: usize = BATCH;
const LOOKUPS: usize = BATCH + BATCH_BYTES / 2;
let waitingEnd: usize = 0;
let lookupsEnd: usize = 0;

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
function play(entry: Entry, pointCount: u32): u32 {
  for (let i: u32 = 0; i < entry.count; i++) {
    const change = changeAt(entry, i);
    store<u32>(changetype<usize>(entry) + 4 * i, change, offsetof<Entry>());
    store<u8>(scratch + CELLS + <u8>(change >> 8), change);
    store<u8>(scratch + POINTS + pointCount + i, change >> 8);
  }
  return pointCount + entry.count;
}

// @inline
function takeBack(entry: Entry): void {
  for (let i: u32 = 0; i < entry.count; i++) {
    const address = changetype<usize>(entry) + 4 * i + offsetof<Entry>();
    const change = load<u32>(address);
    store<u8>(scratch + CELLS + <u8>(change >> 8), change >> 16);
    store<u32>(address, change & 0xffff);
  }
}

/** Learns a move within the tier. It counts for 1, unless the position has the same move in another way. */
function countMove(tier: Tier, part: Part, entry: Entry, pointCount: u32, stamp: u64): u32 {
  const pattern = learn(tier, entry, load<u64>(entry.child + tier.stateBytes - 8) - part.fields);
  if (pattern === 0) return 0;
  const address = scratch + STAMPS + 8 * changetype<Pattern>(pattern).number;
  const last = load<u64>(address);
  store<u64>(address, stamp);
  if (tier.hasGaps && last >> 32 !== stamp >> 32) {
    if (placingOf(tier, changetype<View>(tier.arrivalView), play(entry, pointCount)) === 0)
      tier.fault = NOT_INDEXED;
    takeBack(entry);
  }
  return <u32>(last !== stamp);
}

/** The utility of the best move that an earlier opening has found, or 0. */
function bestSoFar(tier: Tier, index: u32): u32 {
  const symbol = symbolAt(tier.symbols, tier.shift, index);
  const isCount = symbol >= symbolLimit(tier) - tier.mostMoves;
  return load<u16>(tier.utilities + 2 * (isCount ? symbolAt(tier.floors, tier.shift, index) : symbol));
}

/** `known` is the utility of the best move that is known, or 0, and `count` counts the others. */
// @inline
function conclude(tier: Tier, index: u32, known: u32, count: u32): void {
  const best = tier.isReopened ? max(known, bestSoFar(tier, index)) : known;
  let floor: u32 = 0;
  if (best === DRAWN) setSymbol(tier, index, count === 0 ? SETTLED_DRAW : UNLOSABLE);
  else if (count === 0 || best > DRAWN) decide(tier, index, symbolOf(tier, max<u32>(best, 1)));
  else {
    if (count > tier.mostMoves) allowCount(tier, count);
    setSymbol(tier, index, symbolLimit(tier) - count);
    if (tier.floors !== 0 && best !== 0) floor = symbolOf(tier, best);
  }
  if (tier.floors !== 0) storeSymbol(tier.floors, tier.shift, index, floor);
}

export function startBatch(): void {
  waitingEnd = scratch + WAITING;
  lookupsEnd = scratch + LOOKUPS;
}

export function finishBatch(tier: Tier): void {
  for (let address = scratch + LOOKUPS; address < lookupsEnd; address += offsetof<Lookup>()) {
    const lookup = changetype<Lookup>(address);
    const view = changetype<View>(lookup.view);
    lookup.index = symbolAt(view.symbols, view.shift, lookup.index);
  }
  for (let address = scratch + LOOKUPS; address < lookupsEnd; address += offsetof<Lookup>()) {
    const lookup = changetype<Lookup>(address);
    const position = changetype<Waiting>(lookup.position);
    if (lookup.index === 0) tier.fault = NOT_INDEXED;
    position.best = max(
      position.best,
      backUp(load<u16>(changetype<View>(lookup.view).utilities + 2 * lookup.index)),
    );
  }
  for (
    let address = scratch + WAITING;
    address < waitingEnd && tier.fault === 0;
    address += offsetof<Waiting>()
  ) {
    const position = changetype<Waiting>(address);
    conclude(tier, position.index, position.best, position.count);
  }
  startBatch();
}

/** Whether a move within the tier keeps the position in its stratum. */
function keepsStratum(tier: Tier, entry: Entry): bool {
  let steps: u32 = 0;
  for (let i: u32 = 0; i < entry.count; i++) {
    const change = changeAt(entry, i);
    const point = tier.stepsToGo + <u8>(change >> 8);
    steps += byteAt(point, MAX_POINTS * (change >> 16)) - byteAt(point, MAX_POINTS * (change & 255));
  }
  return steps === 0;
}

/** Goes through the entries that `expand` has written. */
function takeEntries(
  tier: Tier,
  part: Part,
  position: Waiting,
  end: usize,
  pointCount: u32,
  stamp: u64,
): void {
  for (let address = scratch + ENTRIES + offsetof<Entry>(); address < end;) {
    const entry = changetype<Entry>(address);
    address += offsetof<Entry>() + 4 * entry.count;
    let key = part.key;
    for (let i: u32 = 0; i < entry.count; i++) {
      const change = changeAt(entry, i);
      key += load<u64>(tier.weights + 8 * (change & 255)) - load<u64>(tier.weights + 8 * (change >> 16));
    }
    const target = changetype<Part>(targetOf(tier, key, load<u64>(entry.child + tier.stateBytes - 8)));
    let reached = NO_INDEX;
    if (changetype<usize>(target) !== 0) {
      const view = changetype<View>(target.view);
      if (view.isInner && (tier.strata === 0 || keepsStratum(tier, entry))) {
        if (entry.utility === 0) position.count += countMove(tier, part, entry, pointCount, stamp);
        else position.best = max(position.best, backUp(entry.utility));
        continue;
      }
      if (view.size === 0) continue;
      reached = indexOf(tier, target, play(entry, pointCount));
      takeBack(entry);
      if (reached - view.first < view.size) {
        const lookup = changetype<Lookup>(lookupsEnd);
        lookup.index = <u32>(reached - view.first);
        lookup.view = target.view;
        lookup.position = changetype<usize>(position);
        lookupsEnd += offsetof<Lookup>();
      }
    }
    if (reached !== NO_INDEX) continue;
    if (entry.utility === 0) tier.fault = NOT_INDEXED;
    position.best = max(position.best, backUp(max<u32>(1, entry.utility)));
  }
}

/** For a position whose moves must be looked at. */
function openMoves(tier: Tier, part: Part, index: u32, pointCount: u32, stamp: u64): void {
  const base = scratch;
  const end = expand(base, base + tier.listsOffset, changetype<usize>(tier), stamp);
  if (end <= WON) {
    conclude(tier, index, <u32>end, 0);
    return;
  }
  const summary = changetype<Entry>(base + ENTRIES);
  const best = select<u32>(0, backUp(summary.utility), summary.utility === 0);
  if (end === base + ENTRIES + offsetof<Entry>()) {
    conclude(tier, index, best, summary.count);
    return;
  }
  const position = changetype<Waiting>(waitingEnd);
  position.index = index;
  position.best = best;
  position.count = summary.count;
  waitingEnd += offsetof<Waiting>();
  takeEntries(tier, part, position, end, pointCount, stamp);
  if (
    lookupsEnd - (base + LOOKUPS) + waitingEnd - (base + WAITING) >=
    2 * LOOKUPS_PER_BATCH * offsetof<Lookup>()
  )
    finishBatch(tier);
}

/** For the position in `STATE`, `CELLS` and `POINTS`. One that is over or won at once needs no more than its symbol. */
// @inline
export function openPosition(tier: Tier, part: Part, index: u32, pointCount: u32, stamp: u64): void {
  const utility = judge(scratch + STATE, scratch + tier.listsOffset);
  if (utility === 0) openMoves(tier, part, index, pointCount, stamp);
  else if (utility === WON - 1) setSymbol(tier, index, WIN_IN_ONE);
  else if (utility === ILLEGAL) setSymbol(tier, index, 0);
  else
    setSymbol(tier, index, utility === DRAWN ? SETTLED_DRAW : utility === WON ? SETTLED_WIN : SETTLED_LOSS);
}
