// Local search for a stable set. The set stays independent, and a *fault* is a vertex that is neither in it
// nor has an arc into it. Each step mends one fault, by adding that vertex or a successor and evicting the
// newcomer's neighbours. A step for the worse is sometimes taken, which leads out of dead ends.
import type { Random } from '../../random.ts';
import { hasArc, type Digraph, type TwoWayDigraph, type VertexSet } from '../graph/digraph.ts';

const TABU = 3;
const NOISE = 0.4;

export class LocalSearch {
  readonly set: VertexSet;
  steps = 0;
  fewestFaults: number;
  readonly #graph: Digraph;
  readonly #reverse: Digraph;
  readonly #random: Random;
  /** How many members serve each vertex, itself included, and the XOR of their numbers: the member, if it is one. */
  readonly #serverCounts: Uint32Array;
  readonly #servers: Uint32Array;
  readonly #weights: Float64Array;
  /** For a member, the weight of the vertices that it alone serves. */
  readonly #losses: Float64Array;
  readonly #evictedAt: Float64Array;
  readonly #faults: Uint32Array;
  readonly #placeOfFault: Uint32Array;
  #faultCount: number;

  constructor(graph: TwoWayDigraph, random: Random) {
    const { size } = graph;
    this.#graph = graph;
    this.#reverse = graph.reverse;
    this.#random = random;
    this.set = new Uint8Array(size);
    this.#serverCounts = new Uint32Array(size);
    this.#servers = new Uint32Array(size);
    this.#weights = new Float64Array(size).fill(1);
    this.#losses = new Float64Array(size);
    this.#evictedAt = new Float64Array(size).fill(-Infinity);
    this.#faults = new Uint32Array(size).map((_, vertex) => vertex);
    this.#placeOfFault = this.#faults.slice();
    this.fewestFaults = this.#faultCount = size;
    for (let vertex = 0; vertex < size; vertex++)
      if (hasArc(graph, vertex, vertex)) this.#evictedAt[vertex] = Infinity;
  }

  /** Takes up to this many steps, and says whether `set` is now stable. */
  run(steps: number): boolean {
    for (const end = this.steps + steps; this.steps < end && this.#faultCount > 0; this.steps++) {
      const fault = this.#faults[this.#random.below(this.#faultCount)];
      const [newcomer, gain] = this.#bestMend(fault);
      if (newcomer >= 0 && (gain > 0 || this.#random.fraction() < Math.exp(gain / NOISE)))
        this.#admit(newcomer);
      this.fewestFaults = Math.min(this.fewestFaults, this.#faultCount);
    }
    return this.#faultCount === 0;
  }

  #bestMend(fault: number): [number, number] {
    const { starts, targets } = this.#graph;
    let [best, most] = [-1, -Infinity];
    for (let arc = starts[fault]; arc <= starts[fault + 1]; arc++) {
      const candidate = arc < starts[fault + 1] ? targets[arc] : fault;
      if (this.steps - this.#evictedAt[candidate] < TABU) continue;
      const gain = this.#gainOf(candidate);
      if (gain > most || (gain === most && this.#evictedAt[candidate] < this.#evictedAt[best]))
        [best, most] = [candidate, gain];
    }
    return [best, most];
  }

  /** An estimate: it misses a vertex whose several servers are all evicted. */
  #gainOf(candidate: number): number {
    const [graph, reverse] = [this.#graph, this.#reverse];
    let gain = this.#serverCounts[candidate] < 2 ? this.#weights[candidate] : 0;
    for (let arc = graph.starts[candidate]; arc < graph.starts[candidate + 1]; arc++)
      if (this.set[graph.targets[arc]]) gain -= this.#losses[graph.targets[arc]];
    for (let arc = reverse.starts[candidate]; arc < reverse.starts[candidate + 1]; arc++) {
      const before = reverse.targets[arc];
      if (this.#serverCounts[before] === 0) gain += this.#weights[before];
      else if (this.set[before]) gain += this.#weights[before] - this.#losses[before];
    }
    return gain;
  }

  #admit(newcomer: number): void {
    for (const { starts, targets } of [this.#graph, this.#reverse]) {
      for (let arc = starts[newcomer]; arc < starts[newcomer + 1]; arc++) {
        if (!this.set[targets[arc]]) continue;
        this.#flip(targets[arc]);
        this.#evictedAt[targets[arc]] = this.steps;
      }
    }
    this.#flip(newcomer);
  }

  #flip(member: number): void {
    const { starts, targets } = this.#reverse;
    const isJoining = (this.set[member] ^= 1) === 1;
    for (let arc = starts[member]; arc <= starts[member + 1]; arc++) {
      const vertex = arc < starts[member + 1] ? targets[arc] : member;
      if (isJoining) this.#serve(vertex, member);
      else this.#abandon(vertex, member);
    }
  }

  #serve(vertex: number, member: number): void {
    const others = this.#serverCounts[vertex]++;
    if (others === 1) this.#losses[this.#servers[vertex]] -= this.#weights[vertex];
    this.#servers[vertex] ^= member;
    if (others > 0) return;
    this.#losses[member] += this.#weights[vertex];
    const last = this.#faults[--this.#faultCount];
    this.#faults[(this.#placeOfFault[last] = this.#placeOfFault[vertex])] = last;
  }

  #abandon(vertex: number, member: number): void {
    const others = --this.#serverCounts[vertex];
    this.#servers[vertex] ^= member;
    if (others === 1) this.#losses[this.#servers[vertex]] += this.#weights[vertex];
    if (others > 0) return;
    this.#losses[member] -= this.#weights[vertex];
    this.#faults[(this.#placeOfFault[vertex] = this.#faultCount++)] = vertex;
  }
}
