// A tier of which one shard at a time is in memory. A job is a shard and a round. It reads what the jobs of earlier
// rounds left in the scratch files, so the jobs of one round can run anywhere and in any order, and can be repeated.
//
//     SIZE-SHARD-ROUND.codes, .marks   the shard after the round
//                     .frontier        the positions that the round decided there
//                     .count           how many those are. It is written last, and says that the job is done.
//     SIZE-SHARD-PASS.worths           the shard after a pass, as passes.ts explains
//
// Here the opening of a pass and its comparison count as rounds too.
import type { TierReader } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import type { ShardedTier } from '../engine.ts';
import { lostScratch, readerOfShards, unlessDone } from '../shard-jobs.ts';
import type { Round } from './codes.ts';
import { isCyclic, shardsOf, type Shard } from './shards.ts';
import type { MemoryRange, Resident, Stage, TierSolver } from './tier-solver.ts';

/** A round's source is at most three rounds before it. */
const FRONTIERS_KEPT = 4;

export class ShardSolver implements ShardedTier {
  readonly shards: number;
  readonly #solver: TierSolver;
  readonly #shards: readonly Shard[];
  readonly #scratch: Scratch;
  readonly #shardSize: number;
  readonly #tick: (fraction: number) => Promise<void>;
  /** Where the memory of a job begins. */
  readonly #base: number;
  readonly #stages: Generator<Stage, boolean, number>;
  /** What follows each length of history. */
  readonly #after: IteratorResult<Stage, boolean>[];
  /** The first index of each shard. */
  readonly #starts: readonly number[];
  /** Room for the worths of one shard. */
  readonly #worths: Uint8Array;

  constructor(
    solver: TierSolver,
    scratch: Scratch,
    shardSize: number,
    tick: (fraction: number) => Promise<void>,
  ) {
    [this.#solver, this.#scratch, this.#shardSize, this.#tick] = [solver, scratch, shardSize, tick];
    this.#shards = shardsOf(solver.tier, shardSize);
    this.shards = this.#shards.length;
    this.#base = solver.kernel.allocate(0);
    this.#stages = solver.stages();
    this.#after = [this.#stages.next()];
    this.#starts = this.#shards.map(
      ({ part, firstRow }) => part.offset + firstRow * part.arrangements.inner.size,
    );
    const lengths = this.#shards.map(({ part, rows }) => rows * part.arrangements.inner.size);
    this.#worths = new Uint8Array(solver.hasPasses ? lengths.reduce((a, b) => Math.max(a, b)) : 0);
  }

  #next(history: readonly number[]): IteratorResult<Stage, boolean> {
    while (this.#after.length <= history.length)
      this.#after.push(this.#stages.next(history[this.#after.length - 1]));
    return this.#after[history.length];
  }

  isOver(history: readonly number[]): boolean {
    return this.#next(history).done === true;
  }

  #name(shard: number, round: number, kind: string): string {
    return `${this.#shardSize}-${shard}-${round}.${kind}`;
  }

  async #load(region: MemoryRange, shard: number, round: number, kind: string): Promise<void> {
    if (await this.#scratch.read(this.#name(shard, round, kind), this.#solver.view(region))) return;
    throw lostScratch(this.#solver.tier.name);
  }

  async #loadWorths(shard: number, pass: number, length: number): Promise<Uint8Array> {
    const worths = this.#worths.subarray(0, length);
    if (await this.#scratch.read(this.#name(shard, pass, 'worths'), worths)) return worths;
    throw lostScratch(this.#solver.tier.name);
  }

  async #open(number: number, shard: Resident, { pass, progress }: Stage): Promise<number> {
    const { worths, tier } = this.#solver;
    const reader =
      worths &&
      readerOfShards({ palette: worths.palette, size: tier.size }, this.#starts, (other, length) =>
        this.#loadWorths(other, pass - 1, length),
      );
    await this.#solver.open(shard, reader, (fraction) =>
      this.#tick(progress((number + fraction) / this.shards)),
    );
    return 0;
  }

  async #compare(number: number, { codes }: Resident, { pass }: Stage, round: number): Promise<number> {
    const solver = this.#solver;
    await this.#load(codes, number, round - 1, 'codes');
    const worths =
      pass > 0
        ? await this.#loadWorths(number, pass - 1, codes.bytes)
        : this.#worths.subarray(0, codes.bytes).fill(0);
    const changes = solver.worths!.update(worths, solver.view(codes), solver.codes.palette, pass);
    await this.#scratch.write(this.#name(number, pass, 'worths'), worths);
    return changes;
  }

  async #decide(number: number, shard: Resident, round: Round, progress: number): Promise<number> {
    const solver = this.#solver;
    const pause = (): Promise<void> => this.#tick(progress);
    for (const [other, source] of round.source ? this.#shards.entries() : []) {
      if (!solver.leadsInto(shard, source) || (await this.#countOf(other, round.source!)) === 0) continue;
      const frontier = solver.allocateBitmap(source);
      await this.#load(frontier, other, round.source!, 'frontier');
      await solver.receive(shard, source, solver.describe(source), frontier, pause);
      solver.kernel.release(frontier.address);
    }
    for (const kind of ['codes', 'marks'] as const)
      await this.#load(shard[kind], number, round.number - 1, kind);
    const frontier = solver.fill(solver.allocateBitmap(shard));
    const count = await solver.decide(shard, round, frontier, pause);
    if (count > 0)
      await this.#scratch.write(this.#name(number, round.number, 'frontier'), solver.view(frontier));
    return count;
  }

  async #countOf(shard: number, round: number): Promise<number | undefined> {
    const count = new Float64Array(1);
    return (await this.#scratch.read(this.#name(shard, round, 'count'), new Uint8Array(count.buffer)))
      ? count[0]
      : undefined;
  }

  work(number: number, history: readonly number[]): Promise<number> {
    return unlessDone(
      () => this.#countOf(number, history.length),
      () => this.#work(number, history),
    );
  }

  async #work(number: number, history: readonly number[]): Promise<number> {
    const [solver, scratch, round] = [this.#solver, this.#scratch, history.length];
    solver.kernel.release(this.#base);
    const stage = this.#next(history).value as Stage;
    const shard = solver.place(this.#shards[number], stage.pass);
    const count =
      stage.kind === 'decide'
        ? await this.#decide(number, shard, stage.round, stage.progress(0))
        : await (stage.kind === 'open'
            ? this.#open(number, shard, stage)
            : this.#compare(number, shard, stage, round));
    const kinds = isCyclic(solver.tier) ? (['codes', 'marks'] as const) : (['codes'] as const);
    for (const kind of kinds) await scratch.write(this.#name(number, round, kind), solver.view(shard[kind]));
    await scratch.write(this.#name(number, round, 'count'), new Uint8Array(Float64Array.of(count).buffer));
    for (const kind of kinds) await scratch.remove(this.#name(number, round - 1, kind));
    await scratch.remove(this.#name(number, round - FRONTIERS_KEPT, 'frontier'));
    if (stage.kind === 'compare') await scratch.remove(this.#name(number, stage.pass - 1, 'worths'));
    return count;
  }

  result(history: readonly number[]): TierReader | undefined {
    if (!this.#next(history).value) return undefined;
    const { tier, palette, kernel } = this.#solver;
    return readerOfShards({ palette, size: tier.size }, this.#starts, async (number, length) => {
      kernel.release(this.#base);
      const region = this.#solver.allocate(length);
      await this.#load(region, number, history.length - 1, 'codes');
      return this.#solver.view(region);
    });
  }
}
