// What a browser gives the engines: threads, memory and somewhere to keep tables.
import type { Game } from '../../core/game.ts';
import { StoreError, type Store, type StoredTable } from '../../core/store.ts';
import type { SolveOptions } from '../../solve/solve.ts';
import { webCodec } from '../../store/codec.ts';
import { fileStore } from '../../store/file-store.ts';
import { httpFolder, type Folder } from '../../store/folder.ts';
import { memoryStore } from '../../store/memory-store.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import { KeptTables } from '../kept-tables.ts';
import { TABLE_FOLDER } from '../site.ts';

/** In a longer solve, tiers are written as it goes, so that cancelling it loses little. */
const MAX_WAITING_MILLISECONDS = 3000;

export interface ServedTables {
  readonly offers: (name: string) => boolean;
  /** A store solves again what it cannot read, so the cause of a failure has to be told apart from it. */
  readonly onFailure: () => void;
}

function servedFolder(page: string, { offers, onFailure }: ServedTables): Folder {
  const folder = httpFolder(new URL(TABLE_FOLDER, page));
  const watched = <Result>(request: Promise<Result>): Promise<Result> => (request.catch(onFailure), request);
  return {
    async open(name) {
      const source = offers(name) ? await watched(folder.open(name)) : undefined;
      return source && { size: source.size, read: (offset, length) => watched(source.read(offset, length)) };
    },
  };
}

/** The browser's own files come first: one may be a tier that was solved again because the site's copy is damaged. */
function bothFolders(kept: KeptTables | undefined, served: Folder): Folder {
  return {
    open: async (name) => (await kept?.open(name)) ?? served.open(name),
    write: kept && ((name, parts) => kept.write(name, parts)),
  };
}

/** The site's tables and the browser's. Packing a tier can take longer than solving it, so the answer goes first. */
class TabStore implements Store {
  readonly #files: Store;
  readonly #waiting: { since: number; write: () => Promise<unknown> }[] = [];

  private constructor(files: Store) {
    this.#files = files;
  }

  static async connect(served: Folder): Promise<TabStore> {
    const [kept, codec] = await Promise.all([KeptTables.connect(), webCodec()]);
    await kept?.trim();
    return new TabStore(fileStore(bothFolders(kept, served), codec));
  }

  open<P>(game: Game<P>): StoredTable<P> {
    const table = this.#files.open(game);
    return {
      offloads: false,
      find: (tier) => table.find(tier),
      save: async (tier, values) => {
        this.#waiting.push({ since: Date.now(), write: () => table.save(tier, values) });
        if (Date.now() - this.#waiting[0].since > MAX_WAITING_MILLISECONDS) await this.flush();
        return undefined;
      },
      findKeys: async (definition) => table.findKeys?.(definition),
      // Keys lie in the engine's own memory, so they cannot wait. If there is no room, they are found again next time.
      saveKeys: async (definition, keys, tick) =>
        table.saveKeys?.(definition, keys, tick).catch((error: unknown) => {
          if (!(error instanceof StoreError)) throw error;
        }),
      findProofs: async (definition) => table.findProofs?.(definition),
      saveProofs: async (definition, results) => table.saveProofs?.(definition, results),
      // A browser may remove files at any time, so a list of them would only raise false alarms.
      saveManifest: () => Promise.resolve(),
      checkManifest: () => Promise.resolve(),
    };
  }

  /** Writes what is waiting. A tier for which there is no room is solved again next time. */
  async flush(): Promise<void> {
    for (let next; (next = this.#waiting.shift());) await next.write().catch(() => {});
  }
}

const GIBIBYTE = 2 ** 30;
const MAX_THREADS = 8;

/** Threads share memory, which only an isolated page may do. `explore` isolates it; most file servers do not. */
function browserThreads(): Threads {
  if (!crossOriginIsolated) return { count: 1 };
  return {
    count: Math.min(navigator.hardwareConcurrency, MAX_THREADS),
    spawn(setup) {
      const helper = new Worker(new URL('./kernel.ts', import.meta.url), { type: 'module' });
      helper.postMessage(setup);
      return () => helper.terminate();
    },
  };
}

/** A quarter of the device's memory, where the browser tells it, and at most 2 GiB. */
function memoryForTab(): number {
  const { deviceMemory = 4 } = navigator as { deviceMemory?: number };
  return Math.min(deviceMemory / 4, 2) * GIBIBYTE;
}

export interface Platform {
  readonly options: SolveOptions;
  /** Writes the tiers that have been solved. */
  readonly flush: () => Promise<void>;
}

export async function openPlatform(page: string, tables: ServedTables): Promise<Platform> {
  const store = await TabStore.connect(servedFolder(page, tables));
  const options = { threads: browserThreads(), maxMemory: memoryForTab(), store: memoryStore(store) };
  return { options, flush: () => store.flush() };
}
