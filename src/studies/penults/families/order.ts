// The order in which a diagram decides the points. Its size grows exponentially with what must be remembered
// about the decided points, so a board is swept along its length.
import type { Point } from '../../../core/diagram.ts';
import type { PlacementRules } from '../../../core/placement.ts';

export interface Order {
  readonly pointAt: readonly number[];
  readonly levelOf: readonly number[];
}

type Ties = readonly (readonly number[])[];

/** Groups of points that bear on each other. */
function tiesOf({ goals, neighbours }: PlacementRules): Ties {
  const patterns = goals.flatMap((goal) => (goal.kind === 'patterns' ? goal.patterns : []));
  const links = goals.some(({ kind }) => kind === 'connections')
    ? neighbours.flatMap((others, point) => others.map((other) => [point, other]))
    : [];
  return [...patterns.map(({ own, empty }) => [...own, ...empty]), ...links];
}

function orderOf(pointAt: readonly number[]): Order {
  const levelOf = new Array<number>(pointAt.length);
  pointAt.forEach((point, level) => (levelOf[point] = level));
  return { pointAt, levelOf };
}

/** At each level it is enough to remember the ties that are open, or else their decided points. */
function costOf({ levelOf }: Order, ties: Ties): number {
  const openTies = levelOf.map(() => 0);
  const neededUntil = [...levelOf];
  for (const tie of ties) {
    const levels = tie.map((point) => levelOf[point]);
    const last = Math.max(...levels);
    for (let level = Math.min(...levels); level < last; level++) openTies[level]++;
    for (const point of tie) neededUntil[point] = Math.max(neededUntil[point], last);
  }
  return openTies.reduce((cost, open, level) => {
    const points = neededUntil.filter((until, point) => levelOf[point] <= level && level < until);
    return cost + 3 ** Math.min(open, points.length);
  }, 0);
}

function sweep(points: readonly Point[], along: 'x' | 'y', across: 'x' | 'y'): number[] {
  return [...points.keys()].sort(
    (a, b) => points[a][along] - points[b][along] || points[a][across] - points[b][across],
  );
}

/** For boards whose drawing says little: breadth first through the ties. */
function spread(first: number, count: number, ties: Ties): number[] {
  const tiesAt = Array.from({ length: count }, (): Ties[number][] => []);
  for (const tie of ties) for (const point of tie) tiesAt[point].push(tie);
  const reached = new Set([first]);
  for (const point of reached) for (const tie of tiesAt[point]) for (const other of tie) reached.add(other);
  return [...new Set([...reached, ...tiesAt.keys()])];
}

export function chooseOrder(rules: PlacementRules): Order {
  const { points, grid } = rules.layout;
  const ties = tiesOf(rules);
  const candidates = [[...points.keys()], sweep(points, 'y', 'x'), sweep(points, 'x', 'y')];
  if (grid) {
    // On a slanted board, columns are not lines of equal x.
    candidates.push([...points.keys()].sort((a, b) => (a % grid.width) - (b % grid.width)));
  } else candidates.push(spread(spread(0, points.length, ties).at(-1)!, points.length, ties));
  return candidates
    .map(orderOf)
    .map((order) => ({ order, cost: costOf(order, ties) }))
    .reduce((best, next) => (next.cost < best.cost ? next : best)).order;
}
