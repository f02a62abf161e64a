// The tiers of a game of two kings: one for each material, with the stronger side as White where the colours are alike.
import { compose } from './board.ts';
import { isBlackStronger, materialOf, swapMaterial, type Material } from './material.ts';
import { Placements } from './placements.ts';
import { NO_POINT, type KingGame } from './rules.ts';
import { KingsTier, type Endings, type TierView } from './tier.ts';

/** The most men beside the kings. Their types are then the digits of one number. */
export const MAX_OTHER_MEN = 6;

class CodingView<P> implements TierView<P> {
  readonly tier: KingsTier<P>;
  readonly swapped: boolean;
  /** For each man after the kings, what its point counts for in a code. */
  readonly #weights: number[];

  constructor(endings: Endings<P>, men: readonly number[]) {
    const { rules } = endings;
    const types = men.slice(2).map((man) => man >> rules.pointBits);
    const material = materialOf(rules, types);
    this.tier = endings.tierWith(material);
    this.swapped = isBlackStronger(rules, material);
    const unclaimed = [...this.tier.types];
    this.#weights = types.map((type) => {
      const slot = unclaimed.indexOf(this.swapped ? rules.typeOf(type).counterpart : type);
      unclaimed[slot] = -1;
      return this.tier.placements.weights[slot];
    });
  }

  locate(men: readonly number[], crossed: number): number {
    const { board, colourSwap, pointBits } = this.tier.rules;
    const turn = this.swapped ? colourSwap! : 0;
    const pointMask = (1 << pointBits) - 1;
    let code = 0;
    for (let i = 0; i < this.#weights.length; i++)
      code += board.imageOf(turn, men[i + 2] & pointMask) * this.#weights[i];
    const location = this.tier.placements.locate(
      code,
      crossed === NO_POINT ? NO_POINT : board.imageOf(turn, crossed),
    );
    return (location & ~7) | compose(turn, location & 7);
  }
}

export class KingEndings<P> implements Endings<P> {
  readonly rules: KingGame<P>;
  readonly kingPairs: Uint8Array;
  readonly #tiers = new Map<string, KingsTier<P>>();
  readonly #placements = new Map<string, Placements>();
  /** By the types after the kings. */
  readonly #views = new Map<number, TierView<P>>();

  constructor(rules: KingGame<P>) {
    this.rules = rules;
    const { board, kings } = rules;
    const [whites, blacks] = kings.map((type) => rules.typeOf(type).points);
    this.kingPairs = new Uint8Array(board.cellSize);
    for (const white of whites)
      for (const black of blacks) this.kingPairs[white * board.stride + black] = Number(white !== black);
  }

  tierWith(given: Material): KingsTier<P> {
    const material = isBlackStronger(this.rules, given) ? swapMaterial(this.rules, given) : given;
    const key = material.join(' ');
    if (!this.#tiers.has(key)) this.#tiers.set(key, new KingsTier(this, material));
    return this.#tiers.get(key)!;
  }

  viewOf(men: readonly number[]): TierView<P> {
    const { pointBits } = this.rules;
    let key = 0;
    for (let slot = 2; slot < men.length; slot++) key = 256 * key + 1 + (men[slot] >> pointBits);
    let view = this.#views.get(key);
    if (!view) this.#views.set(key, (view = new CodingView(this, men)));
    return view;
  }

  /** Tiers share their cells if they have the same symmetries and pawns, and their other men are alike in the same way. */
  placementsOf(types: readonly number[], symmetries: readonly number[]): Placements {
    const { rules } = this;
    const men = types.map((type) => {
      const { advance, points } = rules.typeOf(type);
      return advance ? type : [types.indexOf(type), points.length < rules.board.size ? points : []];
    });
    const shape = JSON.stringify([symmetries, men]);
    if (!this.#placements.has(shape)) this.#placements.set(shape, new Placements(rules, types, symmetries));
    return this.#placements.get(shape)!;
  }

  placementBytesUpTo({ types }: KingsTier<P>): number {
    const some = [...this.#placements.values()].filter(({ weights }) => weights.length <= types.length);
    return some.reduce((sum, { bytes }) => sum + bytes, 0);
  }
}
