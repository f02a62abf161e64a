// The table kernel with a game's compiled rules, and the `Graph` record that kernel/layout.ts draws.
import { MIB } from '../../core/memory.ts';
import { binaries } from '../../generated/compiled-kernel.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { Kernel } from '../../wasm/kernel.ts';
import { sharesMemory, type Threads } from '../../wasm/thread-pool.ts';
import { MAX_LEVEL } from '../../compile/table-module.ts';
import type { CompiledRules } from '../../compile/compiled-rules.ts';

export type GraphKernel = Kernel<{
  scratchOf(graph: number): number;
  addKeys(graph: number, keys: number, count: number, level: number): void;
  addArrangements(graph: number, arrangements: number, lowPoints: number, highPoints: number): void;
  expandNodes(begin: number, end: number, graph: number, level: number): void;
  rehash(begin: number, end: number, graph: number, lowest: number): number;
  countFrom(begin: number, end: number, graph: number, lowest: number): number;
  firstFrom(graph: number, begin: number, lowest: number): number;
  numberNodes(begin: number, end: number, graph: number): void;
  split(graph: number, begin: number, end: number, ends: number): void;
  sortRanges(begin: number, end: number, graph: number, bounds: number): void;
  dropLevels(graph: number): void;
  setValue(graph: number, node: number, merit: number, grundy: number): void;
  sweep(begin: number, end: number, graph: number, runs: number, ply: number): number;
  sweepLosses(begin: number, end: number, graph: number, runs: number): number;
  joinRuns(runs: number, length: number): number;
  sweepGrundies(begin: number, end: number, graph: number, runs: number): number;
  drawTheRest(begin: number, end: number, graph: number): void;
  extractRun(round: number, run: number, places: number, first: number, out: number): number;
  cutRecords(begin: number, end: number, cuts: number): number;
  scatter(window: number, changes: number, end: number): void;
  absorb(begin: number, end: number, round: number, cuts: number, window: number): void;
  conclude(graph: number, round: number, begin: number, end: number): number;
}>;

/** The fields of the kernel's `Graph`, in order. */
// prettier-ignore
export const GRAPH_FIELDS = [
  'words', 'expansion', 'keepsAllMoves', 'marksResets', 'nodes', 'count', 'table', 'slots', 'numberMask', 'isComplete', 'runs', 'nodeRoom', 'byteRoom', 'isFull',
  'reached', 'nextScratch', 'scratchBytes', 'statesOffset', 'merits', 'decided', 'grundies', 'order', 'pendingWin', 'isOffbeat',
] as const;
type GraphField = (typeof GRAPH_FIELDS)[number];

/** What a batch has beside the turns of its last node. */
const BATCH_BYTES = 2 ** 17;

/** The threads' lists take no more of the kernel's memory than this, which would otherwise be the graph's. */
const MAX_LIST_BYTES = 256 * MIB;

export class GraphMemory {
  readonly kernel: GraphKernel;
  readonly rules: CompiledRules;
  /** The address of the record. */
  readonly graph: number;
  /** Where the memory for nodes and runs may begin. */
  base: number;
  keptBytes = 0;
  /** Where the scratch memory of the workers begins. */
  readonly #workersScratch: number;

  private constructor(kernel: GraphKernel, rules: CompiledRules, threads: number) {
    this.kernel = kernel;
    this.rules = rules;
    rules.uploadTables(kernel);
    this.graph = kernel.allocate(4 * GRAPH_FIELDS.length);
    const statesOffset = 64 * Math.ceil((BATCH_BYTES + MAX_TURNS * (4 * rules.width + 12)) / 64);
    const scratchBytes = 64 * Math.ceil((statesOffset + rules.listBytes) / 64);
    const [reached, nextScratch] = [kernel.allocate(MAX_LEVEL + 2), kernel.allocate(threads * scratchBytes)];
    this.set({ words: rules.width / 2, reached, nextScratch, scratchBytes, statesOffset });
    this.#workersScratch = kernel.exports.scratchOf(this.graph) + scratchBytes;
    this.base = kernel.allocate(0);
  }

  static async open(rules: CompiledRules, offered: Threads): Promise<GraphMemory> {
    const most = Math.max(2, Math.floor(MAX_LIST_BYTES / rules.listBytes));
    const threads = { ...offered, count: Math.min(offered.count, most) };
    const kernel: GraphKernel = await Kernel.open(binaries, threads, rules.module(sharesMemory(threads)));
    return new GraphMemory(kernel, rules, threads.count);
  }

  /** Puts what lies before an address out of reach of later graphs. */
  keepUpTo(address: number): void {
    [this.keptBytes, this.base] = [address - this.base, 64 * Math.ceil(address / 64)];
  }

  stopThreads(): void {
    this.kernel.pool.close();
    this.set({ nextScratch: this.#workersScratch });
  }

  words(address: number, length: number): Uint32Array {
    return new Uint32Array(this.kernel.buffer, address, length);
  }

  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.kernel.buffer, address, length);
  }

  get(field: GraphField): number {
    return this.words(this.graph, GRAPH_FIELDS.length)[GRAPH_FIELDS.indexOf(field)];
  }

  set(fields: Partial<Record<GraphField, number>>): void {
    const record = this.words(this.graph, GRAPH_FIELDS.length);
    for (const [field, value] of Object.entries(fields))
      record[GRAPH_FIELDS.indexOf(field as GraphField)] = value;
  }
}
