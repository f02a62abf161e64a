import {
  DigraphBuilder,
  withReverse,
  type Digraph,
  type TwoWayDigraph,
  type VertexSet,
} from '../../../graph/digraph.ts';
import { Assignment, FREE } from './assignment.ts';

/** A range of `Parts.vertices`. */
export interface VertexRange {
  readonly begin: number;
  readonly end: number;
}

/**
 * What an assignment leaves to be chosen, in parts that do not affect one another. An arc still matters
 * if it leads from an open vertex to a free one. Parts nest, so one array, reordered in place, holds them all.
 */
export class Parts {
  readonly vertices: Uint32Array;
  readonly #assignment: Assignment;
  readonly #arcsIn: Uint32Array;
  /** 1 for the vertices that are being worked on. All 0 between calls. */
  readonly #marks: Uint8Array;
  readonly #queue: Uint32Array;

  constructor(assignment: Assignment) {
    const { size } = assignment.graph;
    this.#assignment = assignment;
    this.vertices = new Uint32Array(size).map((_, vertex) => vertex);
    this.#arcsIn = new Uint32Array(size);
    this.#marks = new Uint8Array(size);
    this.#queue = new Uint32Array(size);
  }

  verticesOf({ begin, end }: VertexRange): Uint32Array {
    return this.vertices.subarray(begin, end);
  }

  /**
   * Drops the vertices that are no longer open. It also drops, repeatedly, a free vertex that no arc leads
   * to: its successors decide it, and nothing depends on it.
   */
  trim(part: VertexRange): VertexRange {
    const [vertices, arcsIn] = [this.vertices, this.#arcsIn];
    const { graph, states } = this.#assignment;
    const { starts, targets } = graph;
    const [marks, dropped] = [this.#marks, this.#queue];
    const { begin, end } = this.#keep(part, (vertex) => this.#assignment.isOpen(vertex));
    for (let place = begin; place < end; place++) arcsIn[vertices[place]] = 0;
    for (let place = begin; place < end; place++)
      for (let arc = starts[vertices[place]]; arc < starts[vertices[place] + 1]; arc++)
        arcsIn[targets[arc]]++;
    let count = 0;
    for (let place = begin; place < end; place++)
      if (arcsIn[vertices[place]] === 0 && states[vertices[place]] === FREE)
        dropped[count++] = vertices[place];
    for (let head = 0; head < count; head++) {
      marks[dropped[head]] = 1;
      for (let arc = starts[dropped[head]]; arc < starts[dropped[head] + 1]; arc++)
        if (states[targets[arc]] === FREE && --arcsIn[targets[arc]] === 0) dropped[count++] = targets[arc];
    }
    const kept = this.#keep({ begin, end }, (vertex) => marks[vertex] === 0);
    for (let place = 0; place < count; place++) marks[dropped[place]] = 0;
    return kept;
  }

  /** The connected parts of what `trim` keeps. */
  split(part: VertexRange): VertexRange[] {
    const { begin, end } = this.trim(part);
    const { graph, reverse, states } = this.#assignment;
    const [marks, queue] = [this.#marks, this.#queue];
    const parts: VertexRange[] = [];
    let tail = begin;
    function follow({ starts, targets }: Digraph, vertex: number, onlyToFree: boolean): void {
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        const next = targets[arc];
        if (marks[next] === 0 || (onlyToFree && states[next] !== FREE)) continue;
        marks[next] = 0;
        queue[tail++] = next;
      }
    }
    for (let place = begin; place < end; place++) marks[this.vertices[place]] = 1;
    for (let place = begin; tail < end; place++) {
      if (marks[this.vertices[place]] === 0) continue;
      const first = tail;
      marks[(queue[tail++] = this.vertices[place])] = 0;
      for (let head = first; head < tail; head++) {
        follow(graph, queue[head], true);
        if (states[queue[head]] === FREE) follow(reverse, queue[head], false);
      }
      parts.push({ begin: first, end: tail });
    }
    this.vertices.set(queue.subarray(begin, end), begin);
    return parts;
  }

  /** Moves the vertices that pass the test to the front of the part, in their order. */
  #keep({ begin, end }: VertexRange, test: (vertex: number) => boolean): VertexRange {
    const { vertices } = this;
    let kept = begin;
    for (let place = begin; place < end; place++) {
      const vertex = vertices[place];
      if (!test(vertex)) continue;
      vertices[place] = vertices[kept];
      vertices[kept++] = vertex;
    }
    return { begin, end: kept };
  }
}

const LARGEST_PART = 4096;
const MAX_BYTES = 2 ** 28;
const BYTES_PER_ENTRY = 80;

/** The counts of parts already searched. When they fill their room, all are forgotten. */
export class PartCounts {
  readonly #states: Uint8Array;
  readonly #counts = new Map<string, bigint>();
  #bytes = 0;

  constructor(states: Uint8Array) {
    this.#states = states;
  }

  /**
   * The vertices in order, as gaps of seven bits a character, with whether each is free. This is no hash:
   * two parts never share a key. Undefined for a part so large that it is unlikely to recur.
   */
  keyOf(vertices: Uint32Array): string | undefined {
    if (vertices.length > LARGEST_PART) return undefined;
    const codes: number[] = [];
    vertices.sort();
    for (let place = 0, previous = 0; place < vertices.length; previous = vertices[place++]) {
      let gap = 2 * (vertices[place] - previous) + (this.#states[vertices[place]] === FREE ? 0 : 1);
      for (; gap >= 128; gap >>>= 7) codes.push(128 | (gap & 127));
      codes.push(gap);
    }
    return String.fromCharCode(...codes);
  }

  get(key: string | undefined): bigint | undefined {
    return key === undefined ? undefined : this.#counts.get(key);
  }

  set(key: string | undefined, count: bigint): void {
    if (key === undefined) return;
    this.#bytes += key.length + BYTES_PER_ENTRY;
    if (this.#bytes > MAX_BYTES) {
      this.#counts.clear();
      this.#bytes = 0;
    }
    this.#counts.set(key, count);
  }
}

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
    if (states[vertex] !== FREE) builder.addOnce(number);
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
      if (numbers[targets[arc]] >= 0) builder.addOnce(numbers[targets[arc]]);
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
