import { setOf, type PointSet } from '../../rules/point-set.ts';
import type { Subsets } from '../../rules/space/families.ts';
import type { SetClasses } from '../../rules/space/set-classes.ts';
import { COLUMNS_PER_STRIP, heightOf, stripsOf, type MatrixCrew } from './layout.ts';

/** Every set of so many points in rank order, one after another. */
function listSets(count: number, tokens: number): Uint16Array {
  const points = new Uint16Array(count * tokens);
  for (let i = 0; i < tokens; i++) points[i] = i;
  for (let at = tokens; at < points.length; at += tokens) {
    // The lowest point that has room moves up by one, and those below it start again.
    let i = 0;
    for (; i + 1 < tokens && points[at - tokens + i] + 1 === points[at - tokens + i + 1]; i++)
      points[at + i] = i;
    points[at + i] = points[at - tokens + i] + 1;
    for (i++; i < tokens; i++) points[at + i] = points[at - tokens + i];
  }
  return points;
}

function listImages(classes: SetClasses): Uint32Array {
  const { group, family, tables } = classes;
  const { classOf, toRepresentative, stabilisers, isSymmetric } = tables;
  const width = stripsOf(classes) * COLUMNS_PER_STRIP;
  const images = new Uint32Array(group.order * width).fill(family.size);
  for (let rank = 0; rank < family.size; rank++) {
    const symmetry = group.inverses[toRepresentative[rank]];
    images[symmetry * width + classOf[rank]] = rank;
    if (!isSymmetric[classOf[rank]]) continue;
    for (const fixing of stabilisers.get(classOf[rank])!)
      images[group.compose(fixing, symmetry) * width + classOf[rank]] = rank;
  }
  return images;
}

/** The sets of one number of tokens, as rows and as columns. */
export class Sets {
  readonly classes: SetClasses;
  readonly family: Subsets;
  readonly tokens: number;
  readonly points: Uint16Array;
  readonly #boardSize: number;
  readonly #images: Uint32Array;
  #containing: Int32Array | undefined;

  constructor(classes: SetClasses, boardSize: number) {
    this.classes = classes;
    this.family = classes.family as Subsets;
    this.tokens = classes.family.tokens;
    this.points = listSets(classes.family.size, this.tokens);
    this.#boardSize = boardSize;
    this.#images = listImages(classes);
  }

  setAt(rank: number): PointSet {
    return setOf(this.#boardSize, this.points, rank * this.tokens, this.tokens);
  }

  /** For each point, `words` words with a bit for each of `count` sets that has it. */
  membership(count: number, words: number, ranks?: Uint32Array): Int32Array {
    const { points, tokens } = this;
    const masks = new Int32Array(this.#boardSize * words);
    for (let i = 0; i < count; i++) {
      const first = (ranks ? ranks[i] : i) * tokens;
      for (let at = first; at < first + tokens; at++) masks[points[at] * words + (i >> 5)] |= 1 << i;
    }
    return masks;
  }

  /** The address of the kernel's record. Only the sets with which a destination replies need `containing`. */
  upload(crew: MatrixCrew, isReplying = false): number {
    const { classes, tokens } = this;
    const count = this.family.size;
    if (isReplying) this.#containing ??= this.membership(count, 2 * Math.ceil(count / 64));
    return crew.uploadRecord({
      count,
      height: heightOf(classes),
      classes: classes.count,
      strips: stripsOf(classes),
      tokens,
      points: crew.upload(this.points),
      images: crew.upload(this.#images),
      containing: isReplying ? crew.upload(this.#containing!) : 0,
    });
  }
}
