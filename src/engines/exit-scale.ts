// Numbers the values that moves out of a tier can have, in the order of core/ordering.ts. A kernel then finds the best of
// several such moves with a byte-wide `max`.
import { utilityOf } from '../core/ordering.ts';
import type { TierValues } from '../core/space.ts';
import { DRAW, backUp, type Value } from '../core/value.ts';
import type { RulesTier } from '../spaces/tokens/space.ts';
import { isDictated } from '../spaces/tokens/steps.ts';

/**
 * The symbols that every tier has while it is solved. `overlap` marks a cell of a matrix whose two sets share a point. Such a
 * cell has no index, so the symbols of the result are each one less than these.
 */
export const SYMBOLS = { overlap: 0, impossible: 1, draw: 2, loss: 3, win: 4 } as const;
export const FIXED_PALETTE: readonly (Value | undefined)[] = [
  undefined,
  undefined,
  DRAW,
  { value: 'loss', plies: 0 },
  { value: 'win', plies: 0 },
];
export const LAST_SYMBOL = 255;

/** The values that moves out of a tier can have, as symbols from the worst to the best for whoever chooses. */
export class ExitScale {
  readonly palette: readonly (Value | undefined)[];
  /** Whether a byte tells apart these values, and those of each destination. */
  readonly fitsInBytes: boolean;
  readonly #symbolOfUtility: Map<number, number>;

  constructor(destinations: readonly Pick<TierValues, 'palette'>[], opponentChooses: boolean) {
    const reached = destinations.flatMap(({ palette }) => palette.filter((value) => value !== undefined));
    const distinct = new Map(reached.map((value) => [utilityOf(backUp(value)), backUp(value)]));
    const utilities = [...distinct.keys()].sort((a, b) => (opponentChooses ? b - a : a - b));
    this.palette = [...FIXED_PALETTE, ...utilities.map((one) => distinct.get(one))];
    this.fitsInBytes =
      this.palette.length <= LAST_SYMBOL &&
      destinations.every(({ palette }) => palette.length <= LAST_SYMBOL + 1);
    this.#symbolOfUtility = new Map(utilities.map((one, i) => [one, FIXED_PALETTE.length + i]));
  }

  static of({ space, parts }: RulesTier, destinations: readonly Pick<TierValues, 'palette'>[]): ExitScale {
    const { side, moverHand } = parts[0].layer;
    return new ExitScale(destinations, isDictated(space.rules, side, moverHand));
  }

  has(value: Value): boolean {
    return this.#symbolOfUtility.has(utilityOf(value));
  }

  /** In a tier that is not dictated, the greatest symbol that is no better than a value; 0 if there is none. */
  atMost(value: Value): number {
    let greatest = 0;
    for (const [other, symbol] of this.#symbolOfUtility) if (other <= utilityOf(value)) greatest = symbol;
    return greatest;
  }

  /** For each symbol of a destination, the symbol of a move into it. */
  translation({ palette }: Pick<TierValues, 'palette'>): Uint8Array {
    return Uint8Array.from(palette, (value) =>
      value ? this.#symbolOfUtility.get(utilityOf(backUp(value)))! : 0,
    );
  }
}
