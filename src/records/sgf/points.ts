// How SGF writes the points and moves of each game.
import type { Layout } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { columnLetter } from '../../core/places.ts';
import type { SgfFormat } from '../../core/record-formats.ts';

/** What the specification lays down for a value of `GM`. */
export interface SgfGameType {
  /** The side of the board in a file without `SZ`. */
  readonly size: number;
  /** Two letters from the top left, or a letter and a number that counts from the top or the bottom. */
  readonly points: 'letters' | 'from-top' | 'from-bottom';
  /** Whether set-up stones are added to an empty board, and not to the start. */
  readonly setsUpAfresh?: true;
}

const GAME_TYPES: Readonly<Record<number, SgfGameType>> = {
  1: { size: 19, points: 'letters' },
  9: { size: 8, points: 'from-bottom' },
  11: { size: 11, points: 'from-top' },
  18: { size: 10, points: 'letters', setsUpAfresh: true },
};

export function gameTypeOf({ gameType }: SgfFormat): SgfGameType {
  return GAME_TYPES[gameType] ?? { size: 8, points: 'letters' };
}

export function requireSgf<P>({ recordFormat, title }: Game<P>): SgfFormat {
  if (recordFormat?.name === 'sgf') return recordFormat;
  throw new InputError('not-applicable', `the games of ${title} cannot be written as SGF.`);
}

/** The points with which the second player starts. */
export function komiOf<P>({ score, start }: Game<P>): number {
  const [first, second] = score?.banked(start) ?? [0, 0];
  return second - first;
}

export type Grid = NonNullable<Layout['grid']>;

/** The points of a value, in either of SGF's forms. Undefined if it is not made of points of this board. */
export function pointsIn({ width, height }: Grid, type: SgfGameType, value: string): number[] | undefined {
  const text = value.replace(/[-:/x\s](?=\s*[a-z]\d)|[+!?\s]+$|^\s+/gi, '').toLowerCase();
  const words = text.match(/\d/.test(text) ? /[a-z]\d+/g : /[a-z]{2}/g) ?? [];
  const indexOf = (letter: string): number => parseInt(letter, 36) - 10;
  const places = words.map((word) => {
    const number = Number(word.slice(1));
    // Where the specification has letters, numbers are the players' own, which only Othello counts from the top.
    const isFromTop = type.points === 'from-top' || (type.points === 'letters' && !type.setsUpAfresh);
    return [
      indexOf(word[0]),
      Number.isNaN(number) ? indexOf(word[1]) : isFromTop ? number - 1 : height - number,
    ];
  });
  const isOnBoard = places.every(([column, row]) => column < width && row >= 0 && row < height);
  return words.length > 0 && words.join('') === text && isOnBoard
    ? places.map(([column, row]) => row * width + column)
    : undefined;
}

export function pointText({ width, height }: Grid, { points }: SgfGameType, point: number): string {
  const [column, row] = [point % width, Math.floor(point / width)];
  if (points === 'letters') return columnLetter(column) + columnLetter(row);
  return columnLetter(column) + String(points === 'from-top' ? row + 1 : height - row);
}

/** The image of a point in the diagonal through the top left corner. */
export function transposed({ width }: Grid, point: number): number {
  return (point % width) * width + Math.floor(point / width);
}
