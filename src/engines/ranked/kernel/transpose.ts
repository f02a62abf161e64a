// Turns positions into successors, by seeing them as the player who has just moved does. Only this work crosses rows, so its
// accesses to memory are scattered. They are listed first and made in a batch, in which the processor overlaps them.
import { ClassTables, LANES, LayerTables, ShardMemory, SubsetTables, lowest } from './layout';
import { Row, enterRow, inMills, pointsOf, subsetAt, subsetOf } from './row';
import { rankOf } from './subsets';

/** A batch has so many bytes of successors. One position adds at most 256 of them. */
const BATCH_BYTES: usize = 4096;
const LIST_BYTES: usize = 2 * BATCH_BYTES;

@unmanaged
class QueuedSuccessor {
  row: u32;
  entry: u32;
  symbol: u32;
  /** Its address, once that is known. */
  place: usize;
}
const SUCCESSOR_BYTES: usize = 16;

/** Nothing reads this. It keeps the compiler from dropping the loads that only warm the cache. */
export let touched: u32 = 0;

/**
 * Lists the successors in a shard that are the same as a position, and returns the list's end. `tokens` are the points of the
 * player to move there, and `images` those of the other under each symmetry.
 */
// @inline
function listSuccessors(shard: ShardMemory, tokens: u64, images: usize, symbol: u32, list: usize): usize {
  const layer = shard.layer,
    classes = layer.opponents,
    found = load<u32>(classes.classOf + 4 * rankOf(classes.subsets, tokens)),
    row = (found >> 8) - shard.firstRow,
    representative = classes.representatives + 16 * (found >> 8);
  if (row >= shard.rows) return list;
  let symmetry = found & 255;
  for (let others = classes.stabilisers + load<u32>(representative, 8); ; others++) {
    const successor = changetype<QueuedSuccessor>(list);
    successor.entry = rankOf(
      layer.left,
      subsetOf(layer, load<u64>(images + 8 * symmetry), load<u64>(representative)),
    );
    successor.row = row;
    successor.symbol = symbol;
    list += SUCCESSOR_BYTES;
    if (load<u8>(others) === 0) break;
    symmetry = load<u8>(classes.products + classes.symmetries * (found & 255) + load<u8>(others));
  }
  return list;
}

function touchPlaces(list: usize, end: usize): void {
  let sum: u32 = 0;
  for (let at = list; at < end; at += SUCCESSOR_BYTES) sum += load<u8>(changetype<QueuedSuccessor>(at).place);
  touched += sum;
}

/** A solved layer into which moves lead. */
@unmanaged
export class ExitTarget {
  /** Its rows are the sets that the mover leaves. */
  left: ClassTables;
  /** Its entries, and the opponent's sets in the same subset before any capture. */
  entries: SubsetTables;
  opponents: SubsetTables;
  /** 256 bytes: for each of its symbols, that of a move into it. */
  translation: usize;
  /** Its commonest symbol, as a sample shows it. Every quiet successor is given that value beforehand, so only the others are written. */
  usual: u32;
  /** The shard's `quiet`, `captures` or `resets`. */
  successors: usize;
}

// @inline
function larger(a: u32, b: u32): u32 {
  return a + ((b - a) & ~((<i32>(b - a)) >> 31));
}

/** The best of `symbols` after a capture from the opponent's set number `entry`, which has these tokens. */
// @inline
function bestCapture(
  layer: LayerTables,
  opponents: SubsetTables,
  entry: u32,
  tokens: u64,
  symbols: usize,
): u32 {
  const milled = inMills(layer, tokens),
    end = opponents.smaller + 4 * opponents.tokens * (entry + 1);
  let at = end - 4 * opponents.tokens,
    best: u32 = 0;
  if (milled === 0 || milled === tokens)
    for (; at < end; at += 4) best = larger(best, load<u8>(symbols + load<u32>(at)));
  else
    for (let rest = tokens; at < end; rest &= rest - 1, at += 4)
      best = larger(best, load<u8>(symbols + load<u32>(at)) & (((<u32>(milled >> ctz(rest))) & 1) - 1));
  return best;
}

/** In `bytes`, rows of `pitch` entries are interleaved in so many lanes. */
// @inline
function writeSuccessors(bytes: usize, pitch: u32, lanes: u32, list: usize, end: usize): void {
  for (let at = list; at < end; at += SUCCESSOR_BYTES) {
    const successor = changetype<QueuedSuccessor>(at);
    successor.place =
      bytes +
      (successor.row & ~(lanes - 1)) * pitch +
      successor.entry * lanes +
      (successor.row & (lanes - 1));
  }
  touchPlaces(list, end);
  for (let at = list; at < end; at += SUCCESSOR_BYTES)
    store<u8>(changetype<QueuedSuccessor>(at).place, changetype<QueuedSuccessor>(at).symbol);
}

function readCaptures(shard: ShardMemory, row: Row, target: ExitTarget, images: usize, symbols: usize): void {
  const layer = shard.layer,
    opponents = target.opponents,
    list = row.spare,
    translated = list + LIST_BYTES;
  for (
    let entry: u32 = 0, count = target.entries.count, translation = target.translation;
    entry < count;
    entry++
  )
    store<u8>(translated + entry, load<u8>(translation + load<u8>(symbols + entry)));
  for (let entry: u32 = 0; entry < opponents.count;) {
    let last = list;
    for (; entry < opponents.count && last < list + BATCH_BYTES; entry++) {
      const tokens = pointsOf(layer, row, subsetAt(opponents, entry));
      last = listSuccessors(
        shard,
        tokens,
        images,
        bestCapture(layer, opponents, entry, tokens, translated),
        last,
      );
    }
    writeSuccessors(target.successors, layer.left.count, 1, list, last);
  }
}

/** Lists the places of the bytes from `first` to `count` that are, or are not, `byte`. Returns the list's end. */
// @inline
export function listBytes(
  bytes: usize,
  first: u32,
  count: u32,
  byte: u32,
  areEqual: bool,
  list: usize,
): usize {
  const wanted = i8x16.splat(<i8>byte);
  for (let at = first; at < count; at += 32) {
    let found =
      i8x16.bitmask(i8x16.eq(v128.load(bytes + at), wanted)) |
      (i8x16.bitmask(i8x16.eq(v128.load(bytes + at, 16), wanted)) << 16);
    if (!areEqual) found = ~found;
    if (count - at < 32) found &= (1 << (count - at)) - 1;
    for (; found !== 0; found &= found - 1, list += 4) store<u32>(list, at + ctz(found));
  }
  return list;
}

function readQuiet(shard: ShardMemory, row: Row, target: ExitTarget, images: usize, symbols: usize): void {
  const layer = shard.layer,
    entries = target.entries,
    list = row.spare,
    end = listBytes(symbols, 0, entries.count, target.usual, false, list + LIST_BYTES);
  for (let at = list + LIST_BYTES; at < end;) {
    let last = list;
    for (; at < end && last < list + BATCH_BYTES; at += 4) {
      const entry = load<u32>(at),
        symbol = <u32>load<u8>(target.translation + load<u8>(symbols + entry));
      last = listSuccessors(shard, pointsOf(layer, row, subsetAt(entries, entry)), images, symbol, last);
    }
    writeSuccessors(target.successors, layer.left.count, LANES, list, last);
  }
}

/** Enters some rows of a target among the shard's successors. `symbols` are those of the rows from `firstRow` on. */
export function readSuccessors(
  begin: u32,
  end: u32,
  shard: ShardMemory,
  target: ExitTarget,
  symbols: usize,
  firstRow: u32,
): void {
  for (let number = begin; number < end; number++) {
    const row = enterRow(shard.layer, target.left, number),
      images = target.left.images + 8 * target.left.symmetries * number,
      values = symbols + (number - firstRow) * target.entries.count;
    if (target.opponents === target.entries) readQuiet(shard, row, target, images, values);
    else if (inMills(shard.layer, row.taken) !== 0) readCaptures(shard, row, target, images, values);
  }
}

function markSuccessors(shard: ShardMemory, list: usize, end: usize): void {
  const flags = shard.incoming,
    bits = shard.bitsOf(flags),
    rowBytes = shard.layer.own.pitch >> 3;
  for (let at = list; at < end; at += SUCCESSOR_BYTES) {
    const successor = changetype<QueuedSuccessor>(at);
    successor.place = bits + successor.row * rowBytes + 4 * (successor.entry >> 5);
    if (load<u8>(flags + successor.row) === 0) store<u8>(flags + successor.row, 1);
  }
  touchPlaces(list, end);
  for (let at = list; at < end; at += SUCCESSOR_BYTES) {
    const successor = changetype<QueuedSuccessor>(at);
    if (ASC_FEATURE_THREADS) atomic.or<u32>(successor.place, 1 << successor.entry);
    else store<u32>(successor.place, load<u32>(successor.place) | (1 << successor.entry));
  }
}

/** Lists the entries of a row of a bitmap, clears it, and returns the list's end. */
export function takeEntries(bits: usize, pitch: u32, list: usize): usize {
  for (let first: u32 = 0; first < pitch; first += 256, bits += 32) {
    const zero = i8x16.splat(0);
    let bytes = ~(
      i8x16.bitmask(i8x16.eq(v128.load(bits), zero)) |
      (i8x16.bitmask(i8x16.eq(v128.load(bits, 16), zero)) << 16)
    );
    while (bytes !== 0) {
      const at = ctz(bytes) & 24;
      bytes &= ~(255 << at);
      for (let rest = load<u64>(bits + at); rest !== 0; rest &= rest - 1, list += 4)
        store<u32>(list, first + 8 * at + lowest(rest));
      store<u64>(bits + at, 0);
    }
  }
  return list;
}

/** Moves some rows of a frontier of `source` into the bitmap of the successors of `shard`, as far as they belong there. */
export function transposeFrontier(
  begin: u32,
  end: u32,
  source: ShardMemory,
  frontier: usize,
  shard: ShardMemory,
): void {
  const layer = source.layer,
    classes = layer.opponents,
    own = layer.own;
  for (let number = begin; number < end; number++) {
    if (load<u8>(frontier + number) === 0) continue;
    store<u8>(frontier + number, 0);
    const row = enterRow(layer, classes, source.firstRow + number),
      images = classes.images + 8 * classes.symmetries * (source.firstRow + number),
      list = row.spare;
    const entriesEnd = takeEntries(
      source.bitsOf(frontier) + number * (own.pitch >> 3),
      own.pitch,
      list + LIST_BYTES,
    );
    for (let at = list + LIST_BYTES; at < entriesEnd;) {
      let last = list;
      for (; at < entriesEnd && last < list + BATCH_BYTES; at += 4)
        last = listSuccessors(shard, pointsOf(layer, row, subsetAt(own, load<u32>(at))), images, 0, last);
      markSuccessors(shard, list, last);
    }
  }
}
