// From classes back to positions. Nothing here uses the class graph or the game's index: a class is the
// images of its shape, and an arc is a move.
import type { Game } from '../../core/game.ts';
import { KeySet } from '../../graph/key-set.ts';
import type { Tick } from '../../core/supervision.ts';
import { withRoom } from '../../graph/list.ts';
import { quoted } from '../../text/words.ts';
import type { VertexSet } from '../../graph/digraph.ts';
import { imagesUnder, type Group } from './groups.ts';

const SHAPES_PER_TICK = 256;

/** A list of shapes, in which any image of one can be looked up. */
export class Lifting<P> {
  readonly game: Game<P>;
  readonly shapes: readonly P[];
  readonly imagesOf: (position: P) => P[];
  readonly #keys = new KeySet();
  #shapeOfKey: Uint32Array = new Uint32Array(0);

  constructor(game: Game<P>, group: Group, shapes: readonly P[]) {
    this.game = game;
    this.shapes = shapes;
    this.imagesOf = imagesUnder(game, group);
    shapes.forEach((shape, number) => {
      for (const image of this.imagesOf(shape)) {
        const key = this.#keys.add(game.key(image));
        this.#shapeOfKey = withRoom(this.#shapeOfKey, key + 1);
        this.#shapeOfKey[key] = number;
      }
    });
  }

  get positions(): number {
    return this.#keys.size;
  }

  /** The number of the last shape of which a position is an image. */
  find(position: P): number | undefined {
    const key = this.#keys.find(this.game.key(position));
    return key < 0 ? undefined : this.#shapeOfKey[key];
  }
}

function faultAt<P>(lifting: Lifting<P>, position: P, sets: readonly VertexSet[]): string | undefined {
  const own = lifting.find(position)!;
  const reached = lifting.game.moves(position).map((next) => lifting.find(next));
  for (const set of sets) {
    const reachesShaded = reached.some((shape) => shape !== undefined && set[shape] === 1);
    if (set[own] === 1 && reachesShaded) return 'is shaded, and has a move to a shaded position';
    if (set[own] === 0 && !reachesShaded) return 'is not shaded, and has no move to a shaded position';
  }
  return undefined;
}

/**
 * Checks both conditions at every image of every shape, for each set of shapes, and that the images
 * include all the positions `required`. Returns the first fault, as a clause.
 */
export async function findLiftedFault<P>(
  lifting: Lifting<P>,
  sets: readonly VertexSet[],
  required: Iterable<P>,
  tick: Tick,
): Promise<string | undefined> {
  const { game, shapes } = lifting;
  const named = (position: P): string => quoted(game.notation.format(position));
  for (const position of required)
    if (lifting.find(position) === undefined) return `${named(position)} is in no class`;
  for (const [number, shape] of shapes.entries()) {
    if (number % SHAPES_PER_TICK === 0) await tick('checking positions', number / shapes.length);
    for (const position of lifting.imagesOf(shape)) {
      const fault = faultAt(lifting, position, sets);
      if (fault) return `${named(position)} ${fault}`;
    }
  }
  return undefined;
}
