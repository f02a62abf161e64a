import type { Pool } from 'workerpool';
import type { IndexBatch } from '../analysis/verify/batches.ts';
import type { Findings } from '../analysis/verify/findings.ts';
import {
  deriverOnThisThread,
  verifyWith,
  type Deriver,
  type Verification,
  type VerifyOptions,
} from '../analysis/verify/verify.ts';
import { splitGameName, variantOf, type GameSource } from '../core/definition.ts';
import type { Game } from '../core/game.ts';
import { MemoryBudget, threadsWithin } from '../core/memory.ts';
import type { Settings } from '../core/options.ts';
import type { Symbols, TierValues } from '../core/space.ts';
import { allTiers } from '../solve/solve.ts';
import { diskStore } from './disk-store.ts';
import { loadDefinition, sourceOf } from './load-game.ts';
import {
  collectGarbage,
  defaultMemory,
  memoryKeeping,
  nodeThreads,
  openPool,
  tableDirectory,
} from './machine.ts';
import type { TablesOptions } from './tables.ts';

/** With fewer indexes than this, verifying is over before a worker thread could start. */
const WORK_WORTH_THREADS = 2 ** 17;

export interface NodeVerifyOptions extends Partial<VerifyOptions>, TablesOptions {
  /** The most threads to use. By default, one for each core. */
  readonly threads?: number;
}

/** One batch, for a thread. Tiers go by name. */
export interface DerivingJob {
  readonly source: GameSource;
  readonly settings: Settings;
  readonly tier: string;
  readonly extraPerIndex: number;
  readonly values: readonly (readonly [string, TierValues])[];
  readonly batch: IndexBatch;
}

function inSharedMemory({ palette, symbols }: TierValues): TierValues {
  const Kind = symbols.constructor as new (buffer: SharedArrayBuffer) => Symbols;
  const shared = new Kind(new SharedArrayBuffer(symbols.byteLength));
  shared.set(symbols);
  return { palette, symbols: shared };
}

function pooledDeriver<P>(pool: Pool, threads: number, source: GameSource): Deriver<P> {
  return {
    concurrency: threads,
    batchSize: 2 ** 15,
    prepare: inSharedMemory,
    async derive({ game, tier, extraPerIndex, values }, batch) {
      const named = [...values].map(([{ name }, held]) => [name, held] as const);
      const job: DerivingJob = {
        source,
        settings: game.options,
        tier: tier.name,
        extraPerIndex,
        values: named,
        batch,
      };
      return (await pool.exec('derive', [job])) as Findings;
    },
    // Shared memory stays until every thread that saw it has collected it or ended. The pool starts new threads.
    async reclaim() {
      await pool.terminate();
      collectGarbage();
    },
  };
}

/**
 * Whether the table is large enough for threads. They are never used for a game without an index, which each would have
 * to explore again.
 */
function isWorthThreads<P>(game: Game<P>, sample = Infinity): boolean {
  const tiers = game.space ? allTiers(game, game.space) : [];
  return tiers.reduce((work, { size }) => work + Math.min(size, sample), 0) >= WORK_WORTH_THREADS;
}

/**
 * Tests every checksum of a stored table, and derives its values again from their moves. It changes nothing. Only a
 * game that is given by name, as on the command line, can be handed to other threads.
 */
export async function verify<P>(
  game: Game<P> | string,
  options: NodeVerifyOptions = {},
): Promise<Verification> {
  const { store = diskStore(tableDirectory(options.tables), { save: false }), maxMemory = defaultMemory() } =
    options;
  // Here `threads` is a number for the pool. Finding lost keys again would take it for the engines' threads.
  const { threads, ...others } = options;
  const portable = { ...others, store, maxMemory, ...memoryKeeping(maxMemory) };
  const alone = (subject: Game): Promise<Verification> =>
    verifyWith(subject, portable, { ...deriverOnThisThread(), reclaim: collectGarbage });
  if (typeof game !== 'string') return alone(game);
  const { name, options: settings } = splitGameName(game);
  const source = sourceOf(name);
  const variant = variantOf(await loadDefinition(source), settings);
  const count = threadsWithin(maxMemory, nodeThreads(threads).count);
  if (count === 1 || !isWorthThreads(variant, options.sample)) return alone(variant);
  const pool = await openPool('verify', count);
  try {
    const left = maxMemory - new MemoryBudget(maxMemory, count).poolBytes;
    return await verifyWith(variant, { ...portable, maxMemory: left }, pooledDeriver(pool, count, source));
  } finally {
    await pool.terminate(true);
  }
}
