// Estimates for the moves that a probe by search has left unproved.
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
  const open = new Map(
    probed.moves.filter(({ value }) => value === null).map((move) => [game.key(move.position), move]),
  );
  if (open.size === 0) return probed;
  const ranked = (await opponent.survey(position, effort, (to) => open.has(game.key(to)))).map(
    ({ position: to, estimate }) => ({ ...open.get(game.key(to))!, estimate }),
  );
  return {
    ...probed,
    moves: probed.moves.map((move) => (move.value === null ? (ranked.shift() ?? move) : move)),
  };
}
