// A search never asks for the utility of a position, only whether it is at least some `beta`. So "a win within 9 plies" is
// one question, and needs no look beyond nine plies. The answers are bounds, which hold by whatever path the position is reached.
import { WIN, valueOfUtility } from '../core/ordering.ts';
import { marginValue, type Value } from '../core/value.ts';

/** The utility of the same result for the same player, when it takes one more ply. */
export function later(utility: number): number {
  return Math.abs(utility) > 1 ? utility - Math.sign(utility) : utility;
}

/** `later(utility)` is at least `beta` exactly if `utility` is at least this. */
export function sooner(beta: number): number {
  return beta > 1 ? beta + 1 : beta < 0 ? beta - 1 : beta;
}

/** Bounds on a utility, both included. */
export interface Bounds {
  lower: number;
  upper: number;
  /** The utility is a margin. */
  readonly isMargin?: boolean;
}

/** A bound that is this far from 0 says nothing of a margin. */
export const NO_MARGIN = WIN / 2;

/** The value of a position whose bounds have met. */
export function valueWithin({ lower, isMargin }: Bounds): Value {
  return isMargin ? marginValue(lower) : valueOfUtility(lower);
}

/** A bound that names the winner counts as it is. Open outcomes go between the wins and the losses, nearer what they allow. */
function sortKeyOf({ lower, upper }: Bounds): number {
  return lower > 0 ? lower : upper < 0 ? upper : (Number(upper > 0) - 2 * Number(lower < 0)) / 4;
}

/** Sorts best first. For bounds that have met, this is the order of `compareValues`. */
export function compareBounds(a: Bounds, b: Bounds): number {
  return sortKeyOf(b) - sortKeyOf(a) || b.lower - a.lower;
}

/** What some bounds say of the outcome alone. */
export function withoutDistances({ lower, upper }: Bounds): Bounds {
  return { lower: lower < 0 ? 1 - WIN : Math.sign(lower), upper: upper > 0 ? WIN - 1 : Math.sign(upper) };
}

/** Answers one question after another, and remembers what it can between them. */
export interface BoundSearcher<P> {
  readonly nodes: number;
  /** The longest distance that it can be asked about. */
  readonly maxPlies: number;
  /** Text that changes with the meaning of what `save` returns. */
  readonly format: string;
  accepts?(position: P): boolean;
  /** Begins to ask whether the position's utility is at least `beta`, and drops any open question. The position must have a move. */
  ask(position: P, beta: number): void;
  /**
   * Searches up to so many more nodes. Returns a lower bound if the utility is at least `beta`, an upper bound if it is less,
   * and undefined if the question is still open.
   */
  advance(nodes: number): Promise<number | undefined>;
  /** The move by which a position's lower bound was proved, if it is still known. Following those never goes round. */
  witness?(position: P): P | undefined;
  /** The results that took the most work, as bytes for `restore`. */
  save(): Uint8Array;
  restore(saved: Uint8Array): void;
  close(): void;
}
