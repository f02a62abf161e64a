// Null-window alpha-beta. A utility that is at least `beta` is a lower bound, and any other is an upper bound.
import {
  FRAME_BYTES,
  SearchFrame,
  ThreadStack,
  Move,
  MATERIAL_BITS,
  PENDING,
  STACK_STRUCT_BYTES,
  Search,
  WIN,
  backUp,
  replyBeta,
} from './layout';
import { branch, setLimit } from './rules';
import { bucketOf, foundZone, hashOf, keyOf, lowerOf, probe, remember, upperOf } from './table';

export const BUSY_MASK: u32 = 4095;
/** The priority of a move that another thread was working on. */
const DEFERRED: i32 = -0x3000_0000;
/** History stays within this, so that it only breaks ties among moves that the rules find alike. */
const MAX_HISTORY: i32 = 1 << 19;
const ALL: u64 = -1;

/** Nothing reads this. It keeps the compiler from dropping the loads that only warm the cache. */
export let touched: u32 = 0;
/** The relevance zone of the utility that is being returned to the parent frame. */
let zone: u64 = 0;

/** The bound in a table entry's data that settles whether the utility is at least `beta`, or else `PENDING`. */
// @inline
function answerIn(data: u32, beta: i32): i32 {
  return lowerOf(data) >= beta ? lowerOf(data) : upperOf(data) < beta ? upperOf(data) : PENDING;
}

/** Ends a frame with a utility. */
// @inline
function conclude(search: Search, stack: ThreadStack, frame: SearchFrame, utility: i32): i32 {
  if (frame.isReduced) utility = max(-1, min(1, utility));
  if (frame.entry.hash === 0) return utility;
  const isLower = utility >= frame.beta,
    work = 32 - clz(stack.nodes - frame.firstNode);
  remember(
    search,
    keyOf(frame.entry),
    frame.entry.hash,
    select<i32>(utility, -WIN, isLower),
    select<i32>(WIN, utility, isLower),
    work,
    zone,
  );
  if (ASC_FEATURE_THREADS && search.isShared) store<u32>(search.busy + 4 * (frame.entry.hash & BUSY_MASK), 0);
  return utility;
}

/** Notes the upper bound of a move that has failed. If the opponent wins within a zone, all moves outside it fail too. */
// @inline
function noteFailure(search: Search, frame: SearchFrame, utility: i32): void {
  frame.best = max(frame.best, utility);
  if (search.entryBytes === search.keyBytes) return;
  if (utility >= 0) zone = ALL;
  frame.zone |= zone;
  for (let at = frame.untried; at < frame.movesEnd;) {
    if ((zone >> changetype<Move>(at).signature) & 1) at += search.moveBytes;
    else memory.copy(at, (frame.movesEnd -= search.moveBytes), search.moveBytes);
  }
}

/** The zone of a win includes the point of the winning move. */
// @inline
function noteSuccess(move: Move): void {
  zone |= (<u64>1) << move.signature;
}

/**
 * Looks up all of a frame's moves together, so that their waits for memory overlap. Returns the utility of a move that the
 * table shows to succeed, or else `PENDING`.
 */
// @inline
function lookAhead(search: Search, frame: SearchFrame): i32 {
  const beta = replyBeta(frame.beta),
    step = search.moveBytes,
    end = frame.movesEnd;
  let sum: u32 = 0;
  for (let at = frame.moves; at < end; at += step) {
    const move = changetype<Move>(at);
    sum += load<u32>(bucketOf(search, (move.hash = hashOf(search, keyOf(move)))));
    if (search.history !== 0) move.priority += load<i32>(search.history + 4 * move.signature);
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

/** Begins the frame after a move, and returns its utility if that takes no search. */
// @inline
function open(search: Search, stack: ThreadStack, frame: SearchFrame, parent: SearchFrame, entry: Move): i32 {
  const beta = replyBeta(parent.beta);
  frame.beta = beta;
  frame.ply = parent.ply + 1;
  frame.zone = ALL;
  frame.isReduced = 0;
  frame.areMovesCheap = 0;
  stack.nodes++;
  branch(entry.state, changetype<usize>(frame));
  zone = frame.zone;
  if (frame.lower >= beta) return frame.lower;
  if (frame.upper < beta) return frame.upper;
  frame.parent = parent;
  frame.entry = entry;
  frame.firstNode = stack.nodes - 1;
  frame.best = frame.lower;
  frame.untried = frame.moves;
  if ((frame.areMovesCheap || frame.moves + search.moveBytes === frame.movesEnd) && search.tabled === 0) {
    for (let at = frame.moves; at < frame.movesEnd; at += search.moveBytes) changetype<Move>(at).hash = 0;
    return PENDING;
  }
  const utility = lookAhead(search, frame);
  return utility === PENDING ? utility : conclude(search, stack, frame, utility);
}

/** Swaps the most promising of the untried moves to the front of them, and returns it. */
// @inline
function pick(search: Search, frame: SearchFrame): Move {
  const first = frame.untried,
    step = search.moveBytes;
  let best = first,
    priority = changetype<Move>(first).priority;
  for (let at = first + step; at < frame.movesEnd; at += step) {
    const its = changetype<Move>(at).priority;
    best ^= (best ^ at) & ((priority - its) >> 31);
    priority -= (priority - its) & ((priority - its) >> 31);
  }
  for (let at: usize = 0; best !== first && at < step; at += 16) {
    const held = v128.load(first + at);
    v128.store(first + at, v128.load(best + at));
    v128.store(best + at, held);
  }
  return changetype<Move>(first);
}

/** Whether to leave a move for later, because another thread is searching it. */
// @inline
function defers(search: Search, frame: SearchFrame, move: Move): bool {
  if (!ASC_FEATURE_THREADS || !search.isShared || frame.untried === frame.moves || move.priority === DEFERRED)
    return false;
  if (load<u32>(search.busy + 4 * (move.hash & BUSY_MASK)) !== move.hash) return false;
  move.priority = DEFERRED;
  return true;
}

// @inline
function credit(search: Search, move: usize, amount: i32): void {
  const at = search.history + 4 * changetype<Move>(move).signature;
  store<i32>(at, max(-MAX_HISTORY, min(MAX_HISTORY, load<i32>(at) + amount)));
}

/** In the history table, each move that failed loses a point, and the move that succeeded gains them all. */
// @inline
function learn(search: Search, frame: SearchFrame): void {
  const last = frame.untried - search.moveBytes;
  let failed = 0;
  for (let at = frame.moves; at < last; at += search.moveBytes, failed++) credit(search, at, -1);
  if (failed > 0) credit(search, last, failed);
}

/** The address of the byte in `Search.tabled` for the material of a state, or 0 if it has too many pieces. */
function tabledByte(search: Search, state: usize): usize {
  let hash = load<u64>(state + search.stateBytes - 8);
  let pieces: u32 = 0;
  for (let set = state; set < state + search.pieceBytes; set += search.setBytes) {
    for (let word = set; word < set + search.setBytes; word += 8) pieces += <u32>popcnt(load<u64>(word));
    if (pieces > search.tabledPieces) return 0;
    hash = (hash + pieces) * 0x9e37_79b9_7f4a_7c15;
    hash ^= hash >> 29;
  }
  return search.tabled + <usize>(hash >> (64 - MATERIAL_BITS));
}

// @inline
function isTabled(search: Search, state: usize): bool {
  const byte = search.tabled === 0 ? 0 : tabledByte(search, state);
  return byte !== 0 && load<u8>(byte) !== 0;
}

/** Pops the frames that another thread has answered meanwhile, and returns the utility of the one nearest the root. */
function catchUp(search: Search, stack: ThreadStack): i32 {
  let utility = PENDING;
  for (let frame = stack.top; frame !== stack.base; frame = frame.parent) {
    const found = frame.entry.hash === 0 ? PENDING : answerIn(probe(search, frame.entry), frame.beta);
    if (found === PENDING) continue;
    utility = found;
    zone = foundZone;
    stack.top = frame.parent;
  }
  return utility;
}

function advanceStack(search: Search, stack: ThreadStack, budget: u32): void {
  let utility = stack.asked !== 0 ? stack.answer : search.isShared ? catchUp(search, stack) : PENDING,
    frame = stack.top;
  const lastNode = stack.nodes + budget;
  if (stack.asked !== 0 && utility === PENDING) {
    // The caller has no value after all, so the move is tried again.
    store<u8>(tabledByte(search, stack.asked), 0);
    frame.untried -= search.moveBytes;
  }
  stack.asked = 0;
  setLimit(stack.limit);
  while (true) {
    // `utility` is that of the position after the last move that the frame has tried.
    while (utility !== PENDING) {
      if (frame === stack.base) {
        search.result = utility;
        return;
      }
      utility = backUp(utility);
      if (utility >= frame.beta) {
        if (search.history !== 0) learn(search, frame);
        noteSuccess(changetype<Move>(frame.untried - search.moveBytes));
      } else {
        noteFailure(search, frame, utility);
        if (frame.untried < frame.movesEnd) break;
        utility = min(frame.best, frame.upper);
        zone = frame.zone;
      }
      utility = conclude(search, stack, frame, utility);
      frame = frame.parent;
    }
    if (<i32>(stack.nodes - lastNode) >= 0) break;
    let move = pick(search, frame);
    while (defers(search, frame, move)) move = pick(search, frame);
    frame.untried += search.moveBytes;
    utility = move.hash === 0 ? PENDING : answerIn(probe(search, move), replyBeta(frame.beta));
    zone = foundZone;
    if (utility !== PENDING) continue;
    if (isTabled(search, move.state)) {
      stack.asked = move.state;
      break;
    }
    const child = changetype<SearchFrame>(frame.movesEnd);
    if ((utility = open(search, stack, child, frame, move)) !== PENDING) continue;
    if (ASC_FEATURE_THREADS && search.isShared)
      store<u32>(search.busy + 4 * (move.hash & BUSY_MASK), move.hash);
    frame = child;
  }
  stack.top = frame;
}

/** Continues the search on these stacks for `budget` nodes each, or until one has the result or needs a stored value. */
export function advance(begin: u32, end: u32, search: Search, budget: u32): void {
  for (let number = begin; number < end && search.result === PENDING; number++)
    advanceStack(search, changetype<ThreadStack>(search.stacks + STACK_STRUCT_BYTES * number), budget);
}

/** Sets a thread to ask whether the position that `root` reaches has a utility of at least `beta`. */
export function begin(search: Search, stack: ThreadStack, root: Move, beta: i32): void {
  const frame = stack.base,
    move = changetype<usize>(frame) + FRAME_BYTES;
  root.hash = hashOf(search, keyOf(root));
  memory.copy(move, changetype<usize>(root), search.moveBytes);
  // The inverse of `replyBeta`.
  frame.beta = 1 - beta + <i32>(beta > 1) - <i32>(beta < 0);
  frame.ply = 0;
  frame.moves = frame.untried = move;
  frame.movesEnd = move + search.moveBytes;
  stack.top = frame;
  stack.asked = 0;
  search.result = PENDING;
}
