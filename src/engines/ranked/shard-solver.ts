// Solves a tier with one shard at a time in memory. A job is a shard and a round. It reads only what the jobs of earlier
// rounds wrote, so the jobs of one round can run anywhere and in any order, and can be repeated.
//
//     SIZE-SHARD-ROUND.symbols, .marks    the shard after the round
//                     .frontier           the positions that the round decided there. The ledger has their number.
//     SIZE-SHARD-ITERATION.resets         the shard's reset values after an iteration, as reset-values.ts explains
//
// Every stage of the tier counts as a round here, including those that open the shards and compare their reset values.
import type { TierReader } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import type { ShardedTier } from '../engine.ts';
import { Ledger } from '../ledger.ts';
import { readerOfShards } from '../range-reader.ts';
import type { Round } from './palette.ts';
import { isCyclic, shardsOf, type Shard } from './shards.ts';
import type { MemoryRange, Resident, Stage, TierSolver } from './tier-solver.ts';

/** A round follows a frontier that is at most three rounds old, so older ones are removed. */
const FRONTIERS_KEPT = 4;

const jobOf = (shard: number, round: number): string => `${shard}-${round}`;
const fileOf = (shard: number, round: number, kind: string): string => `${jobOf(shard, round)}.${kind}`;

export class ShardSolver implements ShardedTier {
  readonly shards: number;
  readonly #solver: TierSolver;
  readonly #shards: readonly Shard[];
  readonly #ledger: Ledger;
  readonly #tick: (fraction: number) => Promise<void>;
  /** Where the memory of a job begins. */
  readonly #base: number;
  readonly #stages: Generator<Stage, boolean, number>;
  /** For each number of finished rounds, the stage that comes next. */
  readonly #after: IteratorResult<Stage, boolean>[];
  /** The first index of each shard. */
  readonly #starts: readonly number[];
  /** Room for the reset values of one shard. */
  readonly #resetValues: Uint8Array;

  constructor(
    solver: TierSolver,
    scratch: Scratch,
    shardSize: number,
    tick: (fraction: number) => Promise<void>,
  ) {
    this.#solver = solver;
    this.#ledger = Ledger.ofTier(scratch, solver.tier, shardSize);
    this.#tick = tick;
    this.#shards = shardsOf(solver.tier, shardSize);
    this.shards = this.#shards.length;
    this.#base = solver.kernel.allocate(0);
    this.#stages = solver.stages();
    this.#after = [this.#stages.next()];
    this.#starts = this.#shards.map(
      ({ part, firstRow }) => part.offset + firstRow * part.arrangements.inner.size,
    );
    const lengths = this.#shards.map(({ part, rows }) => rows * part.arrangements.inner.size);
    this.#resetValues = new Uint8Array(solver.iterates ? lengths.reduce((a, b) => Math.max(a, b)) : 0);
  }

  #next(history: readonly number[]): IteratorResult<Stage, boolean> {
    while (this.#after.length <= history.length)
      this.#after.push(this.#stages.next(history[this.#after.length - 1]));
    return this.#after[history.length];
  }

  isOver(history: readonly number[]): boolean {
    return this.#next(history).done === true;
  }

  async #load(range: MemoryRange, shard: number, round: number, kind: string): Promise<void> {
    await this.#ledger.read(fileOf(shard, round, kind), this.#solver.view(range));
  }

  #loadResetValues(shard: number, iteration: number, length: number): Promise<Uint8Array> {
    return this.#ledger.read(fileOf(shard, iteration, 'resets'), this.#resetValues.subarray(0, length));
  }

  async #open(number: number, shard: Resident, { iteration, progress }: Stage): Promise<number> {
    const { resetValues, tier } = this.#solver;
    const reader =
      resetValues &&
      readerOfShards({ palette: resetValues.palette, size: tier.size }, this.#starts, (other, length) =>
        this.#loadResetValues(other, iteration - 1, length),
      );
    await this.#solver.open(shard, reader, (fraction) =>
      this.#tick(progress((number + fraction) / this.shards)),
    );
    return 0;
  }

  async #compare(
    number: number,
    { symbols }: Resident,
    { iteration }: Stage,
    round: number,
  ): Promise<number> {
    const solver = this.#solver;
    await this.#load(symbols, number, round - 1, 'symbols');
    const resetValues =
      iteration > 0
        ? await this.#loadResetValues(number, iteration - 1, symbols.bytes)
        : this.#resetValues.subarray(0, symbols.bytes).fill(0);
    const changes = solver.resetValues!.update(
      resetValues,
      solver.view(symbols),
      solver.working.palette,
      iteration,
    );
    await this.#ledger.write(fileOf(number, iteration, 'resets'), resetValues);
    return changes;
  }

  async #decide(number: number, shard: Resident, round: Round, progress: number): Promise<number> {
    const solver = this.#solver;
    const pause = (): Promise<void> => this.#tick(progress);
    for (const [other, source] of round.source ? this.#shards.entries() : []) {
      if (!solver.leadsInto(shard, source)) continue;
      const [decided] = await this.#ledger.entryOf(jobOf(other, round.source!), 1);
      if (decided === 0) continue;
      const frontier = solver.allocateBitmap(source);
      await this.#load(frontier, other, round.source!, 'frontier');
      await solver.receive(shard, source, solver.describe(source), frontier, pause);
      solver.kernel.release(frontier.address);
    }
    for (const kind of ['symbols', 'marks'] as const)
      await this.#load(shard[kind], number, round.number - 1, kind);
    const frontier = solver.fill(solver.allocateBitmap(shard));
    const count = await solver.decide(shard, round, frontier, pause);
    if (count > 0) await this.#ledger.write(fileOf(number, round.number, 'frontier'), solver.view(frontier));
    return count;
  }

  async work(number: number, history: readonly number[]): Promise<number> {
    const round = history.length;
    const stage = this.#next(history).value as Stage;
    const [count] = await this.#ledger.once(
      jobOf(number, round),
      1,
      async () => [await this.#work(number, round, stage)],
      () => this.#clearInput(number, round, stage),
    );
    return count;
  }

  /** The files that carry a shard from one round to the next. */
  get #kinds(): readonly ('symbols' | 'marks')[] {
    return isCyclic(this.#solver.tier) ? ['symbols', 'marks'] : ['symbols'];
  }

  async #work(number: number, round: number, stage: Stage): Promise<number> {
    const solver = this.#solver;
    solver.kernel.release(this.#base);
    const shard = solver.place(this.#shards[number], stage.iteration);
    const count =
      stage.kind === 'decide'
        ? await this.#decide(number, shard, stage.round, stage.progress(0))
        : await (stage.kind === 'open'
            ? this.#open(number, shard, stage)
            : this.#compare(number, shard, stage, round));
    for (const kind of this.#kinds)
      await this.#ledger.write(fileOf(number, round, kind), solver.view(shard[kind]));
    return count;
  }

  async #clearInput(number: number, round: number, stage: Stage): Promise<void> {
    for (const kind of this.#kinds) await this.#ledger.remove(fileOf(number, round - 1, kind));
    await this.#ledger.remove(fileOf(number, round - FRONTIERS_KEPT, 'frontier'));
    if (stage.kind === 'compare') await this.#ledger.remove(fileOf(number, stage.iteration - 1, 'resets'));
  }

  result(history: readonly number[]): TierReader | undefined {
    if (!this.#next(history).value) return undefined;
    const { tier, palette, kernel } = this.#solver;
    return readerOfShards({ palette, size: tier.size }, this.#starts, async (number, length) => {
      kernel.release(this.#base);
      const region = this.#solver.allocate(length);
      await this.#load(region, number, history.length - 1, 'symbols');
      return this.#solver.view(region);
    });
  }
}
