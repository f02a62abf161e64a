import { hasArc, type Digraph, type TwoWayDigraph, type VertexSet } from '../../../graph/digraph.ts';

export const [FREE, IN, OUT] = [0, 1, 2];

/**
 * A stable set in the making. Each choice is followed by all that it forces:
 *
 * - the neighbours of a member, in both directions, are out;
 * - a vertex whose successors are all out is in;
 * - an outsider with one successor left needs that one in.
 */
export class Assignment {
  readonly graph: Digraph;
  readonly reverse: Digraph;
  readonly states: Uint8Array;
  /** For each vertex, how many successors are in, and how many are not out. */
  readonly #successorsIn: Uint32Array;
  readonly #successorsLeft: Uint32Array;
  /** The decided vertices in order. The counts above take in the first `#propagated` of them. */
  readonly #trail: Uint32Array;
  #decided = 0;
  #propagated = 0;
  #isConsistent = true;

  constructor(graph: TwoWayDigraph) {
    const { size, starts } = graph;
    this.graph = graph;
    this.reverse = graph.reverse;
    this.states = new Uint8Array(size);
    this.#successorsIn = new Uint32Array(size);
    this.#successorsLeft = starts.subarray(1).map((end, vertex) => end - starts[vertex]);
    this.#trail = new Uint32Array(size);
    for (let vertex = 0; vertex < size; vertex++) {
      if (hasArc(graph, vertex, vertex)) this.#decide(vertex, OUT);
      else this.#review(vertex);
    }
    this.#propagate();
  }

  /** False after a contradiction. If that is so from the beginning, the graph has no stable set. */
  get isConsistent(): boolean {
    return this.#isConsistent;
  }

  /** How many vertices are in or out. */
  get decided(): number {
    return this.#decided;
  }

  /** Whether a vertex is free, or is out and still needs a successor in the set. */
  isOpen(vertex: number): boolean {
    return this.states[vertex] !== IN && this.#successorsIn[vertex] === 0;
  }

  /** Returns false on a contradiction, which must then be undone. */
  choose(vertex: number, isMember: boolean): boolean {
    this.#decide(vertex, isMember ? IN : OUT);
    this.#propagate();
    return this.#isConsistent;
  }

  /** Goes back to a consistent moment, at which this many vertices were decided. */
  undo(decided: number): void {
    const { starts, targets } = this.reverse;
    while (this.#decided > decided) {
      const vertex = this.#trail[--this.#decided];
      const end = this.#decided < this.#propagated ? starts[vertex + 1] : 0;
      if (this.states[vertex] === IN)
        for (let arc = starts[vertex]; arc < end; arc++) this.#successorsIn[targets[arc]]--;
      else for (let arc = starts[vertex]; arc < end; arc++) this.#successorsLeft[targets[arc]]++;
      this.states[vertex] = FREE;
    }
    this.#propagated = decided;
    this.#isConsistent = true;
  }

  members(): VertexSet {
    return this.states.map((state) => (state === IN ? 1 : 0));
  }

  #decide(vertex: number, state: number): void {
    if (this.states[vertex] === FREE) {
      this.states[vertex] = state;
      this.#trail[this.#decided++] = vertex;
    } else if (this.states[vertex] !== state) this.#isConsistent = false;
  }

  #review(vertex: number): void {
    const left = this.#successorsLeft[vertex];
    if (left === 0) this.#decide(vertex, IN);
    if (left !== 1 || this.states[vertex] !== OUT || this.#successorsIn[vertex] > 0) return;
    const { starts, targets } = this.graph;
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
      if (this.states[targets[arc]] === FREE) this.#decide(targets[arc], IN);
  }

  #propagate(): void {
    const { graph, reverse } = this;
    while (this.#isConsistent && this.#propagated < this.#decided) {
      const vertex = this.#trail[this.#propagated++];
      const isMember = this.states[vertex] === IN;
      for (let arc = reverse.starts[vertex]; arc < reverse.starts[vertex + 1]; arc++) {
        const before = reverse.targets[arc];
        if (isMember) {
          this.#successorsIn[before]++;
          this.#decide(before, OUT);
        } else if (--this.#successorsLeft[before] < 2) this.#review(before);
      }
      if (!isMember) this.#review(vertex);
      else
        for (let arc = graph.starts[vertex]; arc < graph.starts[vertex + 1]; arc++)
          this.#decide(graph.targets[arc], OUT);
    }
  }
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
