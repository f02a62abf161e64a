// Families of point sets, each numbered from 0. Sets are passed as their points in ascending order.
// These numberings are part of the table format.
import type { Permutation } from '../../core/diagram.ts';

export interface SetFamily {
  /** The number of points in each set. */
  readonly tokens: number;
  readonly size: number;
  rank(points: Int32Array): number;
  unrank(rank: number, into: Int32Array): void;
  /** How many of the sets a symmetry leaves unchanged. */
  fixedBy(permutation: Permutation): number;
}

/** Multiplies out, for each length, 1 + x^length + ... + x^(height·length), and returns the coefficient of x^total. */
function countFillings(lengths: readonly number[], height: number, total: number): number {
  const ways = new Float64Array(total + 1).fill(1, 0, 1);
  for (const length of lengths) {
    for (let sum = total; sum >= length; sum--) {
      for (let filled = 1; filled <= height && filled * length <= sum; filled++)
        ways[sum] += ways[sum - filled * length];
    }
  }
  return ways[total];
}

function cycleLengths(permutation: Permutation): number[] {
  const seen = new Uint8Array(permutation.length);
  return permutation.flatMap((_, start) => {
    let length = 0;
    for (let point = start; !seen[point]; point = permutation[point], length++) seen[point] = 1;
    return length > 0 ? [length] : [];
  });
}

export function binomial(n: number, k: number): number {
  let result = k <= n ? 1 : 0;
  for (let i = 1; i <= Math.min(k, n - k); i++) result = Math.round((result * (n - i + 1)) / i);
  return result;
}

/**
 * All sets of `tokens` among `boardSize` points, in colexicographic order: by highest point, then by the next.
 * The rank of p₁ < p₂ < … is C(p₁, 1) + C(p₂, 2) + …
 */
export class Subsets implements SetFamily {
  readonly tokens: number;
  readonly size: number;
  readonly #boardSize: number;
  #table: Float64Array | undefined;

  constructor(boardSize: number, tokens: number) {
    this.#boardSize = boardSize;
    this.tokens = tokens;
    this.size = binomial(boardSize, tokens);
  }

  /** C(point, i + 1) is at `i * boardSize + point`. */
  get weights(): Float64Array {
    if (this.#table) return this.#table;
    const n = this.#boardSize;
    const table = new Float64Array(this.tokens * n);
    for (let at = 0; at < table.length; at++)
      if (at % n > 0) table[at] = table[at - 1] + (at < n ? 1 : table[at - n - 1]);
    return (this.#table = table);
  }

  rank(points: Int32Array): number {
    const { weights } = this;
    let rank = 0;
    for (let i = 0; i < this.tokens; i++) rank += weights[i * this.#boardSize + points[i]];
    return rank;
  }

  unrank(rank: number, into: Int32Array): void {
    const { weights } = this;
    let point = this.#boardSize;
    for (let i = this.tokens - 1; i >= 0; i--) {
      do point--;
      while (weights[i * this.#boardSize + point] > rank);
      into[i] = point;
      rank -= weights[i * this.#boardSize + point];
    }
  }

  fixedBy(permutation: Permutation): number {
    return countFillings(cycleLengths(permutation), 1, this.tokens);
  }
}

/** The sets of `tokens` cells that rest on the floor of a grid, in lexicographic order of their columns' heights. */
export class Stacks implements SetFamily {
  readonly tokens: number;
  readonly size: number;
  readonly #width: number;
  readonly #height: number;
  /** `[columns][sum]`: in how many ways so many columns hold so many tokens. */
  readonly #ways: number[][];
  readonly #heights: Int32Array;

  constructor({ width, height }: { width: number; height: number }, tokens: number) {
    this.tokens = tokens;
    this.#width = width;
    this.#height = height;
    this.#heights = new Int32Array(width);
    this.#ways = [Array.from({ length: tokens + 1 }, (_, sum) => (sum === 0 ? 1 : 0))];
    for (let columns = 0; columns < width; columns++) {
      const fewer = this.#ways[columns];
      this.#ways.push(
        fewer.map((_, sum) => fewer.slice(Math.max(0, sum - height), sum + 1).reduce((a, b) => a + b)),
      );
    }
    this.size = this.#ways[width][tokens];
  }

  rank(points: Int32Array): number {
    const heights = this.#heights.fill(0);
    for (let i = 0; i < this.tokens; i++) heights[points[i] % this.#width]++;
    let [rank, left] = [0, this.tokens];
    for (let column = 0; column < this.#width; left -= heights[column++]) {
      for (let lower = 0; lower < heights[column]; lower++)
        rank += this.#ways[this.#width - column - 1][left - lower];
    }
    return rank;
  }

  unrank(rank: number, into: Int32Array): void {
    const heights = this.#heights.fill(0);
    for (let column = 0, left = this.tokens; column < this.#width; column++) {
      const ways = this.#ways[this.#width - column - 1];
      for (; rank >= ways[left]; heights[column]++) rank -= ways[left--];
    }
    for (let cell = 0, count = 0; count < this.tokens; cell++) {
      if (Math.floor(cell / this.#width) >= this.#height - heights[cell % this.#width]) into[count++] = cell;
    }
  }

  fixedBy(permutation: Permutation): number {
    const ofColumns = permutation.slice(0, this.#width).map((cell) => cell % this.#width);
    return countFillings(cycleLengths(ofColumns), this.#height, this.tokens);
  }
}
