// Values the nodes of one level by sweeping over their move lists, which shrink as they go.
import { DRAWN, Graph, LIST_HEADER, RUN_HEADER, WON, backUp, scratchOf } from './layout';

const JOINED_BYTES: u32 = 4096;
/** Replaces the node's number in a move list that the next sweep is to drop. */
const SPENT: u32 = 0xffff_ffff;

// @inline
function isDecided(decided: usize, number: u32): bool {
  const address = decided + 4 * (number >> 5);
  return (((ASC_FEATURE_THREADS ? atomic.load<u32>(address) : load<u32>(address)) >> number) & 1) !== 0;
}

// @inline
function decide(graph: Graph, number: u32, utility: u32): void {
  store<u16>(graph.utilities + 2 * number, utility);
  const address = graph.decided + 4 * (number >> 5);
  if (ASC_FEATURE_THREADS) atomic.or<u32>(address, 1 << number);
  else store<u32>(address, load<u32>(address) | (1 << number));
}

function notePendingWin(graph: Graph, utility: u32): void {
  const address = changetype<usize>(graph) + offsetof<Graph>('pendingWin');
  if (!ASC_FEATURE_THREADS) graph.pendingWin = max(graph.pendingWin, utility);
  else for (let seen = graph.pendingWin; seen < utility;) seen = atomic.cmpxchg<u32>(address, seen, utility);
}

/** Whether this is the utility of a loss in an odd number of plies, or of a win in an even number. */
// @inline
function breaksParity(utility: u32): u32 {
  return (<u32>(utility !== 0)) & (<u32>(utility !== DRAWN)) & (utility ^ (<u32>(utility < DRAWN)));
}

/**
 * Given that every win and loss in fewer than `ply` plies is decided, decides at least those in `ply`, and returns how
 * many nodes it decided. A move to a decided node leaves its move list and counts toward the move list's best utility. That utility
 * is final when no move is left, or when it is a win that no undecided move could beat.
 */
export function sweep(begin: u32, end: u32, graph: Graph, runs: usize, ply: u32): u32 {
  const decided = graph.decided,
    utilities = graph.utilities,
    sureWin = WON - ply - 1;
  let count: u32 = 0,
    pendingWin: u32 = 0,
    mixedParity: u32 = 0;
  for (let i = begin; i < end; i++) {
    const run = load<usize>(runs + 4 * i),
      last = run + load<u32>(run, 4);
    let out = run + RUN_HEADER;
    for (let moveList = out; moveList < last;) {
      const number = load<u32>(moveList),
        first = moveList + LIST_HEADER;
      let best = <u32>load<u16>(moveList, 4),
        kept = out + LIST_HEADER;
      moveList = first + 4 * <u32>load<u16>(moveList, 6);
      if (number === SPENT) continue;
      for (let move = first; move < moveList; move += 4) {
        const child = load<u32>(move);
        if (isDecided(decided, child)) best = max(best, backUp(load<u16>(utilities + 2 * child)));
        else {
          store<u32>(kept, child);
          kept += 4;
        }
      }
      mixedParity |= breaksParity(best);
      if (kept === out + LIST_HEADER || best >= sureWin) {
        decide(graph, number, best);
        count++;
      } else {
        store<u32>(out, number);
        store<u32>(out, best | ((<u32>((kept - out - LIST_HEADER) >> 2)) << 16), 4);
        out = kept;
        pendingWin = max(pendingWin, best);
      }
    }
    store<u32>(run, out - run, 4);
  }
  if (mixedParity) graph.hasMixedParity = 1;
  if (pendingWin > DRAWN) notePendingWin(graph, pendingWin);
  return count;
}

/** Decides the nodes whose moves are all decided. It is far quicker than `sweep`, and enough for a ply that has no wins. */
export function sweepLosses(begin: u32, end: u32, graph: Graph, runs: usize): u32 {
  const decided = graph.decided;
  let count: u32 = 0;
  for (let i = begin; i < end; i++) {
    const run = load<usize>(runs + 4 * i),
      last = run + load<u32>(run, 4);
    for (let next = run + RUN_HEADER; next < last;) {
      const moveList = next;
      let move = moveList + LIST_HEADER;
      next = move + 4 * <u32>load<u16>(moveList, 6);
      while (move < next && isDecided(decided, load<u32>(move))) move += 4;
      if (move < next) continue;
      let best = <u32>load<u16>(moveList, 4);
      for (move = moveList + LIST_HEADER; move < next; move += 4)
        best = max(best, backUp(load<u16>(graph.utilities + 2 * load<u32>(move))));
      decide(graph, load<u32>(moveList), best);
      store<u32>(moveList, SPENT);
      count++;
    }
  }
  return count;
}

/** Closes the gaps that sweeps have left between runs, which cost a wait for memory each. Returns the new number of runs. */
export function joinRuns(runs: usize, length: u32): u32 {
  let joined = load<usize>(runs),
    used = load<u32>(joined, 4),
    count: u32 = 1;
  for (let i: u32 = 1; i < length; i++) {
    const run = load<usize>(runs + 4 * i),
      bytes = load<u32>(run, 4) - RUN_HEADER;
    if (used >= JOINED_BYTES) {
      store<u32>(joined, used, 4);
      joined += used;
      used = RUN_HEADER;
      store<usize>(runs + 4 * count++, joined);
    }
    memory.copy(joined + used, run + RUN_HEADER, bytes);
    used += bytes;
  }
  store<u32>(joined, used, 4);
  return count;
}

/** Gives the sorted nodes from `begin` to `end` a draw, where they have no value yet. */
export function drawTheRest(begin: u32, end: u32, graph: Graph): void {
  for (let i = begin; i < end; i++) {
    const number = load<u32>(graph.order + 4 * i);
    if (!isDecided(graph.decided, number)) decide(graph, number, DRAWN);
  }
}

/** Gives a node the value that it has in another tier. `grundy` is its Grundy value + 1, or 0. */
export function setValue(graph: Graph, number: u32, utility: u32, grundy: u32): void {
  decide(graph, number, utility);
  if (grundy !== 0) store<u16>(graph.grundies + 2 * number, grundy);
}

/** The least Grundy value that none of these moves has, plus 1. Returns 0 while one of the moves has none. */
export function leastExcluded(grundies: usize, first: usize, last: usize, seen: usize): u32 {
  const count = <u32>((last - first) >> 2);
  memory.fill(seen, 0, count + 2);
  for (let move = first; move < last; move += 4)
    store<u8>(seen + min(<u32>load<u16>(grundies + 2 * load<u32>(move)), count + 1), 1);
  if (load<u8>(seen)) return 0;
  let grundy: u32 = 1;
  while (grundy <= count && load<u8>(seen + grundy)) grundy++;
  return grundy;
}

/** Gives a Grundy value to each node whose moves all have one, and returns how many those are. It comes before `sweep`. */
export function sweepGrundies(begin: u32, end: u32, graph: Graph, runs: usize): u32 {
  let count: u32 = 0;
  for (let i = begin; i < end; i++) {
    const run = load<usize>(runs + 4 * i);
    for (let moveList = run + RUN_HEADER; moveList < run + load<u32>(run, 4);) {
      const place = graph.grundies + 2 * load<u32>(moveList),
        first = moveList + LIST_HEADER;
      moveList = first + 4 * <u32>load<u16>(moveList, 6);
      if (load<u16>(place) !== 0) continue;
      store<u16>(place, leastExcluded(graph.grundies, first, moveList, scratchOf(graph)));
      count += <u32>(load<u16>(place) !== 0);
    }
  }
  return count;
}
