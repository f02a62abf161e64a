import { between, checkArguments, whole } from '../../core/arguments.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import { reachedFrom, type Digraph } from '../../graph/digraph.ts';
import { numbersWhere } from '../../graph/list.ts';
import { DEFENDER, OVER, WINNER, type WinGraph } from './graph.ts';
import {
  DEFAULT_CAP,
  FIFTY,
  MAX_CAP,
  playedArcs,
  poolFigures,
  poolOf,
  type DefenderHabit,
  type Pool,
  type PoolFigures,
  type WinnerHabit,
} from './playouts.ts';

/** As for `runPlayouts`. */
export interface ChanceOptions extends Supervision {
  readonly winner?: WinnerHabit;
  readonly defender?: DefenderHabit;
  readonly cap?: number;
  readonly minDepth?: number;
  /**
   * On a large graph, the later moves are extrapolated once that changes the answer by less than this share
   * of it. By default 0.001. With 0, every move is computed.
   */
  readonly tolerance?: number;
}

export interface FinishChances extends PoolFigures {
  readonly finishChance: number;
  readonly withinFiftyChance: number;
  /** Of the moves of the games that finish. Null if none can. */
  readonly median: number | null;
  /** Null if every move was computed. The error is an estimate, as a share of `finishChance`. */
  readonly extrapolated: { readonly afterMoves: number; readonly error: number } | null;
}

export const DEFAULT_TOLERANCE = 1e-3;
/** A chain that takes fewer steps along arcs than this, a few seconds' work, is computed to the end. */
const WORK_WORTH_SAVING = 2e9;
/** Forecasts from so many different numbers of moves must agree. */
const FORECASTS = 8;
const ROUNDING = 1e-14;

function sumOf(terms: Float64Array): number {
  return terms.reduce((sum, term) => sum + term, 0);
}

/** Gives each of `nodes` the mean of `from` over its arcs. */
function average(
  { starts, targets }: Digraph,
  nodes: Uint32Array,
  from: Float64Array,
  into: Float64Array,
): void {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const end = starts[node + 1];
    let sum = 0;
    for (let arc = starts[node]; arc < end; arc++) sum += from[targets[arc]];
    into[node] = sum / (end - starts[node]);
  }
}

/** The playouts as a Markov chain. After n steps, each node holds the chance of finishing in exactly n moves. */
class Chain {
  readonly arcCount: number;
  readonly #graph: WinGraph;
  readonly #pool: Pool;
  readonly #arcs: Digraph;
  readonly #winners: Uint32Array;
  /** The defender's nodes, each after any of them that it leads to. */
  readonly #defenders: Uint32Array;
  #chances: Float64Array;
  #spare: Float64Array | undefined;

  constructor(graph: WinGraph, pool: Pool, arcs: Digraph) {
    const { kinds, plies } = graph;
    const { starts, targets } = arcs;
    const isReached = reachedFrom(pool.nodes, arcs);
    this.#graph = graph;
    this.#pool = pool;
    this.#arcs = arcs;
    this.arcCount = isReached.reduce((sum, flag, node) => sum + flag * (starts[node + 1] - starts[node]), 0);
    this.#winners = numbersWhere(kinds.length, (node) => isReached[node] === 1 && kinds[node] === WINNER);
    this.#defenders = numbersWhere(kinds.length, (node) => isReached[node] === 1 && kinds[node] === DEFENDER);
    const choosesAgain = (node: number): boolean =>
      targets.subarray(starts[node], starts[node + 1]).some((next) => kinds[next] === DEFENDER);
    // Index order is faster for the processor's cache, so the nodes are sorted only if the defender can move twice in a
    // row.
    if (this.#defenders.some(choosesAgain)) this.#defenders.sort((a, b) => plies[a] - plies[b]);
    this.#chances = new Float64Array(kinds.length).map((_, node) => (kinds[node] === OVER ? 1 : 0));
    average(arcs, this.#defenders, this.#chances, this.#chances);
  }

  /** Takes a step, and returns the chance for a game from the pool. */
  step(): number {
    const before = this.#chances;
    const after = this.#spare ?? new Float64Array(before.length);
    average(this.#arcs, this.#winners, before, after);
    average(this.#arcs, this.#defenders, after, after);
    // Finished games have a chance only in the first vector, so that one cannot be reused as it is.
    this.#spare = this.#spare ? before : before.fill(0);
    this.#chances = after;
    const { nodes, size } = this.#pool;
    const { weights } = this.#graph;
    let sum = 0;
    for (let i = 0; i < nodes.length; i++) sum += weights[nodes[i]] * after[nodes[i]];
    return sum / size;
  }
}

/** How far the last forecasts lie apart, as a share of the latest. */
function spreadOf(forecasts: readonly number[]): number {
  const last = forecasts.slice(-FORECASTS);
  const latest = last[last.length - 1];
  const isSound = last.length === FORECASTS && latest > 0 && latest <= 1 + ROUNDING;
  return isSound ? (Math.max(...last) - Math.min(...last)) / latest : Infinity;
}

/** The chances that `runPlayouts` samples, computed from the Markov chain. */
export async function finishChances<P>(
  graph: WinGraph<P>,
  options: ChanceOptions = {},
): Promise<FinishChances> {
  const {
    winner = 'outcome',
    defender = 'longest',
    cap = DEFAULT_CAP,
    tolerance = DEFAULT_TOLERANCE,
  } = options;
  checkArguments(options, { cap: whole(1, MAX_CAP), tolerance: between(0) });
  const pool = poolOf(graph, options.minDepth);
  const chain = new Chain(graph, pool, playedArcs(graph, winner, defender));
  const tick = makeTick(options);
  // No forecast is made before the deepest wins can have ended, because the terms so far say nothing about them.
  const firstForecast =
    tolerance > 0 && chain.arcCount * cap > WORK_WORTH_SAVING ? Math.max(FIFTY, pool.deepest + 20) : cap;
  const forecasts: number[] = [];
  let byMoves: Float64Array = new Float64Array(cap + 1);
  let extrapolated: FinishChances['extrapolated'] = null;
  for (let [moves, total] = [1, 0]; moves <= cap && total < 1 - ROUNDING && !extrapolated; moves++) {
    await tick('following the chain', moves / cap);
    total += byMoves[moves] = chain.step();
    if (moves < firstForecast || moves === cap) continue;
    const forecast = continued(byMoves.subarray(0, moves + 1), cap + 1);
    forecasts.push(sumOf(forecast));
    const error = spreadOf(forecasts);
    if (error <= tolerance) [byMoves, extrapolated] = [forecast, { afterMoves: moves, error }];
  }
  const finishChance = sumOf(byMoves);
  let soFar = 0;
  return {
    ...poolFigures(pool, cap),
    finishChance: Math.min(1, finishChance),
    withinFiftyChance: Math.min(1, sumOf(byMoves.subarray(0, FIFTY + 1))),
    median: finishChance > 0 ? byMoves.findIndex((chance) => (soFar += chance) >= finishChance / 2) : null,
    extrapolated,
  };
}

function dot(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, entry, i) => sum + entry * b[i], 0);
}

/** Takes `times` × `other` from `vector`. */
function subtract(vector: Float64Array, times: number, other: Float64Array): void {
  for (let i = 0; i < vector.length; i++) vector[i] -= times * other[i];
}

/** A column with less than this share of its length left depends on those before it, up to rounding. */
const NEGLIGIBLE = 1e-13;

/** The factors by which the columns sum most nearly to `wanted`, by modified Gram-Schmidt. */
function leastSquares(columns: readonly Float64Array[], wanted: Float64Array): Float64Array {
  const basis: { vector: Float64Array; factors: Float64Array }[] = [];
  const solution = new Float64Array(columns.length);
  const missing = wanted.slice();
  for (const [index, column] of columns.entries()) {
    const vector = column.slice();
    const factors = solution.map((_, i) => (i === index ? 1 : 0));
    for (const other of basis) {
      const overlap = dot(vector, other.vector) / dot(other.vector, other.vector);
      subtract(vector, overlap, other.vector);
      subtract(factors, overlap, other.factors);
    }
    const square = dot(vector, vector);
    if (!(square > NEGLIGIBLE ** 2 * dot(column, column))) continue;
    const share = dot(missing, vector) / square;
    subtract(missing, share, vector);
    subtract(solution, -share, factors);
    basis.push({ vector, factors });
  }
  return solution;
}

/**
 * Continues a sequence that has become a sum of a few geometric ones, up to `length` terms. This is Prony's
 * method: such a sum obeys a linear recurrence, which is fitted to the later half of the known terms.
 */
function continued(known: Float64Array, length: number): Float64Array {
  const order = Math.min(24, Math.floor(known.length / 5));
  const from = known.length - Math.min(2 * order, known.length >> 1);
  const columns = Array.from({ length: order }, (_, lag) => known.subarray(from - lag - 1, -lag - 1));
  const factors = leastSquares(columns, known.subarray(from));
  const terms = new Float64Array(length);
  terms.set(known);
  for (let at = known.length; at < length; at++)
    for (let lag = 0; lag < order; lag++) terms[at] += factors[lag] * terms[at - lag - 1];
  return terms;
}
