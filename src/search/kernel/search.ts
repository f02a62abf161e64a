// Null-window alpha-beta. A score that is at least `beta` is a lower bound, and any other is an upper bound.
import { FRAME_BYTES, SearchFrame, Lane, Move, PENDING, Search, WIN, backUp, replyBeta } from './layout';
import { branch, setLimit } from './rules';
import { bucketOf, foundZone, hashOf, keyOf, lowerOf, probe, remember, upperOf } from './table';

const LANE_BYTES: u32 = 64;
const BUSY_MASK: u32 = 4095;
/** The promise of a move that another lane was working on. */
const DEFERRED: i32 = -0x3000_0000;
/** History stays within this, so that it only breaks ties among moves that the rules find alike. */
const MAX_HISTORY: i32 = 1 << 19;
const ALL: u64 = -1;

/** Nothing reads this. It keeps the compiler from dropping the loads that only warm the cache. */
export let touched: u32 = 0;
/** The zone that goes with the score that is being passed up. */
let zone: u64 = 0;

/** The bound in these data that answers a question, if one does. */
// @inline
function answerIn(data: u32, beta: i32): i32 {
  return lowerOf(data) >= beta ? lowerOf(data) : upperOf(data) < beta ? upperOf(data) : PENDING;
}

/** Ends a frame with a score. */
// @inline
function conclude(search: Search, lane: Lane, frame: SearchFrame, score: i32): i32 {
  if (frame.isReduced) score = max(-1, min(1, score));
  if (frame.entry.hash === 0) return score;
  const isLower = score >= frame.beta,
    work = 32 - clz(lane.nodes - frame.firstNode);
  remember(
    search,
    keyOf(frame.entry),
    frame.entry.hash,
    select<i32>(score, -WIN, isLower),
    select<i32>(WIN, score, isLower),
    work,
    zone,
  );
  if (ASC_FEATURE_THREADS && search.isShared) store<u32>(search.busy + 4 * (frame.entry.hash & BUSY_MASK), 0);
  return score;
}

/** Takes the upper bound of a move that has failed. Where the opponent then wins within a zone, so do all moves outside it. */
// @inline
function noteFailure(search: Search, frame: SearchFrame, score: i32): void {
  frame.best = max(frame.best, score);
  if (search.entryBytes === search.keyBytes) return;
  if (score >= 0) zone = ALL;
  frame.zone |= zone;
  for (let at = frame.untried; at < frame.movesEnd;) {
    if ((zone >> changetype<Move>(at).signature) & 1) at += search.moveBytes;
    else memory.copy(at, (frame.movesEnd -= search.moveBytes), search.moveBytes);
  }
}

/** A win needs the point of its move too. */
// @inline
function noteSuccess(move: Move): void {
  zone |= (<u64>1) << move.signature;
}

/** Looks all of a frame's moves up, which hides the wait for all but one. Returns the score of one that succeeds, if any is known to. */
// @inline
function lookAhead(search: Search, frame: SearchFrame): i32 {
  const beta = replyBeta(frame.beta),
    step = search.moveBytes,
    end = frame.movesEnd;
  let sum: u32 = 0;
  for (let at = frame.moves; at < end; at += step) {
    const move = changetype<Move>(at);
    sum += load<u32>(bucketOf(search, (move.hash = hashOf(search, keyOf(move)))));
    if (search.history !== 0) move.promise += load<i32>(search.history + 4 * move.signature);
  }
  touched += sum;
  for (let at = frame.moves; at < end; at += step) {
    const upper = upperOf(probe(search, changetype<Move>(at)));
    if (upper >= beta) continue;
    zone = foundZone;
    noteSuccess(changetype<Move>(at));
    return backUp(upper);
  }
  return PENDING;
}

/** Begins the frame after a move, and returns its score if that takes no search. */
// @inline
function open(search: Search, lane: Lane, frame: SearchFrame, parent: SearchFrame, entry: Move): i32 {
  const beta = replyBeta(parent.beta);
  frame.beta = beta;
  frame.ply = parent.ply + 1;
  frame.zone = ALL;
  frame.isReduced = 0;
  lane.nodes++;
  branch(entry.state, changetype<usize>(frame));
  zone = frame.zone;
  if (frame.lower >= beta) return frame.lower;
  if (frame.upper < beta) return frame.upper;
  frame.parent = parent;
  frame.entry = entry;
  frame.firstNode = lane.nodes - 1;
  frame.best = frame.lower;
  frame.untried = frame.moves;
  if (frame.moves + search.moveBytes === frame.movesEnd && search.tabled === 0) {
    changetype<Move>(frame.moves).hash = 0;
    return PENDING;
  }
  const score = lookAhead(search, frame);
  return score === PENDING ? score : conclude(search, lane, frame, score);
}

/** Moves the most promising of the untried moves to their front. */
// @inline
function pick(search: Search, frame: SearchFrame): Move {
  const first = frame.untried,
    step = search.moveBytes;
  let best = first,
    promise = changetype<Move>(first).promise;
  for (let at = first + step; at < frame.movesEnd; at += step) {
    const its = changetype<Move>(at).promise;
    best ^= (best ^ at) & ((promise - its) >> 31);
    promise -= (promise - its) & ((promise - its) >> 31);
  }
  for (let at: usize = 0; best !== first && at < step; at += 16) {
    const held = v128.load(first + at);
    v128.store(first + at, v128.load(best + at));
    v128.store(best + at, held);
  }
  return changetype<Move>(first);
}

/** Whether a move is better left for later, since another lane is at it. */
// @inline
function defers(search: Search, frame: SearchFrame, move: Move): bool {
  if (!ASC_FEATURE_THREADS || !search.isShared || frame.untried === frame.moves || move.promise === DEFERRED)
    return false;
  if (load<u32>(search.busy + 4 * (move.hash & BUSY_MASK)) !== move.hash) return false;
  move.promise = DEFERRED;
  return true;
}

// @inline
function credit(search: Search, move: usize, amount: i32): void {
  const at = search.history + 4 * changetype<Move>(move).signature;
  store<i32>(at, max(-MAX_HISTORY, min(MAX_HISTORY, load<i32>(at) + amount)));
}

/** The move that succeeded gains what those before it lose. */
// @inline
function learn(search: Search, frame: SearchFrame): void {
  const last = frame.untried - search.moveBytes;
  let failed = 0;
  for (let at = frame.moves; at < last; at += search.moveBytes, failed++) credit(search, at, -1);
  if (failed > 0) credit(search, last, failed);
}

// @inline
function isTabled(search: Search, state: usize): bool {
  if (search.tabled === 0) return false;
  const extra = load<u64>(state + search.stateBytes - 8),
    counts = <u32>popcnt(load<u64>(state)) * 65 + <u32>popcnt(load<u64>(state, 8));
  return extra >> 5 === 0 && load<u8>(search.tabled + 2 * counts + ((<u32>extra) & 1)) !== 0;
}

/** Drops the frames of a lane that another has answered meanwhile, and returns the score of the first of them. */
function catchUp(search: Search, lane: Lane): i32 {
  let score = PENDING;
  for (let frame = lane.top; frame !== lane.base; frame = frame.parent) {
    const found = frame.entry.hash === 0 ? PENDING : answerIn(probe(search, frame.entry), frame.beta);
    if (found === PENDING) continue;
    score = found;
    zone = foundZone;
    lane.top = frame.parent;
  }
  return score;
}

function advanceLane(search: Search, lane: Lane, budget: u32): void {
  let score = lane.asked !== 0 ? lane.answer : search.isShared ? catchUp(search, lane) : PENDING,
    frame = lane.top;
  const lastNode = lane.nodes + budget;
  lane.asked = 0;
  setLimit(lane.limit);
  while (true) {
    // `score` is that of the position after the last move that the frame has tried.
    while (score !== PENDING) {
      if (frame === lane.base) {
        search.result = score;
        return;
      }
      score = backUp(score);
      if (score >= frame.beta) {
        if (search.history !== 0) learn(search, frame);
        noteSuccess(changetype<Move>(frame.untried - search.moveBytes));
      } else {
        noteFailure(search, frame, score);
        if (frame.untried < frame.movesEnd) break;
        score = min(frame.best, frame.upper);
        zone = frame.zone;
      }
      score = conclude(search, lane, frame, score);
      frame = frame.parent;
    }
    if (<i32>(lane.nodes - lastNode) >= 0) break;
    let move = pick(search, frame);
    while (defers(search, frame, move)) move = pick(search, frame);
    frame.untried += search.moveBytes;
    score = move.hash === 0 ? PENDING : answerIn(probe(search, move), replyBeta(frame.beta));
    zone = foundZone;
    if (score !== PENDING) continue;
    if (isTabled(search, move.state)) {
      lane.asked = move.state;
      break;
    }
    const child = changetype<SearchFrame>(frame.movesEnd);
    if ((score = open(search, lane, child, frame, move)) !== PENDING) continue;
    if (ASC_FEATURE_THREADS && search.isShared)
      store<u32>(search.busy + 4 * (move.hash & BUSY_MASK), move.hash);
    frame = child;
  }
  lane.top = frame;
}

/** Goes on in these lanes for so many nodes each, or until one has the result or a question. */
export function advance(begin: u32, end: u32, search: Search, budget: u32): void {
  for (let number = begin; number < end && search.result === PENDING; number++)
    advanceLane(search, changetype<Lane>(search.lanes + LANE_BYTES * number), budget);
}

/** Sets a lane to ask of the position that `root` reaches whether it scores at least `beta`. */
export function begin(search: Search, lane: Lane, root: Move, beta: i32): void {
  const frame = lane.base,
    move = changetype<usize>(frame) + FRAME_BYTES;
  root.hash = hashOf(search, keyOf(root));
  memory.copy(move, changetype<usize>(root), search.moveBytes);
  // The inverse of `replyBeta`.
  frame.beta = 1 - beta + <i32>(beta > 1) - <i32>(beta < 0);
  frame.ply = 0;
  frame.moves = frame.untried = move;
  frame.movesEnd = move + search.moveBytes;
  lane.top = frame;
  lane.asked = 0;
  search.result = PENDING;
}
