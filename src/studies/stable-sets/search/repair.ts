// Mending a set that is nearly stable. The SAT solver may choose within a small region around the faults,
// while the successors of the region keep their places. If that is impossible, the solver names the
// successors to blame, and they join the region.
import { successorsOf, type Digraph, type VertexSet } from '../../../graph/digraph.ts';
import type { Budget } from './budget.ts';
import { literalOf, vertexOf } from './clauses.ts';
import type { SatSolver } from './sat.ts';

/** Beyond these, a fresh start is more promising. */
const LARGEST_REGION = 30_000;
const MAX_SLICES = 4;

export class Repair {
  readonly #graph: Digraph;
  readonly #solver: SatSolver;
  readonly #budget: Budget;
  readonly #region = new Set<number>();
  /** The successors of the region that are outside it. */
  readonly #border = new Set<number>();

  /** The solver must have no conditions yet. */
  constructor(graph: Digraph, solver: SatSolver, budget: Budget) {
    this.#graph = graph;
    this.#solver = solver;
    this.#budget = budget;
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
    this.#budget.effort.repaired = this.#region.size;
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
