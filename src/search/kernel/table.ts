// The transposition table. A bucket has four entries, each with its whole key, so no collision can change a utility.
//
//     data    bit 0 … 11       12 … 23          24 … 29                 31
//             lower + 2,048    upper + 2,048    log₂ of the nodes       in a bucket's first entry: a thread holds the bucket
import { MOVE_BYTES, Move, Search, WIN } from './layout';

const LOCK: u32 = 0x8000_0000;
export const UNKNOWN: u32 = 1 | (4095 << 12);
export const BUCKET_ENTRIES: u32 = 4;
/** A result that took less work than this is cheap to find again, so the table does not grow to keep it. */
const LEAST_COUNTED_WORK: u32 = 5;

/** The zone of the entry that `probe` last found. */
export let foundZone: u64 = 0;

// @inline
export function lowerOf(data: u32): i32 {
  return (data & 4095) - WIN - 1;
}

// @inline
export function upperOf(data: u32): i32 {
  return ((data >> 12) & 4095) - WIN - 1;
}

// @inline
function workOf(data: u32): u32 {
  return (data >> 24) & 63;
}

// @inline
export function keyOf(move: Move): usize {
  return changetype<usize>(move) + MOVE_BYTES;
}

/** The key must have 0 in place of its data, and be padded with zeros to 16 bytes. */
// @inline
export function hashOf(search: Search, key: usize): u32 {
  let hash = load<u64>(key) * 0x9e37_79b9_7f4a_7c15 + load<u64>(key, 8);
  for (let at: usize = 16; at < search.keyBytes; at += 8)
    hash = (hash ^ (hash >> 29)) * 0x9e37_79b9_7f4a_7c15 + load<u64>(key + at);
  return <u32>(((hash ^ (hash >> 29)) * 0xbf58_476d_1ce4_e5b9) >> 32);
}

// @inline
export function bucketOf(search: Search, hash: u32): usize {
  return search.table + (hash & search.bucketMask) * BUCKET_ENTRIES * search.entryBytes;
}

// @inline
function lock(search: Search, bucket: usize): void {
  if (ASC_FEATURE_THREADS)
    while (search.isShared && atomic.or<u32>(bucket + search.keyBytes - 4, LOCK) & LOCK);
}

// @inline
function unlock(search: Search, bucket: usize): void {
  if (ASC_FEATURE_THREADS) if (search.isShared) atomic.and<u32>(bucket + search.keyBytes - 4, ~LOCK);
}

function endsAlike(search: Search, entry: usize, key: usize): bool {
  for (let at: usize = 16; at < search.keyBytes - 4; at += 4)
    if (load<u32>(entry + at) !== load<u32>(key + at)) return false;
  return true;
}

/** The address of the entry with this key, or 0. The key 0 may match an unused entry, whose data are then 0. */
// @inline
function find(search: Search, bucket: usize, key: usize): usize {
  const wanted = v128.load(key),
    mask = v128.load(search.keyMask),
    step = search.entryBytes;
  const differs =
    (<u32>v128.any_true(v128.xor(v128.and(v128.load(bucket), mask), wanted))) |
    ((<u32>v128.any_true(v128.xor(v128.and(v128.load(bucket + step), mask), wanted))) << 1) |
    ((<u32>v128.any_true(v128.xor(v128.and(v128.load(bucket + 2 * step), mask), wanted))) << 2) |
    ((<u32>v128.any_true(v128.xor(v128.and(v128.load(bucket + 3 * step), mask), wanted))) << 3);
  for (let alike = differs ^ 15; alike !== 0; alike &= alike - 1) {
    const entry = bucket + step * ctz(alike);
    if (search.keyBytes <= 16 || endsAlike(search, entry, key)) return entry;
  }
  return 0;
}

// @inline
function dataAt(search: Search, entry: usize): u32 {
  return load<u32>(entry + search.keyBytes - 4) & ~LOCK;
}

/** The data of the position that a move reaches. */
// @inline
export function probe(search: Search, move: Move): u32 {
  const bucket = bucketOf(search, move.hash);
  lock(search, bucket);
  const entry = find(search, bucket, keyOf(move)),
    data = entry === 0 ? 0 : dataAt(search, entry);
  if (search.entryBytes > search.keyBytes && entry !== 0) foundZone = load<u64>(entry + search.keyBytes);
  unlock(search, bucket);
  return select<u32>(data, UNKNOWN, data);
}

/** Adds to what is known of a position. A new entry takes the place of the one that cost least. */
export function remember(
  search: Search,
  key: usize,
  hash: u32,
  lower: i32,
  upper: i32,
  work: u32,
  zone: u64,
): void {
  const bucket = bucketOf(search, hash),
    dataOffset = search.keyBytes - 4;
  lock(search, bucket);
  let entry = find(search, bucket, key),
    data = entry === 0 ? 0 : dataAt(search, entry);
  if (data === 0) {
    let least: u32 = -1;
    for (let i: u32 = 0; i < BUCKET_ENTRIES; i++)
      least = min(least, (dataAt(search, bucket + i * search.entryBytes) & ~3) | i);
    entry = bucket + (least & 3) * search.entryBytes;
    if (work >= LEAST_COUNTED_WORK) search.used++;
    for (let at: usize = 0; at < dataOffset; at += 4) store<u32>(entry + at, load<u32>(key + at));
    data = UNKNOWN;
  }
  // A zone goes with the bound that names the winner.
  if (search.entryBytes > search.keyBytes && (lower > max(0, lowerOf(data)) || upper < min(0, upperOf(data))))
    store<u64>(entry + search.keyBytes, zone);
  const bounds = (max(lower, lowerOf(data)) + WIN + 1) | ((min(upper, upperOf(data)) + WIN + 1) << 12);
  store<u32>(
    entry + dataOffset,
    bounds | (max(work, workOf(data)) << 24) | (load<u32>(entry + dataOffset) & LOCK),
  );
  unlock(search, bucket);
}

/** Copies an entry's key to `key`, in the form that `hashOf` needs. */
function copyKey(search: Search, entry: usize, key: usize): void {
  store<u64>(key, 0, 8);
  memory.copy(key, entry, search.keyBytes - 4);
  store<u32>(key + search.keyBytes - 4, 0);
}

/** Doubles the number of buckets. The memory after the table must still be zero, and `key` is scratch memory for one key. */
export function growTable(search: Search, key: usize): void {
  const buckets = search.bucketMask + 1,
    bytes = buckets * BUCKET_ENTRIES * search.entryBytes;
  for (let entry = search.table; entry < search.table + bytes; entry += search.entryBytes) {
    if (dataAt(search, entry) === 0) continue;
    copyKey(search, entry, key);
    if ((hashOf(search, key) & buckets) === 0) continue;
    for (let at = entry; at < entry + search.entryBytes; at += 8) {
      store<u64>(at + bytes, load<u64>(at));
      store<u64>(at, 0);
    }
  }
  search.bucketMask = 2 * buckets - 1;
}

/** Counts the entries by their work, in 64 words, and copies out the first `most` of those that took at least `work`. */
export function listEntries(search: Search, counts: usize, work: u32, list: usize, most: u32): u32 {
  let count: u32 = 0;
  for (
    let entry = search.table, end = entry + (search.bucketMask + 1) * BUCKET_ENTRIES * search.entryBytes;
    entry < end;
    entry += search.entryBytes
  ) {
    const its = workOf(dataAt(search, entry));
    store<u32>(counts + 4 * its, load<u32>(counts + 4 * its) + 1);
    if (its >= work && count < most)
      memory.copy(list + search.entryBytes * count++, entry, search.entryBytes);
  }
  return count;
}

export function addEntries(search: Search, list: usize, end: usize, key: usize): void {
  for (let entry = list; entry < end; entry += search.entryBytes) {
    const data = dataAt(search, entry);
    copyKey(search, entry, key);
    remember(
      search,
      key,
      hashOf(search, key),
      lowerOf(data),
      upperOf(data),
      workOf(data),
      load<u64>(entry + search.keyBytes),
    );
  }
}
