import { otherPlayer, type Player } from '../../core/value.ts';
import { colourOf, forwardOf, movedTo, PAWN, rankFor, RAYS, roleOf, squareOf } from './men.ts';
import { enPassantRight, isInCheck, makePosition, slotAt, type Position } from './position.ts';
import { NO_SQUARE } from './squares.ts';

function pieceOrigins({ men, enPassant }: Position, man: number): number[] {
  const origins: number[] = [];
  if (enPassant !== NO_SQUARE) return origins;
  for (const ray of RAYS[man]) {
    for (let i = 0; i < ray.length && slotAt(men, ray[i]) < 0; i++) origins.push(ray[i]);
  }
  return origins;
}

function pawnOrigins({ men, side, enPassant }: Position, man: number): number[] {
  const [forward, rank] = [forwardOf(colourOf(man)), rankFor(colourOf(man), squareOf(man))];
  const behind = squareOf(man) - forward;
  if (rank === 1 || slotAt(men, behind) >= 0) return [];
  const origins = enPassant === NO_SQUARE ? [behind] : [];
  const hadRoom = rank === 3 && slotAt(men, behind - forward) < 0;
  if (hadRoom && enPassantRight(men, side, behind) === enPassant) origins.push(behind - forward);
  return origins;
}

/** Adds an arrangement once without an en-passant right, and once for each that it can have. */
function addWithRights(positions: Position[], men: readonly number[], side: Player): void {
  positions.push(makePosition(men, side));
  for (const man of men) {
    if (roleOf(man) !== PAWN || colourOf(man) === side || rankFor(side, squareOf(man)) !== 4) continue;
    const right = enPassantRight(men, side, squareOf(man) + forwardOf(side));
    if (right !== NO_SQUARE) positions.push(makePosition(men, side, right));
  }
}

/** The positions with the same material that have a move to this one. */
export function unmoves(position: Position): Position[] {
  const { men, side } = position;
  const positions: Position[] = [];
  men.forEach((man, slot) => {
    if (colourOf(man) === side) return;
    for (const origin of (roleOf(man) === PAWN ? pawnOrigins : pieceOrigins)(position, man)) {
      const before = men.with(slot, movedTo(man, origin));
      if (!isInCheck(before, side)) addWithRights(positions, before, otherPlayer(side));
    }
  });
  return positions;
}
