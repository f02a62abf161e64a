// The constant tables of a compiled module. They go at the arena's first free address, one after another.
import { FIRST_FREE } from '../wasm/arena.ts';

export class Tables {
  readonly #tables: Uint32Array[] = [];
  readonly #addresses = new Map<string, number>();
  #nextAddress = FIRST_FREE;

  /** The address of a new table. */
  add(words: Uint32Array): number {
    const padded = new Uint32Array(16 * Math.ceil(words.length / 16));
    padded.set(words);
    this.#tables.push(padded);
    return (this.#nextAddress += padded.byteLength) - padded.byteLength;
  }

  /** For a table that is never written to, so that equal ones need only one place. */
  shared(words: Uint32Array): number {
    const key = words.join();
    if (!this.#addresses.has(key)) this.#addresses.set(key, this.add(words));
    return this.#addresses.get(key)!;
  }

  /** They must be the first thing in the memory of an instance. */
  upload(memory: { upload(table: Uint32Array): unknown }): void {
    for (const table of this.#tables) memory.upload(table);
  }
}
