import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import type { GameSource } from '../core/definition.ts';
import { InputError } from '../core/errors.ts';
import { loadDefinition, sourceOf } from '../node/load-game.ts';
import { openPool, workerPath } from '../node/machine.ts';
import { activitiesFor, MILLISECONDS_BETWEEN_HEARTBEATS, type WorkerOptions } from './activities.ts';
import { explained, reach, serverSettings } from './connection.ts';
import { queueFor } from './jobs.ts';
import { COMMON_QUEUE } from './protocol.ts';

export interface ServingOptions extends WorkerOptions {
  /** The paths of the module games that this worker may run. */
  readonly modules: readonly string[];
  readonly onListening?: (namespace: string) => void;
}

/** The queues to listen on, each with its module. */
async function queuesFor(modules: readonly string[]): Promise<Map<string, GameSource | undefined>> {
  const queues = new Map<string, GameSource | undefined>([[COMMON_QUEUE, undefined]]);
  for (const source of modules.map(sourceOf)) {
    if (source.kind !== 'module')
      throw new InputError('bad-argument', 'this is no module, and only modules need --module.', {
        file: source.name,
      });
    queues.set(queueFor(source, await loadDefinition(source)), source);
  }
  return queues;
}

/** Resolves when the signal has stopped all of them. If one fails, it stops the others. */
async function runAll(workers: readonly Worker[], signal: AbortSignal | undefined): Promise<void> {
  const stop = (): void => workers.forEach((worker) => worker.getState() === 'RUNNING' && worker.shutdown());
  signal?.addEventListener('abort', stop);
  const ends = await Promise.allSettled(workers.map((worker) => worker.run().finally(stop)));
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
}

/** Solves the tiers that the server hands out, one at a time, until the signal says to stop. */
export async function serveCluster(address: string, options: ServingOptions): Promise<void> {
  const settings = serverSettings(address);
  const queues = await queuesFor(options.modules);
  const logger = new DefaultLogger('ERROR', ({ message }) => options.onWarning?.(`Temporal: ${message}`));
  Runtime.install({
    logger,
    shutdownSignals: [],
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  });
  const connection = await reach(settings, () => NativeConnection.connect(settings.connectionOptions));
  const pool = await openPool('tier');
  try {
    // A worker that fails while it is made can no longer be stopped, so the likeliest cause is ruled out first.
    await connection.workflowService.describeNamespace({ namespace: settings.namespace });
    // Bundled here and not in the build: a bundle must match the version of the SDK that is installed.
    const workflowBundle = await bundleWorkflowCode({ workflowsPath: workerPath('workflows'), logger });
    const workers: Worker[] = [];
    for (const [taskQueue, module] of queues) {
      const worker = await Worker.create({
        connection,
        namespace: settings.namespace,
        taskQueue,
        workflowBundle,
        activities: activitiesFor(pool, module, options),
        maxConcurrentActivityTaskExecutions: 1,
        maxHeartbeatThrottleInterval: MILLISECONDS_BETWEEN_HEARTBEATS,
        // A workflow that was cached on a worker that has died waits this long for it.
        stickyQueueScheduleToStartTimeout: '2 seconds',
      });
      workers.push(worker);
    }
    const running = runAll(workers, options.signal);
    options.onListening?.(settings.namespace);
    await running;
  } catch (error) {
    throw explained(error, settings);
  } finally {
    await pool.terminate(true);
    await connection.close().catch(() => {});
  }
}
