import { between, checkArguments, oneOf, SEEDS, whole } from '../../../core/arguments.ts';
import { InputError, RetrosolveError } from '../../../core/errors.ts';
import type { Deadline, Supervision } from '../../../core/supervision.ts';
import { findComponents, hasOddCycle, type Components } from '../../../graph/components.ts';
import {
  findUnstableVertex,
  type Digraph,
  type TwoWayDigraph,
  type VertexSet,
} from '../../../graph/digraph.ts';
import { MAX_LISTED_SETS } from '../limits.ts';
import { Budget, type Effort } from './budget.ts';
import { countStableSets } from './count.ts';
import { findStableSet, listMore, SEARCHERS, takeSide, type Searcher } from './find.ts';
import { reduce } from './reduce.ts';
import { fitsSolver } from './sat.ts';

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
  budget: Budget,
): Promise<Pick<SearchResult, 'count' | 'atLeast'>> {
  const isComplete = graph.size === 0 || (await listMore(graph, sets, list, budget));
  const listed = BigInt(sets.length);
  if (isComplete) return { count: listed, atLeast: listed };
  if (!fitsSolver(graph)) return { count: null, atLeast: listed };
  const { atLeast, isExact } = await countStableSets(graph, sets[0], budget);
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
  const budget = new Budget(timeLimit, options);
  const none = { count: 0n, atLeast: 0n, sets: [] };
  options.onProgress?.({ task: 'propagation', fraction: 0 });
  const reduction = reduce(graph);
  if (!reduction)
    return {
      exists: false,
      ...none,
      settledBy: 'propagation',
      effort: { ...budget.effort, seconds: budget.seconds },
    };
  const { remainder, extend, restrict } = reduction;
  const components = findComponents(remainder);
  let beginning: Beginning | undefined = known
    ? { settledBy: 'given', sets: [restrict(known)] }
    : shortcut(remainder, components);

  const effort = (): Effort => ({
    ...budget.effort,
    open: remainder.size,
    components: components.count,
    largestComponent: components.starts.reduce((most, end, i, ends) =>
      Math.max(most, end - (ends[i - 1] ?? 0)),
    ),
    seconds: budget.seconds,
  });
  if (!beginning) {
    const finding = await findStableSet(remainder, components, budget, { searcher, seed });
    if (!finding) return { exists: null, ...none, count: null, settledBy: null, effort: effort() };
    if (!finding.set) return { exists: false, ...none, settledBy: finding.settledBy, effort: effort() };
    beginning = { settledBy: finding.settledBy, sets: [finding.set] };
  }
  const counts = await count(remainder, beginning.sets, list, budget);
  const sets = beginning.sets.slice(0, list).map((set) => checked(graph, extend(set)));
  return { exists: true, ...counts, settledBy: beginning.settledBy, sets, effort: effort() };
}
