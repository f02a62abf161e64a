// Decides, before anything large is allocated, which engine solves each tier and when each tier leaves memory.
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Tier } from '../core/space.ts';
import { counted, formatBytes, formatCount } from '../text/words.ts';
import type { Candidate } from './choose.ts';
import type { Engine } from '../engines/engine.ts';

/** The JavaScript runtime, the program and its caches. */
export const RUNTIME_BYTES = 80 * 2 ** 20;
/** Garbage that awaits the collector grows with the work, up to these bounds. */
const GARBAGE_BYTES = { perIndex: 4, solving: 2 ** 25, saving: 3 * 2 ** 25 };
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
  /** Whether the tier can be read back, once it is solved. */
  isStored(tier: Tier<P>): boolean;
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
    const mostGarbage = given.saves ? GARBAGE_BYTES.saving : GARBAGE_BYTES.solving;
    this.#overhead = RUNTIME_BYTES + Math.min(mostGarbage, GARBAGE_BYTES.perIndex * work);
    needs.forEach(({ tier }, step) => tier.dependencies().forEach((used) => this.#lastUse.set(used, step)));
    for (const tier of given.held) this.#hold(tier);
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
  #bytesFor({ size }: Tier<P>, { engine, estimate }: Candidate): number {
    let bytes = this.#overhead + (this.#given.saves ? FILE_BYTES_PER_INDEX * size : 0);
    bytes += Math.max(estimate.bytes, this.#working.get(engine) ?? 0);
    for (const [other, working] of this.#working) if (other !== engine) bytes += working;
    return bytes;
  }

  solve({ tier, candidates }: Need<P>, step: number): PlannedTier<P> {
    const release = this.#makeRoom(
      step,
      tier.dependencies(),
      candidates[0] ? this.#bytesFor(tier, candidates[0]) : 0,
    );
    const fitting = candidates.filter(
      (one) => this.#liveBytes + this.#bytesFor(tier, one) <= this.#given.maxMemory,
    );
    const smallest = candidates.toSorted((a, b) => a.estimate.bytes - b.estimate.bytes).slice(0, 1);
    const chosen = fitting.length > 0 ? fitting : smallest;
    const bytes = this.#liveBytes + (chosen[0] ? this.#bytesFor(tier, chosen[0]) : RUNTIME_BYTES + tier.size);
    for (const { engine, estimate } of chosen.slice(0, 1))
      this.#working.set(engine, Math.max(this.#working.get(engine) ?? 0, estimate.bytes - tier.size));
    this.#hold(tier);
    this.#previous = [...tier.dependencies(), tier];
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
  return { steps, release, bytes: steps.reduce((most, step) => Math.max(most, step.bytes), bytes) };
}

/**
 * `needs` are in solving order. A fast engine that fits one tier may keep memory that a later tier lacks, so the
 * leanest schedule is the last resort. It is also what a refusal quotes, since that much memory is sure to do.
 */
export function scheduleOf<P>(needs: readonly Need<P>[], given: Constraints<P>): Schedule<P> {
  const fastest = simulate(needs, given);
  return fastest.bytes <= given.maxMemory ? fastest : simulate(needs, { ...given, maxMemory: 0 });
}

/** Why a schedule cannot be carried out, if it cannot. */
export function obstacleTo<P>(
  game: Game<P>,
  { steps, bytes }: Schedule<P>,
  maxMemory: number,
): InputError | undefined {
  const largest = (some: readonly PlannedTier<P>[]): Tier<P> | undefined =>
    some.map(({ tier }) => tier).sort((a, b) => b.size - a.size)[0];
  const sized = ({ name, size }: Tier<P>): string => `${name}, has ${counted(size, 'position')}`;
  const memory = `It needs about ${formatBytes(bytes)} of memory, and the limit is ${formatBytes(maxMemory)}.`;
  const beyond = largest(steps.filter(({ candidates }) => candidates.length === 0));
  if (beyond) {
    const cause = `one of its tiers, ${sized(beyond)}, which is more than any engine can hold in memory`;
    return new InputError('too-large', `${game.title} is too large to solve: ${cause}.`);
  }
  if (bytes <= maxMemory) return undefined;
  const tier = largest(steps);
  if (!tier) return new InputError('too-large', `the table of ${game.title} is too large to load. ${memory}`);
  const which = steps.length === 1 ? 'its tier' : `the largest of its ${formatCount(steps.length)} tiers`;
  return new InputError(
    'too-large',
    `${game.title} is too large to solve: ${which}, ${sized(tier)}. ${memory}`,
  );
}
