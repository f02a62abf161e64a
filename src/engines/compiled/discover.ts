// One search of a game's positions: which of them it covers, how much memory it gets, and whether it goes on on a disk.
import { NoTableFits, messageOf } from '../../core/errors.ts';
import type { Coverage } from '../../core/space.ts';
import { StoreError, type KeyTable, type StoredKeyList, type StoredTable } from '../../core/store.ts';
import { MemoryBudget, MIB } from '../../core/memory.ts';
import { makeTick, type Tick } from '../../core/supervision.ts';
import { hasGoals, hasNormalPlay } from '../../program/program.ts';
import { formatBytes, formatCount } from '../../text/words.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import type { ExploreOptions } from '../space-finder.ts';
import { countArrangements } from './arrangements.ts';
import type { CompiledRules } from '../../compile/compiled-rules.ts';
import { explained } from '../../compile/move-generator.ts';
import { Discovery, type Locate } from './discovery.ts';
import { GraphMemory } from './graph-memory.ts';
import { guessLeastPositions } from './sampling.ts';

/** Most games fit in this, and are spared the guess at their size and the demand for all memory. */
export const SMALL_BYTES = 16 * MIB;
/** A game with goals that has more classes is searched again without its evident positions. */
const MAX_WHOLE = 12_000_000;
/**
 * All arrangements are solved if they are at most so many times those that play reaches; or, in a game that is not small,
 * if there are at most so many.
 */
const [DENSE_SHARE, MAX_DENSE, DENSE_BYTES_PER_POSITION] = [2, 8_000_000, 128];
/** The lists that the kernel's memory holds beside the graph. */
const SPARE_BYTES = 32 * MIB;
/** A position takes at least this in the graph. */
export const BYTES_PER_POSITION = 32;
/**
 * The size of a game is not known until it has been explored. So that one which is far too large is soon left to search, a disk
 * takes by default no more classes than the largest graph in memory. An index has 31 bits.
 */
const [DEFAULT_ON_DISK, MAX_ON_DISK] = [100_000_000, 2 ** 31];

export interface DiscoveryOptions extends ExploreOptions {
  /** Hears how many positions an attempt in a given amount of memory had found when that was full. */
  readonly onOverflow?: (positions: number) => void;
}

export interface Request {
  readonly title: string;
  readonly root: Uint32Array;
  /** Undefined to leave the choice to the size of the game. */
  readonly coverage: Coverage | undefined;
  readonly locate?: Locate;
  /** Where the keys are stored, if they are found on its disk. */
  readonly storage?: { readonly table: StoredTable<never>; readonly definition: string };
}

export interface FoundKeys {
  readonly keys: KeyTable<StoredKeyList>;
  /** Absent if they were found on a disk. They are then stored, and the memory is free. */
  readonly discovery?: Discovery;
  readonly memory: GraphMemory;
}

/** The memory that a graph may have. A byte for each position is left for the values. */
export function graphBytes({ maxMemory, threads }: DiscoveryOptions, base = 0): number {
  const room = new MemoryBudget(maxMemory, threads?.count).roomFor('exploring');
  return Math.min(MAX_ARENA_BYTES - SPARE_BYTES - base, room * (1 - 1 / BYTES_PER_POSITION));
}

function maxOnDisk({ maxPositions = DEFAULT_ON_DISK }: DiscoveryOptions): number {
  return Math.min(MAX_ON_DISK, maxPositions);
}

/** A game that is guessed to have more positions is not tried. */
export function hopelessCount(options: DiscoveryOptions, hasDisk: boolean): number {
  return 2 * Math.max(graphBytes(options) / BYTES_PER_POSITION, hasDisk ? maxOnDisk(options) : 0);
}

export function tooLarge(
  title: string,
  positions: number,
  options: DiscoveryOptions,
  hasDisk: boolean,
  isSampled = false,
): NoTableFits {
  const bytes = graphBytes(options);
  const limit =
    bytes >= MAX_ARENA_BYTES - 8 * SPARE_BYTES ? 'that one graph can use' : 'that the limit leaves';
  const cause = `${isSampled ? 'by a sample, ' : ''}play reaches more than ${formatCount(positions)} positions, which do not fit in the ${formatBytes(Math.max(0, bytes))} ${limit}`;
  const canRaise = hasDisk && bytes > SMALL_BYTES && positions < MAX_ON_DISK;
  const advice = canRaise ? ` On disk, --max-positions allows ${formatCount(maxOnDisk(options))}.` : '';
  return new NoTableFits(`${title} is too large to solve: ${cause}.${advice}`);
}

/** Keys that are not in memory are of no use until they are stored. */
function unsaved(error: unknown): never {
  if (!(error instanceof StoreError) || error.code !== 'not-saved') throw error;
  const advice = 'What is done is kept, and the same command will go on from there.';
  throw new StoreError(
    error.code,
    `cannot store the list of positions: ${messageOf(error.cause)}. ${advice}`,
  );
}

class KeySearch {
  /** The most positions that the last attempt is known to have. */
  count = 0;
  readonly #memory: GraphMemory;
  readonly #request: Request;
  readonly #options: DiscoveryOptions;
  readonly #tick: Tick;
  readonly #bytes: number;

  constructor(memory: GraphMemory, request: Request, options: DiscoveryOptions) {
    [this.#memory, this.#request, this.#options] = [memory, request, options];
    [this.#tick, this.#bytes] = [makeTick(options), graphBytes(options, memory.base)];
  }

  async inMemory(coverage: Coverage, bytes: number, maxCount?: number): Promise<FoundKeys | undefined> {
    const [memory, { root, locate }] = [this.#memory, this.#request];
    const discovery = await Discovery.run(
      memory,
      { bytes, coverage, tick: this.#tick },
      root,
      maxCount,
      locate,
    );
    this.count = memory.get('count');
    return discovery && { keys: discovery.keys, discovery, memory };
  }

  /** In memory if it fits. Undefined if there are more than `maxCount` classes, or too many to hold. */
  async anywhere(coverage: Coverage, maxCount = Infinity, mayRetry = true): Promise<FoundKeys | undefined> {
    const [memory, bytes, { root, storage }] = [this.#memory, this.#bytes, this.#request];
    if (!storage?.table.disk) return this.inMemory(coverage, bytes, maxCount);
    const { table, definition } = storage;
    const scratch = storage.table.disk.keysScratch(`${definition}\n${coverage}`);
    const { DiskExplorer } = await import('./disk-explorer.ts');
    const explorer = new DiskExplorer(memory, scratch, bytes, coverage, this.#tick);
    const most = Math.min(maxCount, maxOnDisk(this.#options));
    try {
      if (!(await explorer.resume())) {
        const found = await this.inMemory(coverage, bytes, maxCount);
        if (found || this.count > most) return found;
      }
      const keys = await explorer.explore(root, most);
      this.count = explorer.count;
      if (keys)
        await table.saveKeys!(definition, keys, (done) => this.#tick('saving the keys', done)).catch(unsaved);
      await scratch.remove();
      return keys && { keys: (await table.findKeys!(definition))!, memory };
    } catch (error) {
      if (!(error instanceof StoreError) || error.code !== 'lost-scratch' || !mayRetry) throw error;
      this.#options.onWarning?.(`${error.message} The search is begun again.`);
      await scratch.remove();
      return this.anywhere(coverage, maxCount, false);
    }
  }
}

/** With `bytes`, there is one attempt in that much memory, and the result is undefined if it fails. */
export async function discover(
  rules: CompiledRules,
  request: Request,
  options: DiscoveryOptions,
  bytes?: number,
): Promise<FoundKeys | undefined> {
  const memory = await GraphMemory.open(rules, options.threads ?? { count: 1 });
  const { title, root, coverage, locate, storage } = request;
  const [search, most, hasDisk] = [
    new KeySearch(memory, request, options),
    graphBytes(options),
    !!storage?.table.disk,
  ];
  try {
    const arrangements = coverage === undefined ? countArrangements(rules) : Infinity;
    const first = bytes ?? SMALL_BYTES;
    const small = await search.inMemory(coverage ?? 'reachable', first);
    const maxDense = hasDisk ? MAX_DENSE : Math.min(MAX_DENSE, most / DENSE_BYTES_PER_POSITION);
    const isDense = arrangements <= (small ? DENSE_SHARE * search.count : maxDense);
    if (small && isDense)
      return (await search.inMemory('all', first)) ?? (await search.inMemory('reachable', first));
    if (!small && bytes) options.onOverflow?.(search.count);
    if (small || bytes) return small;
    const enough = hopelessCount(options, hasDisk);
    const guess = locate || isDense || coverage ? 0 : guessLeastPositions(rules, root, enough);
    if (guess > enough || most <= SMALL_BYTES)
      throw tooLarge(title, Math.max(guess, search.count), options, hasDisk, guess > search.count);
    const canPrune = hasGoals(rules.program) && !hasNormalPlay(rules.program) && !rules.program.scoring;
    const found = coverage
      ? await search.anywhere(coverage)
      : (isDense && (await search.anywhere('all'))) ||
        (canPrune && (await search.anywhere('reachable', MAX_WHOLE))) ||
        (await search.anywhere(canPrune ? 'undecided' : 'reachable'));
    if (!found) throw tooLarge(title, search.count, options, hasDisk);
    return found;
  } catch (error) {
    throw explained(error);
  } finally {
    memory.stopThreads();
  }
}
