// The simulator for any game: modules, graphs, and rules that cannot be compiled.
import { sideAfter, type Game } from '../../core/game.ts';
import type { Player } from '../../core/value.ts';
import { finishKey, finishOf, NODE_BYTES, type Dice, type Finish, type Simulator } from './simulator.ts';

/** A guess at the memory of a position that is an object. */
const POSITION_BYTES = 1024;

export class PlainSimulator<P> implements Simulator<P> {
  readonly game: Game<P>;
  readonly isFinite: boolean;
  readonly capacity: number;
  plies = 0;
  #positions: P[] = [];
  readonly #finishes = new Map<string, Finish>();

  constructor(game: Game<P>, isFinite: boolean, bytes: number) {
    this.game = game;
    this.isFinite = isFinite;
    this.capacity = Math.ceil(bytes / (POSITION_BYTES + NODE_BYTES));
  }

  get size(): number {
    return this.#positions.length;
  }

  reset(position: P): void {
    this.#positions = [position];
  }

  keepOnly(number: number): void {
    this.reset(this.#positions[number]);
  }

  expand(number: number): number {
    const moves = this.game.moves(this.#positions[number]);
    for (const next of moves) this.#positions.push(next);
    return moves.length;
  }

  positionAt(number: number): P {
    return this.#positions[number];
  }

  sideAt(number: number, otherwise: Player): Player {
    return this.game.turn?.(this.#positions[number]) ?? otherwise;
  }

  isDictated(number: number): boolean {
    return this.game.dictated?.(this.#positions[number]) ?? false;
  }

  finishAt(): undefined {
    return undefined;
  }

  #finishOf(position: P, side: Player): Finish {
    const finish = finishOf(this.game, position, side);
    const key = finishKey(finish);
    if (!this.#finishes.has(key)) this.#finishes.set(key, finish);
    return this.#finishes.get(key)!;
  }

  playout(number: number, first: Player, dice: Dice, cap: number): Finish | undefined {
    let position = this.#positions[number];
    let side = first;
    for (this.plies = 0; ; this.plies++) {
      const moves = this.game.moves(position);
      if (moves.length === 0) return this.#finishOf(position, side);
      if (this.plies === cap) return undefined;
      position = moves[dice.below(moves.length)];
      side = sideAfter(this.game, side, position);
    }
  }
}
