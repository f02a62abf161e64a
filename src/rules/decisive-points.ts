// The line, chain or piece with which a game has ended.
import type { Piece } from '../core/diagram.ts';
import { varies } from './language/bounds.ts';
import { armiesOf, type Army, type PieceGoal, type Ruleset } from './ruleset.ts';

/** The groups of neighbours among some points. */
function groupsAmong({ scope }: Army, points: readonly number[]): number[][] {
  const left = new Set(points);
  return points.flatMap((first) => {
    const group = left.delete(first) ? [first] : [];
    for (const point of group) group.push(...scope.adjacent[point].filter((next) => left.delete(next)));
    return group.length > 0 ? [group] : [];
  });
}

function pointsOfGoal(army: Army, goal: PieceGoal, cells: readonly number[]): readonly number[] {
  const { connect, reach, count } = goal.field;
  const own = [...cells.keys()].filter((point) => goal.types.includes(cells[point]));
  if (varies(army.scope, [connect, reach])) return [];
  switch (goal.kind) {
    case 'patterns':
      return goal.patterns
        .filter(
          (pattern) =>
            pattern.own.every((point) => own.includes(point)) &&
            pattern.enemy.every((point) => army.enemy.includes(cells[point])) &&
            pattern.empty.every((point) => cells[point] < 0),
        )
        .flatMap((pattern) => pattern.own);
    case 'connect': {
      const needed = typeof count === 'number' ? count : goal.regions.length;
      const joins = (group: number[]): boolean =>
        goal.regions.filter((region) => region.some((point) => group.includes(point))).length >= needed;
      return groupsAmong(army, own).filter(joins).flat();
    }
    case 'reach':
      return own.filter((point) => goal.points.has(point));
    default:
      return [];
  }
}

/** For a game that a goal has ended. `reason` names the goal and its holder. A goal that is only a condition has no points. */
export function decisivePoints(
  rules: Ruleset,
  contents: readonly (Piece | undefined)[],
  reason: string,
): number[] {
  const cells = contents.map((piece) => rules.types.findIndex(({ letter }) => letter === piece?.letter));
  const points = armiesOf(rules).flatMap((army, side) =>
    army.goals.flatMap((goal) =>
      goal && reason.includes(goal.phrase) && (rules.impartial || reason.includes(rules.players[side]))
        ? pointsOfGoal(army, goal, cells)
        : [],
    ),
  );
  return [...new Set(points)];
}
