// Values a tier in rounds, without its graph in memory. Each position whose value may still change has an *open list* of moves:
//
//     open list   index │ best utility of the final moves (16 bits) │ its own utility so far, or 0 (16 bits) │ count │ moves
//     move        the index that it reaches │ utility so far, or 0 (16 bits) │ whether it resets, or Grundy value + 1 (16 bits)
//     change      an index │ its new value, packed as in ../packed-value.ts
//
// A round reads the changes of the round before, and writes its own. Without a quiet limit a position changes once. Under a
// limit it changes again whenever a nearer reset turns out to win.
import { DRAWN, Graph, LIST_HEADER, RESETS, RUN_HEADER, WON, backUp, scratchOf } from './layout';
import { leastExcluded } from './values';

const OPEN_HEADER: u32 = 12;
const MOVE_BYTES: u32 = 8;
/** In `places`, a node of another tier has this bit and its packed value. A node of this tier has its index. */
export const EXIT: u32 = 0x8000_0000;
/** Threads share out the open lists in groups of so many. */
export const LISTS_PER_CUT: u32 = 256;

@unmanaged
export class ShardRound {
  ply: u32;
  /** The quiet limit, or 0 for none. */
  limit: u32;
  hasGrundies: u32;
  /** Where the next change is written. */
  changes: usize;
  /** Whether some position has a value that must wait for a later round. */
  isWaiting: u32;
}

/** The changes of a range of indexes: a bit for each index that has changed, and its packed value. */
@unmanaged
export class Window {
  first: u32;
  size: u32;
  changed: usize;
  values: usize;
}

// @inline
function pliesOf(utility: u32): u32 {
  return utility < DRAWN ? utility - 1 : WON - utility;
}

// @inline
function withPlies(utility: u32, plies: u32): u32 {
  return utility < DRAWN ? 1 + plies : WON - plies;
}

/** As `afterReset` in core/quiet-limit.ts, a move that resets the clock keeps only the outcome, and whether it is cursed. */
// @inline
function utilityOfMove(utility: u32, resets: bool, limit: u32): u32 {
  return backUp(
    resets && utility !== DRAWN ? withPlies(utility, pliesOf(utility) > limit ? limit : 0) : utility,
  );
}

/** Turns a run of a subgraph into open lists at `out`, and returns their end. Its node 0 has the index `first`. */
export function extractRun(round: ShardRound, run: usize, places: usize, first: u32, out: usize): usize {
  for (let moveList = run + RUN_HEADER, last = run + load<u32>(run, 4); moveList < last;) {
    const open = out,
      moves = moveList + LIST_HEADER;
    let best = <u32>load<u16>(moveList, 4);
    store<u32>(open, first + load<u32>(moveList));
    moveList = moves + 4 * <u32>load<u16>(moveList, 6);
    out += OPEN_HEADER;
    for (let move = moves; move < moveList; move += 4) {
      const resets = (load<u32>(move) & RESETS) !== 0,
        place = load<u32>(places + 4 * (load<u32>(move) & ~RESETS)),
        utility = place & EXIT ? utilityOfMove(place & WON, resets, round.limit) : 0;
      best = max(best, utility);
      store<u32>(out, place);
      store<u32>(out, utility ? utility | (place & ~(EXIT | WON)) : (<u32>resets) << 16, 4);
      if (utility === 0 || round.hasGrundies) out += MOVE_BYTES;
    }
    store<u32>(open, best, 4);
    store<u32>(open, (out - open - OPEN_HEADER) / MOVE_BYTES, 8);
  }
  return out;
}

/** Writes where each group of whole move lists begins, and where the last one ends. Returns the number of groups. */
export function cutLists(begin: usize, end: usize, cuts: usize): u32 {
  let count: u32 = 0;
  store<usize>(cuts, begin);
  for (let moveList = begin; moveList + OPEN_HEADER <= end; count++) {
    moveList += OPEN_HEADER + MOVE_BYTES * load<u32>(moveList, 8);
    if (moveList > end) break;
    store<usize>(cuts + 4 * (count / LISTS_PER_CUT + 1), moveList);
  }
  return (count + LISTS_PER_CUT - 1) / LISTS_PER_CUT;
}

export function scatter(window: Window, changes: usize, end: usize): void {
  for (let change = changes; change < end; change += 8) {
    const offset = load<u32>(change) - window.first;
    if (offset >= window.size) continue;
    store<u8>(
      window.changed + (offset >> 3),
      load<u8>(window.changed + (offset >> 3)) | (1 << ((<u8>offset) & 7)),
    );
    store<u32>(window.values + 4 * offset, load<u32>(change, 4));
  }
}

/** Brings the moves of some groups of move lists up to date with a window. */
export function absorb(begin: u32, end: u32, round: ShardRound, cuts: usize, window: Window): void {
  const first = window.first,
    size = window.size,
    changed = window.changed,
    limit = round.limit;
  for (let moveList = load<usize>(cuts + 4 * begin), last = load<usize>(cuts + 4 * end); moveList < last;) {
    let move = moveList + OPEN_HEADER;
    for (moveList = move + MOVE_BYTES * load<u32>(moveList, 8); move < moveList; move += MOVE_BYTES) {
      const offset = load<u32>(move) - first;
      if (offset >= size || ((load<u32>(changed + 4 * (offset >> 5)) >> offset) & 1) === 0) continue;
      const packed = load<u32>(window.values + 4 * offset);
      store<u16>(move, utilityOfMove(packed & WON, limit > 0 && load<u16>(move, 6) !== 0, limit), 4);
      if (limit === 0) store<u16>(move, packed >> 16, 6);
    }
  }
}

// @inline
function announce(round: ShardRound, index: u32, packed: u32): void {
  store<u32>(round.changes, index);
  store<u32>(round.changes, packed, 4);
  round.changes += 8;
}

/** A position has its Grundy value once all its moves have theirs, so none is dropped before. */
function concludeGrundy(graph: Graph, round: ShardRound, moveList: usize, end: usize): bool {
  const list = scratchOf(graph);
  let best = <u32>load<u16>(moveList, 4),
    last = list;
  for (let move = moveList + OPEN_HEADER; move < end; move += MOVE_BYTES, last += 4) {
    if (load<u16>(move, 4) === 0) return false;
    best = max(best, load<u16>(move, 4));
    // `leastExcluded` wants numbers of nodes. Half the address of the Grundy value is its number in an array at address 0.
    store<u32>(last, <u32>((move + 6) >> 1));
  }
  announce(round, load<u32>(moveList), best | (leastExcluded(0, list, last, last) << 16));
  return true;
}

/**
 * Writes the changes of some open lists, compacts the lists that stay open, and returns their end. A win or loss in n plies is
 * announced no sooner than round n, since until then a move that has no value yet might turn out better.
 */
export function conclude(graph: Graph, round: ShardRound, begin: usize, end: usize): usize {
  const limit = round.limit;
  let out = begin;
  for (let moveList = begin, next = begin; moveList < end; moveList = next) {
    next = moveList + OPEN_HEADER + MOVE_BYTES * load<u32>(moveList, 8);
    if (round.hasGrundies) {
      if (concludeGrundy(graph, round, moveList, next)) continue;
      memory.copy(out, moveList, next - moveList);
      out += next - moveList;
      continue;
    }
    const index = load<u32>(moveList);
    let best = <u32>load<u16>(moveList, 4),
      held = <u32>load<u16>(moveList, 6),
      utility: u32 = 0,
      kept = out + OPEN_HEADER;
    for (let move = moveList + OPEN_HEADER; move < next; move += MOVE_BYTES) {
      const own = <u32>load<u16>(move, 4);
      // The distance of a reset cannot fall once it is in time, nor that of a move to a position one ply from its reset.
      const isFinal =
        limit === 0 || pliesOf(own) <= min<u32>(2, limit) || (own < DRAWN && max(best, held) >= DRAWN);
      if (own !== 0 && isFinal) best = max(best, own);
      else {
        utility = max(utility, own || DRAWN);
        store<u64>(kept, load<u64>(move));
        kept += MOVE_BYTES;
      }
    }
    utility = max(utility, best);
    const hasMoves = kept > out + OPEN_HEADER,
      isLate = limit > 0 && pliesOf(utility) > limit,
      isDue = utility === DRAWN || isLate || pliesOf(utility) <= round.ply || (limit === 0 && !hasMoves);
    if (isLate && utility !== DRAWN) utility = withPlies(utility, limit + 1);
    if (!isDue) round.isWaiting = 1;
    else if (utility !== DRAWN && utility !== held) announce(round, index, (held = utility));
    if (isDue && (!hasMoves || (limit === 0 ? held !== 0 : held >= WON - 1))) continue;
    store<u32>(out, index);
    store<u32>(out, best | (held << 16), 4);
    store<u32>(out, (kept - out - OPEN_HEADER) / MOVE_BYTES, 8);
    out = kept;
  }
  return out;
}
