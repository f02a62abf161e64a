// A graph that does not fit in memory is expanded one *subgraph* at a time. A subgraph has as many consecutive keys of a level
// as can be expanded at once, and the nodes that their moves lead to. Those keys are its first nodes, in their order.
import type { KeySource } from '../../core/store.ts';
import { Explorer, type ExplorerTask } from './explorer.ts';
import type { GraphMemory } from './graph-memory.ts';
import { PositionGraph } from './position-graph.ts';

/** A guess for the first subgraph. */
const BYTES_PER_KEY = 256;
/** Each subgraph is offered a little more than the last one took. */
const GROWTH = 1.1;

export interface Subgraph {
  readonly graph: PositionGraph;
  /** How many keys it has expanded. */
  readonly size: number;
  /** The levels into which their moves lead. */
  readonly reached: readonly number[];
}

export class Subgraphs {
  readonly #memory: GraphMemory;
  readonly #task: ExplorerTask;
  #offered: number;

  constructor(memory: GraphMemory, task: ExplorerTask) {
    this.#memory = memory;
    this.#task = task;
    this.#offered = Math.floor(task.bytes / BYTES_PER_KEY);
  }

  /** The subgraph whose first key is number `begin`. It lies at the address `base`, where the next one overwrites it. */
  async from(keys: KeySource, begin: number, end: number, level: number, base?: number): Promise<Subgraph> {
    const memory = this.#memory;
    const { blockSize } = keys;
    const { width } = this.#memory.rules;
    const explorer = new Explorer(memory, this.#task, base);
    const last = Math.min(end, begin + Math.min(this.#offered, explorer.maxKeys));
    for (let block = Math.floor(begin / blockSize); block * blockSize < last; block++) {
      const from = Math.max(0, begin - block * blockSize);
      const to = last - block * blockSize;
      explorer.addKeys((await keys.block(block)).subarray(width * from, width * to), level);
    }
    const { size, reached, runs } = await explorer.expandAdded(level);
    if (begin + size < end) this.#offered = Math.ceil(size === 0 ? (last - begin) / 2 : GROWTH * size);
    if (size === 0) return this.from(keys, begin, end, level, base);
    const levels = [...new Set([level, ...reached])].map((one) => ({ level: one, reached: [], runs }));
    return { graph: await PositionGraph.sort(memory, levels, this.#task.tick), size, reached };
  }
}
