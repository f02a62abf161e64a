// What the library and the command line take from the machine: threads, memory, a cache directory and the console.
import { opendirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, homedir, totalmem } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import type { Worker, WorkerOptions } from 'node:worker_threads';
import type { Pool } from 'workerpool';
import { checkArguments, MAX_THREADS, whole } from '../core/arguments.ts';
import { InputError } from '../core/errors.ts';
import { GIB, MIB, type Heap } from '../core/memory.ts';
import type { Supervision } from '../core/supervision.ts';
import { formatBytes } from '../text/words.ts';
import type { Threads } from '../wasm/thread-pool.ts';
import { processLimits } from './process-limits.ts';

const requireHere = createRequire(import.meta.url);

/**
 * The built file of `workers/NAME.ts`. The package's import map finds it from the source, the library and the
 * bundle alike.
 */
export function workerPath(name: string): string {
  return requireHere.resolve(`#workers/${name}`);
}

/** Runs `workers/NAME.ts` on a thread that does not keep the process alive. If it fails, other threads do its work. */
export function startWorker(name: string, options: WorkerOptions): Worker {
  const threads = requireHere('node:worker_threads') as typeof import('node:worker_threads');
  const worker = new threads.Worker(workerPath(name), { ...options, execArgv: [] });
  worker.on('error', () => {}).unref();
  return worker;
}

/** One for each core that the process may use. */
function defaultThreads(): number {
  return Math.min(availableParallelism(), processLimits().processors, MAX_THREADS);
}

/** Worker threads for the engines. */
export function nodeThreads(count = defaultThreads()): Threads {
  checkArguments({ threads: count }, { threads: whole(1, MAX_THREADS) });
  return {
    count,
    spawn(setup) {
      const worker = startWorker('kernel', { workerData: setup });
      return () => void worker.terminate();
    },
  };
}

/** Up to `count` threads that answer calls to the functions of `workers/NAME.ts`. */
export async function openPool(name: string, count = 1): Promise<Pool> {
  const { default: workerpool } = await import('workerpool');
  return workerpool.pool(workerPath(name), {
    maxWorkers: count,
    workerType: 'thread',
    workerThreadOpts: { execArgv: [] },
  });
}

/** A worker takes about this long to start and load a game. */
const MILLISECONDS_BEFORE_WORKERS = 200;

/** Whether some work lasts long enough to be worth starting workers for. */
export function isSlow(work: Promise<void>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, MILLISECONDS_BEFORE_WORKERS, true);
    void work.then(() => resolve(false), reject).finally(() => clearTimeout(timer));
  });
}

const SHARE_OF_MEMORY = 0.8;

/** A container or a batch job may be allowed less than its machine has. */
export function defaultMemory(): number {
  return SHARE_OF_MEMORY * Math.min(totalmem(), processLimits().bytes);
}

/**
 * Does nothing unless the program has a `gc`, as under `node --expose-gc`. The second call waits until buffers are
 * freed.
 */
export function collectGarbage(): void {
  globalThis.gc?.();
  globalThis.gc?.();
}

let v8: typeof import('node:v8') | undefined;

/** V8's limit includes a space that only young objects may use. Its size is not told, but is at most this. */
const YOUNG_BYTES = 192 * MIB;

/** As `Heap.heapBytes`. It is quick enough to be called every few hundred moves. */
function heapBytes(): { used: number; most: number } {
  v8 ??= requireHere('node:v8') as typeof import('node:v8');
  const { used_heap_size: used, heap_size_limit: limit } = v8.getHeapStatistics();
  return { used, most: Math.max(limit - YOUNG_BYTES, limit / 3) };
}

/** Under a limit of at least this, garbage is left to the runtime's own collector. */
const TIGHT_BYTES = 4 * GIB;
/** Short-lived buffers are collected whenever they have grown by so much. */
const BUFFER_GROWTH_BYTES = 4 * MIB;
/** Objects are collected when they have grown by what the young generation holds, and by a share of the limit. */
const OBJECT_GROWTH = { young: 16 * MIB, share: 1 / 16 };

/**
 * A function that collects garbage once enough has piled up, to be called often. Undefined if the limit is too large to
 * need it. Left alone, the runtime keeps about 60 MiB of dead buffers, and several dead objects for each live one, and
 * the allocator never returns that memory.
 */
function memoryGuard(maxMemory: number): (() => void) | undefined {
  const least = { buffers: Infinity, objects: Infinity };
  function guard(): void {
    const { arrayBuffers, heapUsed } = process.memoryUsage();
    least.buffers = Math.min(least.buffers, arrayBuffers);
    least.objects = Math.min(least.objects, heapUsed);
    if (heapUsed > least.objects + OBJECT_GROWTH.young + OBJECT_GROWTH.share * maxMemory) {
      globalThis.gc?.();
      least.buffers = least.objects = Infinity;
    } else if (arrayBuffers >= least.buffers + BUFFER_GROWTH_BYTES) {
      globalThis.gc?.({ type: 'minor' });
      least.buffers = Infinity;
    }
  }
  return maxMemory < TIGHT_BYTES ? guard : undefined;
}

/** The options with which portable code keeps a limit on memory in Node. */
export function memoryKeeping(maxMemory: number): Heap & Pick<Supervision, 'guard'> {
  return { collect: globalThis.gc && collectGarbage, heapBytes, guard: memoryGuard(maxMemory) };
}

/** A guard stops work when the process has reached this share of its limit, since the next step may take the rest. */
const STOPPING_SHARE = 0.9;

/** As `memoryGuard`, for work that keeps no account of its memory. It also refuses to go on once the process is nearly full. */
export function stoppingGuard(maxMemory: number): () => void {
  const guard = memoryGuard(maxMemory);
  let lastCall = 0;
  return () => {
    // This may be called for every position, so the memory is measured at most once a millisecond.
    if (Date.now() === lastCall) return;
    lastCall = Date.now();
    guard?.();
    if (process.memoryUsage.rss() <= STOPPING_SHARE * maxMemory) return;
    collectGarbage();
    if (process.memoryUsage.rss() <= STOPPING_SHARE * maxMemory) return;
    const cause = `this needs more memory than the limit of ${formatBytes(maxMemory)}.`;
    throw new InputError('too-large', `${cause} Raise it with --max-memory.`);
  };
}

/**
 * Makes `gc` available, for the command line and its threads. The V8 flag affects the whole process, so the library
 * never calls this.
 */
export function exposeCollector(): void {
  let collector: NodeJS.GCFunction | undefined;
  globalThis.gc ??= ((...options: [NodeJS.GCOptions]) => {
    if (!collector) {
      (requireHere('node:v8') as typeof import('node:v8')).setFlagsFromString('--expose-gc');
      // Node offers its collector only to a context that is made while the flag is set.
      collector = (requireHere('node:vm') as typeof import('node:vm')).runInNewContext(
        'gc',
      ) as NodeJS.GCFunction;
    }
    collector(...options);
  }) as NodeJS.GCFunction;
}

function cacheDirectory(): string {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === 'win32') return LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  return process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
}

/** For what cannot be made again, and so must not be cleared with a cache. */
function dataDirectory(): string {
  const { APPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32') return APPDATA || join(homedir(), 'AppData', 'Roaming');
  if (XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME)) return XDG_DATA_HOME;
  return join(homedir(), process.platform === 'darwin' ? 'Library/Application Support' : '.local/share');
}

/** A shell leaves the tilde of `--tables=~/tables` as it is. */
function resolveWithHome(path: string): string {
  return resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));
}

/** Where tables live: the directory given, else `RETROSOLVE_TABLES`, else one in the platform's cache directory. */
export function tableDirectory(given?: string): string {
  return resolveWithHome(given || process.env.RETROSOLVE_TABLES || join(cacheDirectory(), 'retrosolve'));
}

/** Where the explorer's designer keeps games: as given, else `RETROSOLVE_GAMES`, else in the platform's data directory. */
export function gameDirectory(given?: string): string {
  return resolveWithHome(
    given || process.env.RETROSOLVE_GAMES || join(dataDirectory(), 'retrosolve', 'games'),
  );
}

export function holdsAnything(directory: string): boolean {
  try {
    const entries = opendirSync(directory, { bufferSize: 1 });
    const first = entries.readSync();
    entries.closeSync();
    return first !== null;
  } catch {
    return false;
  }
}

/**
 * Sends all that this thread logs to standard error. The command line writes its results without `console`, so
 * whatever passes through there comes from a user's module, and must not mix with them.
 */
export function divertConsole(): void {
  const methods = console as unknown as Record<string, (...args: unknown[]) => void>;
  const { Console } = globalThis.console;
  // Made on first use, since setting up standard error would slow every start.
  let diverted: typeof methods | undefined;
  for (const name of Object.keys(Console.prototype)) {
    methods[name] = (...args) => {
      diverted ??= new Console(process.stderr) as unknown as typeof methods;
      diverted[name](...args);
    };
  }
}
