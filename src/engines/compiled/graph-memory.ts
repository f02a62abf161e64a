// The table kernel with a game's compiled rules, and the `Graph` record that kernel/layout.ts draws.
import { binaries } from '../../generated/compiled-kernel.ts';
import { MAX_TURNS } from '../../rules/limits.ts';
import { Kernel } from '../../wasm/kernel.ts';
import { sharesMemory, type Threads } from '../../wasm/thread-pool.ts';
import { MAX_LEVEL } from './code/table-module.ts';
import type { CompiledRules } from './compiled-rules.ts';

export type GraphKernel = Kernel<{
  addRoot(graph: number, entry: number): void;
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
}>;

/** The fields of the kernel's `Graph`, in order. */
// prettier-ignore
export const GRAPH_FIELDS = [
  'words', 'expansion', 'keepsAllMoves', 'nodes', 'count', 'table', 'slots', 'numberMask', 'isComplete', 'runs', 'nodeRoom', 'byteRoom', 'isFull',
  'reached', 'nextScratch', 'scratchBytes', 'statesOffset', 'merits', 'decided', 'grundies', 'order', 'pendingWin', 'isOffbeat',
] as const;
type GraphField = (typeof GRAPH_FIELDS)[number];

/** What a batch has beside the turns of its last node. */
const BATCH_BYTES = 2 ** 17;

export class GraphMemory {
  readonly kernel: GraphKernel;
  readonly rules: CompiledRules;
  /** The address of the record. */
  readonly graph: number;
  /** Where the memory for nodes and runs may begin. */
  readonly base: number;

  private constructor(kernel: GraphKernel, rules: CompiledRules, threads: number) {
    this.kernel = kernel;
    this.rules = rules;
    rules.uploadTables(kernel);
    this.graph = kernel.allocate(4 * GRAPH_FIELDS.length);
    const statesOffset = 64 * Math.ceil((BATCH_BYTES + MAX_TURNS * (4 * rules.width + 12)) / 64);
    const scratchBytes = 64 * Math.ceil((statesOffset + rules.listBytes) / 64);
    const [reached, nextScratch] = [kernel.allocate(MAX_LEVEL + 2), kernel.allocate(threads * scratchBytes)];
    this.set({ words: rules.width / 2, reached, nextScratch, scratchBytes, statesOffset });
    this.base = kernel.allocate(0);
  }

  static async open(rules: CompiledRules, threads: Threads): Promise<GraphMemory> {
    // Workers are started once for exploring and once for solving, and each time take new scratch memory.
    return new GraphMemory(
      await Kernel.open(binaries, threads, rules.module(sharesMemory(threads))),
      rules,
      2 * threads.count,
    );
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
