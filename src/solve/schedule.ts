// Decides, before anything large is allocated, which engine solves each tier and when each tier leaves memory.
import { GIB, MemoryBudget, RUNTIME_BYTES } from '../core/memory.ts';
import type { Tier } from '../core/space.ts';
import type { Engine } from '../engines/engine.ts';
import type { Candidate } from './choose.ts';

/** The garbage of a small solve grows with its work. */
const GARBAGE_BYTES_PER_INDEX = 4;
/** A tier's file is held in memory until it is written. */
const FILE_BYTES_PER_INDEX = 0.4;
/**
 * Beyond this much memory, stored tiers are released even if the limit allows more. Reading one back costs little beside
 * solving.
 */
const AMPLE_BYTES = 4 * GIB;

/** A tier to solve, and the ways to solve it, cheapest first. */
export interface Need<P> {
  readonly tier: Tier<P>;
  readonly candidates: readonly Candidate[];
}

export interface ScheduledTier<P> extends Need<P> {
  /** The tiers that leave memory before this one is solved. */
  readonly release: readonly Tier<P>[];
  /** All the memory that is in use while it is solved. */
  readonly bytes: number;
}

export interface Schedule<P> {
  /** A step has only the candidates that fit, or the smallest if none does. */
  readonly steps: readonly ScheduledTier<P>[];
  /** The tiers that leave memory at the end, before the kept tiers are read. */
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
  /** Whether a solved tier that is not stored stays in memory for as long as there is room. */
  readonly retain: boolean;
  readonly saves: boolean;
  readonly threads: number;
  /** Whether the store has a disk, so that an engine that streams needs no tier in memory. */
  readonly hasDisk: boolean;
  /** Whether the tier can be read back, once it is solved. */
  isStored(tier: Tier<P>): boolean;
}

/** The memory that an engine still holds after a tier. */
export function keptBytes<P>({ size }: Tier<P>, { streams, estimate }: Candidate): number {
  return estimate.bytes - (streams ? 0 : size);
}

/**
 * Simulates a solve, to find its peak memory and when each tier can be released. A tier's values are reckoned at a
 * byte an index.
 */
class Simulation<P> {
  readonly #given: Constraints<P>;
  /** The last step that reads each tier. */
  readonly #lastUse = new Map<Tier<P>, number>();
  /** The tiers in memory, the least recently used first. */
  readonly #live = new Set<Tier<P>>();
  /** An engine keeps its working memory from one tier to the next. */
  readonly #working = new Map<Engine, number>();
  readonly #budget: MemoryBudget;
  readonly #overhead: number;
  #liveBytes = 0;
  /** The tiers that the previous step used. They are the only ones that can have become unneeded since. */
  #previous: readonly Tier<P>[] = [];

  constructor(needs: readonly Need<P>[], given: Constraints<P>) {
    this.#given = given;
    const work = needs.reduce((sum, { tier }) => sum + tier.size, 0);
    const allStream = needs.every(({ candidates }) => this.#streams(candidates[0]));
    this.#budget = new MemoryBudget(given.maxMemory, given.threads);
    this.#overhead = this.#budget.overhead(
      allStream ? 'streaming' : given.saves ? 'saving' : 'solving',
      GARBAGE_BYTES_PER_INDEX * work,
    );
    needs.forEach((need, step) => this.#readBy(need).forEach((used) => this.#lastUse.set(used, step)));
    for (const tier of given.held) this.#hold(tier);
  }

  #streams(candidate: Candidate | undefined): boolean {
    return this.#given.hasDisk && candidate?.streams === true;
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
    // What the engine has kept from a larger tier can serve again as working memory, but cannot hold the result.
    const working =
      estimate.bytes + Math.max(0, (this.#working.get(engine) ?? 0) - keptBytes(tier, candidate));
    let bytes = this.#overhead + working;
    for (const [other, kept] of this.#working) if (other !== engine) bytes += kept;
    if (this.#streams(candidate)) return bytes;
    for (const dependency of tier.dependencies()) if (!this.#live.has(dependency)) bytes += dependency.size;
    return bytes + ((this.#given.saves ? FILE_BYTES_PER_INDEX : 0) + (candidate.streams ? 1 : 0)) * tier.size;
  }

  #peakOf(tier: Tier<P>, candidate: Candidate): number {
    return this.#budget.withStoreThreads(this.#liveBytes + this.#bytesFor(tier, candidate));
  }

  solve(need: Need<P>, step: number): ScheduledTier<P> {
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
  const simulation = new Simulation(needs, given);
  const steps = needs.map((need, step) => simulation.solve(need, step));
  const { release, bytes } = simulation.finish(steps.length);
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

/**
 * Whether one thread finishes sooner than several. Threads take memory, which can force a tier into shards, and reading
 * and writing those can cost more time than the threads save.
 */
export function isSoonerAlone<P>(alone: Schedule<P>, together: Schedule<P>): boolean {
  const paging = secondsOf(together) - secondsOf(alone);
  return secondsOf(alone) < paging + secondsOf(alone) / together.threads;
}

/**
 * Schedules `needs`, which are in solving order. It tries the fastest engine for each tier first. But an engine keeps its
 * memory, which a later tier may then lack, so it also tries streaming wherever that is possible. If neither fits, it
 * returns the schedule that takes the least memory, so that a refusal can quote a limit that is sure to be enough.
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
      candidates: candidates.toSorted((a, b) => Number(b.streams) - Number(a.streams)),
    }));
    schedules.push(simulate(streaming, given));
  }
  const fitting = schedules.filter(fits).sort((a, b) => secondsOf(a) - secondsOf(b));
  return (
    fitting[0] ??
    [simulate(needs, { ...given, maxMemory: 0 }), ...schedules.slice(1)].sort((a, b) => a.bytes - b.bytes)[0]
  );
}
