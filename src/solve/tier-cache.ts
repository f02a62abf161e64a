import { readAll, readerOf, type Tier, type TierReader, type TierValues } from '../core/space.ts';
import {
  StoreError,
  type Disk,
  type FractionTick,
  type StoredTable,
  type StoredTier,
} from '../core/store.ts';

/** A solve needed a stored tier that turned out to be unreadable, so the rest of the solve must be scheduled again. */
export class LostTier extends Error {}

/**
 * The tiers of one variant that are at hand, in memory or in a store. A fault of the store becomes a warning, and
 * the tier then counts as unsolved.
 */
export class TierCache<P> {
  readonly inMemory = new Map<Tier<P>, TierValues>();
  /** Values that were left in an engine's memory keep all of that memory alive. This is an upper bound on it. */
  pinnedBytes = 0;
  readonly #table: StoredTable<P> | undefined;
  readonly warn: (message: string) => void;
  /** The store's answer for each tier that it was asked for: undefined if it does not have the tier. */
  readonly #stored = new Map<Tier<P>, StoredTier | undefined>();
  readonly #faulty = new Set<Tier<P>>();
  #offloads: boolean;
  #hasFailedToSave = false;

  constructor(table: StoredTable<P> | undefined, warn: (message: string) => void = () => {}) {
    this.#table = table;
    this.warn = warn;
    this.#offloads = table?.offloads ?? false;
  }

  /** Whether a tier that is solved now can be expected to be read back. */
  get offloads(): boolean {
    return this.#offloads;
  }

  get disk(): Disk<P> | undefined {
    return this.#offloads ? this.#table?.disk : undefined;
  }

  /** Whether the tier is known to be stored. Unlike `find`, this does not ask the store. */
  isStored(tier: Tier<P>): boolean {
    return this.#stored.get(tier) !== undefined;
  }

  #lose(tier: Tier<P>, error: unknown): undefined {
    if (!(error instanceof StoreError)) throw error;
    const isNews = !this.#stored.has(tier) || this.isStored(tier);
    if (!isNews) return undefined;
    // After a second fault in one tier, stop relying on the store, or the tier would be solved again without end.
    if (this.#faulty.has(tier)) this.#offloads = false;
    this.#faulty.add(tier);
    this.#stored.set(tier, undefined);
    this.warn(`${error.message} The tier is solved again.`);
    return undefined;
  }

  /** Asks the store once for each tier. */
  async find(tier: Tier<P>): Promise<StoredTier | undefined> {
    if (!this.#table || this.#stored.has(tier)) return this.#stored.get(tier);
    try {
      this.#stored.set(tier, await this.#table.find(tier));
    } catch (error) {
      this.#lose(tier, error);
    }
    return this.#stored.get(tier);
  }

  /** As `find`, but asks the store again, since another process may have stored the tier meanwhile. */
  async findAgain(tier: Tier<P>): Promise<StoredTier | undefined> {
    const stored = await this.#table?.find(tier).catch(() => undefined);
    if (stored) this.#stored.set(tier, stored);
    return stored;
  }

  /** Reads something of a stored tier. Undefined if the tier is not stored, or turns out to be damaged. */
  async read<Result>(
    tier: Tier<P>,
    read: (stored: StoredTier) => Promise<Result>,
  ): Promise<Result | undefined> {
    const stored = this.#stored.get(tier) ?? (await this.find(tier));
    try {
      return stored && (await read(stored));
    } catch (error) {
      return this.#lose(tier, error);
    }
  }

  /** Brings a tier into memory. False if it must be solved first. */
  async fetch(tier: Tier<P>, tick: FractionTick): Promise<boolean> {
    const values = this.inMemory.get(tier) ?? (await this.read(tier, (stored) => stored.values(tick)));
    if (values) this.inMemory.set(tier, values);
    return values !== undefined;
  }

  reader(tier: Tier<P>): Promise<TierReader> {
    const held = this.inMemory.get(tier);
    return held ? Promise.resolve(readerOf(held)) : this.storedReader(tier);
  }

  /**
   * Reads the stored tier even if it is in memory. If the store fails, now or during a read, this warns and throws
   * `LostTier`.
   */
  async storedReader(tier: Tier<P>): Promise<TierReader> {
    const lost = (): LostTier => (this.inMemory.delete(tier), new LostTier());
    const reader = await this.read(
      tier,
      async (stored) => stored.reader?.() ?? readerOf(await stored.values()),
    );
    if (!reader) throw lost();
    const read: TierReader['read'] = (begin, end) =>
      reader.read(begin, end).catch((error: unknown) => {
        this.#lose(tier, error);
        throw lost();
      });
    return { ...reader, read };
  }

  /** Stores a tier without taking it into memory. False if the store does not take it. */
  async offload(tier: Tier<P>, values: TierReader, tick: FractionTick): Promise<boolean> {
    const stored = await this.disk?.save(tier, values, tick);
    if (stored) this.#stored.set(tier, stored);
    return stored !== undefined;
  }

  async add(tier: Tier<P>, solved: TierValues | TierReader, tick: FractionTick): Promise<void> {
    if ('read' in solved && this.disk) {
      if (await this.#writing(this.offload(tier, solved, tick))) return;
      this.#offloads = false;
      return void this.inMemory.set(tier, await readAll(solved));
    }
    const values = await readAll(solved);
    this.inMemory.set(tier, values);
    const stored = await this.#writing(this.#table?.save(tier, values, tick));
    if (!stored) this.#offloads = false;
    if (this.#offloads) this.#stored.set(tier, stored);
  }

  async saveManifest(): Promise<void> {
    await this.#writing(this.#table?.saveManifest());
  }

  async #writing<Result>(work: Promise<Result> | undefined): Promise<Result | undefined> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      const isSaving = error.code === 'not-saved';
      if (!isSaving || !this.#hasFailedToSave) this.warn(error.message);
      this.#hasFailedToSave ||= isSaving;
      return undefined;
    }
  }
}
