// Finds, counts and lists the stable sets of a digraph.
import { Random } from '../../../analysis/random.ts';
import { between, checkArguments, oneOf, SEEDS, whole } from '../../../core/arguments.ts';
import { InputError, RetrosolveError } from '../../../core/errors.ts';
import type { Deadline, Supervision } from '../../../core/supervision.ts';
import { findComponents, hasOddCycle, membersOf, type Components } from '../../../graph/components.ts';
import type { Digraph, TwoWayDigraph, VertexSet } from '../../../graph/digraph.ts';
import { MAX_LISTED_SETS } from '../coverage.ts';
import { Assignment, findUnstableVertex, FREE } from './assignment.ts';
import { countStableSets } from './count.ts';
import { searchLocally, type SetOrNone } from './local-search.ts';
import { reduce } from './parts.ts';
import { SearchClock, fitsSolver, literalOf, MAX_SOLVER_CLAUSES, SatSolver, type Effort } from './sat.ts';

export const DEFAULT_TIME_LIMIT = 60;

export interface SearchOptions extends Supervision, Deadline {
  /** In seconds; by default 60. Propagation and the shortcut take linear time, and always finish. */
  readonly timeLimit?: number;
  /** How many sets to return, if there are so many. By default one. */
  readonly list?: number;
  /** What looks for the first set where no shortcut applies. By default both. */
  readonly searcher?: Searcher;
  /** For local search. */
  readonly seed?: number;
  /** A stable set found elsewhere. It comes first in the list. */
  readonly known?: VertexSet;
}

export interface SearchResult {
  /** Null when undecided. */
  readonly exists: boolean | null;
  /** Null unless the search finished. */
  readonly count: bigint | null;
  readonly atLeast: bigint;
  /** What showed whether there is a set. */
  readonly settledBy: 'propagation' | 'no-odd-cycle' | 'sat' | 'local-search' | 'given' | null;
  readonly sets: readonly VertexSet[];
  readonly effort: Readonly<Effort>;
}

interface Beginning {
  readonly settledBy: SearchResult['settledBy'];
  readonly sets: VertexSet[];
}

function isEven(graph: Digraph, components: Components): boolean {
  for (let component = 0; component < components.count; component++)
    if (hasOddCycle(graph, components, component)) return false;
  return true;
}

/** The sets that take no search. */
function shortcut(graph: TwoWayDigraph, components: Components): Beginning | undefined {
  if (graph.size === 0) return { settledBy: 'propagation', sets: [new Uint8Array(0)] };
  if (!isEven(graph, components)) return undefined;
  return { settledBy: 'no-odd-cycle', sets: [0, 1].map((side) => takeSide(graph, components, side)) };
}

/** Lists and counts, given at least one set. */
async function count(
  graph: TwoWayDigraph,
  sets: VertexSet[],
  list: number,
  clock: SearchClock,
): Promise<Pick<SearchResult, 'count' | 'atLeast'>> {
  const isComplete = graph.size === 0 || (await listMore(graph, sets, list, clock));
  const listed = BigInt(sets.length);
  if (isComplete) return { count: listed, atLeast: listed };
  if (!fitsSolver(graph)) return { count: null, atLeast: listed };
  const { atLeast, isExact } = await countStableSets(graph, sets[0], clock);
  return { count: isExact ? atLeast : null, atLeast: atLeast > listed ? atLeast : listed };
}

function checked(graph: Digraph, set: VertexSet): VertexSet {
  if (findUnstableVertex(graph, set) === undefined) return set;
  throw new RetrosolveError('solver-fault', 'a set that was taken to be stable is not.');
}

/** Finds, counts and lists the stable sets (kernels) of a digraph. */
export async function searchStableSets(graph: Digraph, options: SearchOptions = {}): Promise<SearchResult> {
  const { timeLimit = DEFAULT_TIME_LIMIT, list = 1, searcher = 'both', seed = 1, known } = options;
  checkArguments(options, {
    timeLimit: between(0),
    list: whole(1, MAX_LISTED_SETS),
    searcher: oneOf(SEARCHERS),
    seed: SEEDS,
  });
  if (known && (known.length !== graph.size || findUnstableVertex(graph, known) !== undefined))
    throw new InputError('bad-argument', 'the known set is not a stable set of this graph.');
  const clock = new SearchClock(timeLimit, options);
  const none = { count: 0n, atLeast: 0n, sets: [] };
  options.onProgress?.({ task: 'propagation', fraction: 0 });
  const reduction = reduce(graph);
  if (!reduction)
    return {
      exists: false,
      ...none,
      settledBy: 'propagation',
      effort: { ...clock.effort, seconds: clock.seconds },
    };
  const { remainder, extend, restrict } = reduction;
  const components = findComponents(remainder);
  let beginning: Beginning | undefined = known
    ? { settledBy: 'given', sets: [restrict(known)] }
    : shortcut(remainder, components);

  const effort = (): Effort => ({
    ...clock.effort,
    open: remainder.size,
    components: components.count,
    largestComponent: components.starts.reduce((most, end, i, ends) =>
      Math.max(most, end - (ends[i - 1] ?? 0)),
    ),
    seconds: clock.seconds,
  });
  if (!beginning) {
    const finding = await findStableSet(remainder, components, clock, { searcher, seed });
    if (!finding) return { exists: null, ...none, count: null, settledBy: null, effort: effort() };
    if (!finding.set) return { exists: false, ...none, settledBy: finding.settledBy, effort: effort() };
    beginning = { settledBy: finding.settledBy, sets: [finding.set] };
  }
  const counts = await count(remainder, beginning.sets, list, clock);
  const sets = beginning.sets.slice(0, list).map((set) => checked(graph, extend(set)));
  return { exists: true, ...counts, settledBy: beginning.settledBy, sets, effort: effort() };
}

// Finding one stable set, or showing that there is none.

/** The SAT solver alone, local search alone, or the two by turns. */
export const SEARCHERS = ['sat', 'local', 'both'] as const;
export type Searcher = (typeof SEARCHERS)[number];

/** On a larger graph, local search is often done before the solver has read the question. */
const MAX_ARCS_FOR_SOLVER_FIRST = 100_000;

/**
 * Richardson's construction, for a graph with no odd cycle: from the last component backward, take one side
 * of whatever is still free. A bipartite graph is the plainest case.
 */
function takeSide(graph: TwoWayDigraph, { members, parity }: Components, side: number): VertexSet {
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
  clock: SearchClock,
): AsyncGenerator<SetOrNone | undefined> {
  let solver: SatSolver | undefined;
  let required = 0;
  for (const batch of closedBatches(graph, components)) {
    solver ??= await SatSolver.open(graph, clock);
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
  clock: SearchClock,
): AsyncGenerator<SetOrNone | undefined> {
  for (const random = new Random(seed); ;) yield await searchLocally(graph, random, clock);
}

/** Undefined if time ends first, or if the solver is to work alone and the graph is too large for it. */
async function findStableSet(
  graph: TwoWayDigraph,
  components: Components,
  clock: SearchClock,
  { searcher, seed }: { readonly searcher: Searcher; readonly seed: number },
): Promise<SetOrNone | undefined> {
  const searches = [
    ...(searcher === 'local' ? [] : [solverTurns(graph, components, clock)]),
    ...(searcher === 'sat' ? [] : [localTurns(graph, seed, clock)]),
  ];
  if (graph.targets.length > MAX_ARCS_FOR_SOLVER_FIRST) searches.reverse();
  while (searches.length > 0 && !clock.isOver) {
    const search = searches.shift()!;
    const { done, value } = await search.next();
    if (value) return value;
    if (!done) searches.push(search);
  }
  return undefined;
}

/** Adds to `sets` until it has `most`, and says whether they are all that there are. */
async function listMore(
  graph: Digraph,
  sets: VertexSet[],
  most: number,
  clock: SearchClock,
): Promise<boolean> {
  if (sets.length >= most || !fitsSolver(graph)) return false;
  const solver = await SatSolver.forWhole(graph, clock);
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
