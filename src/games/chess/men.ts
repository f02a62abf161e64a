// Squares and men, as numbers.
//
// Squares are numbered from a1 = 0 along the ranks, so b1 = 1, a2 = 8 and h8 = 63.

import type { Player } from '../../core/value.ts';

export const NO_SQUARE = -1;

export const fileOf = (square: number): number => square & 7;
export const rankOf = (square: number): number => square >> 3;

export function squareName(square: number): string {
  return `${'abcdefgh'[fileOf(square)]}${rankOf(square) + 1}`;
}

/** Only for a name such as "e4". */
export function squareNamed(name: string): number {
  return 8 * (Number(name[1]) - 1) + 'abcdefgh'.indexOf(name[0]);
}

/** A step in files and ranks. */
export type BoardDirection = readonly [number, number];

/** The squares that repeating a step reaches, nearest first. */
export function rayFrom(square: number, [files, ranks]: BoardDirection, mostSteps = 7): number[] {
  const ray: number[] = [];
  for (let steps = 1; steps <= mostSteps; steps++) {
    const [file, rank] = [fileOf(square) + steps * files, rankOf(square) + steps * ranks];
    if (file < 0 || file > 7 || rank < 0 || rank > 7) break;
    ray.push(8 * rank + file);
  }
  return ray;
}

/** Whether `square` lies strictly between two others, which must be on one line or a knight's move apart. */
export function isBetween(from: number, square: number, to: number): boolean {
  if ((square - from) * (to - square) <= 0) return false;
  const [files, ranks] = [fileOf(to) - fileOf(from), rankOf(to) - rankOf(from)];
  return (fileOf(square) - fileOf(from)) * ranks === (rankOf(square) - rankOf(from)) * files;
}

// A man is a number, so that a position is cheap to copy:
//
//     bits  9 8 7    6       5 4 3 2 1 0
//           role     colour  square          the black knight on g8 is 100 1 111110
//           └── piece ──┘

export const WHITE = 0;
export const BLACK = 1;
export const COLOUR_NAMES = ['White', 'Black'] as const;

export const [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN] = [0, 1, 2, 3, 4, 5];
export const ROLE_LETTERS = 'KQRBNP';
export const ROLE_NAMES = ['king', 'queen', 'rook', 'bishop', 'knight', 'pawn'];
export const PROMOTIONS = [QUEEN, ROOK, BISHOP, KNIGHT];
/** Each piece's letter in FEN. */
export const PIECE_LETTERS = 'KkQqRrBbNnPp';

export const makeMan = (role: number, colour: number, square: number): number =>
  (role << 7) | (colour << 6) | square;
export const roleOf = (man: number): number => man >> 7;
export const colourOf = (man: number): Player => ((man >> 6) & 1) as Player;
export const pieceOf = (man: number): number => man >> 6;
export const squareOf = (man: number): number => man & 63;
export const movedTo = (man: number, square: number): number => (man & ~63) | square;

/** What a pawn's step adds to its square. */
export const forwardOf = (colour: number): number => (colour === WHITE ? 8 : -8);
/** A square's rank as a colour sees it: 0 is its own back rank. */
export const rankFor = (colour: number, square: number): number => (square >> 3) ^ (7 * colour);

/** A step and its three quarter turns. */
function turnsOf(files: number, ranks: number): BoardDirection[] {
  return [
    [files, ranks],
    [-ranks, files],
    [-files, -ranks],
    [ranks, -files],
  ];
}

const [STRAIGHT, DIAGONAL] = [turnsOf(1, 0), turnsOf(1, 1)];
const LEAPS = [...turnsOf(2, 1), ...turnsOf(1, 2)];
const STEPS = [[...STRAIGHT, ...DIAGONAL], [...STRAIGHT, ...DIAGONAL], STRAIGHT, DIAGONAL, LEAPS];

function raysOf(man: number): number[][] {
  const role = roleOf(man);
  const steps =
    role === PAWN ? DIAGONAL.filter(([, ranks]) => 8 * ranks === forwardOf(colourOf(man))) : STEPS[role];
  const mostSteps = role === QUEEN || role === ROOK || role === BISHOP ? 7 : 1;
  return steps.map((step) => rayFrom(squareOf(man), step, mostSteps)).filter((ray) => ray.length > 0);
}

/** For each man, the squares that it attacks on an empty board. A man in a ray hides the rest of that ray. */
export const RAYS = Array.from({ length: 64 * PIECE_LETTERS.length }, (_, man) => raysOf(man));

const REACH = new Uint8Array(64 * RAYS.length);
RAYS.forEach((rays, man) => {
  for (const ray of rays) for (const square of ray) REACH[(man << 6) | square] = 1;
});

/** Whether a man attacks a square on an empty board. */
export function reaches(man: number, square: number): boolean {
  return REACH[(man << 6) | square] === 1;
}
