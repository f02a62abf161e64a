// Where a piece could go, though it is not its owner's turn.
import { attempt, InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { DrawnMove } from '../../pictures/moves.ts';
import type { WorkerContext } from './context.ts';
import { legalMoves, replay, type PlayedLine } from './situation.ts';

const MAX_POSITIONS_TRIED = 24;

/** The same board with the other player to move. Where that is no position, those of that player's next turn stand in. */
function turnsOfOwner<P>(game: Game<P>, position: P, point: number): P[] {
  const contents = game.diagram!.contents(position);
  const owner = contents[point]?.owner;
  if (owner === undefined || owner === (game.turn?.(position) ?? owner)) return [];
  const same = attempt(() => game.diagram!.arrange?.(contents, owner));
  if (same !== undefined && !(same instanceof InputError)) return [same];
  return game.moves(position).slice(0, MAX_POSITIONS_TRIED);
}

export async function pieceMoves(
  line: PlayedLine & { point: number },
  context: WorkerContext,
): Promise<DrawnMove[]> {
  const { game } = await context.variant(line);
  const [positions, ply] = replay(game, line);
  const [from, now] = [line.point, game.diagram!.contents(positions[ply])];
  const targets = turnsOfOwner(game, positions[ply], from).flatMap((position) => {
    const then = game.diagram!.contents(position);
    return legalMoves(game, position)
      .flatMap(({ ways }) => ways.flatMap((way) => (way.at(1)?.from === from ? way[1].targets : [])))
      .filter((to) => typeof to === 'number')
      .filter((to) => then[to] === now[to] && then[from] === now[from]);
  });
  return [...new Set(targets)].map((to) => ({ from, to }));
}
