// Values as numbers, in the order in which the player to move likes them:
//
//     −WIN, −WIN + 1, …    −1                  0         1                 …, WIN − 1, WIN
//     a loss in 0, 1, …    a loss, however     a draw    a win, however    a win in …, 1, 0
//                          slow                          slow
//
// A search never asks for a score, only whether it is at least some `beta`. So "a win within 9 plies" is one question, and
// needs no look beyond nine plies. What it learns are bounds that hold by whatever path the position is reached.
import { DRAW, type Value } from '../core/value.ts';

export const WIN = 2 ** 30;

export function scoreOf({ value, plies }: Value): number {
  return plies === null ? 0 : value === 'win' ? WIN - plies : plies - WIN;
}

export function valueOfScore(score: number): Value {
  return score === 0 ? DRAW : { value: score > 0 ? 'win' : 'loss', plies: WIN - Math.abs(score) };
}

/** The same value a ply earlier, for the same player. */
export function later(score: number): number {
  return Math.abs(score) > 1 ? score - Math.sign(score) : score;
}

/** `later(score)` is at least `beta` exactly if `score` is at least this. */
export function sooner(beta: number): number {
  return beta > 1 ? beta + 1 : beta < 0 ? beta - 1 : beta;
}

/** Bounds on a score, both included. */
export interface Bounds {
  lower: number;
  upper: number;
}

/** What they say of the outcome alone. */
export function withoutDistances({ lower, upper }: Bounds): Bounds {
  return { lower: lower < 0 ? 1 - WIN : Math.sign(lower), upper: upper > 0 ? WIN - 1 : Math.sign(upper) };
}

/** Answers one question after another, and remembers what it can between them. */
export interface BoundSearcher<P> {
  readonly nodes: number;
  /** The furthest that it can look. */
  readonly maxPlies: number;
  /** Text that changes with the meaning of what `save` returns. */
  readonly format: string;
  accepts?(position: P): boolean;
  /** Drops any question that is still open. The position is one that has a move. */
  ask(position: P, beta: number): void;
  /** A lower bound if the score is at least `beta`, and otherwise an upper bound. Undefined if so many nodes were too few. */
  advance(nodes: number): Promise<number | undefined>;
  /** The results that cost most. */
  save(): Uint8Array;
  restore(saved: Uint8Array): void;
  close(): void;
}
