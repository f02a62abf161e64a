// Solves one tier under a quiet limit, in rounds. After round t, each position holds its least distance to zeroing among
// the wins that end the game or leave the tier within t plies. That distance can fall in later rounds, as nearer resets turn
// out to win too. The round in which it first fits the limit, and the distance then, are the value's `plan`.
import { movesAgain } from '../../core/game.ts';
import { chooserSign, preferred, utilityOf } from '../../core/ordering.ts';
import { afterReset, heldValue, resetTest, withPlan } from '../../core/quiet-limit.ts';
import { allocateSymbols, type TierValues } from '../../core/space.ts';
import { backUp, DRAW, makeValue, type Value, type WinningPlan } from '../../core/value.ts';
import { DigraphBuilder, reversed, type Digraph } from '../../graph/digraph.ts';
import type { Task } from '../engine.ts';
import { linkTo } from './retrograde.ts';
import { indexIn, requireRoomForMoves, valueIn } from './scan.ts';

const POSITIONS_PER_TICK = 1024;
/** The share of the time that goes into the scan. */
const SCAN_SHARE = 0.8;

/** The kinds of index: a hole or a repeat, a position whose player to move chooses, and one whose opponent does. */
const [NOTHING, OPEN, DICTATED] = [0, 1, 2];

interface MoveScan {
  readonly kinds: Uint8Array;
  /** The moves inside the tier, as links. */
  readonly quiet: Digraph;
  readonly resetting: Digraph;
  /** The value of a finished position, or else that of the best move out of the tier. */
  readonly exits: readonly (Value | undefined)[];
  /** For a repeat, 1 + the canonical index of its class. */
  readonly originals: Uint32Array;
}

/**
 * Makes a function that returns one shared object for equal values, so that an array of values takes only a pointer for
 * each.
 */
function makePool(): (value: Value) => Value {
  const pool = new Map<number, Value>();
  return (value) => pool.get(utilityOf(value)) ?? (pool.set(utilityOf(value), value), value);
}

async function scan<P>(task: Task<P>, limit: number): Promise<MoveScan> {
  const { game, space, tier, tick } = task;
  const { size } = tier;
  const dependencies = new Map(tier.dependencies().map((other) => [other, task.valuesOf(other)]));
  const resets = resetTest(game);
  const pooled = makePool();
  const kinds = new Uint8Array(size);
  const originals = new Uint32Array(size);
  const quiet = new DigraphBuilder(size);
  const resetting = new DigraphBuilder(size);

  function visit(index: number, position: P): Value | undefined {
    const moves = game.moves(position);
    const sign = moves.length > 0 ? chooserSign(game, position) : 1;
    kinds[index] = sign < 0 ? DICTATED : OPEN;
    let best = moves.length === 0 ? makeValue(game.ending(position).outcome, 0) : undefined;
    for (const next of moves) {
      const again = movesAgain(game, position, next);
      const isReset = resets(position, next);
      const evident = space.evident?.(next);
      const nextTier = evident ? undefined : space.tierOf(next);
      if (nextTier === tier) {
        (isReset ? resetting : quiet).add(linkTo(indexIn(game, tier, next), again));
        continue;
      }
      const reached = evident ?? valueIn(task, dependencies, nextTier, next);
      const value = backUp(isReset ? afterReset(reached, limit) : reached, again);
      best = preferred(best, value, sign);
    }
    return best && pooled(best);
  }

  const exits = Array<Value | undefined>(size);
  for (let index = 0; index < size; index++) {
    if (index % POSITIONS_PER_TICK === 0) await tick((SCAN_SHARE * index) / size);
    requireRoomForMoves(task, quiet.arcs + resetting.arcs);
    const position = tier.positionAt(index);
    if (position !== undefined) {
      const canonical = indexIn(game, tier, position);
      if (canonical === index) exits[index] = visit(index, position);
      else originals[index] = 1 + canonical;
    }
    quiet.endVertex();
    resetting.endVertex();
  }
  return { kinds, quiet: quiet.finish(), resetting: resetting.finish(), exits, originals };
}

/** The best move, given the values so far. */
function bestAt(
  { kinds, quiet, resetting, exits }: MoveScan,
  index: number,
  values: readonly Value[],
  limit: number,
): Value {
  const sign = kinds[index] === DICTATED ? -1 : 1;
  let best = exits[index];
  for (const moves of [quiet, resetting]) {
    for (let arc = moves.starts[index]; arc < moves.starts[index + 1]; arc++) {
      const reached = values[moves.targets[arc] >>> 1];
      const value = backUp(
        moves === quiet ? reached : afterReset(reached, limit),
        (moves.targets[arc] & 1) === 1,
      );
      best = preferred(best, value, sign);
    }
  }
  return heldValue(best!, limit);
}

export async function solveUnderLimit<P>(task: Task<P>, limit: number): Promise<TierValues> {
  const scanned = await scan(task, limit);
  const { kinds, originals } = scanned;
  const parents = [scanned.quiet, scanned.resetting].map((moves) => reversed(moves, moves.size, 1));
  const values = Array<Value>(kinds.length).fill(DRAW);
  const pooled = makePool();
  /**
   * Two words for each index, which hold its value's `plan`: 1 + the round in which it first fitted the limit, and its
   * distance then.
   */
  const plans = new Uint32Array(2 * kinds.length);
  /** For each index, 1 + the last round in which it was queued, so that no round queues it twice. */
  const queuedIn = new Uint32Array(kinds.length);
  let due = [...kinds.keys()].filter((index) => kinds[index] !== NOTHING);
  for (let round = 0; due.length > 0; round++) {
    const next: number[] = [];
    const found: Value[] = [];
    for (const index of due) {
      if (found.length % POSITIONS_PER_TICK === 0) await task.tick(SCAN_SHARE);
      found.push(pooled(bestAt(scanned, index, values, limit)));
    }
    const enqueue = (index: number): void => {
      if (queuedIn[index] > round) return;
      queuedIn[index] = round + 1;
      next.push(index);
    };
    due.forEach((index, i) => {
      const { plies } = found[i];
      const fits = plies !== null && plies <= limit;
      if (fits && plies > round) return enqueue(index);
      if (utilityOf(found[i]) === utilityOf(values[index])) return;
      values[index] = found[i];
      if (fits && plans[2 * index] === 0) plans.set([1 + round, plies], 2 * index);
      for (const { starts, targets } of parents)
        for (let arc = starts[index]; arc < starts[index + 1]; arc++) enqueue(targets[arc] >>> 1);
    });
    due = next;
  }
  const palette: (Value | undefined)[] = [undefined];
  const places = new Map<string, number>();
  const wide = Uint32Array.from(originals, (original, at) => {
    const index = original === 0 ? at : original - 1;
    if (kinds[index] === NOTHING) return 0;
    const plan: WinningPlan = { plies: plans[2 * index] - 1, quiet: plans[2 * index + 1] };
    const value =
      plan.plies < 0 || task.game.resetsAreFinal || task.tier.resetsAreFinal
        ? values[index]
        : withPlan(values[index], plan);
    const name = `${utilityOf(value)} ${value.plan?.plies} ${value.plan?.quiet}`;
    if (!places.has(name)) places.set(name, palette.push(value) - 1);
    return places.get(name)!;
  });
  const symbols = allocateSymbols(palette.length, wide.length);
  symbols.set(wide);
  return { palette, symbols };
}
