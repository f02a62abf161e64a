// Impartial placement games: shared tokens are dropped and never move, so a position is a set of points.
import type { Game } from '../../core/game.ts';
import { rulesOf } from '../../rules/game.ts';
import type { Rules } from '../../rules/model.ts';

/** Why a game is not an impartial placement game, as a clause; undefined if it is one. */
export function whyNotPlacement<P>(game: Game<P>): string | undefined {
  const rules = rulesOf(game);
  if (!rules) return 'it does not come from a rules file';
  if (!rules.shared) return 'its tokens belong to the players';
  return rules.sides[0].movements.length > 0 ? 'its tokens move' : undefined;
}

/** The rules of an impartial placement game. */
export function placementRules<P>(game: Game<P>): Rules | undefined {
  return whyNotPlacement(game) === undefined ? rulesOf(game) : undefined;
}

/** The position of an impartial placement game that has tokens on these points. */
export function positionWith<P>({ diagram }: Game<P>, points: Iterable<number>): P {
  const contents = new Array(diagram!.layout.points.length).fill(undefined);
  for (const point of points) contents[point] = diagram!.pieces[0];
  return diagram!.arrange!(contents, 0);
}

/** The size of a position: the pieces on its board. A game without a diagram has no sizes. */
export function tokensOn<P>({ diagram }: Game<P>, position: P): number | undefined {
  return diagram?.contents(position).filter(Boolean).length;
}
