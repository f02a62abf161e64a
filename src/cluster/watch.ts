import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RetrosolveError } from '../core/errors.ts';
import type { Supervision } from '../core/supervision.ts';
import { holdsAnything } from '../node/machine.ts';
import { TIER_EXTENSION } from '../store/tier-header.ts';
import type { PlannedJob, ClusterRun } from './jobs.ts';
import { tierId, type Order } from './protocol.ts';
import { isPassing, type Server } from './server.ts';
import { KEYS_EXTENSION } from '../store/key-file.ts';

/** A job for all the tiers of a game is known by the file of their keys. */
function hasFile(directory: string, fingerprint: string): boolean {
  return [TIER_EXTENSION, KEYS_EXTENSION].some((extension) =>
    existsSync(join(directory, fingerprint + extension)),
  );
}

const MILLISECONDS_BETWEEN_LOOKS = 250;
const MILLISECONDS_BEFORE_WARNING = 3000;
/** A shared directory may be slow to show a file that another machine wrote. */
const MILLISECONDS_TO_APPEAR = 10_000;
/** The server is asked how far this many tiers have come. */
const MAX_FOLLOWED = 4;

export interface Watching extends Supervision {
  readonly directory: string;
  readonly onWarning?: (message: string) => void;
  /** What to do when no worker listens. */
  readonly advice: string;
}

/** Warns of a trouble that has lasted a while, once each time that it comes. */
function alarm(message: string, { onWarning }: Watching): (isTroubled: boolean) => void {
  let since: number | undefined;
  return (isTroubled) => {
    since = isTroubled ? (since ?? Date.now()) : undefined;
    if (since === undefined || Date.now() - since < MILLISECONDS_BEFORE_WARNING) return;
    onWarning?.(message);
    since = Infinity;
  };
}

/** Follows runs to their end, and reports their progress as one job. */
export class Watch {
  readonly #server: Server;
  readonly #order: Order;
  readonly #watching: Watching;
  readonly #allSeconds: number;
  readonly #noServer: (isTroubled: boolean) => void;
  readonly #noWorker: (isTroubled: boolean) => void;
  /** The tiers whose files have not been seen yet, by fingerprint. */
  readonly #awaited: Map<string, PlannedJob>;
  /** When each awaited tier was first known to be solved. */
  readonly #solvedAt = new Map<string, number>();
  #fraction = 0;
  /** The tiers last seen in a worker's hands, and when. */
  #lastBusy = { task: '', time: 0 };

  constructor(server: Server, order: Order, runs: readonly ClusterRun[], watching: Watching) {
    this.#server = server;
    this.#order = order;
    this.#watching = watching;
    this.#awaited = new Map(
      runs.flatMap(({ jobs }) => jobs.map((planned) => [planned.job.fingerprint, planned])),
    );
    this.#allSeconds = this.#secondsLeft() + Number.MIN_VALUE;
    this.#noServer = alarm('the Temporal server does not answer. Waiting for it.', watching);
    this.#noWorker = alarm(`no worker is listening. ${watching.advice}`, watching);
  }

  #secondsLeft(): number {
    return [...this.#awaited.values()].reduce((sum, { seconds }) => sum + seconds!, 0);
  }

  async follow(run: ClusterRun): Promise<void> {
    const { signal } = this.#watching;
    const jobs = run.jobs.map(({ job }) => job);
    const fingerprints = jobs.map(({ fingerprint }) => fingerprint);
    for (
      let [isJoined, hasEnded] = [false, false];
      ;
      await sleep(MILLISECONDS_BETWEEN_LOOKS, undefined, { signal })
    ) {
      try {
        if (!isJoined) await this.#server.join(run.id, this.#order, jobs);
        const state = await this.#server.stateOf(run.id);
        this.#noServer(false);
        if (state === 'failed') throw await this.#server.failureOf(run.id);
        if (state === 'completed' && (await this.#awaitFiles(run, fingerprints))) return;
        if (typeof state === 'object') await this.#report(run, state.started);
        // A server without a database forgets its runs when it is restarted. And a run that an earlier command began
        // may have counted on a file that has gone since.
        isJoined = state !== 'unknown' && (state !== 'completed' || hasEnded);
        if (state === 'completed' && !hasEnded) this.#solvedAt.clear();
        hasEnded ||= state === 'completed';
      } catch (error) {
        if (!isPassing(error)) throw error;
        this.#noServer(true);
      }
    }
  }

  /** Whether the files of these solved tiers are all there. */
  async #awaitFiles(run: ClusterRun, solved: readonly string[]): Promise<boolean> {
    const { directory } = this.#watching;
    // Opening the directory makes a network file system look again.
    holdsAnything(directory);
    for (const fingerprint of solved.filter((one) => this.#awaited.has(one))) {
      if (!this.#solvedAt.has(fingerprint)) this.#solvedAt.set(fingerprint, Date.now());
      if (hasFile(directory, fingerprint)) this.#awaited.delete(fingerprint);
      else if (Date.now() - this.#solvedAt.get(fingerprint)! > MILLISECONDS_TO_APPEAR) {
        const cause = `a worker has solved tier ${this.#awaited.get(fingerprint)!.job.tier}, but it is not in ${directory}.`;
        await this.#server.abandon(run.id, cause);
        throw new RetrosolveError(
          'not-shared',
          `${cause} Give every machine the same shared directory with --tables.`,
        );
      }
    }
    return !solved.some((fingerprint) => this.#awaited.has(fingerprint));
  }

  async #report(run: ClusterRun, startedIds: ReadonlySet<string>): Promise<void> {
    const { directory, onProgress } = this.#watching;
    const started = run.jobs.filter(({ job }) => startedIds.has(tierId(job.fingerprint)));
    await this.#awaitFiles(
      run,
      started.flatMap(({ job }) => job.after),
    );
    for (const planned of run.jobs) {
      const { fingerprint, after } = planned.job;
      const mayBeDone =
        this.#awaited.has(fingerprint) &&
        !started.includes(planned) &&
        !after.some((one) => this.#awaited.has(one));
      if (mayBeDone && hasFile(directory, fingerprint)) this.#awaited.delete(fingerprint);
    }
    const hasWorkers = await this.#server.hasWorkers();
    this.#noWorker(!hasWorkers);
    if (!onProgress) return;
    let seconds = this.#allSeconds - this.#secondsLeft();
    const busy: string[] = [];
    for (const { job, seconds: cost } of started.slice(0, MAX_FOLLOWED)) {
      const fraction = await this.#server.fractionOf(job);
      if (fraction === undefined || !this.#awaited.has(job.fingerprint)) continue;
      busy.push(job.tier);
      seconds += fraction * cost!;
    }
    // A tier that is begun again does not take the bar back.
    this.#fraction = Math.max(this.#fraction, seconds / this.#allSeconds);
    if (busy.length > 0) this.#lastBusy = { task: busy.join(', '), time: Date.now() };
    const isBusy = Date.now() - this.#lastBusy.time < MILLISECONDS_BEFORE_WARNING;
    const waiting = hasWorkers ? 'waiting for a worker' : 'no worker is listening';
    onProgress({ task: isBusy ? this.#lastBusy.task : waiting, fraction: this.#fraction });
  }
}
