// Questions about one board, answered plainly.
import type { Connection, Pattern } from '../../core/placement.ts';
import {
  EMPTY,
  type Army,
  type BareRuleset,
  type Content,
  type Count,
  type Direction,
  type PieceGoal,
  type PiecePosition,
} from './ruleset.ts';

export type PieceBoard = Pick<PiecePosition, 'cells' | 'hands'>;

export function countOn({ cells }: PieceBoard, types: Content): number {
  return cells.reduce((sum, content) => sum + (types.includes(content) ? 1 : 0), 0);
}

export function hasNeighbour(
  { cells }: PieceBoard,
  point: number,
  directions: readonly Direction[],
  content: Content,
): boolean {
  return directions.some((next) => next[point] >= 0 && content.includes(cells[next[point]]));
}

export function matches(
  { cells }: PieceBoard,
  patterns: readonly Pattern[],
  own: Content,
  enemy: Content,
): boolean {
  return patterns.some(
    (pattern) =>
      pattern.own.every((point) => own.includes(cells[point])) &&
      pattern.enemy.every((point) => enemy.includes(cells[point])) &&
      pattern.empty.every((point) => cells[point] === EMPTY),
  );
}

function connects(
  { cells }: PieceBoard,
  neighbours: readonly Direction[],
  types: Content,
  { from, to }: Connection,
): boolean {
  const chain = new Set(from.filter((point) => types.includes(cells[point])));
  for (const point of chain)
    for (const next of neighbours)
      if (next[point] >= 0 && types.includes(cells[next[point]])) chain.add(next[point]);
  return to.some((point) => chain.has(point));
}

function isWithin(
  { cells, hands }: PieceBoard,
  { types, points, withHand, bounds: [least, most] }: Count,
): boolean {
  let count = withHand ? types.reduce((sum, type) => sum + hands[type], 0) : 0;
  for (const point of points) if (types.includes(cells[point])) count++;
  return count >= least && count <= most;
}

/** Whether the board shows the goal, whatever the replies. */
export function showsGoal(
  { neighbours }: BareRuleset,
  { enemy }: Army,
  goal: PieceGoal,
  board: PieceBoard,
): boolean {
  if (goal.kind === 'patterns') return matches(board, goal.patterns, goal.types, enemy);
  if (goal.kind === 'counts') return goal.counts.every((count) => isWithin(board, count));
  return goal.connections.some((connection) => connects(board, neighbours, goal.types, connection));
}
