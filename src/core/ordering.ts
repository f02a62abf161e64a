// The one ordering of values. Each value has a *utility*, a number that the player to move wants to be large:
//
//     −WIN, −WIN + 1, …    −1                  0         1                 …, WIN − 1, WIN
//     a loss in 0, 1, …    a loss, however     a draw    a win, however    a win in …, 1, 0
//                          slow                          slow
//
// What one player gains the other loses, so the opponent's utility is the negative. No value has the utility 1 or −1,
// which serve as bounds on an outcome alone. In a game with a score, the utility is the margin itself.
// Whatever compares values or packs them for a kernel derives from `utilityOf`.
import type { Game } from './game.ts';
import { DRAW, type Outcome, type Value } from './value.ts';

/** The utility of a game that is already won. Stored proofs hold utilities, so this number cannot change. */
export const WIN = 2 ** 30;

/** The sign of the utility of each outcome. */
export const OUTCOME_SIGNS: Readonly<Record<Outcome, number>> = { win: 1, draw: 0, loss: -1 };

export function utilityOf({ value, plies, margin = 0 }: Value): number {
  if (plies === null) return margin;
  return value === 'win' ? WIN - plies : plies - WIN;
}

export function valueOfUtility(utility: number): Value {
  return utility === 0 ? DRAW : { value: utility > 0 ? 'win' : 'loss', plies: WIN - Math.abs(utility) };
}

/** Under a quiet limit, a win that stalls counts as the slowest win, and such a loss as the slowest loss. */
function utilityOfMove(move: Value): number {
  return move.stalls ? OUTCOME_SIGNS[move.value] : utilityOf(move);
}

/**
 * Sorts values best first for the player to move, whatever their Grundy values. Among draws, a win that only a quiet limit
 * spoils comes first, since the opponent may yet slip, and a loss that only the limit prevents comes last.
 */
export function compareValues(a: Value, b: Value): number {
  return (
    utilityOfMove(b) - utilityOfMove(a) ||
    utilityOf(b) - utilityOf(a) ||
    OUTCOME_SIGNS[b.unlimited ?? 'draw'] - OUTCOME_SIGNS[a.unlimited ?? 'draw']
  );
}

/**
 * Sorts the moves of a position that have one margin, given the lead there: the sooner the better for a player who is to gain,
 * and the later the better for the other. It makes no difference to any other values.
 */
export function comparePace(a: Value, b: Value, lead: number): number {
  return Math.sign((a.margin ?? 0) - lead) * ((a.pliesToScore ?? 0) - (b.pliesToScore ?? 0));
}

/** 1 where the player to move chooses the move. −1 where the opponent dictates it, and so wants the least utility. */
export function chooserSign<P>(game: Pick<Game<P>, 'dictated'>, position: P): 1 | -1 {
  return game.dictated?.(position) ? -1 : 1;
}

/** Of the best move so far and one more, the one that a chooser with this sign prefers. A tie keeps the first. */
export function preferred(best: Value | undefined, move: Value, sign: number): Value {
  return best && sign * compareValues(best, move) <= 0 ? best : move;
}

/**
 * The same utility on a shorter scale, which ends at `win` and not at `WIN`, for a kernel that has few bits. A distance
 * that is too long for that scale keeps only its outcome.
 */
export function narrowed(utility: number, win: number): number {
  return Math.sign(utility) * Math.max(1, win - (WIN - Math.abs(utility)));
}

/** The inverse of `narrowed`. */
export function widened(narrow: number, win: number): number {
  return Math.abs(narrow) <= 1 ? narrow : Math.sign(narrow) * (WIN - (win - Math.abs(narrow)));
}

/** A 16-bit utility is shifted by this, which leaves 0 free to mean that no value is known. */
const DRAW_16 = 2 ** 15;

/** The utility as compiled rules and their kernel hold it: 1 for a loss in 0 plies, up to 65,535 for a win in 0. */
export function utility16Of(value: Value): number {
  return DRAW_16 + narrowed(utilityOf(value), DRAW_16 - 1);
}

export function valueOfUtility16(utility: number): Value {
  return valueOfUtility(widened(utility - DRAW_16, DRAW_16 - 1));
}
