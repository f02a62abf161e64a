import type { Cadical } from 'cadical-wasm';
import { RetrosolveError } from '../../../core/errors.ts';
import { Timer } from '../../../core/supervision.ts';
import { successorsOf, type Digraph, type VertexSet } from '../../../graph/digraph.ts';
import { findUnstableVertex } from './assignment.ts';

/** The solver's WebAssembly memory ends at 2 GiB, and it needs room for the clauses that it learns. */
export const MAX_SOLVER_CLAUSES = 6_000_000;

/** The solver blocks its thread, so it runs in slices. Measuring them in conflicts keeps runs repeatable. */
const CONFLICTS_PER_SLICE = 5000;
const VERTICES_PER_TICK = 1024;
const TASK = 'SAT solver';

export type SatAnswer = 'satisfiable' | 'unsatisfiable' | 'unknown';

export function fitsSolver({ size, targets }: Digraph): boolean {
  return size + targets.length <= MAX_SOLVER_CLAUSES;
}

/** CaDiCaL, asked about the stable sets of one graph. */
export class SatSolver {
  readonly #cadical: Cadical;
  readonly #graph: Digraph;
  readonly #clock: SearchClock;

  /** The solver's variables are numbered as vertices are first mentioned, so that a small question stays small. */
  readonly #variableOf: Uint32Array;
  readonly #vertices: number[] = [];

  private constructor(cadical: Cadical, graph: Digraph, clock: SearchClock) {
    this.#cadical = cadical;
    this.#graph = graph;
    this.#clock = clock;
    this.#variableOf = new Uint32Array(graph.size);
    cadical.setTerminate(() => clock.isOver);
    cadical.setLearn(graph.size, () => clock.effort.learnedClauses++);
  }

  #translated(literals: readonly number[]): number[] {
    return literals.map((literal) => {
      const vertex = vertexOf(literal);
      return Math.sign(literal) * (this.#variableOf[vertex] ||= this.#vertices.push(vertex));
    });
  }

  /** A solver with no conditions yet. It has a memory of its own, which is freed along with it. */
  static async open(graph: Digraph, clock: SearchClock): Promise<SatSolver> {
    const { Cadical, createModule } = await import('cadical-wasm');
    return new SatSolver(new Cadical(await createModule(), { quiet: true }), graph, clock);
  }

  /** A solver with all the conditions, unless time ends first. */
  static async forWhole(graph: Digraph, clock: SearchClock): Promise<SatSolver> {
    const solver = await SatSolver.open(graph, clock);
    await solver.require(new Uint32Array(graph.size).map((_, vertex) => vertex));
    return solver;
  }

  /** Adds the two conditions at these vertices. It stops when time ends, after which nothing is solved. */
  async require(vertices: Uint32Array): Promise<void> {
    for (let place = 0; place < vertices.length; place++) {
      if (place % VERTICES_PER_TICK === 0 && !(await this.#clock.goesOn(TASK))) return;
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
  async solve(assumptions: readonly number[] = [], mostSlices = Infinity): Promise<SatAnswer> {
    for (let slice = 0; slice < mostSlices && (await this.#clock.goesOn(TASK)); slice++) {
      if (slice === 0) this.#clock.effort.solverCalls++;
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

  /** The set that the solver has just found. It is checked against the conditions before it is returned. */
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

/** Variable `v + 1` says that vertex `v` is in the set. */
export function literalOf(vertex: number, isMember: boolean): number {
  return isMember ? vertex + 1 : -vertex - 1;
}

export function vertexOf(literal: number): number {
  return Math.abs(literal) - 1;
}

/**
 * The two conditions at one vertex: no arc joins two members, and the vertex or one of its successors is a
 * member. There is one clause for each arc, and one more.
 */
export function clausesAt(graph: Digraph, vertex: number): number[][] {
  const isOut = literalOf(vertex, false);
  const clauses: number[][] = [];
  const someMember = [-isOut];
  for (const target of successorsOf(graph, vertex)) {
    clauses.push(target === vertex ? [isOut] : [isOut, literalOf(target, false)]);
    if (target !== vertex) someMember.push(literalOf(target, true));
  }
  clauses.push(someMember);
  return clauses;
}

/** The work that a search took. */
export interface Effort {
  /** The classes that propagation left open. */
  open: number;
  /** The strongly connected components of those, and the size of the largest. */
  components: number;
  largestComponent: number;
  /** Choices tried while counting. */
  branches: number;
  /** Questions put to the SAT solver, and the clauses that it learned. */
  solverCalls: number;
  learnedClauses: number;
  /** Sweeps of local search, the fewest classes that it left at fault, and those that its last repair took in. */
  sweeps: number;
  fewestFaults: number | null;
  repaired: number;
  seconds: number;
}

/** One search's clock, and its account of the work done. */
export class SearchClock extends Timer {
  readonly effort: Effort = {
    open: 0,
    components: 0,
    largestComponent: 0,
    branches: 0,
    solverCalls: 0,
    learnedClauses: 0,
    sweeps: 0,
    fewestFaults: null,
    repaired: 0,
    seconds: 0,
  };
}
