import type { Tick } from '../../core/supervision.ts';
import type { LoadedTable } from '../../core/table.ts';
import { otherPlayer } from '../../core/value.ts';
import { wilsonInterval, type Interval } from '../intervals.ts';
import { longestPlayer, slippingPlayer, turnAt, type Strategy } from '../players.ts';
import { Random } from '../random.ts';

export const USUAL_GAMES = 1000;
export const USUAL_CAP = 200;

export interface FallibleOptions {
  /** The chance that a move is picked from all legal ones, and not from the best. */
  readonly errorRate?: number;
  /** Every variant is played with this same seed. By default 1. */
  readonly seed?: number;
  /** How many games each variant gets. */
  readonly games?: number;
  /** A game that is not over after so many plies counts as drawn. */
  readonly cap?: number;
}

/** How often something happened, with its 95% interval. */
export interface Rate extends Interval {
  readonly count: number;
  readonly share: number;
}

export interface FalliblePlay {
  readonly games: number;
  readonly firstWins: Rate;
  readonly secondWins: Rate;
  readonly draws: Rate;
  /** How many of the draws are games that reached the cap. */
  readonly capped: number;
}

function playGame<P>(
  table: LoadedTable<P>,
  player: Strategy<P>,
  cap: number,
  random: Random,
): 'first' | 'second' | 'draw' | 'capped' {
  const { game } = table;
  const first = game.turn?.(game.start) ?? 0;
  let [position, side] = [game.start, first];
  for (let plies = 0; ; plies++) {
    const turn = turnAt(table, position);
    if (turn.moves.length === 0) break;
    if (plies === cap) return 'capped';
    position = player(turn, random).position;
    side = game.turn?.(position) ?? otherPlayer(side);
  }
  const { outcome } = game.ending(position);
  return outcome === 'draw' ? outcome : (outcome === 'win') === (side === first) ? 'first' : 'second';
}

/** Plays games between two players who sometimes slip. */
export async function playFallibly<P>(
  table: LoadedTable<P>,
  options: FallibleOptions,
  tick: Tick,
): Promise<FalliblePlay> {
  const { errorRate = 0, seed = 1, games = USUAL_GAMES, cap = USUAL_CAP } = options;
  const [player, random] = [slippingPlayer<P>(errorRate, longestPlayer), new Random(seed)];
  const counts = { first: 0, second: 0, draw: 0, capped: 0 };
  for (let played = 0; played < games; played++) {
    await tick('playing', played / games);
    counts[playGame(table, player, cap, random)]++;
  }
  const rate = (count: number): Rate => ({ count, share: count / games, ...wilsonInterval(count, games) });
  return {
    games,
    firstWins: rate(counts.first),
    secondWins: rate(counts.second),
    draws: rate(counts.draw + counts.capped),
    capped: counts.capped,
  };
}
