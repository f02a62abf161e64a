// A guess at who is ahead, learned from random games. Each bit of a state has a weight, and so has each set as a whole, which
// is the worth of a piece wherever it stands. Their sum is the log-odds that the first player wins.
import { lowestBit } from '../../program/point-set.ts';
import { shareOf, type Dice, type Simulator, type StateBits } from './simulator.ts';

/** A game is sampled once in about so many plies. */
const STRIDE = 6;
const MAX_SAMPLES = 40;
/** A sample learns this much from what the next one learned from, and the rest from the next one's own guess: TD(λ). */
const LAMBDA = 0.8;
/** The rate of learning at first, and after how many samples it has halved. */
const RATE = 0.02;
const HALVING_SAMPLES = 20_000;
/** The weight of a whole set learns at this share of the rate, since every piece pulls on it. */
const SET_RATE = 0.05;

export function logistic(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

export class Evaluation {
  /** The plies that it has learned from. */
  plies = 0;
  readonly #length: number;
  readonly #setWords: number;
  readonly #setLength: number;
  readonly #ofBit: Float64Array;
  /** By word. The words of one set have the same weight, and those of the fields have none. */
  readonly #ofSet: Float64Array;
  readonly #game: Int32Array;
  #bias = 0;
  #samples = 0;

  constructor({ length, setWords, setLength }: StateBits) {
    this.#length = length;
    this.#setWords = setWords;
    this.#setLength = setLength;
    this.#ofBit = new Float64Array(32 * length);
    this.#ofSet = new Float64Array(length);
    this.#game = new Int32Array(MAX_SAMPLES * length);
  }

  #weightOf(word: number, bits: number): number {
    let sum = 0;
    for (let rest = bits; rest !== 0; rest &= rest - 1)
      sum += this.#ofBit[32 * word + lowestBit(rest)] + this.#ofSet[word];
    return sum;
  }

  /** The log-odds of the state that has this number among some. */
  oddsOf(states: Int32Array, number: number): number {
    let odds = this.#bias;
    for (let word = 0; word < this.#length; word++)
      odds += this.#weightOf(word, states[number * this.#length + word]);
    return odds;
  }

  /** How much higher the log-odds of one state are than those of another. It looks only at the bits that differ. */
  gain(states: Int32Array, from: number, to: number): number {
    let gain = 0;
    for (let word = 0; word < this.#length; word++) {
      const before = states[from * this.#length + word];
      const after = states[to * this.#length + word];
      if (before !== after)
        gain += this.#weightOf(word, after & ~before) - this.#weightOf(word, before & ~after);
    }
    return gain;
  }

  #nudge(sample: number, amount: number): void {
    this.#bias += amount;
    for (let word = 0; word < this.#length; word++) {
      let count = 0;
      for (let rest = this.#game[sample * this.#length + word]; rest !== 0; rest &= rest - 1, count++)
        this.#ofBit[32 * word + lowestBit(rest)] += amount;
      if (count === 0 || word >= this.#setWords) continue;
      const first = word - (word % this.#setLength);
      for (let i = first; i < first + this.#setLength; i++) this.#ofSet[i] += SET_RATE * count * amount;
    }
  }

  /** Learns from one more random game, which begins at the first position of the simulator's list. */
  learn<P>(simulator: Simulator<P>, dice: Dice): void {
    const { words, last } = simulator.bits!;
    const length = this.#length;
    const start = words.slice(0, length);
    let samples = 0;
    let finish;
    while (!finish && samples < MAX_SAMPLES) {
      finish = simulator.playout(0, 0, dice, 1 + dice.below(2 * STRIDE));
      this.plies += simulator.plies + 1;
      if (finish) break;
      for (let word = 0; word < length; word++)
        words[word] = this.#game[samples * length + word] = last[word];
      samples++;
    }
    if (!finish) finish = simulator.playout(0, 0, dice, 2 * STRIDE * MAX_SAMPLES);
    words.set(start);
    let target = finish ? shareOf(finish) : 0.5;
    for (let sample = samples - 1; sample >= 0; sample--) {
      const guess = logistic(this.oddsOf(this.#game, sample));
      this.#nudge(sample, ((target - guess) * RATE) / (1 + this.#samples++ / HALVING_SAMPLES));
      target = LAMBDA * target + (1 - LAMBDA) * guess;
    }
  }
}
