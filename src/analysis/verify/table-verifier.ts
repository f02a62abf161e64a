// Goes through the stored tiers of one variant, within the limit on memory.
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { RUNTIME_BYTES } from '../../core/memory.ts';
import { readerOf, type Space, type Tier, type TierValues } from '../../core/space.ts';
import { StoreError, type Store, type StoredTier, type StoreErrorCode } from '../../core/store.ts';
import type { Supervision } from '../../core/supervision.ts';
import type { SolveOptions } from '../../solve/tier-supply.ts';
import { counted, formatBytes } from '../../text/words.ts';
import { Random } from '../random.ts';
import { rangesOf, samplesOf, type IndexBatch } from './batches.ts';
import { CYCLE_BYTES_PER_INDEX, findCycles, raisesDoubt, type EvidenceSource } from './cycles.ts';
import type { Evidence, Subject } from './derive.ts';
import { joinFindings, noFindings, type Findings } from './findings.ts';
import { deriveFromFiles, sourceInFiles } from './from-files.ts';
import { deriveOpening, openingOf } from './opening.ts';
import { extraPerIndexOf } from './unlisted.ts';

const BYTES_WORTH_RECLAIMING = 2 ** 26;
/** Deriving one position from files unpacks about so many indexes. */
const INDEXES_READ_PER_POSITION = 2 ** 17;

export interface VerifyOptions extends Pick<SolveOptions, 'maxPositions'>, Supervision {
  readonly store: Store;
  /** How many positions of each tier to derive again, drawn at random. By default, all. Every checksum is tested anyway. */
  readonly sample?: number;
  readonly seed?: number;
  /** In bytes. A tier is held in memory together with its dependencies if they fit, and otherwise read where it is needed. */
  readonly maxMemory?: number;
}

export interface TableFault {
  /** Null for the variant's manifest, and for its list of positions. */
  readonly tier: string | null;
  readonly code: StoreErrorCode | 'wrong-value';
  readonly message: string;
}

export interface VerifiedTier {
  readonly name: string;
  /** 'unchecked' is a tier with sound checksums whose values rest on a tier that cannot be read. */
  readonly state: 'sound' | 'faulty' | 'unchecked' | 'unsolved';
  /** The positions whose values were derived again. */
  readonly checked: number;
}

/** Who derives the values: this thread, or several others. */
export interface Deriver<P> {
  /** How many batches may be under way at once. */
  readonly concurrency: number;
  readonly batchSize: number;
  /** The values in the form in which `derive` wants them. */
  prepare(values: TierValues): TierValues;
  derive(evidence: Evidence<P>, batch: IndexBatch): Findings | Promise<Findings>;
  /** Frees the memory of values that are no longer held. No batch is under way. */
  reclaim?(): void | Promise<void>;
}

/**
 * Throws an error again. One about a file from a newer release becomes bad input, since such a file is not faulty but
 * cannot be verified.
 */
export function rethrow(error: unknown): never {
  const isNewer = error instanceof StoreError && error.code === 'newer-table';
  throw isNewer ? new InputError('bad-file', error.message, undefined, { cause: error }) : error;
}

/** Looks at the stored tiers of one variant, and gathers their faults. */
export class TableVerifier<P> {
  readonly faults: TableFault[] = [];
  readonly #game: Game<P>;
  readonly #space: Space<P>;
  readonly #options: VerifyOptions;
  readonly #deriver: Deriver<P>;
  readonly #random: Random;
  /** The tiers that are stored and have shown no damage so far. */
  readonly readable = new Map<Tier<P>, StoredTier>();
  readonly #inMemory = new Map<Tier<P>, TierValues>();
  /** The bytes that were let go of since memory was last reclaimed. */
  #garbage = 0;
  #opening: Map<Tier<P>, P[]> | undefined;
  #extraPerIndex: number | undefined;

  constructor(game: Game<P>, space: Space<P>, options: VerifyOptions, deriver: Deriver<P>) {
    this.#game = game;
    this.#space = space;
    this.#options = options;
    this.#deriver = deriver;
    this.#random = new Random(options.seed ?? 0);
  }

  /** Runs work that reads the store. If the store fails, that is noted as a fault and the result is undefined. */
  async attempt<Result>(tier: Tier<P> | undefined, work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof StoreError) || error.code === 'newer-table') rethrow(error);
      this.faults.push({ tier: tier?.name ?? null, code: error.code, message: error.message });
      if (tier) this.readable.delete(tier);
      return undefined;
    }
  }

  /** The indexes of a tier that are looked at. */
  workOf({ size }: Tier<P>): number {
    return Math.min(size, this.#options.sample ?? size);
  }

  async #load(tier: Tier<P>, stored: StoredTier, tick: () => Promise<void>): Promise<void> {
    const values = await this.attempt(tier, () => stored.values(tick));
    if (!values) return;
    const prepared = this.#deriver.prepare(values);
    if (prepared !== values) this.#garbage += tier.size;
    this.#inMemory.set(tier, prepared);
  }

  /** Leaves just these tiers in memory, or those of them that can be read. */
  async #hold(tiers: readonly Tier<P>[], tick: () => Promise<void>): Promise<void> {
    for (const tier of this.#inMemory.keys())
      if (!tiers.includes(tier) && this.#inMemory.delete(tier)) this.#garbage += tier.size;
    for (const tier of tiers) {
      const stored = this.readable.get(tier);
      if (!stored || this.#inMemory.has(tier)) continue;
      if (this.#garbage >= BYTES_WORTH_RECLAIMING) {
        await this.#deriver.reclaim?.();
        this.#garbage = 0;
      }
      await this.#load(tier, stored, tick);
    }
  }

  async #deriveInMemory(subject: Subject<P>, tick: (done: number) => Promise<void>): Promise<Findings> {
    const [deriver, { tier }] = [this.#deriver, subject];
    const evidence = { ...subject, values: this.#inMemory };
    const work = this.workOf(tier);
    const batches =
      work < tier.size
        ? samplesOf(this.#inMemory.get(tier)!, work, deriver.batchSize, this.#random)
        : rangesOf(tier.size, deriver.batchSize);
    const found: Findings[] = [];
    let [started, done] = [0, 0];
    async function takeBatches(): Promise<void> {
      for (const batch of batches) {
        const place = started++;
        found[place] = await deriver.derive(evidence, batch);
        done += batch instanceof Float64Array ? found[place].checked : batch.end - batch.begin;
        await tick(done);
      }
    }
    await Promise.all(Array.from({ length: deriver.concurrency }, takeBatches));
    return found.reduce(joinFindings, noFindings());
  }

  #sourceInMemory(subject: Subject<P>): EvidenceSource<P> {
    const evidence = { ...subject, values: this.#inMemory };
    return { reader: readerOf(this.#inMemory.get(subject.tier)!), evidenceFor: async () => evidence };
  }

  #subjectOf(tier: Tier<P>): Subject<P> {
    if (this.#extraPerIndex === undefined) {
      const tiers = [...this.readable.keys()];
      const indexes = tiers.reduce((sum, one) => sum + this.workOf(one), 0);
      const isSample = tiers.some((one) => this.workOf(one) < one.size);
      this.#extraPerIndex = extraPerIndexOf(indexes, isSample);
    }
    return { game: this.#game, space: this.#space, tier, extraPerIndex: this.#extraPerIndex };
  }

  /**
   * Derives the indexes, then the opening, and then looks for cycles. Each step assumes that those before it found no
   * fault.
   */
  async #derive(
    tier: Tier<P>,
    readsFiles: boolean,
    tick: (done: number) => Promise<void>,
  ): Promise<Findings> {
    const { maxMemory = Infinity, sample = Infinity } = this.#options;
    const [subject, work] = [this.#subjectOf(tier), this.workOf(tier)];
    const source = readsFiles ? await sourceInFiles(subject, this.readable) : this.#sourceInMemory(subject);
    let findings = await (readsFiles
      ? deriveFromFiles(source, work, this.#random, tick)
      : this.#deriveInMemory(subject, tick));
    if (findings.wrong > 0) return findings;
    this.#opening ??= openingOf(this.#game, this.#space, sample);
    findings = joinFindings(
      findings,
      await deriveOpening(subject, this.#opening.get(tier) ?? [], this.readable),
    );
    if (findings.wrong > 0 || work < tier.size || !raisesDoubt(findings.doubts)) return findings;
    const bytes = readsFiles ? RUNTIME_BYTES + this.#bytesForCycles(tier) : this.#bytesToHold(tier);
    if (bytes > maxMemory) throw this.#tooLarge(tier, bytes, ' With --sample it takes less.');
    const spareBytes = (maxMemory - bytes - BYTES_WORTH_RECLAIMING) / 2;
    return joinFindings(
      findings,
      await findCycles(subject, source, findings.doubts, spareBytes, () => tick(work)),
    );
  }

  async inspect(tier: Tier<P>, tick: (done: number) => Promise<void>): Promise<VerifiedTier> {
    const { name } = tier;
    const needed = [tier, ...tier.dependencies()];
    const readsFiles = this.#readsFiles(tier);
    await this.#hold(readsFiles || !this.readable.has(tier) ? [] : needed, () => tick(0));
    if (readsFiles) await this.attempt(tier, () => this.readable.get(tier)!.check(() => tick(0)));
    if (!this.readable.has(tier))
      return {
        name,
        state: this.faults.some((fault) => fault.tier === name) ? 'faulty' : 'unsolved',
        checked: 0,
      };
    if (!needed.every((one) => (readsFiles ? this.readable : this.#inMemory).has(one)))
      return { name, state: 'unchecked', checked: 0 };
    const { checked, wrong, examples } = await this.#derive(tier, readsFiles, tick);
    if (wrong === 0) return { name, state: 'sound', checked };
    const message = `tier ${name} of ${this.#game.title} has ${counted(wrong, 'wrong value')}: ${examples.join('; ')}.`;
    this.faults.push({ tier: name, code: 'wrong-value', message });
    return { name, state: 'faulty', checked };
  }

  /** A tier is stored only after its dependencies, so the lack of one is a loss even where no manifest says so. */
  noteLostDependencies(): void {
    for (const tier of this.readable.keys()) {
      for (const dependency of tier.dependencies()) {
        if (this.readable.has(dependency) || this.faults.some((fault) => fault.tier === dependency.name))
          continue;
        const message = `tier ${dependency.name} of ${this.#game.title} is missing, and ${tier.name} rests on it.`;
        this.faults.push({ tier: dependency.name, code: 'missing-table', message });
      }
    }
  }

  #bytesToHold(tier: Tier<P>): number {
    const sizes = [tier, ...tier.dependencies()].map(({ size }) => size);
    // For other threads, each tier is copied into shared memory.
    const copy = this.#deriver.concurrency > 1 ? Math.max(...sizes) : 0;
    return sizes.reduce((sum, size) => sum + size, RUNTIME_BYTES + copy + this.#bytesForCycles(tier));
  }

  #bytesForCycles(tier: Tier<P>): number {
    const mayDoubt =
      (this.#game.quietLimit !== undefined || this.#game.normalPlay) && this.workOf(tier) === tier.size;
    return mayDoubt ? CYCLE_BYTES_PER_INDEX * tier.size : 0;
  }

  #tooLarge(tier: Tier<P>, bytes: number, advice = ''): InputError {
    const needs = `needs ${formatBytes(bytes)} of memory, and the limit is ${formatBytes(this.#options.maxMemory!)}`;
    return new InputError(
      'too-large',
      `verifying tier ${tier.name} of ${this.#game.title} ${needs}.${advice}`,
    );
  }

  /** Whether values are read as they are needed, because the tiers do not fit or the sample is small beside them. */
  #readsFiles(tier: Tier<P>): boolean {
    const { maxMemory = Infinity } = this.#options;
    const bytes = this.#bytesToHold(tier);
    const isBetter =
      bytes + BYTES_WORTH_RECLAIMING > maxMemory ||
      INDEXES_READ_PER_POSITION * this.workOf(tier) < bytes - RUNTIME_BYTES;
    return isBetter && maxMemory > RUNTIME_BYTES && this.readable.get(tier)?.reader !== undefined;
  }

  checkMemory(): void {
    const { maxMemory = Infinity } = this.#options;
    for (const tier of this.readable.keys()) {
      const bytes = this.#bytesToHold(tier);
      if (bytes > maxMemory && !this.#readsFiles(tier)) throw this.#tooLarge(tier, bytes);
    }
  }
}
