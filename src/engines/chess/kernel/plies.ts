// One round of one node. A round of wins reads other nodes' new losses and writes its own `notWon`, and a round of
// losses does the reverse, so the nodes can be taken in any order and on any thread.
import { takeDueExits } from './exits';
import { Batch, orInto, ThreadScratch, SET_BYTES, setOf } from './layout';
import { clear, EVERY_LINK, listSources, reachByKing, reachSources } from './moves';

/** Shifts two more bits into a list of the rows that are empty. It is complete after 32 vectors. */
function noteEmptyRows(emptyRows: u64, rows: v128): u64 {
  return (emptyRows >> 2) | ((<u64>i64x2.bitmask(i64x2.eq(rows, i64x2.splat(0)))) << 62);
}

/** Adds to `set` the positions whose exits are due: those of `dueExits`, if it is given, which is then emptied. */
function takeExits(batch: Batch, number: u32, due: u32, dueExits: usize, set: usize): void {
  if (dueExits === 0) return takeDueExits(batch, number, due, set);
  for (let at: usize = 0; at < SET_BYTES; at += 16) orInto(set + at, v128.load(dueExits + at));
  clear(dueExits);
  batch.node(number).nextDue = 0;
}

/** A position is won if it has a move to one that was lost at the ply before. Leaves those in `scratch.reached`, and returns their rows. */
export function findWins(
  batch: Batch,
  side: u32,
  cell: u32,
  round: u32,
  due: u32,
  dueExits: usize,
  scratch: ThreadScratch,
): u64 {
  const number = batch.numberOf(side, cell),
    node = batch.node(number);
  const home = batch.numberOf(1 - side, node.home);
  const reached = scratch.reached;
  const isDue = due !== 0 && node.nextDue === due,
    losses = batch.lossesOf(round - 3);
  const sources = listSources(batch, side, cell, losses, round - 3, scratch);
  if (batch.changedAt(home, round - 3)) reachByKing(reached, setOf(losses, home), side);
  else if (isDue || sources !== scratch.spare) clear(reached);
  else return 0;
  reachSources(batch.geometry, scratch, sources);
  if (isDue) takeExits(batch, number, due, dueExits, reached);

  const notWon = setOf(batch.notWon, number);
  let emptyRows: u64 = 0;
  for (let at: usize = 0; at < SET_BYTES; at += 16) {
    const open = v128.load(notWon + at);
    const wins = v128.and(open, v128.load(reached + at));
    v128.store(notWon + at, v128.xor(open, wins));
    v128.store(reached + at, wins);
    emptyRows = noteEmptyRows(emptyRows, wins);
  }
  return ~emptyRows;
}

function hasCandidate(losable: usize, notWon: usize, escaping: usize): bool {
  let any = i64x2.splat(0);
  for (let at: usize = 0; at < SET_BYTES; at += 16)
    any = v128.or(
      any,
      v128.andnot(v128.and(v128.load(losable + at), v128.load(notWon + at)), v128.load(escaping + at)),
    );
  return v128.any_true(any);
}

/** With no move, a position is a stalemate if it would be legal with the other side to move. */
function excuseStalemates(losable: usize, escaping: usize, legalForOther: usize): void {
  for (let at: usize = 0; at < SET_BYTES; at += 16) {
    const stalemates = v128.andnot(v128.load(legalForOther + at), v128.load(escaping + at));
    v128.store(losable + at, v128.andnot(v128.load(losable + at), stalemates));
  }
}

/** A position is lost once all its moves lead to won ones. Leaves those among the round's losses, and returns their rows. */
export function findLosses(
  batch: Batch,
  side: u32,
  cell: u32,
  round: u32,
  due: u32,
  dueExits: usize,
  scratch: ThreadScratch,
): u64 {
  const number = batch.numberOf(side, cell),
    node = batch.node(number);
  const home = batch.numberOf(1 - side, node.home);
  const escaping = scratch.reached,
    losable = setOf(batch.losable, number);
  if (due !== 0 && node.nextDue === due) takeExits(batch, number, due, dueExits, losable);
  else if (round > 0 && !batch.changedAt(home, round - 1)) {
    if (listSources(batch, side, cell, batch.notWon, round - 1, scratch) === scratch.spare) return 0;
  }
  reachByKing(escaping, setOf(batch.notWon, home), side);
  if (!hasCandidate(losable, setOf(batch.notWon, number), escaping)) return 0;
  reachSources(batch.geometry, scratch, listSources(batch, side, cell, batch.notWon, EVERY_LINK, scratch));
  if (round === 0) excuseStalemates(losable, escaping, setOf(batch.notWon, home));

  const newLosses = setOf(batch.lossesOf(round), number);
  let emptyRows: u64 = 0;
  for (let at: usize = 0; at < SET_BYTES; at += 16) {
    const open = v128.load(losable + at);
    const losses = v128.andnot(open, v128.load(escaping + at));
    v128.store(losable + at, v128.xor(open, losses));
    v128.store(newLosses + at, losses);
    emptyRows = noteEmptyRows(emptyRows, losses);
  }
  return ~emptyRows;
}
