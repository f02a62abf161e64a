// Values as 16-bit numbers, in the order in which the player to move likes them:
//
//     0           1, 2, 3, …               32,768    …, 65,534, 65,535
//     unknown     a loss in 0, 1, 2, …     a draw    a win in …, 1, 0
import { DRAW, type Value } from '../core/value.ts';

export const MERITS = 2 ** 16;
const DRAWN = 32_768;
const WON = 65_535;
/** Two more plies still fit. */
export const MAX_MERIT_PLIES = 32_000;

export function meritOf({ value, plies }: Value): number {
  return plies === null ? DRAWN : value === 'win' ? WON - plies : 1 + plies;
}

export function valueOfMerit(merit: number): Value {
  return merit === DRAWN
    ? DRAW
    : merit > DRAWN
      ? { value: 'win', plies: WON - merit }
      : { value: 'loss', plies: merit - 1 };
}

/** A merit, and above it the Grundy value + 1. It is 0 for a value that cannot be put so. */
export function codeOf(value: Value): number {
  const { plies, grundy = -1, counter = 0 } = value;
  const fits = (plies ?? 0) <= MAX_MERIT_PLIES && typeof grundy === 'number' && counter === 0;
  return fits ? meritOf(value) + MERITS * (grundy + 1) : 0;
}

export function valueOfCode(code: number): Value {
  return { ...valueOfMerit(code % MERITS), ...(code >= MERITS && { grundy: (code >>> 16) - 1 }) };
}
