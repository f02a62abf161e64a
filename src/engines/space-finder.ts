// A game without an index of its own gets one by exploring. Each engine that can explore does so in its own way.
import type { Game } from '../core/game.ts';
import type { Heap } from '../core/memory.ts';
import type { Space } from '../core/space.ts';
import type { Store } from '../core/store.ts';
import type { Supervision } from '../core/supervision.ts';
import type { Threads } from '../wasm/thread-pool.ts';

export interface ExploreOptions extends Supervision, Heap {
  /** How many positions a game without an index may produce. By default 4,000,000. */
  readonly maxPositions?: number;
  /** In bytes. A tier that needs more is solved in shards on the disk, or else the solve is refused before it begins. */
  readonly maxMemory?: number;
  readonly threads?: Threads;
  /** Where tiers are looked for, and kept once solved. */
  readonly store?: Store;
  /** Hears of a stored tier that is damaged or missing, and of one that cannot be saved. The answer is unharmed. */
  readonly onWarning?: (message: string) => void;
}

/** What a brief look has shown of a game that is too large to explore in that time. */
export interface Unexplored {
  readonly positionsFound: number;
  /** From how often random games meet. It is nearly always too low, and often by far, so it is no estimate. */
  readonly sampledBound?: number;
  /** The name of the engine that would solve the game, as far as can be told. */
  readonly engine: string;
  /** Given if that engine would have to stream, since the game looks too large for memory. */
  readonly streams?: true;
  /** Why exploring would be refused, if that is known already. */
  readonly obstacle?: string;
}

export function isUnexplored<P>(found: Space<P> | Unexplored): found is Unexplored {
  return !('tierOf' in found);
}

export interface SpaceFinder {
  /** Rejects with `NoTableFits` if there are more positions than a limit allows. */
  find<P>(game: Game<P>, options: ExploreOptions): Promise<Space<P>>;
  /**
   * The space, if it is stored or quick to find. This takes a few seconds at most, and stores nothing. A sample may stop
   * once it shows more than `enough` positions.
   */
  preview<P>(game: Game<P>, options: ExploreOptions, enough?: number): Promise<Space<P> | Unexplored>;
  /** Given where the positions that were found are stored: all on which their file depends. */
  definition?<P>(game: Game<P>): string;
}
