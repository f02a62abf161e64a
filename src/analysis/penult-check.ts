// Penults by their definition: two plies of plain search, with no table.
import { movesAgain, type Game } from '../core/game.ts';
import { opposite, type Outcome } from '../core/value.ts';

/** A move, and what it shows. */
export interface ShownMove<P = unknown> {
  readonly move: string;
  /** The position that it leads to. */
  readonly position: P;
}

export type PenultCheck<P = unknown> =
  | {
      readonly isPenult: true;
      /** Every move that may be played, with the reply that then wins. A move that loses by itself has none. */
      readonly answers: readonly { readonly move: string; readonly reply?: string }[];
    }
  | { readonly isPenult: false; readonly cause: 'over' }
  | ({
      readonly isPenult: false;
      /** The move wins at once, draws at once, or is safe: it leaves the opponent no immediate win. */
      readonly cause: 'wins' | 'draws' | 'safe';
    } & ShownMove<P>);

/** An outcome for the player to move, as the player to move after this move sees it. And the other way round. */
function across<P>(game: Game<P>, from: P, to: P, outcome: Outcome): Outcome {
  return movesAgain(game, from, to) ? outcome : opposite(outcome);
}

/** The outcome for the player to move if this move ends the game. */
function resultOf<P>(game: Game<P>, from: P, to: P): Outcome | undefined {
  return game.moves(to).length === 0 ? across(game, from, to, game.ending(to).outcome) : undefined;
}

/** A move that ends the game with a win for whoever chooses it. Moves are tried outward from number `near`. */
export function winningMove<P>(game: Game<P>, from: P, moves = game.moves(from), near = 0): P | undefined {
  const wanted = game.dictated?.(from) ? 'loss' : 'win';
  for (let step = 0; step < 2 * Math.max(moves.length, near + 1); step++) {
    const i = step % 2 === 0 ? near + step / 2 : near - (step + 1) / 2;
    if (i >= 0 && i < moves.length && resultOf(game, from, moves[i]) === wanted) return moves[i];
  }
  return undefined;
}

/**
 * Whether the player who makes this move has lost within one more ply, and by which reply. The reply to move
 * number `near` tends to be a neighbour of it, and looking there first is many times faster on a large board.
 */
export function punishment<P>(game: Game<P>, from: P, to: P, near = 0): { reply?: P } | undefined {
  const replies = game.moves(to);
  const feared = across(game, from, to, 'loss');
  if (replies.length === 0) return game.ending(to).outcome === feared ? {} : undefined;
  const opponentChooses = (feared === 'win') !== (game.dictated?.(to) ?? false);
  if (!opponentChooses)
    return replies.every((reply) => resultOf(game, to, reply) === feared) ? { reply: replies[0] } : undefined;
  const reply = winningMove(game, to, replies, near);
  return reply === undefined ? undefined : { reply };
}

/** Whether the game is not over, and the player to move has lost within two plies whatever they do. */
export function isPenult<P>(game: Game<P>, position: P): boolean {
  const moves = game.moves(position);
  const loses = (to: P, i: number): boolean => punishment(game, position, to, i) !== undefined;
  return moves.length > 0 && (game.dictated?.(position) ? moves.some(loses) : moves.every(loses));
}

/** Whether a position is a penult for the player to move, with the proof. */
export function checkPenult<P>(game: Game<P>, position: P): PenultCheck<P> {
  const { notation } = game;
  const moves = game.moves(position);
  if (moves.length === 0) return { isPenult: false, cause: 'over' };
  const answers = moves.flatMap((to, i) => {
    const found = punishment(game, position, to, i);
    const reply = found?.reply === undefined ? undefined : notation.formatMove(to, found.reply);
    return found ? [{ to, move: notation.formatMove(position, to), reply }] : [];
  });
  if (answers.length >= (game.dictated?.(position) ? 1 : moves.length))
    return { isPenult: true, answers: answers.map(({ move, reply }) => ({ move, reply })) };
  const escapes = moves.filter((to) => !answers.some((answer) => answer.to === to));
  const best = escapes.find((to) => resultOf(game, position, to) === 'win') ?? escapes[0];
  const result = resultOf(game, position, best);
  const cause = result === undefined ? 'safe' : result === 'win' ? 'wins' : 'draws';
  return { isPenult: false, cause, move: notation.formatMove(position, best), position: best };
}
