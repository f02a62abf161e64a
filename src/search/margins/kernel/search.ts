// Null-window alpha-beta for a margin, in a game that must end. The stack is explicit, so a search can pause at any node.
import { FRAME_HEADER, Frame, MOVE_HEADER, Move, NO_MOVE, PENDING, Search, UNBOUNDED } from './layout';
import { branch, setLimit } from './rules';
import { bucketOf, enter, find, hashOf, lowerIn, moveIn, upperIn } from './table';

/** Nothing reads this. It keeps the compiler from dropping the loads that only warm the cache. */
export let touched: u32 = 0;

const REMEMBERED_MOVE: i32 = 0x1000_0000;

/** The least that a move is known to be worth to its player. */
// @inline
function leastOf(move: Move): i32 {
  return (move.step >> 1) + select<i32>(move.lower, -move.upper, move.step & 1);
}

// @inline
function mostOf(move: Move): i32 {
  return (move.step >> 1) + select<i32>(move.upper, -move.lower, move.step & 1);
}

/** Narrows a move's bounds by its position's entry, and returns the move that the entry names. */
// @inline
function lookUp(search: Search, move: Move, keyBytes: u32): u32 {
  const data = find(bucketOf(search, move.hash, keyBytes), changetype<usize>(move) + MOVE_HEADER, keyBytes);
  if (!data) return NO_MOVE;
  move.lower = max(move.lower, lowerIn(data));
  move.upper = min(move.upper, upperIn(data));
  return moveIn(data);
}

/** A move has at least 40 bytes. */
// @inline
function copyMove(to: usize, from: usize, bytes: u32): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  for (let at: usize = 32; at < bytes; at += 8) store<u64>(to + at, load<u64>(from + at));
}

/**
 * Lists the moves of a frame, and looks all of them up before any is searched. It keeps those that might reach beta. If one is
 * known to, or the game is over, it keeps none.
 */
// @inline
function open(search: Search, frame: Frame, remembered: u32, keyBytes: u32): void {
  const first = changetype<usize>(frame) + FRAME_HEADER,
    stride = MOVE_HEADER + keyBytes,
    beta = frame.beta;
  const count = branch(frame.move + MOVE_HEADER, first, search.free);
  const last = first + stride * count;
  let best = count === 0 ? load<i32>(first) : -UNBOUNDED;
  let sum: u32 = 0;
  frame.end = first;
  frame.top = last + stride;
  for (let at = first; at < last; at += stride) {
    const move = changetype<Move>(at);
    if (leastOf(move) >= beta) {
      frame.best = leastOf(move);
      return;
    }
    move.hash = hashOf(at + MOVE_HEADER, keyBytes);
    sum += load<u32>(select<usize>(bucketOf(search, move.hash, keyBytes), at, mostOf(move) >= beta));
  }
  touched += sum;
  let end = first;
  for (let at = first, number: u32 = 0; at < last; at += stride, number++) {
    const move = changetype<Move>(at);
    if (mostOf(move) >= beta) lookUp(search, move, keyBytes);
    if (leastOf(move) >= beta) {
      frame.best = leastOf(move);
      return;
    }
    if (mostOf(move) < beta) best = max(best, mostOf(move));
    else {
      move.number = number;
      if (number === remembered) move.promise = REMEMBERED_MOVE;
      copyMove(end, at, stride);
      end += stride;
    }
  }
  frame.best = best;
  frame.end = end;
}

/** Takes the most promising move out of a frame's list, to a place of its own just before the next frame. */
// @inline
function nextMove(frame: Frame, keyBytes: u32): Move {
  const stride = MOVE_HEADER + keyBytes,
    last = frame.end - stride;
  let chosen = last;
  for (let at = changetype<usize>(frame) + FRAME_HEADER; at < last; at += stride)
    chosen = select<usize>(at, chosen, changetype<Move>(at).promise > changetype<Move>(chosen).promise);
  copyMove(frame.top - stride, chosen, stride);
  copyMove(chosen, last, stride);
  frame.end = last;
  return changetype<Move>(frame.top - stride);
}

/** The root move must have its key. */
export function begin(search: Search, beta: i32): void {
  const root = changetype<Move>(search.root);
  root.lower = -UNBOUNDED;
  root.upper = UNBOUNDED;
  root.hash = hashOf(search.root + MOVE_HEADER, search.keyBytes);
  setLimit(search.limit);
  search.frame = 0;
  search.move = search.root;
  search.beta = beta;
}

// @inline
function advanceWith(search: Search, budget: u32, keyBytes: u32): i32 {
  let frame = changetype<Frame>(search.frame),
    move = changetype<Move>(search.move),
    beta = search.beta,
    nodes = search.nodes;
  for (const lastNode = nodes + budget; nodes !== lastNode;) {
    const remembered = lookUp(search, move, keyBytes);
    let result = move.lower >= beta ? move.lower : move.upper < beta ? move.upper : PENDING;
    let cutting = NO_MOVE;
    if (result === PENDING) {
      const next = changetype<Frame>(changetype<usize>(move) + MOVE_HEADER + keyBytes);
      if (changetype<usize>(next) > search.stackEnd) unreachable();
      next.parent = changetype<usize>(frame);
      next.move = changetype<usize>(move);
      next.beta = beta;
      next.firstNode = nodes++;
      frame = next;
      open(search, frame, remembered, keyBytes);
    }
    while (true) {
      if (result !== PENDING) {
        search.nodes = nodes;
        if (changetype<usize>(frame) === 0) return result;
        frame.best = max(frame.best, (move.step >> 1) + select<i32>(result, -result, move.step & 1));
        cutting = move.number;
      }
      const isCut = frame.best >= frame.beta;
      if (!isCut && frame.end > changetype<usize>(frame) + FRAME_HEADER) break;
      result = frame.best;
      move = changetype<Move>(frame.move);
      enter(
        search,
        frame.move + MOVE_HEADER,
        move.hash,
        select<i32>(result, -UNBOUNDED, isCut),
        select<i32>(UNBOUNDED, result, isCut),
        select<u32>(cutting, NO_MOVE, isCut),
        32 - clz((nodes - frame.firstNode) | 1),
        keyBytes,
      );
      frame = changetype<Frame>(frame.parent);
    }
    move = nextMove(frame, keyBytes);
    beta = frame.beta - (move.step >> 1);
    beta = select<i32>(beta, 1 - beta, move.step & 1);
  }
  search.frame = changetype<usize>(frame);
  search.move = changetype<usize>(move);
  search.beta = beta;
  search.nodes = nodes;
  return PENDING;
}

/** Searches so many more nodes. Returns a lower bound that is at least beta, an upper bound that is less, or `PENDING`. */
export function advance(search: Search, budget: u32): i32 {
  if (search.keyBytes === 16) return advanceWith(search, budget, 16);
  return advanceWith(search, budget, search.keyBytes);
}
