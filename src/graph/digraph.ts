import type { Key } from '../core/game.ts';
import { largest, NumberList } from './list.ts';

/**
 * A directed graph on the vertices 0 to `size` - 1, in compressed rows. A target may also be a vertex of
 * another set, or carry a tag in its low bits.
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

/** Builds a digraph one vertex after another. Every vertex is ended in turn, even one without arcs. */
export class DigraphBuilder {
  readonly #starts: NumberList;
  readonly #targets: NumberList;
  /** The targets of the current vertex, once they are too many to scan. */
  #many: Set<number> | undefined;

  constructor(expectedSize = 0, expectedArcs = 0) {
    this.#starts = new NumberList(expectedSize);
    this.#targets = new NumberList(expectedArcs);
    this.#starts.push(0);
  }

  get arcs(): number {
    return this.#targets.length;
  }

  /** An arc from the current vertex. */
  add(target: number): void {
    this.#targets.push(target);
  }

  /** The same, unless the vertex has that arc already. */
  addOnce(target: number): void {
    const targets = this.#targets;
    const first = this.#starts.at(this.#starts.length - 1);
    if (targets.length - first < FEW_ARCS) {
      for (let arc = first; arc < targets.length; arc++) if (targets.at(arc) === target) return;
    } else {
      this.#many ??= new Set(targets.items().subarray(first));
      if (this.#many.has(target)) return;
      this.#many.add(target);
    }
    targets.push(target);
  }

  endVertex(): void {
    this.#starts.push(this.#targets.length);
    this.#many = undefined;
  }

  finish(): Digraph {
    return { size: this.#starts.length - 1, starts: this.#starts.items(), targets: this.#targets.items() };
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

/** The same arcs, listed at their other ends in rising order. The low `tagBits` of a target stay with its arc. */
export function reversed({ size, starts, targets }: Digraph, targetCount = size, tagBits = 0): Digraph {
  const ends = new Uint32Array(targetCount + 1);
  for (let arc = 0; arc < targets.length; arc++) ends[targets[arc] >>> tagBits]++;
  for (let vertex = 1; vertex <= targetCount; vertex++) ends[vertex] += ends[vertex - 1];
  const sources = new Uint32Array(targets.length);
  const tagMask = (1 << tagBits) - 1;
  // Each list is filled from its end backwards, so its cursor finishes at its start.
  for (let vertex = size - 1; vertex >= 0; vertex--)
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
      sources[--ends[targets[arc] >>> tagBits]] = (vertex << tagBits) | (targets[arc] & tagMask);
  return { size: targetCount, starts: ends, targets: sources };
}

export function withReverse({ size, starts, targets }: Digraph): TwoWayDigraph {
  return { size, starts, targets, reverse: reversed({ size, starts, targets }) };
}

/** Arcs from each key to the indexes that have it. So `targets` lists all indexes in order of their keys. */
export function groupedBy(keys: Uint32Array): Digraph {
  const starts = new Uint32Array(keys.length + 1).map((_, index) => index);
  return reversed({ size: keys.length, starts, targets: keys }, largest(keys) + 1);
}

/** 1 for each vertex that a path from one of the roots reaches. */
export function reachedFrom(roots: Uint32Array, { size, starts, targets }: Digraph): VertexSet {
  const [isReached, queue] = [new Uint8Array(size), new NumberList(size)];
  const reach = (vertex: number): void => {
    if (isReached[vertex] === 0) queue.push(vertex);
    isReached[vertex] = 1;
  };
  roots.forEach(reach);
  for (let head = 0; head < queue.length; head++)
    for (let vertex = queue.at(head), arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
      reach(targets[arc]);
  return isReached;
}

/**
 * The fewest steps from `start` back to it, with `start` at both ends, in a graph that is not stored. There must
 * be such a loop.
 */
export function shortestLoop<Vertex>(
  start: Vertex,
  keyOf: (vertex: Vertex) => Key,
  nextOf: (vertex: Vertex) => Vertex[],
): Vertex[] {
  const queue = [{ vertex: start, parent: -1 }];
  const seen = new Set<Key>();
  for (let head = 0; ; head++) {
    for (const vertex of nextOf(queue[head].vertex)) {
      const key = keyOf(vertex);
      if (seen.has(key)) continue;
      seen.add(key);
      queue.push({ vertex, parent: head });
      if (key !== keyOf(start)) continue;
      const loop: Vertex[] = [];
      for (let at = queue.length - 1; at >= 0; at = queue[at].parent) loop.push(queue[at].vertex);
      return loop.reverse();
    }
  }
}
