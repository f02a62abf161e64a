import type { Permutation } from '../model.ts';

/** A group of symmetries, which are known by their numbers. The identity is 0. */
export class Group {
  readonly order: number;
  readonly permutations: readonly Permutation[];
  readonly inverses: readonly number[];
  readonly #numbers: Map<string, number>;
  readonly #products: (number[] | undefined)[] = [];

  constructor(permutations: readonly Permutation[]) {
    this.order = permutations.length;
    this.permutations = permutations;
    this.#numbers = new Map(permutations.map((permutation, number) => [permutation.join(), number]));
    this.inverses = permutations.map((permutation) => {
      const inverse = [...permutation];
      permutation.forEach((image, point) => (inverse[image] = point));
      return this.#numbers.get(inverse.join())!;
    });
  }

  /** The symmetry that does `first` and then `second`. */
  compose(first: number, second: number): number {
    this.#products[first] ??= this.permutations.map((then) =>
      this.#numbers.get(this.permutations[first].map((point) => then[point]).join())!,
    );
    return this.#products[first][second];
  }

  /** Writes the image of the first `count` points, in ascending order. */
  map(symmetry: number, points: Int32Array, count: number, into: Int32Array): void {
    const permutation = this.permutations[symmetry];
    for (let i = 0; i < count; i++) {
      const image = permutation[points[i]];
      let at = i;
      for (; at > 0 && into[at - 1] > image; at--) into[at] = into[at - 1];
      into[at] = image;
    }
  }
}
