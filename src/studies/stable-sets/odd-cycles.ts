import type { Tick } from '../../core/supervision.ts';
import { findComponents, hasOddCycle, membersOf, type Components } from '../../graph/components.ts';
import { hasArc, successorsOf, type Digraph } from '../../graph/digraph.ts';

export interface OddCycle {
  /** Each has an arc to the next, and the last to the first. */
  readonly vertices: readonly number[];
  /** False if the graph was too large to rule out a shorter one. */
  readonly isShortest: boolean;
}

/** Proving a cycle shortest can take quadratic time, so it is given up after reading this many arcs. */
const MAX_ARCS_READ = 3e8;

/** Whether the vertices split into two sides with every arc, in either direction, between them. */
export function isBipartite({ size, starts, targets }: Digraph): boolean {
  // Union-find. A link is 2 * parent, plus 1 if the parent is on the other side.
  const links = Uint32Array.from({ length: size }, (_, vertex) => 2 * vertex);
  function linkToRoot(from: number): number {
    for (let vertex = from, side = 0; ; vertex = links[vertex] >>> 1) {
      if (links[vertex] === 2 * vertex) return 2 * vertex + side;
      links[vertex] = links[links[vertex] >>> 1] ^ (links[vertex] & 1);
      side ^= links[vertex] & 1;
    }
  }
  for (let vertex = 0; vertex < size; vertex++) {
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      const [here, there] = [linkToRoot(vertex), linkToRoot(targets[arc])];
      if (here === there) return false;
      const [older, newer] = here < there ? [here, there] : [there, here];
      links[newer >>> 1] = older ^ (newer & 1) ^ 1;
    }
  }
  return true;
}

/**
 * Breadth-first search over states, each 2 * vertex plus the parity of the walk to it. A vertex that has
 * been a source is left out afterwards, since the cycles through it are known.
 */
class OddWalks {
  arcsRead = 0;
  readonly #graph: Digraph;
  readonly #componentOf: Uint32Array;
  /** 1 + the last source from which a state was reached. */
  readonly #visits: Uint32Array;
  readonly #parents: Uint32Array;
  readonly #queue: Uint32Array;
  readonly #isDone: Uint8Array;

  constructor(graph: Digraph, { componentOf }: Components) {
    this.#graph = graph;
    this.#componentOf = componentOf;
    this.#visits = new Uint32Array(2 * graph.size);
    this.#parents = new Uint32Array(2 * graph.size);
    this.#queue = new Uint32Array(2 * graph.size);
    this.#isDone = new Uint8Array(graph.size);
  }

  /** A shortest closed walk of odd length through `source`, if it has fewer than `limit` arcs. */
  through(source: number, limit: number): number[] | undefined {
    const { starts, targets } = this.#graph;
    const [queue, visits, componentOf] = [this.#queue, this.#visits, this.#componentOf];
    this.#isDone[source] = 1;
    queue[0] = 2 * source;
    for (let length = 1, head = 0, tail = 1; length < limit - 1 && head < tail; length++) {
      for (const levelEnd = tail; head < levelEnd; head++) {
        const vertex = queue[head] >>> 1;
        this.arcsRead += starts[vertex + 1] - starts[vertex];
        for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
          const target = targets[arc];
          if (target === source && length % 2 === 1) return this.#walkTo(queue[head], length);
          const state = 2 * target + (length % 2);
          if (length === limit - 2 || this.#isDone[target] || visits[state] === source + 1) continue;
          if (componentOf[target] !== componentOf[source]) continue;
          visits[state] = source + 1;
          this.#parents[state] = queue[head];
          queue[tail++] = state;
        }
      }
    }
    return undefined;
  }

  #walkTo(last: number, length: number): number[] {
    const walk: number[] = [];
    for (let state = last; walk.length < length; state = this.#parents[state]) walk.push(state >>> 1);
    return walk.reverse();
  }
}

/** A shortest odd walk repeats vertices only on its way to an odd cycle and back. This is that cycle. */
function cycleWithin(walk: readonly number[]): number[] {
  const places = new Map<number, number>();
  for (const [place, vertex] of walk.entries()) {
    if (places.has(vertex)) return walk.slice(places.get(vertex), place);
    places.set(vertex, place);
  }
  return [...walk];
}

/** A cycle of three arcs, in a graph with no self-arc. It gives up after linear time. */
function findTriangle(graph: Digraph): number[] | undefined {
  const { size, starts, targets } = graph;
  for (let first = 0, tries = 0; first < size && tries < targets.length / 4; first++) {
    for (const second of successorsOf(graph, first)) {
      for (let arc = starts[second]; arc < starts[second + 1] && tries < targets.length / 4; arc++) {
        if (hasArc(graph, targets[arc], first)) return [first, second, targets[arc]];
        tries += 1 + (starts[targets[arc] + 1] - starts[targets[arc]]) / 16;
      }
    }
  }
  return undefined;
}

/** A shortest directed cycle of odd length, if there is any. A self-arc is one of length 1. */
export async function shortestOddCycle(graph: Digraph, tick: Tick): Promise<OddCycle | undefined> {
  for (let vertex = 0; vertex < graph.size; vertex++)
    if (hasArc(graph, vertex, vertex)) return { vertices: [vertex], isShortest: true };
  const triangle = findTriangle(graph);
  if (triangle) return { vertices: triangle, isShortest: true };
  const components = findComponents(graph);
  const walks = new OddWalks(graph, components);
  let vertices: number[] | undefined;
  for (let component = 0; component < components.count; component++) {
    if (!hasOddCycle(graph, components, component)) continue;
    for (const source of membersOf(components, component)) {
      const walk = walks.through(source, vertices?.length ?? Infinity);
      if (walk) vertices = cycleWithin(walk);
      if (vertices?.length === 3) return { vertices, isShortest: true };
      if (vertices && walks.arcsRead > MAX_ARCS_READ) return { vertices, isShortest: false };
      await tick('odd cycles', walks.arcsRead / MAX_ARCS_READ);
    }
  }
  return vertices && { vertices, isShortest: true };
}
