// The space of a game with pieces: the classes that play reaches from the start, in a tier for each level.
import { watchIndex } from '../../program/facts/watch.ts';
import type { KnownProgram } from '../../program/source.ts';
import { keysDefinition } from '../../spaces/keys/definition.ts';
import type { Position } from '../../program/program.ts';
import type { Game } from '../../core/game.ts';
import { valueOfUtility16 } from '../../core/ordering.ts';
import type { Coverage, Section, Space, Tier, TierValues, Reachable } from '../../core/space.ts';
import {
  StoreError,
  type KeyTable,
  type Store,
  type StoredKeyList,
  type StoredTable,
} from '../../core/store.ts';
import { DEFAULT_MEMORY } from '../../core/memory.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import type { Player, Value } from '../../core/value.ts';
import type { Task } from '../engine.ts';
import { CompiledRules } from '../../compile/compiled-rules.ts';
import { canLoseRoyal } from './arrangements.ts';
import { discover, graphBytes, type DiscoveryOptions, type FoundKeys, type Request } from './discover.ts';
import type { Discovery } from './discovery.ts';
import { GraphMemory } from './graph-memory.ts';
import { HeldBlocks, KeyTier } from '../../spaces/keys/key-tier.ts';
import { exactlyReachable } from './reachable.ts';

export interface ReachedOptions extends DiscoveryOptions {
  readonly store?: Store;
  /** By default it is chosen by the size of the game. */
  readonly coverage?: Coverage;
}

/** The tiers of one search, and how to repeat it. */
interface TierBatch {
  readonly request: Request;
  readonly tiers: readonly KeyTier[];
  /** Only while it has its graph. */
  discovery: Discovery | undefined;
}

/** Keys that are read from a disk are held in at most this share of the memory. */
const HELD_SHARE = 1 / 5;

export class ReachedSpace implements Space<Position> {
  readonly bySymmetry = true;
  coverage: Coverage = 'reachable';
  readonly rules: CompiledRules;
  readonly #game: Game<Position>;
  readonly #options: ReachedOptions;
  readonly #definition: string;
  /** Undefined too where a newer release wrote the keys, which must be left alone. */
  #stored: StoredTable<Position> | undefined;
  /** The first is from the start. Each other is from a position that no earlier one had. */
  readonly #batches: TierBatch[] = [];
  readonly #byLevel = new Map<number, KeyTier[]>();
  readonly #held: HeldBlocks;
  /** What is left of a graph, for tiers that are solved without one. */
  #spare: GraphMemory | undefined;
  #sections: Section<Position>[] = [];
  #lastSearch: Promise<unknown> = Promise.resolve();

  private constructor(game: Game<Position>, source: KnownProgram, options: ReachedOptions) {
    this.#game = game;
    this.#options = options;
    this.#stored = options.store?.open(game);
    watchIndex(source);
    this.rules = new CompiledRules(source);
    this.#definition = keysDefinition(source);
    this.#held = new HeldBlocks(HELD_SHARE * (options.maxMemory ?? DEFAULT_MEMORY));
  }

  /** Reads the keys from the store, or else finds them. With `bytes`, it is undefined unless that much memory is enough. */
  static async open(
    game: Game<Position>,
    source: KnownProgram,
    options: ReachedOptions,
    bytes?: number,
  ): Promise<ReachedSpace | undefined> {
    const space = new ReachedSpace(game, source, options);
    const kept = await space.#withWarning(space.#stored?.findKeys?.(space.#definition));
    // Version 0.1.0 listed all arrangements of such games too, without those that lack a royal piece, and so gave wrong values.
    const stored = kept?.coverage === 'all' && canLoseRoyal(space.rules) ? undefined : kept;
    const request = {
      title: game.title,
      root: space.rules.keyOf(game.start).slice(),
      coverage: options.coverage,
      storage: space.#storage(space.#definition),
    };
    const found = stored ? undefined : await discover(space.rules, request, options, bytes);
    if (!stored && !found) return undefined;
    const { coverage, lists } = stored ?? found!.keys;
    space.coverage = coverage;
    const tiers = space.#addBatch({ ...request, coverage }, lists, found?.discovery);
    space.#sections = tiers.flatMap((tier, i) => space.#sectionsOf(tier, lists[i].split));
    if (found && bytes === undefined) await space.#keep(found);
    // Margins are worked out from the keys alone.
    if (game.score) {
      space.#close(space.#batches[0]);
      space.rest();
    }
    await space.prepare(game.start);
    return space;
  }

  async #withWarning<Result>(work: Promise<Result> | undefined): Promise<Result | undefined> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      if (error.code === 'newer-table') this.#stored = undefined;
      this.#options.onWarning?.(
        error.code === 'not-saved' ? error.message : `${error.message} The positions are found again.`,
      );
      return undefined;
    }
  }

  #storage(definition: string): Request['storage'] {
    return this.#stored && { table: this.#stored as StoredTable<never>, definition };
  }

  /** Stores the keys of a search from the start. If it has done that itself, its memory is free for solving. */
  async #keep({ keys, discovery, memory }: FoundKeys): Promise<void> {
    const tick = makeTick(this.#options);
    if (!discovery) this.#spare = memory;
    else
      await this.#withWarning(
        this.#stored?.saveKeys?.(this.#definition, keys, (done) => tick('saving the keys', done)),
      );
  }

  #addBatch(
    request: Request,
    lists: KeyTable<StoredKeyList>['lists'],
    discovery: Discovery | undefined,
  ): KeyTier[] {
    const number = this.#batches.length;
    const context = {
      rules: this.rules,
      held: this.#held,
      hasDisk: number === 0 && this.#stored?.disk !== undefined,
      hasGraph: () => this.#batches[number].discovery !== undefined,
    };
    const tiers = lists.map(({ level, keys }) => {
      const definition = number === 0 ? `${this.#definition}\n${request.coverage} ${level}` : undefined;
      return new KeyTier(
        context,
        `level-${level}${number === 0 ? '' : `-${number + 1}`}`,
        level,
        keys,
        definition,
      );
    });
    const earlier = new Set(discovery?.known.map(({ tier }) => tier));
    tiers.forEach((tier, i) => {
      tier.below.push(...tiers.filter(({ level }) => lists[i].reached.includes(level)), ...earlier);
      this.#byLevel.set(tier.level, [...(this.#byLevel.get(tier.level) ?? []), tier]);
    });
    this.#batches.push({ request, tiers, discovery });
    return tiers;
  }

  /** Where the colours are merged, both sides have every index. */
  #sectionsOf(tier: KeyTier, split: number): Section<Position>[] {
    const { rules } = this;
    const section = (
      side: Player | undefined,
      begin: number,
      end: number,
      positionAt = (index: number) => tier.positionAt(index),
    ) => {
      return {
        tier,
        begin,
        end,
        side,
        phase: 'move',
        positionAt,
        classSize: (index: number) => rules.classSize(tier.stateAt(index)),
      } as const;
    };
    if (this.#game.impartial) return [section(undefined, 0, tier.size)];
    if (!rules.keys.mergesColours)
      return [section(0, 0, split), section(1, split, tier.size)].filter(({ begin, end }) => begin < end);
    return [
      section(0, 0, tier.size),
      section(1, 0, tier.size, (index) => this.#game.swapColours!(tier.positionAt(index))!),
    ];
  }

  sections(): readonly Section<Position>[] {
    return this.#sections;
  }

  /** Only among the first `batches` searches. */
  locate(key: Uint32Array, level: number, batches = Infinity): { tier: KeyTier; index: number } | undefined {
    for (const tier of this.#byLevel.get(level) ?? []) {
      const index = tier.find(key);
      if (index >= 0)
        return this.#batches.findIndex(({ tiers }) => tiers.includes(tier)) < batches
          ? { tier, index }
          : undefined;
    }
    return undefined;
  }

  tierOf(position: Position): KeyTier | undefined {
    const key = this.rules.keyOf(position);
    return this.locate(key, this.rules.levelOf(key))?.tier;
  }

  evident(position: Position): Value | undefined {
    const utility = this.coverage === 'undecided' ? this.rules.evidentUtility(position) : 0;
    return utility === 0 ? undefined : valueOfUtility16(utility);
  }

  async prepare(position?: Position): Promise<void> {
    const key = position && this.rules.keyOf(position).slice();
    const [first] = this.#batches;
    const tick = makeTick(this.#options);
    const tiers = first.tiers.filter(({ level }) => !key || level === this.rules.levelOf(key));
    const fetchAll = async (): Promise<true> => {
      for (const tier of tiers)
        await tier.fetch(key, key ? undefined : (done) => tick(`reading the keys of ${tier.name}`, done));
      return true;
    };
    if (await this.#withWarning(fetchAll())) return;
    // The same keys are found again.
    const found = (await discover(this.rules, first.request, this.#options))!;
    first.discovery = found.discovery;
    first.tiers.forEach((tier, i) => tier.adopt(found.keys.lists[i].keys));
    await this.#keep(found);
  }

  extend(position: Position): Promise<Tier<Position>> {
    const search = this.#lastSearch.then(async () => {
      await this.prepare();
      if (this.tierOf(position)) return this.tierOf(position)!;
      const earlier = this.#batches.length;
      const locate: Request['locate'] = (key, level) => this.locate(key, level, earlier);
      const coverage = this.coverage === 'undecided' ? this.coverage : 'reachable';
      const request: Request = {
        title: this.#game.title,
        root: this.rules.keyOf(position).slice(),
        coverage,
        locate,
      };
      const { keys, discovery } = (await discover(this.rules, request, this.#options))!;
      return this.#addBatch(request, keys.lists, discovery)[0];
    });
    this.#lastSearch = search.catch(() => {});
    return search;
  }

  #batchOf(tier: Tier<Position>): TierBatch {
    return this.#batches.find(({ tiers }) => tiers.includes(tier as KeyTier))!;
  }

  #close(batch: TierBatch): void {
    if (batch.discovery) this.#spare = batch.discovery.close(batch.tiers);
    batch.discovery = undefined;
  }

  /** On the graph. Undefined if another engine must solve the tier. */
  async solve(task: Task<Position>): Promise<TierValues | undefined> {
    const batch = this.#batchOf(task.tier);
    try {
      return await batch.discovery?.solve(batch.tiers, task);
    } finally {
      if (batch.discovery?.isSpent) this.#close(batch);
    }
  }

  /** Memory in which to solve a tier without its graph, which is given up for that, and how much of it there is. */
  async lend(tier: KeyTier): Promise<{ memory: GraphMemory; room: number; coverage: Coverage }> {
    const batch = this.#batchOf(tier);
    this.#close(batch);
    const memory = (this.#spare ??= await GraphMemory.open(
      this.rules,
      this.#options.threads ?? { count: 1 },
    ));
    return {
      memory,
      room: graphBytes(this.#options, memory.base - memory.keptBytes) - memory.keptBytes,
      coverage: batch.request.coverage!,
    };
  }

  /** After a solve. */
  rest(): void {
    for (const { discovery } of this.#batches) discovery?.stopThreads();
    this.#spare?.stopThreads();
    if (this.#spare?.keptBytes === 0) this.#spare = undefined;
  }

  reachable({ signal, onProgress }: Supervision): Promise<Reachable<Position>> {
    const storage = this.#storage(`${this.#definition}\nunder the symmetries that fix the start`);
    this.rest();
    return exactlyReachable(
      this.#game,
      this,
      { ...this.#options, signal: signal ?? this.#options.signal, onProgress },
      storage,
    );
  }
}
