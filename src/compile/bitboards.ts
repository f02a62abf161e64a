// Sets of points as 64-bit words, in which point p is bit p.
import type { Direction } from '../rules/pieces/ruleset.ts';
import { OFF } from '../rules/pieces/ruleset.ts';
import { i64, union, type Expression } from '../wasm/emit.ts';

export const MAX_COMPILED_POINTS = 64;

export function maskOf(points: Iterable<number>): bigint {
  let mask = 0n;
  for (const point of points) mask |= 1n << BigInt(point);
  return mask;
}

/** The points that a direction moves, by how far it moves them. On a grid there is one distance. */
function movesOf(direction: Direction): Map<number, bigint> {
  const masks = new Map<number, bigint>();
  direction.forEach(
    (to, from) => to >= 0 && masks.set(to - from, (masks.get(to - from) ?? 0n) | (1n << BigInt(from))),
  );
  return masks;
}

/** Each point of the set, one step on. `set` may be computed several times. */
export function ahead(set: Expression, direction: Direction): Expression {
  return union([...movesOf(direction)].map(([by, mask]) => set.and(mask).shift(by)));
}

/** The points from which one step leads into the set. */
export function behind(set: Expression, direction: Direction): Expression {
  return union([...movesOf(direction)].map(([by, mask]) => set.shift(-by).and(mask)));
}

/** The points from which a step leaves the board. */
export function brinkOf(direction: Direction): bigint {
  return maskOf(direction.flatMap((to, from) => (to === OFF ? [from] : [])));
}

export function pointsAhead(direction: Direction, from: number): number[] {
  const points: number[] = [];
  for (let point = direction[from]; point >= 0 && point !== from; point = direction[point])
    points.push(point);
  return points;
}

/** The most steps that can be taken in a row. */
export function reachOf(direction: Direction): number {
  return Math.max(...direction.map((_, from) => pointsAhead(direction, from).length));
}

/** Sets of points that differ only by a shift. Each role's points are counted from the lowest point of all, the anchor. */
export interface ShapeFamily {
  readonly roles: readonly (readonly number[])[];
  readonly anchors: number[];
}

export function familiesOf(members: readonly (readonly (readonly number[])[])[]): ShapeFamily[] {
  const families = new Map<string, ShapeFamily>();
  for (const member of members) {
    const anchor = Math.min(...member.flat());
    const roles = member.map((points) => points.map((point) => point - anchor).sort((a, b) => a - b));
    const key = roles.join('/');
    if (!families.has(key)) families.set(key, { roles, anchors: [] });
    families.get(key)!.anchors.push(anchor);
  }
  return [...families.values()];
}

/** The anchors of those members whose roles lie within these sets. */
export function fittingAnchors({ roles, anchors }: ShapeFamily, sets: readonly Expression[]): Expression {
  return roles.reduce(
    (fitting, offsets, role) =>
      offsets.reduce((rest, offset) => rest.and(sets[role].shift(-offset)), fitting),
    i64(maskOf(anchors)),
  );
}
