// One material of a game of two kings. Its index is laid out as the engine works on it:
//
//     index = (side to move × cells + cell) × the size of a cell + White's king × stride + Black's king
import type { Tier } from '../../core/space.ts';
import type { Player } from '../../core/value.ts';
import { symmetriesIn, type SymmetrySet } from './board.ts';
import { materialsAfter, nameOf, typesReached, type Material } from './material.ts';
import type { Placements } from './placements.ts';
import { NO_POINT, type KingGame, type KingRules } from './rules.ts';

/** How men in some order map onto their tier. */
export interface TierView<P> {
  readonly tier: KingsTier<P>;
  /** Whether the tier has the colours exchanged, and so the board turned over. */
  readonly swapped: boolean;
  /** 8 × the cell of these men + the symmetry that takes the board there. The kings are not looked at. */
  locate(men: readonly number[], crossed: number): number;
}

/** The tiers of one game, and what they share. */
export interface Endings<P = unknown> {
  readonly rules: KingGame<P>;
  /** For each place within a cell, 1 if it puts the kings on two points where they can stand. */
  readonly kingPairs: Uint8Array;
  /** The tier of a material, whichever colour is the stronger. */
  tierWith(material: Material): KingsTier<P>;
  viewOf(men: readonly number[]): TierView<P>;
  placementsOf(types: readonly number[], symmetries: readonly number[]): Placements;
  /** What the cells take once they are used, of the tiers that have been looked at and have no more men than this one. */
  placementBytesUpTo(tier: KingsTier<P>): number;
}

/** Pawns first, then those with fewest like them, and then by type. */
function inIndexOrder(rules: KingRules, material: Material): number[] {
  const types = material.flat();
  const weight = (type: number): number =>
    rules.typeOf(type).advance ? 0 : types.filter((like) => like === type).length;
  return types.toSorted((a, b) => weight(a) - weight(b) || a - b);
}

/** The symmetries that every position with these men has, and keeps whatever is played. */
function symmetriesWith(rules: KingRules, types: readonly number[]): SymmetrySet {
  return typesReached(rules, types).reduce(
    (set, type) => set & rules.typeOf(type).symmetries,
    rules.board.symmetries,
  );
}

export class KingsTier<P = unknown> implements Tier<P> {
  readonly name: string;
  readonly structure: { readonly kind: string; readonly tier: KingsTier<P> } = { kind: 'kings', tier: this };
  readonly endings: Endings<P>;
  readonly rules: KingGame<P>;
  readonly material: Material;
  /** Those of the men other than the kings, in the order of a code's digits. */
  readonly types: readonly number[];
  /** The first of those. */
  readonly pawns: readonly number[];
  readonly cellSize: number;
  #dependencies: KingsTier<P>[] | undefined;
  #placements: Placements | undefined;

  constructor(endings: Endings<P>, material: Material) {
    const { rules } = endings;
    this.name = nameOf(rules, material);
    this.endings = endings;
    this.rules = rules;
    this.material = material;
    this.types = inIndexOrder(rules, material);
    this.pawns = this.types.filter((type) => rules.typeOf(type).advance);
    this.cellSize = rules.board.cellSize;
  }

  get placements(): Placements {
    return (this.#placements ??= this.endings.placementsOf(
      this.types,
      symmetriesIn(symmetriesWith(this.rules, this.types)),
    ));
  }

  get size(): number {
    return this.firstIndexOf(1, this.placements.count);
  }

  definition(): string {
    const { rules, types } = this;
    const { board, kings, colourSwap } = rules;
    return rules.define(this.name, () =>
      JSON.stringify({
        colourSwap,
        men: [...kings, ...types].map((type) => [type, rules.typeOf(type).points]),
        symmetries: this.placements.symmetries.map((symmetry) =>
          Array.from({ length: board.size }, (_, point) => board.imageOf(symmetry, point)),
        ),
      }),
    );
  }

  dependencies(): readonly KingsTier<P>[] {
    return (this.#dependencies ??= [
      ...new Set(materialsAfter(this.rules, this.material).map((one) => this.endings.tierWith(one))),
    ]);
  }

  firstIndexOf(side: number, cell: number): number {
    return (side * this.placements.count + cell) * this.cellSize;
  }

  /** The kings and the other men at an index. It may be a hole, but not one between the rows of a cell. */
  menAt(index: number): number[] {
    const { board, kings, pointBits } = this.rules;
    const pair = index % this.cellSize;
    const white = (pair / board.stride) | 0;
    const men = [(kings[0] << pointBits) | white, (kings[1] << pointBits) | (pair - white * board.stride)];
    return this.placements.place(this.types, this.#cellAt(index), men);
  }

  indexOf(position: P): number {
    const { men, side, enPassant } = this.rules.arrangementOf(position);
    const view = this.endings.viewOf(men);
    const location = view.locate(men, enPassant);
    const first = view.swapped ? 1 : 0;
    const pointMask = (1 << this.rules.pointBits) - 1;
    const kings = this.rules.board.kingsAt(location & 7, men[first] & pointMask, men[1 - first] & pointMask);
    return this.firstIndexOf(side ^ first, location >> 3) + this.#leastKings(location >> 3, kings);
  }

  /** A position's index, and its repeats: under a symmetry of the cell, and in en-passant cells. */
  everyIndexOf(position: P): number[] {
    const own = this.indexOf(position);
    const { codes, symmetries, ordinaryCount } = this.placements;
    const [side, home] = [this.#sideAt(own), this.#cellAt(own)];
    const cells = [home];
    for (
      let cell = codes.indexOf(codes[home], ordinaryCount);
      cell >= 0;
      cell = codes.indexOf(codes[home], cell + 1)
    )
      cells.push(cell);
    const kings = symmetries.map((symmetry) => this.#imageOfKings(symmetry, own % this.cellSize));
    const nearby = new Set(
      cells.flatMap((cell) => kings.map((pair) => this.firstIndexOf(side, cell) + pair)),
    );
    return [...nearby].filter((index) => {
      const there = this.positionAt(index);
      return there !== undefined && this.indexOf(there) === own;
    });
  }

  positionAt(index: number): P | undefined {
    const { rules } = this;
    if (this.endings.kingPairs[index % this.cellSize] === 0) return undefined;
    const [side, men] = [this.#sideAt(index), this.menAt(index)];
    const pointMask = (1 << rules.pointBits) - 1;
    for (let slot = 2; slot < men.length; slot++)
      if (((men[slot] ^ men[0]) & pointMask) === 0 || ((men[slot] ^ men[1]) & pointMask) === 0)
        return undefined;
    const right = this.placements.enPassantOf(this.#cellAt(index));
    if ((right && right.side !== side) || rules.canTakeKing(men, side)) return undefined;
    // Where the kings rule the capture out, this is a repeat of the position without the right.
    return rules.positionOf(men, side, right?.point ?? NO_POINT);
  }

  /** The symmetries that keep the position at an index of an ordinary cell, or none at a repeat. */
  stabiliserAt(index: number): SymmetrySet {
    const ofCell = this.placements.stabilisers[this.#cellAt(index)];
    if (ofCell === 1) return 1;
    const kings = index % this.cellSize;
    let keeping = 1;
    for (let symmetry = 1; ofCell >> symmetry !== 0; symmetry++) {
      if ((ofCell & (1 << symmetry)) === 0) continue;
      const image = this.#imageOfKings(symmetry, kings);
      if (image < kings) return 0;
      if (image === kings) keeping |= 1 << symmetry;
    }
    return keeping;
  }

  #sideAt(index: number): Player {
    return index / this.cellSize < this.placements.count ? 0 : 1;
  }

  #cellAt(index: number): number {
    return Math.floor(index / this.cellSize) - this.#sideAt(index) * this.placements.count;
  }

  #imageOfKings(symmetry: number, kings: number): number {
    const { board } = this.rules;
    return board.kingsAt(symmetry, (kings / board.stride) | 0, kings % board.stride);
  }

  #leastKings(cell: number, kings: number): number {
    let least = kings;
    for (let symmetry = 1, rest = this.placements.stabilisers[cell] >> 1; rest !== 0; symmetry++, rest >>= 1)
      if (rest & 1) least = Math.min(least, this.#imageOfKings(symmetry, kings));
    return least;
  }
}
