// Solves the tiers of one game after another: a first pass forwards, and then ply by ply backwards.
import { explained } from '../../compile/move-generator.ts';
import { utility16Of, valueOfUtility16 } from '../../core/ordering.ts';
import type { Tier, TierValues } from '../../core/space.ts';
import { makeValue } from '../../core/value.ts';
import * as layout from '../../generated/material-layout.ts';
import { RankedIndex } from '../../spaces/material/ranked-index.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import type { Solver, Task } from '../engine.ts';
import { indexedTier, MAX_SIZE, staysInKernel } from './fit.ts';
import { MaterialMemory } from './memory.ts';
import { INDEXES_PER_WORD, TierLayout, type IndexedTier } from './tier-layout.ts';
import { prepareUnmoves } from './unmoves.ts';

const SIZE_WORTH_THREADS = 2 ** 18;
/** For each thread, the indexes that are opened and the words of marks that are gone through between two ticks. */
const PER_TICK = { indexes: 2 ** 19, words: 2 ** 22 / INDEXES_PER_WORD };
/** The share of the time that goes into the first pass. */
const OPENING_SHARE = 0.5;
/** The plies are not known beforehand. Half of their time is taken to be over after so many. */
const TYPICAL_PLIES = 16;

/** Returns the kernel's fault, or 0. */
async function runPasses(tier: TierLayout, tick: Task<unknown>['tick']): Promise<number> {
  const { kernel, tier: struct } = tier.memory;
  const { pool } = kernel;
  const { size } = tier.own.index;
  const isSound = (): boolean => struct.get('fault') === 0;
  if (size >= SIZE_WORTH_THREADS) pool.startWorkers();
  for (let begin = 0, step = PER_TICK.indexes * pool.size; begin < size && isSound(); begin += step) {
    await tick((OPENING_SHARE * begin) / size);
    pool.run('openPositions', begin, Math.min(size, begin + step), struct.address);
  }
  if (!isSound() || struct.get('patternCount') === 0) return struct.get('fault');
  if (!prepareUnmoves(tier)) return layout.TOO_MANY_PATTERNS;
  const isOver = (ply: number): boolean =>
    tier.decided().every((utility) => valueOfUtility16(utility).plies! < ply);
  for (let ply = 0; isSound() && !isOver(ply); ply++) {
    async function pass(name: 'unmoveDecided' | 'recountDue', argument: number): Promise<void> {
      for (let begin = 0, step = PER_TICK.words * pool.size; begin < tier.markWords; begin += step) {
        await tick(1 - ((1 - OPENING_SHARE) * TYPICAL_PLIES) / (TYPICAL_PLIES + ply));
        pool.run(name, begin, Math.min(tier.markWords, begin + step), struct.address, argument);
      }
    }
    for (const outcome of ['loss', 'win'] as const) {
      const [symbol] = new Uint16Array(
        kernel.buffer,
        struct.get('symbolOf') + 2 * utility16Of(makeValue(outcome, ply)),
        1,
      );
      if (symbol === 0) continue;
      await pass('unmoveDecided', symbol);
      if (outcome === 'win') await pass('recountDue', ply);
    }
  }
  return struct.get('fault');
}

export class MaterialSolver implements Solver {
  readonly #threads: Threads;
  #memory: MaterialMemory | undefined;

  constructor(threads: Threads) {
    this.#threads = threads;
  }

  async solve<P>(task: Task<P>): Promise<TierValues | undefined> {
    const own = indexedTier(task.tier as Tier)!;
    const below = new Map(
      task.tier.dependencies().map((one) => [indexedTier(one as Tier)!, task.valuesOf(one)]),
    );
    if ([...below.values()].some(({ symbols }) => symbols.BYTES_PER_ELEMENT > 2)) return undefined;
    try {
      const values = await this.#solve(own, below, task as Task<unknown>);
      if (!values) return undefined;
      if (!staysInKernel(task.tier as Tier)) return { ...values, symbols: values.symbols.slice() };
      this.close();
      return values;
    } catch (error) {
      throw explained(error);
    }
  }

  async #solve(
    own: IndexedTier,
    below: Map<IndexedTier, TierValues>,
    task: Task<unknown>,
  ): Promise<TierValues | undefined> {
    const { source } = own.plan;
    if (this.#memory?.source !== source) {
      this.close();
      this.#memory = await MaterialMemory.open(source, this.#threads);
    }
    const { spareBytes = Infinity } = task;
    // Symbols of two bytes are tried only once those of one have run out.
    for (const shift of 2 * own.index.size <= spareBytes ? [0, 1] : [0]) {
      const tier = new TierLayout(this.#memory, own, below, shift);
      const fault = await runPasses(tier, task.tick);
      if (fault === layout.NOT_INDEXED && own.plan.leadClasses) return this.#solveWithEveryLead(own, task);
      if (fault !== layout.TOO_MANY_VALUES) return fault === 0 ? tier.values() : undefined;
    }
    return undefined;
  }

  /** For a tier from which a move leads to a class that it leaves out. Its values are picked from those of all classes. */
  async #solveWithEveryLead(
    { plan, index }: IndexedTier,
    task: Task<unknown>,
  ): Promise<TierValues | undefined> {
    const wider = { ...plan, leadClasses: undefined };
    const whole = new RankedIndex(wider);
    const spareBytes = (task.spareBytes ?? Infinity) - (whole.size - index.size);
    if (spareBytes < 0 || whole.size > MAX_SIZE) return undefined;
    const values = await this.#solve({ plan: wider, index: whole }, new Map(), { ...task, spareBytes });
    index.parts.forEach(({ offset, row: { size } }, part) =>
      index.classes.forEach(({ number }, place) => {
        const begin = whole.parts[part].offset + number * size;
        values?.symbols.copyWithin(offset + place * size, begin, begin + size);
      }),
    );
    return values && { ...values, symbols: values.symbols.subarray(0, index.size) };
  }

  close(): void {
    this.#memory?.kernel.pool.close();
    this.#memory = undefined;
  }
}
