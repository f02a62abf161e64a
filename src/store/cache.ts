/** Keeps the most recently used entries that fit in `capacity` bytes. */
export class Cache<Key, Item> {
  capacity: number;
  /** A map keeps the order of insertion, so the first entry is the stalest. */
  readonly #entries = new Map<Key, { item: Item; bytes: number }>();
  #bytes = 0;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get(key: Key): Item | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.item;
  }

  set(key: Key, item: Item, bytes: number): void {
    this.#remove(key);
    this.#entries.set(key, { item, bytes });
    this.#bytes += bytes;
    for (const stalest of this.#entries.keys()) {
      if (this.#bytes <= this.capacity) break;
      this.#remove(stalest);
    }
  }

  #remove(key: Key): void {
    this.#bytes -= this.#entries.get(key)?.bytes ?? 0;
    this.#entries.delete(key);
  }
}
