// Threads that run one WebAssembly kernel over one memory. The solving thread posts a job, a range to be
// cut into chunks, and then every thread claims chunks until none is left. A helper joins in whenever it
// has started, so nobody waits for start-up, and results never depend on who did what.
import { RetrosolveError } from '../core/errors.ts';

/** What a helper thread needs in order to call `serveCrew`. */
export interface Enlistment {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly control: Int32Array;
}

export interface Threads {
  /** The most threads to use, the caller's included. */
  readonly count: number;
  /** Starts a helper thread, and returns how to stop it. Absent where there are no threads. */
  readonly spawn?: (enlistment: Enlistment) => () => void;
}

/** The two builds of a kernel, in base 64. */
export interface KernelBinaries {
  readonly shared: string;
  readonly unshared: string;
}

/** A function that a kernel exports. */
export type Job = (...args: number[]) => number;

/** The slots of the control array. `TICKET` holds the job's number above bit 16 and its unclaimed chunks below. */
const [TICKET, FINISHED, FAILED, TOTAL, FUNCTION, BEGIN, END, CHUNK, ARGUMENT_COUNT, ARGUMENTS] =
  Array(10).keys();
const MOST_ARGUMENTS = 24;
const CHUNK_BITS = 16;
const CHUNK_MASK = 2 ** CHUNK_BITS - 1;
const CHUNKS_PER_THREAD = 16;
/** Jobs follow each other within microseconds, and waking a sleeping thread takes far longer. */
const SPINS_BEFORE_SLEEP = 20_000;

const PAGE_BYTES = 65_536;
/** One WebAssembly memory holds at most this. */
export const MOST_KERNEL_BYTES = 2 ** 32;
/** The first page is left to the kernel's own constants. */
const FIRST_FREE = PAGE_BYTES;
const CACHE_LINE = 64;

function functionsOf(instance: WebAssembly.Instance): [string, Job][] {
  return Object.entries(instance.exports).filter(
    (entry): entry is [string, Job] => typeof entry[1] === 'function',
  );
}

function waitForChange(control: Int32Array, slot: number, from: number): void {
  for (let spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) if (Atomics.load(control, slot) !== from) return;
  Atomics.wait(control, slot, from);
}

/** Runs chunks until none is unclaimed, and returns the ticket that said so. */
function workOnChunks(control: Int32Array, functions: readonly Job[]): number {
  for (;;) {
    const ticket = Atomics.load(control, TICKET);
    if ((ticket & CHUNK_MASK) === 0) return ticket;
    if (Atomics.compareExchange(control, TICKET, ticket, ticket - 1) !== ticket) continue;
    // The job cannot change until this chunk is finished.
    const begin = control[BEGIN] + ((ticket & CHUNK_MASK) - 1) * control[CHUNK];
    const end = Math.min(begin + control[CHUNK], control[END]);
    const args = control.subarray(ARGUMENTS, ARGUMENTS + control[ARGUMENT_COUNT]);
    try {
      Atomics.add(control, TOTAL, functions[control[FUNCTION]](begin, end, ...args) | 0);
    } catch {
      Atomics.store(control, FAILED, 1);
    }
    Atomics.add(control, FINISHED, 1);
    Atomics.notify(control, FINISHED);
  }
}

/** The life of a helper thread. It never returns. */
export function serveCrew({ module, memory, control }: Enlistment): never {
  const functions = functionsOf(new WebAssembly.Instance(module, { env: { memory } })).map(([, run]) => run);
  for (;;) waitForChange(control, TICKET, workOnChunks(control, functions));
}

/**
 * A kernel, its memory and its threads. `Kernel` lists the exported functions. A kernel keeps no state in
 * globals, since each thread has its own copy of those.
 */
export class Crew<Kernel> {
  /** For calls on this thread alone. */
  readonly kernel: Kernel;
  readonly #enlistment: Enlistment;
  readonly #threads: Threads;
  readonly #names: string[];
  readonly #functions: Job[];
  readonly #helpers: (() => void)[] = [];
  #firstFree = FIRST_FREE;
  #job = 0;

  private constructor(enlistment: Enlistment, instance: WebAssembly.Instance, threads: Threads) {
    this.kernel = instance.exports as Kernel;
    this.#enlistment = enlistment;
    this.#threads = threads;
    this.#names = functionsOf(instance).map(([name]) => name);
    this.#functions = functionsOf(instance).map(([, run]) => run);
  }

  static async open<Kernel>(binaries: KernelBinaries, threads: Threads): Promise<Crew<Kernel>> {
    const shared = threads.count > 1 && threads.spawn !== undefined;
    const text = atob(shared ? binaries.shared : binaries.unshared);
    const binary = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) binary[i] = text.charCodeAt(i);
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_KERNEL_BYTES / PAGE_BYTES, shared });
    const { module, instance } = await WebAssembly.instantiate(binary, { env: { memory } });
    const control = new Int32Array(
      new (shared ? SharedArrayBuffer : ArrayBuffer)(4 * (ARGUMENTS + MOST_ARGUMENTS)),
    );
    return new Crew({ module, memory, control }, instance, shared ? threads : { count: 1 });
  }

  /** The memory's present buffer. Views of it do not survive `allocate`. */
  get buffer(): ArrayBuffer {
    return this.#enlistment.memory.buffer;
  }

  /** The address of `bytes` bytes, aligned to a cache line. They hold whatever was there before. */
  allocate(bytes: number): number {
    const address = this.#firstFree;
    const end = address + Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    if (end > MOST_KERNEL_BYTES)
      throw new RetrosolveError('out-of-memory', 'a kernel needs more than its 4 GiB of memory.');
    const missing = end - this.buffer.byteLength;
    if (missing > 0) {
      // Each growth is slow and stops all threads, while pages that are never touched cost nothing.
      const room = MOST_KERNEL_BYTES - this.buffer.byteLength;
      this.#enlistment.memory.grow(Math.ceil(Math.min(room, missing + 2 ** 24) / PAGE_BYTES));
    }
    this.#firstFree = end;
    return address;
  }

  /** Copies an array into new memory, and returns its address. */
  upload(array: ArrayBufferView): number {
    const address = this.allocate(array.byteLength);
    new Uint8Array(this.buffer, address, array.byteLength).set(
      new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
    );
    return address;
  }

  /** Writes one of the kernel's records, whose fields are 32-bit words in the order of its class. */
  uploadRecord(fields: Readonly<Record<string, number>>): number {
    return this.upload(Uint32Array.from(Object.values(fields)));
  }

  /** The words that a kernel writes at the address that it is given: as many as it returns, or else `most`. */
  collect(most: number, write: (address: number) => number | undefined): Uint32Array {
    const address = this.allocate(4 * most);
    const length = write(address) ?? most;
    this.release(address);
    return new Uint32Array(this.buffer, address, length).slice();
  }

  /** Frees what was allocated at `address` and after it; by default, everything. */
  release(address = FIRST_FREE): void {
    this.#firstFree = address;
  }

  /** Starts the helper threads. Each costs some 30 ms of processor time, so call this only before more work than that. */
  enlist(): void {
    const { count, spawn } = this.#threads;
    while (spawn && this.#helpers.length < count - 1) this.#helpers.push(spawn(this.#enlistment));
  }

  /**
   * Calls `name(chunkBegin, chunkEnd, ...args)` on chunks that cover `begin` to `end`, in any order and on
   * any thread. Returns the sum of the results, modulo 2³².
   */
  share(name: keyof Kernel & string, begin: number, end: number, ...args: number[]): number {
    const index = this.#names.indexOf(name);
    // Even one thread works in chunks: a WebAssembly function is replaced by its optimised form only between calls.
    const chunk = Math.ceil((end - begin) / (CHUNKS_PER_THREAD * (this.#helpers.length + 1)));
    if (this.#helpers.length === 0) {
      let total = 0;
      for (let at = begin; at < end; at += chunk)
        total += this.#functions[index](at, Math.min(at + chunk, end), ...args) | 0;
      return total >>> 0;
    }
    if (end <= begin) return 0;
    const { control } = this.#enlistment;
    const chunks = Math.ceil((end - begin) / chunk);
    control.set([0, 0, 0, index, begin, end, chunk, args.length, ...args], FINISHED);
    Atomics.store(control, TICKET, (++this.#job << CHUNK_BITS) | chunks);
    Atomics.notify(control, TICKET);
    workOnChunks(control, this.#functions);
    for (let done; (done = Atomics.load(control, FINISHED)) < chunks;) waitForChange(control, FINISHED, done);
    if (control[FAILED]) throw new RetrosolveError('kernel-failed', `the kernel function ${name} failed.`);
    return control[TOTAL] >>> 0;
  }

  close(): void {
    for (const stop of this.#helpers.splice(0)) stop();
  }
}
