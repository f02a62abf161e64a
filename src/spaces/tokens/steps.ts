import type { Player } from '../../core/value.ts';
import type { Rules, Step } from './model.ts';
import { ANYTHING, distinctPatterns } from '../../program/patterns.ts';
import { isSubset, pointsOf, setOf, type PointSet } from '../../program/point-set.ts';

export function isUnconditional({ when }: Step): boolean {
  return when[0] === ANYTHING;
}

/** The steps of a side with this many tokens on the board: one for each pair of points, in order of the points. */
export function stepsOf({ sides, neighbours }: Rules, side: Player, tokens: number): Step[] {
  const merged = new Map<number, Step>();
  for (const { steps } of sides[side].movements.filter(({ mostTokens }) => tokens <= mostTokens)) {
    for (const { from, to, when } of steps.filter((step) => step.when.length > 0)) {
      const key = from * neighbours.length + to;
      const all = [...(merged.get(key)?.when ?? []), ...when];
      const isFree = all.some(({ own, enemy, empty }) => own.length + enemy.length + empty.length === 0);
      merged.set(key, { from, to, when: isFree ? [ANYTHING] : distinctPatterns(all) });
    }
  }
  return [...merged.values()].sort((a, b) => a.from - b.from || a.to - b.to);
}

/** Whether the opponent chooses where a side with this many tokens in hand drops the next one. */
export function isDictated({ dictated, sides }: Rules, side: Player, hand: number): boolean {
  return hand > 0 && dictated.includes(sides[side].hand - hand + 1);
}

/** The points on which a side with this many tokens in hand may not drop the next one. */
export function bannedPoints({ firstDropBan, sides }: Rules, side: Player, hand: number): readonly number[] {
  const dropsFirst = side === (sides[0].hand > 0 ? 0 : 1);
  return dropsFirst && hand > 0 && hand === sides[side].hand ? firstDropBan : [];
}

export class Mills {
  /** For each point, the mills through it. */
  readonly #through: PointSet[][];

  constructor({ mills, neighbours }: Rules) {
    this.#through = neighbours.map(() => []);
    for (const mill of mills)
      for (const point of mill) this.#through[point].push(setOf(neighbours.length, mill));
  }

  /** Whether the token on `point` is in a mill of `tokens`. */
  includes(tokens: PointSet, point: number): boolean {
    for (const mill of this.#through[point]) if (isSubset(mill, tokens)) return true;
    return false;
  }

  /** The tokens that may be captured: those in no mill, or any if all are in mills. */
  capturable(tokens: PointSet): number[] {
    const points = pointsOf(tokens);
    const loose = points.filter((point) => !this.includes(tokens, point));
    return loose.length > 0 ? loose : points;
  }
}
