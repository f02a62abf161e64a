// Solves the tiers of one game after another, in one kernel.
import { explained } from '../../compile/move-generator.ts';
import type { Tier, TierValues } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import * as layout from '../../generated/material-layout.ts';
import type { KnownProgram } from '../../program/source.ts';
import { RankedIndex } from '../../spaces/material/ranked-index.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import type { ShardedTier, Solver, Task } from '../engine.ts';
import { indexedTier, MAX_SIZE, staysInKernel } from './fit.ts';
import { needsFloors } from './held-range.ts';
import { solveWhole, type WholeTier } from './in-memory.ts';
import { MaterialMemory } from './memory.ts';

export class MaterialSolver implements Solver {
  readonly #threads: Threads;
  #memory: MaterialMemory | undefined;

  constructor(threads: Threads) {
    this.#threads = threads;
  }

  async #memoryFor(source: KnownProgram): Promise<MaterialMemory> {
    if (this.#memory?.source !== source) this.close();
    return (this.#memory ??= await MaterialMemory.open(source, this.#threads));
  }

  async solve<P>(task: Task<P>): Promise<TierValues | undefined> {
    const { quietLimit, tick, spareBytes = Infinity } = task;
    const own = indexedTier(task.tier as Tier)!;
    const below = new Map(
      task.tier.dependencies().map((one) => [indexedTier(one as Tier)!, task.valuesOf(one)]),
    );
    if ([...below.values()].some(({ symbols }) => symbols.BYTES_PER_ELEMENT > 2)) return undefined;
    try {
      const values = await this.#solve({ own, below, quietLimit, tick }, spareBytes);
      if (!values) return undefined;
      if (!staysInKernel(task.tier as Tier)) return { ...values, symbols: values.symbols.slice() };
      this.close();
      return values;
    } catch (error) {
      throw explained(error);
    }
  }

  async #solve(whole: WholeTier, spareBytes: number): Promise<TierValues | undefined> {
    const { own, below, quietLimit } = whole;
    const memory = await this.#memoryFor(own.plan.source);
    let result = await solveWhole(memory, whole, 0);
    // Symbols of two bytes are tried only once those of one have run out.
    const arrays = needsFloors([own, ...below.keys()], quietLimit) ? 3 : 2;
    if (result === layout.TOO_MANY_VALUES && arrays * own.index.size <= spareBytes)
      result = await solveWhole(memory, whole, 1);
    if (result === layout.NOT_INDEXED && own.plan.leadClasses)
      return this.#solveWithEveryLead(whole, spareBytes);
    return typeof result === 'number' ? undefined : result;
  }

  /** For a tier from which a move leads to a class that it leaves out. Its values are picked from those of all classes. */
  async #solveWithEveryLead(whole: WholeTier, spareBytes: number): Promise<TierValues | undefined> {
    const { index } = whole.own;
    const plan = { ...whole.own.plan, leadClasses: undefined };
    const wider = new RankedIndex(plan);
    const left = spareBytes - (wider.size - index.size);
    if (left < 0 || wider.size > MAX_SIZE) return undefined;
    const values = await this.#solve({ ...whole, own: { plan, index: wider } }, left);
    index.parts.forEach(({ offset, row: { size } }, part) =>
      index.classes.forEach(({ number }, place) => {
        const begin = wider.parts[part].offset + number * size;
        values?.symbols.copyWithin(offset + place * size, begin, begin + size);
      }),
    );
    return values && { ...values, symbols: values.symbols.subarray(0, index.size) };
  }

  async shard<P>(task: Task<P>, scratch: Scratch, shardSize: number): Promise<ShardedTier | undefined> {
    const { shardsOf } = await import('./shards.ts');
    const memory = await this.#memoryFor(indexedTier(task.tier as Tier)!.plan.source);
    return shardsOf(memory, task as Task<unknown>, scratch, shardSize);
  }

  close(): void {
    this.#memory?.kernel.pool.close();
    this.#memory = undefined;
  }
}
