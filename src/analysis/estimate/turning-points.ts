// Estimates for the plies of a record that a search has left unproved, and the moves at which the game seems to turn.
import { chooserAt, sideAfter } from '../../core/game.ts';
import { winnerFrom, type Outcome, type Player } from '../../core/value.ts';
import { shareOf } from '../../search/monte-carlo/simulator.ts';
import type { Effort } from './effort.ts';
import type { MoveEstimate, Opponent } from './opponent.ts';

/** A move that costs its chooser at least this share, beyond what the intervals explain, is a likely turning point. */
const TURNING_FALL = 0.1;
/** A win that the search saw to its end counts as only this beside an estimate, which may be of a slower win. */
const SEEN_WIN = 0.6;

/** How a game looks after a ply, for the first player. The start is ply 0. */
export interface PlyEstimate extends MoveEstimate {
  readonly ply: number;
}

export interface TurningPoint {
  readonly ply: number;
  readonly move: string;
  readonly chooser: Player;
  /** For the chooser, before the move and after it. */
  readonly from: MoveEstimate;
  readonly to: MoveEstimate;
  /** The move that the search would have played. */
  readonly preferred: string;
}

export interface RecordEstimates {
  readonly plies: readonly PlyEstimate[];
  readonly turningPoints: readonly TurningPoint[];
}

function forPlayer({ share, low, high, playouts }: MoveEstimate, from: Player, to: Player): MoveEstimate {
  return from === to
    ? { share, low, high, playouts }
    : { share: 1 - share, low: 1 - high, high: 1 - low, playouts };
}

function certain(outcome: Outcome, side: Player): MoveEstimate {
  const share = shareOf({ winner: winnerFrom(outcome, side) });
  return { share, low: share, high: share, playouts: 0 };
}

/** What is needed of a move of a record. */
interface Played<P> {
  readonly move: string;
  readonly side: Player;
  readonly from: P;
  readonly position: P;
}

/** Estimates each position of an annotation's `opening`, which must not be empty. `effort` is for each of them.
 * `last` is the outcome of the position after it, if that is proved. */
export async function estimateOpening<P>(
  opponent: Pick<Opponent<P>, 'game' | 'rank'>,
  opening: readonly Played<P>[],
  effort?: Effort,
  last?: Outcome,
): Promise<RecordEstimates> {
  const { game } = opponent;
  const { position: end, side: lastMover } = opening[opening.length - 1];
  const after = { from: end, side: sideAfter(game, lastMover, end) };
  const plies: PlyEstimate[] = [];
  const bests: string[] = [];
  for (const [ply, { from, side }] of [...opening, after].entries()) {
    const proved = ply === opening.length ? last : undefined;
    const best = proved ? undefined : (await opponent.rank(from, effort)).at(0);
    const estimate = best
      ? forPlayer(best.estimate, chooserAt(game, from, side), 0)
      : certain(proved ?? game.ending(from).outcome, side);
    plies.push({ ply, ...estimate });
    bests.push(best?.move ?? '');
  }
  const turningPoints = opening.flatMap(({ move, from: position, side }, i) => {
    const ply = i + 1;
    const chooser = chooserAt(game, position, side);
    const [from, to] = [plies[ply - 1], plies[ply]].map((estimate) => forPlayer(estimate, 0, chooser));
    const preferred = bests[ply - 1];
    const before = from.low === 1 && to.low < to.high ? SEEN_WIN : from.low;
    return move !== preferred && before - to.high >= TURNING_FALL
      ? [{ ply, move, chooser, from, to, preferred }]
      : [];
  });
  return { plies, turningPoints };
}
