import type { Digraph } from '../../../graph/digraph.ts';
import { FREE, type Assignment } from './assignment.ts';

/** A range of `Parts.vertices`. */
export interface Part {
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

  verticesOf({ begin, end }: Part): Uint32Array {
    return this.vertices.subarray(begin, end);
  }

  /**
   * Drops the vertices that are no longer open. It also drops, repeatedly, a free vertex that no arc leads
   * to: its successors decide it, and nothing depends on it.
   */
  trim(part: Part): Part {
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
  split(part: Part): Part[] {
    const { begin, end } = this.trim(part);
    const { graph, reverse, states } = this.#assignment;
    const [marks, queue] = [this.#marks, this.#queue];
    const parts: Part[] = [];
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
  #keep({ begin, end }: Part, test: (vertex: number) => boolean): Part {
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
