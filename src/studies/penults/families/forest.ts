// Families of token sets as decision diagrams. Each level decides one point, and no path skips a level, so
// one kind of diagram does the work of both a BDD and a ZDD:
//
//   level 0        ●            ┊ the point is empty
//                 ┊ ╲           ╲ it has a token
//   level 1       ●   ●
//                ┊ ╲ ┊ ╲        the sets with exactly one token
//             NONE  ALL  NONE
import type { Tick } from '../../../core/supervision.ts';
import { BYTES_PER_NODE, type CountMemory } from './budget.ts';
import type { Paths } from './paths.ts';

const NODES_PER_TICK = 256;

/**
 * Gives a rebuilt node's child for the empty point, from that child as already rebuilt and the original child for the
 * occupied point.
 */
type Combine = (level: number, rebuilt: Family, withToken: Family) => Family;

/** Families over the same levels, which share their nodes. */
export class Forest {
  readonly layers: readonly NodeTable[];
  readonly budget: CountMemory;
  readonly tick: Tick;

  constructor(levels: number, budget: CountMemory, tick: Tick) {
    this.layers = Array.from({ length: levels }, () => new NodeTable(budget));
    this.budget = budget;
    this.tick = tick;
  }

  union(a: Family, b: Family, level = 0): Family {
    if (a > b) return this.union(b, a, level);
    if (a === NONE || a === b) return b;
    if (a === ALL) return ALL;
    const layer = this.layers[level];
    const known = layer.recall(a, b);
    if (known >= 0) return known;
    const { children } = layer;
    const without = this.union(children[2 * a], children[2 * b], level + 1);
    const withToken = this.union(children[2 * a + 1], children[2 * b + 1], level + 1);
    return layer.remember(a, b, layer.node(without, withToken));
  }

  difference(a: Family, b: Family, level = 0): Family {
    if (a === NONE || a === b || b === ALL) return NONE;
    if (b === NONE) return a;
    const layer = this.layers[level];
    const { children } = layer;
    // The children are read before the cache is searched, so that the two cache misses overlap.
    const oldWithout = children[2 * a];
    const oldWithToken = children[2 * a + 1];
    const known = layer.recall(a, -b);
    if (known >= 0) return known;
    const without = this.difference(oldWithout, children[2 * b], level + 1);
    const withToken = this.difference(oldWithToken, children[2 * b + 1], level + 1);
    const isUnchanged = without === oldWithout && withToken === oldWithToken;
    return layer.remember(a, -b, isUnchanged ? a : layer.node(without, withToken));
  }

  intersection(a: Family, b: Family): Family {
    return this.difference(a, this.difference(ALL, b));
  }

  /** The sets that one more token, on a level that is not barred, can turn into a member. */
  oneShort(family: Family, task: string, barred: readonly number[] = []): Promise<Family> {
    return this.#rebuild(family, NONE, task, (level, short, withToken) =>
      barred.includes(level) ? short : this.union(short, withToken, level + 1),
    );
  }

  /** The members that no further token turns into another member. */
  maximal(family: Family, task: string): Promise<Family> {
    return this.#rebuild(family, ALL, task, (level, kept, withToken) =>
      this.difference(kept, withToken, level + 1),
    );
  }

  /** For each level, and one beyond the last, the nodes that a family uses. */
  nodesOf(family: Family): Int32Array[] {
    const nodes = [family === NONE ? Int32Array.of() : Int32Array.of(family)];
    this.layers.forEach(({ children }, level) => {
      const isSeen = new Uint8Array(this.layers[level + 1]?.size ?? 2).fill(1, NONE, NONE + 1);
      const next = new Int32Array(2 * nodes[level].length);
      let count = 0;
      for (let i = 0; i < next.length; i++) {
        const child = children[2 * nodes[level][i >> 1] + (i & 1)];
        if (isSeen[child] === 0) next[count++] = child;
        isSeen[child] = 1;
      }
      nodes.push(next.slice(0, count));
    });
    return nodes;
  }

  /** A copy of one family that outlives the forest. */
  pathsOf(family: Family): Paths {
    const nodes = this.nodesOf(family);
    return this.layers.map(({ children }, level) => {
      const numbers = new Int32Array(this.layers[level + 1]?.size ?? 2).fill(-1);
      nodes[level + 1].forEach((node, number) => (numbers[node] = number));
      const links = new Int32Array(2 * nodes[level].length);
      return links.map((_, i) => numbers[children[2 * nodes[level][i >> 1] + (i & 1)]]);
    });
  }

  /** Rebuilds a family from the last level up. `last` is what becomes of ALL beyond the last level. */
  async #rebuild(family: Family, last: Family, task: string, combine: Combine): Promise<Family> {
    const nodes = this.nodesOf(family);
    const total = nodes.reduce((sum, { length }) => sum + length, 0);
    const sizeBefore = this.#size();
    let below = Int32Array.of(NONE, last);
    let done = 0;
    for (let level = this.layers.length - 1; level >= 0; level--) {
      const layer = this.layers[level];
      const rebuilt = new Int32Array(layer.size);
      for (const node of nodes[level]) {
        const [without, withToken] = [layer.children[2 * node], layer.children[2 * node + 1]];
        rebuilt[node] = layer.node(combine(level, below[without], withToken), below[withToken]);
        if (++done % NODES_PER_TICK === 0) await this.tick(task, done / total);
      }
      // Higher levels make more nodes for each that they rebuild, so this forecast of the memory is a lower bound.
      if (done > 0)
        this.budget.expect((BYTES_PER_NODE * (this.#size() - sizeBefore) * (total - done)) / done);
      below = rebuilt;
    }
    return below[family];
  }

  #size(): number {
    return this.layers.reduce((sum, { size }) => sum + size, 0);
  }
}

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
class NodeTable {
  /** Two for each node, in the next layer: with the point empty, and with a token on it. */
  children = Int32Array.of(NONE, NONE, ALL, ALL, 0, 0, 0, 0);
  size = 2;
  /** Open addressing: a node, or 0 for an empty slot. */
  #slots = new Int32Array(8);
  /** Recent results as triples: operand, operand, result. A collision forgets the older one. */
  #results = new Int32Array(12);
  #resultMask = 3;
  #storesUntilReview = 16;
  readonly #budget: CountMemory;

  constructor(budget: CountMemory) {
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

  /** Enlarges the cache of results if its entries are often overwritten, since each one lost may be computed again. */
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
