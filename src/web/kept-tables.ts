// The tables that the browser keeps between visits: files in IndexedDB.
import type { ByteSource, Folder } from '../store/folder.ts';

const DATABASE = 'retrosolve';
const FILES = 'tables';
/** Beyond this, the files that were written longest ago are removed. */
const MAX_BYTES = 2 ** 29;

interface Kept {
  readonly name: string;
  readonly contents: Blob;
  readonly written: number;
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });
}

function sourceOf(contents: Blob): ByteSource {
  return {
    size: contents.size,
    read: async (offset, length) =>
      new Uint8Array(await contents.slice(offset, offset + length).arrayBuffer()),
  };
}

export class KeptTables implements Folder {
  readonly #database: IDBDatabase;

  private constructor(database: IDBDatabase) {
    this.#database = database;
  }

  /** Undefined where the browser allows no storage. */
  static async connect(): Promise<KeptTables | undefined> {
    try {
      const request = indexedDB.open(DATABASE, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: 'name' });
      return new KeptTables(await resultOf(request));
    } catch {
      return undefined;
    }
  }

  #files(mode: IDBTransactionMode = 'readonly'): IDBObjectStore {
    return this.#database.transaction(FILES, mode, { durability: 'relaxed' }).objectStore(FILES);
  }

  async open(name: string): Promise<ByteSource | undefined> {
    const kept = await resultOf<Kept | undefined>(this.#files().get(name));
    return kept && sourceOf(kept.contents);
  }

  async write(name: string, parts: readonly Uint8Array[]): Promise<void> {
    const kept: Kept = { name, contents: new Blob(parts as Uint8Array<ArrayBuffer>[]), written: Date.now() };
    await resultOf(this.#files('readwrite').put(kept));
  }

  /** Removes the oldest files until at most `mostBytes` are left, and returns how many are. */
  async trim(mostBytes = MAX_BYTES): Promise<number> {
    const files = this.#files('readwrite');
    const all = await resultOf<Kept[]>(files.getAll());
    let bytes = 0;
    for (const { name, contents } of all.sort((a, b) => b.written - a.written)) {
      if (bytes + contents.size <= mostBytes) bytes += contents.size;
      else files.delete(name);
    }
    return bytes;
  }
}
