// Goals on a board of points, and the games that consist of nothing else.

import type { Layout, Permutation } from './diagram.ts';
import type { Outcome } from './value.ts';

/** Holds for a player when all of these points are as stated. Shared tokens are every player's own. */
export interface Pattern {
  readonly own: readonly number[];
  readonly enemy: readonly number[];
  readonly empty: readonly number[];
}

/** Holds when own tokens form a chain of neighbours from a point of `from` to a point of `to`. */
export interface Connection {
  readonly from: readonly number[];
  readonly to: readonly number[];
}

export type Goal = {
  /** What holding the goal means for its holder. */
  readonly result: 'win' | 'loss';
  /** A phrase to follow "has", such as "4 in a line". */
  readonly phrase: string;
} & (
  | { readonly kind: 'patterns'; readonly patterns: readonly Pattern[] }
  | { readonly kind: 'connections'; readonly connections: readonly Connection[] }
  | { readonly kind: 'fewer'; readonly than: number }
);

export function isOwnOnly({ enemy, empty }: Pattern): boolean {
  return enemy.length === 0 && empty.length === 0;
}

export function dependsOnHolderAlone(goal: Goal): boolean {
  return goal.kind === 'connections' || (goal.kind === 'patterns' && goal.patterns.every(isOwnOnly));
}

/** An impartial placement game: shared tokens are dropped and never move, so a position is a set of points. */
export interface PlacementRules<P = unknown> {
  readonly layout: Layout;
  /** For each point, the points that touch it. Connections run along these. */
  readonly neighbours: readonly (readonly number[])[];
  /** Where tokens stand at the start. */
  readonly setup: readonly number[];
  /** How many more can be dropped. */
  readonly hand: number;
  /** Tested in order, for the player who has just moved. */
  readonly goals: readonly Goal[];
  readonly gravity: boolean;
  readonly firstDropBan: readonly number[];
  /** For a player who has no move. */
  readonly stuck: Outcome;
  readonly symmetries: readonly Permutation[];
  hasToken(position: P, point: number): boolean;
}
