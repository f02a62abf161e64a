// Derives each value again from the values of its moves, with the game's plain move generator and no engine.
//
// A table in which every position passes is right. By induction on the distance, each win and loss in it can be
// forced in just that many plies, and each one that can be forced is in it; so the rest are draws. The claims that this
// induction does not reach are left to cycles.ts, and the positions that have no index of their own to unlisted.ts.
//
// With a score the induction is on the plies to the next score. It assumes that no cycle scores, which solving has tested.
import { finalValue, leadAt, movesAgain, valueOfMove, type Game } from '../../core/game.ts';
import { afterReset, heldValue } from '../../core/quiet-limit.ts';
import { withLead } from '../../core/score.ts';
import type { Space, Tier, TierValues } from '../../core/space.ts';
import { chooserSign, comparePace, compareValues, preferred } from '../../core/ordering.ts';
import { backUp, type Value } from '../../core/value.ts';
import { counted } from '../../text/words.ts';
import { grundyFault } from './grundy.ts';

/** The game with the moves and endings of its plain interpreter. It keeps its symmetries, which are claims to be tested. */
export function withPlainMoves<P>(game: Game<P>): Game<P> {
  const plain = game.plain?.();
  if (!plain) return game;
  return {
    ...game,
    moves: (position) => plain.moves(position),
    ending: (position) => plain.ending(position),
    key: (position) => plain.key(position),
    quietLimit: plain.quietLimit,
  };
}

/** A tier that is being verified. Only the moves and endings of `game` are trusted, and `space` serves to read values. */
export interface Subject<P> {
  /** As `withPlainMoves` gives it. */
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly tier: Tier<P>;
  /** How many positions without an index of their own are derived for each index, on average. */
  readonly extraPerIndex: number;
}

/** The same with the values of the tier and of its dependencies. */
export interface Evidence<P> extends Subject<P> {
  readonly values: ReadonlyMap<Tier<P>, TierValues>;
}

export function valueText(value: Value | undefined): string {
  if (!value) return 'no position';
  if (value.margin !== undefined)
    return `a margin of ${value.margin}${value.pliesToScore ? ` with a score in ${counted(value.pliesToScore, 'ply')}` : ''}`;
  return value.plies === null ? 'a draw' : `a ${value.value} in ${counted(value.plies, 'ply')}`;
}

export function storedValue<P>({ game, space, values }: Evidence<P>, position: P): Value | undefined {
  const evident = space.evident?.(position);
  if (evident) return evident;
  const tier = space.tierOf(position);
  const held = tier && values.get(tier);
  const value = held?.palette[held.symbols[tier!.indexOf(position)]];
  return value && withLead(game, position, value);
}

function bestValue<P>(game: Game<P>, position: P, moves: readonly P[], reached: readonly Value[]): Value {
  if (moves.length === 0) return finalValue(game, position);
  if (game.score)
    return moves
      .map((to, move) => valueOfMove(game, position, to, reached[move]))
      .sort((a, b) => compareValues(a, b) || comparePace(a, b, leadAt(game, position)))[0];
  const sign = chooserSign(game, position);
  const limit = game.quietLimit;
  let best: Value | undefined;
  for (let move = 0; move < moves.length; move++) {
    const isReset = limit?.clockOf(moves[move]) === 0;
    const value = backUp(
      isReset ? afterReset(reached[move], limit.plies) : reached[move],
      movesAgain(game, position, moves[move]),
    );
    best = preferred(best, value, sign);
  }
  return limit ? heldValue(best!, limit.plies) : best!;
}

/** A position with its stored value, its moves, and the stored values that they reach. */
export interface Expansion<P> {
  readonly position: P;
  readonly stored: Value | undefined;
  readonly moves: readonly P[];
  readonly reached: readonly (Value | undefined)[];
}

export function expand<P>(evidence: Evidence<P>, position: P, stored: Value | undefined): Expansion<P> {
  const moves = evidence.game.moves(position);
  return { position, stored, moves, reached: moves.map((next) => storedValue(evidence, next)) };
}

const CLAIMS = ['value', 'plies', 'margin', 'pliesToScore'] as const;

/** What is wrong with the value of a position, if anything. */
export function faultOf<P>(evidence: Evidence<P>, expansion: Expansion<P>): string | undefined {
  const { game, space, tier } = evidence;
  const { position, stored, moves } = expansion;
  if (expansion.reached.includes(undefined)) return 'has a move to a position with no value';
  const reached = expansion.reached as readonly Value[];
  const derived = bestValue(game, position, moves, reached);
  if (!stored || CLAIMS.some((claim) => stored[claim] !== derived[claim]))
    return `is stored as ${valueText(stored)}, but its moves make it ${valueText(derived)}`;
  if (!game.normalPlay) return undefined;
  return grundyFault(stored, reached, (move) =>
    space.tierOf(moves[move]) === tier ? expand(evidence, moves[move], undefined).reached : undefined,
  );
}
