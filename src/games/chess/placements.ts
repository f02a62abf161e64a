// A placement puts every man but the kings on a square. The placements that symmetry and the exchange of like
// men turn into each other are one cell of the index. docs/chess.md specifies the numbering, which is stored.
import type { Player } from '../../core/value.ts';
import {
  colourOf,
  forwardOf,
  imageOf,
  inverseOf,
  NO_SQUARE,
  PAWN,
  rankFor,
  reaches,
  roleOf,
  squareOf,
} from './men.ts';

/** A cell whose placement is that of an ordinary cell, `home`, just after a double step across `square`. */
export interface EnPassantCell {
  readonly home: number;
  readonly square: number;
  /** The colour that may capture. */
  readonly side: Player;
}

const NOWHERE = -1;

/** The orders in which the same men can be listed. */
function likeOrders(men: readonly number[], slots = [...men.keys()]): number[][] {
  if (slots.length === 0) return [[]];
  const wanted = men[men.length - slots.length];
  return slots.flatMap((slot, i) =>
    men[slot] === wanted ? likeOrders(men, slots.toSpliced(i, 1)).map((rest) => [slot, ...rest]) : [],
  );
}

/**
 * The cells of one list of men, who are given as if on a1. A placement's *code* has their squares as its
 * digits in base 64, the first man's highest. A cell's own placement is the one with the least code.
 */
export class Placements {
  /** The board has symmetries 0 to 7, and with a pawn on it only 0 and 1. */
  readonly symmetryCount: number;
  /** For each code, 8 × its cell + the symmetry that takes it to that cell's own placement. */
  readonly locations: Int32Array;
  /** For each cell, its code. The en-passant cells come last. */
  readonly codes: number[] = [];
  /** For each cell, a bit for each symmetry that keeps its placement. */
  readonly stabilisers: number[] = [];
  readonly ordinaryCount: number;
  readonly #men: readonly number[];
  readonly #enPassantCells: EnPassantCell[] = [];
  /** From 64 × home + square to the cell. */
  readonly #enPassantNumbers = new Map<number, number>();

  constructor(men: readonly number[]) {
    this.#men = men;
    const pawns = men.filter((man) => roleOf(man) === PAWN);
    this.symmetryCount = pawns.length > 0 ? 2 : 8;
    this.locations = new Int32Array(64 ** men.length).fill(NOWHERE);
    const orders = likeOrders(men);
    for (let code = 0; code < this.locations.length; code++) {
      if (this.locations[code] === NOWHERE && this.#isPossible(code)) this.#addCell(code, orders);
    }
    this.ordinaryCount = this.codes.length;
    if (new Set(pawns).size > 1) for (let home = 0; home < this.ordinaryCount; home++) this.#addRights(home);
  }

  /** Where a man's square is in a code. */
  shiftOf(slot: number): number {
    return 6 * (this.#men.length - 1 - slot);
  }

  /** Puts men of this shape on a cell's squares. */
  place(men: readonly number[], cell: number): number[] {
    return men.map((man, slot) => man | this.#squareIn(this.codes[cell], slot));
  }

  /** Undefined for an ordinary cell. */
  enPassantOf(cell: number): EnPassantCell | undefined {
    return cell < this.ordinaryCount ? undefined : this.#enPassantCells[cell - this.ordinaryCount];
  }

  /** As `locations`, after a double step across a square. Without a pawn to capture there, it makes no difference. */
  locate(code: number, crossed: number): number {
    const location = this.locations[code];
    if (crossed === NO_SQUARE) return location;
    const symmetry = location & 7;
    const cell = this.#enPassantNumbers.get(64 * (location >> 3) + imageOf(symmetry, crossed));
    return cell === undefined ? location : 8 * cell + symmetry;
  }

  #squareIn(code: number, slot: number): number {
    return (code >> this.shiftOf(slot)) & 63;
  }

  #isPossible(code: number): boolean {
    for (let slot = 0; slot < this.#men.length; slot++) {
      const square = this.#squareIn(code, slot);
      if (roleOf(this.#men[slot]) === PAWN && (square < 8 || square >= 56)) return false;
      for (let other = 0; other < slot; other++) if (this.#squareIn(code, other) === square) return false;
    }
    return true;
  }

  #addCell(code: number, orders: readonly number[][]): void {
    const cell = this.codes.push(code) - 1;
    let stabiliser = 0;
    for (let symmetry = 0; symmetry < this.symmetryCount; symmetry++) {
      for (const order of orders) {
        let image = 0;
        for (const slot of order) image = (image << 6) | imageOf(symmetry, this.#squareIn(code, slot));
        if (image === code) stabiliser |= 1 << symmetry;
        if (this.locations[image] === NOWHERE) this.locations[image] = 8 * cell + inverseOf(symmetry);
      }
    }
    this.stabilisers.push(stabiliser);
  }

  #addRights(home: number): void {
    const men = this.place(this.#men, home);
    for (const pawn of men.filter(
      (man) => roleOf(man) === PAWN && rankFor(colourOf(man), squareOf(man)) === 3,
    )) {
      const forward = forwardOf(colourOf(pawn));
      const square = squareOf(pawn) - forward;
      const captor = men.find(
        (man) => roleOf(man) === PAWN && colourOf(man) !== colourOf(pawn) && reaches(man, square),
      );
      if (captor === undefined || men.some((man) => [square, square - forward].includes(squareOf(man))))
        continue;
      this.#enPassantNumbers.set(64 * home + square, this.codes.push(this.codes[home]) - 1);
      this.#enPassantCells.push({ home, square, side: colourOf(captor) });
      // With at most three men, no placement that has pawns of both colours is its own mirror image.
      this.stabilisers.push(1);
    }
  }
}
