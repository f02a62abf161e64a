// A player is a function from a turn to one of its moves. It plays for whoever chooses the move, which at a
// dictated move is not the player to move.
import { InputError } from '../core/errors.ts';
import { movesAgain, type Game } from '../core/game.ts';
import { compareValues } from '../core/ordering.ts';
import type { LoadedTable, Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';
import { loadedMovesBestFirst } from '../solve/best-moves.ts';
import { probe, type RankedMove } from './probe.ts';
import type { Random } from './random.ts';

/** A move with its value for the player to move, its own ply counted. */
export interface ValuedMove<P = unknown> extends Value {
  /** The position that it leads to. */
  readonly position: P;
}

/** What a player may look at. */
export interface Turn<P = unknown, Move extends ValuedMove<P> = ValuedMove<P>> {
  readonly game: Game<P>;
  readonly position: P;
  /** At least one, best first for whoever chooses. */
  readonly moves: readonly Move[];
  /** The moves of the position that a drawing move leads to. Without it, all draws look alike. */
  repliesTo?(move: ValuedMove<P>): readonly Value[];
}

/** Returns one of the turn's moves. */
export type Strategy<P = unknown> = <Move extends ValuedMove<P>>(turn: Turn<P, Move>, random: Random) => Move;

/** The moves as `probe` ranks them, but without names: formatting a move can cost more than looking up its value. */
export function valuedMoves<P>(table: LoadedTable<P>, from: P): ValuedMove<P>[] {
  return loadedMovesBestFirst(table, from).map(({ move, position }) => ({ ...move, position }));
}

/** The turn at a position, from tiers in memory. It has no moves if the game is over. */
export function turnAt<P>(table: LoadedTable<P>, position: P): Turn<P> {
  const moves = valuedMoves(table, position);
  return { game: table.game, position, moves, repliesTo: (move) => valuedMoves(table, move.position) };
}

/** The turn at a position, with named moves, from a table that reads or solves on demand. */
export async function probeTurn<P>(table: Table<P>, position: P): Promise<Turn<P, RankedMove<P>>> {
  const { value, moves } = await probe(table, position);
  const replies = new Map<ValuedMove<P>, readonly Value[]>();
  for (const move of moves)
    if (value === 'draw' && move.value === 'draw')
      replies.set(move, (await probe(table, move.position)).moves);
  return { game: table.game, position, moves, repliesTo: (move) => replies.get(move) ?? [] };
}

/** Whether the move after this one is chosen by the other player. */
export function passesChoice<P>(game: Game<P>, from: P, to: P): boolean {
  const isAlike = (game.dictated?.(from) ?? false) === (game.dictated?.(to) ?? false);
  return isAlike !== movesAgain(game, from, to);
}

/** Whether whoever chooses here can force a win. */
function chooserWins<P>({ game, position, moves }: Turn<P>): boolean {
  return moves[0].value === (game.dictated?.(position) ? 'loss' : 'win');
}

function bestMoves<Move extends Value>(moves: readonly Move[]): Move[] {
  const [best] = moves;
  return moves.filter((move) => compareValues(move, best) === 0 && move.pliesToScore === best.pliesToScore);
}

/** Picks uniformly among the best moves: the longest defences when lost, and the fastest wins when won. */
export function longestPlayer<P, Move extends ValuedMove<P>>({ moves }: Turn<P, Move>, random: Random): Move {
  return random.pick(bestMoves(moves));
}

/** Wins fastest and loses slowest. In a draw, it leaves the opponent the most ways to go wrong. */
export function perfectPlayer<P, Move extends ValuedMove<P>>(turn: Turn<P, Move>, random: Random): Move {
  const best = bestMoves(turn.moves);
  if (best[0].value !== 'draw' || best.length === 1) return random.pick(best);
  const traps = best.map((move) => {
    const replies = passesChoice(turn.game, turn.position, move.position) ? turn.repliesTo?.(move) : [];
    return replies?.filter((reply) => reply.value !== 'draw').length ?? 0;
  });
  const most = traps.reduce((a, b) => Math.max(a, b));
  return random.pick(best.filter((_, i) => traps[i] === most));
}

/** Reads no distances: it wins at once if it can, and otherwise picks uniformly among moves that keep the outcome. */
export function outcomePlayer<P, Move extends ValuedMove<P>>(turn: Turn<P, Move>, random: Random): Move {
  const [best] = turn.moves;
  if (best.plies === 1 && chooserWins(turn)) return random.pick(bestMoves(turn.moves));
  return random.pick(turn.moves.filter((move) => move.value === best.value));
}

/** Picks uniformly among all moves. */
export function randomPlayer<P, Move extends ValuedMove<P>>({ moves }: Turn<P, Move>, random: Random): Move {
  return random.pick(moves);
}

/** With the given probability plays any move at all, which may happen to be good, and otherwise as `careful` does. */
export function slippingPlayer<P>(probability: number, careful: Strategy<P> = perfectPlayer): Strategy<P> {
  if (!(probability >= 0 && probability <= 1))
    throw new InputError('bad-argument', `the probability of a slip is from 0 to 1, not ${probability}.`);
  return (turn, random) => (random.chance(probability) ? randomPlayer(turn, random) : careful(turn, random));
}
