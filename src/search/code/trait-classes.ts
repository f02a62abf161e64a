// The classes of the early positions of a game of gifts. Its moves treat all points and all types alike, so any permutation
// of either is a symmetry if it keeps the ways to win. There are often more of those than a board has of its own.
import type { Compilation } from '../../compile/compilation.ts';
import type { Permutation } from '../../core/diagram.ts';
import { searchAutomorphisms } from '../../program/facts/automorphisms.ts';
import { upTo } from '../../program/geometry.ts';
import type { Program } from '../../program/program.ts';
import { i32, i64, union, type Body, type Expression } from '../../wasm/emit.ts';
import { ascending, type TraitShape } from './gifts.ts';

/** A *sequence* has the type of each piece on the board, in so many bits and in the order of their points. */
export const TYPE_BITS = 4;
/** The most pieces of a position that is keyed by its class. Their sequence must fit in 32 bits. */
export const MAX_CLASS_PIECES = 6;
const MAX_TYPE_SYMMETRIES = 384;

/** `held` is the number of types if no piece is in hand. */
export interface Placing {
  readonly empty: Expression;
  readonly sequence: Expression;
  readonly held: Expression;
}

/** The permutations of the numbers below `size` that keep one part of the wins, and the numbers that are `inUse`. */
function symmetriesOf(
  wins: readonly TraitShape[],
  part: keyof TraitShape,
  size: number,
  inUse: readonly number[],
  most?: number,
): Permutation[] {
  const texts = new Set(wins.map((win) => JSON.stringify(win)));
  const sets = new Map(wins.map((win) => [win[part].join(), win[part]]));
  const unused = upTo(size).filter((one) => !inUse.includes(one));
  return searchAutomorphisms(
    size,
    [...sets.values()].map((set) => ({ kind: part, roles: [set] })),
    (image) =>
      unused.every((one) => image[one] === one) &&
      wins.every((win) =>
        texts.has(JSON.stringify({ ...win, [part]: ascending(win[part].map((one) => image[one])) })),
      ),
    most,
  );
}

export class TraitClasses {
  readonly #ofPoints: readonly Permutation[];
  readonly #ofTypes: readonly Permutation[];
  /** With more pieces on the board, live traits merge more positions than symmetries do. */
  readonly mostPieces: number;

  constructor({ size, inPlay, types }: Program, wins: readonly TraitShape[]) {
    this.mostPieces = Math.min(MAX_CLASS_PIECES, Math.floor(0.4 * inPlay.length));
    this.#ofPoints = symmetriesOf(wins, 'shape', size, inPlay);
    this.#ofTypes = symmetriesOf(wins, 'trait', types.length, upTo(types.length), MAX_TYPE_SYMMETRIES);
  }

  /** A word for each symmetry and point: the point's image, as a set. */
  #pointImages({ tables }: Compilation): number {
    const images = this.#ofPoints.flatMap((image) => image.map((point) => 1n << BigInt(point)));
    return tables.shared(new Uint32Array(BigUint64Array.from(images).buffer));
  }

  /**
   * For each piece in hand, the symmetries that take it to the least type that they can. Each has 256 bytes, which are the
   * images of two types side by side.
   */
  #typeImages({ tables, program }: Compilation): { rows: number; starts: number; least: number } {
    const held = upTo(program.types.length + 1);
    const least = held.map((type) => Math.min(...this.#ofTypes.map((image) => image[type] ?? type)));
    const lists = held.map((type) => this.#ofTypes.filter((image) => image[type] === least[type]));
    const bytes = lists
      .flat()
      .flatMap((image) => upTo(256).map((pair) => (image[pair & 15] ?? 0) | ((image[pair >> 4] ?? 0) << 4)));
    const starts = upTo(held.length + 1).map((type) => 256 * lists.slice(0, type).flat().length);
    return {
      rows: tables.shared(new Uint32Array(Uint8Array.from([...bytes, 0, 0, 0, 0]).buffer)),
      starts: tables.shared(Uint32Array.from(starts)),
      least: tables.shared(Uint32Array.from(least)),
    };
  }

  /** The least of a placing's images: first by its points, then by the piece in hand, and then by its sequence. */
  least(unit: Compilation, body: Body, { empty, sequence, held }: Placing): Placing {
    const [images, { rows, starts, least }] = [this.#pointImages(unit), this.#typeImages(unit)];
    const [all, rowBytes] = [unit.board.all.words[0], 8 * unit.program.size];
    const taken = body.keep(all.xor(empty));
    const used = body.keep(i64(1).shift(taken.popcount().mul(TYPE_BITS)).sub(1));
    const [leastTaken, leastSequence] = [body.variable(i64(-1)), body.variable(i64(-1))];
    const row = body.variable(i32(0));
    const imageOf = (point: Expression): Expression =>
      row.add(point.ctz().to('i32').shift(3)).load('i64', images);
    body.while(row.lt(rowBytes * this.#ofPoints.length), () => {
      const image = body.variable(i64(0));
      body.forEachBit(taken, (point) => body.set(image, image.or(imageOf(point))));
      body.if(image.le(leastTaken), () => {
        body.set(leastSequence, image.lt(leastTaken).pick(i64(-1), leastSequence));
        body.set(leastTaken, image);
        const [rest, moved] = [body.variable(sequence), body.variable(i64(0))];
        body.forEachBit(taken, (point) => {
          const rank = image.and(imageOf(point).sub(1)).popcount();
          body.set(moved, moved.or(rest.and(15).shift(rank.mul(TYPE_BITS))));
          body.set(rest, rest.shift(-TYPE_BITS));
        });
        const pairs = upTo(Math.ceil(MAX_CLASS_PIECES / 2)).map((i) =>
          body.keep(
            moved
              .shift(-8 * i)
              .and(255)
              .to('i32'),
          ),
        );
        const at = body.variable(held.shift(2).load('i32', starts));
        body.while(at.lt(held.shift(2).load('i32', starts + 4)), () => {
          const bytes = pairs.map((pair, i) =>
            at
              .add(pair)
              .load('i32', rows)
              .and(255)
              .to('i64')
              .shift(8 * i),
          );
          const renamed = body.keep(union(bytes).and(used));
          body.set(leastSequence, renamed.lt(leastSequence).pick(renamed, leastSequence));
          body.set(at, at.add(256));
        });
      });
      body.set(row, row.add(rowBytes));
    });
    return { empty: all.xor(leastTaken), sequence: leastSequence, held: held.shift(2).load('i32', least) };
  }
}
