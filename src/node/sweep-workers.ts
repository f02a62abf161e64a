import workerpool from 'workerpool';
import type { FallibleOptions } from '../analysis/sweep/fallible.ts';
import type { SweepQueue } from '../analysis/sweep/queue.ts';
import type { GameSource } from '../core/definition.ts';
import type { NodeSolveOptions } from './solve.ts';
import { workerPath } from './threads.ts';

/** Has workers serve a queue beside the calling thread's `own` work, until all of it is done. */
export async function serveWithWorkers(
  queue: SweepQueue,
  own: Promise<void>,
  count: number,
  source: GameSource,
  options: NodeSolveOptions & FallibleOptions,
): Promise<void> {
  const { signal, onWarning } = options;
  const portable = Object.entries(options).filter(
    ([name, value]) => name !== 'signal' && typeof value !== 'function',
  );
  const pools = Array.from({ length: count }, () =>
    workerpool.pool(workerPath('sweep'), {
      maxWorkers: 1,
      workerType: 'thread',
      workerThreadOpts: { execArgv: [] },
    }),
  );
  const stop = (): void => pools.forEach((pool) => void pool.terminate(true));
  const serving: Promise<void>[] = [];
  for (const pool of pools) {
    const serve = (): Promise<void> => {
      serving.push(
        queue.serve({
          figuresOf: async (settings) => pool.exec('figuresOf', [settings], { on: onWarning }),
          close: () => void pool.terminate(true),
        }),
      );
      return serving.at(-1)!;
    };
    // A worker that fails to start has claimed no work. Any later failure is met in `serving`.
    Promise.resolve(pool.exec('open', [source, Object.fromEntries(portable)]))
      .then(serve)
      .catch(() => {});
  }
  signal?.addEventListener('abort', stop);
  try {
    await own;
    await Promise.all(serving);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
