import { withRoom } from './list.ts';

/**
 * A directed graph on the vertices 0 to `size` - 1, with no arc twice.
 *
 *     0 → 1, 0 → 2, 2 → 0      starts   0     2  2  3
 *                              targets  1  2     0
 */
export interface Digraph {
  readonly size: number;
  /** The arcs of vertex `v` are those from `starts[v]` up to `starts[v + 1]`. */
  readonly starts: Uint32Array;
  readonly targets: Uint32Array;
}

export interface TwoWayDigraph extends Digraph {
  /** The same graph with every arc turned round. */
  readonly reverse: Digraph;
}

/** A set of vertices: 1 for each member, and 0 for the others. */
export type VertexSet = Uint8Array;

const FEW_ARCS = 64;

/** Builds a digraph one vertex after another. */
export class DigraphBuilder {
  readonly #starts: Uint32Array;
  #targets: Uint32Array;
  /** The targets of the current vertex, once they are too many to scan. */
  #many: Set<number> | undefined;
  #vertices = 0;
  #arcs = 0;

  constructor(size: number, expectedArcs = 4 * size) {
    this.#starts = new Uint32Array(size + 1);
    this.#targets = new Uint32Array(expectedArcs);
  }

  get arcs(): number {
    return this.#arcs;
  }

  /** An arc from the current vertex, unless it has that arc already. */
  addArc(target: number): void {
    const first = this.#starts[this.#vertices];
    if (this.#arcs - first < FEW_ARCS) {
      for (let arc = first; arc < this.#arcs; arc++) if (this.#targets[arc] === target) return;
    } else {
      this.#many ??= new Set(this.#targets.subarray(first, this.#arcs));
      if (this.#many.has(target)) return;
      this.#many.add(target);
    }
    this.#targets = withRoom(this.#targets, this.#arcs + 1);
    this.#targets[this.#arcs++] = target;
  }

  endVertex(): void {
    this.#starts[++this.#vertices] = this.#arcs;
    this.#many = undefined;
  }

  finish(): Digraph {
    return { size: this.#vertices, starts: this.#starts, targets: this.#targets.subarray(0, this.#arcs) };
  }
}

export function successorsOf({ starts, targets }: Digraph, vertex: number): Uint32Array {
  return targets.subarray(starts[vertex], starts[vertex + 1]);
}

export function hasArc({ starts, targets }: Digraph, from: number, to: number): boolean {
  for (let arc = starts[from]; arc < starts[from + 1]; arc++) if (targets[arc] === to) return true;
  return false;
}

export function countSelfArcs(graph: Digraph): number {
  let count = 0;
  for (let vertex = 0; vertex < graph.size; vertex++) if (hasArc(graph, vertex, vertex)) count++;
  return count;
}

export function withReverse({ size, starts, targets }: Digraph): TwoWayDigraph {
  const ends = new Uint32Array(size + 1);
  for (let arc = 0; arc < targets.length; arc++) ends[targets[arc]]++;
  for (let vertex = 1; vertex <= size; vertex++) ends[vertex] += ends[vertex - 1];
  const sources = new Uint32Array(targets.length);
  // Filling each list from its end leaves its start behind.
  for (let vertex = size - 1; vertex >= 0; vertex--)
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) sources[--ends[targets[arc]]] = vertex;
  return { size, starts, targets, reverse: { size, starts: ends, targets: sources } };
}

function nextUnstableVertex({ size, starts, targets }: Digraph, set: VertexSet, from: number): number {
  for (let vertex = from; vertex < size; vertex++) {
    let entersSet = 0;
    for (let arc = starts[vertex]; arc < starts[vertex + 1] && !entersSet; arc++)
      entersSet = set[targets[arc]];
    if (entersSet === set[vertex]) return vertex;
  }
  return -1;
}

/** Where a set fails to be stable: at members with an arc into the set, and at outsiders without one. */
export function* unstableVertices(graph: Digraph, set: VertexSet): Generator<number, undefined> {
  for (let vertex = -1; (vertex = nextUnstableVertex(graph, set, vertex + 1)) >= 0;) yield vertex;
}

/** The first of those. Undefined for a stable set. */
export function findUnstableVertex(graph: Digraph, set: VertexSet): number | undefined {
  return unstableVertices(graph, set).next().value;
}
