import type { Gesture, Piece } from '../core/diagram.ts';
import type { Rules } from './model.ts';
import { difference, has, pointsOf } from './point-set.ts';
import { tokensOf, type Position } from './position.ts';

/** A player's letter is the initial of the name, unless that is no letter or both have the same. */
export function piecesOf({ shared }: Rules, players: readonly [string, string]): Piece[] {
  if (shared) return [{ owner: undefined, letter: '#', name: 'token' }];
  const initials = players.map((name) => name.charAt(0).toUpperCase());
  const areUsable = initials[0] !== initials[1] && initials.every((letter) => /^\p{L}$/u.test(letter));
  return ([0, 1] as const).map((owner) => ({
    owner,
    letter: areUsable ? initials[owner] : 'XO'[owner],
    name: players[owner],
  }));
}

export function contentsOf(
  { layout }: Rules,
  pieces: readonly Piece[],
  position: Position,
): (Piece | undefined)[] {
  const [first, second] = tokensOf(position);
  return layout.points.map((_, point) =>
    has(first, point) ? pieces[0] : has(second, point) ? pieces[1] : undefined,
  );
}

export function gestureOf({ shared }: Rules, before: Position, after: Position): Gesture {
  const [own, enemy] = shared ? [after.mover, after.opponent] : [after.opponent, after.mover];
  return {
    from: pointsOf(difference(before.mover, own)).at(0),
    to: pointsOf(difference(own, before.mover)).at(0),
    removed: pointsOf(difference(before.opponent, enemy)).at(0),
  };
}
