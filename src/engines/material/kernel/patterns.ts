// The un-moves of a tier are learnt from its moves. A *pattern* is what one move changes: some points, each from one content
// to another, and the fields. Every move within the tier is made once, and its pattern noted, so no un-move can be missing,
// whatever the rules are. A pattern also notes all that has stood elsewhere after it, which rules out most false un-moves.
import {
  CELLS,
  CHILD,
  MAX_PATTERNS,
  PATTERN_SLOTS,
  STATE,
  TOO_MANY_PATTERNS,
  Tier,
  byteAt,
  fetchAdd,
  scratch,
} from './layout';

export const MAX_CHANGES: u32 = 14;

/** What `expand` writes for a turn. It is followed by a point × 256 + its new content for each change. */
@unmanaged
export class Entry {
  utility: u32;
  count: u32;
  child: usize;
  /** Where the search for its pattern begins in `Tier.patternSlots`, in bytes. */
  slot: u32;
  /** The address of its place in `Tier.shortcuts`, or 0. */
  shortcut: usize;
}

/** It is followed by the changes, the bits of a state that it flips, and those that have been set after it. */
@unmanaged
export class Pattern {
  /** What it adds to the fields. */
  fields: u64;
  number: u32;
  count: u32;
}
/** A change is the old content × 65,536 + the point × 256 + the new content. */
export const CHANGES: u32 = 16;
export const FLIPS: u32 = CHANGES + 4 * MAX_CHANGES + 8;

// @inline
export function changeAt(entry: Entry, i: u32): u32 {
  const change = load<u32>(changetype<usize>(entry) + 4 * i, offsetof<Entry>());
  return (byteAt(scratch + CELLS, change >> 8) << 16) | change;
}

/** Returns the pattern that then has the slot, which is another if a thread was quicker. 0 if there is no room. */
function addPattern(tier: Tier, slot: usize, entry: Entry, fields: u64): usize {
  const number = fetchAdd(changetype<usize>(tier) + offsetof<Tier>('patternCount'), 1);
  if (number >= MAX_PATTERNS || entry.count > MAX_CHANGES) {
    tier.fault = TOO_MANY_PATTERNS;
    return 0;
  }
  const address = tier.patterns + number * tier.patternBytes;
  const pattern = changetype<Pattern>(address);
  memory.fill(address, 0, tier.patternBytes);
  pattern.fields = fields;
  pattern.number = number;
  pattern.count = entry.count;
  for (let i: u32 = 0; i < entry.count; i++) store<u32>(address + 4 * i, changeAt(entry, i), CHANGES);
  for (let at: u32 = 0; at < tier.stateBytes; at += 8)
    store<u64>(address + at, load<u64>(entry.child + at) ^ load<u64>(scratch + STATE + at), FLIPS);
  if (!ASC_FEATURE_THREADS) store<usize>(slot, address);
  else atomic.cmpxchg<u32>(slot, 0, <u32>address);
  return load<usize>(slot);
}

// @inline
function isSame(pattern: Pattern, entry: Entry, fields: u64): bool {
  if (pattern.fields !== fields || pattern.count !== entry.count) return false;
  let differences: u32 = 0;
  for (let i: u32 = 0; i < entry.count; i++)
    differences |= load<u32>(changetype<usize>(pattern) + 4 * i, CHANGES) ^ changeAt(entry, i);
  return differences === 0;
}

function addSeen(seen: usize, child: usize, bytes: u32): void {
  for (let at: u32 = 0; at < bytes; at += 8) {
    if (ASC_FEATURE_THREADS) atomic.or<u64>(seen + at, load<u64>(child + at));
    else store<u64>(seen + at, load<u64>(seen + at) | load<u64>(child + at));
  }
}

/** Lets a pattern be found by a shortcut. It has then seen all that is unwatched, wherever it changes nothing. */
function addShortcut(tier: Tier, entry: Entry, pattern: usize): void {
  const last = tier.stateBytes - 8;
  let changed: u64 = 0;
  for (let at: u32 = 0; at < last; at += 8) changed |= load<u64>(pattern + at, FLIPS);
  for (let at: u32 = 0; at < last; at += 8)
    store<u64>(scratch + CHILD + at, load<u64>(tier.unwatched + at) & ~changed);
  addSeen(pattern + FLIPS + tier.stateBytes, scratch + CHILD, last);
  store<u32>(entry.shortcut, 8 + 8 * changetype<Pattern>(pattern).number);
}

/** The pattern of a move from the position in hand. 0 if there is no room. */
// @inline
export function learn(tier: Tier, entry: Entry, fields: u64): usize {
  let address: usize = 0;
  for (let slot = entry.slot; ; slot = (slot + 4) & (4 * PATTERN_SLOTS - 1)) {
    address = load<usize>(tier.patternSlots + slot);
    if (address === 0) address = addPattern(tier, tier.patternSlots + slot, entry, fields);
    if (address === 0) return 0;
    if (isSame(changetype<Pattern>(address), entry, fields)) break;
  }
  const bytes = tier.stateBytes;
  const seen = address + FLIPS + bytes;
  let unseen = i64x2.splat(0);
  for (let at: u32 = 0; at < bytes - 8; at += 16)
    unseen = v128.or(unseen, v128.andnot(v128.load(entry.child + at), v128.load(seen + at)));
  if (v128.any_true(unseen)) addSeen(seen, entry.child, bytes);
  if (entry.shortcut !== 0 && load<u32>(entry.shortcut) === 0) addShortcut(tier, entry, address);
  return address;
}
