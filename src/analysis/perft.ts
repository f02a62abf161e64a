// Counts lines of play. Compared with published counts, that is the usual test of a move generator.
import { checkArguments, whole } from '../core/arguments.ts';
import type { Game } from '../core/game.ts';
import { makeTick, type Supervision } from '../core/supervision.ts';

export const MAX_PERFT_DEPTH = 1000;

export interface PerftOptions extends Supervision {
  /** `general` asks for the plain move generator. */
  readonly engine?: string;
}

export interface Perft<P> {
  /** The lines of play of exactly so many plies. Moves to the same position count once, and a finished game has none. */
  readonly nodes: number;
  /** The same for each first move. */
  readonly moves: readonly { readonly move: string; readonly position: P; readonly nodes: number }[];
}

export async function perft<P>(
  given: Game<P>,
  depth: number,
  start: P = given.start,
  options: PerftOptions = {},
): Promise<Perft<P>> {
  checkArguments({ depth }, { depth: whole(0, MAX_PERFT_DEPTH) });
  const game = options.engine === 'general' ? (given.plain?.() ?? given) : given;
  const tick = makeTick(options);
  const movesOf = (position: P): P[] => [
    ...new Map(game.moves(position).map((next) => [game.key(next), next])).values(),
  ];
  /** `done` and `share` say which part of the whole job lies below this position. */
  async function countBelow(position: P, plies: number, done: number, share: number): Promise<number[]> {
    const moves = movesOf(position);
    const counts: number[] = [];
    for (const [i, next] of moves.entries()) {
      const before = done + (share * i) / moves.length;
      if (plies > 2) await tick('counting', before);
      const known =
        plies === 1
          ? 1
          : (game.countLines?.(next, plies - 1) ?? (plies === 2 ? movesOf(next).length : undefined));
      counts.push(
        known ?? (await countBelow(next, plies - 1, before, share / moves.length)).reduce((a, b) => a + b, 0),
      );
    }
    return counts;
  }
  if (depth === 0) return { nodes: 1, moves: [] };
  const counts = await countBelow(start, depth, 0, 1);
  const moves = movesOf(start).map((position, i) => ({
    move: game.notation.formatMove(start, position),
    position,
    nodes: counts[i],
  }));
  return { nodes: counts.reduce((a, b) => a + b, 0), moves };
}
