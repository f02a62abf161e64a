// From variants to the tiers that a cluster must solve for them.
import { variantOf, type GameDefinition, type GameSource } from '../core/definition.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Settings } from '../core/options.ts';
import { finderFor } from '../engines/choose-finder.ts';
import { formatBytes } from '../text/words.ts';
import { isUnexplored } from '../engines/space-finder.ts';
import { ALL_TIERS, allTiers, planIn, spaceOf, type SolveOptions } from '../solve/solve.ts';
import { SolvingTable } from '../solve/solving-table.ts';
import { fingerprintOfText, fingerprintOf } from '../store/fingerprint.ts';
import { COMMON_QUEUE, moduleQueue, runId, type Job, type Order } from './protocol.ts';

/** Temporal limits a message to 2 MB, and a workflow to 2,000 children at a time. An order and its jobs are one message. */
const MAX_ORDER_BYTES = 1_250_000;
const MAX_JOB_BYTES = 500_000;
const MAX_JOBS = 1000;
/** The weight in a progress bar of a job whose size is not known. */
const UNEXPLORED_SECONDS = 10;

export interface PlannedJob {
  readonly job: Job;
  /** Estimated. Undefined if the tier is stored already. */
  readonly seconds: number | undefined;
}

/** As many tiers as one workflow can see to. */
export interface ClusterRun {
  /** It stands for all the run's tiers, stored or not, and so is the same whenever the command is given. */
  readonly id: string;
  /** Those that are not stored, each after its dependencies. */
  readonly jobs: readonly PlannedJob[];
}

function bytesOf(data: unknown): number {
  return Buffer.byteLength(JSON.stringify(data));
}

/** A module is known by its code, wherever its file lies. */
export function queueFor(source: GameSource, definition: GameDefinition): string {
  return source.kind === 'module'
    ? moduleQueue(fingerprintOfText(variantOf(definition).identity ?? ''))
    : COMMON_QUEUE;
}

export function orderFor(source: GameSource, { engine, maxPositions }: SolveOptions): Order {
  const order = {
    source: source.kind === 'module' ? { kind: source.kind, name: source.name } : source,
    engine,
    maxPositions,
  };
  if (bytesOf(order) <= MAX_ORDER_BYTES) return order;
  const cause = `the file is too large to send to a cluster; the limit is ${formatBytes(MAX_ORDER_BYTES)}.`;
  throw new InputError('too-large', cause, { file: source.name });
}

/**
 * The one job of a game whose tiers share an explored graph. Undefined where that graph is not to be held: the keys are
 * then found here, and the tiers are dealt out like any others.
 */
async function wholeJobOf(game: Game, options: SolveOptions): Promise<PlannedJob | undefined> {
  if (game.space || game.quietLimit || options.shardSize !== undefined) return undefined;
  const finder = await finderFor(game, options);
  if (!finder.definition) return undefined;
  const found = await finder.preview(game, options);
  const { tiers, obstacle, seconds } = isUnexplored(found)
    ? { tiers: [found], obstacle: found.obstacle, seconds: UNEXPLORED_SECONDS }
    : await planIn(game, found, options);
  if (obstacle) throw new InputError('too-large', obstacle);
  if (tiers.some(({ streams }) => streams)) return undefined;
  const fingerprint = fingerprintOfText(finder.definition(game));
  const job = { settings: game.options, tier: ALL_TIERS, fingerprint, after: [] };
  return { job, seconds: tiers.length === 0 ? undefined : seconds };
}

async function jobsOf(game: Game, options: SolveOptions): Promise<PlannedJob[]> {
  const whole = await wholeJobOf(game, options);
  if (whole) return [whole];
  // Whether a tier fits in memory is for the worker that gets it to say. The limit here only says which tiers are shared.
  const space = await spaceOf(game, options);
  const table = new SolvingTable(game, space, { ...options, maxMemory: Infinity });
  const tiers = allTiers(game, table.space);
  await table.check(tiers);
  const plan = await table.plan(tiers, []);
  if (plan.obstacle !== null) throw new InputError('too-large', plan.obstacle);
  const seconds = new Map(plan.tiers.map((tier) => [tier.name, tier.seconds]));
  const limited = await new SolvingTable(game, space, options).plan(tiers, []);
  const shardSizes = new Map(limited.tiers.map((tier) => [tier.name, tier.shardSize]));
  return tiers.map((tier) => {
    const fingerprint = fingerprintOf(tier);
    if (fingerprint === undefined)
      throw new InputError('not-applicable', `${game.title} cannot be stored, so a cluster cannot solve it.`);
    const after = tier.dependencies().map((dependency) => fingerprintOf(dependency)!);
    return {
      job: {
        settings: game.options,
        tier: tier.name,
        fingerprint,
        after,
        shardSize: shardSizes.get(tier.name),
      },
      seconds: seconds.get(tier.name),
    };
  });
}

/**
 * Every tier of these variants, once, and after its dependencies. Variants that cannot be solved are left out, for
 * the command to report in its own way, unless no variant can.
 */
export async function planJobs(
  definition: GameDefinition,
  variants: readonly Settings[],
  options: SolveOptions,
): Promise<PlannedJob[]> {
  const jobs = new Map<string, PlannedJob>();
  const refusals: InputError[] = [];
  for (const settings of variants) {
    try {
      for (const planned of await jobsOf(variantOf(definition, settings), options))
        if (!jobs.has(planned.job.fingerprint)) jobs.set(planned.job.fingerprint, planned);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
    }
  }
  if (refusals.length === variants.length) throw refusals[0];
  return [...jobs.values()];
}

/** The runs that see to these jobs, one after another. Nearly always there is just one. */
export function runsOf(jobs: readonly PlannedJob[]): ClusterRun[] {
  const groups: PlannedJob[][] = [[]];
  let bytes = 0;
  for (const planned of jobs) {
    if (groups.at(-1)!.length === MAX_JOBS || bytes > MAX_JOB_BYTES) {
      groups.push([]);
      bytes = 0;
    }
    groups.at(-1)!.push(planned);
    bytes += bytesOf(planned.job);
  }
  const runs = groups.map((group) => ({
    id: runId(fingerprintOfText(group.map(({ job }) => job.fingerprint).join(' '))),
    jobs: group.filter(({ seconds }) => seconds !== undefined),
  }));
  return runs.filter((run) => run.jobs.length > 0);
}
