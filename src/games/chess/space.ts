// One material, with the stronger side as White. Its index is laid out as the chess engine works on it:
//
//     index = ((side to move × cells + cell) × 64 + White's king) × 64 + Black's king
import { InputError } from '../../core/errors.ts';
import type { Section, Space, Tier } from '../../core/space.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import {
  hasPawns,
  isBlackStronger,
  makeMaterial,
  materialName,
  materialsAfter,
  menIn,
  swapMaterial,
  type Material,
} from './material.ts';
import {
  BLACK,
  colourOf,
  compose,
  FLIP,
  imageOf,
  KING,
  makeMan,
  MIRROR,
  NO_SQUARE,
  PAWN,
  pieceOf,
  roleOf,
  squareOf,
  TRANSPOSE,
  WHITE,
} from './men.ts';
import { Placements } from './placements.ts';
import {
  enPassantRight,
  imageOfPosition,
  isInCheck,
  makePosition,
  MAX_MEN,
  MAX_UNNAMED_MEN,
  slotAt,
  swapColours,
  swapMan,
  type ChessPosition,
} from './position.ts';

/** A cell has an index for each pair of squares of the kings. */
export const CELL_SIZE = 64 * 64;

/** Changes whenever the index or the meaning of the values does. */
const INDEX_VERSION = 1;

/** The men but the kings, as if on a1: pawns first, then those with fewest like them, by role, and White's first. */
function menInIndexOrder(material: Material): number[] {
  const men = material.flatMap((roles, colour) => roles.map((role) => makeMan(role, colour, 0)));
  const weight = (man: number): number =>
    roleOf(man) === PAWN ? 0 : men.filter((like) => like === man).length;
  return men.toSorted((a, b) => weight(a) - weight(b) || a - b);
}

function imageOfKings(symmetry: number, kings: number): number {
  return (imageOf(symmetry, kings >> 6) << 6) | imageOf(symmetry, kings & 63);
}

export class ChessTier implements Tier<ChessPosition> {
  readonly name: string;
  readonly structure = { kind: 'chess' };
  readonly space: ChessSpace;
  readonly material: Material;
  readonly men: readonly number[];
  #placements: Placements | undefined;

  constructor(space: ChessSpace, material: Material) {
    this.name = materialName(material);
    this.space = space;
    this.material = material;
    this.men = menInIndexOrder(material);
  }

  get placements(): Placements {
    return (this.#placements ??= this.space.placementsOf(this.men));
  }

  get size(): number {
    return this.firstIndexOf(BLACK, this.placements.count);
  }

  definition(): string {
    return `chess ${INDEX_VERSION} ${this.name}`;
  }

  dependencies(): ChessTier[] {
    return [...new Set(materialsAfter(this.material).map((material) => this.space.tierWith(material)))];
  }

  firstIndexOf(side: number, cell: number): number {
    return (side * this.placements.count + cell) * CELL_SIZE;
  }

  /** The men of a cell, after two kings on the squares `kings >> 6` and `kings & 63`. */
  menAt(cell: number, kings: number): number[] {
    const code = this.placements.codes[cell];
    const men = [makeMan(KING, WHITE, kings >> 6), makeMan(KING, BLACK, kings & 63)];
    for (let slot = 0; slot < this.men.length; slot++)
      men.push(this.men[slot] | ((code >> this.placements.shiftOf(slot)) & 63));
    return men;
  }

  indexOf({ men, side, enPassant }: ChessPosition): number {
    const view = this.space.viewOf(men);
    const location = view.locate(men, enPassant);
    const first = view.swapped ? BLACK : WHITE;
    const kings = imageOfKings(location & 7, (squareOf(men[first]) << 6) | squareOf(men[1 - first]));
    return this.firstIndexOf(side ^ first, location >> 3) + this.#leastKings(location >> 3, kings);
  }

  /** A position's index, and its repeats: under a symmetry of the cell, and in en-passant cells. */
  everyIndexOf(position: ChessPosition): number[] {
    const own = this.indexOf(position);
    const { codes, symmetryCount, ordinaryCount } = this.placements;
    const [side, home] = [this.#sideAt(own), this.#cellAt(own)];
    const cells = [home];
    for (
      let cell = codes.indexOf(codes[home], ordinaryCount);
      cell >= 0;
      cell = codes.indexOf(codes[home], cell + 1)
    )
      cells.push(cell);
    const kings = Array.from({ length: symmetryCount }, (_, symmetry) =>
      imageOfKings(symmetry, own % CELL_SIZE),
    );
    const nearby = new Set(
      cells.flatMap((cell) => kings.map((pair) => this.firstIndexOf(side, cell) + pair)),
    );
    return [...nearby].filter((index) => {
      const there = this.positionAt(index);
      return there !== undefined && this.indexOf(there) === own;
    });
  }

  positionAt(index: number): ChessPosition | undefined {
    const [side, cell] = [this.#sideAt(index), this.#cellAt(index)];
    const men = this.menAt(cell, index % CELL_SIZE);
    const isCrowded = men.some((man, slot) => slotAt(men, squareOf(man)) !== slot);
    if (isCrowded || isInCheck(men, otherPlayer(side))) return undefined;
    const right = this.placements.enPassantOf(cell);
    if (!right) return makePosition(men, side);
    // Where the kings rule the capture out, this is a repeat of the position without the right.
    return right.side === side ? makePosition(men, side, enPassantRight(men, side, right.square)) : undefined;
  }

  /** As `positionAt`, but only for an index of an ordinary cell that is no hole. */
  arrangementAt(index: number): ChessPosition {
    return makePosition(this.menAt(this.#cellAt(index), index % CELL_SIZE), this.#sideAt(index), NO_SQUARE);
  }

  /** How many positions of one colouring an index of an ordinary cell stands for, and 0 at a repeat. */
  classSize(index: number): number {
    const { stabilisers, symmetryCount } = this.placements;
    const stabiliser = stabilisers[this.#cellAt(index)];
    if (stabiliser === 1) return symmetryCount;
    const kings = index % CELL_SIZE;
    let keeping = 0;
    for (let symmetry = 0; symmetry < symmetryCount; symmetry++) {
      if ((stabiliser & (1 << symmetry)) === 0) continue;
      const image = imageOfKings(symmetry, kings);
      if (image < kings) return 0;
      if (image === kings) keeping++;
    }
    return symmetryCount / keeping;
  }

  #sideAt(index: number): Player {
    return index / CELL_SIZE < this.placements.count ? WHITE : BLACK;
  }

  #cellAt(index: number): number {
    return Math.floor(index / CELL_SIZE) - this.#sideAt(index) * this.placements.count;
  }

  #leastKings(cell: number, kings: number): number {
    let least = kings;
    for (let symmetry = 1, rest = this.placements.stabilisers[cell] >> 1; rest !== 0; symmetry++, rest >>= 1)
      if (rest & 1) least = Math.min(least, imageOfKings(symmetry, kings));
    return least;
  }
}

/** How men in some order map onto their tier. */
class TierView {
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

/**
 * Holds every ending of up to five men, and lists those of the given materials. Unless one of them has six men, such a position
 * is covered only when its value is asked for, so that annotating a whole game does not set off hours of solving.
 */
export class ChessSpace implements Space<ChessPosition> {
  readonly bySymmetry = true;
  /** The symmetries that all the listed positions have are numbered below this. */
  readonly symmetryCount: number;
  readonly #materials: readonly Material[];
  readonly #mostMen: number;
  readonly #tiers = new Map<string, ChessTier>();
  readonly #placements = new Map<string, Placements>();
  /** By the pieces after the kings, as digits in base 16. */
  readonly #views = Array<TierView | undefined>(16 ** (MAX_MEN - 2)).fill(undefined);
  #sections: Section<ChessPosition>[] | undefined;

  constructor(materials: readonly Material[]) {
    this.#materials = materials;
    this.#mostMen = Math.max(MAX_UNNAMED_MEN, ...materials.map(menIn));
    this.symmetryCount = materials.some(hasPawns) ? 2 : 8;
  }

  tierOf({ men, castling }: ChessPosition): ChessTier | undefined {
    return men.length > this.#mostMen || castling !== 0 ? undefined : this.viewOf(men).tier;
  }

  async extend({ men, castling }: ChessPosition): Promise<ChessTier> {
    if (men.length <= MAX_MEN && castling === 0) return this.viewOf(men).tier;
    throw new InputError(
      'bad-position',
      'the table of Chess does not cover a position with so many men, or with castling rights.',
    );
  }

  /** What the cells take once they are used, of the tiers that have been looked at and have no more men than this one. */
  placementBytesUpTo({ men }: ChessTier): number {
    const some = [...this.#placements].filter(([shape]) => shape.split(',').length <= men.length);
    return some.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  }

  sections(): readonly Section<ChessPosition>[] {
    return (this.#sections ??= this.#materials.flatMap((material) => this.#sectionsOf(material)));
  }

  /** The tier of a material, whichever colour is the stronger. */
  tierWith(given: Material): ChessTier {
    const material = isBlackStronger(given) ? swapMaterial(given) : given;
    const name = materialName(material);
    if (!this.#tiers.has(name)) this.#tiers.set(name, new ChessTier(this, material));
    return this.#tiers.get(name)!;
  }

  viewOf(men: readonly number[]): TierView {
    let pieces = 0;
    for (let slot = 2; slot < men.length; slot++) pieces = 16 * pieces + pieceOf(men[slot]);
    return (this.#views[pieces] ??= new TierView(this, men));
  }

  /** Tiers share their cells if they have the same pawns, and their other men are alike in the same way. */
  placementsOf(men: readonly number[]): Placements {
    const shape = men.map((man) => (roleOf(man) === PAWN ? man : men.indexOf(man))).join();
    if (!this.#placements.has(shape)) this.#placements.set(shape, new Placements(men));
    return this.#placements.get(shape)!;
  }

  #sectionsOf(material: Material): Section<ChessPosition>[] {
    const tier = this.tierWith(material);
    const swapped = isBlackStronger(material);
    // Among endings with pawns, one without has more symmetry than the game, and is listed once for each rotation.
    const isSplit = tier.placements.symmetryCount > this.symmetryCount;
    return ([WHITE, BLACK] as const).flatMap((side) =>
      (isSplit ? ROTATIONS : [0]).map((rotation, turns): Section<ChessPosition> => {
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
