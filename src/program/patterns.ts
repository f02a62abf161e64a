import type { Permutation } from '../core/diagram.ts';
import type { Pattern } from '../core/placement.ts';
import { setOf, wordsFor, type PointSet } from './point-set.ts';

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

/** Without `empty`, a point is empty unless it is own or enemy. */
export type Matcher = (own: PointSet, enemy: PointSet, empty?: PointSet) => boolean;

/** Holds when any of the patterns does. */
export function patternMatcher(boardSize: number, patterns: readonly Pattern[]): Matcher {
  const words = wordsFor(boardSize);
  const [owns, enemies, empties] = (['own', 'enemy', 'empty'] as const).map((role) =>
    Int32Array.from(patterns.flatMap((pattern) => setOf(boardSize, pattern[role]))),
  );
  const fitsWord = (at: number, own: number, enemy: number, empty = ~(own | enemy)): boolean =>
    (owns[at] & ~own) === 0 && (enemies[at] & ~enemy) === 0 && (empties[at] & ~empty) === 0;
  return (own, enemy, empty) => {
    const [firstOwn, firstEnemy] = [own[0], enemy[0]];
    const firstEmpty = empty ? empty[0] : ~(firstOwn | firstEnemy);
    for (let at = 0; at < owns.length; at += words) {
      if (!fitsWord(at, firstOwn, firstEnemy, firstEmpty)) continue;
      let word = 1;
      while (word < words && fitsWord(at + word, own[word], enemy[word], empty?.[word])) word++;
      if (word === words) return true;
    }
    return false;
  };
}
