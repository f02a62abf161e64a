// Which steps of a piece can never be taken back.
import { inverse, type Relation } from '../geometry.ts';
import { intersection, setOf, sizeOf } from '../point-set.ts';
import type { Position } from '../program.ts';

/** Given where a piece can go from each point in one step, where it can get to in any number. */
function reachOf(steps: Relation): Set<number>[] {
  const back = inverse(steps);
  const reach: Set<number>[] = [];
  for (let point = 0; point < steps.length; point++) {
    if (reach[point]) continue;
    const [ahead, behind] = [steps, back].map((relation) => {
      const found = new Set([point]);
      for (const from of found) for (const to of relation[from]) found.add(to);
      return found;
    });
    // The points that lead to each other reach the same ones.
    for (const other of ahead) if (behind.has(other)) reach[other] = ahead;
  }
  return reach;
}

/** Whether such a piece can never return once it has gone from one point to another. */
export function oneWayTest(steps: Relation): (from: number, to: number) => boolean {
  const reach = reachOf(steps);
  return (from, to) => !reach[to].has(from);
}

/** For each point, how many it leads to. A step lowers that number just if there is no way back, and never raises it. */
export function reachCounts(steps: Relation): number[] {
  return reachOf(steps).map(({ size }) => size);
}

/** For each point, the most steps without a way back that can follow. Undefined if there is no such step. */
export function stepsToGo(steps: Relation): number[] | undefined {
  const reach = reachOf(steps);
  const toGo = steps.map(() => 0);
  for (const point of [...steps.keys()].sort((a, b) => reach[a].size - reach[b].size))
    for (const other of reach[point])
      if (reach[other].size < reach[point].size) toGo[point] = Math.max(toGo[point], toGo[other] + 1);
  return toGo.some((count) => count > 0) ? toGo : undefined;
}

/** The points from which a type of piece can get to equally many. */
export interface ClockRegion {
  readonly type: number;
  readonly points: readonly number[];
}

/** A turn resets the clock of a quiet limit if it changes a hand, or the number of pieces in one of these regions. */
export function clockRegions(travel: readonly Relation[]): ClockRegion[] {
  return travel.flatMap((steps, type) => {
    const counts = reachCounts(steps);
    return [...new Set(counts)].map((count) => ({
      type,
      points: [...counts.keys()].filter((point) => counts[point] === count),
    }));
  });
}

export function resetTest(
  size: number,
  regions: readonly ClockRegion[],
): (from: Position, to: Position) => boolean {
  const sets = regions.map(({ points }) => setOf(size, points));
  const countIn = (position: Position, i: number): number =>
    sizeOf(intersection(position.sets[regions[i].type], sets[i]));
  return (from, to) =>
    from.hands.some((count, type) => count !== to.hands[type]) ||
    regions.some(({ type }, i) => from.sets[type] !== to.sets[type] && countIn(from, i) !== countIn(to, i));
}
