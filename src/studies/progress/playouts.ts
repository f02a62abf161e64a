// Games played out from deep wins: the players, the positions from which they start, and what becomes of them.
import { longestPlayer, outcomePlayer, randomPlayer, turnAt, type Strategy } from '../../analysis/players.ts';
import { median, medianInterval, Random, wilsonInterval, type Interval } from '../../analysis/random.ts';
import { imagesOf } from '../../analysis/selection.ts';
import { checkArguments, oneOf, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { resetTest } from '../../core/quiet-limit.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import { DigraphBuilder, type Digraph } from '../../graph/digraph.ts';
import { lastPassing, NumberList } from '../../graph/list.ts';
import { OVER, WINNER, wonNodes, type WinGraph } from './graph.ts';
import { winnerChooses } from './positions.ts';

/** Moves are always the winner's own. */
export interface PlayoutOptions<P = unknown> extends Supervision {
  /** By default 'outcome': it finishes if it can, and otherwise makes any move that keeps the win. */
  readonly winner?: WinnerHabit | Strategy<P>;
  /** By default 'longest'. */
  readonly defender?: DefenderHabit | Strategy<P>;
  /** By default 400. */
  readonly games?: number;
  /** The moves after which a game is given up. By default 2,000. */
  readonly cap?: number;
  /** Games start from wins of at least so many moves. By default, three fifths of the deepest. */
  readonly minDepth?: number;
  /** By default 1. */
  readonly seed?: number;
  /** Games are drawn after so many plies in a row that do not reset the clock. The players take no notice of it. */
  readonly quietLimit?: number;
  /** That clock at the start of each game. By default 0. */
  readonly clock?: number;
}

export interface PoolFigures {
  /** The number of positions from which games start. */
  readonly pool: number;
  readonly minDepth: number;
  readonly meanDepth: number;
  readonly cap: number;
}

/** Intervals are at the 95% level. */
export interface Playouts extends PoolFigures {
  readonly games: number;
  readonly finished: number;
  readonly finishInterval: Interval;
  readonly withinFifty: number;
  readonly withinFiftyInterval: Interval;
  /** Games in which the winner threw the win away. The built-in winners never do. */
  readonly spoiled: number;
  /** Under a quiet limit: the games that it ends in a draw. */
  readonly outOfTime?: number;
  /** Of the finished games' moves. Null if there are none, and the interval if there are fewer than six. */
  readonly median: number | null;
  readonly medianInterval: Interval | null;
}

export const [DEFAULT_GAMES, DEFAULT_CAP, FIFTY] = [400, 2000, 50];
export const [MAX_GAMES, MAX_CAP] = [100_000_000, 10_000_000];

const PLAYERS = {
  outcome: outcomePlayer,
  distance: longestPlayer,
  longest: longestPlayer,
  random: randomPlayer,
};

/** Plays from a node, and returns the number of moves, or why the game was not finished. */
type Playout = (start: number, cap: number, random: Random) => number | 'capped' | 'spoiled' | 'out-of-time';

export function poolFigures({ size, leastDepth, meanDepth }: Pool, cap: number): PoolFigures {
  return { pool: size, minDepth: leastDepth, meanDepth, cap };
}

function stepFrom({ starts, targets }: Digraph, node: number, random: Random): number {
  return targets[starts[node] + random.below(starts[node + 1] - starts[node])];
}

function graphPlayout({ kinds }: WinGraph, arcs: Digraph): Playout {
  return (start, cap, random) => {
    let moves = 0;
    for (let node = start; kinds[node] !== OVER; node = stepFrom(arcs, node, random))
      if (kinds[node] === WINNER && ++moves > cap) return 'capped';
    return moves;
  };
}

function boardPlayout<P>(
  graph: WinGraph<P>,
  winner: Strategy<P>,
  defender: Strategy<P>,
  { quietLimit, clock: firstClock = 0 }: PlayoutOptions<P>,
): Playout {
  const { table } = graph;
  const { game, space } = table;
  const resets = resetTest(game);
  return (start, cap, random) => {
    // A user's player may treat symmetric positions differently, so the game starts from a random member of the class.
    const images = imagesOf(game, random.pick(graph.positionsAt(start)));
    let turn = turnAt(table, random.pick(images.filter((image) => space.tierOf(image))));
    let [moves, clock] = [0, firstClock];
    while (turn.moves.length > 0) {
      if (quietLimit && clock >= quietLimit) return 'out-of-time';
      const [best] = turn.moves;
      const isWinner = winnerChooses(game, turn.position, best);
      if (isWinner && ++moves > cap) return 'capped';
      const move = (isWinner ? winner : defender)(turn, random);
      if (!turn.moves.includes(move))
        throw new InputError('bad-move', "a player must return one of its turn's moves.");
      if (move.value !== best.value) return 'spoiled';
      if (quietLimit) clock = resets(turn.position, move.position) ? 0 : clock + 1;
      turn = turnAt(table, move.position);
    }
    return moves;
  };
}

function playoutFor<P>(graph: WinGraph<P>, options: PlayoutOptions<P>): Playout {
  const { winner = 'outcome', defender = 'longest', quietLimit } = options;
  if (typeof winner === 'string' && typeof defender === 'string' && !quietLimit)
    return graphPlayout(graph, playedArcs(graph, winner, defender));
  if (typeof winner === 'string') checkArguments({ winner }, HABITS);
  if (typeof defender === 'string') checkArguments({ defender }, HABITS);
  return boardPlayout(
    graph,
    typeof winner === 'string' ? PLAYERS[winner] : winner,
    typeof defender === 'string' ? PLAYERS[defender] : defender,
    options,
  );
}

/** Plays seeded games from deep wins, and counts how many the winner finishes. */
export async function runPlayouts<P>(graph: WinGraph<P>, options: PlayoutOptions<P> = {}): Promise<Playouts> {
  const { games = DEFAULT_GAMES, cap = DEFAULT_CAP, seed = 1 } = options;
  checkArguments(options, {
    games: whole(1, MAX_GAMES),
    cap: whole(1, MAX_CAP),
    quietLimit: whole(1),
    clock: whole(0),
  });
  const random = new Random(seed);
  const pool = poolOf(graph, options.minDepth);
  const play = playoutFor(graph, options);
  const tick = makeTick(options);
  const lengths = new NumberList();
  let [spoiled, outOfTime] = [0, 0];
  for (let played = 0; played < games; played++) {
    await tick('playing', played / games);
    const result = play(drawFrom(pool, random), cap, random);
    if (result === 'spoiled') spoiled++;
    else if (result === 'out-of-time') outOfTime++;
    else if (result !== 'capped') lengths.push(result);
  }
  const sorted = lengths.items().sort();
  const withinFifty = sorted.filter((moves) => moves <= FIFTY).length;
  return {
    ...poolFigures(pool, cap),
    games,
    finished: sorted.length,
    finishInterval: wilsonInterval(sorted.length, games),
    withinFifty,
    withinFiftyInterval: wilsonInterval(withinFifty, games),
    spoiled,
    ...(options.quietLimit && { outOfTime }),
    median: sorted.length === 0 ? null : median(sorted),
    medianInterval: medianInterval(sorted) ?? null,
  };
}

// The built-in players as they act on the graph, where each picks uniformly among some of a node's arcs.

export const WINNER_HABITS = ['outcome', 'distance'] as const;
export const DEFENDER_HABITS = ['longest', 'random'] as const;

export type WinnerHabit = (typeof WINNER_HABITS)[number];
export type DefenderHabit = (typeof DEFENDER_HABITS)[number];

const HABITS = { winner: oneOf(WINNER_HABITS), defender: oneOf(DEFENDER_HABITS) };

/** The arcs that these players may take. */
export function playedArcs(
  { kinds, arcs, plies }: WinGraph,
  winner: WinnerHabit,
  defender: DefenderHabit,
): Digraph {
  checkArguments({ winner, defender }, HABITS);
  const played = new DigraphBuilder(kinds.length, arcs.targets.length);
  for (let node = 0; node < kinds.length; node++) {
    const takesAny = kinds[node] === WINNER ? winner === 'outcome' && plies[node] > 1 : defender === 'random';
    for (let arc = arcs.starts[node]; arc < arcs.starts[node + 1]; arc++)
      if (takesAny || plies[arcs.targets[arc]] === plies[node] - 1) played.add(arcs.targets[arc]);
    played.endVertex();
  }
  return played.finish();
}

/** The won positions from which games start. */
export interface Pool {
  readonly nodes: Uint32Array;
  /** The number of positions in each node and those before it. */
  readonly totals: Float64Array;
  readonly size: number;
  readonly leastDepth: number;
  readonly meanDepth: number;
  readonly deepest: number;
}

/** By default, the positions at least three fifths as deep as the deepest. */
export function poolOf(graph: WinGraph, minDepth?: number): Pool {
  checkArguments({ minDepth }, { minDepth: whole(0) });
  const { depths, weights } = graph;
  const won = wonNodes(graph);
  const deepest = won.reduce((most, node) => Math.max(most, depths[node]), 0);
  const leastDepth = minDepth ?? Math.ceil((3 * deepest) / 5);
  if (!(leastDepth <= deepest)) {
    const reason = `no win is ${leastDepth} moves deep: the deepest takes ${deepest}.`;
    throw new InputError('bad-argument', reason);
  }
  const nodes = won.filter((node) => depths[node] >= leastDepth);
  let size = 0;
  const totals = Float64Array.from(nodes, (node) => (size += weights[node]));
  const meanDepth = nodes.reduce((sum, node) => sum + weights[node] * depths[node], 0) / size;
  return { nodes, totals, size, leastDepth, meanDepth, deepest };
}

/** The node of a position that is drawn uniformly. */
function drawFrom({ nodes, totals, size }: Pool, random: Random): number {
  const drawn = random.fraction() * size;
  return nodes[lastPassing(nodes.length, (at) => at === 0 || totals[at - 1] <= drawn)];
}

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
