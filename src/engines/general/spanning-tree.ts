import type { Game } from '../../core/game.ts';
import { KeySet } from '../../graph/key-set.ts';
import { NumberList } from '../../graph/list.ts';

/** How many recent positions the cache holds at first, and the fewest to which it shrinks when memory is short. */
const CACHE_SIZE = { usual: 2 ** 16, least: 2 ** 10 };
const NO_PARENT = 2 ** 32 - 1;

/** Picks one position in 32 by a hash of its number, so that even a very regular game has anchors along every line. */
const isAnchor = (number: number): boolean => Math.imul(number, 0x9e3779b1) >>> 27 === 0;

/**
 * Numbers the positions that a search finds, and gives them back without keeping them. Each remembers only
 * its key and the move that found it, and is rebuilt by replaying moves from the nearest ancestor that is
 * at hand: one in a cache of recent positions, or one of the few anchors, which are kept for good.
 */
export class SpanningTree<P> {
  readonly keys = new KeySet();
  readonly #game: Game<P>;
  readonly #parents = new NumberList();
  /** Which of its parent's moves leads to each position. */
  readonly #choices = new NumberList();
  readonly #anchors = new Map<number, P>();
  #cacheSize = CACHE_SIZE.usual;
  readonly #cached: P[] = [];
  readonly #cachedNumbers: number[] = [];

  constructor(game: Game<P>) {
    this.#game = game;
  }

  /** The number of a position, which is added if it is new. The children of one parent are added together. */
  add(position: P, parent = NO_PARENT, choice = 0): number {
    const fresh = this.keys.size;
    const number = this.keys.add(this.#game.key(position));
    if (number !== fresh || this.#game.fromKey) return number;
    this.#parents.push(parent);
    this.#choices.push(choice);
    if (parent === NO_PARENT || isAnchor(number)) this.#anchors.set(number, position);
    this.#cache(number, position);
    return number;
  }

  positionAt(number: number): P {
    if (this.#game.fromKey) return this.#game.fromKey(this.keys.keyAt(number));
    const path: number[] = [];
    let ancestor = number;
    for (; !this.#isCached(ancestor) && !this.#anchors.has(ancestor); ancestor = this.#parents.at(ancestor)) {
      path.push(ancestor);
    }
    const known = this.#isCached(ancestor)
      ? this.#cached[ancestor % this.#cacheSize]
      : this.#anchors.get(ancestor)!;
    return path.reduceRight((parent, child) => this.#replay(parent, child), known);
  }

  /** Forgets all but the first `size` positions. */
  truncate(size: number): void {
    this.keys.truncate(size);
    this.#parents.length = this.#choices.length = Math.min(size, this.#parents.length);
    this.#clearCache();
    for (const number of this.#anchors.keys()) if (number >= size) this.#anchors.delete(number);
  }

  /** Shrinks the cache of recent positions, which saves memory and costs time. False if it is already at its smallest. */
  shrinkCache(): boolean {
    if (this.#cacheSize === CACHE_SIZE.least) return false;
    this.#cacheSize /= 4;
    this.#clearCache();
    return true;
  }

  #clearCache(): void {
    this.#cached.length = this.#cachedNumbers.length = 0;
  }

  /** Rebuilds a child, and caches its later siblings too: a scan asks for them next. */
  #replay(parent: P, child: number): P {
    const moves = this.#game.moves(parent);
    const end = Math.min(this.keys.size, child + this.#cacheSize);
    for (let next = child; next < end && this.#parents.at(next) === this.#parents.at(child); next++) {
      this.#cache(next, moves[this.#choices.at(next)]);
    }
    return moves[this.#choices.at(child)];
  }

  #isCached(number: number): boolean {
    return this.#cachedNumbers[number % this.#cacheSize] === number;
  }

  #cache(number: number, position: P): void {
    this.#cached[number % this.#cacheSize] = position;
    this.#cachedNumbers[number % this.#cacheSize] = number;
  }
}
