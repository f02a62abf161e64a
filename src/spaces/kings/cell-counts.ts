// Counts the cells that placements.ts defines for a list of types, by Burnside's lemma. Planning a solve needs this for many
// endings, and listing their cells would be too slow.
import type { KingRules } from './rules.ts';

/** How many placements a symmetry keeps. In each of those, every cycle of the symmetry is empty or filled with like men. */
function countKept(rules: KingRules, types: readonly number[], symmetry: number): number {
  const { board } = rules;
  // `ways` is indexed by how many men of each type are placed so far, as the digits of a number.
  let states = 1;
  const groups = [...new Set(types)].map((type) => {
    const base = 1 + types.filter((like) => like === type).length;
    states *= base;
    return { points: new Set(rules.typeOf(type).points), base, weight: states / base };
  });
  const ways = new Float64Array(states).fill(1, 0, 1);
  for (let point = 0; point < board.size; point++) {
    const cycle = [point];
    for (let next = board.imageOf(symmetry, point); next !== point; next = board.imageOf(symmetry, next))
      cycle.push(next);
    if (Math.min(...cycle) < point) continue;
    for (let state = states - 1; state > 0; state--)
      for (const { points, base, weight } of groups)
        if (Math.floor(state / weight) % base >= cycle.length && points.has(point))
          ways[state] += ways[state - cycle.length * weight];
  }
  return ways[states - 1];
}

export function countCells(
  rules: KingRules,
  types: readonly number[],
  symmetries: readonly number[],
): number {
  return symmetries.reduce((sum, symmetry) => sum + countKept(rules, types, symmetry), 0) / symmetries.length;
}
