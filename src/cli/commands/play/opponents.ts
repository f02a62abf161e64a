// Who plays against the keyboard and gives its hints: a table, or a search where none fits or a level is asked for.
import type { Effort } from '../../../analysis/estimate/effort.ts';
import { probeTurn, slippingPlayer } from '../../../analysis/players.ts';
import { probe } from '../../../analysis/probe.ts';
import type { Random } from '../../../analysis/random.ts';
import type { Game } from '../../../core/game.ts';
import type { Player } from '../../../core/value.ts';
import type { NodeSearchOptions } from '../../../node/search.ts';
import { openTable, type NodeSolveOptions } from '../../../node/solve.ts';
import { styled } from '../../output.ts';
import { valueText } from '../../report.ts';

export interface Opponent<P> {
  reply(position: P): Promise<{ move: string; position: P }>;
  /** The value, and a row for each move, best first. */
  hint(position: P, side: Player): Promise<{ verdict: string; rows: string[][] }>;
  close?(): Promise<void>;
}

export async function tableOpponent<P>(
  game: Game<P>,
  start: P,
  options: NodeSolveOptions,
  random: Random,
  errorRate = 0,
): Promise<Opponent<P>> {
  const table = await openTable(game, options);
  await table.value(start);
  const player = slippingPlayer<P>(errorRate);
  return {
    reply: async (position) => player(await probeTurn(table, position), random),
    async hint(position, side) {
      const { moves, ...value } = await probe(table, position);
      return {
        verdict: valueText(game, value, side),
        rows: moves.map((move) => [`  ${styled('bold', move.move)}`, valueText(game, move, side)]),
      };
    },
  };
}

/** `name` is the game's, as on the command line. The time for a move is that of `effort`, and the time for a hint that of `options`. */
export async function searchOpponent(
  name: string,
  options: NodeSearchOptions,
  effort: Effort,
  random: Random,
  errorRate = 0,
): Promise<Opponent<unknown>> {
  const [{ openOpponent }, { estimatedRows, estimatingProbe }, { verdictText }] = await Promise.all([
    import('../../../node/estimate.ts'),
    import('../../estimating.ts'),
    import('../../searching.ts'),
  ]);
  const opponent = await openOpponent(name, { ...options, ...effort, seed: random.seed() });
  const { game } = opponent;
  const probe = estimatingProbe(opponent.prover, options);
  return {
    async reply(position) {
      if (!random.chance(errorRate)) return opponent.choose(position);
      const to = random.pick(game.moves(position));
      return { move: game.notation.formatMove(position, to), position: to };
    },
    async hint(position, side) {
      const probed = await probe(position);
      return { verdict: verdictText(game, probed, side), rows: estimatedRows(game, position, probed, side) };
    },
    close: () => opponent.close(),
  };
}
