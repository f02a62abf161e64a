// The first symbol of each position: from its endings, its best exit, or the number of its moves.
import {
  BLOCK_ENTRIES,
  LANES,
  LayerTables,
  MOVER_JOINS,
  PATTERN_BYTES,
  PatternMasks,
  ShardMemory,
  bitAt,
} from './layout';
import {
  Row,
  blockSteps,
  enterRow,
  fits,
  inMills,
  joins,
  listToggles,
  listUnmoves,
  pointsOf,
  subsetAt,
  subsetOf,
  stepsAt,
  stepsOf,
} from './row';
import { rankOf } from './subsets';
import { listBytes } from './transpose';

/** The symbol of a position that has one move left to refute is one more than this. */
export const NO_MOVES_LEFT: u32 = 1;

// @inline
function raise(exit: usize, symbol: u32): void {
  // A vector instruction has no branch to mispredict.
  v128.store8_lane(exit, i8x16.max_u(v128.load8_splat(exit), i8x16.splat(<i8>symbol)), 0);
}

/** Raises the exits before a step onto a token that is not `barred`. They lie `lanes` bytes apart, and `list` is memory to work in. */
// @inline
function raiseBySteps(
  layer: LayerTables,
  row: Row,
  subset: u64,
  tokens: u64,
  barred: u64,
  symbol: u32,
  exits: usize,
  lanes: u32,
  list: usize,
): void {
  for (let at = list, end = listUnmoves(layer, row, subset, tokens, barred, list); at < end; at += 4)
    raise(exits + lanes * load<u32>(at), symbol);
}

/** Raises the exits before one successor: by `capture` where the move completes a mill, and otherwise by `quiet`. */
// @inline
function raiseBefore(
  layer: LayerTables,
  row: Row,
  entry: u32,
  quiet: u32,
  capture: u32,
  exits: usize,
  lanes: u32,
  list: usize,
): void {
  const left = layer.left,
    subset = subsetAt(left, entry),
    tokens = pointsOf(layer, row, subset),
    milled = inMills(layer, tokens);
  if (layer.drops === 0) {
    if (capture !== 0) raiseBySteps(layer, row, subset, tokens, tokens ^ milled, capture, exits, lanes, list);
    if (quiet !== 0) raiseBySteps(layer, row, subset, tokens, milled, quiet, exits, lanes, list);
    return;
  }
  const drops = load<u64>(layer.drops);
  for (
    let rest = tokens, at = left.smaller + 4 * left.tokens * entry;
    rest !== 0;
    rest &= rest - 1, at += 4
  ) {
    const symbol = quiet ^ ((quiet ^ capture) & (0 - ((<u32>(milled >> ctz(rest))) & 1)));
    raise(exits + lanes * load<u32>(at), symbol & (0 - ((<u32>(drops >> ctz(rest))) & 1)));
  }
}

/** Whether every quiet successor without a mill comes from a drop of any of its tokens. */
// @inline
function dropsAnywhere(layer: LayerTables): bool {
  return layer.drops !== 0 && ~load<u64>(layer.drops) === 0;
}

/** Raises the exits before the successors of one row that `raiseByDrops` cannot handle, and clears those in `quiet`. Either address may be 0. */
function raiseInRow(
  layer: LayerTables,
  row: Row,
  quiet: usize,
  captures: usize,
  exits: usize,
  lanes: u32,
  list: usize,
): void {
  const count = layer.left.count;
  let end = list;
  if (quiet !== 0 && !dropsAnywhere(layer))
    for (let entry: u32 = 0; entry < count; entry++, end += 4) store<u32>(end, entry);
  else if (captures !== 0) end = listBytes(captures, 0, count, 0, false, list);
  listToggles(layer, row);
  for (let at = list; at < end; at += 4) {
    const entry = load<u32>(at);
    raiseBefore(
      layer,
      row,
      entry,
      quiet && load<u8>(quiet + LANES * entry),
      captures && load<u8>(captures + entry),
      exits,
      lanes,
      end,
    );
    if (quiet !== 0) store<u8>(quiet + LANES * entry, 0);
  }
}

/** Takes all the exits of a shard's row, as far as `raiseInRow` can. Steps that are exits are left blocked. */
function raiseExits(shard: ShardMemory, row: Row, number: u32, exits: usize, lanes: u32, list: usize): void {
  const layer = shard.layer,
    lane = number % LANES,
    inLanes = (number - lane) * layer.left.count + lane,
    quiet = shard.quiet && shard.quiet + inLanes,
    captures = shard.captures && shard.captures + number * layer.left.count;
  if (shard.resets === 0) {
    if ((quiet | captures) !== 0) raiseInRow(layer, row, quiet, captures, exits, lanes, list);
    return;
  }
  raiseInRow(layer, row, 0, captures, exits, lanes, list);
  blockSteps(layer, row, false);
  raiseInRow(layer, row, shard.resets + inLanes, 0, exits, lanes, list);
  blockSteps(layer, row, true);
  raiseInRow(layer, row, quiet, 0, exits, lanes, list);
}

/** Raises the exits of `LANES` rows at once, by every drop. */
function raiseByDrops(layer: LayerTables, quiet: usize, exits: usize): void {
  const left = layer.left,
    step = 4 * left.tokens;
  for (let at = left.smaller, last = quiet + LANES * left.count; quiet < last; quiet += LANES) {
    const symbols = v128.load(quiet);
    for (const end = at + step; at < end; at += 4) {
      const exit = exits + LANES * load<u32>(at);
      v128.store(exit, i8x16.max_u(v128.load(exit), symbols));
    }
  }
}

function markConnections(layer: LayerTables, row: Row, ends: PatternMasks, symbols: usize): void {
  const own = layer.own,
    from = ends.mover,
    to = ends.opponent;
  if (ends.joiner !== MOVER_JOINS) {
    if (joins(layer, row.taken, from, to)) memory.fill(symbols, <u8>ends.symbol, own.count);
  } else if (joins(layer, row.free, from, to)) {
    for (let entry: u32 = 0; entry < own.count; entry++)
      if (joins(layer, pointsOf(layer, row, subsetAt(own, entry)), from, to))
        store<u8>(symbols + entry, ends.symbol);
  }
}

function markEndings(layer: LayerTables, row: Row, symbols: usize): void {
  const own = layer.own;
  for (let at = layer.endings; at < layer.endingsEnd; at += PATTERN_BYTES) {
    const pattern = changetype<PatternMasks>(at),
      symbol = <u8>pattern.symbol;
    if (pattern.joiner !== 0) {
      markConnections(layer, row, pattern, symbols);
      continue;
    }
    if ((pattern.mover & row.taken) !== 0 || !fits(pattern, pattern.mover, row.taken)) continue;
    if (<u32>popcnt(pattern.mover) === own.tokens)
      store<u8>(symbols + rankOf(own, subsetOf(layer, pattern.mover, row.free)), symbol);
    else if ((pattern.mover | pattern.empty) === 0) memory.fill(symbols, symbol, own.count);
    else
      for (let entry: u32 = 0; entry < own.count; entry++)
        if (fits(pattern, pointsOf(layer, row, subsetAt(own, entry)), row.taken))
          store<u8>(symbols + entry, symbol);
  }
}

/** The least symbol above `symbol` in a block. Reading past the row's end can only make it too low, which costs a scan. */
export function leastAbove(block: usize, symbol: u32): u32 {
  const floor = i8x16.splat(<i8>(symbol + 1));
  let least = i8x16.splat(-1);
  for (let at = block; at < block + BLOCK_ENTRIES; at += 16)
    least = i8x16.min_u(least, i8x16.sub(v128.load(at), floor));
  least = i8x16.min_u(least, i64x2.shuffle(least, least, 1, 0));
  least = i8x16.min_u(least, i64x2.shr_u(least, 32));
  least = i8x16.min_u(least, i64x2.shr_u(least, 16));
  least = i8x16.min_u(least, i64x2.shr_u(least, 8));
  return min<u32>(255, <u32>i8x16.extract_lane_u(least, 0) + symbol + 1);
}

/**
 * Adds to `counts` the steps of one word, of which none has patterns. The sets with a highest place s are those of one token
 * fewer below s, which come first in their own order. So `lower` is built up token by token, each set from one before it.
 */
function countPlainSteps(layer: LayerTables, row: Row, word: u32, counts: usize, lower: usize): void {
  const own = layer.own,
    tokens = own.tokens,
    places = <u32>popcnt(row.free),
    unblocked = i64x2.splat(~row.blocked(word));
  v128.store(lower, i64x2.splat(0));
  for (let token: u32 = 0; token < tokens; token++) {
    for (let place = places - tokens + token; <i32>place >= <i32>token; place--) {
      const steps = v128.and(stepsAt(layer, word, pointsOf(layer, row, bitAt(place))), unblocked),
        first = load<u32>(own.choose + 256 * token + 4 * place),
        length = token === 0 ? 1 : load<u32>(own.choose + 256 * (token - 1) + 4 * place);
      if (token + 1 < tokens) {
        for (let at = lower + 16 * length; at > lower;)
          v128.store((at -= 16) + 16 * first, v128.or(v128.load(at), steps));
        continue;
      }
      for (let at = lower, count = counts + first, end = count + length; count < end; at += 16, count++) {
        const both = v128.or(v128.load(at), steps);
        store<u8>(
          count,
          load<u8>(count) + <u32>popcnt(i64x2.extract_lane(both, 0) & ~i64x2.extract_lane(both, 1)),
        );
      }
    }
  }
}

/** Writes how many moves each entry has. `free` is memory to work in. */
function countMoves(layer: LayerTables, row: Row, counts: usize, free: usize): void {
  const own = layer.own;
  memory.fill(counts, 0, own.count);
  for (let word: u32 = 0; word < layer.stepWords; word++) {
    if (load<u64>(layer.conditional + 8 * word) === 0) countPlainSteps(layer, row, word, counts, free);
    else
      for (let at = counts, set = own.sets, end = counts + own.count; at < end; at++, set += 8)
        store<u8>(
          at,
          load<u8>(at) + <u32>popcnt(stepsOf(layer, row, word, pointsOf(layer, row, load<u64>(set)), false)),
        );
  }
}

/**
 * Gives some rows of a tier with cycles their first symbols. `ofExits` translates the symbol of an exit into one of this tier,
 * and 0 into that of a stuck position. `lastCounter` is the greatest symbol that counts moves.
 */
export function openRows(begin: u32, end: u32, shard: ShardMemory, ofExits: usize, lastCounter: u32): void {
  const layer = shard.layer,
    own = layer.own,
    blocks = own.pitch / BLOCK_ENTRIES;
  for (let number = begin; number < end; number++) {
    const row = enterRow(layer, layer.opponents, shard.firstRow + number),
      exits = row.spare,
      counts = exits + own.pitch,
      list = counts + own.pitch,
      symbols = shard.symbols + number * own.count;
    memory.fill(exits, 0, own.count);
    raiseExits(shard, row, number, exits, 1, list);
    countMoves(layer, row, counts, list);
    for (let at = counts; at < list; at += 16) {
      const moves = v128.load(at),
        counters = i8x16.add(moves, i8x16.splat(<i8>NO_MOVES_LEFT));
      v128.store(
        at,
        v128.bitselect(i8x16.splat(load<u8>(ofExits)), counters, i8x16.eq(moves, i8x16.splat(0))),
      );
    }
    memory.copy(symbols, counts, own.count);
    for (let at = list, last = listBytes(exits, 0, own.count, 0, false, list); at < last; at += 4)
      store<u8>(symbols + load<u32>(at), load<u8>(ofExits + load<u8>(exits + load<u32>(at))));
    markEndings(layer, row, symbols);
    for (let block: u32 = 0; block < blocks; block++)
      store<u8>(
        shard.pending + number * blocks + block,
        leastAbove(symbols + block * BLOCK_ENTRIES, lastCounter),
      );
  }
}

/** Solves some groups of `LANES` rows in a tier without cycles. `ofExits` is as for `openRows`. */
export function solveGroups(begin: u32, end: u32, shard: ShardMemory, ofExits: usize): void {
  const layer = shard.layer,
    count = layer.own.count,
    successors = layer.left.count;
  for (let first = LANES * begin; first < LANES * end; first += LANES) {
    const lanes = min(LANES, shard.rows - first),
      exits = enterRow(layer, layer.opponents, shard.firstRow + first).spare,
      quiet = shard.quiet && shard.quiet + first * successors;
    memory.fill(exits, 0, LANES * count);
    for (let lane: u32 = 0; lane < lanes; lane++) {
      const row = enterRow(layer, layer.opponents, shard.firstRow + first + lane);
      raiseExits(shard, row, first + lane, exits + lane, LANES, exits + LANES * count);
    }
    if (quiet !== 0 && dropsAnywhere(layer)) raiseByDrops(layer, quiet, exits);
    for (let lane: u32 = 0; lane < lanes; lane++) {
      const symbols = shard.symbols + (first + lane) * count;
      for (let entry: u32 = 0; entry < count; entry++)
        store<u8>(symbols + entry, load<u8>(ofExits + load<u8>(exits + LANES * entry + lane)));
      markEndings(layer, enterRow(layer, layer.opponents, shard.firstRow + first + lane), symbols);
    }
  }
}
