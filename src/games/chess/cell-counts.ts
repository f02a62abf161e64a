// Counts the cells that placements.ts defines for a list of men, by formula. Planning a solve needs this for many
// endings, and listing their cells would be too slow.
import { binomial } from '../../spaces/tokens/families.ts';
import { colourOf, PAWN, roleOf } from './men.ts';

/** A symmetry by what it does to the squares: so many cycles of one length, and the squares that it fixes. */
interface Cycles {
  readonly length: number;
  readonly cycles: number;
  readonly fixed: number;
}

const IDENTITY: Cycles = { length: 1, cycles: 64, fixed: 0 };
/** The mirror, the flip or the half turn. */
const EXCHANGE: Cycles = { length: 2, cycles: 32, fixed: 0 };
const DIAGONAL: Cycles = { length: 2, cycles: 28, fixed: 8 };
const QUARTER_TURN: Cycles = { length: 4, cycles: 16, fixed: 0 };
const SYMMETRIES = [IDENTITY, EXCHANGE, EXCHANGE, EXCHANGE, DIAGONAL, DIAGONAL, QUARTER_TURN, QUARTER_TURN];
/** The squares of the first and last ranks. */
const CLOSED_TO_PAWNS = 16;

const isPawn = (man: number): boolean => roleOf(man) === PAWN;

/** How many placements a symmetry keeps. Pawns come first among the men. */
function countKept(men: readonly number[], { length, cycles, fixed }: Cycles): number {
  if (men.length === 0) return 1;
  const others = men.filter((man) => man !== men[0]);
  const open = cycles - (isPawn(men[0]) ? CLOSED_TO_PAWNS / length : 0);
  let sum = 0;
  for (let whole = 0, single = men.length - others.length; single >= 0; whole++, single -= length) {
    const rest = { length, cycles: cycles - whole, fixed: fixed - single };
    if (single <= fixed) sum += binomial(open, whole) * binomial(fixed, single) * countKept(others, rest);
  }
  return sum;
}

/** By Burnside's lemma. */
export function countOrdinaryCells(men: readonly number[]): number {
  const symmetries = men.some(isPawn) ? [IDENTITY, EXCHANGE] : SYMMETRIES;
  return symmetries.reduce((sum, symmetry) => sum + countKept(men, symmetry), 0) / symmetries.length;
}

export function countEnPassantCells(men: readonly number[]): number {
  const [pawns, pieces] = [men.filter(isPawn), men.filter((man) => !isPawn(man))];
  // A double step takes up three squares: the pawn's, and two empty ones.
  const open = 64 - CLOSED_TO_PAWNS - 3;
  let sum = 0;
  for (const colour of new Set(pawns.map(colourOf))) {
    const captors = pawns.filter((pawn) => colourOf(pawn) !== colour).length;
    // Up to the mirror, there is one file with one neighbour, and there are three with two.
    for (const beside of [1, 2, 2, 2])
      sum +=
        (binomial(open, captors) - binomial(open - beside, captors)) *
        binomial(open - captors, pawns.length - captors - 1);
  }
  return sum * countKept(pieces, { ...IDENTITY, cycles: 64 - 2 - pawns.length });
}
