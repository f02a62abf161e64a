// A backtracking search for the permutations that preserve a set of facts.
import type { Permutation } from '../../core/diagram.ts';
import { MAX_SYMMETRIES } from '../limits.ts';

/** A kind of statement about the board, and the sets of points that fill its roles. */
export interface Fact {
  readonly kind: string;
  readonly roles: readonly (readonly number[])[];
}

/** The comparisons that the whole search may make. */
const MAX_EFFORT = 20_000_000;

/** For each ordered pair of points, a hash of the roles that they play together. A symmetry keeps it. */
function pairSignatures(size: number, facts: readonly Fact[]): Int32Array {
  const signatures = new Int32Array(size * size);
  const kinds = [...new Set(facts.map(({ kind }) => kind))];
  for (const { kind, roles } of facts) {
    const members = roles.flatMap((points, role) => points.map((point) => ({ point, role })));
    for (const a of members) {
      for (const b of members) {
        const mixed = Math.imul(
          ((kinds.indexOf(kind) * 8 + a.role) * 8 + b.role) * 512 + members.length,
          0x9e3779b1,
        );
        signatures[a.point * size + b.point] += Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
      }
    }
  }
  return signatures;
}

/** The points in an order in which each is related to an earlier one where possible, so that wrong guesses fail soon. */
function searchOrder(size: number, signatures: Int32Array): number[] {
  const order = new Set<number>();
  for (let seed = 0; seed < size; seed++) {
    if (order.has(seed)) continue;
    const component = new Set([seed]);
    for (const point of component) {
      order.add(point);
      for (let other = 0; other < size; other++)
        if (signatures[point * size + other] !== 0) component.add(other);
    }
  }
  return [...order];
}

/**
 * The group, identity first. The symmetries that fix the first k points of the search form a subgroup, and
 * k goes down for as long as that subgroup stays within the limits on size and effort.
 */
export function searchAutomorphisms(
  size: number,
  facts: readonly Fact[],
  preserves: (permutation: Permutation) => boolean,
  most = MAX_SYMMETRIES,
): Permutation[] {
  const signatures = pairSignatures(size, facts);
  const order = searchOrder(size, signatures);
  const identity = Array.from({ length: size }, (_, point) => point);
  const image = [...identity];
  const isTaken = identity.map(() => true);
  const group: Permutation[] = [identity];
  let effort = 0;

  const fits = (depth: number, target: number): boolean => {
    const point = order[depth];
    if (isTaken[target] || signatures[point * size + point] !== signatures[target * size + target])
      return false;
    for (let earlier = depth - 1; earlier >= 0; earlier--, effort++) {
      if (signatures[point * size + order[earlier]] !== signatures[target * size + image[order[earlier]]])
        return false;
    }
    return true;
  };
  /** Tries every image but `except` for the point at `depth`. False once a limit is passed. */
  const extend = (depth: number, except?: number): boolean => {
    if (depth === size) {
      effort += 20 * facts.length;
      if (preserves(image)) group.push([...image]);
      return group.length <= most;
    }
    for (let target = 0; target < size; target++) {
      if (++effort > MAX_EFFORT) return false;
      if (target === except || !fits(depth, target)) continue;
      image[order[depth]] = target;
      isTaken[target] = true;
      if (!extend(depth + 1)) return false;
      isTaken[target] = false;
    }
    return true;
  };

  for (let fixed = size - 1; fixed >= 0; fixed--) {
    const subgroupSize = group.length;
    isTaken[order[fixed]] = false;
    if (!extend(fixed, order[fixed])) return group.slice(0, subgroupSize);
  }
  return group;
}
