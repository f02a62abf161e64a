// What the commands have in common that estimate whatever their search leaves unproved.
import { Opponent } from '../analysis/estimate/opponent.ts';
import { estimateUnproved, type EstimatedProbe } from '../analysis/estimate/unproved.ts';
import { moveEstimateText } from '../analysis/estimate/words.ts';
import { probeBySearch } from '../analysis/searched.ts';
import { chooserAt, type Game } from '../core/game.ts';
import type { Player } from '../core/value.ts';
import type { NodeSearchOptions } from '../node/search.ts';
import { lazily } from '../program/geometry.ts';
import type { Prover } from '../search/prover.ts';
import { styled } from './output.ts';
import { verdictText } from './searching.ts';

/** Estimates get this share of the time for an answer, up to so many seconds. Their playouts, and so their tree, are bounded too. */
const ESTIMATES = { share: 1 / 5, seconds: 3, playouts: 200_000, treeBytes: 2 ** 25 };

const UNKNOWN = { value: null, plies: null };

/** An opponent for estimates beside a search with these options. */
export function estimator<P>(
  game: Game<P>,
  { engine, onProgress, deadline }: NodeSearchOptions,
): Opponent<P> {
  const { playouts, treeBytes } = ESTIMATES;
  return new Opponent(game, { playouts, treeBytes, engine, onProgress, deadline });
}

/** Probes by search and then by estimate, both within the time of the options. */
export function estimatingProbe<P>(
  prover: Prover<P>,
  options: NodeSearchOptions,
): (position: P) => Promise<EstimatedProbe<P>> {
  const opponent = lazily(() => estimator(prover.game, options));
  return async (position) => {
    const { secondsLeft } = prover.timer();
    const seconds = Math.min(ESTIMATES.seconds, ESTIMATES.share * secondsLeft);
    const probed = await probeBySearch(prover, position, undefined, prover.timer(secondsLeft - seconds));
    if (probed.moves.every(({ value }) => value !== null)) return probed;
    opponent().restart(1);
    return estimateUnproved(opponent(), position, probed, { seconds, playouts: ESTIMATES.playouts });
  };
}

/** The moves as rows of a name, a verdict and perhaps an estimate. */
export function estimatedRows<P>(
  game: Game<P>,
  position: P,
  { moves }: EstimatedProbe<P>,
  side: Player | undefined,
): string[][] {
  const chooser = side === undefined ? undefined : game.players[chooserAt(game, position, side)];
  return moves.map((move) => [
    `  ${styled('bold', move.move)}`,
    // Beside an estimate, the wins that are ruled out within so many plies would only repeat the position's own line.
    verdictText(game, move.estimate && move.established?.possible.length === 3 ? UNKNOWN : move, side),
    move.estimate ? styled('cyan', moveEstimateText(move.estimate, chooser)) : '',
  ]);
}
