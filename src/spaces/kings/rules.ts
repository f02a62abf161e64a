// A game of two kings, as its index and its engine know it. Each player has one king, which may not be left open to capture.
// A move takes one man from point to point, and may capture one and promote. Checkmate loses.
import type { Player } from '../../core/value.ts';
import type { Board, SymmetrySet } from './board.ts';

export const NO_POINT = -1;

/** What a point may hold: a 1 in place 0 if it may be empty, and in place 1 + type for each type. */
export type Holding = Uint8Array;

/** A point that a move needs to hold something in particular, as a grasshopper needs a man to hop over. */
export interface Hurdle {
  readonly point: number;
  readonly holds: Holding;
}

/** A move of a man from some point, with all that it asks of the board. */
export interface Route {
  readonly to: number;
  /** Where it captures. If that is not `to`, it must capture, and `to` is among `clear`. */
  readonly target: number;
  /** What `target` may hold, which is never a man of the mover's. */
  readonly onto: Holding;
  /** The other points that must be empty. */
  readonly clear: readonly number[];
  readonly hurdles: readonly Hurdle[];
  /** The man's type on arrival, if that is another. */
  readonly becomes: number | undefined;
  /** Where it can then be captured en passant, or `NO_POINT`. */
  readonly crosses: number;
}

/** A kind of man in one colour. */
export interface ManType {
  readonly colour: Player;
  /** In upper case. */
  readonly letter: string;
  /** The same kind in the other colour. Of two kinds, the one with the lower types counts as the stronger. */
  readonly counterpart: number;
  /** Where it can stand, in ascending order. */
  readonly points: readonly number[];
  /** The types to which it can be promoted, none of which can become it. */
  readonly promotions: readonly number[];
  /** The points on which it can capture while it is promoted. */
  readonly promotionTargets: readonly number[];
  /**
   * Only for a *pawn*, which is a man with moves that cannot be taken back: for each point, a number that just those moves
   * raise, and none lowers.
   */
  readonly advance: readonly number[] | undefined;
  /** Whether it is a pawn with other moves too, such as a step sideways. */
  readonly wanders: boolean;
  /** Those that preserve all of this. They make a group. */
  readonly symmetries: SymmetrySet;
  /** By the point that they leave. Those of a king ask only what `to` holds. */
  routes(): readonly (readonly Route[])[];
}

/** The right of one side to capture on a point that a pawn has just crossed. */
export interface Right {
  readonly point: number;
  readonly side: Player;
}

/** Each of these is given the men other than the kings. */
export interface EnPassant {
  /** How many cells with a right these types have. */
  countCells(types: readonly number[]): number;
  rightsAmong(men: readonly number[]): Right[];
  /** The men after each capture that a right allows, and the points on which no king may stand for it. */
  captures(men: readonly number[], right: Right): { men: number[]; clear: number[] }[];
}

export interface KingRules {
  readonly board: Board;
  /** A *man* is a number: its type, shifted by so many bits, plus its point. */
  readonly pointBits: number;
  /** White's type and Black's. */
  readonly kings: readonly [number, number];
  /** The symmetry, its own inverse, that turns each colour's rules into the other's. Undefined if there is none. */
  readonly colourSwap: number | undefined;
  /** Otherwise it draws. */
  readonly stalemateLoses: boolean;
  readonly enPassant?: EnPassant;
  typeOf(type: number): ManType;
}

/** For each point, those to which a king can go if they have one content, which is counted as in a `Holding`. */
export function kingSteps(rules: KingRules, colour: number, content: number): number[][] {
  const routes = rules.typeOf(rules.kings[colour]).routes();
  return routes.map((some) => [...new Set(some.filter(({ onto }) => onto[content]).map(({ to }) => to))]);
}

/** White's king, Black's king, and then the other men in any order. */
export interface Arrangement {
  readonly men: readonly number[];
  readonly side: Player;
  /** The point of a right that can be used, or `NO_POINT`. */
  readonly enPassant: number;
}

/** What the index needs of a game beside its moves. */
export interface KingGame<P> extends KingRules {
  arrangementOf(position: P): Arrangement;
  /** Where the right cannot be used, the position is without it. */
  positionOf(men: readonly number[], side: Player, right: number): P;
  /** Whether the side to move could capture the other king. */
  canTakeKing(men: readonly number[], side: Player): boolean;
  /** As `Tier.definition`, given the name of a tier and all that its numbering depends on. */
  define(name: string, numbering: () => string): string;
}
