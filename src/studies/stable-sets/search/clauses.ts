import { successorsOf, type Digraph } from '../../../graph/digraph.ts';

/** Variable `v + 1` says that vertex `v` is in the set. */
export function literalOf(vertex: number, isMember: boolean): number {
  return isMember ? vertex + 1 : -vertex - 1;
}

export function vertexOf(literal: number): number {
  return Math.abs(literal) - 1;
}

/**
 * The two conditions at one vertex: no arc joins two members, and the vertex or one of its successors is a
 * member. There is one clause for each arc, and one more.
 */
export function clausesAt(graph: Digraph, vertex: number): number[][] {
  const isOut = literalOf(vertex, false);
  const clauses: number[][] = [];
  const someMember = [-isOut];
  for (const target of successorsOf(graph, vertex)) {
    clauses.push(target === vertex ? [isOut] : [isOut, literalOf(target, false)]);
    if (target !== vertex) someMember.push(literalOf(target, true));
  }
  clauses.push(someMember);
  return clauses;
}
