// The whole of the scheduling: a run starts each tier when its dependencies are done, and Temporal does the rest.
import { continueAsNew, executeChild, proxyActivities, sleep, workflowInfo } from '@temporalio/workflow';
import { tierId, type Activities, type Job, type Order } from './protocol.ts';

const LONGEST_WAIT_MILLISECONDS = 60_000;

const { solveTier, beginRound, solveShard } = proxyActivities<Activities>({
  startToCloseTimeout: '30 days',
  // How long the death of a worker goes unnoticed.
  heartbeatTimeout: '10 seconds',
  // A tier that kills every worker that tries it must not go round for ever.
  retry: { maximumAttempts: 6, initialInterval: '250 milliseconds' },
});

/** `finished` has the rounds of a tier in shards that earlier runs of this workflow saw to. */
export async function storeTier(order: Order, job: Job, finished: readonly number[] = []): Promise<void> {
  if (job.shardSize === undefined) return solveTier(order, job);
  const history = [...finished];
  for (let shards; (shards = await beginRound(order, job, history)) > 0;) {
    const counts = await Promise.all(
      Array.from({ length: shards }, (_, shard) => solveShard(order, job, history, shard)),
    );
    history.push(counts.reduce((sum, count) => sum + count));
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof storeTier>(order, job, history);
  }
}

/** While another run is solving the tier, this one waits. Its own turn then finds the file, and ends at once. */
async function solveOnce(order: Order, job: Job): Promise<void> {
  for (let waited = 0; ;) {
    try {
      return await executeChild(storeTier, { workflowId: tierId(job.fingerprint), args: [order, job] });
    } catch (error) {
      if ((error as Error).name !== 'WorkflowExecutionAlreadyStartedError') throw error;
    }
    const pause = Math.min(LONGEST_WAIT_MILLISECONDS, 500 + waited / 4);
    await sleep(pause);
    waited += pause;
  }
}

/** `jobs` come after their dependencies. A dependency that is not among them is stored already. */
export async function solveTiers(order: Order, jobs: readonly Job[]): Promise<void> {
  const solved = new Map<string, Promise<void>>();
  for (const job of jobs) {
    const dependencies = job.after.map((fingerprint) => solved.get(fingerprint) ?? Promise.resolve());
    solved.set(
      job.fingerprint,
      Promise.all(dependencies).then(() => solveOnce(order, job)),
    );
  }
  await Promise.all(solved.values());
}
