// A plan is a schedule as the library reports it: the time, memory and disk that a solve would take, and why it would be
// refused.
import { InputError, NoTableFits } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { MIB } from '../core/memory.ts';
import type { Tier } from '../core/space.ts';
import { counted, formatBytes, formatCount } from '../text/words.ts';
import { secondsOf } from './run.ts';
import type { ScheduledTier, Schedule } from './schedule.ts';
import type { TierCache } from './tier-cache.ts';

/** What solving would take. Times and memory are estimates, and positions are counted as a table indexes them. */
export interface Plan {
  /** The tiers to solve, in order. */
  readonly tiers: readonly {
    readonly name: string;
    readonly positions: number;
    /** Null if no engine can hold the tier. */
    readonly engine: string | null;
    /** The memory in use while it is solved. */
    readonly bytes: number;
    /** The time on one processor. */
    readonly seconds: number;
    /** Given if the engine reads and writes values a range at a time, and so does not hold whole tiers in memory. */
    readonly streams?: true;
    /** The most positions in a shard, if it is solved in shards on the disk. */
    readonly shardSize?: number;
  }[];
  /** The most memory in use at any time. */
  readonly bytes: number;
  readonly seconds: number;
  /** The most disk space that the solve adds at any time. It is given only if tables are saved. */
  readonly diskBytes?: number;
  /** Why the solve would be refused, if it would be. */
  readonly obstacle: string | null;
}

/** The plan of a game whose positions are found by exploring, and are too many to find quickly. It has no estimates. */
export interface UnexploredPlan {
  readonly tiers: readonly [
    {
      readonly name: string;
      readonly positions: null;
      readonly engine: string;
      readonly bytes: null;
      readonly seconds: null;
    },
  ];
  readonly bytes: null;
  readonly seconds: null;
  /** The number of positions found before exploring was broken off. There may be any number more. */
  readonly positionsFound: number;
  /** Why the solve would be refused, if that is known already. */
  readonly obstacle: string | null;
}

/** For a solve that stores less than this, the free disk space is not checked. */
const DISK_BYTES_WORTH_ASKING = 16 * MIB;

/** The catalogue's largest tables take from half to twice this. One that is nearly all draws takes far less. */
const STORED_BYTES_PER_INDEX = 0.25;

/** Roughly the most that a schedule adds to the disk at any time. */
function diskBytesOf<P>({ steps }: Schedule<P>): number {
  let stored = 0;
  let most = 0;
  for (const { tier, candidates } of steps) {
    stored += STORED_BYTES_PER_INDEX * tier.size;
    most = Math.max(most, stored + (candidates.at(0)?.estimate.scratchBytes ?? 0));
  }
  return most;
}

function memoryObstacle<P>(
  game: Game<P>,
  schedule: Schedule<P>,
  maxMemory: number,
  heldBytes: number,
): NoTableFits | undefined {
  const { steps } = schedule;
  const bytes = schedule.bytes + heldBytes;
  const largest = (some: readonly ScheduledTier<P>[]): Tier<P> | undefined =>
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

/** The game, and the limits within which a schedule must stay. */
export interface Setting<P> {
  readonly game: Game<P>;
  readonly cache: TierCache<P>;
  readonly maxMemory: number;
  /** The memory that the game's index holds, which a schedule does not count. */
  readonly indexBytes: number;
}

/** Why a schedule cannot be carried out, if it cannot. */
export function obstacleTo<P>(schedule: Schedule<P>, setting: Setting<P>): InputError | undefined {
  const {
    game,
    cache: { disk },
    maxMemory,
    indexBytes,
  } = setting;
  const obstacle = memoryObstacle(game, schedule, maxMemory, indexBytes);
  const bytes = diskBytesOf(schedule);
  if (obstacle || !disk || bytes < DISK_BYTES_WORTH_ASKING || bytes <= disk.freeBytes()) return obstacle;
  const cause = `It needs about ${formatBytes(bytes)} of disk, and ${disk.place} has ${formatBytes(disk.freeBytes())} free`;
  return new InputError('too-large', `${game.title} is too large to store. ${cause}.`);
}

export function planOf<P>(schedule: Schedule<P>, setting: Setting<P>): Plan {
  const {
    cache: { offloads },
    indexBytes,
  } = setting;
  const tiers = schedule.steps.map((step) => ({
    name: step.tier.name,
    positions: step.tier.size,
    engine: step.candidates.at(0)?.engine.name ?? null,
    bytes: Math.round(step.bytes + indexBytes),
    seconds: secondsOf(step, offloads),
    ...(step.candidates.at(0)?.streams && { streams: true as const }),
    ...(step.candidates.at(0)?.estimate.shardSize && { shardSize: step.candidates[0].estimate.shardSize }),
  }));
  return {
    tiers,
    bytes: Math.round(schedule.bytes + indexBytes),
    seconds: tiers.reduce((sum, { seconds }) => sum + seconds, 0),
    ...(offloads && { diskBytes: Math.round(diskBytesOf(schedule)) }),
    obstacle: obstacleTo(schedule, setting)?.message ?? null,
  };
}
