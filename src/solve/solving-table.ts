import { InputError, RetrosolveError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import {
  inSolvingOrder,
  tiersOf,
  type Section,
  type Space,
  type Tier,
  type TierValues,
} from '../core/space.ts';
import type { Store } from '../core/store.ts';
import { DEFAULT_MEMORY, makeTick, type Supervision } from '../core/supervision.ts';
import type { LoadedTable, Reachable, Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';
import type { ExploreOptions } from '../engines/general/explore.ts';
import { quoted } from '../text/words.ts';
import type { Threads } from '../wasm/thread-pool.ts';
import { candidatesFor } from './choose.ts';
import { obstacleTo, scheduleOf, type Need, type Schedule } from './plan.ts';
import { run, secondsOf, type Solvers } from './run.ts';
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
  }[];
  /** The most memory in use at any time. */
  readonly bytes: number;
  readonly seconds: number;
  /** Why the solve would be refused, if it would be. */
  readonly obstacle: string | null;
  /** The positions are found by exploring, and have not been. The figures come from a sample, and are likely too low. */
  readonly isGuess?: true;
}

export interface SolveOptions extends ExploreOptions {
  /** The engine to prefer wherever it applies. By default, the cheapest for each tier. */
  readonly engine?: string;
  readonly threads?: Threads;
  /** In bytes. A solve that would need more is refused before it begins. */
  readonly maxMemory?: number;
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

/** A table that reads each tier from the store, or else solves it, when it is first needed. */
export class SolvingTable<P> implements Table<P> {
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly #options: SolveOptions;
  readonly #solvers: Solvers | undefined;
  readonly #maxMemory: number;
  readonly #cache: TierCache<P>;
  /** Solves take turns, so that none repeats another's work or takes its memory. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(game: Game<P>, space: Space<P>, options: SolveOptions, solvers?: Solvers) {
    this.game = game;
    this.space = space;
    this.#options = options;
    this.#solvers = solvers;
    this.#maxMemory = options.maxMemory ?? DEFAULT_MEMORY;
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
    const stored = await this.#cache.read(tier, (file) => file.value(tier.indexOf(position)));
    return (
      stored ?? this.#valueAt((await this.provide([], [tier])).get(tier)!, tier.indexOf(position), position)
    );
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
    return (await import('./reachable.ts')).reachableByEngine(this.game, supervision);
  }

  async markStuck(section: Section<P>): Promise<Uint8Array | undefined> {
    return (await candidatesFor(this.game, section.tier)).at(0)?.engine.markStuck?.(section);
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
    const { threads = { count: 1 }, signal, onProgress, onPlan, collect } = this.#options;
    const cache = this.#cache;
    const context = {
      game: this.game,
      space: this.space,
      cache,
      threads,
      solvers: this.#solvers,
      signal,
      onProgress,
      collect,
      maxMemory: this.#maxMemory,
    };
    let isManifestDue = wanted.length > 0;
    try {
      for (let isDone = false; !isDone;) {
        signal?.throwIfAborted();
        const schedule = await this.#schedule(wanted, kept);
        const obstacle = obstacleTo(this.game, schedule, this.#maxMemory);
        if (obstacle) throw obstacle;
        if (schedule.steps.length > 0) await this.space.prepare?.();
        if (schedule.steps.length > 0) onPlan?.(this.#describe(schedule));
        isManifestDue ||= schedule.steps.length > 0;
        isDone = await run(schedule, kept, context);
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
    const { engine, retain = true } = this.#options;
    const cache = this.#cache;
    const needs: Need<P>[] = [];
    for (const tier of await this.#unsolved([...wanted, ...kept]))
      needs.push({ tier, candidates: await candidatesFor(this.game, tier, engine) });
    return scheduleOf(needs, {
      maxMemory: this.#maxMemory,
      held: [...cache.inMemory.keys()],
      kept: new Set(kept),
      retain,
      saves: cache.offloads,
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
    }));
    return {
      tiers,
      bytes: Math.round(schedule.bytes),
      seconds: tiers.reduce((sum, { seconds }) => sum + seconds, 0),
      obstacle: obstacleTo(this.game, schedule, this.#maxMemory)?.message ?? null,
    };
  }
}
