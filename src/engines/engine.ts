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
  /** The values may stay in the engine's memory, all of which then lasts as long as they do. */
  readonly mayStay?: boolean;
  /** The memory that the limit leaves beyond the engine's estimate. */
  readonly spareBytes?: number;
  /** The values of one of the tier's dependencies. */
  readonly valuesOf: (dependency: Tier<P>) => TierValues;
  /** The same, for an engine that `streams`. It may not call `valuesOf`. */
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
  /** Once it is over. Undefined as for `Solver.solve`. */
  result(history: readonly number[]): TierReader | undefined | Promise<TierReader | undefined>;
}

/** Solves one tier after another, keeping its memory and threads between them. */
export interface Solver {
  /** Undefined if the tier turns out to exceed what this engine can hold; the next engine then takes it. A reader lasts until the next task. */
  solve<P>(task: Task<P>): Promise<TierValues | TierReader | undefined>;
  /** For an engine that `streams`. */
  shard?<P>(task: Task<P>, scratch: Scratch, shardSize: number): Promise<ShardedTier | undefined>;
  close(): void;
}

export interface Engine {
  readonly name: string;
  /** It reads dependencies a range at a time, delivers a reader, and can work on one shard at a time. */
  readonly streams?: true;
  /** It heeds `Task.mayStay`. */
  readonly keepsValues?: true;
  /** It finds the moves that reset the clock of a quiet limit by itself, even within a tier. */
  readonly countsQuietPlies?: true;
  /** Undefined if the engine cannot solve this tier. Allocates nothing large, whatever the tier's size. */
  estimate<P>(game: Game<P>, tier: Tier<P>, shardSize?: number, quietLimit?: number): Estimate | undefined;
  open(threads: Threads): Promise<Solver>;
  /**
   * For each of the game's sections, 1 at the indexes that play can reach from the start, repeats included. Only
   * where every symmetry fixes the start, and the engine can solve every tier.
   */
  reach?<P>(game: Game<P>, tick: Task<P>['tick']): Promise<Uint8Array[]>;
  /** For a section of a tier that it can solve: 0 at indexes that are known not to be stuck, and 1 at the others. */
  markStuck?<P>(section: Section<P>): Promise<Uint8Array>;
}

/**
 * The values of a tier that an engine holds as codes below `codeCount`, in the narrowest symbols. The codes are
 * overwritten.
 */
export function valuesFromCodes(
  codes: Symbols,
  codeCount: number,
  valueOf: (code: number) => Value | undefined,
): TierValues {
  const palette: (Value | undefined)[] = [undefined];
  const symbolOf = new Int32Array(codeCount).fill(-1);
  for (let index = 0; index < codes.length; index++) {
    const code = codes[index];
    if (symbolOf[code] < 0) {
      const value = valueOf(code);
      symbolOf[code] = value ? palette.push(value) - 1 : 0;
    }
    codes[index] = symbolOf[code];
  }
  const symbols = allocateSymbols(palette.length, codes.length);
  symbols.set(codes);
  return { palette, symbols };
}
