// Makes tiers available: finds which are unsolved, schedules them within the memory, and has them solved.
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { DEFAULT_MEMORY, MemoryBudget } from '../core/memory.ts';
import { inSolvingOrder, type Space, type Tier, type TierValues } from '../core/space.ts';
import { makeTick } from '../core/supervision.ts';
import type { ExploreOptions } from '../engines/space-finder.ts';
import { formatBytes } from '../text/words.ts';
import { candidatesFor } from './choose.ts';
import { obstacleTo, planOf, type Plan, type Setting } from './plan.ts';
import { run, taskFor, type Solvers } from './run.ts';
import { hasShards, isSoonerAlone, scheduleOf, type Need, type Schedule } from './schedule.ts';
import { shareShards, type DealtTier } from './shards.ts';
import type { TierCache } from './tier-cache.ts';

export interface SolveOptions extends ExploreOptions {
  /** The engine to prefer wherever it applies. By default, the cheapest for each tier. */
  readonly engine?: string;
  /** A tier with more positions than this is solved in shards of at most this many, where an engine and the store allow it. */
  readonly shardSize?: number;
  /**
   * Whether tiers that are not stored stay in memory for later questions, as far as `maxMemory` allows. By default
   * they do. Otherwise a tier is released as soon as the solve has no more use for it.
   */
  readonly retain?: boolean;
  /** Called with the plan of each solve, before the solve begins. */
  readonly onPlan?: (plan: Plan) => void;
}

/** This share of the memory limit is set aside for the block indexes of the files that a streaming engine reads. */
const FILE_INDEX_SHARE = 0.03;

export class TierSupply<P> implements Setting<P> {
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly cache: TierCache<P>;
  readonly maxMemory: number;
  readonly #options: SolveOptions;
  readonly #solvers: Solvers | undefined;
  /** Solves run one after another, so that none repeats another's work or takes its memory. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(game: Game<P>, space: Space<P>, cache: TierCache<P>, options: SolveOptions, solvers?: Solvers) {
    this.game = game;
    this.space = space;
    this.cache = cache;
    this.maxMemory = options.maxMemory ?? DEFAULT_MEMORY;
    this.#options = options;
    this.#solvers = solvers;
  }

  get indexBytes(): number {
    return this.space.heldBytes?.() ?? 0;
  }

  /** The memory that an engine which streams may take. */
  #streamingRoom(threads: number): number {
    const budget = new MemoryBudget(this.maxMemory, threads);
    return budget.roomFor('streaming') - budget.storeBytes - FILE_INDEX_SHARE * this.maxMemory;
  }

  /** Opens a tier for a cluster's jobs. Its dependencies must be stored. Undefined if no engine can cut it into shards. */
  async share(tier: Tier<P>, shardSize: number): Promise<DealtTier | undefined> {
    const { threads = { count: 1 } } = this.#options;
    const candidates = await candidatesFor(this.game, tier, undefined, { bytes: Infinity, shardSize });
    const { engine, estimate } = candidates.find((one) => one.estimate.shardSize === shardSize) ?? {};
    if (!engine || !estimate) return undefined;
    const count = [threads.count, 1].find((one) => estimate.bytes <= this.#streamingRoom(one));
    if (count === undefined) {
      const cause = `need more than the limit of ${formatBytes(this.maxMemory)}. Give the command a --max-memory no larger than the workers'`;
      throw new InputError('too-large', `the shards of tier ${tier.name} of ${this.game.title} ${cause}.`);
    }
    await this.provide(tier.dependencies(), []);
    const report = makeTick(this.#options);
    const cache = this.cache;
    const task = taskFor({ game: this.game, space: this.space, cache }, tier, (fraction) =>
      report(tier.name, fraction),
    );
    return shareShards(await engine.open({ ...threads, count }), task, shardSize, cache);
  }

  /** What `provide` would do. */
  async plan(wanted: readonly Tier<P>[], kept: readonly Tier<P>[]): Promise<Plan> {
    return planOf(await this.#schedule(wanted, kept), this);
  }

  /** Solves those of the `wanted` tiers that are unsolved, and brings the `kept` ones into memory. */
  provide(wanted: readonly Tier<P>[], kept: readonly Tier<P>[]): Promise<Map<Tier<P>, TierValues>> {
    const turn = this.#lastTurn.then(() => this.#provide(wanted, kept));
    this.#lastTurn = turn.then(
      () => {},
      () => {},
    );
    return turn;
  }

  async #provide(wanted: readonly Tier<P>[], kept: readonly Tier<P>[]): Promise<Map<Tier<P>, TierValues>> {
    const { threads = { count: 1 }, signal, onProgress, onPlan, collect, guard } = this.#options;
    const cache = this.cache;
    const context = {
      game: this.game,
      space: this.space,
      cache,
      solvers: this.#solvers,
      signal,
      onProgress,
      collect,
      guard,
      maxMemory: this.maxMemory - this.indexBytes,
    };
    let isManifestDue = wanted.length > 0;
    try {
      for (let isDone = false; !isDone;) {
        signal?.throwIfAborted();
        const schedule = await this.#schedule(wanted, kept);
        const obstacle = obstacleTo(schedule, this);
        if (obstacle) throw obstacle;
        if (schedule.steps.length > 0) await this.space.prepare?.();
        if (schedule.steps.length > 0) onPlan?.(planOf(schedule, this));
        isManifestDue ||= schedule.steps.length > 0;
        isDone = await run(schedule, kept, { ...context, threads: { ...threads, count: schedule.threads } });
      }
    } finally {
      if (isManifestDue) await cache.saveManifest();
    }
    return new Map(kept.map((tier) => [tier, cache.inMemory.get(tier)!]));
  }

  /** Those of these tiers that are neither in memory nor stored, with their unsolved dependencies, in solving order. */
  async #unsolved(tiers: readonly Tier<P>[]): Promise<Tier<P>[]> {
    const cache = this.cache;
    const unsolved = new Set<Tier<P>>();
    const pending = [...tiers];
    for (let tier = pending.pop(); tier; tier = pending.pop()) {
      if (unsolved.has(tier) || cache.inMemory.has(tier) || (await cache.find(tier))) continue;
      unsolved.add(tier);
      pending.push(...tier.dependencies());
    }
    return inSolvingOrder(tiers, (tier) => !unsolved.has(tier));
  }

  async #schedule(wanted: readonly Tier<P>[], kept: readonly Tier<P>[]): Promise<Schedule<P>> {
    const schedule = await this.#scheduleFor(this.#options.threads?.count ?? 1, wanted, kept);
    if (schedule.threads === 1 || this.#solvers || !hasShards(schedule)) return schedule;
    const alone = await this.#scheduleFor(1, wanted, kept);
    return !obstacleTo(alone, this) && isSoonerAlone(alone, schedule) ? alone : schedule;
  }

  async #scheduleFor(
    threads: number,
    wanted: readonly Tier<P>[],
    kept: readonly Tier<P>[],
  ): Promise<Schedule<P>> {
    const { engine, shardSize, retain = true } = this.#options;
    const cache = this.cache;
    const sharding = cache.disk && { bytes: this.#streamingRoom(threads), shardSize };
    const needs: Need<P>[] = [];
    for (const tier of await this.#unsolved([...wanted, ...kept]))
      needs.push({ tier, candidates: await candidatesFor(this.game, tier, engine, sharding) });
    return scheduleOf(needs, {
      maxMemory: this.maxMemory - this.indexBytes - cache.pinnedBytes,
      held: [...cache.inMemory.keys()],
      kept: new Set(kept),
      retain,
      saves: cache.offloads,
      threads,
      hasDisk: cache.disk !== undefined,
      isStored: (tier) => cache.offloads || cache.isStored(tier),
    });
  }
}
