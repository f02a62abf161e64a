// What a browser gives the engines: threads, memory and somewhere to keep tables.
import type { Threads } from '../../wasm/thread-pool.ts';
import type { SolveOptions } from '../../solve/solve.ts';
import { memoryStore } from '../../store/memory-store.ts';
import type { Site } from '../site.ts';
import { TabStore } from './tab-store.ts';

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

export async function openPlatform(site: Site, page: string): Promise<Platform> {
  const store = await TabStore.connect(site, page);
  const options = { threads: browserThreads(), maxMemory: memoryForTab(), store: memoryStore(store) };
  return { options, flush: () => store.flush() };
}
