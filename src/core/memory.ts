// The one account of what a limit on memory must cover. Planning, exploring, search, samples and sweeps all ask it how
// much is left for their own data:
//
//   limit  =  runtime  +  garbage  +  other threads  +  room for the work
import { formatBytes } from '../text/words.ts';
import { InputError } from './errors.ts';

export const MIB = 2 ** 20;
export const GIB = 2 ** 30;

/** The memory that a job may take where no limit is given. */
export const DEFAULT_MEMORY = 4 * GIB;
/** The runtime and its garbage can fill any smaller limit, whatever the work. */
export const LEAST_MEMORY = 128 * MIB;

/** The JavaScript runtime, the program and its caches. */
export const RUNTIME_BYTES = 80 * MIB;
/** Each thread beyond the first has a runtime of its own. */
const THREAD_BYTES = 20 * MIB;
/** A thread that loads a game and plays its moves takes this much, with its garbage. */
const POOL_THREAD_BYTES = 32 * MIB;
/** There is one thread for each so many bytes of the limit, so that threads never take most of it. */
const LIMIT_PER_THREAD = 128 * MIB;

/** The most garbage that awaits the collector, for each kind of work. */
const GARBAGE_BYTES = {
  /** Solving in memory. */
  solving: 32 * MIB,
  /** The same, and packing the tiers for a store. */
  saving: 96 * MIB,
  /** Reading and writing a range at a time, as shards do. */
  streaming: 48 * MIB,
  exploring: 48 * MIB,
  searching: 48 * MIB,
};

export type Work = keyof typeof GARBAGE_BYTES;

/** Work that holds less than this fits in the allowance for garbage, and is never refused. */
export const SLIGHT_BYTES = 8 * MIB;

/** Under a limit of at least `leastLimit`, up to `most` threads pack and unpack tiers. Each takes `bytes`. */
const STORE_THREADS = { leastLimit: 4 * GIB, most: 4, bytes: 64 * MIB };

/** Work on several games sets aside this share of the limit for the tiers that they may have in common. */
const CACHE_SHARE = 1 / 8;

/** How many of the wanted threads a limit has room for. */
export function threadsWithin(limit: number, wanted: number): number {
  return Math.min(wanted, Math.max(1, Math.floor(limit / LIMIT_PER_THREAD)));
}

/** Refuses a limit that the runtime alone could pass. */
export function requireKeepable(limit: number): void {
  if (limit >= LEAST_MEMORY) return;
  const least = `The runtime alone may take ${formatBytes(LEAST_MEMORY)}, so allow at least that.`;
  throw new InputError('too-large', `a memory limit of ${formatBytes(limit)} cannot be kept. ${least}`);
}

/** A limit on the memory of a process that works on so many threads. */
export class MemoryBudget {
  readonly limit: number;
  readonly threads: number;

  constructor(limit = DEFAULT_MEMORY, threads = 1) {
    this.limit = limit;
    this.threads = threads;
  }

  /** The threads that a store may use. */
  get storeThreads(): number {
    return this.limit < STORE_THREADS.leastLimit ? 1 : Math.min(this.threads, STORE_THREADS.most);
  }

  /** The memory of those threads. A store with one thread uses the caller's. */
  get storeBytes(): number {
    return this.storeThreads > 1 ? STORE_THREADS.bytes * this.storeThreads : 0;
  }

  /** The memory of the threads, if each runs the game's own code. */
  get poolBytes(): number {
    return POOL_THREAD_BYTES * this.threads;
  }

  /** What is set aside for the tiers that several games have in common. The rest is never less than the least limit. */
  get cacheBytes(): number {
    return Math.max(
      0,
      Math.min(CACHE_SHARE * this.limit, this.limit - LEAST_MEMORY, Number.MAX_SAFE_INTEGER),
    );
  }

  /** The limit that work of so many bytes needs, given that a large limit brings the store's threads with it. */
  withStoreThreads(bytes: number): number {
    const generous = bytes + STORE_THREADS.most * STORE_THREADS.bytes;
    return bytes + new MemoryBudget(generous, this.threads).storeBytes;
  }

  /** What is taken beside the work's own data. Small work starts no threads, and makes at most `mostGarbage`. */
  overhead(work: Work, mostGarbage = Infinity): number {
    return RUNTIME_BYTES + Math.min(GARBAGE_BYTES[work] + THREAD_BYTES * (this.threads - 1), mostGarbage);
  }

  /** What is left for the work's own data. It is negative if the limit is too small. */
  roomFor(work: Work): number {
    return this.limit - this.overhead(work);
  }

  /** The limit that work in memory needs if it holds so many bytes. */
  needFor(bytes: number): number {
    return bytes + Math.min(this.overhead('saving'), this.overhead('solving') + bytes);
  }

  /** Whether such work fits. */
  holds(bytes: number): boolean {
    return bytes < SLIGHT_BYTES || this.needFor(bytes) <= this.limit;
  }

  /** Refuses work that holds so many `bytes`, if they do not fit. `what` is the subject of the message. */
  require(what: string, bytes: number): void {
    if (this.holds(bytes)) return;
    const needed = this.needFor(bytes);
    const estimate = needed > 1.1 * this.limit ? `: about ${formatBytes(needed)}` : '';
    throw new InputError(
      'too-large',
      `${what} needs more memory than the limit of ${formatBytes(this.limit)}${estimate}.`,
    );
  }
}

/** What a platform may offer for keeping a limit. */
export interface Heap {
  /** Runs the garbage collector. It is called only where garbage would otherwise break `maxMemory`. */
  readonly collect?: () => void;
  /** The bytes that this thread's objects take, garbage included, and the most that they may. Typed arrays do not count. */
  readonly heapBytes?: () => { used: number; most: number };
}

/** The heap takes this much more than its objects, since its pages are never quite full. */
const HEAP_FACTOR = 1.25;
/** Work may take this share of what the runtime's own limit leaves, since the runtime aborts short of that limit. */
const HEAP_SHARE = 0.9;
/** Work counts as too large once it leaves less than this share of its room free, since it would do little but collect. */
const LEAST_FREE_SHARE = 1 / 16;

/**
 * Measures the objects that some work has made. A game's positions may have any size, so work that holds them cannot
 * count its own bytes. Where the platform does not show its heap, they count for nothing.
 */
export class HeapWatch {
  readonly #heap: Heap;
  /** The least that the heap has held, which is taken to belong to others. */
  #floor: number;
  readonly #heapLimit: number;

  constructor(heap: Heap) {
    const { used = 0, most = Infinity } = heap.heapBytes?.() ?? {};
    this.#heap = heap;
    this.#floor = used;
    this.#heapLimit = most;
  }

  /** Beyond this the runtime might abort, whatever the limit on memory. */
  get #most(): number {
    return Math.max(SLIGHT_BYTES, HEAP_SHARE * (this.#heapLimit - this.#floor));
  }

  /** With the garbage among them. */
  get bytes(): number {
    const now = this.#heap.heapBytes?.().used ?? 0;
    this.#floor = Math.min(this.#floor, now);
    return HEAP_FACTOR * (now - this.#floor);
  }

  /** Whether the objects fit in `room`. If that takes collecting the garbage, they must also leave some of it free. */
  fits(room: number): boolean {
    const most = Math.min(room, this.#most);
    if (this.bytes <= most) return true;
    this.#heap.collect?.();
    return this.bytes <= (1 - LEAST_FREE_SHARE) * most;
  }

  /** Which limit the objects have met if they do not fit in `room`, and how to raise it. */
  limitMet(room: number, maxMemory: number): { limit: string; advice: string } {
    return room <= this.#most
      ? { limit: `the memory limit of ${formatBytes(maxMemory)}`, advice: 'Raise it with --max-memory.' }
      : {
          limit: "the limit of the runtime's heap",
          advice: 'Raise it with NODE_OPTIONS=--max-old-space-size=MEBIBYTES.',
        };
  }
}
