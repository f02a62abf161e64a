import type { Game } from '../core/game.ts';
import { MemoryBudget, threadsWithin } from '../core/memory.ts';
import type { Store } from '../core/store.ts';
import type { Table } from '../core/table.ts';
import * as portable from '../solve/solve.ts';
import { tableChooser as portableChooser } from '../solve/table-for.ts';
import { defaultMemory, holdsAnything, memoryKeeping, nodeThreads, tableDirectory } from './machine.ts';

export interface NodeSolveOptions extends Omit<
  portable.SolveOptions,
  'threads' | 'collect' | 'heapBytes' | 'guard'
> {
  /** The most threads to use. By default, one for each core. */
  readonly threads?: number;
  /** The table directory. By default `RETROSOLVE_TABLES`, or else the platform's cache directory. */
  readonly tables?: string;
  /** Whether newly solved tiers are stored. By default they are. */
  readonly save?: boolean;
}

/**
 * The table directory as a store. Undefined if there is nothing to read or to write, so that start-up does not load the
 * store's code.
 */
async function storeFor(
  { tables, save = true }: NodeSolveOptions,
  threads: number,
): Promise<Store | undefined> {
  const directory = tableDirectory(tables);
  if (!save && !holdsAnything(directory)) return undefined;
  return (await import('./disk-store.ts')).diskStore(directory, { save, threads });
}

/**
 * Translates Node's options into those of the portable library: worker threads, the machine's memory, and the table
 * directory as the store. To solve many variants, put a `memoryStore` in front of that store.
 */
export async function portableOptions(options: NodeSolveOptions): Promise<portable.SolveOptions> {
  portable.checkSolveOptions({ ...options, threads: undefined });
  const { maxMemory = defaultMemory() } = options;
  const asked = nodeThreads(options.threads);
  const threads = {
    ...asked,
    count: threadsWithin(maxMemory, asked.count),
  };
  const store =
    options.store ?? (await storeFor(options, new MemoryBudget(maxMemory, threads.count).storeThreads));
  return {
    ...options,
    store,
    threads,
    ...memoryKeeping(maxMemory),
    maxMemory,
  };
}

/** A table that reads or solves each tier when it is first needed. */
export async function openTable<P>(game: Game<P>, options: NodeSolveOptions = {}): Promise<Table<P>> {
  return portable.openTable(game, await portableOptions(options));
}

/** Makes a function that gives a table for a position: the game's, or where it has few pieces that of its ending. */
export function tableChooser<P>(
  game: Game<P>,
  options: NodeSolveOptions = {},
): (position: P) => Promise<Table<P>> {
  let chooser: Promise<(position: P) => Promise<Table<P>>> | undefined;
  return async (position) =>
    (await (chooser ??= portableOptions(options).then((ready) => portableChooser(game, ready))))(position);
}

/** Solves every position of a game. Stored tiers are reused, once their checksums have been tested. */
export async function solve<P>(game: Game<P>, options: NodeSolveOptions = {}): Promise<Table<P>> {
  return portable.solve(game, await portableOptions(options));
}

/** What `solve` would do, which is not done. */
export async function planSolve<P>(
  game: Game<P>,
  options: NodeSolveOptions = {},
): Promise<portable.Plan | portable.UnexploredPlan> {
  return portable.planSolve(game, await portableOptions(options));
}
