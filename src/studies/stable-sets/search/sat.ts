import type { Cadical } from 'cadical-wasm';
import { RetrosolveError } from '../../../core/errors.ts';
import { findUnstableVertex, type Digraph, type VertexSet } from '../../../graph/digraph.ts';
import type { Budget } from './budget.ts';
import { clausesAt, literalOf, vertexOf } from './clauses.ts';

/** The solver's WebAssembly memory ends at 2 GiB, and it needs room for the clauses that it learns. */
export const MAX_SOLVER_CLAUSES = 6_000_000;

/** The solver blocks its thread, so it runs in slices. Measuring them in conflicts keeps runs repeatable. */
const CONFLICTS_PER_SLICE = 5000;
const VERTICES_PER_TICK = 1024;
const TASK = 'SAT solver';

export type Answer = 'satisfiable' | 'unsatisfiable' | 'unknown';

export function fitsSolver({ size, targets }: Digraph): boolean {
  return size + targets.length <= MAX_SOLVER_CLAUSES;
}

/** CaDiCaL, asked about the stable sets of one graph. */
export class SatSolver {
  readonly #cadical: Cadical;
  readonly #graph: Digraph;
  readonly #budget: Budget;

  /** The solver's variables are numbered as vertices are first mentioned, so that a small question stays small. */
  readonly #variableOf: Uint32Array;
  readonly #vertices: number[] = [];

  private constructor(cadical: Cadical, graph: Digraph, budget: Budget) {
    this.#cadical = cadical;
    this.#graph = graph;
    this.#budget = budget;
    this.#variableOf = new Uint32Array(graph.size);
    cadical.setTerminate(() => budget.isOver);
    cadical.setLearn(graph.size, () => budget.effort.learnedClauses++);
  }

  #translated(literals: readonly number[]): number[] {
    return literals.map((literal) => {
      const vertex = vertexOf(literal);
      return Math.sign(literal) * (this.#variableOf[vertex] ||= this.#vertices.push(vertex));
    });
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
      if (place % VERTICES_PER_TICK === 0 && !(await this.#budget.goesOn(TASK))) return;
      for (const clause of clausesAt(this.#graph, vertices[place]))
        this.#cadical.addClause(this.#translated(clause));
    }
  }

  /** No stable set contains another, so it is enough to ask that some member be left out. */
  exclude(set: VertexSet): void {
    const members = [...set.keys()].filter((vertex) => set[vertex]);
    this.#cadical.addClause(this.#translated(members.map((vertex) => literalOf(vertex, false))));
  }

  /** What to try first, wherever there is a choice. */
  prefer(literals: readonly number[]): void {
    for (const literal of this.#translated(literals)) this.#cadical.phase(literal);
  }

  /** `assumptions` has `v + 1` for a vertex that must be in, and `-v - 1` for one that must be out. */
  async solve(assumptions: readonly number[] = [], mostSlices = Infinity): Promise<Answer> {
    for (let slice = 0; slice < mostSlices && (await this.#budget.goesOn(TASK)); slice++) {
      if (slice === 0) this.#budget.effort.solverCalls++;
      const answer = this.#cadical.solve({
        assumptions: this.#translated(assumptions),
        conflicts: CONFLICTS_PER_SLICE,
      });
      if (answer !== 'unknown') return answer;
    }
    return 'unknown';
  }

  /** After 'unsatisfiable': assumptions that cannot all hold. None if the conditions alone cannot. */
  blamed(): number[] {
    return this.#cadical
      .failedAssumptions()
      .map((literal) => literalOf(this.#vertices[vertexOf(literal)], literal > 0));
  }

  /** After 'satisfiable', for a vertex that a condition mentions. */
  isMember(vertex: number): boolean {
    return this.#cadical.value(this.#variableOf[vertex]);
  }

  /** The set just found under all the conditions. The solver is not taken at its word. */
  model(assumptions: readonly number[] = []): VertexSet {
    const set = new Uint8Array(this.#graph.size);
    for (let vertex = 0; vertex < set.length; vertex++) set[vertex] = this.isMember(vertex) ? 1 : 0;
    const isAsAssumed = assumptions.every((literal) => set[vertexOf(literal)] === Number(literal > 0));
    if (isAsAssumed && findUnstableVertex(this.#graph, set) === undefined) return set;
    throw new RetrosolveError(
      'solver-fault',
      'the SAT solver gave a set that fails the conditions put to it.',
    );
  }
}
