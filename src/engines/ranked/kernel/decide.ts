// One round within a shard: the wins, or the losses, of one distance.
import { BLOCK_ENTRIES, LayerTables, ShardMemory, bitAt, lowest } from './layout';
import { NO_MOVES_LEFT, leastAbove } from './open';
import {
  Row,
  blockSteps,
  enterRow,
  inMills,
  listToggles,
  listUnmoves,
  pointsOf,
  subsetAt,
  stepAt,
  stepsOf,
} from './row';
import { rankOf } from './subsets';
import { listBytes, takeEntries } from './transpose';

/** Un-moves are listed until they fill so many bytes, and then made. */
const BATCH_BYTES: usize = 2048;

@unmanaged
export class RoundTask {
  /** The symbol of the positions that it decides. */
  symbol: u32;
  /** Whether exits or endings have given some positions that symbol already. */
  isPending: u32;
  /** Whether it finds losses after the first ply, so that its successors refute moves. */
  refutes: u32;
  /** 256 bytes: what becomes of each symbol when one of the position's successors is decided. */
  changes: usize;
}

// @inline
function setBit(bits: usize, entry: u32, bit: u32): void {
  const word = bits + 4 * (entry >> 5);
  store<u32>(word, load<u32>(word) | (bit << entry));
}

/** How many moves of an entry neither capture nor are refuted. */
function movesLeft(layer: LayerTables, row: Row, entry: u32, refuted: usize): u32 {
  const subset = subsetAt(layer.own, entry),
    tokens = pointsOf(layer, row, subset);
  let count: u32 = 0;
  for (let word: u32 = 0; word < layer.stepWords; word++) {
    for (let steps = stepsOf(layer, row, word, tokens, false); steps !== 0; steps &= steps - 1) {
      const step = stepAt(layer, word, steps),
        successor = rankOf(layer.own, subset ^ load<u64>(row.toggles + 512 * word + 8 * lowest(steps))),
        milled = inMills(layer, tokens ^ bitAt(step.from) ^ bitAt(step.to));
      count += ~((load<u32>(refuted + 4 * (successor >> 5)) >> successor) | (<u32>(milled >> step.to))) & 1;
    }
  }
  return count;
}

/** Lists the entries of a row whose turn has come, and returns the list's end. */
function listPending(symbols: usize, count: u32, pending: usize, symbol: u32, list: usize): usize {
  for (let first: u32 = 0; first < count; first += BLOCK_ENTRIES, pending++) {
    if (<u32>load<u8>(pending) > symbol) continue;
    list = listBytes(symbols, first, min(count, first + BLOCK_ENTRIES), symbol, true, list);
    store<u8>(pending, leastAbove(symbols + first, symbol));
  }
  return list;
}

/** Tells these entries that one of their successors is decided, and counts those that this decides. */
function tell(list: usize, end: usize, symbols: usize, round: RoundTask, decided: usize): u32 {
  const symbol = round.symbol,
    changes = round.changes;
  let last = list;
  for (let at = list; at < end; at += 4) {
    const entry = load<u32>(at),
      before = <u32>load<u8>(symbols + entry),
      after = <u32>load<u8>(changes + before);
    store<u8>(symbols + entry, after);
    store<u32>(last, entry);
    last += ((<u32>(after === symbol)) & (<u32>(before !== symbol))) << 2;
  }
  for (let at = list; at < last; at += 4) setBit(decided, load<u32>(at), 1);
  return (<u32>(last - list)) >> 2;
}

/** Adds the positions that the round decides in some rows to an empty frontier, and counts them. It clears `incoming`. */
export function decideRows(begin: u32, end: u32, shard: ShardMemory, round: RoundTask, frontier: usize): u32 {
  const layer = shard.layer,
    own = layer.own,
    rowBytes = own.pitch >> 3;
  let total: u32 = 0;
  for (let number = begin; number < end; number++) {
    const hasIncoming = load<u8>(shard.incoming + number) !== 0;
    if (!hasIncoming && !round.isPending) continue;
    const row = enterRow(layer, layer.opponents, shard.firstRow + number),
      symbols = shard.symbols + number * own.count,
      decided = shard.bitsOf(frontier) + number * rowBytes,
      refuted = shard.refuted + number * rowBytes,
      entries = row.spare,
      unmoves = entries + 4 * own.pitch;
    const pending = shard.pending + number * (own.pitch / BLOCK_ENTRIES),
      lastPending = round.isPending
        ? listPending(symbols, own.count, pending, round.symbol, entries)
        : entries;
    if (shard.resets !== 0) blockSteps(layer, row, true);
    if (hasIncoming || (round.refutes && lastPending > entries)) listToggles(layer, row);
    let count: u32 = 0;
    for (let at = entries; at < lastPending; at += 4) {
      const entry = load<u32>(at),
        moves = round.refutes ? movesLeft(layer, row, entry, refuted) : 0;
      if (moves !== 0) store<u8>(symbols + entry, NO_MOVES_LEFT + moves);
      setBit(decided, entry, <u32>(moves === 0));
      count += <u32>(moves === 0);
    }
    if (hasIncoming) {
      store<u8>(shard.incoming + number, 0);
      const last = takeEntries(shard.bitsOf(shard.incoming) + number * rowBytes, own.pitch, entries);
      for (let at = entries; round.refutes && at < last; at += 4) setBit(refuted, load<u32>(at), 1);
      for (let at = entries; at < last;) {
        let list = unmoves;
        for (; at < last && list < unmoves + BATCH_BYTES; at += 4) {
          const subset = subsetAt(own, load<u32>(at)),
            tokens = pointsOf(layer, row, subset);
          list = listUnmoves(layer, row, subset, tokens, inMills(layer, tokens), list);
        }
        count += tell(unmoves, list, symbols, round, decided);
      }
    }
    if (count !== 0) store<u8>(frontier + number, 1);
    total += count;
  }
  return total;
}
