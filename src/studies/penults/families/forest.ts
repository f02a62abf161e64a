// Families of token sets as decision diagrams. Each level decides one point, and no path skips a level, so
// one kind of diagram does the work of both a BDD and a ZDD:
//
//   level 0        ●            ┊ the point is empty
//                 ┊ ╲           ╲ it has a token
//   level 1       ●   ●
//                ┊ ╲ ┊ ╲        the sets with exactly one token
//             NONE  ALL  NONE
import type { Tick } from '../../../core/supervision.ts';
import { BYTES_PER_NODE, type Budget } from './budget.ts';
import { ALL, Layer, NONE, type Family } from './layer.ts';
import type { Paths } from './paths.ts';

const NODES_PER_TICK = 256;

/** A node's new child without the token, from what a pass made of the old one, and the other child as it was. */
type Combine = (level: number, passed: Family, withToken: Family) => Family;

/** Families over the same levels, which share their nodes. */
export class Forest {
  readonly layers: readonly Layer[];
  readonly budget: Budget;
  readonly tick: Tick;

  constructor(levels: number, budget: Budget, tick: Tick) {
    this.layers = Array.from({ length: levels }, () => new Layer(budget));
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
    // Read before the look-up, so that both waits for memory overlap.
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
    return this.#pass(family, NONE, task, (level, short, withToken) =>
      barred.includes(level) ? short : this.union(short, withToken, level + 1),
    );
  }

  /** The members that no further token turns into another member. */
  maximal(family: Family, task: string): Promise<Family> {
    return this.#pass(family, ALL, task, (level, kept, withToken) =>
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
  async #pass(family: Family, last: Family, task: string, combine: Combine): Promise<Family> {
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
      // Nodes cost more the higher they stand, so the pace so far understates what is to come.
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
