// The rights to capture en passant, for the index and the engine. The kings play no part in these.
import { otherPlayer } from '../../core/value.ts';
import type { EnPassant } from '../../spaces/kings/rules.ts';
import { binomial } from '../../spaces/tokens/families.ts';
import { colourOf, forwardOf, movedTo, PAWN, rankFor, reaches, roleOf, squareOf } from './men.ts';
import { menAfter, slotAt } from './position.ts';

/** The squares between the first and last ranks, less the three of a double step: the pawn's, and two empty ones. */
const OPEN_TO_PAWNS = 48 - 3;

const isPawn = (man: number): boolean => roleOf(man) === PAWN;

function canCapture(man: number, side: number, square: number): boolean {
  return isPawn(man) && colourOf(man) === side && reaches(man, square);
}

function countPlacements(men: readonly number[], squares: number): number {
  if (men.length === 0) return 1;
  const others = men.filter((man) => man !== men[0]);
  const alike = men.length - others.length;
  return binomial(squares, alike) * countPlacements(others, squares - alike);
}

export const enPassant: EnPassant = {
  countCells(types) {
    const men = types.map((type) => 64 * type);
    const [pawns, pieces] = [men.filter(isPawn), men.filter((man) => !isPawn(man))];
    let sum = 0;
    for (const colour of new Set(pawns.map(colourOf))) {
      const captors = pawns.filter((pawn) => colourOf(pawn) !== colour).length;
      // Up to the mirror, there is one file with one neighbour, and there are three with two.
      for (const beside of [1, 2, 2, 2])
        sum +=
          (binomial(OPEN_TO_PAWNS, captors) - binomial(OPEN_TO_PAWNS - beside, captors)) *
          binomial(OPEN_TO_PAWNS - captors, pawns.length - captors - 1);
    }
    return sum * countPlacements(pieces, 64 - 2 - pawns.length);
  },

  rightsAmong: (men) =>
    men.flatMap((pawn) => {
      if (!isPawn(pawn) || rankFor(colourOf(pawn), squareOf(pawn)) !== 3) return [];
      const [side, forward] = [otherPlayer(colourOf(pawn)), forwardOf(colourOf(pawn))];
      const point = squareOf(pawn) - forward;
      const hadRoom = slotAt(men, point) < 0 && slotAt(men, point - forward) < 0;
      return hadRoom && men.some((man) => canCapture(man, side, point)) ? [{ point, side }] : [];
    }),

  captures(men, { point, side }) {
    const victim = slotAt(men, point - forwardOf(side));
    // There is no such right with a king on either of the two squares behind the victim.
    const clear = [point, point + forwardOf(side)];
    return men.flatMap((man, slot) =>
      canCapture(man, side, point) ? [{ men: menAfter(men, slot, movedTo(man, point), victim), clear }] : [],
    );
  },
};
