// Finding one stable set, or showing that there is none.
import { Random } from '../../../analysis/random.ts';
import { membersOf, type Components } from '../../../graph/components.ts';
import type { Digraph, TwoWayDigraph, VertexSet } from '../../../graph/digraph.ts';
import { Assignment, FREE } from './assignment.ts';
import type { Budget } from './budget.ts';
import { literalOf } from './clauses.ts';
import { searchLocally, type Finding } from './local-search.ts';
import { fitsSolver, MAX_SOLVER_CLAUSES, SatSolver } from './sat.ts';

/** The SAT solver alone, local search alone, or the two by turns. */
export const SEARCHERS = ['sat', 'local', 'both'] as const;
export type Searcher = (typeof SEARCHERS)[number];

/** On a larger graph, local search is often done before the solver has read the question. */
const MAX_ARCS_FOR_SOLVER_FIRST = 100_000;

/**
 * Richardson's construction, for a graph with no odd cycle: from the last component backward, take one side
 * of whatever is still free. A bipartite graph is the plainest case.
 */
export function takeSide(graph: TwoWayDigraph, { members, parity }: Components, side: number): VertexSet {
  const assignment = new Assignment(graph);
  for (const vertex of members)
    if (parity[vertex] === side && assignment.states[vertex] === FREE) assignment.choose(vertex, true);
  return assignment.members();
}

/**
 * The vertices in batches, each about as large as all before it together, and with no arc to a later one.
 * A stable set is stable in any such beginning too, so a small one that has none settles the question.
 */
function* closedBatches({ starts, targets }: Digraph, components: Components): Generator<Uint32Array> {
  const { count, componentOf } = components;
  const clauses = new Float64Array(count);
  /** The clauses of a component and of the heaviest chain of components that it leads to. */
  const burdens = new Float64Array(count);
  for (let component = 0; component < count; component++) {
    let heaviest = 0;
    for (const vertex of membersOf(components, component)) {
      clauses[component] += 1 + starts[vertex + 1] - starts[vertex];
      if (clauses[component] > MAX_SOLVER_CLAUSES) break;
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
        heaviest = Math.max(heaviest, burdens[componentOf[targets[arc]]]);
    }
    burdens[component] = clauses[component] + heaviest;
  }
  let batch: number[] = [];
  let [total, given] = [0, 0];
  for (const component of new Uint32Array(count).map((_, i) => i).sort((a, b) => burdens[a] - burdens[b])) {
    if (total + clauses[component] > MAX_SOLVER_CLAUSES) break;
    if (batch.length > 0 && total + clauses[component] > 2 * Math.max(given, 500)) {
      yield Uint32Array.from(batch);
      [batch, given] = [[], total];
    }
    for (const vertex of membersOf(components, component)) batch.push(vertex);
    total += clauses[component];
  }
  if (batch.length > 0) yield Uint32Array.from(batch);
}

/** Each turn yields its finding, if it has one. The turns end if the graph is too large to go on. */
async function* solverTurns(
  graph: Digraph,
  components: Components,
  budget: Budget,
): AsyncGenerator<Finding | undefined> {
  let solver: SatSolver | undefined;
  let required = 0;
  for (const batch of closedBatches(graph, components)) {
    solver ??= await SatSolver.open(graph, budget);
    await solver.require(batch);
    required += batch.length;
    const isLast = required === graph.size;
    do {
      const answer = await solver.solve([], 1);
      if (answer === 'unsatisfiable') yield { settledBy: 'sat', set: undefined };
      else if (answer === 'unknown') yield undefined;
      else if (isLast) yield { settledBy: 'sat', set: solver.model() };
    } while (isLast);
  }
}

async function* localTurns(
  graph: Digraph,
  seed: number,
  budget: Budget,
): AsyncGenerator<Finding | undefined> {
  for (const random = new Random(seed); ;) yield await searchLocally(graph, random, budget);
}

/** Undefined if time ends first, or if the solver is to work alone and the graph is too large for it. */
export async function findStableSet(
  graph: TwoWayDigraph,
  components: Components,
  budget: Budget,
  { searcher, seed }: { readonly searcher: Searcher; readonly seed: number },
): Promise<Finding | undefined> {
  const searches = [
    ...(searcher === 'local' ? [] : [solverTurns(graph, components, budget)]),
    ...(searcher === 'sat' ? [] : [localTurns(graph, seed, budget)]),
  ];
  if (graph.targets.length > MAX_ARCS_FOR_SOLVER_FIRST) searches.reverse();
  while (searches.length > 0 && !budget.isOver) {
    const search = searches.shift()!;
    const { done, value } = await search.next();
    if (value) return value;
    if (!done) searches.push(search);
  }
  return undefined;
}

/** Adds to `sets` until it has `most`, and says whether they are all that there are. */
export async function listMore(
  graph: Digraph,
  sets: VertexSet[],
  most: number,
  budget: Budget,
): Promise<boolean> {
  if (sets.length >= most || !fitsSolver(graph)) return false;
  const solver = await SatSolver.forWhole(graph, budget);
  // Other sets are most easily found near a known one.
  solver.prefer(Array.from(sets[0], (isMember, vertex) => literalOf(vertex, isMember === 1)));
  for (const set of sets) solver.exclude(set);
  while (sets.length < most) {
    const answer = await solver.solve();
    if (answer !== 'satisfiable') return answer === 'unsatisfiable';
    sets.push(solver.model());
    solver.exclude(sets[sets.length - 1]);
  }
  return false;
}
