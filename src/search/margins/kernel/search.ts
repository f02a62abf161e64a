// Null-window alpha-beta for a margin, in a game that must end.
//
// Most of the time of such a search goes into waiting for the transposition table. So several *strands* go down the tree in step,
// on one thread, and their waits overlap. Once two moves of a position have fallen short, the rest will most likely have to be
// searched as well, and idle strands take them. Nothing depends on timing, and the search can pause after any round.
import { cancelBelow, firstMove, freeFrame, newFrame, share, stopSharing } from './frames';
import {
  ENDING_BIAS,
  FRAME_SIZES,
  Frame,
  MOVE_HEADER,
  Move,
  NO_MOVE,
  PENDING,
  STRANDS,
  Search,
  Strand,
  UNBOUNDED,
} from './layout';
import { branch, setLimit } from './rules';
import { bucketOf, enter, find, hashOf, lowerIn, moveIn, upperIn } from './table';

/** Nothing reads this. It keeps the compiler from dropping the loads that only warm the cache. */
export let touched: u32 = 0;

const REMEMBERED_MOVE: i32 = 0x1000_0000;
/** With 1, Kalah takes twice the nodes. */
const FAILURES_BEFORE_SHARING: u32 = 2;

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
  const data = find(bucketOf(search, move.place, keyBytes), changetype<usize>(move) + MOVE_HEADER, keyBytes);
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
 * Lists the moves of a strand's position. It adds the addresses at which their values may be found to a list, whose end it
 * returns. A move that is not in the table of endings gets the number `NO_MOVE`.
 */
// @inline
function listMoves(search: Search, strand: Strand, wanted: usize, keyBytes: u32): usize {
  const stride = MOVE_HEADER + keyBytes;
  const count = branch(strand.move + MOVE_HEADER, strand.moves, search.free, search.endings);
  const beta = strand.beta;
  let end = wanted;
  let least = count === 0 ? load<i32>(strand.moves) : -UNBOUNDED;
  strand.end = strand.moves + stride * count;
  for (let at = strand.moves; at < strand.end; at += stride) {
    const move = changetype<Move>(at);
    const hash = hashOf(at + MOVE_HEADER, keyBytes);
    const ending = move.place;
    least = max(least, leastOf(move));
    move.number = select<u32>(0, NO_MOVE, ending);
    move.place = select<u32>(ending, hash, ending);
    store<usize>(end, select<usize>(ending, bucketOf(search, hash, keyBytes), ending));
    end += 4 * <u32>(mostOf(move) >= beta);
  }
  const isSettled = count === 0 || least >= beta;
  strand.result = select<i32>(least, PENDING, isSettled);
  return select<usize>(wanted, end, isSettled);
}

/** Copies the moves from `first` to `end` into a frame, the most promising first. */
// @inline
function sortInto(frame: Frame, first: usize, end: usize, stride: u32): void {
  for (let at = first; at < end; at += stride) {
    const promise = changetype<Move>(at).promise;
    let rank: u32 = 0;
    for (let other = first; other < end; other += stride)
      rank += <u32>(changetype<Move>(other).promise + <i32>(other > at) > promise);
    copyMove(firstMove(frame) + rank * stride, at, stride);
  }
  frame.next = firstMove(frame);
  frame.end = frame.next + (end - first);
}

/** Looks up all the moves of a strand before any is searched, and makes a frame of those that might reach beta. */
// @inline
function open(search: Search, strand: Strand, keyBytes: u32): Frame {
  const stride = MOVE_HEADER + keyBytes;
  const beta = strand.beta;
  let best = select<i32>(-UNBOUNDED, strand.result, strand.result === PENDING);
  let end = strand.moves;
  let count: u32 = 0;
  for (let at = end, number: u32 = 0; at < strand.end && best < beta; at += stride, number++) {
    const move = changetype<Move>(at);
    if (mostOf(move) >= beta) {
      if (move.number === NO_MOVE) lookUp(search, move, keyBytes);
      else move.lower = move.upper = <i32>load<u8>(move.place) - ENDING_BIAS;
    }
    const least = leastOf(move);
    const most = mostOf(move);
    best = max(best, select<i32>(least, select<i32>(most, best, most < beta), least >= beta));
    move.number = number;
    move.promise = select<i32>(REMEMBERED_MOVE, move.promise, number === strand.remembered);
    copyMove(end, at, stride);
    end += select<u32>(stride, 0, most >= beta);
    count += <u32>(most >= beta);
  }
  const frame = newFrame(search, max(count, 1), keyBytes);
  sortInto(frame, strand.moves, select<usize>(end, strand.moves, best < beta), stride);
  frame.parent = strand.frame;
  frame.move = strand.move;
  frame.beta = beta;
  frame.best = best;
  frame.running = frame.failed = frame.earlier = 0;
  frame.nodes = 1;
  frame.depth = changetype<Frame>(strand.frame).depth + 1;
  return frame;
}

/** Enters the result of a frame. `cutting` is the move that reached beta, if that is known. */
// @inline
function record(search: Search, frame: Frame, cutting: u32, keyBytes: u32): void {
  const isCut = frame.best >= frame.beta;
  enter(
    search,
    frame.move + MOVE_HEADER,
    changetype<Move>(frame.move).place,
    select<i32>(frame.best, -UNBOUNDED, isCut),
    select<i32>(UNBOUNDED, frame.best, isCut),
    select<u32>(cutting, NO_MOVE, isCut),
    32 - clz(frame.nodes),
    keyBytes,
  );
}

/** Takes an idle strand from a frame to the next position that must be opened. It stays idle if other strands have all the rest. */
// @inline
function proceed(search: Search, strand: Strand, from: Frame, keyBytes: u32): void {
  let frame = from;
  let cutting = NO_MOVE;
  while (true) {
    let move: Move;
    let result: i32;
    if (frame.best < frame.beta && frame.next < frame.end) {
      move = changetype<Move>(frame.next);
      frame.next += MOVE_HEADER + keyBytes;
      const needed = frame.beta - (move.step >> 1);
      const beta = select<i32>(needed, 1 - needed, move.step & 1);
      const remembered = lookUp(search, move, keyBytes);
      if (move.lower < beta && move.upper >= beta) {
        frame.running++;
        strand.frame = changetype<usize>(frame);
        strand.move = changetype<usize>(move);
        strand.beta = beta;
        strand.remembered = remembered;
        return;
      }
      result = select<i32>(move.lower, move.upper, move.lower >= beta);
    } else {
      if (frame.running !== 0) {
        if (frame.best < frame.beta) return;
        cancelBelow(search, frame);
      }
      result = frame.best;
      if (frame.depth === 0) {
        search.result = result;
        return;
      }
      record(search, frame, cutting, keyBytes);
      const parent = changetype<Frame>(frame.parent);
      move = changetype<Move>(frame.move);
      parent.running--;
      parent.nodes = min<u32>(parent.nodes + frame.nodes, 0x7fff_ffff);
      freeFrame(search, frame);
      frame = parent;
    }
    frame.best = max(frame.best, (move.step >> 1) + select<i32>(result, -result, move.step & 1));
    cutting = move.number;
    if (++frame.failed === FAILURES_BEFORE_SHARING && frame.next < frame.end) share(search, frame);
  }
}

/** The root's move must have its key. */
export function begin(search: Search, beta: i32): void {
  const root = changetype<Frame>(search.root);
  const move = changetype<Move>(firstMove(root));
  memory.fill(search.root, 0, offsetof<Frame>());
  memory.fill(search.freeFrames, 0, 4 * FRAME_SIZES);
  for (let number: u32 = 0; number < STRANDS; number++)
    changetype<Strand>(search.strands + number * offsetof<Strand>()).frame = 0;
  move.step = 1;
  move.lower = -UNBOUNDED;
  move.upper = UNBOUNDED;
  move.place = hashOf(firstMove(root) + MOVE_HEADER, search.keyBytes);
  root.beta = beta;
  root.best = -UNBOUNDED;
  root.next = firstMove(root);
  root.end = search.nextFrame = root.next + MOVE_HEADER + search.keyBytes;
  search.latest = search.root;
  search.result = PENDING;
  proceed(search, changetype<Strand>(search.strands), root, search.keyBytes);
}

/** The next frame with a move for an idle strand, or else the root. */
// @inline
function sharedFrame(search: Search): Frame {
  let frame = changetype<Frame>(search.latest);
  for (; frame.depth !== 0 && frame.next === frame.end; frame = changetype<Frame>(search.latest))
    stopSharing(search, frame);
  return frame;
}

// @inline
function playRound(search: Search, keyBytes: u32): void {
  const first = search.strands;
  const last = first + STRANDS * offsetof<Strand>();
  // The addresses are listed after the strands.
  let wanted = last;
  for (let at = first; at < last; at += offsetof<Strand>()) {
    if (changetype<Strand>(at).frame === 0) continue;
    wanted = listMoves(search, changetype<Strand>(at), wanted, keyBytes);
    search.nodes++;
  }
  let sum: u32 = 0;
  for (let at = last; at < wanted; at += 4) sum += load<u8>(load<usize>(at));
  touched += sum;
  for (let at = first; at < last && search.result === PENDING; at += offsetof<Strand>()) {
    const strand = changetype<Strand>(at);
    const frame = strand.frame === 0 ? sharedFrame(search) : open(search, strand, keyBytes);
    strand.frame = 0;
    if (frame.depth !== 0) proceed(search, strand, frame, keyBytes);
  }
}

/** Searches about so many more nodes. Returns a lower bound that is at least beta, an upper bound that is less, or `PENDING`. */
export function advance(search: Search, budget: u32): i32 {
  setLimit(search.limit);
  for (const first = search.nodes; search.nodes - first < budget && search.result === PENDING;) {
    if (search.keyBytes === 16) playRound(search, 16);
    else playRound(search, search.keyBytes);
  }
  return search.result;
}
