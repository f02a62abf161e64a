// A rules file after its options are set and its shorthands are spelled out. Points are numbers, and the
// model is plain data: move generators, engines, fingerprints and decision diagrams all read this alone.
import type { Layout, Permutation } from '../../core/diagram.ts';
import type { Goal, Pattern } from '../../core/placement.ts';
import type { Outcome } from '../../core/value.ts';

/** A token goes from a point to an empty one, if one of the patterns holds before it moves. */
export interface Step {
  readonly from: number;
  readonly to: number;
  readonly when: readonly Pattern[];
}

/** The steps of a player who has at most `mostTokens` on the board. */
export interface Movement {
  readonly steps: readonly Step[];
  readonly mostTokens: number;
}

export interface Side {
  /** Where its tokens stand at the start. */
  readonly setup: readonly number[];
  /** The tokens that it drops before it moves any. */
  readonly hand: number;
  readonly movements: readonly Movement[];
  /** Tested in order. Both sides have lists of one length; a goal that is not a side's own is empty for it. */
  readonly goals: readonly Goal[];
}

export interface Rules {
  readonly layout: Layout;
  /** For each point, the points that touch it. Connections run along these. */
  readonly neighbours: readonly (readonly number[])[];
  /** The tokens belong to nobody and the game is impartial. Only `sides[0]` is read, and all tokens are its own. */
  readonly shared: boolean;
  readonly sides: readonly [Side, Side];
  /** A drop falls to the lowest empty cell of its column. */
  readonly gravity: boolean;
  /** Which drops of each player, counted from 1, go where the opponent says. */
  readonly dictated: readonly number[];
  /** Where the game's first token may not go. */
  readonly firstDropBan: readonly number[];
  /** Completing one of these removes an enemy token, not from a mill unless all are in mills. */
  readonly mills: readonly (readonly number[])[];
  /** For a player who has no move. */
  readonly stuck: Outcome;
  /** The symmetries of the board that preserve all of the above but the setup. The identity is first. */
  readonly symmetries: readonly Permutation[];
}
