// Impartial placement games: shared tokens are dropped and never move, so a position is a set of points.
import type { Game } from '../../core/game.ts';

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
