// Values a tier in rounds, without its graph in memory. Each position that is not yet final has an *open record*:
//
//     record   its index │ the best merit of the moves that are final (16 bits) │ its merit so far, or 0 (16 bits) │ count │ moves
//     move     the index that it leads to │ its merit so far, or 0 (16 bits) │ whether it resets, or a Grundy value + 1 (16 bits)
//     change   an index │ its new *code*: a merit (16 bits) │ its Grundy value + 1 (16 bits)
//
// A round takes in the changes of the one before, and gives out its own. Without a quiet limit a position changes once. Under
// one, its distance to a reset falls whenever a nearer reset turns out to win.
import { DRAWN, Graph, RECORD_HEADER, RESETS, RUN_HEADER, WON, backUp, scratchOf } from './layout';
import { leastExcluded } from './values';

const OPEN_HEADER: u32 = 12;
const MOVE_BYTES: u32 = 8;
/** In the place of a node that lies in another tier, beside its code. Any other node has its index there. */
const EXIT: u32 = 0x8000_0000;
const RECORDS_PER_CUT: u32 = 256;

@unmanaged
export class ShardRound {
  ply: u32;
  /** 0 for none. */
  limit: u32;
  hasGrundies: u32;
  /** Where the next change is written. */
  changes: usize;
  /** A record has a merit whose round has not come. */
  isWaiting: u32;
}

/** The changes of some indexes: a bit for each that has one, and its code. */
@unmanaged
export class Window {
  first: u32;
  size: u32;
  changed: usize;
  codes: usize;
}

// @inline
function pliesOf(merit: u32): u32 {
  return merit < DRAWN ? merit - 1 : WON - merit;
}

// @inline
function withPlies(merit: u32, plies: u32): u32 {
  return merit < DRAWN ? 1 + plies : WON - plies;
}

/** What follows a reset takes no time, unless it takes too long. */
// @inline
function meritOfMove(merit: u32, resets: bool, limit: u32): u32 {
  return backUp(resets && merit !== DRAWN ? withPlies(merit, pliesOf(merit) > limit ? limit : 0) : merit);
}

/** Writes the open records of a slice's run, whose node 0 has the index `first`. Returns their end. */
export function extractRun(round: ShardRound, run: usize, places: usize, first: u32, out: usize): usize {
  for (let record = run + RUN_HEADER, last = run + load<u32>(run, 4); record < last;) {
    const open = out,
      moves = record + RECORD_HEADER;
    let best = <u32>load<u16>(record, 4);
    store<u32>(open, first + load<u32>(record));
    record = moves + 4 * <u32>load<u16>(record, 6);
    out += OPEN_HEADER;
    for (let move = moves; move < record; move += 4) {
      const resets = (load<u32>(move) & RESETS) !== 0,
        place = load<u32>(places + 4 * (load<u32>(move) & ~RESETS)),
        merit = place & EXIT ? meritOfMove(place & WON, resets, round.limit) : 0;
      best = max(best, merit);
      store<u32>(out, place);
      store<u32>(out, merit ? merit | (place & ~(EXIT | WON)) : (<u32>resets) << 16, 4);
      if (merit === 0 || round.hasGrundies) out += MOVE_BYTES;
    }
    store<u32>(open, best, 4);
    store<u32>(open, (out - open - OPEN_HEADER) / MOVE_BYTES, 8);
  }
  return out;
}

/** Writes where each group of whole records begins, and where the last one ends. Returns the number of groups. */
export function cutRecords(begin: usize, end: usize, cuts: usize): u32 {
  let count: u32 = 0;
  store<usize>(cuts, begin);
  for (let record = begin; record + OPEN_HEADER <= end; count++) {
    record += OPEN_HEADER + MOVE_BYTES * load<u32>(record, 8);
    if (record > end) break;
    store<usize>(cuts + 4 * (count / RECORDS_PER_CUT + 1), record);
  }
  return (count + RECORDS_PER_CUT - 1) / RECORDS_PER_CUT;
}

export function scatter(window: Window, changes: usize, end: usize): void {
  for (let change = changes; change < end; change += 8) {
    const slot = load<u32>(change) - window.first;
    if (slot >= window.size) continue;
    store<u8>(window.changed + (slot >> 3), load<u8>(window.changed + (slot >> 3)) | (1 << ((<u8>slot) & 7)));
    store<u32>(window.codes + 4 * slot, load<u32>(change, 4));
  }
}

/** Brings the moves of some groups of records up to date with a window. */
export function absorb(begin: u32, end: u32, round: ShardRound, cuts: usize, window: Window): void {
  const first = window.first,
    size = window.size,
    changed = window.changed,
    limit = round.limit;
  for (let record = load<usize>(cuts + 4 * begin), last = load<usize>(cuts + 4 * end); record < last;) {
    let move = record + OPEN_HEADER;
    for (record = move + MOVE_BYTES * load<u32>(record, 8); move < record; move += MOVE_BYTES) {
      const slot = load<u32>(move) - first;
      if (slot >= size || ((load<u32>(changed + 4 * (slot >> 5)) >> slot) & 1) === 0) continue;
      const code = load<u32>(window.codes + 4 * slot);
      store<u16>(move, meritOfMove(code & WON, limit > 0 && load<u16>(move, 6) !== 0, limit), 4);
      if (limit === 0) store<u16>(move, code >> 16, 6);
    }
  }
}

// @inline
function announce(round: ShardRound, index: u32, code: u32): void {
  store<u32>(round.changes, index);
  store<u32>(round.changes, code, 4);
  round.changes += 8;
}

/** A position has its Grundy value once all its moves have theirs, so none is dropped before. */
function concludeGrundy(graph: Graph, round: ShardRound, record: usize, end: usize): bool {
  const list = scratchOf(graph);
  let best = <u32>load<u16>(record, 4),
    last = list;
  for (let move = record + OPEN_HEADER; move < end; move += MOVE_BYTES, last += 4) {
    if (load<u16>(move, 4) === 0) return false;
    best = max(best, load<u16>(move, 4));
    // As the number of a node, in an array of Grundy values that begins at address 0.
    store<u32>(last, <u32>((move + 6) >> 1));
  }
  announce(round, load<u32>(record), best | (leastExcluded(0, list, last, last) << 16));
  return true;
}

/**
 * Announces what has changed in some records, and moves together what is left of them. Returns its end. A merit counts from the
 * round of its distance on, since until then a move without one might beat it.
 */
export function conclude(graph: Graph, round: ShardRound, begin: usize, end: usize): usize {
  const limit = round.limit;
  let out = begin;
  for (let record = begin, next = begin; record < end; record = next) {
    next = record + OPEN_HEADER + MOVE_BYTES * load<u32>(record, 8);
    if (round.hasGrundies) {
      if (concludeGrundy(graph, round, record, next)) continue;
      memory.copy(out, record, next - record);
      out += next - record;
      continue;
    }
    const index = load<u32>(record);
    let best = <u32>load<u16>(record, 4),
      held = <u32>load<u16>(record, 6),
      merit: u32 = 0,
      kept = out + OPEN_HEADER;
    for (let move = record + OPEN_HEADER; move < next; move += MOVE_BYTES) {
      const own = <u32>load<u16>(move, 4);
      // The distance of a reset cannot fall once it is in time, nor that of a move to a position one ply from its reset.
      const isFinal =
        limit === 0 || pliesOf(own) <= min<u32>(2, limit) || (own < DRAWN && max(best, held) >= DRAWN);
      if (own !== 0 && isFinal) best = max(best, own);
      else {
        merit = max(merit, own || DRAWN);
        store<u64>(kept, load<u64>(move));
        kept += MOVE_BYTES;
      }
    }
    merit = max(merit, best);
    const hasMoves = kept > out + OPEN_HEADER,
      isLate = limit > 0 && pliesOf(merit) > limit,
      isDue = merit === DRAWN || isLate || pliesOf(merit) <= round.ply || (limit === 0 && !hasMoves);
    if (isLate && merit !== DRAWN) merit = withPlies(merit, limit + 1);
    if (!isDue) round.isWaiting = 1;
    else if (merit !== DRAWN && merit !== held) announce(round, index, (held = merit));
    if (isDue && (!hasMoves || (limit === 0 ? held !== 0 : held >= WON - 1))) continue;
    store<u32>(out, index);
    store<u32>(out, best | (held << 16), 4);
    store<u32>(out, (kept - out - OPEN_HEADER) / MOVE_BYTES, 8);
    out = kept;
  }
  return out;
}
