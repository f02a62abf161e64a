import type { Game } from './game.ts';
import type { Space, Tier, TierValues } from './space.ts';
import type { Value } from './value.ts';

/** The values of a game. Whatever is asked for is read from the store, or else solved. */
export interface Table<P = unknown> {
  readonly game: Game<P>;
  /** The game's own index, or the one that exploring it gave. */
  readonly space: Space<P>;

  value(position: P): Promise<Value>;
  tierValues(tier: Tier<P>): Promise<TierValues>;
  /** Brings tiers (by default all) and their dependencies into memory, for analyses that read many values. */
  load(tiers?: readonly Tier<P>[]): Promise<LoadedTable<P>>;
}

/** Tiers held in memory, which answer at once. A position of any other tier is an error. */
export interface LoadedTable<P = unknown> {
  readonly game: Game<P>;
  readonly space: Space<P>;

  value(position: P): Value;
  tierValues(tier: Tier<P>): TierValues;
}
