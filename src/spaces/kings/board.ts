// A board with the rotations and reflections of its drawing, and the size of a cell of the index on it.

// A symmetry is a sum of these three. The transposition is applied first.
export const MIRROR = 1;
export const FLIP = 2;
export const TRANSPOSE = 4;

/** Some symmetries, as a bit for each. */
export type SymmetrySet = number;

export const EVERY_SYMMETRY: SymmetrySet = 255;

export function symmetriesIn(set: SymmetrySet): number[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].filter((symmetry) => set & (1 << symmetry));
}

export function symmetrySetOf(symmetries: readonly number[]): SymmetrySet {
  return symmetries.reduce((set, symmetry) => set | (1 << symmetry), 0);
}

/** The symmetry that applies `first` and then `second`. */
export function compose(first: number, second: number): number {
  const exchangesAxes = second & TRANSPOSE && (first & MIRROR) !== (first & FLIP) >> 1;
  return first ^ second ^ (exchangesAxes ? MIRROR | FLIP : 0);
}

export function inverseOf(symmetry: number): number {
  return symmetry & TRANSPOSE ? compose(symmetry ^ TRANSPOSE, TRANSPOSE) : symmetry;
}

/** The kernel names a point in a byte, and a position within its cell in 16 bits. */
export const MAX_BOARD_POINTS = 240;
/** The image of a point that has none. */
const NO_IMAGE = 255;

export const roundUp = (count: number, unit: number): number => Math.ceil(count / unit) * unit;

export class Board {
  readonly size: number;
  /** Those that carry every point to a point. */
  readonly symmetries: SymmetrySet;
  /** At 256 × a symmetry + a point, the image of that point. */
  readonly images = new Uint8Array(8 * 256).fill(NO_IMAGE);
  /** Within a cell, the kings on two points are at White's × `stride` + Black's. */
  readonly stride: number;
  /** The indexes of a cell, which are a whole number of the kernel's vectors. */
  readonly cellSize: number;

  constructor(points: readonly { readonly x: number; readonly y: number }[]) {
    this.size = points.length;
    this.stride = roundUp(this.size, 8);
    this.cellSize = roundUp(this.size * this.stride, 128);
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)].map((values) => {
      const middle = (Math.min(...values) + Math.max(...values)) / 2;
      return values.map((value) => Math.round(1000 * (value - middle)));
    });
    const places = new Map(points.map((_, point) => [`${xs[point]} ${ys[point]}`, point]));
    const found = symmetriesIn(EVERY_SYMMETRY).filter((symmetry) => {
      const [across, along] = symmetry & TRANSPOSE ? [ys, xs] : [xs, ys];
      const [mirror, flip] = [symmetry & MIRROR ? -1 : 1, symmetry & FLIP ? -1 : 1];
      const images = points.map((_, point) =>
        symmetry === 0 ? point : places.get(`${mirror * across[point]} ${flip * along[point]}`),
      );
      if (images.includes(undefined) || new Set(images).size < this.size) return false;
      this.images.set(images as number[], 256 * symmetry);
      return true;
    });
    this.symmetries = symmetrySetOf(found);
  }

  imageOf(symmetry: number, point: number): number {
    return this.images[(symmetry << 8) | point];
  }

  /** The place within a cell of the images of two kings. */
  kingsAt(symmetry: number, white: number, black: number): number {
    return this.imageOf(symmetry, white) * this.stride + this.imageOf(symmetry, black);
  }
}

/** Eight rows of eight points, numbered row by row. */
export const EIGHT_BY_EIGHT = new Board(
  Array.from({ length: 64 }, (_, point) => ({ x: point & 7, y: point >> 3 })),
);
