// What a tree search and a random game need of the rules. A simulator holds a list of positions, which are known by their
// numbers, so that compiled rules never have to turn one into an object.
import type { Game } from '../../core/game.ts';
import { outcomeOfMargin, winnerFrom, type Player } from '../../core/value.ts';
import { clause } from '../../text/words.ts';

/** A seeded stream of random numbers. */
export interface Dice {
  /** From 0 up to, but not including, 1, in steps of 2⁻³². */
  fraction(): number;
  below(count: number): number;
}

/** How a game ended. A simulator has one object for each way. */
export interface Finish {
  /** Undefined for a draw. */
  readonly winner: Player | undefined;
  readonly reason: string;
  /** In a game with a score: the first player's final lead. */
  readonly lead?: number;
}

export function finishWithLead({ players }: Pick<Game, 'players'>, lead: number): Finish {
  const winner = winnerFrom(outcomeOfMargin(lead), 0);
  const reason =
    winner === undefined
      ? 'the players have equally many points'
      : clause(players[winner], 'has more points');
  return { winner, reason, lead };
}

/** Only for a position with no move. */
export function finishOf<P>(game: Game<P>, position: P, side: Player): Finish {
  const { outcome, reason, margin } = game.ending(position);
  if (margin !== undefined) return finishWithLead(game, side === 0 ? margin : 0 - margin);
  return { winner: winnerFrom(outcome, side), reason };
}

/** Equal for finishes that are the same. */
export function finishKey({ winner, reason, lead }: Finish): string {
  return `${winner} ${lead} ${reason}`;
}

/** What only compiled rules offer: positions as bits. */
export interface StateBits {
  /** The positions of the list, one after another. */
  readonly words: Int32Array;
  /** The words of one position. The first `setWords` of them are sets of points, `setLength` words each. */
  readonly length: number;
  readonly setWords: number;
  readonly setLength: number;
  /** Where the last playout stopped. */
  readonly last: Int32Array;
  /** Whether pieces stay where they are dropped and may be dropped in any order, so that a drop is worth much the same later. */
  readonly dropsCommute: boolean;
}

export interface Simulator<P> {
  readonly game: Game<P>;
  /** Whether the rules show that no position can come back. */
  readonly isFinite: boolean;
  /** How many positions the list has. */
  readonly size: number;
  /** The positions that fit its memory. Beyond them there is room for the moves of two more. */
  readonly capacity: number;
  /** The length of the last playout. */
  readonly plies: number;
  readonly bits?: StateBits;

  /** Leaves this position alone in the list. */
  reset(position: P): void;
  /** Leaves this position of the list alone in it. */
  keepOnly(number: number): void;
  /** Adds the positions to which one has a move, and says how many they are. */
  expand(number: number): number;
  positionAt(number: number): P;
  /** The player to move. `otherwise` is the answer where positions do not say. */
  sideAt(number: number, otherwise: Player): Player;
  isDictated(number: number): boolean;
  /** How the game has ended, if that is quick to see. */
  finishAt(number: number, side: Player): Finish | undefined;
  /** Plays at random. Undefined if the game goes on after `cap` plies. */
  playout(number: number, side: Player, dice: Dice, cap: number): Finish | undefined;
}

/** What a finish is worth to the first player: 1, 0 or a half. */
export function shareOf({ winner }: Pick<Finish, 'winner'>): number {
  return winner === undefined ? 0.5 : 1 - winner;
}

/** The memory of a tree for each position, beside the simulator's own. */
export const NODE_BYTES = 64;
