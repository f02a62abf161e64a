import { Random } from '../../analysis/random.ts';
import { checkArguments, whole } from '../../core/arguments.ts';
import { OVER, WINNER, type WinGraph } from './graph.ts';
import { playedArcs, type DefenderHabit, type WinnerHabit } from './habits.ts';
import { stepFrom } from './playouts.ts';
import { drawFrom, poolOf } from './pool.ts';

/** Two games from one position: the winner's distance, in moves, at the start and after each move and its reply. */
export interface Traces<P = unknown> extends Readonly<Record<WinnerHabit, readonly number[]>> {
  readonly start: P;
}

export interface TraceOptions {
  readonly defender?: DefenderHabit;
  /** By default, six times the depth of the start, and at least 30. */
  readonly cap?: number;
  readonly seed?: number;
}

/** Lets a winner who reads outcomes and one who reads distances play the same deepest win. */
export function traceWinners<P>(graph: WinGraph<P>, options: TraceOptions = {}): Traces<P> {
  checkArguments(options, { cap: whole(1) });
  const { kinds, depths } = graph;
  const { deepest } = poolOf(graph);
  const { defender = 'longest', cap = Math.max(30, 6 * deepest), seed = 1 } = options;
  const random = new Random(seed);
  const start = drawFrom(poolOf(graph, deepest), random);

  function trace(winner: WinnerHabit): number[] {
    const arcs = playedArcs(graph, winner, defender);
    const distances: number[] = [];
    for (let node = start; distances.length <= cap; node = stepFrom(arcs, node, random)) {
      if (kinds[node] === OVER) return [...distances, 0];
      if (kinds[node] === WINNER) distances.push(depths[node]);
    }
    return distances;
  }

  return { start: graph.positionsAt(start)[0], outcome: trace('outcome'), distance: trace('distance') };
}
