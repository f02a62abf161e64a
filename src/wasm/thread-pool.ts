// Threads that run one WebAssembly kernel over one memory. The solving thread posts a job, a range to be
// cut into chunks, and then every thread claims chunks until none is left. A worker joins in whenever it
// has started, so nobody waits for start-up, and results never depend on who did what.
import { RetrosolveError } from '../core/errors.ts';

/** What a worker thread needs in order to call `servePool`. */
export interface WorkerSetup {
  readonly module: WebAssembly.Module;
  /** Code that was compiled from a game's rules, whose exports the module imports as `rules`. */
  readonly rules?: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly control: Int32Array;
}

export type Linked = Omit<WorkerSetup, 'control'>;

export function instantiate({ module, rules, memory }: Linked): WebAssembly.Instance {
  const env = { memory };
  return new WebAssembly.Instance(module, {
    env,
    ...(rules && { rules: new WebAssembly.Instance(rules, { env }).exports }),
  });
}

export interface Threads {
  /** The most threads to use, the caller's included. */
  readonly count: number;
  /** Starts a worker thread, and returns how to stop it. Absent where there are no threads. */
  readonly spawn?: (setup: WorkerSetup) => () => void;
}

/** A function that a kernel exports. */
type KernelFunction = (...args: number[]) => number;

/** The words of the control array. `TICKET` holds the job's number above bit 16 and its unclaimed chunks below. */
const [TICKET, FINISHED, FAILED, TOTAL, FUNCTION, BEGIN, END, CHUNK, ARGUMENT_COUNT, ARGUMENTS] =
  Array(10).keys();
const MAX_ARGUMENTS = 24;
const CHUNK_BITS = 16;
const CHUNK_MASK = 2 ** CHUNK_BITS - 1;
const CHUNKS_PER_THREAD = 16;
/** Jobs follow each other within microseconds, and waking a sleeping thread takes far longer. */
const SPINS_BEFORE_SLEEP = 20_000;

/** Whether workers can be started, so that a module must be built for shared memory. */
export function sharesMemory({ count, spawn }: Threads): boolean {
  return count > 1 && spawn !== undefined;
}

function functionsOf(instance: WebAssembly.Instance): [string, KernelFunction][] {
  return Object.entries(instance.exports).filter(
    (entry): entry is [string, KernelFunction] => typeof entry[1] === 'function',
  );
}

function waitForChange(control: Int32Array, word: number, from: number): void {
  for (let spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) if (Atomics.load(control, word) !== from) return;
  Atomics.wait(control, word, from);
}

/** Claims and runs chunks until none is left. Returns the last value of `TICKET` that it read. */
function workOnChunks(control: Int32Array, functions: readonly KernelFunction[]): number {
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

/** The main loop of a worker thread. It never returns. */
export function servePool({ control, ...linked }: WorkerSetup): never {
  const functions = functionsOf(instantiate(linked)).map(([, run]) => run);
  for (;;) waitForChange(control, TICKET, workOnChunks(control, functions));
}

/** Runs the functions of one instance on this thread and on workers, each of which has an instance of its own. */
export class ThreadPool<Name extends string = string> {
  readonly #setup: WorkerSetup;
  readonly #threads: Threads;
  readonly #names: string[];
  readonly #functions: KernelFunction[];
  /** How to stop each worker. */
  readonly #workers: (() => void)[] = [];
  #job = 0;

  /** The memory must be shared if `threads` allows workers. */
  constructor(linked: Linked, instance: WebAssembly.Instance, threads: Threads) {
    const Buffer = sharesMemory(threads) ? SharedArrayBuffer : ArrayBuffer;
    this.#setup = { ...linked, control: new Int32Array(new Buffer(4 * (ARGUMENTS + MAX_ARGUMENTS))) };
    this.#threads = threads;
    this.#names = functionsOf(instance).map(([name]) => name);
    this.#functions = functionsOf(instance).map(([, run]) => run);
  }

  /** The most threads that may run a job. */
  get size(): number {
    return sharesMemory(this.#threads) ? this.#threads.count : 1;
  }

  /** Starts the worker threads. Each costs some 30 ms of processor time, so call this only before more work than that. */
  startWorkers(): void {
    const { count, spawn } = this.#threads;
    while (spawn && this.#workers.length < count - 1) this.#workers.push(spawn(this.#setup));
  }

  /**
   * Calls `name(chunkBegin, chunkEnd, ...args)` on chunks that cover `begin` to `end`, in any order and on
   * any thread. Returns the sum of the results, modulo 2³².
   */
  run(name: Name, begin: number, end: number, ...args: number[]): number {
    return this.start(name, begin, end, ...args)();
  }

  /** As `run`, but the workers begin alone. This thread joins them when it calls the result, which it must before the next job. */
  start(name: Name, begin: number, end: number, ...args: number[]): () => number {
    const index = this.#names.indexOf(name);
    // Even one thread works in chunks: a WebAssembly function is replaced by its optimised form only between calls.
    const chunk = Math.ceil((end - begin) / (CHUNKS_PER_THREAD * (this.#workers.length + 1)));
    if (this.#workers.length === 0) {
      let total = 0;
      for (let at = begin; at < end; at += chunk)
        total += this.#functions[index](at, Math.min(at + chunk, end), ...args) | 0;
      return () => total >>> 0;
    }
    if (end <= begin) return () => 0;
    const { control } = this.#setup;
    const chunks = Math.ceil((end - begin) / chunk);
    control.set([0, 0, 0, index, begin, end, chunk, args.length, ...args], FINISHED);
    Atomics.store(control, TICKET, (++this.#job << CHUNK_BITS) | chunks);
    Atomics.notify(control, TICKET);
    return () => {
      workOnChunks(control, this.#functions);
      for (let done; (done = Atomics.load(control, FINISHED)) < chunks;)
        waitForChange(control, FINISHED, done);
      if (control[FAILED]) throw new RetrosolveError('kernel-failed', `the kernel function ${name} failed.`);
      return control[TOTAL] >>> 0;
    };
  }

  close(): void {
    for (const stop of this.#workers.splice(0)) stop();
  }
}
