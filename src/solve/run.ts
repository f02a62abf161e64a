import { RetrosolveError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { GIB, MIB } from '../core/memory.ts';
import type { Space, Tier, TierReader, TierValues } from '../core/space.ts';
import { makeTick, type Supervision } from '../core/supervision.ts';
import type { Engine, Solver, Task } from '../engines/engine.ts';
import type { Threads } from '../wasm/thread-pool.ts';
import type { Candidate } from './choose.ts';
import { keptBytes, type ScheduledTier, type Schedule } from './schedule.ts';
import { solveInShards } from './shards.ts';
import { LostTier, type TierCache } from './tier-cache.ts';

/** Roughly the time that it takes to compress and write the value of one index. */
const SAVING_SECONDS = 1.2e-8;
/**
 * When results are left in their engine's memory, which saves copying them: they must take at least `least` bytes, and
 * the whole solve at most `most` bytes and `share` of the memory limit.
 */
const STAYING = { least: MIB, most: 2 * GIB, share: 1 / 4 };

export interface RunContext<P> extends Supervision {
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly cache: TierCache<P>;
  readonly threads: Threads;
  /** Engines to reuse, which stay open after this run. The caller closes them. */
  readonly solvers: Solvers | undefined;
  readonly maxMemory: number;
  readonly collect: (() => void) | undefined;
}

/** Rough processor time for a step: to solve its tier, and to store it. */
function timesOf<P>(
  { tier, candidates }: ScheduledTier<P>,
  saves: boolean,
): { solving: number; saving: number } {
  return { solving: candidates.at(0)?.estimate.seconds ?? 0, saving: saves ? SAVING_SECONDS * tier.size : 0 };
}

export function secondsOf<P>(step: ScheduledTier<P>, saves: boolean): number {
  const { solving, saving } = timesOf(step, saves);
  return solving + saving;
}

/**
 * Makes a function that drops tiers from memory before a step that needs `bytes`. A dropped tier is garbage until it is
 * collected, and so is the tier that was `solved` last if it went straight to the disk. So the function forces a
 * collection when the step would not fit beside that garbage.
 */
function makeReleaser<P>({
  cache,
  maxMemory,
  collect,
}: RunContext<P>): (tiers: readonly Tier<P>[], bytes: number, solved?: Tier<P>) => void {
  let garbage = 0;
  return (tiers, bytes, solved) => {
    if (solved && !cache.inMemory.has(solved)) garbage += solved.size;
    for (const tier of tiers) if (cache.inMemory.delete(tier)) garbage += tier.size;
    if (garbage === 0 || bytes + garbage <= maxMemory) return;
    collect?.();
    garbage = 0;
  };
}

function hasRoomToStay<P>({ steps, bytes }: Schedule<P>, { cache, maxMemory }: RunContext<P>): boolean {
  const staying = steps.filter(({ candidates }) => candidates.at(0)?.engine.keepsValues);
  const values = staying.reduce((sum, { tier }) => sum + tier.size, 0);
  const room = Math.min(STAYING.most, STAYING.share * maxMemory) - cache.pinnedBytes;
  return values >= STAYING.least && bytes + values <= room;
}

/** Opens each engine when it is first needed. */
export class Solvers {
  readonly #open = new Map<Engine, Solver>();
  /** The working memory that each open engine has grown to. */
  readonly #working = new Map<Engine, number>();
  readonly #threads: Threads;

  constructor(threads: Threads) {
    this.#threads = threads;
  }

  async solverFor<P>(tier: Tier<P>, candidate: Candidate): Promise<Solver> {
    const { engine } = candidate;
    this.#working.set(engine, Math.max(this.#working.get(engine) ?? 0, keptBytes(tier, candidate)));
    if (!this.#open.has(engine)) this.#open.set(engine, await engine.open(this.#threads));
    return this.#open.get(engine)!;
  }

  /** What the engines still hold from the tiers that they have solved. */
  get keptBytes(): number {
    return [...this.#working.values()].reduce((sum, bytes) => sum + bytes, 0);
  }

  /** Frees every engine. One that is needed later is opened again. */
  close(): void {
    for (const solver of this.#open.values()) solver.close();
    this.#open.clear();
    this.#working.clear();
  }
}

export function taskFor<P>(
  { game, space, cache }: Pick<RunContext<P>, 'game' | 'space' | 'cache'>,
  tier: Tier<P>,
  tick: Task<P>['tick'],
): Task<P> {
  const valuesOf = (dependency: Tier<P>): TierValues => cache.inMemory.get(dependency)!;
  return {
    game,
    space,
    tier,
    tick,
    valuesOf,
    readerOf: (dependency): Promise<TierReader> => cache.reader(dependency),
  };
}

/** Solves a tier with the first candidate that can hold it, and keeps the values. */
async function solveTier<P>(
  task: Task<P>,
  candidates: readonly Candidate[],
  solvers: Solvers,
  cache: TierCache<P>,
  savingTick: Task<P>['tick'],
): Promise<void> {
  const { tier } = task;
  for (const candidate of candidates) {
    for (const dependency of candidate.streams && cache.disk ? [] : tier.dependencies())
      if (!(await cache.fetch(dependency, () => task.tick(0)))) throw new LostTier();
    const solver = await solvers.solverFor(tier, candidate);
    const { shardSize } = candidate.estimate;
    if (shardSize === undefined) {
      const values = await (candidate.streams ? solver.stream!(task) : solver.solve!(task));
      if (values) return cache.add(tier, values, savingTick);
    } else if (await solveInShards(solver, task, shardSize, cache, savingTick)) return;
  }
  throw new RetrosolveError('no-engine', `no engine can hold tier ${tier.name} in the memory allowed.`);
}

/**
 * Carries out a schedule, and leaves the `kept` tiers in memory. False if the store did not do what the schedule
 * counted on, so that the rest must be planned again.
 */
export async function run<P>(
  schedule: Schedule<P>,
  kept: Iterable<Tier<P>>,
  context: RunContext<P>,
): Promise<boolean> {
  const { cache } = context;
  const { offloads } = cache;
  const total = schedule.steps.reduce((sum, step) => sum + secondsOf(step, offloads), Number.MIN_VALUE);
  const report = makeTick(context);
  const solvers = context.solvers ?? new Solvers(context.threads);
  // A schedule does not count what the engines kept from an earlier game.
  if (solvers.keptBytes > 0 && solvers.keptBytes + schedule.bytes > context.maxMemory) {
    solvers.close();
    context.collect?.();
  }
  const release = makeReleaser(context);
  const mayStay = !context.solvers && hasRoomToStay(schedule, context);
  if (mayStay) cache.pinnedBytes += schedule.bytes;
  let spent = 0;
  try {
    for (const [number, step] of schedule.steps.entries()) {
      const { tier } = step;
      const seconds = timesOf(step, offloads);
      const reportAt = (elapsed: number): Promise<void> =>
        report(tier.name, Math.min(1, (spent + elapsed) / total));
      const tick = (fraction: number): Promise<void> => reportAt(fraction * seconds.solving);
      release(step.release, step.bytes, schedule.steps[number - 1]?.tier);
      await reportAt(0);
      await solveTier(
        { ...taskFor(context, tier, tick), mayStay, spareBytes: context.maxMemory - step.bytes },
        step.candidates,
        solvers,
        cache,
        (fraction) => reportAt(seconds.solving + fraction * seconds.saving),
      );
      if (cache.offloads !== offloads) return false;
      spent += seconds.solving + seconds.saving;
    }
  } catch (error) {
    if (error instanceof LostTier) return false;
    throw error;
  } finally {
    if (!context.solvers) solvers.close();
  }
  // What the engines held is free only once it has been collected.
  if (2 * schedule.bytes > context.maxMemory) context.collect?.();
  release(schedule.release, schedule.bytes);
  for (const tier of kept) if (!(await cache.fetch(tier, () => report(tier.name, 1)))) return false;
  const last = schedule.steps.at(-1);
  if (last) context.onProgress?.({ task: last.tier.name, fraction: 1 });
  return true;
}
