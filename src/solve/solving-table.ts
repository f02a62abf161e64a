import { InputError, RetrosolveError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import {
  inSolvingOrder,
  tiersOf,
  type Section,
  type Space,
  type Tier,
  type TierReader,
  type TierValues,
} from '../core/space.ts';
import type { Store } from '../core/store.ts';
import { DEFAULT_MEMORY, makeTick, type Supervision } from '../core/supervision.ts';
import type { LoadedTable, Reachable, Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';
import type { ExploreOptions } from '../engines/general/explore.ts';
import { formatBytes, quoted } from '../text/words.ts';
import type { Threads } from '../wasm/thread-pool.ts';
import { candidatesFor } from './choose.ts';
import {
  diskBytesOf,
  hasShards,
  isSoonerAlone,
  obstacleTo,
  scheduleOf,
  streamingRoom,
  type Need,
  type Schedule,
} from './plan.ts';
import { run, secondsOf, taskFor, type Solvers } from './run.ts';
import { shareShards, type DealtTier } from './shards.ts';
import { TierCache } from './tier-cache.ts';

/** What solving would take. Times and memory are estimates, and positions are counted as a table indexes them. */
export interface Plan {
  /** The tiers to solve, in order. */
  readonly tiers: readonly {
    readonly name: string;
    readonly positions: number;
    /** Null if none can hold the tier. */
    readonly engine: string | null;
    /** The memory in use while it is solved. */
    readonly bytes: number;
    /** Of one processor. */
    readonly seconds: number;
    /** The most positions in a shard, if it is solved in shards on the disk. */
    readonly shardSize?: number;
  }[];
  /** The most memory in use at any time. */
  readonly bytes: number;
  readonly seconds: number;
  /** The most that it adds to the disk at any time, where it saves. */
  readonly diskBytes?: number;
  /** Why the solve would be refused, if it would be. */
  readonly obstacle: string | null;
  /** The positions are found by exploring, and have not been. The figures come from a sample, and are likely too low. */
  readonly isGuess?: true;
}

export interface SolveOptions extends ExploreOptions {
  /** The engine to prefer wherever it applies. By default, the cheapest for each tier. */
  readonly engine?: string;
  readonly threads?: Threads;
  /** In bytes. A tier that needs more is solved in shards on the disk, or else the solve is refused before it begins. */
  readonly maxMemory?: number;
  /** Solves every tier of more positions in shards of at most so many, where an engine and the store can. */
  readonly shardSize?: number;
  /** Runs the garbage collector. It is called only where released tiers would otherwise break `maxMemory`. */
  readonly collect?: () => void;
  /** Where tiers are looked for, and kept once solved. */
  readonly store?: Store;
  /**
   * Whether tiers that are not stored stay in memory for later questions, as far as `maxMemory` allows. By default
   * they do. Otherwise a tier is released as soon as the solve has no more use for it.
   */
  readonly retain?: boolean;
  /** Hears of a stored tier that is damaged or missing, and of one that cannot be saved. The answer is unharmed. */
  readonly onWarning?: (message: string) => void;
  /** Hears of each solve before it begins. */
  readonly onPlan?: (plan: Plan) => void;
}

/** What is larger than this share of the memory, or than this size, is not held whole if it can be read in parts. */
const [HELD_SHARE, MAX_HELD_SIZE] = [16, 2 ** 28];
/** A smaller solve is not worth asking the disk about. */
const DISK_BYTES_WORTH_ASKING = 2 ** 24;

/** A table that reads each tier from the store, or else solves it, when it is first needed. */
export class SolvingTable<P> implements Table<P> {
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly #options: SolveOptions;
  readonly #solvers: Solvers | undefined;
  readonly maxMemory: number;
  readonly #cache: TierCache<P>;
  /** Of all the tiers. */
  #size: number | undefined;
  /** Solves take turns, so that none repeats another's work or takes its memory. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(game: Game<P>, space: Space<P>, options: SolveOptions, solvers?: Solvers) {
    this.game = game;
    this.space = space;
    this.#options = options;
    this.#solvers = solvers;
    this.maxMemory = options.maxMemory ?? DEFAULT_MEMORY;
    this.#cache = new TierCache(options.store?.open(game), options.onWarning);
  }

  #tierOf(position: P): Tier<P> {
    const tier = this.space.tierOf(position);
    if (tier) return tier;
    const text = quoted(this.game.notation.format(position));
    throw new InputError('bad-position', `the table of ${this.game.title} does not cover ${text}.`);
  }

  #valueAt({ palette, symbols }: TierValues, index: number, position: P): Value {
    const value = palette[symbols[index]];
    if (value) return value;
    const text = quoted(this.game.notation.format(position));
    throw new InputError('bad-position', `${text} is not a position of ${this.game.title}.`);
  }

  async value(position: P): Promise<Value> {
    const evident = this.space.evident?.(position);
    if (evident) return evident;
    if (this.space.prepare) await this.space.prepare(position);
    const tier =
      this.space.tierOf(position) ?? (await this.space.extend?.(position)) ?? this.#tierOf(position);
    const held = this.#cache.inMemory.get(tier);
    if (held) return this.#valueAt(held, tier.indexOf(position), position);
    const read = (): Promise<Value | undefined> =>
      this.#cache.read(tier, (file) => file.value(tier.indexOf(position)));
    const stored =
      (await read()) ?? (this.#staysOnDisk(tier) ? await this.provide([tier], []).then(read) : undefined);
    return (
      stored ?? this.#valueAt((await this.provide([], [tier])).get(tier)!, tier.indexOf(position), position)
    );
  }

  /** Whether a tier is read from the disk even when it has just been solved. */
  #staysOnDisk({ size }: Tier<P>): boolean {
    return this.#cache.disk !== undefined && size > this.#mostHeld;
  }

  get #mostHeld(): number {
    return Math.min(this.maxMemory / HELD_SHARE, MAX_HELD_SIZE);
  }

  async reader(tier: Tier<P>): Promise<TierReader | undefined> {
    this.#size ??= tiersOf(this.space).reduce((sum, { size }) => sum + size, 0);
    if (this.#size <= this.#mostHeld || this.#cache.inMemory.has(tier)) return undefined;
    await this.space.prepare?.();
    const open = (): Promise<TierReader | undefined> =>
      this.#cache.read(tier, (file) => file.check().then(() => file.reader?.()));
    return (await open()) ?? (this.#cache.disk && this.provide([tier], []).then(open));
  }

  async tierValues(tier: Tier<P>): Promise<TierValues> {
    if (this.space.prepare) await this.space.prepare();
    return this.#cache.inMemory.get(tier) ?? (await this.provide([], [tier])).get(tier)!;
  }

  async load(tiers: readonly Tier<P>[] = tiersOf(this.space)): Promise<LoadedTable<P>> {
    await this.space.prepare?.();
    const loaded = await this.provide(tiers, inSolvingOrder(tiers));
    const tierValues = (tier: Tier<P>): TierValues => {
      const values = loaded.get(tier);
      if (!values) throw new RetrosolveError('not-loaded', `tier ${tier.name} was not loaded.`);
      return values;
    };
    const value = (position: P): Value => {
      const evident = this.space.evident?.(position);
      if (evident) return evident;
      const tier = this.#tierOf(position);
      return this.#valueAt(tierValues(tier), tier.indexOf(position), position);
    };
    return { game: this.game, space: this.space, tierValues, value };
  }

  async reachable(supervision: Supervision): Promise<Reachable<P> | undefined> {
    if (this.space.coverage)
      return (await import('../engines/compiled/engine.ts')).reachableIn(this.space, supervision);
    return (await import('./reachable.ts')).reachableByEngine(this.game, supervision, this.maxMemory);
  }

  async markStuck(section: Section<P>): Promise<Uint8Array | undefined> {
    return (await candidatesFor(this.game, section.tier))
      .find(({ engine }) => !engine.streams)
      ?.engine.markStuck?.(section);
  }

  /** Tests the checksums of those of these tiers that are stored. One that fails counts as unsolved. */
  async check(tiers: readonly Tier<P>[]): Promise<void> {
    const report = makeTick(this.#options);
    for (const [done, tier] of tiers.entries()) {
      const tick = (fraction: number): Promise<void> =>
        report(`checking ${tier.name}`, (done + fraction) / tiers.length);
      await this.#cache.read(tier, (stored) => stored.check(tick));
    }
  }

  /** The tier, if there is one and it cannot be read from the store. */
  async notStored(tier: Tier<P> | undefined): Promise<Tier<P>[]> {
    return tier && !(await this.#cache.find(tier)) ? [tier] : [];
  }

  /** The tier of the start, if it is to stay in memory after a solve. */
  async keptAtStart(): Promise<Tier<P>[]> {
    return (await this.notStored(this.space.tierOf(this.game.start))).filter(
      (tier) => !this.#staysOnDisk(tier),
    );
  }

  #obstacleTo(schedule: Schedule<P>): InputError | undefined {
    const [{ disk }, bytes] = [this.#cache, diskBytesOf(schedule)];
    const obstacle = obstacleTo(this.game, schedule, this.maxMemory);
    if (obstacle || !disk || bytes < DISK_BYTES_WORTH_ASKING || bytes <= disk.freeBytes()) return obstacle;
    const cause = `It needs about ${formatBytes(bytes)} of disk, and ${disk.place} has ${formatBytes(disk.freeBytes())} free`;
    return new InputError('too-large', `${this.game.title} is too large to store. ${cause}.`);
  }

  /** Opens a tier for jobs that come from elsewhere. Its dependencies are stored. Undefined if no engine can cut it up. */
  async share(tier: Tier<P>, shardSize: number): Promise<DealtTier | undefined> {
    const { threads = { count: 1 } } = this.#options;
    const candidates = await candidatesFor(this.game, tier, undefined, { bytes: Infinity, shardSize });
    const { engine, estimate } = candidates.find((one) => one.estimate.shardSize === shardSize) ?? {};
    if (!engine || !estimate) return undefined;
    const count = [threads.count, 1].find((one) => estimate.bytes <= streamingRoom(this.maxMemory, one));
    if (count === undefined) {
      const cause = `need more than the limit of ${formatBytes(this.maxMemory)}. Give the command a --max-memory no larger than the workers'`;
      throw new InputError('too-large', `the shards of tier ${tier.name} of ${this.game.title} ${cause}.`);
    }
    await this.provide(tier.dependencies(), []);
    const [report, cache] = [makeTick(this.#options), this.#cache];
    const task = taskFor({ game: this.game, space: this.space, cache }, tier, (fraction) =>
      report(tier.name, fraction),
    );
    return shareShards(await engine.open({ ...threads, count }), task, shardSize, cache);
  }

  /** What `provide` would do. */
  async plan(wanted: readonly Tier<P>[], kept: readonly Tier<P>[]): Promise<Plan> {
    return this.#describe(await this.#schedule(wanted, kept));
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
    const cache = this.#cache;
    const context = {
      game: this.game,
      space: this.space,
      cache,
      solvers: this.#solvers,
      signal,
      onProgress,
      collect,
      guard,
      maxMemory: this.maxMemory,
    };
    let isManifestDue = wanted.length > 0;
    try {
      for (let isDone = false; !isDone;) {
        signal?.throwIfAborted();
        const schedule = await this.#schedule(wanted, kept);
        const obstacle = this.#obstacleTo(schedule);
        if (obstacle) throw obstacle;
        if (schedule.steps.length > 0) await this.space.prepare?.();
        if (schedule.steps.length > 0) onPlan?.(this.#describe(schedule));
        isManifestDue ||= schedule.steps.length > 0;
        isDone = await run(schedule, kept, { ...context, threads: { ...threads, count: schedule.threads } });
      }
    } finally {
      if (isManifestDue) await cache.saveManifest();
    }
    return new Map(kept.map((tier) => [tier, cache.inMemory.get(tier)!]));
  }

  /** Those of these tiers that are not at hand, and whatever else must be solved for them, in order. */
  async #unsolved(tiers: readonly Tier<P>[]): Promise<Tier<P>[]> {
    const cache = this.#cache;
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
    return !this.#obstacleTo(alone) && isSoonerAlone(alone, schedule) ? alone : schedule;
  }

  async #scheduleFor(
    threads: number,
    wanted: readonly Tier<P>[],
    kept: readonly Tier<P>[],
  ): Promise<Schedule<P>> {
    const { engine, shardSize, retain = true } = this.#options;
    const cache = this.#cache;
    const sharding = cache.disk && { bytes: streamingRoom(this.maxMemory, threads), shardSize };
    const needs: Need<P>[] = [];
    for (const tier of await this.#unsolved([...wanted, ...kept]))
      needs.push({ tier, candidates: await candidatesFor(this.game, tier, engine, sharding) });
    return scheduleOf(needs, {
      maxMemory: this.maxMemory - cache.pinnedBytes,
      held: [...cache.inMemory.keys()],
      kept: new Set(kept),
      retain,
      saves: cache.offloads,
      threads,
      hasDisk: cache.disk !== undefined,
      isStored: (tier) => cache.offloads || cache.isStored(tier),
    });
  }

  #describe(schedule: Schedule<P>): Plan {
    const tiers = schedule.steps.map((step) => ({
      name: step.tier.name,
      positions: step.tier.size,
      engine: step.candidates.at(0)?.engine.name ?? null,
      bytes: Math.round(step.bytes),
      seconds: secondsOf(step, this.#cache.offloads),
      ...(step.candidates.at(0)?.estimate.shardSize && { shardSize: step.candidates[0].estimate.shardSize }),
    }));
    return {
      tiers,
      bytes: Math.round(schedule.bytes),
      seconds: tiers.reduce((sum, { seconds }) => sum + seconds, 0),
      ...(this.#cache.offloads && { diskBytes: Math.round(diskBytesOf(schedule)) }),
      obstacle: this.#obstacleTo(schedule)?.message ?? null,
    };
  }
}
