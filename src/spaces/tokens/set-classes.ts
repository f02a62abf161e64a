import type { Permutation } from '../../core/diagram.ts';
import type { SetFamily } from './families.ts';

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

export interface ClassTables {
  /** For each rank, the number of its class. */
  readonly classOf: Uint32Array;
  /** For each rank, a symmetry that carries the set to its representative. */
  readonly toRepresentative: Uint8Array;
  /** For each class, the rank of its representative. */
  readonly representatives: Uint32Array;
  /** For the classes whose representative has any, the symmetries other than the identity that leave it unchanged. */
  readonly stabilisers: ReadonlyMap<number, readonly number[]>;
  /** For each class, 1 if it is among the `stabilisers`. */
  readonly isSymmetric: Uint8Array;
}

/** The sets of a family up to symmetry. A class is represented by its least rank, and classes are numbered in that order. */
export class SetClasses {
  readonly family: SetFamily;
  readonly group: Group;
  /** Known without the tables, by Burnside's lemma. */
  readonly count: number;
  #tables: ClassTables | undefined;

  constructor(family: SetFamily, group: Group) {
    this.family = family;
    this.group = group;
    this.count = Math.round(
      group.permutations.reduce((sum, permutation) => sum + family.fixedBy(permutation), 0) / group.order,
    );
  }

  /** The memory that the tables take. */
  get bytes(): number {
    return 5 * (this.family.size + this.count);
  }

  get tables(): ClassTables {
    return (this.#tables ??= this.#sortIntoClasses());
  }

  #sortIntoClasses(): ClassTables {
    const { family, group, count } = this;
    const UNSEEN = 2 ** 32 - 1;
    const classOf = new Uint32Array(family.size).fill(UNSEEN);
    const toRepresentative = new Uint8Array(family.size);
    const representatives = new Uint32Array(count);
    const stabilisers = new Map<number, number[]>();
    const isSymmetric = new Uint8Array(count);
    const [points, image] = [new Int32Array(family.tokens), new Int32Array(family.tokens)];
    for (let number = 0, rank = 0; number < count; number++) {
      while (classOf[rank] !== UNSEEN) rank++;
      representatives[number] = rank;
      classOf[rank] = number;
      family.unrank(rank, points);
      for (let symmetry = 1; symmetry < group.order; symmetry++) {
        group.map(symmetry, points, family.tokens, image);
        const imageRank = family.rank(image);
        if (imageRank === rank) {
          stabilisers.set(number, [...(stabilisers.get(number) ?? []), symmetry]);
          isSymmetric[number] = 1;
        } else {
          classOf[imageRank] = number;
          toRepresentative[imageRank] = group.inverses[symmetry];
        }
      }
    }
    return { classOf, toRepresentative, representatives, stabilisers, isSymmetric };
  }
}
