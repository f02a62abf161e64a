import { RetrosolveError } from '../../core/errors.ts';
import { quotedPosition, type Game } from '../../core/game.ts';
import { makeTick, type Tick } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import type { VertexSet } from '../../graph/digraph.ts';
import { KeySet } from '../../graph/key-set.ts';
import { withRoom } from '../../graph/list.ts';
import type { ClassGraph } from './class-graph.ts';
import {
  coveredPositions,
  findCoverage,
  imagesUnder,
  MAX_LIFTED_POSITIONS,
  type SymmetryChoice,
} from './coverage.ts';
import type { StableRule } from './rule.ts';
import { SearchClock } from './search/sat.ts';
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

/**
 * Roughly the time to check a set at one position. The search stops early enough to leave that time, but always gets at
 * least half of the limit.
 */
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
  const required = coveredPositions(
    await findCoverage(table, { signal: options.signal, wholeGraph, reachable }),
  );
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
  const { effort } = new SearchClock(0, {});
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

// From classes back to positions. Nothing here uses the class graph or the game's index: a class is the
// images of its shape, and an arc is a move.

const SHAPES_PER_TICK = 256;

/** A list of shapes, in which any image of one can be looked up. */
export class Lifting<P> {
  readonly game: Game<P>;
  readonly shapes: readonly P[];
  readonly imagesOf: (position: P) => P[];
  readonly #keys = new KeySet();
  #shapeOfKey: Uint32Array = new Uint32Array(0);

  constructor(game: Game<P>, group: SymmetryChoice, shapes: readonly P[]) {
    this.game = game;
    this.shapes = shapes;
    this.imagesOf = imagesUnder(game, group);
    shapes.forEach((shape, number) => {
      for (const image of this.imagesOf(shape)) {
        const key = this.#keys.add(game.key(image));
        this.#shapeOfKey = withRoom(this.#shapeOfKey, key + 1);
        this.#shapeOfKey[key] = number;
      }
    });
  }

  get positions(): number {
    return this.#keys.size;
  }

  /** The number of the last shape of which a position is an image. */
  find(position: P): number | undefined {
    const key = this.#keys.find(this.game.key(position));
    return key < 0 ? undefined : this.#shapeOfKey[key];
  }
}

function faultAt<P>(lifting: Lifting<P>, position: P, sets: readonly VertexSet[]): string | undefined {
  const own = lifting.find(position)!;
  const reached = lifting.game.moves(position).map((next) => lifting.find(next));
  for (const set of sets) {
    const reachesShaded = reached.some((shape) => shape !== undefined && set[shape] === 1);
    if (set[own] === 1 && reachesShaded) return 'is shaded, and has a move to a shaded position';
    if (set[own] === 0 && !reachesShaded) return 'is not shaded, and has no move to a shaded position';
  }
  return undefined;
}

/**
 * Checks both conditions at every image of every shape, for each set of shapes, and that the images
 * include all the positions `required`. Returns the first fault, as a clause.
 */
export async function findLiftedFault<P>(
  lifting: Lifting<P>,
  sets: readonly VertexSet[],
  required: Iterable<P>,
  tick: Tick,
): Promise<string | undefined> {
  const { game, shapes } = lifting;
  const named = (position: P): string => quotedPosition(game, position);
  for (const position of required)
    if (lifting.find(position) === undefined) return `${named(position)} is in no class`;
  for (const [number, shape] of shapes.entries()) {
    if (number % SHAPES_PER_TICK === 0) await tick('checking positions', number / shapes.length);
    for (const position of lifting.imagesOf(shape)) {
      const fault = faultAt(lifting, position, sets);
      if (fault) return `${named(position)} ${fault}`;
    }
  }
  return undefined;
}
