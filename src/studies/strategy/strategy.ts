// A strategy is a function that chooses one player's moves. It holds if it wins against every reply.
import { between, oneOf, whole } from '../../core/arguments.ts';
import type { Game } from '../../core/game.ts';
import type { Supervision } from '../../core/supervision.ts';
import type { Player } from '../../core/value.ts';

/** What a strategy may look at. It must give the same answer to the same `previous` and `position`. */
export interface Situation<P = unknown> {
  readonly game: Game<P>;
  readonly position: P;
  /** The position one ply earlier. Undefined at the start. */
  readonly previous: P | undefined;
  /** The move from there to here, in the game's notation. */
  readonly lastMove: string | undefined;
  /** At least one. */
  readonly moves: readonly P[];
  /** One of `moves` that wins at once, if there is any. */
  readonly winningMove: () => P | undefined;
}

/** Returns the position that its move leads to, or the move in the game's notation. Undefined gives up. */
export type StrategyFunction<P = unknown> = (situation: Situation<P>) => P | string | number | undefined;

export interface ProofOptions extends Supervision {
  /** Who follows the strategy. */
  readonly side?: Player;
  /** A draw, or endless play, is good enough. */
  readonly drawSuffices?: boolean;
  /** Goes on after a refutation, to count every position. */
  readonly exhaustive?: boolean;
  /** In bytes. */
  readonly maxMemory?: number;
}

export interface PlayedMove<P = unknown> {
  readonly move: string;
  /** Who chose it. */
  readonly player: Player;
  /** The position that it leads to. */
  readonly position: P;
}

/** A game in which a strategy fails: a shortest loss if there is any, else a shortest draw, else a loop. */
export interface Counterexample<P = unknown> {
  /** A forfeit is a loss too: the strategy has no legal move to offer. An endless game stops where it repeats. */
  readonly result: 'loss' | 'forfeit' | 'draw' | 'endless';
  /** A clause for people. */
  readonly reason: string;
  readonly moves: readonly PlayedMove<P>[];
}

export interface Proof<P = unknown> {
  readonly holds: boolean;
  readonly side: Player;
  /** The different positions examined in which the opponent chooses. */
  readonly positions: number;
  readonly counterexample: Counterexample<P> | null;
}

export const PROOF_DOMAINS = { side: oneOf([0, 1]), maxMemory: between(0), maxPositions: whole(1) };
