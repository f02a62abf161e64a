import type { Random } from '../../../analysis/random.ts';
import type { Threats } from '../threats.ts';

const MAX_COMPANIONS = 6;

/** A walk from penult to penult: lift a few tokens that lie together, then drop safe ones until none is left. */
export class Annealer {
  #size = 0;
  readonly #threats: Threats;
  readonly #random: Random;
  readonly #before: Uint8Array;

  constructor(threats: Threats, random: Random) {
    this.#threats = threats;
    this.#random = random;
    this.#before = new Uint8Array(threats.board.length);
  }

  /** The tokens of the present penult. */
  points(): number[] {
    const { board } = this.#threats;
    return [...board.keys()].filter((point) => board[point] === 1);
  }

  /** Moves to a penult that has as many of these points as taking them in order allows. Returns its size. */
  start(points: readonly number[]): number {
    this.#threats.board.fill(0);
    this.#threats.reset();
    this.#size = this.#offer(points);
    return (this.#size += this.#fill([]));
  }

  /** Moves to a neighbouring penult, and returns its size. */
  step(): number {
    const threats = this.#threats;
    this.#before.set(threats.board);
    const lifted = this.#lift();
    threats.reset();
    const added = this.#fill(lifted);
    return (this.#size += added - lifted.length);
  }

  /** Takes back the last step. */
  undo(size: number): void {
    this.#threats.board.set(this.#before);
    this.#size = size;
  }

  #lift(): number[] {
    const [threats, random] = [this.#threats, this.#random];
    const lifted: number[] = [];
    let point = random.below(threats.board.length);
    for (
      let left = 1 + random.below(MAX_COMPANIONS);
      left > 0 || (lifted.length === 0 && this.#size > 0);
      left--
    ) {
      if (threats.board[point] === 1) lifted.push(point);
      threats.board[point] = 0;
      point =
        left > -MAX_COMPANIONS ? threats.companionOf(point, random) : random.below(threats.board.length);
    }
    return lifted;
  }

  /** The lifted points come last, or most steps would only put them back. */
  #fill(lifted: number[]): number {
    const threats = this.#threats;
    const fresh: number[] = [];
    for (let point = 0; point < threats.board.length; point++)
      if (threats.isSafe(point) && !lifted.includes(point)) fresh.push(point);
    return this.#offer(this.#random.shuffle(fresh)) + this.#offer(this.#random.shuffle(lifted));
  }

  #offer(points: readonly number[]): number {
    let taken = 0;
    for (const point of points) {
      if (!this.#threats.isSafe(point)) continue;
      this.#threats.add(point);
      taken++;
    }
    return taken;
  }
}
