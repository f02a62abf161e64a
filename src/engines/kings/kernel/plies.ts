// One round of one node. A round of wins reads other nodes' new losses and writes its own `notWon`, and a round of
// losses does the reverse, so the nodes can be taken in any order and on any thread.
import { takeDueExits } from './exits';
import { Batch, BLOCK_BYTES, clear, orInto, ThreadScratch } from './layout';
import { EVERY_LINK, listSources, reachByKing, reachSources } from './moves';

/**
 * Moves from `open` to `decided` the positions that are in `reached`, or with `whereAbsent` those that are not. Returns whether there
 * were any, and notes their words in `scratch.filled`.
 */
// @inline
function decide(
  open: usize,
  decided: usize,
  setBytes: usize,
  whereAbsent: bool,
  scratch: ThreadScratch,
): bool {
  const reached = scratch.reached;
  let any: u64 = 0;
  for (let block: usize = 0; block < setBytes; block += BLOCK_BYTES) {
    const end = min<usize>(setBytes, block + BLOCK_BYTES);
    // Each vector shifts two more bits in from the top.
    let emptyWords: u64 = 0;
    for (let at = block; at < end; at += 16) {
      const before = v128.load(open + at);
      const found = whereAbsent
        ? v128.andnot(before, v128.load(reached + at))
        : v128.and(before, v128.load(reached + at));
      v128.store(open + at, v128.xor(before, found));
      v128.store(decided + at, found);
      emptyWords = (emptyWords >> 2) | ((<u64>i64x2.bitmask(i64x2.eq(found, i64x2.splat(0)))) << 62);
    }
    const filled = ~emptyWords >> (<u64>(64 - (end - block) / 8));
    store<u64>(scratch.filled + block / 64, filled);
    any |= filled;
  }
  return any !== 0;
}

/** Adds to `set` the positions whose exits are due: those of `dueExits`, if it is given, which is then emptied. */
function takeExits(batch: Batch, number: u32, due: u32, dueExits: usize, set: usize): void {
  if (dueExits === 0) return takeDueExits(batch, number, due, set);
  for (let at: usize = 0, end = batch.geometry.setBytes; at < end; at += 16) {
    orInto(set + at, v128.load(dueExits + at));
    v128.store(dueExits + at, i64x2.splat(0));
  }
  batch.node(number).nextDue = 0;
}

/** A position is won if it has a move to one that was lost at the ply before. Leaves those in `scratch.reached`, and returns whether there are any. */
export function findWins(
  batch: Batch,
  side: u32,
  cell: u32,
  round: u32,
  due: u32,
  dueExits: usize,
  scratch: ThreadScratch,
): bool {
  const number = batch.numberOf(side, cell),
    node = batch.node(number),
    geometry = batch.geometry;
  const home = batch.numberOf(1 - side, node.home);
  const reached = scratch.reached;
  const isDue = due !== 0 && node.nextDue === due,
    losses = batch.lossesOf(round - 3);
  const sources = listSources(batch, side, cell, losses, round - 3, scratch);
  if (batch.changedAt(home, round - 3)) reachByKing(geometry, reached, batch.setOf(losses, home), side);
  else if (isDue || sources !== scratch.spare) clear(reached, geometry.setBytes);
  else return false;
  reachSources(geometry, scratch, sources);
  if (isDue) takeExits(batch, number, due, dueExits, reached);
  return decide(batch.setOf(batch.notWon, number), reached, geometry.setBytes, false, scratch);
}

function hasCandidate(losable: usize, notWon: usize, escaping: usize, setBytes: usize): bool {
  let any = i64x2.splat(0);
  for (let at: usize = 0; at < setBytes; at += 16)
    any = v128.or(
      any,
      v128.andnot(v128.and(v128.load(losable + at), v128.load(notWon + at)), v128.load(escaping + at)),
    );
  return v128.any_true(any);
}

/** With no move, a position is a stalemate if it would be legal with the other side to move. */
function excuseStalemates(losable: usize, escaping: usize, legalForOther: usize, setBytes: usize): void {
  for (let at: usize = 0; at < setBytes; at += 16) {
    const stalemates = v128.andnot(v128.load(legalForOther + at), v128.load(escaping + at));
    v128.store(losable + at, v128.andnot(v128.load(losable + at), stalemates));
  }
}

/** A position is lost once all its moves lead to won ones. Leaves those among the round's losses, and returns whether there are any. */
export function findLosses(
  batch: Batch,
  side: u32,
  cell: u32,
  round: u32,
  due: u32,
  dueExits: usize,
  scratch: ThreadScratch,
): bool {
  const number = batch.numberOf(side, cell),
    node = batch.node(number),
    geometry = batch.geometry;
  const home = batch.numberOf(1 - side, node.home);
  const escaping = scratch.reached,
    losable = batch.setOf(batch.losable, number);
  if (due !== 0 && node.nextDue === due) takeExits(batch, number, due, dueExits, losable);
  else if (round > 0 && !batch.changedAt(home, round - 1)) {
    if (listSources(batch, side, cell, batch.notWon, round - 1, scratch) === scratch.spare) return false;
  }
  reachByKing(geometry, escaping, batch.setOf(batch.notWon, home), side);
  if (!hasCandidate(losable, batch.setOf(batch.notWon, number), escaping, geometry.setBytes)) return false;
  reachSources(geometry, scratch, listSources(batch, side, cell, batch.notWon, EVERY_LINK, scratch));
  if (round === 0 && !geometry.stalemateLoses)
    excuseStalemates(losable, escaping, batch.setOf(batch.notWon, home), geometry.setBytes);
  return decide(losable, batch.setOf(batch.lossesOf(round), number), geometry.setBytes, true, scratch);
}
