// The dense index of one layer. It is part of the table format.
//
//   index = class of the outer set × stride + rank of the mover's set among the points open to it
//
// Where tokens move, the outer set is the opponent's, and the points open to the mover are all the others.
// Where tokens stay put, the outer set is that of all tokens, and the points open to the mover are those.
// A position is first turned so that its outer set is the representative of its class. If several
// symmetries do that, the least index is the canonical one and the others are repeats.
import type { Run } from '../../core/space.ts';
import { difference, setOf, union, writePoints, type PointSet } from '../../program/point-set.ts';
import { Subsets } from './families.ts';
import type { SetClasses } from './set-classes.ts';

export type Scheme = 'by-opponent' | 'by-occupied';

export class Arrangements {
  readonly outer: SetClasses;
  /** The mover's sets, as places in the list of points open to it. */
  readonly inner: Subsets;
  readonly size: number;
  readonly #isByOpponent: boolean;
  readonly #boardSize: number;
  // Scratch lists of points.
  readonly #outerPoints: Int32Array;
  readonly #representative: Int32Array;
  readonly #moverPoints: Int32Array;
  readonly #image: Int32Array;

  constructor(scheme: Scheme, boardSize: number, outer: SetClasses, moverTokens: number) {
    const outerTokens = outer.family.tokens;
    this.#isByOpponent = scheme === 'by-opponent';
    this.#boardSize = boardSize;
    this.outer = outer;
    this.inner = new Subsets(this.#isByOpponent ? boardSize - outerTokens : outerTokens, moverTokens);
    this.size = outer.count * this.inner.size;
    [this.#outerPoints, this.#representative] = [new Int32Array(outerTokens), new Int32Array(outerTokens)];
    [this.#moverPoints, this.#image] = [new Int32Array(moverTokens), new Int32Array(moverTokens)];
  }

  /** The rank of the mover's points, turned by a symmetry, beside the representative. */
  #innerRank(symmetry: number): number {
    const [image, representative] = [this.#image, this.#representative];
    this.outer.group.map(symmetry, this.#moverPoints, image.length, image);
    for (let i = 0, below = 0; i < image.length; i++) {
      while (below < representative.length && representative[below] < image[i]) below++;
      image[i] = this.#isByOpponent ? image[i] - below : below;
    }
    return this.inner.rank(image);
  }

  indexOf(mover: PointSet, opponent: PointSet): number {
    const { family, group, tables } = this.outer;
    writePoints(this.#isByOpponent ? opponent : union(mover, opponent), this.#outerPoints);
    const rank = family.rank(this.#outerPoints);
    const outerClass = tables.classOf[rank];
    if (this.inner.size === 1) return outerClass;
    const symmetry = tables.toRepresentative[rank];
    group.map(symmetry, this.#outerPoints, family.tokens, this.#representative);
    writePoints(mover, this.#moverPoints);
    let least = this.#innerRank(symmetry);
    if (tables.isSymmetric[outerClass]) {
      for (const further of tables.stabilisers.get(outerClass)!)
        least = Math.min(least, this.#innerRank(group.compose(symmetry, further)));
    }
    return outerClass * this.inner.size + least;
  }

  /** Fills the representative and the mover's points. */
  #unrank(outerClass: number, innerRank: number): void {
    const [points, representative] = [this.#moverPoints, this.#representative];
    this.outer.family.unrank(this.outer.tables.representatives[outerClass], representative);
    this.inner.unrank(innerRank, points);
    for (let i = 0, below = 0; i < points.length; i++) {
      while (below < representative.length && representative[below] <= points[i] + below) below++;
      points[i] = this.#isByOpponent ? points[i] + below : representative[points[i]];
    }
  }

  setsAt(index: number): { mover: PointSet; opponent: PointSet } {
    const outerClass = Math.floor(index / this.inner.size);
    this.#unrank(outerClass, index - outerClass * this.inner.size);
    const [mover, outer] = [
      setOf(this.#boardSize, this.#moverPoints),
      setOf(this.#boardSize, this.#representative),
    ];
    return { mover, opponent: this.#isByOpponent ? outer : difference(outer, mover) };
  }

  /** How many positions an index stands for: 0 for a repeat. */
  classSize(index: number): number {
    const { group, tables } = this.outer;
    const outerClass = Math.floor(index / this.inner.size);
    if (!tables.isSymmetric[outerClass]) return group.order;
    const innerRank = index - outerClass * this.inner.size;
    this.#unrank(outerClass, innerRank);
    let fixing = 1;
    for (const symmetry of tables.stabilisers.get(outerClass)!) {
      const imageRank = this.#innerRank(symmetry);
      if (imageRank < innerRank) return 0;
      if (imageRank === innerRank) fixing++;
    }
    return group.order / fixing;
  }

  /** One run for each class of outer sets: every set of the class has the same arrangements, turned. */
  *runs(offset: number): Generator<Run> {
    const { group, tables, count } = this.outer;
    for (let outerClass = 0; outerClass < count; outerClass++) {
      const begin = offset + outerClass * this.inner.size;
      const fixing = 1 + (tables.isSymmetric[outerClass] && tables.stabilisers.get(outerClass)!.length);
      yield { begin, end: begin + this.inner.size, weight: group.order / fixing };
    }
  }
}
