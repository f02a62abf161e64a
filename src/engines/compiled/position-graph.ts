// An explored graph: its nodes in the order of their tiers and keys, and their values, one level at a time.
import { valueOfUtility16 } from '../../core/ordering.ts';
import type { Symbols, TierValues } from '../../core/space.ts';
import type { FractionTick } from '../../core/store.ts';
import type { Tick } from '../../core/supervision.ts';
import type { Value } from '../../core/value.ts';
import { NODES_WORTH_THREADS, type Level } from './explorer.ts';
import type { GraphMemory } from './graph-memory.ts';
import { MAX_PACKED_PLIES, UTILITY_RANGE, packValue, unpackValue } from './packed-value.ts';
import { sortNodes } from './sort-nodes.ts';

const RUNS_PER_TICK = 2 ** 15;
/** Runs are joined whenever the undecided nodes have shrunk to this share. */
const JOINING_SHARE = 0.6;
const NODES_PER_GATHER = 4096;

/** Copies the words of some nodes. It is a loop of its own, so that the processor can overlap the waits for memory. */
function gather(all: Uint16Array, nodes: Uint32Array, into: Uint16Array): void {
  for (let at = 0; at < nodes.length; at++) into[at] = all[nodes[at]];
}

/** A level with the range of its nodes, once they are sorted. */
export interface SortedLevel extends Level {
  readonly begin: number;
  readonly end: number;
}

export class PositionGraph {
  readonly levels: SortedLevel[] = [];
  readonly #memory: GraphMemory;
  readonly #count: number;
  readonly #hasGrundies: boolean;

  private constructor(memory: GraphMemory) {
    const count = memory.get('count');
    const order = memory.get('table');
    this.#memory = memory;
    this.#count = count;
    this.#hasGrundies = memory.get('keepsAllMoves') === 1;
    const decided = order + 4 * count;
    const halves = 4 * Math.ceil(count / 2);
    const utilities = decided + 4 * Math.ceil(count / 32);
    memory.set({ order, decided, utilities, grundies: utilities + halves });
    memory.bytes(decided, utilities - decided).fill(0);
    if (this.#hasGrundies) memory.bytes(utilities + halves, halves).fill(0);
  }

  /** Takes over the memory of an explorer that has finished. */
  static async sort(memory: GraphMemory, levels: readonly Level[], tick: Tick): Promise<PositionGraph> {
    const graph = new PositionGraph(memory);
    // Arrangements are sorted before they are expanded.
    if (memory.get('isComplete')) memory.kernel.pool.run('numberNodes', 0, graph.#count, memory.graph);
    else await sortNodes(memory, tick);
    const stride = 4 * memory.rules.width + 2;
    const view = new DataView(memory.kernel.buffer, memory.get('nodes'));
    let end = 0;
    for (const level of levels) {
      const begin = end;
      for (let step = 2 ** 28; step >= 1; step /= 2)
        if (
          end + step <= graph.#count &&
          (view.getUint16(stride * (end + step) - 2, true) & 0x7fff) <= level.level
        )
          end += step;
      if (end > begin) graph.levels.push({ ...level, begin, end });
    }
    memory.kernel.exports.dropLevels(memory.graph);
    return graph;
  }

  keysOf({ begin, end }: SortedLevel): Uint32Array {
    const { width } = this.#memory.rules;
    return this.#memory.words(this.#memory.get('nodes') + 4 * width * begin, width * (end - begin));
  }

  /** The nodes of a level, in the order of their keys. */
  nodesOf({ begin, end }: SortedLevel): Uint32Array {
    return this.#memory.words(this.#memory.get('order') + 4 * begin, end - begin);
  }

  /** False for a value that the kernel cannot hold. */
  setValue(node: number, value: Value): boolean {
    const packed = packValue(value);
    if (packed !== 0)
      this.#memory.kernel.exports.setValue(this.#memory.graph, node, packed % UTILITY_RANGE, packed >>> 16);
    return packed !== 0;
  }

  /** The address of each run of a level. */
  runsOf({ runs: [first, last] }: SortedLevel): Uint32Array {
    const words = this.#memory.words(0, last / 4);
    const runs = [] as number[];
    for (let run = first; run < last; run += words[run / 4]) runs.push(run);
    return Uint32Array.from(runs);
  }

  /** How many nodes a kernel function decides in one sweep over some runs. */
  async #sweep(
    name: 'sweep' | 'sweepLosses' | 'sweepGrundies',
    runs: number,
    length: number,
    ply: number,
    tick: () => Promise<void>,
  ): Promise<number> {
    const { kernel, graph } = this.#memory;
    let decided = 0;
    for (let begin = 0; begin < length; begin += RUNS_PER_TICK) {
      decided += kernel.pool.run(name, begin, Math.min(length, begin + RUNS_PER_TICK), graph, runs, ply);
      await tick();
    }
    return decided;
  }

  /**
   * Every node that the level's moves lead to in other levels must have its value. False if the level has a distance
   * that is too long, or Grundy values on a cycle. It can be solved only once.
   */
  async solve(level: SortedLevel, tick: FractionTick): Promise<boolean> {
    const memory = this.#memory;
    const { kernel, graph } = memory;
    const size = level.end - level.begin;
    if (this.#count >= NODES_WORTH_THREADS) kernel.pool.startWorkers();
    const list = this.runsOf(level);
    const runs = kernel.upload(list);
    kernel.release(runs);
    for (let left = this.#hasGrundies ? size : 0, found; left > 0; left -= found)
      if ((found = await this.#sweep('sweepGrundies', runs, list.length, 0, () => tick(0))) === 0)
        return false;
    memory.set({ hasMixedParity: 0 });
    let left = size;
    let sizeWhenJoined = size;
    let { length } = list;
    for (let ply = 0; left > 0; ply++) {
      if (ply > MAX_PACKED_PLIES) return false;
      const report = (): Promise<void> => tick(1 - left / size);
      // If the first sweep met only wins in an odd number of plies and losses in an even number, all later values are
      // like that too. An even ply then has no wins.
      if (ply > 0 && ply % 2 === 0 && !memory.get('hasMixedParity'))
        left -= await this.#sweep('sweepLosses', runs, length, ply++, report);
      memory.set({ pendingWin: 0 });
      const decided = await this.#sweep('sweep', runs, length, ply, report);
      left -= decided;
      if (left < sizeWhenJoined * JOINING_SHARE)
        [length, sizeWhenJoined] = [kernel.exports.joinRuns(runs, length), left];
      if (decided > 0) continue;
      // Nothing changes now until the nearest win that is waiting for its turn.
      if (memory.get('pendingWin') === 0) break;
      ply = Math.max(ply, valueOfUtility16(memory.get('pendingWin')).plies! - 2);
    }
    kernel.pool.run('drawTheRest', level.begin, level.end, graph);
    return true;
  }

  /** The values of a level, which must be solved. */
  valuesOf(level: SortedLevel): TierValues {
    const nodes = this.nodesOf(level);
    const [utilities, grundies] = (['utilities', 'grundies'] as const).map(
      (field) => new Uint16Array(this.#memory.kernel.buffer, this.#memory.get(field), this.#count),
    );
    const palette: (Value | undefined)[] = [undefined];
    /** For each Grundy value from 1, the symbol of each utility. */
    const known: Uint32Array[] = [];
    let symbols: Symbols = new Uint8Array(nodes.length);
    const [someUtilities, someGrundies] = [0, 1].map(() => new Uint16Array(NODES_PER_GATHER));
    for (let first = 0; first < nodes.length; first += NODES_PER_GATHER) {
      const some = nodes.subarray(first, first + NODES_PER_GATHER);
      gather(utilities, some, someUtilities);
      if (this.#hasGrundies) gather(grundies, some, someGrundies);
      for (let at = 0; at < some.length; at++) {
        const utility = someUtilities[at];
        const grundy = someGrundies[at];
        const symbolOf = (known[grundy] ??= new Uint32Array(UTILITY_RANGE));
        if (symbolOf[utility] === 0) {
          symbolOf[utility] = palette.push(unpackValue(utility + UTILITY_RANGE * grundy)) - 1;
          if (palette.length === 2 ** 8 + 1) symbols = Uint16Array.from(symbols);
          if (palette.length === 2 ** 16 + 1) symbols = Uint32Array.from(symbols);
        }
        symbols[first + at] = symbolOf[utility];
      }
    }
    return { palette, symbols };
  }
}
