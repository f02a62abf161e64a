// An engine is one method of solving tiers. It may work in two ways:
//
//     in memory    The dependencies and the result are whole arrays.       `estimate`, then `solve`
//     streaming    They are read and delivered a range at a time. The      `estimateStreaming`, then `stream`,
//                  tier itself is worked on whole, or a shard at a time.   or `shard` if the estimate has a `shardSize`
import type { Game } from '../core/game.ts';
import {
  allocateSymbols,
  type Section,
  type Space,
  type Symbols,
  type Tier,
  type TierReader,
  type TierValues,
} from '../core/space.ts';
import type { Scratch } from '../core/store.ts';
import type { Value } from '../core/value.ts';
import type { Threads } from '../wasm/thread-pool.ts';

export interface Estimate {
  /** Rough processor time, for choosing between engines and for progress. */
  readonly seconds: number;
  /** Peak working memory with the result, but without the values of dependencies. */
  readonly bytes: number;
  /** The most indexes in a shard, if only one is in memory at a time. */
  readonly shardSize?: number;
  /** What the shards take on the disk. */
  readonly scratchBytes?: number;
}

/** One tier to solve. */
export interface Task<P> {
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly tier: Tier<P>;
  /** For an engine that `countsQuietPlies`: the limit under which to solve, if any. */
  readonly quietLimit?: number;
  /** The result may point into the kernel's memory, though holding the result then keeps all of that memory alive. */
  readonly mayStay?: boolean;
  /** The memory that the limit leaves beyond the engine's estimate. */
  readonly spareBytes?: number;
  /** The values of one of the tier's dependencies. */
  readonly valuesOf: (dependency: Tier<P>) => TierValues;
  /** The same a range at a time. A streaming solver must use this, since its dependencies may not be in memory. */
  readonly readerOf: (dependency: Tier<P>) => Promise<TierReader>;
  /** To be awaited at least a few times a second, with the share of the tier that is done. */
  readonly tick: (fraction: number) => Promise<void>;
}

/**
 * A tier that is solved in rounds, each of which has a job for each shard. `history` has, for each finished round, the sum of
 * what its jobs returned. The jobs of one round may run in any order, in any process, and more than once.
 */
export interface ShardedTier {
  readonly shards: number;
  isOver(history: readonly number[]): boolean;
  work(shard: number, history: readonly number[]): Promise<number>;
  /** The values, once the rounds are over. Undefined if the tier has turned out to exceed what the engine can hold. */
  result(history: readonly number[]): TierReader | undefined | Promise<TierReader | undefined>;
}

/** Does every job of a tier in this process, and returns the history. */
export async function runRounds(sharded: ShardedTier): Promise<number[]> {
  const history: number[] = [];
  while (!sharded.isOver(history)) {
    let sum = 0;
    for (let shard = 0; shard < sharded.shards; shard++) sum += await sharded.work(shard, history);
    history.push(sum);
  }
  return history;
}

/**
 * An engine at work. It solves one tier after another, and keeps its memory and threads between them. Each method gives
 * undefined if the tier turns out to exceed what the engine can hold, and the next candidate then takes the tier.
 */
export interface Solver {
  solve?<P>(task: Task<P>): Promise<TierValues | undefined>;
  /** The reader may point into the solver's memory, so it is valid only until the next task. */
  stream?<P>(task: Task<P>): Promise<TierReader | undefined>;
  shard?<P>(task: Task<P>, scratch: Scratch, shardSize: number): Promise<ShardedTier | undefined>;
  close(): void;
}

/** An estimate is undefined if the engine cannot solve the tier in that way. Making one allocates nothing large. */
export interface Engine {
  readonly name: string;
  /** It heeds `Task.mayStay`. */
  readonly keepsValues?: true;
  /** It finds the moves that reset the clock of a quiet limit by itself, even within a tier. */
  readonly countsQuietPlies?: true;
  estimate?<P>(game: Game<P>, tier: Tier<P>, quietLimit?: number): Estimate | undefined;
  /** With `shardSize`, no more indexes than that may be in memory at a time. */
  estimateStreaming?<P>(
    game: Game<P>,
    tier: Tier<P>,
    shardSize?: number,
    quietLimit?: number,
  ): Estimate | undefined;
  open(threads: Threads): Promise<Solver>;
  /**
   * For each of the game's sections, 1 at the indexes that play can reach from the start, repeats included. Every symmetry
   * must fix the start, and the engine must be able to solve every tier in memory.
   */
  reach?<P>(game: Game<P>, tick: Task<P>['tick']): Promise<Uint8Array[]>;
  /** For a section of a tier that it can solve: 0 at indexes that are known not to be stuck, and 1 at the others. */
  markStuck?<P>(section: Section<P>): Promise<Uint8Array>;
}

/**
 * Renumbers symbols below `count`, so that the palette has only the values that occur and the array is as narrow as it can
 * be. The given array is overwritten.
 */
export function compactValues(
  wide: Symbols,
  count: number,
  valueOf: (symbol: number) => Value | undefined,
): TierValues {
  const palette: (Value | undefined)[] = [undefined];
  const renumbered = new Int32Array(count).fill(-1);
  for (let index = 0; index < wide.length; index++) {
    const symbol = wide[index];
    if (renumbered[symbol] < 0) {
      const value = valueOf(symbol);
      renumbered[symbol] = value ? palette.push(value) - 1 : 0;
    }
    wide[index] = renumbered[symbol];
  }
  const symbols = allocateSymbols(palette.length, wide.length);
  symbols.set(wide);
  return { palette, symbols };
}
