// How the points of a board lie to one another.

/** For each point, the next one in this direction, or a negative number if there is none. No two points have the same next. */
export type Direction = readonly number[];
/** In a direction: a point that is not in play, or the end of a line. */
export const WALL = -1;
/** In a direction: beyond the side of the board. */
export const OFF = -2;

/** For each point, some others. */
export type Relation = readonly (readonly number[])[];

/** Remembers the result for each argument that is still in use. */
export function memoised<Argument extends object, Result>(
  compute: (argument: Argument) => Result,
): (argument: Argument) => Result {
  const results = new WeakMap<Argument, Result>();
  return (argument) => {
    let result = results.get(argument);
    if (result === undefined && !results.has(argument)) results.set(argument, (result = compute(argument)));
    return result!;
  };
}

/** Works a result out when it is first asked for. */
export function lazily<Result>(compute: () => Result): () => Result {
  let known: { result: Result } | undefined;
  return () => (known ??= { result: compute() }).result;
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

export function ascending(points: Iterable<number>): number[] {
  return [...new Set(points)].sort((a, b) => a - b);
}

export const reversed = memoised((direction: Direction): Direction => {
  const back = direction.map(() => WALL);
  direction.forEach((to, from) => to >= 0 && (back[to] = from));
  return back;
});

export const inverse = memoised((relation: Relation): Relation => {
  const back = relation.map((): number[] => []);
  relation.forEach((targets, from) => targets.forEach((to) => back[to].push(from)));
  return back;
});

/** One step in any of the directions. */
export function relationOf(size: number, directions: readonly Direction[]): Relation {
  return upTo(size).map((from) => ascending(directions.map((next) => next[from]).filter((to) => to >= 0)));
}

/** The relation, and its inverse with it. */
export function bothWays(relation: Relation): Relation {
  return relation.map((targets, from) => ascending([...targets, ...inverse(relation)[from]]));
}

export const stepRelation = memoised((direction: Direction) => relationOf(direction.length, [direction]));

/** The points ahead of one, nearest first. A ring ends before it comes back. */
export function pointsAhead(direction: Direction, from: number): number[] {
  const points: number[] = [];
  for (let point = direction[from]; point >= 0 && point !== from; point = direction[point])
    points.push(point);
  return points;
}

/** For each point, `pointsAhead`. */
export const rayRelation = memoised((direction: Direction): Relation =>
  direction.map((_, from) => pointsAhead(direction, from)),
);

/** The most steps that can be taken in a row without coming back. */
export function reachOf(direction: Direction): number {
  return Math.max(...rayRelation(direction).map(({ length }) => length));
}

export const hasRing = memoised((direction: Direction): boolean =>
  rayRelation(direction).some((ray, from) => ray.length > 0 && direction[ray.at(-1)!] === from),
);

/** The points from which a step leaves the board. */
export function brinkOf(direction: Direction): number[] {
  return upTo(direction.length).filter((from) => direction[from] === OFF);
}
