// The hash table from keys to nodes. Probing is linear, from the start of a bucket of eight slots.
//
// A lookup waits twice for memory, for its bucket and for its node. So each of those is first touched for many lookups
// at once: such loads do not depend on each other, and the processor overlaps them.
import { EVERY_MOVE, EXPANDED, Graph, WON, fetchAdd, scratchOf } from './layout';
import { level } from './rules';

/** In a slot whose node another thread is still writing. */
const BUSY: u32 = 0xffff_ffff;
/** Few enough that their pages stay in the processor's address cache from one loop to the next. */
const LOOKUPS_AT_ONCE: u32 = 128;

/** Nothing reads this. It keeps the compiler from dropping the loads that only warm the cache. */
export let touched: u32 = 0;

@unmanaged
class Lookup {
  entry: usize;
  bucket: usize;
  tag: u32;
}
const LOOKUP_BYTES: u32 = 16;
const FULL: u32 = 256;

// @inline
function hashOf(key: usize, words: u32): u64 {
  let hash: u64 = 0;
  for (let at: usize = 0; at < 8 * words; at += 8) {
    hash = (hash ^ load<u64>(key + at)) * 0x9e37_79b9_7f4a_7c15;
    hash = (hash ^ (hash >> 32)) * 0xbf58_476d_1ce4_e5b9;
  }
  return hash;
}

// @inline
function bucketOf(table: usize, slots: u32, hash: u64): usize {
  return table + 32 * <u32>(((hash >> 32) * (slots >> 3)) >> 32);
}

// @inline
function nextSlot(graph: Graph, slot: usize): usize {
  return slot + 4 === graph.table + 4 * graph.slots ? graph.table : slot + 4;
}

// @inline
function areEqual(a: usize, b: usize, words: u32): bool {
  for (let at: usize = 0; at < 8 * words; at += 8) if (load<u64>(a + at) !== load<u64>(b + at)) return false;
  return true;
}

// @inline
function claim(slot: usize, value: u32): bool {
  if (ASC_FEATURE_THREADS) return atomic.cmpxchg<u32>(slot, 0, value) === 0;
  store<u32>(slot, value);
  return true;
}

/** The number of the node with this key, which is added if it is new. */
// @inline
function findOrAdd(graph: Graph, key: usize, bucket: usize, tag: u32, words: u32): u32 {
  const stride = 8 * words + 2,
    numberMask = graph.numberMask;
  let slot = bucket;
  while (true) {
    const content = ASC_FEATURE_THREADS ? atomic.load<u32>(slot) : load<u32>(slot);
    if (content === 0 && claim(slot, BUSY)) break;
    if (ASC_FEATURE_THREADS && (content === 0 || content === BUSY)) continue;
    const number = (content & numberMask) - 1;
    if ((content & ~numberMask) === tag && areEqual(key, graph.nodes + stride * number, words)) return number;
    slot = nextSlot(graph, slot);
  }
  const number = <u32>fetchAdd(changetype<usize>(graph) + offsetof<Graph>('count'), 1);
  const node = graph.nodes + stride * number;
  for (let at: usize = 0; at < 8 * words; at += 8) store<u64>(node + at, load<u64>(key + at));
  store<u16>(node + 8 * words, level(key));
  if (ASC_FEATURE_THREADS) atomic.store<u32>(slot, tag | (number + 1));
  else store<u32>(slot, tag | (number + 1));
  return number;
}

/** A bit for each slot of the bucket that has the tag, and above them one that says that the bucket is full. */
// @inline
function matchesIn(bucket: usize, tag: u32, numberMask: u32): u32 {
  const tags = i32x4.splat(tag),
    mask = i32x4.splat(~numberMask);
  const low = v128.load(bucket),
    high = v128.load(bucket, 16);
  const tagged = i16x8.narrow_i32x4_s(
    i32x4.eq(v128.and(low, mask), tags),
    i32x4.eq(v128.and(high, mask), tags),
  );
  return i16x8.bitmask(tagged) | select<u32>(FULL, 0, i32x4.extract_lane(high, 3));
}

/** The node in the first of some slots of a bucket, or the first node if there is no such slot. */
// @inline
function nodeIn(bucket: usize, matches: u32, numberMask: u32): u32 {
  const content = load<u32>(bucket + 4 * (ctz(matches) & 7));
  return select<u32>(
    (content & numberMask) - 1,
    0,
    (<u32>((matches & 255) !== 0)) & (<u32>(content + 1 > 1)),
  );
}

// @inline
function lookUpSome(graph: Graph, list: usize, end: usize, words: u32): void {
  const stride = 8 * words + 2,
    table = graph.table,
    slots = graph.slots,
    nodes = graph.nodes,
    numberMask = graph.numberMask;
  let sum: u32 = 0;
  for (let at = list; at < end; at += LOOKUP_BYTES) {
    const lookup = changetype<Lookup>(at),
      hash = hashOf(lookup.entry, words);
    lookup.bucket = bucketOf(table, slots, hash);
    lookup.tag = (<u32>hash) & ~numberMask;
  }
  for (let at = list; at < end; at += LOOKUP_BYTES) sum += load<u32>(changetype<Lookup>(at).bucket);
  // Where every key is known to have a node, a single match in a bucket that is not full must be it. A node of a
  // lower level is treated as doubtful, so that its level is noted and the explorer sees the fault.
  let doubtful = list,
    candidate = end;
  for (let at = list; at < end; at += LOOKUP_BYTES) {
    const lookup = changetype<Lookup>(at),
      matches = matchesIn(lookup.bucket, lookup.tag, numberMask),
      number = nodeIn(lookup.bucket, matches, numberMask),
      isSure = graph.isComplete & (<u32>(matches < FULL)) & (<u32>(popcnt(matches) === 1)),
      isDoubtful = 1 ^ (isSure & (<u32>(number >= graph.firstLive)));
    store<u32>(lookup.entry + 8 * words, number, 4);
    store<usize>(candidate, nodes + stride * number);
    candidate += (isDoubtful & (<u32>(number !== 0))) << 2;
    store<usize>(candidate, nodes + stride * nodeIn(lookup.bucket, matches & (matches - 1), numberMask));
    candidate += (<u32>(popcnt(matches & 255) > 1)) << 2;
    store<usize>(candidate, lookup.bucket + 32);
    candidate += (matches & FULL) >> 6;
    v128.store(doubtful, v128.load(at));
    doubtful += LOOKUP_BYTES * isDoubtful;
  }
  for (let at = end; at < candidate; at += 4) sum += load<u8>(load<usize>(at)) + load<u8>(load<usize>(at), 9);
  touched += sum;
  for (let at = list; at < doubtful; at += LOOKUP_BYTES) {
    const lookup = changetype<Lookup>(at),
      entry = lookup.entry;
    let number = load<u32>(entry + 8 * words, 4);
    if (number === 0 || !areEqual(entry, nodes + stride * number, words)) {
      number = findOrAdd(graph, entry, lookup.bucket, lookup.tag, words);
      store<u32>(entry + 8 * words, number, 4);
    }
    const reached = graph.reached + ((<u32>load<u16>(nodes + stride * number + 8 * words)) & ~EXPANDED);
    if (load<u8>(reached) === 0) store<u8>(reached, 1);
  }
}

/** Finds or adds the node of each entry that has a key, and writes it in the spare word. `free` is memory to work in. */
// @inline
export function lookUp(graph: Graph, entries: usize, end: usize, free: usize, words: u32): void {
  const keyless = select<u32>(0, WON, graph.expansion === EVERY_MOVE);
  for (let entry = entries; entry < end;) {
    let at = free;
    for (; entry < end && at < free + LOOKUP_BYTES * LOOKUPS_AT_ONCE; entry += 8 * words + 8) {
      changetype<Lookup>(at).entry = entry;
      at += select<u32>(0, LOOKUP_BYTES, load<u32>(entry + 8 * words) & keyless);
    }
    lookUpSome(graph, free, at, words);
  }
}

/** Enters these nodes in the table, if they have this level or a higher one. No move leads back to the others. */
export function rehash(begin: u32, end: u32, graph: Graph, lowest: u32): u32 {
  const words = graph.words,
    stride = 8 * words + 2,
    list = scratchOf(graph);
  let count: u32 = 0;
  for (let number = begin; number < end;) {
    let last = list,
      sum: u32 = 0;
    for (; number < end && last < list + 8 * LOOKUPS_AT_ONCE; number++) {
      const node = graph.nodes + stride * number,
        hash = hashOf(node, words);
      store<usize>(last, bucketOf(graph.table, graph.slots, hash));
      store<u32>(last, ((<u32>hash) & ~graph.numberMask) | (number + 1), 4);
      last += select<u32>(8, 0, ((<u32>load<u16>(node + 8 * words)) & ~EXPANDED) >= lowest);
    }
    for (let at = list; at < last; at += 8) sum += load<u32>(load<usize>(at));
    touched += sum;
    for (let at = list; at < last; at += 8, count++) {
      // Slots fill in order, so the empty ones tell where to begin.
      let slot = load<usize>(at);
      slot += 4 * min<u32>(7, ctz(matchesIn(slot, 0, 0)));
      while (load<u32>(slot) !== 0 || !claim(slot, load<u32>(at, 4))) slot = nextSlot(graph, slot);
    }
  }
  return count;
}
