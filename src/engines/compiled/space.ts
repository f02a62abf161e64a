// The space of a game with pieces: the classes that play reaches from the start, in a tier for each level.
import type { Game } from '../../core/game.ts';
import type { Coverage, Section, Space, Tier, TierValues } from '../../core/space.ts';
import {
  StoreError,
  type KeyTable,
  type Store,
  type StoredKeyList,
  type StoredTable,
} from '../../core/store.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import type { Reachable } from '../../core/table.ts';
import type { Player, Value } from '../../core/value.ts';
import type { PiecePosition, Ruleset } from '../../rules/pieces/ruleset.ts';
import type { Task } from '../engine.ts';
import { CompiledRules } from './compiled-rules.ts';
import { Discovery, type DiscoveryOptions, type Request } from './discovery.ts';
import { KeyTier, firstPlayersKeys } from './key-tier.ts';
import { valueOfMerit } from './merits.ts';
import { exactlyReachable } from './reachable.ts';

export interface ReachedOptions extends DiscoveryOptions {
  readonly store?: Store;
  /** By default it is chosen by the size of the game. */
  readonly coverage?: Coverage;
  readonly onWarning?: (message: string) => void;
}

/** The tiers of one search, and how to repeat it. */
interface TierBatch {
  readonly request: Request;
  readonly tiers: readonly KeyTier[];
  discovery: Discovery | undefined;
}

/** A change to keys, levels or what is evident must raise this, and keep the old code for the tables that have the old number. */
const INDEX_VERSION = 'keys 1';

/** Everything on which a game's keys depend. */
export function keysDefinition<P>({ identity }: Game<P>): string {
  return `${INDEX_VERSION}\n${identity}`;
}

export class ReachedSpace implements Space<PiecePosition> {
  readonly bySymmetry = true;
  coverage: Coverage = 'reachable';
  readonly rules: CompiledRules;
  readonly #game: Game<PiecePosition>;
  readonly #options: ReachedOptions;
  /** Undefined too where a newer release wrote the keys, which must be left alone. */
  #stored: StoredTable<PiecePosition> | undefined;
  /** The first is from the start. Each other is from a position that no earlier one had. */
  readonly #batches: TierBatch[] = [];
  readonly #byLevel = new Map<number, KeyTier[]>();
  #sections: Section<PiecePosition>[] = [];
  #lastSearch: Promise<unknown> = Promise.resolve();

  private constructor(game: Game<PiecePosition>, rules: Ruleset, options: ReachedOptions) {
    this.#game = game;
    this.#options = options;
    this.#stored = options.store?.open(game);
    this.rules = new CompiledRules(rules, rules.colourSwap !== undefined);
  }

  /** Reads the keys from the store, or else finds them. With `bytes`, it is undefined unless that much memory is enough. */
  static async open(
    game: Game<PiecePosition>,
    rules: Ruleset,
    options: ReachedOptions,
    bytes?: number,
  ): Promise<ReachedSpace | undefined> {
    const space = new ReachedSpace(game, rules, options);
    const request = {
      title: game.title,
      root: space.rules.keyOf(game.start).slice(),
      coverage: options.coverage,
    };
    const stored = await space.#withWarning(space.#stored?.findKeys?.(keysDefinition(game)));
    const discovery = stored ? undefined : await Discovery.run(space.rules, request, options, bytes);
    if (!stored && !discovery) return undefined;
    const { coverage, lists } = stored ?? space.#keyTableOf(discovery!);
    space.coverage = coverage;
    const tiers = space.#addBatch({ ...request, coverage }, lists, discovery);
    space.#sections = tiers.flatMap((tier, i) => space.#sectionsOf(tier, lists[i].split));
    if (discovery && bytes === undefined) await space.#saveKeys(discovery);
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

  #keyTableOf(discovery: Discovery): KeyTable<Uint32Array> {
    const lists = discovery.levels.map((level) => {
      const keys = discovery.keysOf(level);
      return { level: level.level, reached: level.reached, split: firstPlayersKeys(this.rules, keys), keys };
    });
    return { coverage: discovery.coverage, width: this.rules.width, lists };
  }

  async #saveKeys(discovery: Discovery): Promise<void> {
    const tick = makeTick(this.#options);
    await this.#withWarning(
      this.#stored?.saveKeys?.(keysDefinition(this.#game), this.#keyTableOf(discovery), (done) =>
        tick('saving the keys', done),
      ),
    );
  }

  #addBatch(
    request: Request,
    lists: KeyTable<Uint32Array | StoredKeyList>['lists'],
    discovery: Discovery | undefined,
  ): KeyTier[] {
    const number = this.#batches.length;
    const tiers = lists.map(({ level, keys }) => {
      const definition =
        number === 0 ? `${keysDefinition(this.#game)}\n${request.coverage} ${level}` : undefined;
      return new KeyTier(
        this.rules,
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
  #sectionsOf(tier: KeyTier, split: number): Section<PiecePosition>[] {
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
        classSize: (index: number) => rules.classSize(tier.keys, index),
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

  sections(): readonly Section<PiecePosition>[] {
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

  tierOf(position: PiecePosition): KeyTier | undefined {
    const key = this.rules.keyOf(position);
    return this.locate(key, this.rules.levelOf(key))?.tier;
  }

  evident(position: PiecePosition): Value | undefined {
    const merit = this.coverage === 'undecided' ? this.rules.evidentMerit(position) : 0;
    return merit === 0 ? undefined : valueOfMerit(merit);
  }

  async prepare(position?: PiecePosition): Promise<void> {
    const key = position && this.rules.keyOf(position).slice();
    const [first] = this.#batches;
    const tick = makeTick(this.#options);
    const tiers = first.tiers.filter(({ level }) => !key || level === this.rules.levelOf(key));
    const fetchAll = async (): Promise<true> => {
      for (const tier of tiers)
        await tier.fetch(key, key ? undefined : (done) => tick(`reading the keys of ${tier.name}`, done));
      return true;
    };
    if (!(await this.#withWarning(fetchAll()))) await this.#saveKeys(await this.#repeat(first));
  }

  /** Searches again, for tiers that were read from the store or whose graph is gone. The same keys are found. */
  async #repeat(batch: TierBatch): Promise<Discovery> {
    const discovery = (batch.discovery = (await Discovery.run(this.rules, batch.request, this.#options))!);
    batch.tiers.forEach((tier, i) => tier.adopt(discovery.keysOf(discovery.levels[i])));
    return discovery;
  }

  extend(position: PiecePosition): Promise<Tier<PiecePosition>> {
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
      const discovery = (await Discovery.run(this.rules, request, this.#options))!;
      return this.#addBatch(request, this.#keyTableOf(discovery).lists, discovery)[0];
    });
    this.#lastSearch = search.catch(() => {});
    return search;
  }

  /** Undefined if another engine must solve the tier. */
  async solve(task: Task<PiecePosition>): Promise<TierValues | undefined> {
    const batch = this.#batches.find(({ tiers }) => tiers.includes(task.tier as KeyTier))!;
    const discovery = batch.discovery?.isOpen ? batch.discovery : await this.#repeat(batch);
    return discovery.solve(batch.tiers, task);
  }

  stopThreads(): void {
    for (const { discovery } of this.#batches) discovery?.stopThreads();
  }

  reachable(supervision: Supervision): Promise<Reachable<PiecePosition>> {
    return exactlyReachable(this.#game, this, { ...this.#options, ...supervision });
  }
}
