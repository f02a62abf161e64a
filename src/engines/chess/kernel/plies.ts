// One ply of one node. An odd ply reads other nodes' `newLosses` and writes its own `notWon`, and an even ply does
// the reverse, so the nodes can be taken in any order and on any thread.
import { takeDueExits } from './exits';
import { Batch, DECIDED, Scratch, SET_BYTES, setOf } from './layout';
import { clear, EVERY_LINK, listSources, reachByKing, reachSources } from './moves';
import { writeSet } from './symbols';

/** Shifts two more bits into a list of the rows that are empty. It is complete after 32 vectors. */
function noteEmptyRows(emptyRows: u64, rows: v128): u64 {
  return (emptyRows >> 2) | ((<u64>i64x2.bitmask(i64x2.eq(rows, i64x2.splat(0)))) << 62);
}

function record(batch: Batch, number: u32, set: usize, rows: u64, ply: u32): bool {
  if (rows === 0) return false;
  writeSet(batch.symbolsOf(number), set, rows, DECIDED + ply);
  batch.noteChange(number, ply);
  return true;
}

/** A position is won if it has a move to one that was lost at the ply before. Returns whether any is. */
export function findWins(batch: Batch, side: u32, cell: u32, ply: u32, scratch: Scratch): bool {
  const number = batch.numberOf(side, cell),
    node = batch.node(number);
  const home = batch.numberOf(1 - side, node.home);
  const reached = scratch.reached;
  const isDue = node.nextDue === DECIDED + ply;
  const sources = listSources(batch, side, cell, batch.newLosses, ply - 1, scratch);
  if (batch.changedAt(home, ply - 1)) reachByKing(reached, setOf(batch.newLosses, home), side);
  else if (isDue || sources !== scratch.spare) clear(reached);
  else return false;
  reachSources(batch.geometry, scratch, sources);
  if (isDue) takeDueExits(batch, number, DECIDED + ply, reached);

  const notWon = setOf(batch.notWon, number);
  let emptyRows: u64 = 0;
  for (let at: usize = 0; at < SET_BYTES; at += 16) {
    const open = v128.load(notWon + at);
    const wins = v128.and(open, v128.load(reached + at));
    v128.store(notWon + at, v128.xor(open, wins));
    v128.store(reached + at, wins);
    emptyRows = noteEmptyRows(emptyRows, wins);
  }
  return record(batch, number, reached, ~emptyRows, ply);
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

/** A position is lost once all its moves lead to won ones. Returns whether any is. */
export function findLosses(batch: Batch, side: u32, cell: u32, ply: u32, scratch: Scratch): bool {
  const number = batch.numberOf(side, cell),
    node = batch.node(number);
  const home = batch.numberOf(1 - side, node.home);
  const escaping = scratch.reached,
    losable = setOf(batch.losable, number);
  if (node.nextDue === DECIDED + ply) takeDueExits(batch, number, DECIDED + ply, losable);
  else if (ply > 0 && !batch.changedAt(home, ply - 1)) {
    if (listSources(batch, side, cell, batch.notWon, ply - 1, scratch) === scratch.spare) return false;
  }
  reachByKing(escaping, setOf(batch.notWon, home), side);
  if (!hasCandidate(losable, setOf(batch.notWon, number), escaping)) return false;
  reachSources(batch.geometry, scratch, listSources(batch, side, cell, batch.notWon, EVERY_LINK, scratch));
  if (ply === 0) excuseStalemates(losable, escaping, setOf(batch.notWon, home));

  const newLosses = setOf(batch.newLosses, number);
  let emptyRows: u64 = 0;
  for (let at: usize = 0; at < SET_BYTES; at += 16) {
    const open = v128.load(losable + at);
    const losses = v128.andnot(open, v128.load(escaping + at));
    v128.store(losable + at, v128.xor(open, losses));
    v128.store(newLosses + at, losses);
    emptyRows = noteEmptyRows(emptyRows, losses);
  }
  return record(batch, number, newLosses, ~emptyRows, ply);
}
