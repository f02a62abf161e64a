import {
  DigraphBuilder,
  withReverse,
  type Digraph,
  type TwoWayDigraph,
  type VertexSet,
} from '../../../graph/digraph.ts';
import { Assignment, FREE } from './assignment.ts';
import { Parts } from './parts.ts';

export interface Reduction {
  /** What propagation leaves open. Its stable sets correspond one to one with those of the whole graph. */
  readonly remainder: TwoWayDigraph;
  /** The stable set of the whole graph that corresponds to one of the remainder. */
  readonly extend: (set: VertexSet) => VertexSet;
  /** The inverse of `extend`. */
  readonly restrict: (set: VertexSet) => VertexSet;
}

/** An outsider that still needs a successor in the set gets a self-arc, which says just that. */
function remainderOn(kept: Uint32Array, { graph, states }: Assignment): Digraph {
  const { size, starts, targets } = graph;
  const numbers = new Int32Array(size).fill(-1);
  kept.forEach((vertex, number) => (numbers[vertex] = states[vertex] === FREE ? number : -1));
  const mostArcs = kept.reduce((sum, vertex) => sum + starts[vertex + 1] - starts[vertex] + 1, 0);
  const builder = new DigraphBuilder(kept.length, mostArcs);
  kept.forEach((vertex, number) => {
    if (states[vertex] !== FREE) builder.addArc(number);
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
      if (numbers[targets[arc]] >= 0) builder.addArc(numbers[targets[arc]]);
    builder.endVertex();
  });
  return builder.finish();
}

/** Removes all that needs no choice, in linear time. Undefined if that alone shows that there is no stable set. */
export function reduce(graph: Digraph): Reduction | undefined {
  const assignment = new Assignment(withReverse(graph));
  if (!assignment.isConsistent) return undefined;
  const parts = new Parts(assignment);
  const kept = parts.verticesOf(parts.trim({ begin: 0, end: graph.size }));
  const { decided } = assignment;
  return {
    remainder: withReverse(remainderOn(kept, assignment)),
    restrict: (set) => Uint8Array.from(kept, (vertex) => set[vertex]),
    extend(set) {
      kept.forEach((vertex, number) => assignment.choose(vertex, set[number] === 1));
      const whole = assignment.members();
      assignment.undo(decided);
      return whole;
    },
  };
}
