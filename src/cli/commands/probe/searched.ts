// What `probe` prints where a search takes the place of the table.
import type { Game } from '../../../core/game.ts';
import { openProver, type NodeSearchOptions } from '../../../node/search.ts';
import { keyedBoardLines } from '../../board-text.ts';
import { alignColumns } from '../../columns.ts';
import { estimatedRows, estimatingProbe } from '../../estimating.ts';
import { verdictText } from '../../searching.ts';

export interface SearchedAnswers<P> {
  answerTo(position: P): Promise<{ json: () => object; lines: () => string[] }>;
  close(): Promise<void>;
}

export async function searchedAnswers<P>(
  game: Game<P>,
  options: NodeSearchOptions,
): Promise<SearchedAnswers<P>> {
  const prover = await openProver(game, options);
  const probe = estimatingProbe(prover, options);
  return {
    async answerTo(position) {
      const [probed, side] = [await probe(position), game.turn?.(position)];
      const moves = probed.moves.map((move) => ({ ...move, position: game.notation.format(move.position) }));
      const state =
        moves.length === 0
          ? `The game is over: ${game.ending(position).reason}. `
          : side === undefined
            ? ''
            : `${game.players[side]} to move. `;
      return {
        json: () => ({ position: game.notation.format(position), ...probed, searched: true, moves }),
        lines: () => [
          ...keyedBoardLines(game, position),
          '',
          `${state}${verdictText(game, probed, side)}.`,
          '',
          ...alignColumns(estimatedRows(game, position, probed, side)),
        ],
      };
    },
    close: () => prover.close(),
  };
}
