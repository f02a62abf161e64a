// Which turns reset the clock of a quiet limit.
import { oneWayTest } from '../one-way.ts';
import type { Deed } from './actions.ts';
import { keyOf } from './position-text.ts';
import { withSequels, type PiecePosition, type Ruleset } from './ruleset.ts';
import { turnsOf } from './turns.ts';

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

function materialOf({ cells, hands }: PiecePosition): string {
  return `${cells.toSorted((a, b) => a - b).join()} ${hands.join()}`;
}

/** Where several turns lead to one position, it is enough that one of them resets. */
export function resetTestOf(rules: Ruleset): (from: PiecePosition, to: PiecePosition) => boolean {
  const oneWay: ReturnType<typeof oneWayTest>[] = [];
  function isFinal({ action, type, from, to, captures, promotedTo }: Deed): boolean {
    if (captures || promotedTo !== undefined || action.way === 'drop' || action.shoots) return true;
    if (from === undefined || to === undefined || to < 0 || type < 0) return false;
    return (oneWay[type] ??= oneWayTest(stepsOf(rules, type)))(from, to);
  }
  // The moves of one position are asked about one after another.
  let latest: { from: PiecePosition; material: string; results?: Set<string> } | undefined;
  return (from, to) => {
    if (latest?.from !== from) latest = { from, material: materialOf(from) };
    if (latest.material !== materialOf(to)) return true;
    latest.results ??= new Set(
      turnsOf(rules, from).flatMap(({ deeds, position }) => (deeds.some(isFinal) ? keyOf(position) : [])),
    );
    return latest.results.has(keyOf(to));
  };
}
