// Counting retrograde analysis of one tier. Each position counts its moves that are not yet known to be
// bad for whoever chooses there. Positions are decided in order of distance, so the first good move found
// is the quickest, and the last bad move is the slowest.
import { movesAgain, type Game } from '../../core/game.ts';
import { compareValues } from '../../core/ordering.ts';
import type { TierValues } from '../../core/space.ts';
import { DRAW, type Outcome, type Value } from '../../core/value.ts';
import type { Digraph } from '../../graph/digraph.ts';
import { compactValues, type Task } from '../engine.ts';

/** The state of an index is `HOLE`, `OPEN`, or for a decided position `DECIDED + 2 * plies`, plus 1 for a win. */
const [HOLE, OPEN, DECIDED] = [0, 1, 2];
/** A position's best exit is one of these two, or else the decided state that it would give the position. */
const [NO_EXIT, DRAWING_EXIT] = [0, 1];
const POSITIONS_PER_TICK = 2048;

const stateOf = (wins: boolean, plies: number): number => DECIDED + 2 * plies + (wins ? 1 : 0);
const pliesOf = (state: number): number => (state - DECIDED) >>> 1;

/** The value of a state. It serves for an exit too, since `DRAWING_EXIT` equals `OPEN`. */
function valueOf(state: number): Value | undefined {
  if (state < DECIDED) return state === HOLE ? undefined : DRAW;
  return { value: state & 1 ? 'win' : 'loss', plies: pliesOf(state) };
}

export class Retrograde {
  readonly #states: Uint32Array;
  readonly #movesLeft: Uint32Array;
  /** 1 where the opponent chooses the move, and so wants the player to move to lose. */
  readonly #dictated: Uint8Array;
  /** For each position, its best move out of the tier. All its exits together count as one move in `#movesLeft`. */
  readonly #exits: Uint32Array;
  /** The decided positions, in order of distance. */
  readonly #queue: Uint32Array;
  #queued = 0;

  constructor(size: number) {
    this.#states = new Uint32Array(size);
    this.#movesLeft = new Uint32Array(size);
    this.#dictated = new Uint8Array(size);
    this.#exits = new Uint32Array(size);
    this.#queue = new Uint32Array(size);
  }

  addFinished(index: number, outcome: Outcome): void {
    if (outcome === 'draw') this.#states[index] = OPEN;
    else this.#decide(index, stateOf(outcome === 'win', 0));
  }

  addOpen(index: number, isDictated: boolean): void {
    this.#states[index] = OPEN;
    this.#dictated[index] = isDictated ? 1 : 0;
  }

  addInnerMoves(index: number, count: number): void {
    this.#movesLeft[index] += count;
  }

  /** A move of an open position to a value in another tier. */
  addExit(index: number, { value, plies }: Value, again: boolean): void {
    const exit = plies === null ? DRAWING_EXIT : stateOf((value === 'win') === again, plies + 1);
    const best = this.#exits[index];
    if (best === NO_EXIT) this.#movesLeft[index]++;
    const sign = this.#dictated[index] ? -1 : 1;
    if (best === NO_EXIT || sign * compareValues(valueOf(exit)!, valueOf(best)!) < 0)
      this.#exits[index] = exit;
  }

  /** `tick` is given the share of positions that are decided. */
  async propagate(parents: Parents, tick: (fraction: number) => Promise<void>): Promise<void> {
    const exits = this.#sortExits();
    let head = 0;
    let nextExit = 0;
    let state = 0;
    const tellParent = (link: number): void =>
      this.#resolveMove(link >>> 1, (link & 1 ? state : state ^ 1) + 2);
    for (let steps = 0; head < this.#queued || nextExit < exits.length; steps++) {
      if (steps % POSITIONS_PER_TICK === 0) await tick(head / this.#states.length);
      const exit = nextExit < exits.length ? this.#exits[exits[nextExit]] : NO_EXIT;
      state = head < this.#queued ? this.#states[this.#queue[head]] : HOLE;
      const isExitNext = exit !== NO_EXIT && (state === HOLE || pliesOf(exit) <= pliesOf(state));
      if (isExitNext) this.#resolveMove(exits[nextExit++], exit);
      else parents(this.#queue[head++], tellParent);
    }
  }

  /** What is still open is drawn. Indexes that were never added are holes. */
  values(): TierValues {
    const deepest = this.#queued === 0 ? OPEN : this.#states[this.#queue[this.#queued - 1]] | 1;
    return compactValues(this.#states, deepest + 1, valueOf);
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

  /** The positions whose exit is decided, in order of its distance. */
  #sortExits(): Uint32Array {
    const exits = this.#exits;
    const starts = new Uint32Array(exits.reduce((most, exit) => Math.max(most, exit), 0) + 2);
    for (let index = 0; index < exits.length; index++)
      if (exits[index] >= DECIDED) starts[exits[index] + 1]++;
    for (let exit = 1; exit < starts.length; exit++) starts[exit] += starts[exit - 1];
    const sorted = new Uint32Array(starts[starts.length - 1]);
    for (let index = 0; index < exits.length; index++) {
      if (exits[index] >= DECIDED) sorted[starts[exits[index]]++] = index;
    }
    return sorted;
  }
}

// The parents of a position within its tier, from the remembered moves or from the game's un-moves.

/** Calls `visit` with a link to each parent of a position. */
export type Parents = (child: number, visit: (link: number) => void) => void;

/** Grundy values need every move in memory, forward and backward, so there un-moves would save nothing. */
export function usesUnmoves<P>(game: Game<P>): boolean {
  return game.unmoves !== undefined && !game.normalPlay;
}

/**
 * Removes repeated links. Under symmetry, a parent may have more moves to a class than the class has un-moves to the
 * parent, so with un-moves each link is counted once.
 */
export function distinct(links: number[]): number[] {
  return links.length > 40 ? [...new Set(links)] : links.filter((link, at) => links.indexOf(link) === at);
}

export function rememberedParents({ starts, targets }: Digraph): Parents {
  return (child, visit) => {
    for (let arc = starts[child]; arc < starts[child + 1]; arc++) visit(targets[arc]);
  };
}

export function parentsByUnmoves<P>({ game, space, tier }: Task<P>): Parents {
  return (child, visit) => {
    const position = tier.positionAt(child)!;
    const links: number[] = [];
    for (const before of game.unmoves!(position)) {
      if (space.tierOf(before) !== tier) continue;
      links.push(linkTo(tier.indexOf(before), movesAgain(game, before, position)));
    }
    for (const link of distinct(links)) visit(link);
  };
}

/** A *link* is a move in one number: twice the index at its other end, plus 1 if the same player is to move at both ends. */
export function linkTo(index: number, again: boolean): number {
  return 2 * index + (again ? 1 : 0);
}
