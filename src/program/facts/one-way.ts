/** Given where a piece can go from each point in one step, where it can get to in any number. */
export function reachOf(steps: readonly (readonly number[])[]): Set<number>[] {
  return steps.map((_, point) => {
    const found = new Set([point]);
    for (const from of found) for (const to of steps[from]) found.add(to);
    return found;
  });
}

/**
 * Whether such a piece can never return once it has gone from one point to another. Unlike a test by rows, this holds on any
 * board, and every symmetry of the rules keeps it.
 */
export function oneWayTest(steps: readonly (readonly number[])[]): (from: number, to: number) => boolean {
  const reach = reachOf(steps);
  return (from, to) => !reach[to].has(from);
}
