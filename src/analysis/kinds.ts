// The names that "The Penults of Tak" gives to positions near the end, for any game.
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { otherPlayer, type Value } from '../core/value.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { listed, quoted } from '../text/words.ts';
import { isPenult } from './penult-check.ts';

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
  if (!diagram?.arrange) return false;
  try {
    return isPenult(game, diagram.arrange(diagram.contents(position), otherPlayer(game.turn!(position))));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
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
  const moves = mateIn(value);
  return [
    ...(isOver ? ['terminal' as const] : []),
    ...(value.value === 'win' && value.plies === 1 ? ['ult' as const] : []),
    ...(moves === 1 ? penultKinds(game, position) : []),
    ...(moves === undefined ? [] : [`mate-in-${moves}` as const]),
  ];
}

/** Whether a position of this value is of a kind: true, false, or undefined if it depends on the position. */
export function valueIsOfKind<P>(game: Game<P>, value: Value, kind: PositionKind): boolean | undefined {
  if (kind === 'terminal') return value.plies === null ? undefined : value.plies === 0;
  if (kind === 'ult') return value.value === 'win' && value.plies === 1;
  if (kind.startsWith('mate')) return kind === `mate-in-${mateIn(value)}`;
  return mateIn(value) === 1 && (isPartizan(game) ? undefined : true);
}

/** The kind that a user's text names. */
export function readKind<P>(game: Game<P>, typed: string): PositionKind {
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
