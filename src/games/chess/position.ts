import type { Key } from '../../core/game.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { EIGHT_BY_EIGHT } from '../../spaces/kings/board.ts';
import {
  colourOf,
  forwardOf,
  isBetween,
  makeMan,
  movedTo,
  NO_SQUARE,
  PAWN,
  reaches,
  roleOf,
  squareOf,
} from './men.ts';

/**
 * The most men, kings included, that any table holds; and the most in an ending that is solved without the user naming
 * its material.
 */
export const [MAX_MEN, MAX_UNNAMED_MEN] = [6, 5];

/** A legal position, with any number of men. */
export interface ChessPosition {
  /** White's king, Black's king, and then the others in any order. */
  readonly men: readonly number[];
  readonly side: Player;
  /** The square behind a pawn that has just taken a double step, but only if it can legally be captured. */
  readonly enPassant: number;
  /** A bit for each member of `CASTLINGS` that is still allowed. */
  readonly castling: number;
  /** The plies since the last capture or pawn move. Like `moveNumber`, it does not tell positions apart. */
  readonly clock: number;
  readonly moveNumber: number;
}

/** In FEN's order. The king moves two squares toward the rook, which jumps over it. */
export const CASTLINGS = [
  { letter: 'K', colour: 0, king: 4, rook: 7, step: 1 },
  { letter: 'Q', colour: 0, king: 4, rook: 0, step: -1 },
  { letter: 'k', colour: 1, king: 60, rook: 63, step: 1 },
  { letter: 'q', colour: 1, king: 60, rook: 56, step: -1 },
] as const;

/** A position without castling rights, and with its move counts at their first values. */
export function makePosition(men: readonly number[], side: Player, enPassant = NO_SQUARE): ChessPosition {
  return { men, side, enPassant, castling: 0, clock: 0, moveNumber: 1 };
}

/** The place in `men` of the man on a square, or -1. */
export function slotAt(men: readonly number[], square: number): number {
  for (let slot = 0; slot < men.length; slot++) if (squareOf(men[slot]) === square) return slot;
  return -1;
}

function isPathClear(men: readonly number[], from: number, to: number): boolean {
  for (let slot = 0; slot < men.length; slot++) if (isBetween(from, squareOf(men[slot]), to)) return false;
  return true;
}

export function isAttacked(men: readonly number[], square: number, by: Player): boolean {
  for (let slot = 0; slot < men.length; slot++) {
    const man = men[slot];
    if (reaches(man, square) && colourOf(man) === by && isPathClear(men, squareOf(man), square)) return true;
  }
  return false;
}

export function isInCheck(men: readonly number[], colour: Player): boolean {
  return isAttacked(men, squareOf(men[colour]), otherPlayer(colour));
}

/** The men after the one in `slot` has become `man` and the one in `captured`, unless that is -1, has gone. */
export function menAfter(men: readonly number[], slot: number, man: number, captured: number): number[] {
  const after = men.slice();
  after[slot] = man;
  if (captured >= 0) after.splice(captured, 1);
  return after;
}

/** `square` if a double step can just have crossed it and `side` can legally capture there, or else `NO_SQUARE`. */
export function enPassantRight(men: readonly number[], side: Player, square: number): number {
  const forward = forwardOf(side);
  const victim = men.indexOf(makeMan(PAWN, otherPlayer(side), square - forward));
  if (victim < 0 || slotAt(men, square) >= 0 || slotAt(men, square + forward) >= 0) return NO_SQUARE;
  const canCapture = men.some(
    (man, slot) =>
      roleOf(man) === PAWN &&
      colourOf(man) === side &&
      reaches(man, square) &&
      !isInCheck(menAfter(men, slot, movedTo(man, square), victim), side),
  );
  return canCapture ? square : NO_SQUARE;
}

/** The position under a symmetry of the board. Castling has no image, and is dropped. */
export function imageOfPosition(symmetry: number, position: ChessPosition): ChessPosition {
  const { men, side, enPassant, clock, moveNumber } = position;
  return {
    men: men.map((man) => movedTo(man, EIGHT_BY_EIGHT.imageOf(symmetry, squareOf(man)))),
    side,
    enPassant: enPassant === NO_SQUARE ? NO_SQUARE : EIGHT_BY_EIGHT.imageOf(symmetry, enPassant),
    castling: 0,
    clock,
    moveNumber,
  };
}

/** Changes a man's colour and turns the board over. */
const swapMan = (man: number): number => man ^ 64 ^ 56;

export function swapColours({
  men,
  side,
  enPassant,
  castling,
  clock,
  moveNumber,
}: ChessPosition): ChessPosition {
  return {
    men: men.map((_, slot) => swapMan(men[slot < 2 ? 1 - slot : slot])),
    side: otherPlayer(side),
    enPassant: enPassant === NO_SQUARE ? NO_SQUARE : enPassant ^ 56,
    castling: ((castling << 2) | (castling >> 2)) & 15,
    clock,
    moveNumber,
  };
}

/** A number for a position of up to five men that a table can hold, and otherwise text. */
export function keyOf({ men, side, enPassant, castling }: ChessPosition): Key {
  if (men.length > 5 || castling !== 0)
    return [side, enPassant, castling, ...men.toSorted((a, b) => a - b)].join();
  // No man but White's king can be 0, so 0 can stand for an absent one.
  const [a, b, c] = [men[2] ?? 0, men[3] ?? 0, men[4] ?? 0];
  const [least, most] = [Math.min(a, b, c), Math.max(a, b, c)];
  const others = (least << 20) | ((a + b + c - least - most) << 10) | most;
  return others * 2 ** 20 + (((enPassant + 1) << 13) | (side << 12) | (men[0] << 6) | squareOf(men[1]));
}
