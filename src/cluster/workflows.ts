// The whole of the scheduling: a run starts each tier when its dependencies are done, and Temporal does the rest.
//
// A server limits a workflow to 2,000 pending activities, to 4 MB of commands at a time, and to a history of 51,200
// events or 50 MB. So only the run holds the order, few shards are pending at once, and a workflow that can go on for
// long starts afresh whenever the server suggests it.
import { continueAsNew, executeChild, proxyActivities, sleep, workflowInfo } from '@temporalio/workflow';
import { tierId, type Activities, type Job, type Order, type Run, type TierJob } from './protocol.ts';

const LONGEST_WAIT_MILLISECONDS = 60_000;
/** The most shards that are pending at once, and the most bytes that their arguments take together. */
const PENDING = { shards: 500, bytes: 1_000_000 };

const { solveTier, beginRound, solveShard } = proxyActivities<Activities>({
  startToCloseTimeout: '30 days',
  // How long the death of a worker goes unnoticed.
  heartbeatTimeout: '10 seconds',
  // A tier that kills every worker that tries it must not go round for ever.
  retry: { maximumAttempts: 6, initialInterval: '250 milliseconds' },
});

/** A round of which the shards before `next` are done. `sum` is what they returned. */
interface Round {
  readonly shards: number;
  next: number;
  sum: number;
}

/** Hands out the shards of a round, until none is left or the workflow should start afresh. */
async function workOn(round: Round, job: TierJob, history: readonly number[]): Promise<void> {
  async function takeShards(): Promise<void> {
    while (round.next < round.shards && !workflowInfo().continueAsNewSuggested) {
      const count = await solveShard(job, history, round.next++);
      round.sum += count;
    }
  }
  const width = Math.min(PENDING.shards, Math.ceil(PENDING.bytes / JSON.stringify([job, history]).length));
  await Promise.all(Array.from({ length: width }, takeShards));
}

/** `finished` and `begun` are what this workflow had done of a tier in shards before it started afresh. */
export async function storeTier(
  job: TierJob,
  finished: readonly number[] = [],
  begun?: Round,
): Promise<void> {
  if (job.shardSize === undefined) return solveTier(job);
  const history = [...finished];
  for (let round = begun; ; round = undefined) {
    round ??= { shards: await beginRound(job, history), next: 0, sum: 0 };
    if (round.shards === 0) return;
    await workOn(round, job, history);
    if (round.next < round.shards) return continueAsNew<typeof storeTier>(job, history, round);
    history.push(round.sum);
  }
}

/** False if another run is solving the tier. */
async function tryToStore(job: TierJob): Promise<boolean> {
  try {
    await executeChild(storeTier, { workflowId: tierId(job.fingerprint), args: [job] });
    return true;
  } catch (error) {
    if ((error as Error).name !== 'WorkflowExecutionAlreadyStartedError') throw error;
    return false;
  }
}

/** Waits while another run is solving the tier. Its own turn then finds the file, and ends at once. */
export async function awaitTier(job: TierJob, waited = 0): Promise<void> {
  while (!workflowInfo().continueAsNewSuggested) {
    const pause = Math.min(LONGEST_WAIT_MILLISECONDS, 500 + waited / 4);
    await sleep(pause);
    waited += pause;
    if (await tryToStore(job)) return;
  }
  return continueAsNew<typeof awaitTier>(job, waited);
}

async function solveOnce(job: TierJob): Promise<void> {
  if (await tryToStore(job)) return;
  await executeChild(awaitTier, {
    workflowId: `${job.run.workflowId}-awaits-${job.fingerprint}`,
    args: [job],
  });
}

/**
 * `jobs` come after their dependencies. A dependency that is not among them is stored already. The workers read the
 * order from this workflow's history.
 */
export async function solveTiers(_order: Order, jobs: readonly Job[]): Promise<void> {
  const { workflowId, runId } = workflowInfo();
  const run: Run = { workflowId, runId };
  const solved = new Map<string, Promise<void>>();
  for (const { after, ...job } of jobs) {
    const dependencies = after.map((fingerprint) => solved.get(fingerprint) ?? Promise.resolve());
    solved.set(
      job.fingerprint,
      Promise.all(dependencies).then(() => solveOnce({ ...job, run })),
    );
  }
  await Promise.all(solved.values());
}
