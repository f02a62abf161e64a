/**
 * Given where a piece can go from each point, whether it can never return once it has gone from one point to another.
 * Unlike a test by rows, this holds on any board, and every symmetry of the rules keeps it.
 */
export function oneWayTest(steps: readonly (readonly number[])[]): (from: number, to: number) => boolean {
  const reach = steps.map((_, point) => {
    const found = new Set([point]);
    for (const from of found) for (const to of steps[from]) found.add(to);
    return found;
  });
  return (from, to) => !reach[to].has(from);
}
