// Which turns reset the clock of a quiet limit: those that change what is in hand, or how many pieces stand in some region.
import { reachOf } from '../../program/facts/one-way.ts';
import { withSequels, type PiecePosition, type Ruleset } from './ruleset.ts';

/** Where a piece of this type can get to from each point by one step, ignoring whatever is in its way. */
function stepsOf({ armies, layout }: Ruleset, type: number): number[][] {
  const points = [...layout.points.keys()];
  const actions = armies
    .flatMap((army) => withSequels(army.actions))
    .filter(({ way, actors, over, shoots }) =>
      way === 'shift' || (way === 'push' && over.includes(type))
        ? true
        : way !== 'drop' && way !== 'remove' && !shoots && actors.includes(type),
    );
  if (actions.some(({ way }) => way === 'shift' || way === 'fly')) return points.map(() => points);
  const directions = actions.flatMap((action) => action.directions);
  return points.map((from) => directions.map((next) => next[from]).filter((to) => to >= 0));
}

/** A type's regions are the points from which it can get to equally many. So a step leaves its region just if there is no way back. */
export function clockRegions(rules: Ruleset): { type: number; points: number[] }[] {
  return rules.types.flatMap((_, type) => {
    const sizes = reachOf(stepsOf(rules, type)).map(({ size }) => size);
    return [...new Set(sizes)].map((size) => ({
      type,
      points: [...sizes.keys()].filter((point) => sizes[point] === size),
    }));
  });
}

export function resetTestOf(rules: Ruleset): (from: PiecePosition, to: PiecePosition) => boolean {
  let regions: ReturnType<typeof clockRegions> | undefined;
  return (from, to) =>
    from.hands.some((count, type) => count !== to.hands[type]) ||
    (regions ??= clockRegions(rules)).some(({ type, points }) =>
      points.reduce(
        (sum, point) => sum + Number(from.cells[point] === type) - Number(to.cells[point] === type),
        0,
      ),
    );
}
