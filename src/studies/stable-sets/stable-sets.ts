import { RetrosolveError } from '../../core/errors.ts';
import { makeTick } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import type { VertexSet } from '../../graph/digraph.ts';
import type { ClassGraph } from './class-graph.ts';
import { coveredPositions, findCoverage } from './coverage.ts';
import { findLiftedFault, Lifting } from './lift.ts';
import { MAX_LIFTED_POSITIONS } from './limits.ts';
import type { StableRule } from './rule.ts';
import { Budget } from './search/budget.ts';
import { searchStableSets, type SearchOptions, type SearchResult } from './search/search.ts';

export interface StableSets<P = unknown> extends SearchResult {
  readonly graph: ClassGraph<P>;
  /** One for each of `sets`, checked at every position. None if the positions are too many for that. */
  readonly rules: readonly StableRule<P>[];
}

export interface PartialResults {
  /** Hears what is known after each stage: once the graph is built, once it is searched, and once the sets are lifted. */
  readonly onPartial?: <P>(soFar: StableSets<P>) => void;
}

/** Roughly, for each position. A search ends so long before its deadline, but keeps half of the time for itself. */
const MILLISECONDS_TO_LIFT = 0.01;

async function liftedRules<P>(
  table: Table<P>,
  graph: ClassGraph<P>,
  sets: readonly VertexSet[],
  options: SearchOptions,
): Promise<StableRule<P>[]> {
  if (sets.length === 0 || graph.positions > MAX_LIFTED_POSITIONS) return [];
  options.onProgress?.({ task: 'lifting', fraction: 0 });
const { game, symmetry, colourBlind, wholeGraph, reachable } = graph;
  const shapes = Array.from({ length: graph.size }, (_, vertex) => graph.shapeOf(vertex));
  const required = coveredPositions(await findCoverage(table, { signal: options.signal, wholeGraph, reachable }));
  const fault = await findLiftedFault(new Lifting(game, graph, shapes), sets, required, makeTick(options));
  if (fault) {
    const cause = `The symmetries of ${game.title} may be at fault, which "retrosolve check" would show.`;
    throw new RetrosolveError(
      'unstable-lift',
      `a stable set of classes fails on the positions: ${fault}. ${cause}`,
    );
  }
  return sets.map((set) => ({
    game,
    symmetry,
    colourBlind,
    wholeGraph,
    reachable,
    shaded: shapes.filter((_, vertex) => set[vertex] === 1),
    unshaded: shapes.filter((_, vertex) => set[vertex] === 0),
  }));
}

/** Finds, counts and lists the stable sets of a class graph, and checks each on the positions themselves. */
export async function findStableSets<P>(
  table: Table<P>,
  graph: ClassGraph<P>,
  options: SearchOptions & PartialResults = {},
): Promise<StableSets<P>> {
  const { deadline = Infinity, onPartial } = options;
  const { effort } = new Budget(0, {});
  onPartial?.({
    graph,
    exists: null,
    count: null,
    atLeast: 0n,
    settledBy: null,
    sets: [],
    rules: [],
    effort,
  });
  const lifting = graph.positions > MAX_LIFTED_POSITIONS ? 0 : graph.positions * MILLISECONDS_TO_LIFT;
  const reserve = Math.min(lifting, (deadline - performance.now()) / 2);
  const result = await searchStableSets(graph, { ...options, deadline: deadline - reserve });
  onPartial?.({ ...result, graph, rules: [] });
  const found = { ...result, graph, rules: await liftedRules(table, graph, result.sets, options) };
  onPartial?.(found);
  return found;
}
