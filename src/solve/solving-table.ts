import { InputError, NoTableFits, RetrosolveError } from '../core/errors.ts';
import { valueOfMove, type Game } from '../core/game.ts';
import { DEFAULT_MEMORY, MIB } from '../core/memory.ts';
import { withLead } from '../core/score.ts';
import { preferred } from '../core/ordering.ts';
import {
  inSolvingOrder,
  tiersOf,
  type Section,
  type Space,
  type Tier,
  type TierReader,
  type TierValues,
  type Reachable,
} from '../core/space.ts';
import { makeTick, type Supervision } from '../core/supervision.ts';
import type { LoadedTable, Table } from '../core/table.ts';
import { makeValue, type Value } from '../core/value.ts';
import { gameForEngine } from '../engines/general/plain-game.ts';
import { quoted } from '../text/words.ts';
import { candidatesFor } from './choose.ts';
import type { FormerTable } from './former-table.ts';
import type { Plan } from './plan.ts';
import type { Solvers } from './run.ts';
import type { DealtTier } from './shards.ts';
import { TierCache } from './tier-cache.ts';
import { TierSupply, type SolveOptions } from './tier-supply.ts';

/**
 * Values that take more than this share of the memory limit, or more than `most` bytes, are read from the disk in parts
 * where possible.
 */
const HELD = { share: 1 / 16, most: 256 * MIB };

const MAX_LOOKAHEAD = 4;

/** A table that reads each tier from the store, or else solves it, when it is first needed. */
export class SolvingTable<P> implements Table<P> {
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly #options: SolveOptions;
  readonly #supply: TierSupply<P>;
  readonly maxMemory: number;
  readonly #cache: TierCache<P>;
  /** The number of indexes in all the tiers together. */
  #size: number | undefined;
  #former: Promise<FormerTable<P> | undefined> | undefined;

  constructor(game: Game<P>, space: Space<P>, options: SolveOptions, solvers?: Solvers) {
    this.game = gameForEngine(game, space, options.engine);
    this.space = space;
    this.#options = options;
    this.maxMemory = options.maxMemory ?? DEFAULT_MEMORY;
    this.#cache = new TierCache(options.store?.open(game), options.onWarning);
    this.#supply = new TierSupply(this.game, space, this.#cache, options, solvers);
  }

  #tierOf(position: P): Tier<P> {
    const tier = this.space.tierOf(position);
    if (tier) return tier;
    const text = quoted(this.game.notation.format(position));
    throw new InputError('bad-position', `the table of ${this.game.title} does not cover ${text}.`);
  }

  #valueAt({ palette, symbols }: TierValues, index: number, position: P): Value {
    const value = palette[symbols[index]];
    if (value) return withLead(this.game, position, value);
    const text = quoted(this.game.notation.format(position));
    throw new InputError('bad-position', `${text} is not a position of ${this.game.title}.`);
  }

  /** For a position that the index leaves out. Play soon ends from there, or comes back to what the index has. */
  async #valueByMoves(position: P, depth: number): Promise<Value> {
    const { game } = this;
    if (depth === MAX_LOOKAHEAD)
      throw new NoTableFits(`the table of ${game.title} does not cover the position.`);
    let best: Value | undefined;
    for (const next of game.moves(position))
      best = preferred(best, valueOfMove(game, position, next, await this.#value(next, depth + 1)), 1);
    return best ?? makeValue(game.ending(position).outcome, 0);
  }

  value(position: P): Promise<Value> {
    return this.#value(position, 0);
  }

  async #value(position: P, depth: number): Promise<Value> {
    const evident = this.space.evident?.(position);
    if (evident) return evident;
    if (this.space.prepare) await this.space.prepare(position);
    if (this.space.coverage === 'contested' && !this.space.tierOf(position))
      return this.#valueByMoves(position, depth);
    const tier =
      this.space.tierOf(position) ?? (await this.space.extend?.(position)) ?? this.#tierOf(position);
    const held = this.#cache.inMemory.get(tier);
    if (held) return this.#valueAt(held, tier.indexOf(position), position);
    const read = (): Promise<Value | undefined> =>
      this.#cache.read(tier, (file) => file.value(tier.indexOf(position)));
    const stored =
      (await read()) ??
      (await this.formerValue(position)) ??
      (this.#staysOnDisk(tier) ? await this.provide([tier], []).then(read) : undefined);
    if (stored) return withLead(this.game, position, stored);
    return this.#valueAt((await this.provide([], [tier])).get(tier)!, tier.indexOf(position), position);
  }

  async #formerTable(): Promise<FormerTable<P> | undefined> {
    if (!this.game.former || !this.#options.store) return undefined;
    return (this.#former ??= import('./former-table.ts').then(({ FormerTable }) =>
      FormerTable.open(this.game, this.#options),
    ));
  }

  /** The value that an earlier release stored in another index, if any. */
  async formerValue(position: P): Promise<Value | undefined> {
    return (await this.#formerTable())?.value(position);
  }

  /** Whether an earlier release stored the whole table in another index, and the game's own lacks the start. */
  async isFormerlySolved(): Promise<boolean> {
    if (!this.game.former || (await this.notStored(this.space.tierOf(this.game.start))).length === 0)
      return false;
    return (await (await this.#formerTable())?.isComplete()) ?? false;
  }

  /** Whether a tier is read from the disk even when it has just been solved. */
  #staysOnDisk({ size }: Tier<P>): boolean {
    return this.#cache.disk !== undefined && size > this.#mostHeld;
  }

  get #mostHeld(): number {
    return Math.min(HELD.share * this.maxMemory, HELD.most);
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
    if (this.space.reachable) return this.space.reachable(supervision);
    return (await import('./reachable.ts')).reachableByEngine(this.game, supervision, this.maxMemory);
  }

  async markStuck(section: Section<P>): Promise<Uint8Array | undefined> {
    return (await candidatesFor(this.game, section.tier))
      .find(({ streams }) => !streams)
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

  /** A list of just this tier if the store lacks it, and otherwise an empty list. */
  async notStored(tier: Tier<P> | undefined): Promise<Tier<P>[]> {
    return tier && !(await this.#cache.find(tier)) ? [tier] : [];
  }

  /** The tier of the start, if it is to stay in memory after a solve. */
  async keptAtStart(): Promise<Tier<P>[]> {
    return (await this.notStored(this.space.tierOf(this.game.start))).filter(
      (tier) => !this.#staysOnDisk(tier),
    );
  }

  /** As `TierSupply.share`. */
  share(tier: Tier<P>, shardSize: number): Promise<DealtTier | undefined> {
    return this.#supply.share(tier, shardSize);
  }

  /** What `provide` would do. */
  plan(wanted: readonly Tier<P>[], kept: readonly Tier<P>[]): Promise<Plan> {
    return this.#supply.plan(wanted, kept);
  }

  /** Whether a tier is stored, or is expected to take at most so long to solve. */
  async isAtHand(tier: Tier<P>, mostSeconds: number): Promise<boolean> {
    const { obstacle, seconds } = await this.plan([tier], []);
    return obstacle === null && seconds <= mostSeconds;
  }

  /** As `TierSupply.provide`. */
  provide(wanted: readonly Tier<P>[], kept: readonly Tier<P>[]): Promise<Map<Tier<P>, TierValues>> {
    return this.#supply.provide(wanted, kept);
  }
}
