import type { Permutation } from '../core/diagram.ts';
import type { Pattern } from '../core/placement.ts';

/** The pattern that always holds. */
export const ANYTHING: Pattern = { own: [], enemy: [], empty: [] };

/** Text that is equal for equal sets of points, here for their image under a permutation. */
export function pointsKey(points: readonly number[], permutation?: Permutation): string {
  if (points.length === 0) return '';
  return points
    .map((point) => permutation?.[point] ?? point)
    .sort((a, b) => a - b)
    .join();
}

export function patternKey({ own, enemy, empty }: Pattern, permutation?: Permutation): string {
  return `${pointsKey(own, permutation)}/${pointsKey(enemy, permutation)}/${pointsKey(empty, permutation)}`;
}

export function distinctPatterns(patterns: readonly Pattern[]): Pattern[] {
  return patterns.length < 2
    ? [...patterns]
    : [...new Map(patterns.map((pattern) => [patternKey(pattern), pattern])).values()];
}

/** Patterns of which one holds exactly when one of `first` and one of `second` do. */
export function bothOf(first: readonly Pattern[], second: readonly Pattern[]): Pattern[] {
  const union = (a: readonly number[], b: readonly number[]): number[] => [...new Set([...a, ...b])];
  const joined = first.flatMap((a) =>
    second.map((b) => ({
      own: union(a.own, b.own),
      enemy: union(a.enemy, b.enemy),
      empty: union(a.empty, b.empty),
    })),
  );
  return joined.filter(
    ({ own, enemy, empty }) =>
      new Set([...own, ...enemy, ...empty]).size === own.length + enemy.length + empty.length,
  );
}
