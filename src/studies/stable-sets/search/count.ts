// Exact counting. A choice is propagated, what is left falls into parts, and their counts multiply. The same
// part turns up under many choices, so counts are remembered.
//
// A branch is *witnessed* if a stable set is known that agrees with all its choices. Any other branch may
// hold no set at all, which plain search can take very long to see. So after a run of dead ends it is given
// up, and the SAT solver either rules it out or supplies a witness.
import type { TwoWayDigraph, VertexSet } from '../../../graph/digraph.ts';
import { Assignment, FREE } from './assignment.ts';
import { PartCounts, Parts, type VertexRange } from './parts.ts';
import { literalOf, SatSolver, type SearchClock } from './sat.ts';

export interface SetCount {
  readonly atLeast: bigint;
  readonly isExact: boolean;
}

const DEAD_ENDS_BEFORE_SOLVER = 16;

interface Branch {
  readonly part: VertexRange;
  readonly vertex: number;
  readonly isMember: boolean;
}

class Counter {
  isExact = true;
  readonly #assignment: Assignment;
  readonly #parts: Parts;
  readonly #counts: PartCounts;
  readonly #clock: SearchClock;
  readonly #mostDeadEnds: number;
  /** Each vertex's place in a breadth-first order. */
  readonly #ranks: Uint32Array;
  /** The choices that led here, as the solver's literals. */
  readonly #choices: number[] = [];
  #witness: VertexSet;
  #solver: SatSolver | undefined;
  /** Since a part was last finished. */
  #deadEnds = 0;

  constructor(graph: TwoWayDigraph, witness: VertexSet, clock: SearchClock, mostDeadEnds: number) {
    this.#assignment = new Assignment(graph);
    this.#parts = new Parts(this.#assignment);
    this.#counts = new PartCounts(this.#assignment.states);
    this.#witness = witness;
    this.#clock = clock;
    this.#mostDeadEnds = mostDeadEnds;
    this.#ranks = new Uint32Array(graph.size);
    this.#parts.split({ begin: 0, end: graph.size });
    this.#parts.vertices.forEach((vertex, place) => (this.#ranks[vertex] = place));
  }

  get #isGivingUp(): boolean {
    return this.#deadEnds > this.#mostDeadEnds;
  }

  /** The ways to finish what is still open in a part. Once time has ended, only those already known. */
  async countRest(part: VertexRange, isWitnessed: boolean): Promise<bigint> {
    const pieces = this.#parts.split(part).sort((a, b) => a.end - a.begin - (b.end - b.begin));
    if (pieces.length === 0) this.#deadEnds = 0;
    let product = 1n;
    for (let i = 0; i < pieces.length && product > 0n && !this.#isGivingUp; i++)
      product *= await this.#countConnected(pieces[i], isWitnessed);
    return product;
  }

  async #countConnected(part: VertexRange, isWitnessed: boolean): Promise<bigint> {
    const key = this.#counts.keyOf(this.#parts.verticesOf(part));
    const known = this.#counts.get(key);
    if (known !== undefined) return known;
    // Awaiting also unwinds the call stack, which thousands of nested choices would overflow.
    this.isExact &&= await this.#clock.goesOn('counting');
    if (!this.isExact) return isWitnessed ? 1n : 0n;
    const vertex = this.#nextVertex(part);
    const isMember = this.#witness[vertex] === 1;
    const other = { part, vertex, isMember: !isMember };
    let count = await this.#countBranch({ part, vertex, isMember }, isWitnessed);
    if (this.isExact && !this.#isGivingUp)
      count += await (isWitnessed ? this.#countWithHelp(other) : this.#countBranch(other, false));
    if (this.isExact && !this.#isGivingUp) this.#counts.set(key, count);
    return count;
  }

  async #countBranch({ part, vertex, isMember }: Branch, isWitnessed: boolean): Promise<bigint> {
    const { decided } = this.#assignment;
    this.#clock.effort.branches++;
    this.#choices.push(literalOf(vertex, isMember));
    const isConsistent = this.#assignment.choose(vertex, isMember);
    if (!isConsistent) this.#deadEnds++;
    const count = isConsistent ? await this.countRest(part, isWitnessed) : 0n;
    this.#choices.pop();
    this.#assignment.undo(decided);
    return count;
  }

  /** The earlier choices must be witnessed, so that the solver's "no" can only be about this one. */
  async #countWithHelp(choice: Branch): Promise<bigint> {
    const count = await this.#countBranch(choice, false);
    const hasGivenUp = this.#isGivingUp;
    this.#deadEnds = 0;
    if (!hasGivenUp) return count;
    const choices = [...this.#choices, literalOf(choice.vertex, choice.isMember)];
    this.#solver ??= await SatSolver.forWhole(this.#assignment.graph, this.#clock);
    const answer = await this.#solver.solve(choices);
    if (answer === 'unknown') this.isExact = false;
    if (answer !== 'satisfiable') return 0n;
    this.#witness = this.#solver.model(choices);
    return this.#countBranch(choice, true);
  }

  /**
   * The free vertex that most outsiders are waiting for, and then the earliest. Deciding along one front,
   * and leaving nobody waiting behind it, is what makes the same parts recur.
   */
  #nextVertex(part: VertexRange): number {
    const assignment = this.#assignment;
    const { starts, targets } = assignment.reverse;
    let [best, most] = [0, -1];
    for (let place = part.begin; place < part.end; place++) {
      const vertex = this.#parts.vertices[place];
      if (assignment.states[vertex] !== FREE) continue;
      let waiting = 0;
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
        if (assignment.states[targets[arc]] !== FREE && assignment.isOpen(targets[arc])) waiting++;
      if (waiting < most || (waiting === most && this.#ranks[vertex] > this.#ranks[best])) continue;
      best = vertex;
      most = waiting;
    }
    return best;
  }
}

/** Counts the stable sets of a graph that fits the solver, given one of them. */
export async function countStableSets(
  graph: TwoWayDigraph,
  witness: VertexSet,
  clock: SearchClock,
  mostDeadEnds = DEAD_ENDS_BEFORE_SOLVER,
): Promise<SetCount> {
  const counter = new Counter(graph, witness, clock, mostDeadEnds);
  const atLeast = await counter.countRest({ begin: 0, end: graph.size }, true);
  return { atLeast, isExact: counter.isExact };
}
