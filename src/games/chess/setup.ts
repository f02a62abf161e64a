import { InputError } from '../../core/errors.ts';
import { otherPlayer } from '../../core/value.ts';
import { counted } from '../../text/words.ts';
import {
  BLACK,
  COLOUR_NAMES,
  colourOf,
  forwardOf,
  KING,
  makeMan,
  PAWN,
  rankFor,
  reaches,
  roleOf,
  ROOK,
  squareOf,
  WHITE,
} from './men.ts';
import { CASTLINGS, enPassantRight, isInCheck, MAX_MEN, slotAt, type Position } from './position.ts';
import { NO_SQUARE, rankOf, squareName } from './squares.ts';

/** A position as somebody gave it: the men are in any order, and nothing has been checked. */
export type Setup = { readonly [Field in keyof Position]: Position[Field] };

export function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

function kingsFirst(men: readonly number[]): number[] {
  for (const colour of [WHITE, BLACK]) {
    const kings = men.filter((man) => roleOf(man) === KING && colourOf(man) === colour).length;
    if (kings !== 1)
      refuse(
        `${COLOUR_NAMES[colour]} has ${kings === 0 ? 'no king' : `${kings} kings`}, and needs just one.`,
      );
  }
  return men.toSorted((a, b) => a - b);
}

function checkArrangement({ men, side }: Setup): void {
  const [whiteKing, blackKing] = men.map((man) => squareName(squareOf(man)));
  if (reaches(men[WHITE], squareOf(men[BLACK])))
    refuse(`the kings are adjacent, on ${whiteKing} and ${blackKing}.`);
  const stray = men.find((man) => roleOf(man) === PAWN && rankOf(squareOf(man)) % 7 === 0);
  if (stray !== undefined)
    refuse(
      `there is a pawn on ${squareName(squareOf(stray))}, but no pawn can stand on the first or last rank.`,
    );
  if (isInCheck(men, otherPlayer(side))) {
    const [mover, idle] = [COLOUR_NAMES[side], COLOUR_NAMES[otherPlayer(side)]];
    refuse(`${idle}'s king is in check, but it is ${mover}'s move: the side not to move cannot be in check.`);
  }
}

function checkCastling({ men, castling }: Setup): void {
  CASTLINGS.forEach(({ letter, colour, king, rook }, bit) => {
    const isAtHome = men[colour] === makeMan(KING, colour, king) && men.includes(makeMan(ROOK, colour, rook));
    if (castling & (1 << bit) && !isAtHome) {
      const squares = `king on ${squareName(king)} and rook on ${squareName(rook)}`;
      refuse(`the castling right "${letter}" needs ${COLOUR_NAMES[colour]}'s ${squares}.`);
    }
  });
}

function checkEnPassant({ men, side, enPassant }: Setup): void {
  const [forward, idle] = [forwardOf(side), otherPlayer(side)];
  const isPossible =
    rankFor(side, enPassant) === 5 &&
    men.includes(makeMan(PAWN, idle, enPassant - forward)) &&
    slotAt(men, enPassant) < 0 &&
    slotAt(men, enPassant + forward) < 0;
  if (isPossible) return;
  const pawn = `no pawn of ${COLOUR_NAMES[idle]}'s can just have crossed it`;
  refuse(`the en passant square is ${squareName(enPassant)}, but ${pawn}.`);
}

/** The position of a setup. Throws 'bad-position' if it is not legal. */
export function legalPosition(given: Setup): Position {
  const setup = { ...given, men: kingsFirst(given.men) };
  checkArrangement(setup);
  checkCastling(setup);
  const { men, side, enPassant, castling, clock, moveNumber } = setup;
  if (enPassant !== NO_SQUARE) checkEnPassant(setup);
  // FEN names the square after every double step, whether or not a pawn can capture there.
  const right = enPassant === NO_SQUARE ? NO_SQUARE : enPassantRight(men, side, enPassant);
  return { men, side, enPassant: right, castling, clock, moveNumber };
}

/** As `legalPosition`, but also refuses a position that no table holds. */
export function endingPosition(setup: Setup): Position {
  if (setup.men.length > MAX_MEN) {
    const men = counted(setup.men.length, 'man', 'men');
    refuse(`too many men: the position has ${men}, and the tables hold at most ${MAX_MEN}, kings included.`);
  }
  if (setup.castling !== 0)
    refuse('the position has castling rights, which the tables leave out. Write "-" in that field.');
  return legalPosition(setup);
}
