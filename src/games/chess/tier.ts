// One material, with the stronger side as White. Its index is laid out as the chess engine works on it:
//
//     index = ((side to move × cells + cell) × 64 + White's king) × 64 + Black's king
import { otherPlayer, type Player } from '../../core/game.ts';
import type { Tier } from '../../core/space.ts';
import { materialName, materialsAfter, type Material } from './material.ts';
import { BLACK, KING, makeMan, PAWN, roleOf, squareOf, WHITE } from './men.ts';
import type { Placements } from './placements.ts';
import { enPassantRight, isInCheck, makePosition, slotAt, type Position } from './position.ts';
import type { ChessSpace } from './space.ts';
import { imageOf, NO_SQUARE } from './squares.ts';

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

export class ChessTier implements Tier<Position> {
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
    return this.firstIndexOf(BLACK, this.placements.codes.length);
  }

  definition(): string {
    return `chess ${INDEX_VERSION} ${this.name}`;
  }

  dependencies(): ChessTier[] {
    return [...new Set(materialsAfter(this.material).map((material) => this.space.tierWith(material)))];
  }

  firstIndexOf(side: number, cell: number): number {
    return (side * this.placements.codes.length + cell) * CELL_SIZE;
  }

  /** The men of a cell, after two kings on the squares `kings >> 6` and `kings & 63`. */
  menAt(cell: number, kings: number): number[] {
    const code = this.placements.codes[cell];
    const men = [makeMan(KING, WHITE, kings >> 6), makeMan(KING, BLACK, kings & 63)];
    for (let slot = 0; slot < this.men.length; slot++)
      men.push(this.men[slot] | ((code >> this.placements.shiftOf(slot)) & 63));
    return men;
  }

  indexOf({ men, side, enPassant }: Position): number {
    const view = this.space.viewOf(men);
    const location = view.locate(men, enPassant);
    const first = view.swapped ? BLACK : WHITE;
    const kings = imageOfKings(location & 7, (squareOf(men[first]) << 6) | squareOf(men[1 - first]));
    return this.firstIndexOf(side ^ first, location >> 3) + this.#leastKings(location >> 3, kings);
  }

  /** A position's index, and its repeats: under a symmetry of the cell, and in en-passant cells. */
  everyIndexOf(position: Position): number[] {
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

  positionAt(index: number): Position | undefined {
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
  arrangementAt(index: number): Position {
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
    return index >> 12 < this.placements.codes.length ? WHITE : BLACK;
  }

  #cellAt(index: number): number {
    return (index >> 12) - this.#sideAt(index) * this.placements.codes.length;
  }

  #leastKings(cell: number, kings: number): number {
    let least = kings;
    for (let symmetry = 1, rest = this.placements.stabilisers[cell] >> 1; rest !== 0; symmetry++, rest >>= 1)
      if (rest & 1) least = Math.min(least, imageOfKings(symmetry, kings));
    return least;
  }
}
