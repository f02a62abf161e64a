import { between, checkArguments, whole } from '../../core/arguments.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import { NumberList, numbersWhere, type Arcs } from './arcs.ts';
import { DEFENDER, OVER, WINNER, type WinGraph } from './graph.ts';
import { playedArcs, type DefenderHabit, type WinnerHabit } from './habits.ts';
import { DEFAULT_CAP, FIFTY, MAX_CAP, poolFigures, type PoolFigures } from './playouts.ts';
import { poolOf, type Pool } from './pool.ts';
import { continued } from './recurrence.ts';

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

function reachedFrom(starts: Uint32Array, { first, to }: Arcs): Uint8Array {
  const isReached = new Uint8Array(first.length - 1);
  const queue = new NumberList(isReached.length);
  for (const node of starts) isReached[node] = 1;
  for (const node of starts) queue.push(node);
  for (let head = 0; head < queue.length; head++) {
    for (let node = queue.at(head), arc = first[node]; arc < first[node + 1]; arc++) {
      if (isReached[to[arc]]) continue;
      isReached[to[arc]] = 1;
      queue.push(to[arc]);
    }
  }
  return isReached;
}

/** Gives each of `nodes` the mean of `from` over its arcs. */
function average({ first, to }: Arcs, nodes: Uint32Array, from: Float64Array, into: Float64Array): void {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const end = first[node + 1];
    let sum = 0;
    for (let arc = first[node]; arc < end; arc++) sum += from[to[arc]];
    into[node] = sum / (end - first[node]);
  }
}

/** The playouts as a Markov chain. After n steps, each node holds the chance of finishing in exactly n moves. */
class Chain {
  readonly arcCount: number;
  readonly #graph: WinGraph;
  readonly #pool: Pool;
  readonly #arcs: Arcs;
  readonly #winners: Uint32Array;
  /** Each after those that it leads to. */
  readonly #defenders: Uint32Array;
  #chances: Float64Array;
  #spare: Float64Array | undefined;

  constructor(graph: WinGraph, pool: Pool, arcs: Arcs) {
    const { kinds, plies } = graph;
    const { first, to } = arcs;
    const isReached = reachedFrom(pool.nodes, arcs);
    this.#graph = graph;
    this.#pool = pool;
    this.#arcs = arcs;
    this.arcCount = isReached.reduce((sum, flag, node) => sum + flag * (first[node + 1] - first[node]), 0);
    this.#winners = numbersWhere(kinds.length, (node) => isReached[node] === 1 && kinds[node] === WINNER);
    this.#defenders = numbersWhere(kinds.length, (node) => isReached[node] === 1 && kinds[node] === DEFENDER);
    const choosesAgain = (node: number): boolean =>
      to.subarray(first[node], first[node + 1]).some((next) => kinds[next] === DEFENDER);
    // The order of the index is kinder to the cache, and is kept where it will do.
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
    // Only the first vector has anything at finished games.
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
  // Until the deepest wins can have ended, the sequence says nothing of them.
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
