// The transposition table: buckets of entries, in which a new one takes the place of the one with the least work.
import { BUCKET_ENTRIES, DATA_BYTES, NO_MOVE, STORED_UNBOUNDED, Search, UNBOUNDED } from './layout';

// @inline
export function hashOf(key: usize, keyBytes: u32): u32 {
  let hash = <u64>load<u16>(key + keyBytes - 8);
  for (let at: usize = 0; at < keyBytes - 8; at += 8) {
    hash = (hash * 0xbf58_476d_1ce4_e5b9 + load<u64>(key + at)) * 0x9e37_79b9_7f4a_7c15;
    hash ^= hash >> 32;
  }
  return <u32>((hash * 0xbf58_476d_1ce4_e5b9) >> 32);
}

// @inline
export function bucketOf(search: Search, hash: u32, keyBytes: u32): usize {
  return search.table + (hash & (search.buckets - 1)) * BUCKET_ENTRIES * keyBytes;
}

// @inline
function hasKey(entry: usize, key: usize, keyBytes: u32): bool {
  for (let at: usize = 0; at < keyBytes - 8; at += 8)
    if (load<u64>(entry + at) !== load<u64>(key + at)) return false;
  return load<u16>(entry + keyBytes - 8) === load<u16>(key + keyBytes - 8);
}

// @inline
export function workIn(data: usize): u32 {
  return load<u8>(data, 5);
}

// @inline
export function lowerIn(data: usize): i32 {
  const bound = <i32>load<i16>(data);
  return select<i32>(-UNBOUNDED, bound, bound === -STORED_UNBOUNDED);
}

// @inline
export function upperIn(data: usize): i32 {
  const bound = <i32>load<i16>(data, 2);
  return select<i32>(UNBOUNDED, bound, bound === STORED_UNBOUNDED);
}

// @inline
export function moveIn(data: usize): u32 {
  return load<u8>(data, 4);
}

/** Whether an entry of 16 bytes is free, or has another key. */
// @inline
function differs(entry: usize, key: v128, mask: v128): u32 {
  return (
    (<u32>v128.any_true(v128.and(v128.xor(v128.load(entry), key), mask))) | (<u32>(load<u8>(entry, 15) === 0))
  );
}

/** The address of the last six bytes of a key's entry, or 0 if it has none. */
// @inline
export function find(bucket: usize, key: usize, keyBytes: u32): usize {
  if (keyBytes === 16) {
    // An entry is one vector, so the whole bucket is tested without a branch.
    const wanted = v128.load(key),
      mask = i64x2(-1, 0xffff);
    let found: usize = 0;
    found = select<usize>(found, bucket + 10, differs(bucket, wanted, mask));
    found = select<usize>(found, bucket + 26, differs(bucket + 16, wanted, mask));
    found = select<usize>(found, bucket + 42, differs(bucket + 32, wanted, mask));
    return select<usize>(found, bucket + 58, differs(bucket + 48, wanted, mask));
  }
  for (let entry = bucket; entry < bucket + BUCKET_ENTRIES * keyBytes; entry += keyBytes) {
    const data = entry + keyBytes - DATA_BYTES;
    if (workIn(data) && hasKey(entry, key, keyBytes)) return data;
  }
  return 0;
}

// @inline
export function enter(
  search: Search,
  key: usize,
  hash: u32,
  lower: i32,
  upper: i32,
  move: u32,
  work: u32,
  keyBytes: u32,
): void {
  const bucket = bucketOf(search, hash, keyBytes);
  let data = find(bucket, key, keyBytes);
  if (data) {
    lower = max(lower, lowerIn(data));
    upper = min(upper, upperIn(data));
    work = max(work, workIn(data));
    if (move >= NO_MOVE) move = moveIn(data);
  } else {
    const first = bucket + keyBytes - DATA_BYTES;
    data = first;
    for (let other = first + keyBytes; other < first + BUCKET_ENTRIES * keyBytes; other += keyBytes)
      data = select<usize>(other, data, workIn(other) < workIn(data));
    search.filled += <u32>(workIn(data) === 0);
    for (let at: usize = 0; at < keyBytes; at += 8)
      store<u64>(data + DATA_BYTES - keyBytes + at, load<u64>(key + at));
  }
  store<i16>(data, min(max(lower, -STORED_UNBOUNDED), STORED_UNBOUNDED));
  store<i16>(data, min(max(upper, -STORED_UNBOUNDED), STORED_UNBOUNDED), 2);
  store<u8>(data, min(move, NO_MOVE), 4);
  store<u8>(data, work, 5);
}

/** Enters a copy of an entry. */
export function remember(search: Search, entry: usize): void {
  const keyBytes = search.keyBytes,
    data = entry + keyBytes - DATA_BYTES;
  enter(
    search,
    entry,
    hashOf(entry, keyBytes),
    lowerIn(data),
    upperIn(data),
    moveIn(data),
    workIn(data),
    keyBytes,
  );
}

/** Doubles the buckets. The memory after them must be clear. */
export function growTable(search: Search): void {
  const keyBytes = search.keyBytes,
    buckets = search.buckets,
    half = buckets * BUCKET_ENTRIES * keyBytes;
  for (let entry = search.table; entry < search.table + half; entry += keyBytes) {
    if (workIn(entry + keyBytes - DATA_BYTES) === 0 || (hashOf(entry, keyBytes) & buckets) === 0) continue;
    for (let word = entry; word < entry + keyBytes; word += 8) {
      store<u64>(word + half, load<u64>(word));
      store<u64>(word, 0);
    }
  }
  search.buckets = 2 * buckets;
}
