// The plain move generator, for any number of men. The engine shares nothing with it but `RAYS`.
import { otherPlayer, type Player } from '../../core/value.ts';
import {
  BLACK,
  colourOf,
  forwardOf,
  makeMan,
  movedTo,
  NO_SQUARE,
  PAWN,
  PROMOTIONS,
  rankFor,
  rayFrom,
  RAYS,
  roleOf,
  squareOf,
} from './men.ts';
import {
  CASTLINGS,
  enPassantRight,
  isAttacked,
  isInCheck,
  makePosition,
  menAfter,
  slotAt,
  type ChessPosition,
} from './position.ts';

/** The rights that survive a move between two squares. */
function castlingAfter(castling: number, from: number, to: number): number {
  return CASTLINGS.reduce(
    (rights, { king, rook }, bit) =>
      from === king || from === rook || to === rook ? rights & ~(1 << bit) : rights,
    castling,
  );
}

/** Adds the move that turns the man in `slot` into `man`, unless it leaves the king in check. */
function addMove(
  moves: ChessPosition[],
  position: ChessPosition,
  slot: number,
  man: number,
  captured = -1,
): void {
  const { side, castling } = position;
  const men = menAfter(position.men, slot, man, captured);
  if (isInCheck(men, side)) return;
  const isPawnMove = roleOf(position.men[slot]) === PAWN;
  const from = squareOf(position.men[slot]);
  const to = squareOf(man);
  const isDoubleStep = isPawnMove && Math.abs(to - from) === 16;
  moves.push({
    men,
    side: otherPlayer(side),
    enPassant: isDoubleStep ? enPassantRight(men, otherPlayer(side), (from + to) / 2) : NO_SQUARE,
    castling: castling === 0 ? 0 : castlingAfter(castling, from, to),
    clock: isPawnMove || captured >= 0 ? 0 : position.clock + 1,
    moveNumber: position.moveNumber + (side === BLACK ? 1 : 0),
  });
}

function addPieceMoves(moves: ChessPosition[], position: ChessPosition, slot: number): void {
  const { men, side } = position;
  for (const ray of RAYS[men[slot]]) {
    for (const to of ray) {
      const met = slotAt(men, to);
      if (met < 0 || colourOf(men[met]) !== side) addMove(moves, position, slot, movedTo(men[slot], to), met);
      if (met >= 0) break;
    }
  }
}

function addPawnMoves(moves: ChessPosition[], position: ChessPosition, slot: number): void {
  const { men, side, enPassant } = position;
  const forward = forwardOf(side);
  const arriveOn = (to: number, captured: number): void => {
    for (const role of rankFor(side, to) === 7 ? PROMOTIONS : [PAWN])
      addMove(moves, position, slot, makeMan(role, side, to), captured);
  };
  const ahead = squareOf(men[slot]) + forward;
  if (slotAt(men, ahead) < 0) {
    arriveOn(ahead, -1);
    if (rankFor(side, ahead) === 2 && slotAt(men, ahead + forward) < 0) arriveOn(ahead + forward, -1);
  }
  for (const [to] of RAYS[men[slot]]) {
    const met = slotAt(men, to === enPassant ? to - forward : to);
    if (met >= 0 && colourOf(men[met]) !== side) arriveOn(to, met);
  }
}

function addCastlings(moves: ChessPosition[], position: ChessPosition): void {
  const { men, side, castling } = position;
  CASTLINGS.forEach(({ colour, king, rook, step }, bit) => {
    if (colour !== side || (castling & (1 << bit)) === 0) return;
    if (rayFrom(king, [step, 0]).some((square) => square !== rook && slotAt(men, square) >= 0)) return;
    if (isInCheck(men, side) || isAttacked(men, king + step, otherPlayer(side))) return;
    const rookSlot = slotAt(men, rook);
    const rookMoved = { ...position, men: men.with(rookSlot, movedTo(men[rookSlot], king + step)) };
    addMove(moves, rookMoved, side, movedTo(men[side], king + 2 * step));
  });
}

export function legalMoves(position: ChessPosition): ChessPosition[] {
  const { men, side } = position;
  const moves: ChessPosition[] = [];
  for (let slot = 0; slot < men.length; slot++) {
    if (colourOf(men[slot]) !== side) continue;
    if (roleOf(men[slot]) === PAWN) addPawnMoves(moves, position, slot);
    else addPieceMoves(moves, position, slot);
  }
  if (position.castling !== 0) addCastlings(moves, position);
  return moves;
}

function pieceOrigins({ men, enPassant }: ChessPosition, man: number): number[] {
  const origins: number[] = [];
  if (enPassant !== NO_SQUARE) return origins;
  for (const ray of RAYS[man]) {
    for (let i = 0; i < ray.length && slotAt(men, ray[i]) < 0; i++) origins.push(ray[i]);
  }
  return origins;
}

function pawnOrigins({ men, side, enPassant }: ChessPosition, man: number): number[] {
  const [forward, rank] = [forwardOf(colourOf(man)), rankFor(colourOf(man), squareOf(man))];
  const behind = squareOf(man) - forward;
  if (rank === 1 || slotAt(men, behind) >= 0) return [];
  const origins = enPassant === NO_SQUARE ? [behind] : [];
  const hadRoom = rank === 3 && slotAt(men, behind - forward) < 0;
  if (hadRoom && enPassantRight(men, side, behind) === enPassant) origins.push(behind - forward);
  return origins;
}

/** Adds an arrangement once without an en-passant right, and once for each that it can have. */
function addWithRights(positions: ChessPosition[], men: readonly number[], side: Player): void {
  positions.push(makePosition(men, side));
  for (const man of men) {
    if (roleOf(man) !== PAWN || colourOf(man) === side || rankFor(side, squareOf(man)) !== 4) continue;
    const right = enPassantRight(men, side, squareOf(man) + forwardOf(side));
    if (right !== NO_SQUARE) positions.push(makePosition(men, side, right));
  }
}

/** The positions with the same material that have a move to this one. */
export function unmoves(position: ChessPosition): ChessPosition[] {
  const { men, side } = position;
  const positions: ChessPosition[] = [];
  men.forEach((man, slot) => {
    if (colourOf(man) === side) return;
    for (const origin of (roleOf(man) === PAWN ? pawnOrigins : pieceOrigins)(position, man)) {
      const before = men.with(slot, movedTo(man, origin));
      if (!isInCheck(before, side)) addWithRights(positions, before, otherPlayer(side));
    }
  });
  return positions;
}
