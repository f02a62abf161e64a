import { RetrosolveError } from '../../core/errors.ts';
import { makeTick } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import type { ClassGraph } from './class-graph.ts';
import { coveredPositions, findCoverage } from './coverage.ts';
import type { VertexSet } from '../../graph/digraph.ts';
import { findLiftedFault, Lifting } from './lift.ts';
import { MAX_LIFTED_POSITIONS } from './limits.ts';
import type { StableRule } from './rule.ts';
import { searchStableSets, type SearchOptions, type SearchResult } from './search/search.ts';

export interface StableSets<P = unknown> extends SearchResult {
  readonly graph: ClassGraph<P>;
  /** One for each of `sets`, checked at every position. None if the positions are too many for that. */
  readonly rules: readonly StableRule<P>[];
}

async function liftedRules<P>(
  table: Table<P>,
  graph: ClassGraph<P>,
  sets: readonly VertexSet[],
  options: SearchOptions,
): Promise<StableRule<P>[]> {
  if (sets.length === 0 || graph.positions > MAX_LIFTED_POSITIONS) return [];
  const { game, symmetry, colourBlind, wholeGraph, reachable } = graph;
  const shapes = Array.from({ length: graph.size }, (_, vertex) => graph.shapeOf(vertex));
  const required = coveredPositions(await findCoverage(table, { ...options, wholeGraph, reachable }));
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
  options: SearchOptions = {},
): Promise<StableSets<P>> {
  const result = await searchStableSets(graph, options);
  return { ...result, graph, rules: await liftedRules(table, graph, result.sets, options) };
}
