// Who plays against the keyboard and gives its hints: a table, or where none fits a search.
import { probeTurn, slippingPlayer } from '../../../analysis/players.ts';
import { probe } from '../../../analysis/probe.ts';
import type { Random } from '../../../analysis/random.ts';
import type { Game } from '../../../core/game.ts';
import type { Player } from '../../../core/value.ts';
import { openProver, type NodeSearchOptions } from '../../../node/search.ts';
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

export async function searchOpponent<P>(
  game: Game<P>,
  options: NodeSearchOptions,
  random: Random,
  errorRate = 0,
): Promise<Opponent<P>> {
  const [{ pickSearched, probeBySearch }, { searchedRows, verdictText }] = await Promise.all([
    import('../../../analysis/searched.ts'),
    import('../../searching.ts'),
  ]);
  const prover = await openProver(game, options);
  return {
    reply: async (position) => pickSearched(await probeBySearch(prover, position), random, errorRate),
    async hint(position, side) {
      const probed = await probeBySearch(prover, position);
      return { verdict: verdictText(game, probed, side), rows: searchedRows(game, probed.moves, side) };
    },
    close: () => prover.close(),
  };
}
