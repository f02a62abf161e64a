import { otherPlayer } from '../../core/game.ts';
import type { Section, Space } from '../../core/space.ts';
import {
  hasPawns,
  isBlackStronger,
  makeMaterial,
  materialName,
  swapMaterial,
  type Material,
} from './material.ts';
import { BLACK, colourOf, PAWN, pieceOf, roleOf, squareOf, WHITE } from './men.ts';
import { Placements } from './placements.ts';
import { imageOfPosition, MOST_MEN, swapColours, swapMan, type Position } from './position.ts';
import { compose, FLIP, MIRROR, NO_SQUARE, TRANSPOSE } from './squares.ts';
import { ChessTier } from './tier.ts';

/** How men in some order map onto their tier. */
export class View {
  readonly tier: ChessTier;
  /** Whether the tier has the colours exchanged, and so the board turned over. */
  readonly swapped: boolean;
  /** For each man after the kings, where its square goes in a code. */
  readonly #shifts: number[];

  constructor(space: ChessSpace, men: readonly number[]) {
    const others = men.slice(2);
    const rolesOf = (colour: number): number[] =>
      others.filter((man) => colourOf(man) === colour).map(roleOf);
    const material = makeMaterial(rolesOf(WHITE), rolesOf(BLACK));
    this.tier = space.tierWith(material);
    this.swapped = isBlackStronger(material);
    const unclaimed = this.tier.men.map(pieceOf);
    this.#shifts = others.map((man) => {
      const slot = unclaimed.indexOf(pieceOf(this.swapped ? swapMan(man) : man));
      unclaimed[slot] = -1;
      return this.tier.placements.shiftOf(slot);
    });
  }

  /** 8 × the cell of these men + the symmetry that takes the board there. The kings are not looked at. */
  locate(men: readonly number[], crossed: number): number {
    const turn = this.swapped ? 56 : 0;
    let code = 0;
    for (let i = 0; i < this.#shifts.length; i++) code |= (squareOf(men[i + 2]) ^ turn) << this.#shifts[i];
    const location = this.tier.placements.locate(code, crossed === NO_SQUARE ? NO_SQUARE : crossed ^ turn);
    return this.swapped ? (location & ~7) | compose(FLIP, location & 7) : location;
  }
}

/** The four rotations. Up to mirroring, the first two give all images of a position that has only four. */
const ROTATIONS = [0, MIRROR | FLIP, TRANSPOSE | MIRROR, TRANSPOSE | FLIP];

/** Holds every ending of up to five men, and lists those of the given materials. */
export class ChessSpace implements Space<Position> {
  readonly bySymmetry = true;
  /** The symmetries that all the listed positions have are numbered below this. */
  readonly symmetryCount: number;
  readonly #materials: readonly Material[];
  readonly #tiers = new Map<string, ChessTier>();
  readonly #placements = new Map<string, Placements>();
  /** By the pieces after the kings, as digits in base 16. */
  readonly #views = Array<View | undefined>(16 ** (MOST_MEN - 2)).fill(undefined);
  #sections: Section<Position>[] | undefined;

  constructor(materials: readonly Material[]) {
    this.#materials = materials;
    this.symmetryCount = materials.some(hasPawns) ? 2 : 8;
  }

  tierOf({ men, castling }: Position): ChessTier | undefined {
    return men.length > MOST_MEN || castling !== 0 ? undefined : this.viewOf(men).tier;
  }

  sections(): readonly Section<Position>[] {
    return (this.#sections ??= this.#materials.flatMap((material) => this.#sectionsOf(material)));
  }

  /** The tier of a material, whichever colour is the stronger. */
  tierWith(given: Material): ChessTier {
    const material = isBlackStronger(given) ? swapMaterial(given) : given;
    const name = materialName(material);
    if (!this.#tiers.has(name)) this.#tiers.set(name, new ChessTier(this, material));
    return this.#tiers.get(name)!;
  }

  viewOf(men: readonly number[]): View {
    let pieces = 0;
    for (let slot = 2; slot < men.length; slot++) pieces = 16 * pieces + pieceOf(men[slot]);
    return (this.#views[pieces] ??= new View(this, men));
  }

  /** Tiers share their cells if they have the same pawns, and their other men are alike in the same way. */
  placementsOf(men: readonly number[]): Placements {
    const shape = men.map((man) => (roleOf(man) === PAWN ? man : men.indexOf(man))).join();
    if (!this.#placements.has(shape)) this.#placements.set(shape, new Placements(men));
    return this.#placements.get(shape)!;
  }

  #sectionsOf(material: Material): Section<Position>[] {
    const tier = this.tierWith(material);
    const swapped = isBlackStronger(material);
    // Among endings with pawns, one without has more symmetry than the game, and is listed once for each rotation.
    const isSplit = tier.placements.symmetryCount > this.symmetryCount;
    return ([WHITE, BLACK] as const).flatMap((side) =>
      (isSplit ? ROTATIONS : [0]).map((rotation, turns): Section<Position> => {
        const stored = swapped ? otherPlayer(side) : side;
        const leastClass = turns < 2 ? 4 : 8;
        return {
          tier,
          begin: tier.firstIndexOf(stored, 0),
          end: tier.firstIndexOf(stored, tier.placements.ordinaryCount),
          side,
          phase: 'move',
          positionAt(index) {
            const position = swapped ? swapColours(tier.arrangementAt(index)) : tier.arrangementAt(index);
            return rotation === 0 ? position : imageOfPosition(rotation, position);
          },
          classSize: isSplit
            ? (index) => (tier.classSize(index) >= leastClass ? this.symmetryCount : 0)
            : (index) => tier.classSize(index),
        };
      }),
    );
  }
}
