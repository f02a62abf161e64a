// Estimates for the moves that a probe by search has left unproved.
import type { Game } from '../../core/game.ts';
import type { SearchedMove, SearchedProbe } from '../searched.ts';
import type { Effort } from './effort.ts';
import type { MoveEstimate, Opponent } from './opponent.ts';

export interface EstimatedProbe<P = unknown> extends SearchedProbe<P> {
  /** Those whose `value` is null have an estimate, and are in its order. */
  readonly moves: readonly (SearchedMove<P> & { readonly estimate?: MoveEstimate })[];
}

/** Adds estimates to the unproved moves of a probe of this position. Every proved move keeps its place. */
export async function estimateUnproved<P>(
  opponent: Pick<Opponent<P>, 'game' | 'survey'>,
  position: P,
  probed: SearchedProbe<P>,
  effort?: Effort,
): Promise<EstimatedProbe<P>> {
  const { game } = opponent;
  const open = new Set(
    probed.moves.filter(({ value }) => value === null).map((move) => game.key(move.position)),
  );
  if (open.size === 0) return probed;
  return withRanking(game, probed, await opponent.survey(position, effort, (to) => open.has(game.key(to))));
}

/** Puts the moves that are unproved in the order of a ranking, with its estimates. The ranking may have more. */
export function withRanking<P>(
  game: Game<P>,
  probed: SearchedProbe<P>,
  ranking: readonly Pick<EstimatedProbe<P>['moves'][number], 'position' | 'estimate'>[],
): EstimatedProbe<P> {
  const open = new Map(
    probed.moves.filter(({ value }) => value === null).map((move) => [game.key(move.position), move]),
  );
  const ranked = ranking.flatMap(({ position, estimate }) => {
    const move = open.get(game.key(position));
    return move ? [{ ...move, estimate }] : [];
  });
  return {
    ...probed,
    moves: probed.moves.map((move) => (move.value === null ? (ranked.shift() ?? move) : move)),
  };
}
