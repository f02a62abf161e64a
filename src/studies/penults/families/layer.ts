import { BYTES_PER_NODE, type Budget } from './budget.ts';

/** A family of token sets: the number of a node in its layer. */
export type Family = number;

/** In every layer: no set, and every set. */
export const NONE = 0;
export const ALL = 1;

const STORES_PER_REVIEW = 3;
const MAX_RESULTS_PER_NODE = 8;

function hash(a: number, b: number): number {
  const sum = (Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b)) | 0;
  return sum ^ (sum >>> 15);
}

/** The nodes that decide one point. Equal families are one node. */
export class Layer {
  /** Two for each node, in the next layer: with the point empty, and with a token on it. */
  children = Int32Array.of(NONE, NONE, ALL, ALL, 0, 0, 0, 0);
  size = 2;
  /** Open addressing: a node, or 0 for an empty slot. */
  #slots = new Int32Array(8);
  /** Recent results as triples: operand, operand, result. A collision forgets the older one. */
  #results = new Int32Array(12);
  #resultMask = 3;
  #storesUntilReview = 16;
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  node(without: Family, withToken: Family): Family {
    if (without === withToken && without <= ALL) return without;
    const { children } = this;
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = hash(without, withToken) & mask;
    for (let node = slots[slot]; node !== 0; node = slots[(slot = (slot + 1) & mask)]) {
      if (children[2 * node] === without && children[2 * node + 1] === withToken) return node;
    }
    const node = (slots[slot] = this.size++);
    children[2 * node] = without;
    children[2 * node + 1] = withToken;
    if (2 * this.size === children.length) this.#grow();
    return node;
  }

  /** What was remembered for these operands, or -1. */
  recall(a: number, b: number): Family {
    const results = this.#results;
    const at = 3 * (hash(a, b) & this.#resultMask);
    return results[at] === a && results[at + 1] === b ? results[at + 2] : -1;
  }

  remember(a: number, b: number, result: Family): Family {
    if (--this.#storesUntilReview === 0) this.#reviewResults();
    const results = this.#results;
    const at = 3 * (hash(a, b) & this.#resultMask);
    results[at] = a;
    results[at + 1] = b;
    return (results[at + 2] = result);
  }

  #grow(): void {
    this.#budget.spend(BYTES_PER_NODE * this.size);
    const children = new Int32Array(4 * this.size);
    children.set(this.children);
    const slots = new Int32Array(children.length);
    const mask = slots.length - 1;
    for (let node = 2; node < this.size; node++) {
      let slot = hash(children[2 * node], children[2 * node + 1]) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = node;
    }
    this.children = children;
    this.#slots = slots;
    if (this.#resultMask < 2 * this.size - 1) this.#resizeResults(2 * this.size);
  }

  /** Results that are overwritten again and again are being computed again and again, so they get more room. */
  #reviewResults(): void {
    const room = this.#resultMask + 1;
    this.#storesUntilReview = STORES_PER_REVIEW * room;
    if (room < MAX_RESULTS_PER_NODE * this.size && this.#budget.spare(this.#results.byteLength))
      this.#resizeResults(2 * room);
  }

  #resizeResults(room: number): void {
    const old = this.#results;
    this.#results = new Int32Array(3 * room);
    this.#resultMask = room - 1;
    this.#storesUntilReview = STORES_PER_REVIEW * room;
    for (let at = 0; at < old.length; at += 3)
      if (old[at] !== 0) this.remember(old[at], old[at + 1], old[at + 2]);
  }
}
