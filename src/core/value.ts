export type Outcome = 'win' | 'loss' | 'draw';

/** A Grundy value. On a graph with loops it may be infinite, with the finite values that it can move to. */
export type Grundy = number | { readonly infinite: readonly number[] };

/** What best play makes of a position, for the player to move. */
export interface Value {
  readonly value: Outcome;
  /** The distance to the end, the winner hurrying and the loser delaying. `null` for a draw, and for a margin. */
  readonly plies: number | null;
  /** In a game with a score: the final lead, the points scored so far included. `value` is its sign. */
  readonly margin?: number;
  /**
   * Where the margin is not the present lead: the plies until the lead next changes or the game ends. Both players keep the
   * margin, and whoever is to gain hurries while the other delays. Following it keeps play from going round for ever.
   */
  readonly pliesToScore?: number;
  /** For an impartial game in normal play. */
  readonly grundy?: Grundy;
  /**
   * The counter function of a finite Grundy value, where a loop can be reached (elsewhere it counts as 0). A
   * move that raises the Grundy value has a reply that restores it with a lower counter.
   */
  readonly counter?: number;
  /** Under a quiet limit: the plies up to and including the next reset of the clock, or the end. `plies` is the same. */
  readonly zeroing?: number | null;
  /** Under a quiet limit: whether only the limit makes it a draw. */
  readonly cursed?: boolean;
  /** For a cursed draw: the outcome without the limit. */
  readonly unlimited?: Outcome;
  /** Under a quiet limit whose resets can be undone, where the quickest reset is not the quickest way to the end. */
  readonly plan?: WinningPlan;
  /** For a move under such a limit: it keeps the win, but play that always hurries to a reset might go round through it. */
  readonly stalls?: true;
}

/** From clock 0, the winner can end the game or leave the tier in `plies`, and needs `quiet` on the clock for that. */
export interface WinningPlan {
  readonly plies: number;
  readonly quiet: number;
}

export const DRAW: Value = Object.freeze({ value: 'draw', plies: null });

export function makeValue(outcome: Outcome, plies: number): Value {
  return outcome === 'draw' ? DRAW : { value: outcome, plies };
}

export function outcomeOfMargin(margin: number): Outcome {
  return margin > 0 ? 'win' : margin < 0 ? 'loss' : 'draw';
}

export function marginValue(margin: number, pliesToScore = 0): Value {
  // Adding 0 turns −0 into 0.
  const value = { value: outcomeOfMargin(margin), plies: null, margin: margin + 0 };
  return pliesToScore === 0 ? value : { ...value, pliesToScore };
}

export function opposite(outcome: Outcome): Outcome {
  return outcome === 'win' ? 'loss' : outcome === 'loss' ? 'win' : 'draw';
}

/** The value of a move for its maker, its own ply counted, from the value of the position that it reaches. */
export function backUp(reached: Value, movesAgain = false): Value {
  if (reached.margin !== undefined) return marginValue(movesAgain ? reached.margin : -reached.margin);
  return makeValue(movesAgain ? reached.value : opposite(reached.value), (reached.plies ?? 0) + 1);
}

/** The player who moves first is 0. */
export type Player = 0 | 1;

export function otherPlayer(player: Player): Player {
  return player === 0 ? 1 : 0;
}

/** Who wins, given the outcome for `side`. Undefined for a draw. */
export function winnerFrom(outcome: Outcome, side: Player): Player | undefined {
  return outcome === 'draw' ? undefined : outcome === 'win' ? side : otherPlayer(side);
}
