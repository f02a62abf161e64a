import type { Player } from './value.ts';

/** `x` grows to the right and `y` downward. Neighbouring points are about one unit apart. */
export interface Point {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  /** The point is a line between two dots, one unit to either side, and a piece on it draws that line. */
  readonly segment?: 'horizontal' | 'vertical';
}

/** How a board is drawn. */
export interface Layout {
  /** Pieces stand in square cells, on a chequerboard, in pointy-topped hexagons, or on the points of a graph. */
  readonly style: 'cells' | 'chequered' | 'hexagons' | 'graph';
  readonly points: readonly Point[];
  /** The lines of a graph. */
  readonly edges: readonly { readonly from: number; readonly to: number; readonly oneWay: boolean }[];
  /** Where the points form rows, which are numbered row by row from the top left. */
  readonly grid?: { readonly width: number; readonly height: number };
}

export interface Piece {
  /** Undefined for a shared or neutral piece. */
  readonly owner: Player | undefined;
  /** One character, as in the notation. */
  readonly letter: string;
  /** A Unicode picture. Without one, the piece is a disc. */
  readonly glyph?: string;
  readonly name: string;
}

/** The points that a move touches. */
export interface Gesture {
  /** Absent for a drop. */
  readonly from?: number;
  /** Absent where the move has no single destination. */
  readonly to?: number;
  /** Where a piece is captured, if that is not at `to`. */
  readonly removed?: number;
}

/** Positions as pictures. */
export interface Diagram<P> {
  readonly layout: Layout;
  /** Every kind of piece. */
  readonly pieces: readonly Piece[];

  /** What stands on each point: members of `pieces`. */
  contents(position: P): (Piece | undefined)[];
  gesture(from: P, to: P): Gesture;
  /** The inverse of `contents`, for editors. Throws 'bad-position' with the cause. */
  arrange?(contents: readonly (Piece | undefined)[], side: Player): P;
  /** What the board does not show, such as the tokens in hand. */
  caption?(position: P): string | undefined;
}

/** `permutation[p]` is the image of point `p`. */
export type Permutation = readonly number[];
