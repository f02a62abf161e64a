// The scratch files of a tier that is solved in shards, and the list of its finished jobs.
//
// A job first writes its output files, and then an *entry*: a small file of numbers, which says that the job is done and what
// it found. So a job that was interrupted is simply done again, and any process can tell what is left to do.
import { StoreError, type Scratch } from '../core/store.ts';

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export class Ledger {
  readonly #scratch: Scratch;
  readonly #subject: string;
  readonly #prefix: string;

  /** `subject` is what an error calls the work. `prefix` goes before the name of every file. */
  constructor(scratch: Scratch, subject: string, prefix = '') {
    this.#scratch = scratch;
    this.#subject = subject;
    this.#prefix = prefix;
  }

  /** The size of a shard is part of each name, so processes that cut a tier differently never read each other's files. */
  static ofTier(scratch: Scratch, tier: { readonly name: string }, shardSize: number): Ledger {
    return new Ledger(scratch, `work on tier ${tier.name}`, `${shardSize}-`);
  }

  #lost(): StoreError {
    return new StoreError('lost-scratch', `the unfinished ${this.#subject} is damaged or missing.`);
  }

  write(name: string, contents: ArrayBufferView): Promise<void> {
    return this.#scratch.write(this.#prefix + name, bytesOf(contents));
  }

  /** Fills an array from a file of just that length. A file that is damaged or missing is a `StoreError`. */
  async read<Contents extends ArrayBufferView>(name: string, into: Contents): Promise<Contents> {
    if (await this.#scratch.read(this.#prefix + name, bytesOf(into))) return into;
    throw this.#lost();
  }

  remove(name: string): Promise<void> {
    return this.#scratch.remove(this.#prefix + name);
  }

  /** Marks a job as done. */
  enter(job: string, entry: readonly number[]): Promise<void> {
    return this.write(`${job}.done`, Float64Array.from(entry));
  }

  /** The entry of a job, which has so many numbers, or undefined if the job is not done. */
  async find(job: string, length: number): Promise<number[] | undefined> {
    const entry = new Float64Array(length);
    return (await this.#scratch.read(`${this.#prefix}${job}.done`, bytesOf(entry))) ? [...entry] : undefined;
  }

  /** As `find`, for a job that must be done by now. */
  async entryOf(job: string, length: number): Promise<number[]> {
    return [...(await this.read(`${job}.done`, new Float64Array(length)))];
  }

  forget(job: string): Promise<void> {
    return this.remove(`${job}.done`);
  }

  /**
   * Does a job unless it is done, and returns its entry. `work` writes the output and returns the entry. `clearInput` runs
   * only once that is entered, so the input lasts for as long as the job might have to be done again.
   */
  async once(
    job: string,
    length: number,
    work: () => Promise<number[]>,
    clearInput?: () => Promise<void>,
  ): Promise<number[]> {
    const known = await this.find(job, length);
    if (known) return known;
    try {
      const entry = await work();
      await this.enter(job, entry);
      await clearInput?.();
      return entry;
    } catch (error) {
      // Another process may have finished the same job meanwhile, and cleared the input that this one was reading.
      const entry = await this.find(job, length);
      if (entry) return entry;
      throw error;
    }
  }
}

/** Scratch files for work that has no disk. */
export function scratchInMemory(): Scratch {
  const files = new Map<string, Uint8Array>();
  return {
    async read(name, into) {
      const bytes = files.get(name);
      if (bytes?.length !== into.length) return false;
      into.set(bytes);
      return true;
    },
    write: async (name, bytes) => void files.set(name, bytes.slice()),
    async remove(name) {
      if (name === undefined) files.clear();
      else files.delete(name);
    },
  };
}
