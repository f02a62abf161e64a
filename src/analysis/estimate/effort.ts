// How much thought a move gets.
import { between, checkArguments, SEEDS, whole } from '../../core/arguments.ts';

export const MAX_LEVEL = 6;
export const MAX_PLAYOUTS = 1e9;

/** With more than one of these, thought ends at whichever comes first. */
export interface Effort {
  /** From 1 to 6. Level n is 10ⁿ playouts a move. */
  readonly level?: number;
  /** For each move. With the same seed, the same playouts give the same game. */
  readonly playouts?: number;
  /** For each move. */
  readonly seconds?: number;
}

export function checkEffort(options: Effort & { readonly seed?: number }): void {
  checkArguments(options, {
    level: whole(1, MAX_LEVEL),
    playouts: whole(1, MAX_PLAYOUTS),
    seconds: between(0),
    seed: SEEDS,
  });
}

/** Undefined if the effort names no number of playouts. */
export function playoutsOf({ level, playouts }: Effort): number | undefined {
  return level === undefined ? playouts : Math.min(10 ** level, playouts ?? Infinity);
}
