import type { Gesture, Layout, Piece } from '../core/diagram.ts';
import { findSpelling } from '../text/spelling.ts';
import type { Rules } from '../spaces/tokens/model.ts';
import { difference, has, pointsOf } from '../program/point-set.ts';
import { tokensOf, type Position } from '../spaces/tokens/position.ts';

/** A player's letter is the initial of the name, unless that is no letter or both have the same. */
export function playerLetters(players: readonly [string, string]): string[] {
  const initials = players.map((name) => name.charAt(0).toUpperCase());
  return initials[0] !== initials[1] && initials.every((letter) => /^\p{L}$/u.test(letter))
    ? initials
    : ['X', 'O'];
}

export function piecesOf({ shared }: Rules, players: readonly [string, string]): Piece[] {
  if (shared) return [{ owner: undefined, letter: '#', name: 'token' }];
  return ([0, 1] as const).map((owner) => ({
    owner,
    letter: playerLetters(players)[owner],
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

/** The point with this name or, on a grid, with these coordinates: `a1` is at the bottom left. */
export function findPoint({ points, grid }: Layout, text: string): number | undefined {
  const [, letter, digits] = /^([a-z]?)(\d+)$/.exec(text.trim().toLowerCase()) ?? [];
  if (!grid) {
    const names = points.map(({ name }) => name);
    const name = findSpelling(text, names);
    return name === undefined ? undefined : names.indexOf(name);
  }
  const number = Number(digits);
  if (!letter) return number >= 1 && number <= points.length ? number - 1 : undefined;
  const column = letter.charCodeAt(0) - 'a'.charCodeAt(0);
  return column < grid.width && number >= 1 && number <= grid.height
    ? (grid.height - number) * grid.width + column
    : undefined;
}

/** A sentence that says what the points are called. */
export function describePointNames({ points, grid }: Layout): string {
  if (grid)
    return `The points are 1 to ${points.length}, or a1 to ${String.fromCharCode(96 + grid.width)}${grid.height}.`;
  const names = points.map(({ name }) => name);
  return `The points are ${(names.length > 30 ? [...names.slice(0, 8), '...', names.at(-1)] : names).join(', ')}.`;
}
