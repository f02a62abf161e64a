// A placement puts every man but the kings on a square. The placements that symmetry and the exchange of like
// men turn into each other are one cell of the index. docs/reference/chess.md specifies the numbering, which is stored.
import type { Player } from '../../core/value.ts';
import { countEnPassantCells, countOrdinaryCells } from './cell-counts.ts';
import {
  colourOf,
  forwardOf,
  imageOf,
  inverseOf,
  MIRROR,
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

interface CellTables {
  readonly locations: Int32Array;
  readonly codes: Int32Array;
  readonly stabilisers: Uint8Array;
  readonly enPassantCells: EnPassantCell[];
  /** From 64 × home + square to 8 × the cell + the symmetry that leads there from home. */
  readonly enPassantLocations: Map<number, number>;
}

/** An en-passant cell's object, and its entry in a map. */
const EN_PASSANT_BYTES = 128;

/**
 * The cells of one list of men, who are given as if on a1. A placement's *code* has their squares as its
 * digits in base 64, the first man's highest. A cell's own placement is the one with the least code.
 */
export class Placements {
  /** The board has symmetries 0 to 7, and with a pawn on it only 0 and 1. */
  readonly symmetryCount: number;
  /** Of the cells. These are known without the tables, which are built when they are first needed. */
  readonly count: number;
  readonly ordinaryCount: number;
  readonly #men: readonly number[];
  #tables: CellTables | undefined;

  constructor(men: readonly number[]) {
    this.#men = men;
    this.symmetryCount = men.some((man) => roleOf(man) === PAWN) ? 2 : 8;
    this.ordinaryCount = countOrdinaryCells(men);
    this.count = this.ordinaryCount + countEnPassantCells(men);
  }

  /** The memory that the tables take. */
  get bytes(): number {
    return 4 * 64 ** this.#men.length + 5 * this.count + EN_PASSANT_BYTES * (this.count - this.ordinaryCount);
  }

  /** For each code, 8 × its cell + the symmetry that takes it to that cell's own placement. */
  get locations(): Int32Array {
    return (this.#tables ?? this.#build()).locations;
  }

  /** For each cell, its code. The en-passant cells come last. */
  get codes(): Int32Array {
    return (this.#tables ?? this.#build()).codes;
  }

  /** For each cell, a bit for each symmetry that keeps its placement. */
  get stabilisers(): Uint8Array {
    return (this.#tables ?? this.#build()).stabilisers;
  }

  #build(): CellTables {
    const [men, orders] = [this.#men, likeOrders(this.#men)];
    const tables: CellTables = (this.#tables = {
      locations: new Int32Array(64 ** men.length).fill(NOWHERE),
      codes: new Int32Array(this.count),
      stabilisers: new Uint8Array(this.count).fill(1),
      enPassantCells: [],
      enPassantLocations: new Map(),
    });
    for (let code = 0, cell = 0; code < tables.locations.length; code++)
      if (tables.locations[code] === NOWHERE && this.#isPossible(code))
        this.#addCell(tables, cell++, code, orders);
    for (let home = 0; this.count > this.ordinaryCount && home < this.ordinaryCount; home++)
      this.#addRights(tables, home);
    return tables;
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
    if (cell < this.ordinaryCount) return undefined;
    return (this.#tables ?? this.#build()).enPassantCells[cell - this.ordinaryCount];
  }

  /** As `locations`, after a double step across a square. Without a pawn to capture there, it makes no difference. */
  locate(code: number, crossed: number): number {
    const location = this.locations[code];
    if (crossed === NO_SQUARE) return location;
    const symmetry = location & 7;
    const found = this.#tables!.enPassantLocations.get(64 * (location >> 3) + imageOf(symmetry, crossed));
    return found === undefined ? location : found ^ symmetry;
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

  #addCell(
    { locations, codes, stabilisers }: CellTables,
    cell: number,
    code: number,
    orders: readonly number[][],
  ): void {
    codes[cell] = code;
    let stabiliser = 0;
    for (let symmetry = 0; symmetry < this.symmetryCount; symmetry++) {
      for (const order of orders) {
        let image = 0;
        for (const slot of order) image = (image << 6) | imageOf(symmetry, this.#squareIn(code, slot));
        if (image === code) stabiliser |= 1 << symmetry;
        if (locations[image] === NOWHERE) locations[image] = 8 * cell + inverseOf(symmetry);
      }
    }
    stabilisers[cell] = stabiliser;
  }

  #addRights({ codes, stabilisers, enPassantCells, enPassantLocations }: CellTables, home: number): void {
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
      // A placement that is its own mirror image has its rights in pairs, and each pair is one cell.
      const twin =
        stabilisers[home] === 1 ? undefined : enPassantLocations.get(64 * home + imageOf(MIRROR, square));
      const cell = this.ordinaryCount + enPassantCells.length;
      enPassantLocations.set(64 * home + square, twin === undefined ? 8 * cell : twin + MIRROR);
      if (twin !== undefined) continue;
      codes[cell] = codes[home];
      enPassantCells.push({ home, square, side: colourOf(captor) });
    }
  }
}
