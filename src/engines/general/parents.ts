import { movesAgain } from '../../core/game.ts';
import type { Task } from '../engine.ts';

function distinct(links: number[]): number[] {
  return links.length < 2 ? links : [...new Set(links)];
}

/**
 * The moves inside a tier, backward. They come from the game's un-moves if it has them, and are otherwise
 * remembered, as linked lists in typed arrays. Symmetry can merge moves in one direction and not in the
 * other, so each pair of classes counts once.
 */
export class Parents<P> {
  readonly #task: Task<P>;
  /** For each child, 1 + the number of its latest arc. */
  readonly #latest: Uint32Array;
  /** Two words an arc: the link to the parent, and 1 + the number of the child's arc before it. */
  #arcs = new Uint32Array(1024);
  #arcCount = 0;

  constructor(task: Task<P>) {
    this.#task = task;
    this.#latest = new Uint32Array(task.game.unmoves ? 0 : task.tier.size);
  }

  /** The other end of a move, and whether the same player is to move at both ends. */
  static link(index: number, again: boolean): number {
    return 2 * index + (again ? 1 : 0);
  }

  /** Takes note of a position's moves, and returns how many of them differ. */
  addMoves(parent: number, links: number[]): number {
    const children = distinct(links);
    if (this.#task.game.unmoves) return children.length;
    for (const link of children) {
      if (2 * this.#arcCount === this.#arcs.length) {
        const longer = new Uint32Array(2 * this.#arcs.length);
        longer.set(this.#arcs);
        this.#arcs = longer;
      }
      this.#arcs[2 * this.#arcCount] = Parents.link(parent, (link & 1) === 1);
      this.#arcs[2 * this.#arcCount + 1] = this.#latest[link >>> 1];
      this.#latest[link >>> 1] = ++this.#arcCount;
    }
    return children.length;
  }

  forEach(child: number, visit: (parent: number, again: boolean) => void): void {
    const { game, space, tier } = this.#task;
    if (!game.unmoves) {
      for (let arc = this.#latest[child]; arc !== 0; arc = this.#arcs[2 * arc - 1]) {
        visit(this.#arcs[2 * arc - 2] >>> 1, (this.#arcs[2 * arc - 2] & 1) === 1);
      }
      return;
    }
    const position = tier.positionAt(child)!;
    const links = game
      .unmoves(position)
      .filter((before) => space.tierOf(before) === tier)
      .map((before) => Parents.link(tier.indexOf(before), movesAgain(game, before, position)));
    for (const link of distinct(links)) visit(link >>> 1, (link & 1) === 1);
  }
}
