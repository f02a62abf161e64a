// Grundy values of an impartial game whose positions fall into independent parts. Only single parts are ever searched.
import type { Game, Key } from '../core/game.ts';

/** The most values that are kept. */
const MAX_PARTS = 2 ** 22;
const PARTS_PER_PAUSE = 256;

interface PartFrame<P> {
  readonly key: Key;
  readonly moves: P[];
  readonly reached: Set<number>;
}

export class PartValues<P> {
  readonly #game: Game<P>;
  readonly #values = new Map<Key, number>();
  readonly #fits: () => boolean;
  #isOfUse = true;

  /** `fits` says whether the search is within its memory. */
  constructor(game: Game<P>, fits: () => boolean) {
    this.#game = game;
    this.#fits = fits;
  }

  /** The sum of the parts' values, or else a part that has none yet. */
  #sumOf(position: P): number | { part: P } {
    let sum = 0;
    for (const part of this.#game.parts!(position)) {
      const value = this.#values.get(this.#game.key(part));
      if (value === undefined) return { part };
      sum ^= value;
    }
    return sum;
  }

  /** Undefined if the time runs out, or if the parts turn out too many or to have a cycle. */
  async grundyOf(position: P, goesOn: () => Promise<boolean>): Promise<number | undefined> {
    const stack = [] as PartFrame<P>[];
    const open = new Set<Key>();
    for (let steps = 1; this.#isOfUse && (steps % PARTS_PER_PAUSE > 0 || (await goesOn())); steps++) {
      const frame = stack.at(-1);
      if (frame?.moves.length === 0) {
        let least = 0;
        while (frame.reached.has(least)) least++;
        this.#values.set(frame.key, least);
        open.delete(stack.pop()!.key);
        continue;
      }
      const sum = this.#sumOf(frame ? frame.moves.at(-1)! : position);
      if (typeof sum === 'number') {
        if (!frame) return sum;
        frame.reached.add(sum);
        frame.moves.pop();
        continue;
      }
      const key = this.#game.key(sum.part);
      this.#isOfUse = !open.has(key) && this.#values.size < MAX_PARTS && this.#fits();
      open.add(key);
      stack.push({ key, moves: [...this.#game.moves(sum.part)].reverse(), reached: new Set() });
    }
    if (!this.#isOfUse) this.#values.clear();
    return undefined;
  }
}
