// Decides, before anything large is allocated, which engine solves each tier and when each tier leaves memory.
import { InputError, NoTableFits } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Tier } from '../core/space.ts';
import { counted, formatBytes, formatCount } from '../text/words.ts';
import type { Candidate } from './choose.ts';
import type { Engine } from '../engines/engine.ts';

/** The JavaScript runtime, the program and its caches. */
export const RUNTIME_BYTES = 80 * 2 ** 20;
const WORKER_BYTES = 20 * 2 ** 20;
/** The rest of a limit is for what grows with the work: the indexes of files, and under a large limit more garbage. */
const ENGINE_SHARE = 0.97;
/** Garbage that awaits the collector grows with the work, up to these bounds. */
const GARBAGE_BYTES = { perIndex: 4, solving: 2 ** 25, saving: 3 * 2 ** 25, streaming: 3 * 2 ** 24 };
/** Under a limit of at least so much, up to so many threads pack and unpack tiers, each of which takes so many bytes. */
const PACKERS = { limit: 2 ** 32, most: 4, bytes: 2 ** 26 };

/** The threads that a store may use. */
export function storeThreads(maxMemory: number, threads: number): number {
  return maxMemory < PACKERS.limit ? 1 : Math.min(threads, PACKERS.most);
}

function packerBytes(maxMemory: number, threads: number): number {
  return storeThreads(maxMemory, threads) > 1 ? PACKERS.bytes * storeThreads(maxMemory, threads) : 0;
}

/** What is left of a limit for an engine that streams. */
export function streamingRoom(maxMemory: number, threads: number): number {
  return (
    ENGINE_SHARE * maxMemory -
    RUNTIME_BYTES -
    GARBAGE_BYTES.streaming -
    WORKER_BYTES * (threads - 1) -
    packerBytes(maxMemory, threads)
  );
}

/** Work that holds less than this is never refused. */
const SLIGHT_BYTES = 2 ** 23;
/** A tier's file is held in memory until it is written. */
const FILE_BYTES_PER_INDEX = 0.4;
/** However much memory there is, a stored tier is set aside beyond this: reading costs little beside solving. */
const AMPLE_BYTES = 2 ** 32;

/** A tier to solve, and the engines that can, cheapest first. */
export interface Need<P> {
  readonly tier: Tier<P>;
  readonly candidates: readonly Candidate[];
}

export interface PlannedTier<P> extends Need<P> {
  /** What leaves memory before the tier is solved. */
  readonly release: readonly Tier<P>[];
  /** All the memory in use meanwhile. */
  readonly bytes: number;
}

export interface Schedule<P> {
  /** A step has only the candidates that fit, or the smallest if none does. */
  readonly steps: readonly PlannedTier<P>[];
  /** What leaves memory at the end, before the kept tiers are read. */
  readonly release: readonly Tier<P>[];
  /** The most memory in use at any time. */
  readonly bytes: number;
  readonly threads: number;
}

export interface Constraints<P> {
  readonly maxMemory: number;
  /** The tiers that are in memory already. */
  readonly held: readonly Tier<P>[];
  /** The tiers that must be in memory at the end. */
  readonly kept: ReadonlySet<Tier<P>>;
  /** Whether a tier that would have to be solved again stays for as long as there is room. */
  readonly retain: boolean;
  readonly saves: boolean;
  readonly threads: number;
  /** Whether the store has a disk, so that an engine that streams needs no tier in memory. */
  readonly hasDisk: boolean;
  /** Whether the tier can be read back, once it is solved. */
  isStored(tier: Tier<P>): boolean;
}

/** The memory that an engine still holds after a tier. */
export function keptBytes<P>({ size }: Tier<P>, { engine, estimate }: Candidate): number {
  return estimate.bytes - (engine.streams ? 0 : size);
}

/**
 * Simulates a solve, to find its peak memory and when each tier can be released. A tier's values are reckoned at a
 * byte an index.
 */
class MemoryPlanner<P> {
  readonly #given: Constraints<P>;
  /** The last step that reads each tier. */
  readonly #lastUse = new Map<Tier<P>, number>();
  /** In memory, the least recently used first. */
  readonly #live = new Set<Tier<P>>();
  /** An engine keeps its working memory from one tier to the next. */
  readonly #working = new Map<Engine, number>();
  readonly #overhead: number;
  #liveBytes = 0;
  /** The tiers of the step before, which it may have been the last to need. */
  #previous: readonly Tier<P>[] = [];

  constructor(needs: readonly Need<P>[], given: Constraints<P>) {
    this.#given = given;
    const work = needs.reduce((sum, { tier }) => sum + tier.size, 0);
    const allStream = needs.every(({ candidates }) => this.#streams(candidates[0]));
    const mostGarbage = GARBAGE_BYTES[allStream ? 'streaming' : given.saves ? 'saving' : 'solving'];
    this.#overhead =
      RUNTIME_BYTES +
      Math.min(mostGarbage + WORKER_BYTES * (given.threads - 1), GARBAGE_BYTES.perIndex * work);
    needs.forEach((need, step) => this.#readBy(need).forEach((used) => this.#lastUse.set(used, step)));
    for (const tier of given.held) this.#hold(tier);
  }

  #streams(candidate: Candidate | undefined): boolean {
    return this.#given.hasDisk && candidate?.engine.streams === true;
  }

  /** The tiers that must be in memory for the first candidate. */
  #readBy({ tier, candidates }: Need<P>): readonly Tier<P>[] {
    return tier.dependencies().filter((one) => !this.#streams(candidates[0]) || !this.#given.isStored(one));
  }

  #hold(tier: Tier<P>): void {
    if (!this.#live.delete(tier)) this.#liveBytes += tier.size;
    this.#live.add(tier);
  }

  #release(tier: Tier<P>): void {
    if (this.#live.delete(tier)) this.#liveBytes -= tier.size;
  }

  #isNeeded(tier: Tier<P>, step: number): boolean {
    return this.#given.kept.has(tier) || (this.#lastUse.get(tier) ?? -1) >= step;
  }

  /** Releases the tiers that no later step needs, and then others that can be spared until `extra` bytes fit. */
  #makeRoom(step: number, inUse: readonly Tier<P>[], extra: number): Tier<P>[] {
    const given = this.#given;
    const released = this.#previous.filter(
      (tier) => !this.#isNeeded(tier, step) && (given.isStored(tier) || !given.retain),
    );
    for (const tier of released) this.#release(tier);
    for (const tier of inUse) this.#hold(tier);
    for (const tier of this.#live) {
      const bytes = this.#liveBytes + extra;
      if (bytes <= Math.min(given.maxMemory, AMPLE_BYTES)) break;
      const canBeRead = given.isStored(tier) && !given.kept.has(tier);
      const isSpare = canBeRead || (bytes > given.maxMemory && !this.#isNeeded(tier, step));
      if (!isSpare || inUse.includes(tier)) continue;
      this.#release(tier);
      released.push(tier);
    }
    return released;
  }

  /** The memory in use while this candidate works, apart from the values of other tiers. */
  #bytesFor(tier: Tier<P>, candidate: Candidate): number {
    const { engine, estimate } = candidate;
    const working = Math.max(estimate.bytes, this.#working.get(engine) ?? 0);
    let bytes = this.#overhead + working;
    for (const [other, kept] of this.#working) if (other !== engine) bytes += kept;
    if (this.#streams(candidate)) return bytes;
    for (const dependency of tier.dependencies()) if (!this.#live.has(dependency)) bytes += dependency.size;
    return bytes + ((this.#given.saves ? FILE_BYTES_PER_INDEX : 0) + (engine.streams ? 1 : 0)) * tier.size;
  }

  /** The store's threads count wherever the least limit that would do allows them. */
  #peakOf(tier: Tier<P>, candidate: Candidate): number {
    const bytes = this.#liveBytes + this.#bytesFor(tier, candidate);
    return bytes + packerBytes(bytes + PACKERS.most * PACKERS.bytes, this.#given.threads);
  }

  solve(need: Need<P>, step: number): PlannedTier<P> {
    const { tier, candidates } = need;
    const inUse = this.#readBy(need);
    for (const dependency of inUse) this.#hold(dependency);
    const release = this.#makeRoom(
      step,
      inUse,
      candidates[0] ? this.#peakOf(tier, candidates[0]) - this.#liveBytes : 0,
    );
    const fitting = candidates.filter((one) => this.#peakOf(tier, one) <= this.#given.maxMemory);
    const smallest = candidates.toSorted((a, b) => a.estimate.bytes - b.estimate.bytes).slice(0, 1);
    const chosen = fitting.length > 0 ? fitting : smallest;
    const bytes = chosen[0] ? this.#peakOf(tier, chosen[0]) : this.#liveBytes + RUNTIME_BYTES + tier.size;
    for (const candidate of chosen.slice(0, 1))
      this.#working.set(
        candidate.engine,
        Math.max(this.#working.get(candidate.engine) ?? 0, keptBytes(tier, candidate)),
      );
    this.#previous = this.#streams(chosen[0]) ? inUse : [...tier.dependencies(), tier];
    for (const held of this.#previous) this.#hold(held);
    return { tier, candidates: chosen, release, bytes };
  }

  finish(step: number): { release: Tier<P>[]; bytes: number } {
    const release = this.#makeRoom(step, [...this.#given.kept], RUNTIME_BYTES);
    return { release, bytes: RUNTIME_BYTES + this.#liveBytes };
  }
}

function simulate<P>(needs: readonly Need<P>[], given: Constraints<P>): Schedule<P> {
  const planner = new MemoryPlanner(needs, given);
  const steps = needs.map((need, step) => planner.solve(need, step));
  const { release, bytes } = planner.finish(steps.length);
  return {
    steps,
    release,
    threads: given.threads,
    bytes: steps.reduce((most, step) => Math.max(most, step.bytes), bytes),
  };
}

function secondsOf<P>({ steps }: Schedule<P>): number {
  return steps.reduce((sum, { candidates }) => sum + (candidates.at(0)?.estimate.seconds ?? 0), 0);
}

export function hasShards<P>({ steps }: Schedule<P>): boolean {
  return steps.some(({ candidates }) => candidates.at(0)?.estimate.shardSize !== undefined);
}

/** Threads take memory. Where that is just what forces a tier into shards, paging them can cost more than the threads save. */
export function isSoonerAlone<P>(alone: Schedule<P>, together: Schedule<P>): boolean {
  const paging = secondsOf(together) - secondsOf(alone);
  return secondsOf(alone) < paging + secondsOf(alone) / together.threads;
}

/**
 * `needs` are in solving order. A fast engine that fits one tier may keep memory that a later tier lacks, so a schedule
 * that streams wherever it can may be better, and the leanest is the last resort. What a refusal quotes is the least of
 * these, since that much memory is sure to do.
 */
export function scheduleOf<P>(needs: readonly Need<P>[], given: Constraints<P>): Schedule<P> {
  const fits = ({ bytes }: Schedule<P>): boolean => bytes <= given.maxMemory;
  const schedules = [simulate(needs, given)];
  if (
    fits(schedules[0]) &&
    schedules[0].steps.every((step, i) => step.candidates[0] === needs[i].candidates[0])
  )
    return schedules[0];
  if (given.hasDisk) {
    const streaming = needs.map(({ tier, candidates }) => ({
      tier,
      candidates: candidates.toSorted(
        (a, b) => Number(b.engine.streams ?? 0) - Number(a.engine.streams ?? 0),
      ),
    }));
    schedules.push(simulate(streaming, given));
  }
  const fitting = schedules.filter(fits).sort((a, b) => secondsOf(a) - secondsOf(b));
  return (
    fitting[0] ??
    [simulate(needs, { ...given, maxMemory: 0 }), ...schedules.slice(1)].sort((a, b) => a.bytes - b.bytes)[0]
  );
}

/** The catalogue's largest tables take from half to twice this. One that is nearly all draws takes far less. */
const STORED_BYTES_PER_INDEX = 0.25;

/** Roughly the most that a schedule adds to the disk at any time. */
export function diskBytesOf<P>({ steps }: Schedule<P>): number {
  let [stored, most] = [0, 0];
  for (const { tier, candidates } of steps) {
    stored += STORED_BYTES_PER_INDEX * tier.size;
    most = Math.max(most, stored + (candidates.at(0)?.estimate.scratchBytes ?? 0));
  }
  return most;
}

/** Refuses work that holds so many `bytes`, beside the runtime and its garbage. */
export function requireMemory(work: string, bytes: number, maxMemory = Infinity): void {
  const needed = bytes + RUNTIME_BYTES + Math.min(GARBAGE_BYTES.saving, GARBAGE_BYTES.solving + bytes);
  if (needed <= maxMemory || bytes < SLIGHT_BYTES) return;
  const estimate = needed > 1.1 * maxMemory ? `: about ${formatBytes(needed)}` : '';
  throw new InputError(
    'too-large',
    `${work} needs more memory than the limit of ${formatBytes(maxMemory)}${estimate}.`,
  );
}

/** Why a schedule cannot be carried out, if it cannot. */
export function obstacleTo<P>(
  game: Game<P>,
  { steps, bytes }: Schedule<P>,
  maxMemory: number,
): NoTableFits | undefined {
  const largest = (some: readonly PlannedTier<P>[]): Tier<P> | undefined =>
    some.map(({ tier }) => tier).sort((a, b) => b.size - a.size)[0];
  const sized = ({ name, size }: Tier<P>): string => `${name}, has ${counted(size, 'position')}`;
  const memory = `It needs about ${formatBytes(bytes)} of memory, and the limit is ${formatBytes(maxMemory)}.`;
  const beyond = largest(steps.filter(({ candidates }) => candidates.length === 0));
  if (beyond) {
    const cause = `one of its tiers, ${sized(beyond)}, which is more than any engine can hold in memory`;
    return new NoTableFits(`${game.title} is too large to solve: ${cause}.`);
  }
  if (bytes <= maxMemory) return undefined;
  const tier = largest(steps);
  if (!tier) return new NoTableFits(`the table of ${game.title} is too large to load. ${memory}`);
  const which = steps.length === 1 ? 'its tier' : `the largest of its ${formatCount(steps.length)} tiers`;
  return new NoTableFits(`${game.title} is too large to solve: ${which}, ${sized(tier)}. ${memory}`);
}
