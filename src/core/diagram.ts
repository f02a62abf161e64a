import type { Player } from './value.ts';

/** `x` grows to the right and `y` downward. Neighbouring points are about one unit apart. */
export interface Point {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  /** The point is a line between two dots, one unit to either side, and a piece on it draws that line. */
  readonly segment?: 'horizontal' | 'vertical';
}

/** A column counted from the left, a row from the top and a layer from the lowest, each from 0. */
export type GridPlace = readonly [number, number, number];

/**
 * How moves name the points of a board with rows, if not by their numbers: by coordinates from the bottom left, from the top
 * left, or without the letter I as in Go; by numbers for the points in play alone; by the column in which a piece falls; or by the number of a pit from its owner's left.
 */
export type Naming = 'coordinates' | 'from-top' | 'go' | 'in-play' | 'columns' | 'pits';

/** How a board is drawn. */
export interface Layout {
  /** Pieces stand in square cells, on a chequerboard, in pointy-topped hexagons, or on the points of a graph. */
  readonly style: 'cells' | 'chequered' | 'hexagons' | 'graph';
  readonly points: readonly Point[];
  /** The lines of a graph. */
  readonly edges: readonly { readonly from: number; readonly to: number; readonly oneWay: boolean }[];
  /** Where the points form rows, which are numbered row by row from the top left. */
  readonly grid?: { readonly width: number; readonly height: number };
  /** In place of `grid`, where the rows make no single rectangle of cells: where each point lies, layer by layer and row by row. */
  readonly places?: readonly GridPlace[];
  /** The odd columns and rows of `places` are the gaps between cells, and a piece there is drawn as a wall. */
  readonly between?: boolean;
  /** The size of the equal blocks into which heavier lines divide the cells. */
  readonly blocks?: { readonly width: number; readonly height: number };
  /** The points that are not in play. */
  readonly unused?: readonly number[];
  readonly naming?: Naming;
  /** What a grid is drawn as in place of cells: the crossings of lines, those with a river, an upright rack, plates that turn, green felt, or pits. */
  readonly ground?: 'crossings' | 'river' | 'rack' | 'plates' | 'felt' | 'pits';
  /** Each player has a store, to the right of their row of pits. */
  readonly hasStores?: boolean;
  /** Pairs of sides that one player alone wins by joining. */
  readonly sides?: readonly {
    readonly owner: Player;
    readonly from: readonly number[];
    readonly to: readonly number[];
  }[];
}

// prettier-ignore
export const FIGURES = [
  'king', 'queen', 'rook', 'bishop', 'knight', 'pawn', 'advisor', 'elephant', 'cannon',
  'archbishop', 'chancellor', 'amazon', 'grasshopper', 'nightrider', 'figure',
] as const;
// prettier-ignore
export const PIECE_SHAPES = [
  'disc', 'crowned', 'stone', 'nested', 'sign', 'cube', 'square', 'domino', 'arrow', 'tile', 'traits', ...FIGURES,
] as const;

export type Figure = (typeof FIGURES)[number];
export type PieceShape = (typeof PIECE_SHAPES)[number];

export interface PieceLook {
  readonly shape: PieceShape | 'seeds';
  /** Of seeds, their number. Of nested pieces, the size as a share of the largest. Of pieces with traits, a bit for each trait. */
  readonly rank?: number;
  /** A figure is painted on a disc. */
  readonly onDisc?: boolean;
  /** The way that a tile points, and the ways that it moves. */
  readonly forward?: { readonly x: number; readonly y: number };
  readonly reach?: readonly { readonly x: number; readonly y: number; readonly slides: boolean }[];
  readonly isPromoted?: boolean;
}

export interface Piece {
  /** Undefined for a shared or neutral piece. */
  readonly owner: Player | undefined;
  /** One character, as in the notation. */
  readonly letter: string;
  /** A Unicode picture. Without one, the piece is a disc. */
  readonly glyph?: string;
  /** What the disc bears, where a player has several kinds of piece. */
  readonly mark?: string;
  /** What is drawn in place of the disc. */
  readonly look?: PieceLook;
  /** It may not be left open to capture. */
  readonly royal?: boolean;
  readonly name: string;
}

/** Points that the rules single out, such as a ko point or the part of the board that must be played. */
export interface MarkedPoints {
  readonly name: string;
  /** Absent where the mark is both players'. */
  readonly owner?: Player;
  readonly points: readonly number[];
}

/** As in "last move (White)". */
export function markLabel({ name, owner }: MarkedPoints, players: readonly string[]): string {
  return owner === undefined ? name : `${name} (${players[owner]})`;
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

/** One action of a turn. */
export interface TurnStep {
  /** An `other` step, such as the turning of a block, is known by its label. */
  readonly does: 'move' | 'shoot' | 'drop' | 'remove' | 'sow' | 'other';
  /** What tells it from other steps with the same points, as the text of the move has it. */
  readonly label?: string;
  /** Absent for a drop. */
  readonly from?: number;
  /** Absent for a removal, a sowing, and a piece that leaves the board. */
  readonly to?: number;
  /** Every point of a shape that is laid down, or of a block that is turned. */
  readonly covered?: readonly number[];
  /** What moves, is shot, is dropped or is removed. Absent where an empty point is lifted. */
  readonly piece?: Piece;
  readonly promotion?: Piece;
  /** The board afterwards. */
  readonly contents: readonly (Piece | undefined)[];
}

/** One way to play a whole turn. A pass and a swap have no steps. */
export interface SteppedTurn<P> {
  readonly move: string;
  readonly steps: readonly TurnStep[];
  readonly position: P;
}

/** Positions as pictures. */
export interface Diagram<P> {
  readonly layout: Layout;
  /** Every kind of piece. */
  readonly pieces: readonly Piece[];

  /** What stands on each point: members of `pieces`. */
  contents(position: P): (Piece | undefined)[];
  /** For each point, the pieces that the one in `contents` covers, from the top down. */
  beneath?(position: P): (readonly Piece[])[];
  /** The points that the rules have marked. A mark keeps its place in the list, and so its colour, even while it has no points. */
  marks?(position: P): MarkedPoints[];
  /** The seeds in each player's store. */
  stores?(position: P): readonly number[];
  /** The line, chain or piece with which the game has ended. Empty while it goes on. */
  decisive?(position: P): readonly number[];
  gesture(from: P, to: P): Gesture;
  /** The inverse of `contents`, for editors. `held` is for hands that the board does not imply. Throws 'bad-position' with the cause. */
  arrange?(contents: readonly (Piece | undefined)[], side: Player, held?: readonly Piece[]): P;
  /** What the board does not show, such as the tokens in hand. */
  caption?(position: P): string | undefined;
  /** The pieces in hand, in a game where they are drawn beside the board. */
  hands?(position: P): { readonly piece: Piece; readonly count: number }[];
  /** Every way to play the turn, step by step. Several may lead to one position. */
  turns?(position: P): SteppedTurn<P>[];
}

/** What a diagram shows of a position on its board. */
export interface BoardContents {
  readonly contents: readonly (Piece | undefined)[];
  /** For each point, the pieces that the one in `contents` covers, from the top down. */
  readonly beneath?: readonly (readonly Piece[])[];
  readonly marks?: readonly MarkedPoints[];
  readonly decisive?: readonly number[];
  readonly stores?: readonly number[];
  /** The points that each move so far has changed, where those moves are known. They tell which cells one domino covers. */
  readonly laid?: readonly (readonly number[])[];
}

export function boardContents<P>(diagram: Diagram<P> | undefined, position: P): BoardContents {
  return {
    contents: diagram?.contents(position) ?? [],
    beneath: diagram?.beneath?.(position),
    marks: diagram?.marks?.(position),
    decisive: diagram?.decisive?.(position),
    stores: diagram?.stores?.(position),
  };
}

/** `permutation[p]` is the image of point `p`. */
export type Permutation = readonly number[];
