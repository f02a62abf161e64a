// Lists the moves of positions that are keys, and looks up where they lead.
//
//     slot    the 32-bit words of a key, as far as they are used │ a word of content, which is 0 in a free slot
//     list    for each position: its number of moves, and then for each move the content of its slot and its step
//
// A position in which the game is over has −1 for its number of moves, and then what its player gains in the final count.
import { expand, setLimit } from './rules';

@unmanaged
export class Scan {
  /** Of a key as the rules write it, and of the part that is not always 0. */
  keyBytes: u32;
  usedBytes: u32;
  slots: usize;
  slotCount: u32;
  /** Memory for `expand`, and how far its lists may go. */
  entries: usize;
  free: usize;
  limit: usize;
  list: usize;
  /** No position is begun beyond this. */
  listLimit: usize;
  listEnd: usize;
  /** The address of a key that has no slot, or 0. */
  missing: usize;
}

// @inline
function homeOf(scan: Scan, key: usize, usedBytes: u32): usize {
  let hash = load<u32>(key) * 0x9e37_79b1;
  for (let at: usize = 4; at < usedBytes; at += 4)
    hash = (hash ^ (hash >> 15) ^ load<u32>(key + at)) * 0x9e37_79b1;
  return scan.slots + (usedBytes + 4) * <u32>((<u64>hash * scan.slotCount) >> 32);
}

/** The slot that has a key, or that would, looking from one of them on. */
// @inline
function slotOf(scan: Scan, home: usize, key: usize, usedBytes: u32): usize {
  let slot = home;
  while (true) {
    let difference = load<u32>(slot) ^ load<u32>(key);
    for (let at: usize = 4; at < usedBytes; at += 4) difference |= load<u32>(slot + at) ^ load<u32>(key + at);
    if (difference === 0 || load<u32>(slot + usedBytes) === 0) break;
    slot += usedBytes + 4;
    if (slot === scan.slots + (usedBytes + 4) * scan.slotCount) slot = scan.slots;
  }
  return slot;
}

/** Gives each of so many keys a slot, with the word in the same place of another list as its content. */
export function addKeys(scan: Scan, keys: usize, contents: usize, count: u32): void {
  const usedBytes = scan.usedBytes;
  for (let i: u32 = 0; i < count; i++) {
    const key = keys + i * scan.keyBytes;
    const slot = slotOf(scan, homeOf(scan, key, usedBytes), key, usedBytes);
    for (let at: usize = 0; at < usedBytes; at += 4) store<u32>(slot + at, load<u32>(key + at));
    store<u32>(slot + usedBytes, load<u32>(contents + 4 * i));
  }
}

/** Nothing reads this. It keeps the compiler from dropping the loads that only warm the cache. */
export let touched: u32 = 0;

/** False if a move leads to a key that has no slot. */
// @inline
function listMoves(scan: Scan, key: usize, keyBytes: u32, usedBytes: u32): bool {
  const entries = scan.entries;
  const count = expand(key, entries, scan.free, 0);
  let end = scan.listEnd;
  store<i32>(end, max(count, -1));
  if (count < 0) {
    store<i32>(end, load<i32>(entries), 4);
    scan.listEnd = end + 8;
    return true;
  }
  const last = entries + count * (keyBytes + 8);
  let sum: u32 = 0;
  for (let entry = entries; entry < last; entry += keyBytes + 8) {
    const home = homeOf(scan, entry, usedBytes);
    store<usize>(entry + keyBytes, home);
    sum += load<u32>(home);
  }
  touched += sum;
  for (let entry = entries; entry < last; entry += keyBytes + 8, end += 8) {
    const content = load<u32>(slotOf(scan, load<usize>(entry + keyBytes), entry, usedBytes) + usedBytes);
    if (content === 0) {
      scan.missing = entry;
      return false;
    }
    store<u32>(end, content, 4);
    store<u32>(end, load<u32>(entry + keyBytes, 4), 8);
  }
  scan.listEnd = end + 4;
  return true;
}

/** Returns how many of so many keys it has listed. It stops early if the list is full, or at a move to a key that is `missing`. */
export function listPositions(scan: Scan, keys: usize, count: u32): u32 {
  setLimit(scan.limit);
  scan.listEnd = scan.list;
  scan.missing = 0;
  let done: u32 = 0;
  for (; done < count && scan.listEnd < scan.listLimit; done++) {
    const key = keys + done * scan.keyBytes;
    if (
      !(scan.usedBytes === 4
        ? listMoves(scan, key, 8, 4)
        : listMoves(scan, key, scan.keyBytes, scan.usedBytes))
    )
      break;
  }
  return done;
}
