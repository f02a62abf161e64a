// Squares are numbered from a1 = 0 along the ranks, so b1 = 1, a2 = 8 and h8 = 63.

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
export type Step = readonly [number, number];

/** The squares that repeating a step reaches, nearest first. */
export function rayFrom(square: number, [files, ranks]: Step, mostSteps = 7): number[] {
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

// A symmetry of the board is a sum of these three. The transposition, about a1-h8, is applied first.
export const MIRROR = 1;
export const FLIP = 2;
export const TRANSPOSE = 4;

const IMAGES = Uint8Array.from({ length: 8 * 64 }, (_, at) => {
  const [symmetry, square] = [at >> 6, at & 63];
  const transposed = symmetry & TRANSPOSE ? 8 * fileOf(square) + rankOf(square) : square;
  return transposed ^ (symmetry & MIRROR ? 7 : 0) ^ (symmetry & FLIP ? 56 : 0);
});

export function imageOf(symmetry: number, square: number): number {
  return IMAGES[(symmetry << 6) | square];
}

/** The symmetry that applies `first` and then `second`. */
export function compose(first: number, second: number): number {
  const exchangesAxes = second & TRANSPOSE && (first & MIRROR) !== (first & FLIP) >> 1;
  return first ^ second ^ (exchangesAxes ? MIRROR | FLIP : 0);
}

export function inverseOf(symmetry: number): number {
  return symmetry & TRANSPOSE ? compose(symmetry ^ TRANSPOSE, TRANSPOSE) : symmetry;
}
