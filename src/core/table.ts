import type { Game } from './game.ts';
import type { Reachable, Section, Space, Tier, TierReader, TierValues } from './space.ts';
import type { Supervision } from './supervision.ts';
import type { Value } from './value.ts';

export class Unsettled extends Error {
  override message = 'the search did not settle the position in time.';
}

/** The values of a game. Whatever is asked for is read from the store, or else solved. */
export interface Table<P = unknown> {
  readonly game: Game<P>;
  /** The game's own index, or the one that exploring it gave. */
  readonly space: Space<P>;
  /** It finds values by search, and throws `Unsettled` for those that it does not find in time. */
  readonly searches?: true;
  /** The bound on the process's memory under which it was opened, which analyses keep to as well. */
  readonly maxMemory?: number;

  value(position: P): Promise<Value>;
  tierValues(tier: Tier<P>): Promise<TierValues>;
  /** Undefined unless the table is better not held in memory. */
  reader?(tier: Tier<P>): Promise<TierReader | undefined>;
  /** Brings tiers (by default all) and their dependencies into memory, for analyses that read many values. */
  load(tiers?: readonly Tier<P>[]): Promise<LoadedTable<P>>;
  /** What play can reach from the start, where an engine finds that faster than a walk. Otherwise undefined. */
  reachable?(supervision: Supervision): Promise<Reachable<P> | undefined>;
  /** For each index from `section.begin`, 0 if an engine knows that it is not stuck. Undefined if none can say. */
  markStuck?(section: Section<P>): Promise<Uint8Array | undefined>;
}

/** Tiers held in memory, which answer at once. A position of any other tier is an error. */
export interface LoadedTable<P = unknown> {
  readonly game: Game<P>;
  readonly space: Space<P>;

  value(position: P): Value;
  tierValues(tier: Tier<P>): TierValues;
}
