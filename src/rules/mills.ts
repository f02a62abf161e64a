import type { Rules } from './model.ts';
import { isSubset, pointsOf, setOf, type PointSet } from './point-set.ts';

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
