// Local search for a stable set: relax until nearly every vertex is settled, let the SAT solver mend what is
// left, and relax again so that the changes spread.
import type { Random } from '../../../analysis/random.ts';
import { successorsOf, type Digraph, type VertexSet } from '../../../graph/digraph.ts';
import { unstableVertices } from './assignment.ts';
import { literalOf, SatSolver, vertexOf, type SearchClock } from './sat.ts';

export interface SetOrNone {
  readonly settledBy: 'sat' | 'local-search';
  /** Undefined if there is none. */
  readonly set: VertexSet | undefined;
}

/** The sweeps in between visit only the vertices that waver. */
const SWEEPS_PER_FULL_SWEEP = 8;
const MAX_REPAIRS = 12;

/** Relaxing ends after this many sweeps in which the wavering vertices have not grown fewer by a tenth. */
const PATIENCE = 6 * SWEEPS_PER_FULL_SWEEP;

async function settle(relaxation: Relaxation, clock: SearchClock): Promise<void> {
  let fewest = Infinity;
  for (let idle = 0; idle < PATIENCE && fewest > 0 && (await clock.goesOn('local search')); idle++) {
    relaxation.sweep();
    clock.effort.sweeps++;
    if (relaxation.wavering < 0.9 * fewest) [fewest, idle] = [relaxation.wavering, 0];
  }
}

/** One attempt, from a random beginning. Undefined if it fails. */
export async function searchLocally(
  graph: Digraph,
  random: Random,
  clock: SearchClock,
): Promise<SetOrNone | undefined> {
  const { effort } = clock;
  const relaxation = new Relaxation(graph, random);
  let repair: Repair | undefined;
  for (let repairs = 0; !clock.isOver; repairs++) {
    await settle(relaxation, clock);
    const set = relaxation.rounded();
    const faults = [...unstableVertices(graph, set)];
    effort.fewestFaults = Math.min(effort.fewestFaults ?? Infinity, faults.length);
    if (faults.length === 0) return { settledBy: 'local-search', set };
    if (repairs === MAX_REPAIRS || clock.isOver) break;
    repair ??= new Repair(graph, await SatSolver.open(graph, clock), clock);
    const result = await repair.mend(set, faults, (vertex) => relaxation.wavers(vertex));
    if (result === 'impossible') return { settledBy: 'sat', set: undefined };
    if (result === 'given-up') break;
    relaxation.adopt(set);
  }
  return undefined;
}

// A stable set is a fixed point of "a vertex is in exactly when none of its successors is". Here membership
// is a level from 0 to 1, and each sweep moves every level part of the way toward
//
//   (1 - level of the first successor) × (1 - level of the second) × ...
//
// An advantage that a player can keep for ever reinforces itself, and draws in the positions from which it
// can be forced. In the graphs of games nearly every level soon reaches 0 or 1.

/** A level so near to 0 or 1, and heading there, has arrived. */
const TOLERANCE = 1e-3;

class Relaxation {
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

// Mending a set that is nearly stable. The SAT solver may choose within a small region around the faults,
// while the successors of the region keep their places. If that is impossible, the solver names the
// successors to blame, and they join the region.

/** A repair that needs a larger region, or more slices of the solver, is given up for a new random start. */
const LARGEST_REGION = 30_000;
const MAX_SLICES = 4;

class Repair {
  readonly #graph: Digraph;
  readonly #solver: SatSolver;
  readonly #clock: SearchClock;
  readonly #region = new Set<number>();
  /** The successors of the region that are outside it. */
  readonly #border = new Set<number>();

  /** The solver must have no conditions yet. */
  constructor(graph: Digraph, solver: SatSolver, clock: SearchClock) {
    this.#graph = graph;
    this.#solver = solver;
    this.#clock = clock;
  }

  /**
   * Changes `set` so that both conditions hold in the region, which keeps all earlier faults. The conditions
   * of its predecessors can break. 'impossible' proves that the graph has no stable set.
   */
  async mend(
    set: VertexSet,
    faults: readonly number[],
    isDoubtful: (vertex: number) => boolean,
  ): Promise<'mended' | 'impossible' | 'given-up'> {
    const asInSet = (vertex: number): number => literalOf(vertex, set[vertex] === 1);
    for (let newcomers = faults; ;) {
      const added = this.#widen(newcomers, isDoubtful);
      if (this.#region.size > LARGEST_REGION) return 'given-up';
      await this.#solver.require(added);
      this.#solver.prefer([...this.#region].map(asInSet));
      const answer = await this.#solver.solve([...this.#border].map(asInSet), MAX_SLICES);
      if (answer === 'unknown') return 'given-up';
      if (answer === 'satisfiable') break;
      newcomers = this.#solver.blamed().map(vertexOf);
      if (newcomers.length === 0) return 'impossible';
    }
    for (const vertex of this.#region) set[vertex] = this.#solver.isMember(vertex) ? 1 : 0;
    this.#clock.effort.repaired = this.#region.size;
    return 'mended';
  }

  /** Adds these vertices and the doubtful ones that they lead to, and returns those that are new. */
  #widen(vertices: readonly number[], isDoubtful: (vertex: number) => boolean): Uint32Array {
    const added: number[] = [];
    const waiting = [...vertices];
    while (waiting.length > 0 && this.#region.size <= LARGEST_REGION) {
      const vertex = waiting.pop()!;
      if (this.#region.has(vertex)) continue;
      this.#region.add(vertex);
      this.#border.delete(vertex);
      added.push(vertex);
      for (const next of successorsOf(this.#graph, vertex)) {
        if (isDoubtful(next)) waiting.push(next);
        else if (!this.#region.has(next)) this.#border.add(next);
      }
    }
    return Uint32Array.from(added);
  }
}
