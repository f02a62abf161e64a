// The order in which a diagram decides the points. Its size grows exponentially with what must be remembered
// about the decided points, so a board is swept along its length.
import type { Point } from '../../../core/diagram.ts';
import { isOwnOnly, type PlacementRules } from '../../../core/placement.ts';

export interface PointOrder {
  readonly pointAt: readonly number[];
  readonly levelOf: readonly number[];
}

type Ties = readonly (readonly number[])[];

/** The sets of points that a diagram must consider together, which are called ties here. */
function tiesOf({ goals, neighbours }: PlacementRules): Ties {
  const patterns = goals.flatMap((goal) => (goal.kind === 'patterns' ? goal.patterns : []));
  const links = goals.some(({ kind }) => kind === 'connections')
    ? neighbours.flatMap((others, point) => others.map((other) => [point, other]))
    : [];
  return [...patterns.map(({ own, empty }) => [...own, ...empty]), ...links];
}

function orderOf(pointAt: readonly number[]): PointOrder {
  const levelOf = new Array<number>(pointAt.length);
  pointAt.forEach((point, level) => (levelOf[point] = level));
  return { pointAt, levelOf };
}

/**
 * An estimate of the diagram's size under an order. At each level it must remember either the ties that are partly
 * decided or their decided points, whichever are fewer.
 */
function costOf({ levelOf }: PointOrder, ties: Ties): number {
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

export function chooseOrder(rules: PlacementRules): PointOrder {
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

// Foreseeing the cost of goals such as full lines, whose own diagram is small and says little about it.
//
// A long pattern seldom rules out another. So at each level, every one that is half decided and shares no point
// with the others multiplies what must be remembered: how many of its points are empty, and how many may be.

const LONG = 6;
/** The least factors measured, by the goals' result. */
const STATES_PER_PATTERN = { win: 5.2, loss: 3.5 };

/** How many patterns, no two of them sharing a point, have two points above this level and two from it on. */
function openApart(patterns: readonly (readonly number[])[], level: number): number {
  const taken = new Set<number>();
  let count = 0;
  for (const levels of patterns) {
    if (levels[1] >= level || levels.at(-2)! < level || levels.some((other) => taken.has(other))) continue;
    for (const other of levels) taken.add(other);
    count++;
  }
  return count;
}

/** The nodes to expect at each level. Empty unless tokens are dropped freely and every goal is of long patterns. */
export function widthsOfLongPatterns(
  { goals, hand, gravity }: PlacementRules,
  { levelOf }: PointOrder,
): number[] {
  const patterns = goals.flatMap((goal) => (goal.kind === 'patterns' ? goal.patterns : []));
  const areLong = patterns.every((pattern) => isOwnOnly(pattern) && pattern.own.length >= LONG);
  if (!areLong || gravity || hand < levelOf.length || goals.some(({ kind }) => kind !== 'patterns'))
    return [];
  const states = STATES_PER_PATTERN[goals.some(({ result }) => result === 'loss') ? 'loss' : 'win'];
  // Patterns of one direction have one span, and are taken together: a single row would shut out every column.
  const bySpan = new Map<number, number[][]>();
  for (const { own } of patterns) {
    const levels = own.map((point) => levelOf[point]).sort((a, b) => a - b);
    const span = levels.at(-1)! - levels[0];
    if (!bySpan.has(span)) bySpan.set(span, []);
    bySpan.get(span)!.push(levels);
  }
  return levelOf.map(
    (_, level) => states ** Math.max(0, ...[...bySpan.values()].map((alike) => openApart(alike, level))),
  );
}
