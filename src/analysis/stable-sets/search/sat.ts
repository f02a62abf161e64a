import type { Cadical } from 'cadical-wasm';
import { RetrosolveError } from '../../../core/errors.ts';
import { findUnstableVertex, type Digraph, type VertexSet } from '../graph/digraph.ts';
import type { Budget } from './budget.ts';
import { clausesAt } from './clauses.ts';

/** The solver's WebAssembly memory ends at 2 GiB, and it needs room for the clauses that it learns. */
export const MOST_SOLVER_CLAUSES = 6_000_000;

/** The solver blocks its thread, so it runs in slices. Measuring them in conflicts keeps runs repeatable. */
const CONFLICTS_PER_SLICE = 5000;
const VERTICES_PER_CHECKPOINT = 1024;
const TASK = 'SAT solver';

export type Answer = 'satisfiable' | 'unsatisfiable' | 'unknown';

export function fitsSolver({ size, targets }: Digraph): boolean {
  return size + targets.length <= MOST_SOLVER_CLAUSES;
}

/** CaDiCaL, asked about the stable sets of one graph. */
export class SatSolver {
  readonly #cadical: Cadical;
  readonly #graph: Digraph;
  readonly #budget: Budget;

  private constructor(cadical: Cadical, graph: Digraph, budget: Budget) {
    this.#cadical = cadical;
    this.#graph = graph;
    this.#budget = budget;
    cadical.ensureVars(graph.size);
    cadical.setTerminate(() => budget.isOver);
    cadical.setLearn(graph.size, () => budget.effort.learnedClauses++);
  }

  /** A solver with no conditions yet. It has a memory of its own, which is freed along with it. */
  static async open(graph: Digraph, budget: Budget): Promise<SatSolver> {
    const { Cadical, createModule } = await import('cadical-wasm');
    return new SatSolver(new Cadical(await createModule(), { quiet: true }), graph, budget);
  }

  /** A solver with all the conditions, unless time ends first. */
  static async forWhole(graph: Digraph, budget: Budget): Promise<SatSolver> {
    const solver = await SatSolver.open(graph, budget);
    await solver.require(new Uint32Array(graph.size).map((_, vertex) => vertex));
    return solver;
  }

  /** Adds the two conditions at these vertices. It stops when time ends, after which nothing is solved. */
  async require(vertices: Uint32Array): Promise<void> {
    for (let place = 0; place < vertices.length; place++) {
      if (place % VERTICES_PER_CHECKPOINT === 0 && !(await this.#budget.goesOn(TASK))) return;
      this.#cadical.addClauses(clausesAt(this.#graph, vertices[place]));
    }
  }

  /** No stable set contains another, so it is enough to ask that some member be left out. */
  exclude(set: VertexSet): void {
    this.#cadical.addClause([...set.keys()].filter((vertex) => set[vertex]).map((vertex) => -vertex - 1));
  }

  /** `assumptions` has `v + 1` for a vertex that must be in, and `-v - 1` for one that must be out. */
  async solve(assumptions: readonly number[] = [], mostSlices = Infinity): Promise<Answer> {
    for (let slice = 0; slice < mostSlices && (await this.#budget.goesOn(TASK)); slice++) {
      if (slice === 0) this.#budget.effort.solverCalls++;
      const answer = this.#cadical.solve({ assumptions, conflicts: CONFLICTS_PER_SLICE });
      if (answer !== 'unknown') return answer;
    }
    return 'unknown';
  }

  /** The set just found under all the conditions. The solver is not taken at its word. */
  model(assumptions: readonly number[] = []): VertexSet {
    const set = new Uint8Array(this.#graph.size);
    for (let vertex = 0; vertex < set.length; vertex++) set[vertex] = this.#cadical.value(vertex + 1) ? 1 : 0;
    const isAsAssumed = assumptions.every((literal) => set[Math.abs(literal) - 1] === Number(literal > 0));
    if (isAsAssumed && findUnstableVertex(this.#graph, set) === undefined) return set;
    throw new RetrosolveError(
      'solver-fault',
      'the SAT solver gave a set that fails the conditions put to it.',
    );
  }
}
