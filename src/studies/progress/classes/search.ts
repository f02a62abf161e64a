import type { Random } from '../../../analysis/random.ts';
import { endingTargets, type Choices } from './choices.ts';
import { PartialLabelling } from './partial-labelling.ts';

/** A partial labelling keeps each label in a byte. */
export const MAX_SEARCHED_CLASSES = 256;

// A change that costs c is accepted with probability exp(-c).
/** A placed target forces its replies to stay covered, so placing fewer leaves more freedom. */
const PLACED_COST = 1;
const UNCOVERED_COST = 1;
/** For each class by which a choice's lowest option lies above class 0. Low options leave labels for later. */
const LEVEL_COST = 0.2;
/** Added at each review to the cost of leaving uncovered a choice that is astray. */
const PENALTY = 2;
/** The share of a penalty that outlasts a review. */
const MEMORY = 0.9995;
/** While more choices are astray than both of these, the partial labelling is still growing, and none is penalised. */
const [GROWING_SHARE, GROWING_COUNT] = [0.1, 1000];

/**
 * Looks for a labelling with so many classes, by changing one label of a partial labelling at a time.
 *
 * Not every choice has to be covered. One that is not may play into the whole top class, which does no harm
 * unless it can lead to a cycle: then the choice is *astray*. Covering those becomes ever more valuable, until
 * the holes that remain lie too far apart to form a cycle.
 */
export class LabelSearch {
  readonly #choices: Choices;
  readonly #partial: PartialLabelling;
  readonly #random: Random;
  /** Safe targets do best in class 0, and stay there. */
  readonly #isSafe: Uint8Array;
  /** For each choice, beyond `UNCOVERED_COST`. */
  readonly #penalties: Float32Array;

  constructor(choices: Choices, safe: Uint32Array, classes: number, random: Random) {
    this.#choices = choices;
    this.#partial = new PartialLabelling(choices, classes);
    this.#random = random;
    this.#isSafe = new Uint8Array(choices.targetCount);
    this.#penalties = new Float32Array(choices.choiceCount);
    for (const target of safe) this.#isSafe[target] = 1;
  }

  labels(): Uint32Array {
    return Uint32Array.from(this.#partial.labels);
  }

  /** Takes a label over from another labelling, if it fits. Targets come after all that play reaches from them. */
  adopt(target: number, label: number): void {
    const partial = this.#partial;
    if (label >= partial.labels[target] || !partial.isSupported(target)) return;
    if (partial.lower(target, label) || !partial.isCrowded) return;
    this.#spreadRanks();
    partial.lower(target, label);
  }

  /** Offers each of these targets another label. */
  sweep(begin: number, end: number): void {
    const partial = this.#partial;
    for (let target = begin; target < end; target++) {
      if (this.#isSafe[target]) continue;
      const drawn = this.#random.below(partial.top);
      if (drawn < partial.labels[target]) this.#tryLowering(target, drawn);
      else this.#tryRaising(target, drawn + 1);
      if (partial.isCrowded) this.#spreadRanks();
    }
  }

  /** Penalises the choices that are astray, and returns their number. With none, the labelling wins. */
  review(): number {
    const { choiceCount, targetCount, options } = this.#choices;
    const { lowest, top } = this.#partial;
    const ends = new Uint8Array(targetCount);
    for (const target of this.#spreadRanks()) ends[target] = 1;
    const astray: number[] = [];
    for (let choice = 0; choice < choiceCount; choice++) {
      this.#penalties[choice] *= MEMORY;
      if (lowest[choice] < top) continue;
      let arc = options.starts[choice];
      while (arc < options.starts[choice + 1] && ends[options.targets[arc]]) arc++;
      if (arc < options.starts[choice + 1]) astray.push(choice);
    }
    const isGrowing = astray.length > Math.max(GROWING_SHARE * choiceCount, GROWING_COUNT);
    if (!isGrowing) for (const choice of astray) this.#penalties[choice] += PENALTY;
    return astray.length;
  }

  #spreadRanks(): Uint32Array {
    const order = endingTargets(this.#choices, this.#partial.labels);
    this.#partial.spreadRanks(order);
    return order;
  }

  /** What it costs if a choice's lowest label rises from `low` to `high`. */
  #riseCost(choice: number, low: number, high: number): number {
    const levels = (high - low) * LEVEL_COST;
    return high < this.#partial.top ? levels : levels - LEVEL_COST + UNCOVERED_COST + this.#penalties[choice];
  }

  #accepts(cost: number): boolean {
    return cost <= 0 || this.#random.chance(Math.exp(-cost));
  }

  #tryLowering(target: number, label: number): void {
    const partial = this.#partial;
    const { lowest } = partial;
    const { starts, targets } = this.#choices.choosers;
    const isNew = partial.labels[target] === partial.top;
    if (isNew && !partial.isSupported(target)) return;
    let cost = isNew ? PLACED_COST : 0;
    for (let arc = starts[target]; arc < starts[target + 1]; arc++)
      if (lowest[targets[arc]] > label) cost -= this.#riseCost(targets[arc], label, lowest[targets[arc]]);
    if (this.#accepts(cost)) partial.lower(target, label);
  }

  #tryRaising(target: number, label: number): void {
    const { labels, lowest, second, top, uses } = this.#partial;
    const { starts, targets } = this.#choices.choosers;
    const old = labels[target];
    let cost = label === top ? -PLACED_COST : 0;
    for (let arc = starts[target]; arc < starts[target + 1]; arc++) {
      const choice = targets[arc];
      if (lowest[choice] !== old || second[choice] === old) continue;
      const risen = Math.min(label, second[choice]);
      if (risen === top && uses[choice] > 0) return;
      cost += this.#riseCost(choice, old, risen);
    }
    if (this.#accepts(cost)) this.#partial.raise(target, label);
  }
}
