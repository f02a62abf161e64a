import type { Game } from '../../core/game.ts';
import type { LoadedTable } from '../../core/table.ts';

/**
 * How a move throws a win away: it ends the game in a draw, as stalemate does; it lets the opponent draw by
 * a capture; it leads to any other draw; or it loses.
 */
export const SPOILS = ['endsInDraw', 'allowsCapture', 'otherDraw', 'loses'] as const;

export type Spoil = (typeof SPOILS)[number];

export const [ENDS_IN_DRAW, ALLOWS_CAPTURE, OTHER_DRAW, LOSES] = SPOILS.keys();

function pieceCount<P>(game: Game<P>, position: P): number {
  return game.diagram?.contents(position).reduce((count, piece) => count + (piece ? 1 : 0), 0) ?? 0;
}

/** How a move to this drawn position spoils a win, as an index into `SPOILS`. */
export function drawingSpoil<P>(table: LoadedTable<P>, drawn: P): number {
  const { game, space } = table;
  const replies = game.moves(drawn);
  if (replies.length === 0) return ENDS_IN_DRAW;
  const tier = space.tierOf(drawn)!;
  // Counting pieces is slow, and in a built-in index, which has a tier for each material, a capture leaves its tier.
  const candidates = tier.structure ? replies.filter((reply) => space.tierOf(reply) !== tier) : replies;
  if (candidates.length === 0) return OTHER_DRAW;
  const pieces = pieceCount(game, drawn);
  const saves = (reply: P): boolean => table.value(reply).plies === null && pieceCount(game, reply) < pieces;
  return candidates.some(saves) ? ALLOWS_CAPTURE : OTHER_DRAW;
}
