// Counting retrograde analysis of one tier. Each position counts its moves that are not yet known to be
// bad for whoever chooses there. Positions are decided in order of distance, so the first good move found
// is the quickest, and the last bad move is the slowest.
import { movesAgain } from '../../core/game.ts';
import { allocateSymbols, type TierValues } from '../../core/space.ts';
import { DRAW, type Value } from '../../core/value.ts';
import type { Task } from '../engine.ts';
import { Parents } from './parents.ts';

/** A state is one of the first three, or a decided value: `DECIDED + 2 * plies`, plus 1 for a win. */
const [HOLE, OPEN, REPEAT, DECIDED] = [0, 1, 2, 4];
const POSITIONS_PER_CHECKPOINT = 4096;

const stateOf = (wins: boolean, plies: number): number => DECIDED + 2 * plies + (wins ? 1 : 0);
const pliesOf = (state: number): number => (state - DECIDED) >>> 1;

class Retrograde<P> {
  readonly #task: Task<P>;
  readonly #states: Uint32Array;
  readonly #movesLeft: Uint32Array;
  /** 1 where the opponent chooses the move, and so wants the player to move to lose. */
  readonly #dictated: Uint8Array;
  /** The decided state that the best move out of the tier would give, or 0. */
  readonly #exits: Uint32Array;
  /** The decided positions, in order of distance. */
  readonly #queue: Uint32Array;
  readonly #parents: Parents<P>;
  #queued = 0;

  constructor(task: Task<P>) {
    const { size } = task.tier;
    this.#task = task;
    this.#states = new Uint32Array(size);
    this.#movesLeft = new Uint32Array(size);
    this.#dictated = new Uint8Array(size);
    this.#exits = new Uint32Array(size);
    this.#queue = new Uint32Array(size);
    this.#parents = new Parents(task);
  }

  #decide(index: number, state: number): void {
    this.#states[index] = state;
    this.#queue[this.#queued++] = index;
  }

  /** One move of a position has turned out to give it this state. */
  #resolveMove(index: number, state: number): void {
    if (this.#states[index] !== OPEN) return;
    const isGood = (state & 1) !== this.#dictated[index];
    if (isGood || --this.#movesLeft[index] === 0) this.#decide(index, state);
  }

  /** Decides a finished position. For any other, counts its moves, with all exits from the tier as one. */
  survey(index: number): void {
    const { game, space, tier, valuesOf } = this.#task;
    const position = tier.positionAt(index);
    if (position === undefined) return;
    this.#states[index] = tier.indexOf(position) === index ? OPEN : REPEAT;
    if (this.#states[index] === REPEAT) return;
    const moves = game.moves(position);
    if (moves.length === 0) {
      const { outcome } = game.ending(position);
      if (outcome !== 'draw') this.#decide(index, stateOf(outcome === 'win', 0));
      return;
    }
    const dictated = (this.#dictated[index] = game.dictated?.(position) ? 1 : 0);
    const inner: number[] = [];
    let [quickestGood, slowestBad, hasDrawingExit] = [Infinity, 0, false];
    for (const next of moves) {
      const again = movesAgain(game, position, next);
      const nextTier = space.tierOf(next)!;
      if (nextTier === tier) {
        inner.push(Parents.link(tier.indexOf(next), again));
        continue;
      }
      const { palette, symbols } = valuesOf(nextTier);
      const { value, plies } = palette[symbols[nextTier.indexOf(next)]]!;
      const state = plies === null ? 0 : stateOf((value === 'win') === again, plies + 1);
      if (state === 0) hasDrawingExit = true;
      else if ((state & 1) !== dictated) quickestGood = Math.min(quickestGood, state);
      else slowestBad = Math.max(slowestBad, state);
    }
    const exit = (this.#exits[index] =
      quickestGood < Infinity ? quickestGood : hasDrawingExit ? 0 : slowestBad);
    this.#movesLeft[index] = this.#parents.addMoves(index, inner) + (exit !== 0 || hasDrawingExit ? 1 : 0);
  }

  /** The positions that have an exit, in order of its distance. */
  #sortExits(): Uint32Array {
    const starts = new Uint32Array(this.#exits.reduce((most, exit) => Math.max(most, exit), 0) + 2);
    for (const exit of this.#exits) if (exit !== 0) starts[exit + 1]++;
    for (let exit = 1; exit < starts.length; exit++) starts[exit] += starts[exit - 1];
    const sorted = new Uint32Array(starts[starts.length - 1]);
    this.#exits.forEach((exit, index) => {
      if (exit !== 0) sorted[starts[exit]++] = index;
    });
    return sorted;
  }

  async propagate(): Promise<void> {
    const exits = this.#sortExits();
    let [head, nextExit] = [0, 0];
    for (let steps = 0; head < this.#queued || nextExit < exits.length; steps++) {
      if (steps % POSITIONS_PER_CHECKPOINT === 0)
        await this.#task.checkpoint(0.5 + (0.5 * head) / this.#states.length);
      const exit = nextExit < exits.length ? this.#exits[exits[nextExit]] : 0;
      const state = head < this.#queued ? this.#states[this.#queue[head]] : 0;
      if (exit !== 0 && (state === 0 || pliesOf(exit) <= pliesOf(state))) {
        this.#resolveMove(exits[nextExit++], exit);
        continue;
      }
      this.#parents.forEach(this.#queue[head++], (parent, again) => {
        this.#resolveMove(parent, again ? state + 2 : (state ^ 1) + 2);
      });
    }
  }

  values(): TierValues {
    const { tier } = this.#task;
    const palette: (Value | undefined)[] = [undefined, DRAW];
    const symbolOf = new Uint32Array(
      this.#queued ? (this.#states[this.#queue[this.#queued - 1]] | 1) + 1 : DECIDED,
    );
    symbolOf[OPEN] = 1;
    for (const index of this.#queue.subarray(0, this.#queued)) {
      const state = this.#states[index];
      symbolOf[state] ||= palette.push({ value: state & 1 ? 'win' : 'loss', plies: pliesOf(state) }) - 1;
    }
    const symbols = allocateSymbols(palette.length, tier.size);
    this.#states.forEach((state, index) => {
      if (state === HOLE) return;
      symbols[index] =
        symbolOf[state === REPEAT ? this.#states[tier.indexOf(tier.positionAt(index)!)] : state];
    });
    return { palette, symbols };
  }
}

export async function solveByCounting<P>(task: Task<P>): Promise<TierValues> {
  const retrograde = new Retrograde(task);
  const { size } = task.tier;
  for (let index = 0; index < size; index++) {
    if (index % POSITIONS_PER_CHECKPOINT === 0) await task.checkpoint((0.5 * index) / size);
    retrograde.survey(index);
  }
  await retrograde.propagate();
  return retrograde.values();
}
