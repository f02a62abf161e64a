import { median, medianInterval, wilsonInterval, type Interval } from '../../analysis/intervals.ts';
import { longestPlayer, outcomePlayer, randomPlayer, turnAt, type Strategy } from '../../analysis/players.ts';
import { Random } from '../../analysis/random.ts';
import { imagesOf } from '../../analysis/selection.ts';
import { checkArguments, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import { NumberList, type Arcs } from './arcs.ts';
import { OVER, WINNER, type WinGraph } from './graph.ts';
import { HABITS, playedArcs, type DefenderHabit, type WinnerHabit } from './habits.ts';
import { drawFrom, poolOf, type Pool } from './pool.ts';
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
type Playout = (start: number, cap: number, random: Random) => number | 'capped' | 'spoiled';

export function poolFigures({ size, leastDepth, meanDepth }: Pool, cap: number): PoolFigures {
  return { pool: size, minDepth: leastDepth, meanDepth, cap };
}

export function stepFrom({ first, to }: Arcs, node: number, random: Random): number {
  return to[first[node] + random.below(first[node + 1] - first[node])];
}

function graphPlayout({ kinds }: WinGraph, arcs: Arcs): Playout {
  return (start, cap, random) => {
    let moves = 0;
    for (let node = start; kinds[node] !== OVER; node = stepFrom(arcs, node, random))
      if (kinds[node] === WINNER && ++moves > cap) return 'capped';
    return moves;
  };
}

function boardPlayout<P>(graph: WinGraph<P>, winner: Strategy<P>, defender: Strategy<P>): Playout {
  const { table } = graph;
  const { game, space } = table;
  return (start, cap, random) => {
    // A player need not treat all corners alike.
    const images = imagesOf(game, random.pick(graph.positionsAt(start)));
    let turn = turnAt(table, random.pick(images.filter((image) => space.tierOf(image))));
    let moves = 0;
    while (turn.moves.length > 0) {
      const [best] = turn.moves;
      const isWinner = winnerChooses(game, turn.position, best);
      if (isWinner && ++moves > cap) return 'capped';
      const move = (isWinner ? winner : defender)(turn, random);
      if (!turn.moves.includes(move))
        throw new InputError('bad-move', "a player must return one of its turn's moves.");
      if (move.value !== best.value) return 'spoiled';
      turn = turnAt(table, move.position);
    }
    return moves;
  };
}

function playoutFor<P>(
  graph: WinGraph<P>,
  { winner = 'outcome', defender = 'longest' }: PlayoutOptions<P>,
): Playout {
  if (typeof winner === 'string' && typeof defender === 'string')
    return graphPlayout(graph, playedArcs(graph, winner, defender));
  if (typeof winner === 'string') checkArguments({ winner }, HABITS);
  if (typeof defender === 'string') checkArguments({ defender }, HABITS);
  return boardPlayout(
    graph,
    typeof winner === 'string' ? PLAYERS[winner] : winner,
    typeof defender === 'string' ? PLAYERS[defender] : defender,
  );
}

/** Plays seeded games from deep wins, and counts how many the winner finishes. */
export async function runPlayouts<P>(graph: WinGraph<P>, options: PlayoutOptions<P> = {}): Promise<Playouts> {
  const { games = DEFAULT_GAMES, cap = DEFAULT_CAP, seed = 1 } = options;
  checkArguments(options, { games: whole(1, MAX_GAMES), cap: whole(1, MAX_CAP) });
  const random = new Random(seed);
  const pool = poolOf(graph, options.minDepth);
  const play = playoutFor(graph, options);
  const tick = makeTick(options);
  const lengths = new NumberList();
  let spoiled = 0;
  for (let played = 0; played < games; played++) {
    await tick('playing', played / games);
    const result = play(drawFrom(pool, random), cap, random);
    if (result === 'spoiled') spoiled++;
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
    median: sorted.length === 0 ? null : median(sorted),
    medianInterval: medianInterval(sorted) ?? null,
  };
}
