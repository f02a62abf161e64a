import { Sets } from '../../generated/matrix-layout.ts';
import { setOf, type PointSet } from '../../program/point-set.ts';
import type { Subsets } from '../../spaces/tokens/families.ts';
import type { SetClasses } from '../../spaces/tokens/set-classes.ts';
import { COLUMNS_PER_STRIP, heightOf, stripsOf, type Links, type MatrixKernel } from './layout.ts';

/** The sets of one number of tokens, as rows and as columns. The kernel makes the lists, and they are kept here. */
export class TokenSets {
  readonly classes: SetClasses;
  readonly family: Subsets;
  readonly tokens: number;
  readonly points: Uint16Array;
  /** For each point, `containingWords` words with a bit for each set that has it. */
  readonly containing: Uint32Array;
  readonly containingWords: number;
  readonly #kernel: MatrixKernel;
  readonly #boardSize: number;
  readonly #images: Uint32Array;

  constructor(kernel: MatrixKernel, classes: SetClasses, boardSize: number) {
    const { family, group } = classes;
    this.classes = classes;
    this.family = family as Subsets;
    this.tokens = family.tokens;
    this.#kernel = kernel;
    this.#boardSize = boardSize;
    const words = Math.ceil((family.size * family.tokens) / 2);
    this.points = new Uint16Array(
      kernel.collect(words, (target) => kernel.exports.listSets(family.size, family.tokens, target)).buffer,
    );
    this.#images = kernel.collect(group.order * stripsOf(classes) * COLUMNS_PER_STRIP, (images) =>
      kernel.exports.listImages(
        this.#uploadStruct(images),
        kernel.upload(Uint16Array.from(group.permutations.flat())),
        group.order,
        this.#uploadWeights(),
        boardSize,
        kernel.upload(new Uint8Array(family.size)),
      ),
    );
    this.containingWords = 2 * Math.ceil(family.size / 64);
    this.containing = this.membership(family.size, this.containingWords);
  }

  /** For each class, the rank of its representative. */
  get representatives(): Uint32Array {
    return this.#images.subarray(0, this.classes.count);
  }

  setAt(rank: number): PointSet {
    return setOf(this.#boardSize, this.points, rank * this.tokens, this.tokens);
  }

  /** For each point, `words` words with a bit for each of `count` sets that has it: by default, the first. */
  membership(count: number, words: number, ranks?: Uint32Array): Uint32Array {
    const kernel = this.#kernel;
    return kernel.collect(this.#boardSize * words, (target) =>
      kernel.exports.listMembers(
        this.#uploadStruct(),
        ranks ? kernel.upload(ranks) : 0,
        count,
        words,
        this.#boardSize,
        target,
      ),
    );
  }

  /**
   * Plain links to the sets of `left`: token by token, to each free point among the `targets` of the token's point.
   * After the board's points comes one that is off the board, from which tokens are dropped if `left` is larger.
   */
  links(left: TokenSets, targets: readonly (readonly number[])[]): Links {
    const kernel = this.#kernel;
    const isDrop = left.tokens > this.tokens;
    const starts = [targets.length + 1];
    for (const { length } of targets) starts.push(starts.at(-1)! + length);
    const longest = targets
      .slice(0, -1)
      .map(({ length }) => length)
      .sort((a, b) => b - a)
      .slice(0, this.tokens);
    const mostPerRow = isDrop ? this.#boardSize : longest.reduce((sum, length) => sum + length, 0);
    return kernel.collect(1 + this.family.size * (2 + mostPerRow), (links) => {
      const lists = kernel.upload(Uint32Array.from([...starts, ...targets.flat()]));
      return kernel.exports.listLinks(
        this.#uploadStruct(),
        Number(isDrop),
        lists,
        left.#uploadWeights(),
        this.#boardSize,
        links,
      );
    });
  }

  #uploadWeights(): number {
    return this.#kernel.upload(Uint32Array.from(this.family.weights));
  }

  #uploadStruct(images = 0, containing = 0): number {
    const { classes, tokens } = this;
    return this.#kernel.uploadStruct(Sets, {
      count: this.family.size,
      height: heightOf(classes),
      classes: classes.count,
      strips: stripsOf(classes),
      tokens,
      points: this.#kernel.upload(this.points),
      images,
      containing,
    });
  }

  /** The address of the kernel's struct. Only the sets with which a destination replies need `containing`. */
  upload(isReplying = false): number {
    return this.#uploadStruct(
      this.#kernel.upload(this.#images),
      isReplying ? this.#kernel.upload(this.containing) : 0,
    );
  }
}
