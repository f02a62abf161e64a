// The table kernel with a game's compiled rules, and the `Graph` struct that kernel/layout.ts draws.
import { MIB } from '../../core/memory.ts';
import { binaries } from '../../generated/compiled-kernel.ts';
import { Graph, type Exports } from '../../generated/compiled-layout.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Fields, Struct } from '../../wasm/struct.ts';
import { sharesMemory, type Threads } from '../../wasm/thread-pool.ts';
import { MAX_LEVEL } from '../../compile/table-module.ts';
import type { CompiledRules } from '../../compile/compiled-rules.ts';

export type GraphKernel = Kernel<Exports>;

/** The scratch memory of a batch, not counting the turns of the node that fills it. */
const BATCH_BYTES = 2 ** 17;

/** The threads' lists take no more of the kernel's memory than this, which would otherwise be the graph's. */
const MAX_LIST_BYTES = 256 * MIB;

export class GraphMemory {
  readonly kernel: GraphKernel;
  readonly rules: CompiledRules;
  /** The address of the struct. */
  readonly graph: number;
  /** Where the memory for nodes and runs may begin. */
  base: number;
  keptBytes = 0;
  readonly #struct: Struct<typeof Graph>;
  /** Where the scratch memory of the workers begins. */
  readonly #workersScratch: number;

  private constructor(kernel: GraphKernel, rules: CompiledRules, threads: number) {
    this.kernel = kernel;
    this.rules = rules;
    rules.unit.tables.upload(kernel);
    this.#struct = kernel.allocateStruct(Graph);
    this.graph = this.#struct.address;
    const statesOffset = 64 * Math.ceil((BATCH_BYTES + MAX_TURNS * (4 * rules.width + 12)) / 64);
    const scratchBytes = 64 * Math.ceil((statesOffset + rules.listBytes) / 64);
    const reached = kernel.allocate(MAX_LEVEL + 2);
    const nextScratch = kernel.allocate(threads * scratchBytes);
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

  /** Keeps the memory before an address, by making later graphs begin after it. */
  keepUpTo(address: number): void {
    this.keptBytes = address - this.base;
    this.base = 64 * Math.ceil(address / 64);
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

  get(field: keyof typeof Graph.words): number {
    return this.#struct.get(field);
  }

  set(fields: Partial<Fields<typeof Graph>>): void {
    this.#struct.set(fields);
  }
}
