// The rules as they apply within one row. A thread's scratch memory begins with this struct.
import {
  ClassTables,
  LayerTables,
  PATTERN_BYTES,
  PatternMasks,
  STEP_BYTES,
  Step,
  SubsetTables,
  bitAt,
  lowest,
  scratchOf,
} from './layout';
import { rankByTables, rankOf } from './subsets';

/** Where the struct's arrays lie within it: two words for each chunk, and then a set of steps. */
const CHUNKS: usize = 64;
const BLOCKED: usize = CHUNKS + 64;

@unmanaged
export class Row {
  /** The points of the set that names the row, and all the others. */
  taken: u64;
  free: u64;
  /** After `listToggles`: for each step that is not blocked, the bits of a subset at its two ends. */
  toggles: usize;
  /** The rest of the scratch memory. */
  spare: usize;

  /** The steps that begin or end on a taken point, and any that `blockSteps` adds. */
  @inline blocked(word: u32): u64 {
    return load<u64>(changetype<usize>(this) + 8 * word, BLOCKED);
  }
}

// @inline
function chunkOf(set: u64, first: u32): u32 {
  return (<u32>(set >> first)) & 255;
}

/** The steps that leave some points, and those that reach them. */
// @inline
export function stepsAt(layer: LayerTables, word: u32, points: u64): v128 {
  const width = layer.width,
    table = layer.stepsAt + 512 * width * word;
  let both = v128.or(
    v128.or(v128.load(table + 16 * chunkOf(points, 0)), v128.load(table + 16 * chunkOf(points, 8), 4096)),
    v128.load(table + 16 * chunkOf(points, 16), 8192),
  );
  for (let first: u32 = 24; first < width; first += 8)
    both = v128.or(both, v128.load(table + 512 * first + 16 * chunkOf(points, first)));
  return both;
}

export function enterRow(layer: LayerTables, classes: ClassTables, number: u32): Row {
  const address = scratchOf(layer),
    row = changetype<Row>(address),
    free = load<u64>(classes.representatives + 16 * number);
  row.taken = load<u64>(classes.images + 8 * classes.symmetries * number);
  row.free = free;
  for (let first: u32 = 0; first < layer.width; first += 8) {
    store<usize>(address + first, layer.bitTables + 256 * chunkOf(free, first), CHUNKS);
    store<u32>(address + first, <u32>popcnt(free & (bitAt(first) - 1)), CHUNKS + 4);
  }
  for (let word: u32 = 0; word < layer.stepWords; word++) {
    const steps = stepsAt(layer, word, row.taken);
    store<u64>(address + 8 * word, i64x2.extract_lane(steps, 0) | i64x2.extract_lane(steps, 1), BLOCKED);
  }
  row.toggles = address + BLOCKED + 8 * layer.stepWords;
  row.spare = (row.toggles + 512 * layer.stepWords + 63) & ~63;
  return row;
}

/** Blocks the steps that cannot be taken back, or else all the others, beside those that the row itself blocks. */
export function blockSteps(layer: LayerTables, row: Row, areOneWay: bool): void {
  for (let word: u32 = 0; word < layer.stepWords; word++) {
    const steps = stepsAt(layer, word, row.taken),
      oneWay = load<u64>(layer.oneWay + 8 * word),
      touching = <u64>(i64x2.extract_lane(steps, 0) | i64x2.extract_lane(steps, 1));
    store<u64>(changetype<usize>(row) + 8 * word, touching | (areOneWay ? oneWay : ~oneWay), BLOCKED);
  }
}

// @inline
function spreadChunk(row: Row, subset: u64, first: u32): u64 {
  const chunk = changetype<usize>(row) + first;
  return (<u64>load<u8>(load<usize>(chunk, CHUNKS) + chunkOf(subset, load<u32>(chunk, CHUNKS + 4)))) << first;
}

// @inline
export function subsetAt(subsets: SubsetTables, entry: u32): u64 {
  return load<u64>(subsets.sets + 8 * entry);
}

// @inline
export function pointsOf(layer: LayerTables, row: Row, subset: u64): u64 {
  let points = spreadChunk(row, subset, 0) | spreadChunk(row, subset, 8) | spreadChunk(row, subset, 16);
  for (let first: u32 = 24; first < layer.width; first += 8) points |= spreadChunk(row, subset, first);
  return points;
}

// @inline
function gatherChunk(table: usize, points: u64, free: u64, first: u32): u64 {
  const bits = <u64>load<u8>(table + 256 * chunkOf(free, first) + chunkOf(points, first), 65_536);
  return bits << popcnt(free & (bitAt(first) - 1));
}

/** Some points as a subset of the `free` ones. It is the inverse of `pointsOf`. */
// @inline
export function subsetOf(layer: LayerTables, points: u64, free: u64): u64 {
  const table = layer.bitTables;
  let subset =
    gatherChunk(table, points, free, 0) |
    gatherChunk(table, points, free, 8) |
    gatherChunk(table, points, free, 16);
  for (let first: u32 = 24; first < layer.width; first += 8)
    subset |= gatherChunk(table, points, free, first);
  return subset;
}

/** Those of these tokens that stand in a mill. */
// @inline
export function inMills(layer: LayerTables, tokens: u64): u64 {
  const table = layer.millsWithin;
  let mills =
    load<u64>(table + 8 * chunkOf(tokens, 0)) &
    load<u64>(table + 8 * chunkOf(tokens, 8), 2048) &
    load<u64>(table + 8 * chunkOf(tokens, 16), 4096);
  for (let first: u32 = 24; first < layer.width; first += 8)
    mills &= load<u64>(table + 256 * first + 8 * chunkOf(tokens, first));
  let milled: u64 = 0;
  for (; mills !== 0; mills &= mills - 1) milled |= load<u64>(layer.mills + 8 * lowest(mills));
  return milled;
}

// @inline
export function fits(pattern: PatternMasks, mover: u64, opponent: u64): bool {
  return (
    ((pattern.mover & ~mover) | (pattern.opponent & ~opponent) | (pattern.empty & (mover | opponent))) === 0
  );
}

/** Whether a chain of these tokens leads from one of the points `from` to one of the points `to`. */
export function joins(layer: LayerTables, tokens: u64, from: u64, to: u64): bool {
  if ((tokens & to) === 0) return false;
  for (let reached = tokens & from; reached !== 0;) {
    if ((reached & to) !== 0) return true;
    tokens ^= reached;
    let touched: u64 = 0;
    for (let first: u32 = 0; first < layer.width; first += 8)
      touched |= load<u64>(layer.neighbours + 256 * first + 8 * chunkOf(reached, first));
    reached = tokens & touched;
  }
  return false;
}

// @inline
export function stepAt(layer: LayerTables, word: u32, steps: u64): Step {
  return changetype<Step>(layer.steps + STEP_BYTES * (64 * word + lowest(steps)));
}

/** Those of these steps whose patterns hold. `tokens` are the mover's before the step, or else after it. */
function allowed(layer: LayerTables, row: Row, word: u32, steps: u64, tokens: u64, isAfter: bool): u64 {
  for (let rest = steps & load<u64>(layer.conditional + 8 * word); rest !== 0; rest &= rest - 1) {
    const step = stepAt(layer, word, rest),
      before = isAfter ? tokens ^ bitAt(step.from) ^ bitAt(step.to) : tokens;
    let pattern = step.patterns;
    while (pattern < step.patternsEnd && !fits(changetype<PatternMasks>(pattern), before, row.taken))
      pattern += PATTERN_BYTES;
    if (pattern === step.patternsEnd) steps ^= rest & (0 - rest);
  }
  return steps;
}

/** One word of the set of the steps that these tokens can take, or that can just have brought them here. */
// @inline
export function stepsOf(layer: LayerTables, row: Row, word: u32, tokens: u64, isAfter: bool): u64 {
  const both = stepsAt(layer, word, tokens),
    leaving = <u64>i64x2.extract_lane(both, 0),
    reaching = <u64>i64x2.extract_lane(both, 1);
  const steps = (isAfter ? reaching & ~leaving : leaving & ~reaching) & ~row.blocked(word);
  return (steps & load<u64>(layer.conditional + 8 * word)) === 0
    ? steps
    : allowed(layer, row, word, steps, tokens, isAfter);
}

export function listToggles(layer: LayerTables, row: Row): void {
  const free = row.free;
  for (let word: u32 = 0; word < layer.stepWords; word++) {
    for (
      let steps = i64x2.extract_lane(stepsAt(layer, word, free), 0) & ~row.blocked(word);
      steps !== 0;
      steps &= steps - 1
    ) {
      const step = stepAt(layer, word, steps),
        from = <u32>popcnt(free & (bitAt(step.from) - 1)),
        to = <u32>popcnt(free & (bitAt(step.to) - 1));
      store<u64>(row.toggles + 512 * word + 8 * lowest(steps), bitAt(from) | bitAt(to));
    }
  }
}

/** The entry after the first of some steps. If there is none the result is garbage, and the mask keeps the reads in bounds. */
// @inline
function toggled(own: SubsetTables, subset: u64, toggles: usize, steps: u64): u32 {
  return rankByTables(own, ((<u32>subset) ^ load<u32>(toggles + 8 * lowest(steps))) & 0x3ff_ffff);
}

/** Lists the entries from which a step leads to this one and does not end on one of the `barred` tokens. Returns the list's end. */
// @inline
export function listUnmoves(
  layer: LayerTables,
  row: Row,
  subset: u64,
  tokens: u64,
  barred: u64,
  list: usize,
): usize {
  const own = layer.own;
  for (let word: u32 = 0; word < layer.stepWords; word++) {
    let steps = stepsOf(layer, row, word, tokens, true);
    if (barred !== 0) steps &= ~i64x2.extract_lane(stepsAt(layer, word, barred), 1);
    const toggles = row.toggles + 512 * word;
    if (own.tabledPlaces === 0) {
      for (; steps !== 0; steps &= steps - 1, list += 4)
        store<u32>(list, rankOf(own, subset ^ load<u64>(toggles + 8 * lowest(steps))));
      continue;
    }
    // Four at a time, wanted or not, since the end of a short loop is hard to predict.
    const end = list + 4 * <u32>popcnt(steps);
    for (; list < end; list += 16) {
      store<u32>(list, toggled(own, subset, toggles, steps));
      store<u32>(list, toggled(own, subset, toggles, (steps &= steps - 1)), 4);
      store<u32>(list, toggled(own, subset, toggles, (steps &= steps - 1)), 8);
      store<u32>(list, toggled(own, subset, toggles, (steps &= steps - 1)), 12);
      steps &= steps - 1;
    }
    list = end;
  }
  return list;
}
