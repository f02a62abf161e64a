// Solves one tier: visits each position once to note its moves, then works backward.
import { InputError } from '../../core/errors.ts';
import { inSolvingOrder, type Tier, type TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import { quoted } from '../../core/words.ts';
import type { Task } from '../engine.ts';
import { ArcWriter, linkTo, reversed, type Arcs } from './arcs.ts';
import { GrundyValues } from './grundy.ts';
import { distinct, parentsByUnmoves, rememberedParents, usesUnmoves } from './parents.ts';
import { Retrograde } from './retrograde.ts';

const MOVES_PER_CHECKPOINT = 16_384;
/** The share of the time that goes into the survey. */
const SURVEY_SHARE = 0.7;

class TierSolver<P> {
  readonly #task: Task<P>;
  readonly #dependencies: Map<Tier<P> | undefined, TierValues>;
  readonly #retrograde: Retrograde;
  /** The moves inside the tier, unless un-moves will give them. */
  readonly #moves: ArcWriter | undefined;
  readonly #grundy: GrundyValues | undefined;
  /** For a repeat, 1 + the canonical index of its class. */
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

  async solve(): Promise<TierValues> {
    const { tier, checkpoint } = this.#task;
    for (let index = 0; index < tier.size; index = this.#surveyFrom(index)) {
      await checkpoint((SURVEY_SHARE * index) / tier.size);
    }
    const backward = this.#moves && reversed(this.#moves);
    await this.#retrograde.propagate(
      backward ? rememberedParents(backward) : parentsByUnmoves(this.#task),
      (fraction) => checkpoint(SURVEY_SHARE + (1 - SURVEY_SHARE) * fraction),
    );
    let values = this.#retrograde.values();
    if (backward) this.#refuseMovesToHoles(backward, values);
    if (this.#grundy) {
      // A tier has at most one wave for each position.
      const countersBelow = (): number =>
        inSolvingOrder(tier.dependencies()).reduce((sum, { size }) => sum + size, 0);
      values = await this.#grundy.solve(values, backward!, countersBelow, () => checkpoint(1));
    }
    this.#originals.forEach((original, index) => {
      if (original !== 0) values.symbols[index] = values.symbols[original - 1];
    });
    return values;
  }

  /** Surveys positions until a checkpoint is due, and returns the next index. */
  #surveyFrom(first: number): number {
    const { tier } = this.#task;
    let index = first;
    for (let work = 0; index < tier.size && work < MOVES_PER_CHECKPOINT; index++, work++) {
      const position = tier.positionAt(index);
      if (position !== undefined) {
        const canonical = this.#indexIn(tier, position);
        if (canonical === index) work += this.#survey(index, position);
        else this.#originals[index] = 1 + canonical;
      }
      this.#moves?.close(index);
      this.#grundy?.close(index);
    }
    return index;
  }

  /** Returns the number of moves. */
  #survey(index: number, position: P): number {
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
    throw this.#brokenIndex(position, `has the index ${index}, which is outside its tier`);
  }

  #valueIn(tier: Tier<P> | undefined, position: P): Value {
    const values = this.#dependencies.get(tier);
    if (!values)
      throw this.#brokenIndex(
        position,
        tier
          ? `is in tier ${tier.name}, to which tier ${this.#task.tier.name} is not said to lead`
          : 'is not covered by the index',
      );
    const value = values.palette[values.symbols[this.#indexIn(tier!, position)]];
    if (!value) throw this.#brokenIndex(position, 'has an index that holds no position');
    return value;
  }

  /** Such a move would never be decided, and would pass for a way to draw. */
  #refuseMovesToHoles({ starts, links }: Arcs, { symbols }: TierValues): void {
    const hole = symbols.findIndex((symbol, index) => symbol === 0 && starts[index] < starts[index + 1]);
    if (hole < 0) return;
    const parent = this.#task.tier.positionAt(links[starts[hole]] >>> 1)!;
    throw this.#brokenIndex(parent, `has a move to index ${hole}, which does not give that position back`);
  }

  #brokenIndex(position: P, fault: string): InputError {
    const { name, notation } = this.#task.game;
    const reason = `position ${quoted(notation.format(position))} ${fault}. "retrosolve check" tests the rules.`;
    return new InputError('bad-module', reason, { file: name });
  }
}

export function solveTier<P>(task: Task<P>): Promise<TierValues> {
  return new TierSolver(task).solve();
}
