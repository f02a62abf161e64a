// What the client, the workflows and the workers say to each other. Workflows run in a sandbox, so this file has
// nothing but types and plain functions.
import type { Settings } from '../core/options.ts';
import type { GameSource } from '../core/definition.ts';

/** Changes with any change to this file or to the workflows, so that releases which differ never meet. */
const PREFIX = 'retrosolve-3';

/** Every worker listens here. */
export const COMMON_QUEUE = PREFIX;

/** Only the workers that were started with the module listen here. */
export function moduleQueue(fingerprint: string): string {
  return `${PREFIX}-module-${fingerprint}`;
}

export function runId(fingerprint: string): string {
  return `${PREFIX}-run-${fingerprint}`;
}

/** Temporal lets one workflow of an id run at a time, and that is why no tier is solved twice. */
export function tierId(fingerprint: string): string {
  return `${PREFIX}-tier-${fingerprint}`;
}

/** What all the tiers of a run have in common. */
export interface Order {
  /** Rules and graphs travel as text. A module is only named: code never travels. */
  readonly source:
    Exclude<GameSource, { kind: 'module' }> | { readonly kind: 'module'; readonly name: string };
  readonly engine?: string;
  readonly maxPositions?: number;
}

export interface Job {
  readonly settings: Settings;
  readonly tier: string;
  readonly fingerprint: string;
  /** The fingerprints of the tier's dependencies. */
  readonly after: readonly string[];
  /** Given where the workers share the tier, in shards of at most so many positions. */
  readonly shardSize?: number;
}

/** The workflow that holds an order. */
export interface Run {
  readonly workflowId: string;
  readonly runId: string;
}

/** A job as it is handed on. It only names the run, since an order can be too large to send with every job. */
export interface TierJob extends Omit<Job, 'after'> {
  readonly run: Run;
}

export interface Activities {
  solveTier(job: TierJob): Promise<void>;
  /** How many shards the round after `history` has. If there is none, this stores the tier and returns 0. */
  beginRound(job: TierJob, history: readonly number[]): Promise<number>;
  /** `history` has, for each finished round, the sum of what this returned. */
  solveShard(job: TierJob, history: readonly number[], shard: number): Promise<number>;
}

/** The type of a failure that is the input's fault. Its one detail is the code of the `InputError`. */
export const BAD_INPUT = 'InputError';
