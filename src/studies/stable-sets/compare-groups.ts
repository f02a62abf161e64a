// The same question under every group that a game has.
import { between, checkArguments } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import type { Table } from '../../core/table.ts';
import {
  checkColoursAlike,
  fewestClasses,
  graphOver,
  whyColoursDiffer,
  type ClassGraph,
  type ClassGraphOptions,
} from './class-graph.ts';
import {
  boardSymmetries,
  findCoverage,
  hasNoColours,
  MAX_CLASSES_IN_TABLE,
  SYMMETRY_NAMES,
  type GraphCoverage,
  type SymmetryChoice,
} from './coverage.ts';
import { DEFAULT_TIME_LIMIT, type SearchOptions } from './search/search.ts';
import { findStableSets, type PartialResults, type StableSets } from './stable-sets.ts';

/**
 * With `colourBlind`, only the colour-blind groups are compared. All graphs share the time limit, and `list` applies to
 * the last.
 */
export type ComparisonOptions = Omit<ClassGraphOptions, 'symmetry'> &
  Omit<SearchOptions, 'known'> &
  PartialResults;

export interface GroupRow<P = unknown> extends SymmetryChoice {
  /** Undefined where the graph is too large for a row. The last row always has one. */
  readonly found: StableSets<P> | undefined;
}

/** The groups that differ for a game, with the largest last. */
export function distinctGroups<P>(
  { game }: Table<P>,
  coverage: GraphCoverage<P>,
  onlyColourBlind = false,
): SymmetryChoice[] {
  const [none, rotations, board] = SYMMETRY_NAMES.map(
    (symmetry) => boardSymmetries(game, { symmetry }).length,
  );
  const isDistinct = { none: true, rotations: rotations > none && rotations < board, board: board > none };
  const names = SYMMETRY_NAMES.filter((name) => isDistinct[name]);
  const canSwap = !hasNoColours(game) && whyColoursDiffer(game, coverage) === undefined;
  const colours = onlyColourBlind ? [true] : canSwap ? [false, true] : [false];
  return colours.flatMap((colourBlind) => names.map((symmetry) => ({ symmetry, colourBlind })));
}

/** What is stable under a larger group is stable under this one, so the search need not begin from nothing. */
async function findBelow<P>(
  table: Table<P>,
  graph: ClassGraph<P>,
  options: SearchOptions,
  larger: StableSets<P> | undefined,
): Promise<StableSets<P>> {
  if (!larger?.exists) return findStableSets(table, graph, options);
  const [set] = larger.sets;
  const known = graph.bipartite
    ? undefined
    : new Uint8Array(graph.size).map((_, vertex) => set[larger.graph.classOf(graph.shapeOf(vertex))]);
  const found = await findStableSets(table, graph, { ...options, known });
  const isInherited = graph.positions === larger.graph.positions && larger.atLeast > found.atLeast;
  return isInherited ? { ...found, atLeast: larger.atLeast } : found;
}

/** The stable sets under each group, from no symmetry at all to the largest. */
export async function compareGroups<P>(
  table: Table<P>,
  options: ComparisonOptions = {},
): Promise<GroupRow<P>[]> {
  checkArguments(options, { timeLimit: between(0) });
  if (options.colourBlind) checkColoursAlike(table.game);
  const coverage = await findCoverage(table, options);
  const groups = distinctGroups(table, coverage, options.colourBlind);
  const largest = groups[groups.length - 1];
  const wanted = groups.filter(
    (group) => group === largest || fewestClasses(table, coverage, group) <= MAX_CLASSES_IN_TABLE,
  );
  const results = new Map<SymmetryChoice, StableSets<P>>();
  let secondsLeft = options.timeLimit ?? DEFAULT_TIME_LIMIT;
  for (const group of wanted.toReversed()) {
    // The largest group asks the most telling question, so it may use half the time.
    const shares = group === largest ? Math.min(2, wanted.length) : wanted.length - results.size;
    const search = {
      ...options,
      timeLimit: secondsLeft / shares,
      list: group === largest ? options.list : 1,
      onPartial: group === largest ? options.onPartial : undefined,
    };
    try {
      const graph = await graphOver(table, coverage, { ...options, ...group });
      const found = await findBelow(table, graph, search, results.get(largest));
      secondsLeft = Math.max(0, secondsLeft - found.effort.seconds);
      results.set(group, found);
    } catch (error) {
      if (group === largest || !(error instanceof InputError && error.code === 'too-large')) throw error;
    }
  }
  return groups.map((group) => ({ ...group, found: results.get(group) }));
}
