// A stable set is a fixed point of "a vertex is in exactly when none of its successors is". Here membership
// is a level from 0 to 1, and each sweep moves every level part of the way toward
//
//   (1 - level of the first successor) × (1 - level of the second) × ...
//
// An advantage that a player can keep for ever reinforces itself, and draws in the positions from which it
// can be forced. In the graphs of games nearly every level soon reaches 0 or 1.
import type { Random } from '../../../analysis/random.ts';
import type { Digraph, VertexSet } from '../../../graph/digraph.ts';

/** A level so near to 0 or 1, and heading there, has arrived. */
const TOLERANCE = 1e-3;

/** The sweeps in between visit only the vertices that waver. */
export const SWEEPS_PER_FULL_SWEEP = 8;

export class Relaxation {
  readonly #graph: Digraph;
  readonly #levels: Float32Array;
  /** How much of the way a level moves. Going all the way would only oscillate. */
  readonly #pace: number;
  readonly #visits: Uint32Array;
  #visitCount = 0;
  #sweeps = 0;

  /** How dense the first levels are, and the pace, are random too: they decide which advantage prevails. */
  constructor(graph: Digraph, random: Random) {
    const density = random.fraction();
    this.#graph = graph;
    this.#pace = 0.3 + 0.3 * random.fraction();
    this.#levels = new Float32Array(graph.size).map(() => (random.chance(density) ? random.fraction() : 0));
    this.#visits = new Uint32Array(graph.size);
  }

  /** How many vertices wavered in the last full sweep. */
  get wavering(): number {
    return this.#visitCount;
  }

  wavers(vertex: number): boolean {
    return this.#levels[vertex] > 0 && this.#levels[vertex] < 1;
  }

  rounded(): VertexSet {
    const set = new Uint8Array(this.#graph.size);
    for (let vertex = 0; vertex < set.length; vertex++) set[vertex] = this.#levels[vertex] > 0.5 ? 1 : 0;
    return set;
  }

  /** Goes on from this set. */
  adopt(set: VertexSet): void {
    this.#levels.set(set);
    this.#sweeps = 0;
  }

  sweep(): void {
    if (this.#sweeps++ % SWEEPS_PER_FULL_SWEEP > 0) {
      for (let place = 0; place < this.#visitCount; place++) this.#update(this.#visits[place]);
      return;
    }
    this.#visitCount = 0;
    for (let vertex = 0; vertex < this.#graph.size; vertex++) {
      this.#update(vertex);
      if (this.wavers(vertex)) this.#visits[this.#visitCount++] = vertex;
    }
  }

  #update(vertex: number): void {
    const { starts, targets } = this.#graph;
    const levels = this.#levels;
    let goal = 1;
    for (let arc = starts[vertex]; arc < starts[vertex + 1] && goal > TOLERANCE; arc++)
      goal *= 1 - levels[targets[arc]];
    const level = levels[vertex] + this.#pace * (goal - levels[vertex]);
    if (Math.max(level, goal) <= TOLERANCE) levels[vertex] = 0;
    else levels[vertex] = Math.min(level, goal) >= 1 - TOLERANCE ? 1 : level;
  }
}
