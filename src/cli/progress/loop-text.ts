import type { Game } from '../../core/game.ts';
import { boardLines, notationLines } from '../board-text.ts';
import { alignColumns } from '../columns.ts';
import { styled } from '../output.ts';

const MAX_MOVES = 60;

/** The moves that lead from each position to the next. */
export function movesOf<P>({ notation }: Game<P>, positions: readonly P[]): string[] {
  return positions.slice(1).map((to, i) => notation.formatMove(positions[i], to));
}

/** A loop's first position and its moves. `noteOn` remarks on the position at an index. */
export function loopLines<P>(game: Game<P>, loop: readonly P[], noteOn: (index: number) => string): string[] {
  const moves = movesOf(game, loop);
  const rows = moves.slice(0, MAX_MOVES).map((move, i) => {
    const side = game.turn?.(loop[i]);
    return [`${i + 1}.`, ...(side === undefined ? [] : [game.players[side]]), move, noteOn(i + 1)];
  });
  return [
    ...boardLines(game, loop[0]),
    ...notationLines(game, loop[0]).map((line) => styled('dim', line)),
    '',
    ...alignColumns(rows, 'r'),
    ...(moves.length > MAX_MOVES ? [`and ${moves.length - MAX_MOVES} more, which --json lists`] : []),
  ];
}
