import fc from 'fast-check';
import { DigraphBuilder } from '../../src/graph/digraph.ts';

/** A digraph from each vertex's successors. */
export function digraphOf(successors: number[][]) {
  const builder = new DigraphBuilder(successors.length);
  for (const targets of successors) {
    for (const target of targets) builder.addOnce(target);
    builder.endVertex();
  }
  return builder.finish();
}

/** Sparse lists of successors. Few vertices have none, and many arcs go both ways, so that sets are many. */
export function randomSuccessors(mostVertices: number) {
  return fc.integer({ min: 1, max: mostVertices }).chain((size) => {
    const arc = fc.record({ from: fc.nat(size - 1), to: fc.nat(size - 1), isTwoWay: fc.boolean() });
    return fc
      .tuple(fc.array(arc, { minLength: size, maxLength: 2 * size }), fc.nat(3))
      .map(([arcs, kind]) => {
        const successors = Array.from({ length: size }, () => new Set<number>());
        for (const { from, to, isTwoWay } of arcs) {
          if (from === to && kind > 0) continue;
          successors[from].add(to);
          if (isTwoWay && kind > 1) successors[to].add(from);
        }
        return successors.map((targets) => [...targets]);
      });
  });
}

/** Every stable set, as a string of 0 and 1, by trying every subset. */
export function bruteForce(successors: number[][]) {
  const masks = successors.map((targets) => targets.reduce((mask, target) => mask | (1 << target), 0));
  const sets: string[] = [];
  for (let set = 0; set < 2 ** masks.length; set++) {
    if (masks.every((mask, vertex) => ((set >> vertex) & 1) === Number((mask & set) === 0)))
      sets.push(masks.map((_, vertex) => (set >> vertex) & 1).join(''));
  }
  return sets.sort();
}

/** Copies of a directed cycle, side by side. */
export function cycles(copies: number, length: number) {
  return Array.from({ length: copies * length }, (_, vertex) => [
    vertex - (vertex % length) + ((vertex + 1) % length),
  ]);
}
