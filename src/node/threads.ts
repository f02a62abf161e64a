import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { checkArguments, whole } from '../core/arguments.ts';
import type { Threads } from '../wasm/thread-pool.ts';

const requireHere = createRequire(import.meta.url);

/** The built file of `workers/NAME.ts`. The package's import map finds it from the source, the library and the bundle alike. */
export function workerPath(name: string): string {
  return requireHere.resolve(`#workers/${name}`);
}

/** Worker threads for the engines: by default, one thread for each core. */
export function nodeThreads(count: number = availableParallelism()): Threads {
  checkArguments({ threads: count }, { threads: whole(1, 256) });
  return {
    count,
    spawn(setup) {
      const { Worker } = requireHere('node:worker_threads') as typeof import('node:worker_threads');
      const worker = new Worker(workerPath('kernel'), { workerData: setup, execArgv: [] });
      // A helper that fails to start has claimed no work, and the other threads do it all.
      worker.on('error', () => {}).unref();
      return () => void worker.terminate();
    },
  };
}
