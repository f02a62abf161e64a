// A game's positions, sorted by what can be counted. Every arrangement of a layer's tokens is a position,
// unless the player to move already holds a goal.
import { InputError } from '../../core/errors.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { formatCount } from '../../text/words.ts';
import { endingTests } from './goals.ts';
import { MAX_LAYERS } from '../../program/limits.ts';
import type { Rules } from './model.ts';
import { sizeOf } from '../../program/point-set.ts';
import type { Position } from './position.ts';

export interface TokenCounts {
  readonly side: Player;
  /** The mover's tokens on the board. */
  readonly mover: number;
  readonly opponent: number;
  readonly moverHand: number;
  readonly opponentHand: number;
}

export interface Layer extends TokenCounts {
  /** Its place in `Layers.all`. */
  readonly number: number;
  /** Where a move without a capture leads. Undefined if the counts allow no move. */
  quiet?: Layer;
  capture?: Layer;
}

export class Layers {
  /** Those that the counts allow from the start, which is first. */
  readonly all: Layer[] = [];
  readonly #rules: Rules;
  /** By side and counts on the board. Only captures give one of these lists several layers. */
  readonly #byCounts = new Map<number, Layer[]>();

  constructor(rules: Rules) {
    this.#rules = rules;
    const [first, second] = rules.sides;
    this.#add({
      side: 0,
      mover: first.setup.length,
      opponent: second.setup.length,
      moverHand: first.hand,
      opponentHand: second.hand,
    });
    const smallestMill = rules.mills.reduce((least, mill) => Math.min(least, mill.length), Infinity);
    // The list grows while it is walked.
    for (const layer of this.all) {
      if (!this.#canMove(layer)) continue;
      const dropped = layer.moverHand > 0 ? 1 : 0;
      const [own, hand] = [layer.mover + dropped, layer.moverHand - dropped];
      const after = (enemy: number): TokenCounts =>
        rules.shared
          ? { side: 0, mover: own, opponent: 0, moverHand: hand, opponentHand: 0 }
          : {
              side: otherPlayer(layer.side),
              mover: enemy,
              opponent: own,
              moverHand: layer.opponentHand,
              opponentHand: hand,
            };
      layer.quiet = this.#add(after(layer.opponent));
      if (own >= smallestMill && layer.opponent > 0) layer.capture = this.#add(after(layer.opponent - 1));
    }
  }

  #canMove({ side, mover, opponent, moverHand, opponentHand }: TokenCounts): boolean {
    const { sides, shared, neighbours } = this.#rules;
    const isOver = endingTests(this.#rules, side).some(
      ({ goal, ofMover }) =>
        goal.kind === 'fewer' &&
        (ofMover || shared ? mover + moverHand : opponent + opponentHand) < goal.than,
    );
    if (isOver || mover + opponent === neighbours.length) return false;
    return (
      moverHand > 0 || (mover > 0 && sides[side].movements.some(({ mostTokens }) => mover <= mostTokens))
    );
  }

  #add(counts: TokenCounts): Layer {
    const known = this.find(
      counts.side,
      counts.mover,
      counts.opponent,
      counts.moverHand,
      counts.opponentHand,
    );
    if (known) return known;
    if (this.all.length === MAX_LAYERS) {
      throw new InputError(
        'too-large',
        `the game has more than ${formatCount(MAX_LAYERS)} combinations of token counts.`,
      );
    }
    const layer = { ...counts, number: this.all.length, quiet: undefined, capture: undefined };
    const key = this.#keyOf(counts.side, counts.mover, counts.opponent);
    this.#byCounts.set(key, [...(this.#byCounts.get(key) ?? []), layer]);
    this.all.push(layer);
    return layer;
  }

  #keyOf(side: Player, mover: number, opponent: number): number {
    return 2 * (mover * (this.#rules.neighbours.length + 1) + opponent) + side;
  }

  find(
    side: Player,
    mover: number,
    opponent: number,
    moverHand: number,
    opponentHand: number,
  ): Layer | undefined {
    const layers = this.#byCounts.get(this.#keyOf(side, mover, opponent));
    if (layers)
      for (const layer of layers)
        if (layer.moverHand === moverHand && layer.opponentHand === opponentHand) return layer;
    return undefined;
  }

  of({ side, mover, opponent, moverHand, opponentHand }: Position): Layer | undefined {
    return this.find(side, sizeOf(mover), sizeOf(opponent), moverHand, opponentHand);
  }
}
