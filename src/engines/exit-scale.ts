// Values as bytes, so that a kernel finds the best of several moves with a byte-wide `max`.
import type { TierValues } from '../core/space.ts';
import { DRAW, backUp, merit, type Value } from '../core/value.ts';
import type { RulesTier } from '../spaces/tokens/space.ts';
import { isDictated } from '../spaces/tokens/steps.ts';

/** The working symbols that every tier has. A delivered symbol is one less, and an overlap has no index. */
export const SYMBOLS = { overlap: 0, impossible: 1, draw: 2, loss: 3, win: 4 } as const;
export const FIXED_PALETTE: readonly (Value | undefined)[] = [
  undefined,
  undefined,
  DRAW,
  { value: 'loss', plies: 0 },
  { value: 'win', plies: 0 },
];
/** As a limit on exits, this one means that none is above it. */
export const LAST_SYMBOL = 255;

/** The values that moves out of a tier can have, as symbols in ascending order of the chooser's liking. */
export class ExitScale {
  readonly palette: readonly (Value | undefined)[];
  /** Whether a byte tells apart these values, and those of each destination. */
  readonly fitsInBytes: boolean;
  readonly #symbolOfMerit: Map<number, number>;

  constructor(destinations: readonly Pick<TierValues, 'palette'>[], opponentChooses: boolean) {
    const reached = destinations.flatMap(({ palette }) => palette.filter((value) => value !== undefined));
    const distinct = new Map(reached.map((value) => [merit(backUp(value)), backUp(value)]));
    const merits = [...distinct.keys()].sort((a, b) => (opponentChooses ? b - a : a - b));
    this.palette = [...FIXED_PALETTE, ...merits.map((one) => distinct.get(one))];
    this.fitsInBytes =
      this.palette.length <= LAST_SYMBOL &&
      destinations.every(({ palette }) => palette.length <= LAST_SYMBOL + 1);
    this.#symbolOfMerit = new Map(merits.map((one, i) => [one, FIXED_PALETTE.length + i]));
  }

  static of({ space, parts }: RulesTier, destinations: readonly Pick<TierValues, 'palette'>[]): ExitScale {
    const { side, moverHand } = parts[0].layer;
    return new ExitScale(destinations, isDictated(space.rules, side, moverHand));
  }

  has(value: Value): boolean {
    return this.#symbolOfMerit.has(merit(value));
  }

  /** In a tier that is not dictated, the greatest symbol that is no better than a value; 0 if there is none. */
  atMost(value: Value): number {
    let greatest = 0;
    for (const [other, symbol] of this.#symbolOfMerit) if (other <= merit(value)) greatest = symbol;
    return greatest;
  }

  /** For each symbol of a destination, the symbol of a move into it. */
  translation({ palette }: Pick<TierValues, 'palette'>): Uint8Array {
    return Uint8Array.from(palette, (value) => (value ? this.#symbolOfMerit.get(merit(backUp(value)))! : 0));
  }
}
