// A placement puts every man but the kings on a point. The placements that symmetry and the exchange of like
// men turn into each other are one cell of the index. docs/internals/kings.md specifies the numbering, which is stored.
import { inverseOf } from './board.ts';
import { countCells } from './cell-counts.ts';
import { NO_POINT, type KingRules, type Right } from './rules.ts';

/** A cell whose placement is that of an ordinary cell, `home`, with a right to capture en passant. */
export interface EnPassantCell extends Right {
  readonly home: number;
}

const NOWHERE = -1;

/** The orders in which the same men can be listed. */
function likeOrders(types: readonly number[], slots = [...types.keys()]): number[][] {
  if (slots.length === 0) return [[]];
  const wanted = types[types.length - slots.length];
  return slots.flatMap((slot, i) =>
    types[slot] === wanted ? likeOrders(types, slots.toSpliced(i, 1)).map((rest) => [slot, ...rest]) : [],
  );
}

interface CellTables {
  readonly locations: Int32Array;
  readonly codes: Int32Array;
  readonly stabilisers: Uint8Array;
  readonly enPassantCells: EnPassantCell[];
  /** From the board's size × home + point to 8 × the cell + the symmetry that leads there from home. */
  readonly enPassantLocations: Map<number, number>;
}

/** An en-passant cell's object, and its entry in a map. */
const EN_PASSANT_BYTES = 128;

/**
 * The cells of one list of types. A placement's *code* has the men's points as its digits, with the board's size as the base and
 * the first man's highest. A cell's own placement is the one with the least code.
 */
export class Placements {
  /** In ascending order. */
  readonly symmetries: readonly number[];
  /** For each man, what a point counts for in a code. */
  readonly weights: readonly number[];
  /** Of the cells. These are known without the tables, which are built when they are first needed. */
  readonly count: number;
  readonly ordinaryCount: number;
  readonly #rules: KingRules;
  readonly #types: readonly number[];
  #tables: CellTables | undefined;

  constructor(rules: KingRules, types: readonly number[], symmetries: readonly number[]) {
    this.#rules = rules;
    this.#types = types;
    this.symmetries = symmetries;
    this.weights = types.map((_, slot) => (rules.board.size ** (types.length - 1 - slot)) | 0);
    this.ordinaryCount = countCells(rules, types, symmetries);
    this.count = this.ordinaryCount + (rules.enPassant?.countCells(types) ?? 0);
  }

  get #codeCount(): number {
    return this.#rules.board.size ** this.#types.length;
  }

  /** The memory that the tables take. */
  get bytes(): number {
    return 4 * this.#codeCount + 5 * this.count + EN_PASSANT_BYTES * (this.count - this.ordinaryCount);
  }

  /** For each code, 8 × its cell + the symmetry that takes it to that cell's own placement. */
  get locations(): Int32Array {
    return (this.#tables ?? this.#build()).locations;
  }

  /** For each cell, its code. The en-passant cells come last. */
  get codes(): Int32Array {
    return (this.#tables ?? this.#build()).codes;
  }

  /** For each cell, the set of the symmetries that keep its placement. */
  get stabilisers(): Uint8Array {
    return (this.#tables ?? this.#build()).stabilisers;
  }

  #build(): CellTables {
    const types = this.#types;
    const orders = likeOrders(types);
    const tables: CellTables = (this.#tables = {
      locations: new Int32Array(this.#codeCount).fill(NOWHERE),
      codes: new Int32Array(this.count),
      stabilisers: new Uint8Array(this.count).fill(1),
      enPassantCells: [],
      enPassantLocations: new Map(),
    });
    const open = types.map((type) => this.#rules.typeOf(type).points);
    const placed: number[] = [];
    let cells = 0;
    const placeRest = (code: number): void => {
      const slot = placed.length;
      if (slot === types.length) return this.#addCell(tables, cells++, code, placed, orders);
      for (const point of open[slot]) {
        const next = code + point * this.weights[slot];
        if ((slot === types.length - 1 && tables.locations[next] !== NOWHERE) || placed.includes(point))
          continue;
        placed.push(point);
        placeRest(next);
        placed.pop();
      }
    };
    placeRest(0);
    for (let home = 0; this.count > this.ordinaryCount && home < this.ordinaryCount; home++)
      this.#addRights(tables, home);
    return tables;
  }

  /** Adds to `men` those of a cell, who have these types. */
  place(types: readonly number[], cell: number, men: number[] = []): number[] {
    const { pointBits } = this.#rules;
    let rest = this.codes[cell];
    for (let slot = 0; slot < types.length; slot++) {
      const point = (rest / this.weights[slot]) | 0;
      rest -= point * this.weights[slot];
      men.push((types[slot] << pointBits) | point);
    }
    return men;
  }

  /** Undefined for an ordinary cell. */
  enPassantOf(cell: number): EnPassantCell | undefined {
    if (cell < this.ordinaryCount) return undefined;
    return (this.#tables ?? this.#build()).enPassantCells[cell - this.ordinaryCount];
  }

  /** As `locations`, after a move across a point. Without a man to capture there en passant, it makes no difference. */
  locate(code: number, crossed: number): number {
    const location = this.locations[code];
    if (crossed === NO_POINT) return location;
    const { board } = this.#rules;
    const symmetry = location & 7;
    const found = this.#tables!.enPassantLocations.get(
      board.size * (location >> 3) + board.imageOf(symmetry, crossed),
    );
    return found === undefined ? location : found ^ symmetry;
  }

  #addCell(
    { locations, codes, stabilisers }: CellTables,
    cell: number,
    code: number,
    points: readonly number[],
    orders: readonly number[][],
  ): void {
    const { board } = this.#rules;
    codes[cell] = code;
    let stabiliser = 0;
    for (const symmetry of this.symmetries) {
      for (const order of orders) {
        let image = 0;
        for (const slot of order) image = image * board.size + board.imageOf(symmetry, points[slot]);
        if (image === code) stabiliser |= 1 << symmetry;
        if (locations[image] === NOWHERE) locations[image] = 8 * cell + inverseOf(symmetry);
      }
    }
    stabilisers[cell] = stabiliser;
  }

  /** With pawns on the board there is at most one symmetry beside the identity. */
  #addRights({ codes, stabilisers, enPassantCells, enPassantLocations }: CellTables, home: number): void {
    const { board, enPassant } = this.#rules;
    const mirror = this.symmetries.at(-1)!;
    for (const right of enPassant!.rightsAmong(this.place(this.#types, home))) {
      // A placement that is its own mirror image has its rights in pairs, and each pair is one cell.
      const twin =
        stabilisers[home] === 1
          ? undefined
          : enPassantLocations.get(board.size * home + board.imageOf(mirror, right.point));
      const cell = this.ordinaryCount + enPassantCells.length;
      enPassantLocations.set(board.size * home + right.point, twin === undefined ? 8 * cell : twin + mirror);
      if (twin !== undefined) continue;
      codes[cell] = codes[home];
      enPassantCells.push({ home, ...right });
    }
  }
}
