// Penults by their definition: two plies of plain search, with no table.
import { attempt, InputError } from '../core/errors.ts';
import { movesAgain, type Game } from '../core/game.ts';
import { requirePlainValues } from '../core/quiet-limit.ts';
import { opposite, otherPlayer, type Outcome, type Value } from '../core/value.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { listed, quoted } from '../text/words.ts';

/** A move that serves as evidence that a position is, or is not, a penult. */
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

/**
 * Converts an outcome between the player to move before this move and the one after it. It works in both directions.
 */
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

// The names that "The Penults of Tak" gives to positions near the end, for any game.

const NAMES = ['terminal', 'ult', 'penult', 'left-penult', 'right-penult'] as const;

/** Left is the first player. A left-penult is in Left's favour: wherever Right goes, Left wins. */
export type PositionKind = (typeof NAMES)[number] | `mate-in-${number}`;

/** Whether the two players have different moves, so that a penult is one player's. */
export function isPartizan<P>(game: Game<P>): boolean {
  return game.turn !== undefined && !game.impartial;
}

/** The moves that a loser still makes: k for a loss in 2k plies, or in 2k − 1 if the last move is the loser's. */
export function mateIn({ value, plies }: Value): number | undefined {
  return value === 'loss' ? Math.ceil(plies! / 2) : undefined;
}

/** Whether the same board is a position with the other player to move, and a penult then. */
export function isPenultForOtherSide<P>(game: Game<P>, position: P): boolean {
  const { diagram } = game;
  const other = attempt(() =>
    diagram?.arrange?.(diagram.contents(position), otherPlayer(game.turn!(position))),
  );
  return other !== undefined && !(other instanceof InputError) && isPenult(game, other);
}

/** The names of a position that is lost within two plies, the strongest first. */
export function penultKinds<P>(game: Game<P>, position: P): PositionKind[] {
  if (!isPartizan(game)) return ['penult'];
  if (isPenultForOtherSide(game, position)) return ['penult', 'left-penult', 'right-penult'];
  return [game.turn!(position) === 0 ? 'right-penult' : 'left-penult'];
}

/** Every name that a position has, given its value. */
export function kindsOf<P>(game: Game<P>, position: P, value: Value): PositionKind[] {
  const isOver = value.plies === null ? game.moves(position).length === 0 : value.plies === 0;
  // The other kinds go by the distance to the end.
  if (game.quietLimit ?? game.score) return isOver ? ['terminal'] : [];
  const moves = mateIn(value);
  return [
    ...(isOver ? ['terminal' as const] : []),
    ...(value.value === 'win' && value.plies === 1 ? ['ult' as const] : []),
    ...(moves === 1 ? penultKinds(game, position) : []),
    ...(moves === undefined ? [] : [`mate-in-${moves}` as const]),
  ];
}

/**
 * Whether every position with this value is of this kind, or none is. Undefined if the value alone does not decide it.
 */
export function valueIsOfKind<P>(game: Game<P>, value: Value, kind: PositionKind): boolean | undefined {
  if (kind === 'terminal') return value.plies === null ? undefined : value.plies === 0;
  if (kind === 'ult') return value.value === 'win' && value.plies === 1;
  if (kind.startsWith('mate')) return kind === `mate-in-${mateIn(value)}`;
  return mateIn(value) === 1 && (isPartizan(game) ? undefined : true);
}

/** The kind that a user's text names. */
export function readKind<P>(game: Game<P>, typed: string): PositionKind {
  requirePlainValues(game, 'kinds of position');
  const text = typed.trim().replace(/[\s_]+/g, '-');
  const moves = /^mate-?in-?(\d{1,9})$/i.exec(text)?.[1];
  if (moves !== undefined) return `mate-in-${Number(moves)}`;
  const kind = findSpelling(text, NAMES);
  if (!kind) {
    const reason = `a kind of position is ${listed([...NAMES, 'mate-in-K'], 'or')}, not ${quoted(typed)}.`;
    throw new InputError('bad-argument', reason + didYouMean(text, NAMES));
  }
  if (kind.endsWith('-penult') && !isPartizan(game))
    throw new InputError('not-applicable', `${game.title} has no left and right. Ask for "penult".`);
  return kind;
}
