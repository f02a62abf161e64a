// Visits each position of a tier once, to note its moves.
import type { Tier, TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import type { Task } from '../engine.ts';
import { ArcWriter, linkTo, type Arcs } from './arcs.ts';
import { faultAt } from './fault.ts';
import { GrundyValues } from './grundy.ts';
import { distinct, usesUnmoves } from './parents.ts';
import { Retrograde } from './retrograde.ts';

const MOVES_PER_TICK = 16_384;

/** A tier that is ready to be solved backward. */
export interface ScannedTier {
  readonly retrograde: Retrograde;
  /** The moves inside the tier, unless un-moves will give them. */
  readonly moves: Arcs | undefined;
  readonly grundy: GrundyValues | undefined;
  /** For a repeat, 1 + the canonical index of its class. */
  readonly originals?: Uint32Array;
}

class TierScanner<P> {
  readonly #task: Task<P>;
  readonly #dependencies: Map<Tier<P> | undefined, TierValues>;
  readonly #retrograde: Retrograde;
  readonly #moves: ArcWriter | undefined;
  readonly #grundy: GrundyValues | undefined;
  readonly #originals: Uint32Array;

  constructor(task: Task<P>) {
    const { game, tier, valuesOf } = task;
    this.#task = task;
    this.#dependencies = new Map(tier.dependencies().map((other) => [other, valuesOf(other)]));
    this.#retrograde = new Retrograde(tier.size);
    this.#moves = usesUnmoves(game) ? undefined : new ArcWriter(tier.size);
    this.#grundy = game.normalPlay ? new GrundyValues(tier.size, this.#moves!) : undefined;
    this.#originals = new Uint32Array(tier.size);
  }

  async run(tick: (fraction: number) => Promise<void>): Promise<ScannedTier> {
    const { size } = this.#task.tier;
    for (let index = 0; index < size; index = this.#scanFrom(index)) await tick(index / size);
    return {
      retrograde: this.#retrograde,
      moves: this.#moves,
      grundy: this.#grundy,
      originals: this.#originals,
    };
  }

  /** Scans positions until a tick is due, and returns the next index. */
  #scanFrom(first: number): number {
    const { tier } = this.#task;
    let index = first;
    for (let work = 0; index < tier.size && work < MOVES_PER_TICK; index++, work++) {
      const position = tier.positionAt(index);
      if (position !== undefined) {
        const canonical = this.#indexIn(tier, position);
        if (canonical === index) work += this.#scan(index, position);
        else this.#originals[index] = 1 + canonical;
      }
      this.#moves?.close(index);
      this.#grundy?.close(index);
    }
    return index;
  }

  /** Returns the number of moves. */
  #scan(index: number, position: P): number {
    const { game, space, tier } = this.#task;
    const retrograde = this.#retrograde;
    const moves = game.moves(position);
    if (moves.length === 0) {
      retrograde.addFinished(index, game.ending(position).outcome);
      return 0;
    }
    retrograde.addOpen(index, game.dictated?.(position) ?? false);
    const side = game.turn?.(position);
    const inner: number[] = [];
    for (const next of moves) {
      const again = side !== undefined && game.turn!(next) === side;
      const nextTier = space.tierOf(next);
      if (nextTier === tier) {
        inner.push(linkTo(this.#indexIn(tier, next), again));
        continue;
      }
      const value = this.#valueIn(nextTier, next);
      retrograde.addExit(index, value, again);
      this.#grundy?.addExit(index, value);
    }
    if (this.#moves) for (const link of inner) this.#moves.add(link);
    retrograde.addInnerMoves(index, (this.#moves ? inner : distinct(inner)).length);
    return moves.length;
  }

  #indexIn(tier: Tier<P>, position: P): number {
    const index = tier.indexOf(position);
    if (index >>> 0 === index && index < tier.size) return index;
    throw faultAt(this.#task.game, position, `has the index ${index}, which is outside its tier`);
  }

  #valueIn(tier: Tier<P> | undefined, position: P): Value {
    const values = this.#dependencies.get(tier);
    if (!values)
      throw faultAt(
        this.#task.game,
        position,
        tier
          ? `is in tier ${tier.name}, to which tier ${this.#task.tier.name} is not said to lead`
          : 'is not covered by the index',
      );
    const value = values.palette[values.symbols[this.#indexIn(tier!, position)]];
    if (!value) throw faultAt(this.#task.game, position, 'has an index that holds no position');
    return value;
  }
}

export function scanTier<P>(task: Task<P>, tick: (fraction: number) => Promise<void>): Promise<ScannedTier> {
  return new TierScanner(task).run(tick);
}
