// The form to which every rules file compiles: plain data, with points and types of piece as numbers, and with each
// player's view of the board already worked out. The plain move generator and the compiler both read this alone.
import type { Layout, Piece } from '../../core/diagram.ts';
import type { Player } from '../../core/value.ts';
import type { Outcome } from '../../core/value.ts';
import type { Permutation } from '../../core/diagram.ts';
import type { Connection, Pattern } from '../../core/placement.ts';

/** What a point holds when it has no piece. Otherwise it holds a type, which is an index into `Ruleset.types`. */
export const EMPTY = -1;

/** The types that a point may hold, and `EMPTY` if it may be empty. */
export type Content = readonly number[];
export type Points = ReadonlySet<number>;
/** The least and the most, both included. */
export type CountRange = readonly [number, number];

/** For each point, the next one in this direction, or what stands in the way. */
export type Direction = readonly number[];
/** A point that is not in play, or the end of a line. */
export const WALL = -1;
/** Beyond the side of the board. */
export const OFF = -2;

/** A kind of piece with its owner. */
export interface PieceType extends Piece {
  readonly kind: string;
  /** It may not be left open to capture. */
  readonly royal: boolean;
  /** The same kind of the other player. A neutral type is its own. */
  readonly counterpart: number;
  readonly promotion?: { readonly on: Points; readonly to: readonly number[]; readonly optional: boolean };
}

/** What an action does to other pieces, once its own has landed. */
export interface Effect {
  readonly does: 'capture' | 'convert';
  readonly target: 'jumped' | 'enclosed' | 'adjacent';
  readonly directions: readonly Direction[];
  readonly victims: Content;
  /** What closes an enclosed run, and how long the run may be. */
  readonly closers: Content;
  readonly length: CountRange;
  /** The action is legal only if one of its required effects touches a piece. */
  readonly required: boolean;
}

/** One way to act in a turn. A piece that is landed on is captured. */
export interface Action {
  readonly way: 'slide' | 'hop' | 'fly' | 'push' | 'shift' | 'drop' | 'remove';
  /** The types that move, are dropped or are removed. A shift may also lift `EMPTY`. */
  readonly actors: Content;
  /** Only the piece that has just acted. */
  readonly samePiece: boolean;
  readonly from: Points;
  readonly to: Points;
  readonly directions: readonly Direction[];
  /** The points that a slide covers, or the pieces that a push moves. */
  readonly distance: CountRange;
  readonly farthest: boolean;
  /** A hop may cross empty points before and after the piece that it jumps. */
  readonly runUp: boolean;
  readonly runOn: boolean;
  /** What a slide passes over, a hop jumps, or a push moves. */
  readonly over: Content;
  readonly onto: Content;
  /** The piece, or the last one that it pushes, may go off the board. */
  readonly off: boolean;

  /** A drop takes the piece from the hand, and not from an endless stock. */
  readonly fromHand: boolean;
  /** The sets of points that a drop may cover. Without them it covers one point. */
  readonly placements?: readonly (readonly number[])[];
  /** A dropped piece needs a piece or the board's side next to it in this direction. */
  readonly gravity?: Direction;

  /** What a neighbour of the origin must be, what one of the destination must be, and what none of those may be. */
  readonly touching?: Content;
  readonly nextTo?: Content;
  readonly awayFrom?: Content;
  readonly neighbours: readonly Direction[];
  /** One of these must hold beforehand. */
  readonly when?: readonly Pattern[];
  /** The most pieces that the player may have on the board. */
  readonly maxPieces?: number;
  /** The values of `PiecePosition.ply` at which the action is allowed. */
  readonly plies: CountRange;
  /** A removal needs the piece that has just acted to be in one of these, and spares the enemy's while it can. */
  readonly mills?: readonly (readonly number[])[];

  /** The type that stays at the origin: the piece's own, or another. */
  readonly leaves?: number | 'itself';
  /** The type that arrives, if it is not the piece's own. */
  readonly lands?: number;
  /** The piece stays where it is, and what arrives is a new one. */
  readonly shoots: boolean;
  readonly effects: readonly Effect[];

  /** Whether the same piece repeats the action. It must only while it can. */
  readonly again?: 'may' | 'must';
  readonly straight: boolean;
  readonly sequel?: { readonly actions: readonly Action[]; readonly need: 'must' | 'may' | 'if-able' };
  /** While an action of the same list with a higher priority is possible, this one is not. */
  readonly priority: number;
}

/** A limit on the pieces of some types on some points. */
export interface Count {
  readonly types: Content;
  readonly points: Points;
  /** Those in hand count too. */
  readonly withHand: boolean;
  readonly bounds: CountRange;
}

export type PieceGoal = {
  /** For the holder. */
  readonly result: 'win' | 'loss';
  /** A phrase to follow "has". */
  readonly phrase: string;
  /** Whose move it is tested after. */
  readonly after: 'own' | 'enemy' | 'any';
  /** It counts only if no reply undoes it. */
  readonly secure: boolean;
  /** The types that make it. */
  readonly types: Content;
} & (
  | { readonly kind: 'patterns'; readonly patterns: readonly Pattern[] }
  | { readonly kind: 'connections'; readonly connections: readonly Connection[] }
  | { readonly kind: 'counts'; readonly counts: readonly Count[] }
);

export interface Army {
  /** What patterns mean by `own` and `enemy`. */
  readonly own: Content;
  readonly enemy: Content;
  readonly actions: readonly Action[];
  /** Both armies have lists of one length, with a gap where a goal is only the other's. */
  readonly goals: readonly (PieceGoal | undefined)[];
  /** For each type, the type that goes into a hand when this player captures it. */
  readonly spoils: readonly (number | undefined)[];
  /** The types that count when nobody can move on. */
  readonly majority?: Content;
}

export interface PiecePosition {
  /** A type or `EMPTY` for each point. */
  readonly cells: readonly number[];
  /** The pieces in hand, by type. */
  readonly hands: readonly number[];
  /** Always 0 in an impartial game. */
  readonly side: Player;
  /** The plies played, as far as `OPENING_PLIES`. Where no rule asks, it starts there. */
  readonly ply: number;
  /** The free passes just made. Two end the game. */
  readonly passes: number;
}

/** Each player's first turn. */
export const OPENING_PLIES = 2;

/** The rules before their symmetries are known. */
export interface BareRuleset {
  readonly layout: Layout;
  readonly inPlay: Points;
  /** Between points that touch. Chains run along these. */
  readonly neighbours: readonly Direction[];
  readonly types: readonly PieceType[];
  /** Every piece is neutral, and only the first army is read. */
  readonly impartial: boolean;
  readonly armies: readonly [Army, Army];
  readonly start: PiecePosition;
  /** `forced`: only a player with no move passes, and only if the other has one. */
  readonly pass: 'never' | 'forced' | 'free';
  /** The second player may take over the first player's opening move. */
  readonly swap: boolean;
  /** For a player who has no move, or where there is a majority to count, for a tie. */
  readonly stuck: Outcome;
  /** For the player who has more. */
  readonly majority: 'win' | 'loss' | undefined;
}

export interface Ruleset extends BareRuleset {
  /** The permutations of the points that preserve all the rules but the start. The identity is first. */
  readonly symmetries: readonly Permutation[];
  /** One that turns each player's rules into the other's, if there is one. */
  readonly colourSwap: Permutation | undefined;
}

/** These actions and all that can follow them in a turn. */
export function withSequels(actions: readonly Action[]): Action[] {
  return actions.flatMap((action) => [action, ...withSequels(action.sequel?.actions ?? [])]);
}

/** The actions by priority, highest first. */
export function byPriority(actions: readonly Action[]): Action[][] {
  const priorities = [...new Set(actions.map(({ priority }) => priority))].sort((a, b) => b - a);
  return priorities.map((level) => actions.filter(({ priority }) => priority === level));
}

/** Whether each repetition of the action takes a piece, so that it cannot go on for ever. Others revisit no point. */
export function alwaysCaptures({ way, onto, effects, leaves }: Action): boolean {
  const takesJumped =
    way === 'hop' && effects.some((one) => one.does === 'capture' && one.target === 'jumped');
  return leaves === undefined && (takesJumped || !onto.includes(EMPTY));
}

export function nextSide({ impartial }: BareRuleset, side: Player): Player {
  return impartial || side === 1 ? 0 : 1;
}

/** The types that must not be left open to capture by this player. */
export function royalsOf({ types }: BareRuleset, side: Player): number[] {
  return types.flatMap(({ royal, owner }, type) => (royal && owner === side ? [type] : []));
}

/** One question to ask of a position. */
export interface GoalCheck {
  readonly goal: PieceGoal;
  readonly holder: Player;
  /** For the player to move, if the goal is held. */
  readonly outcome: 'win' | 'loss';
}

/** The goals in order, each first for the player who has just moved and then for the other. */
export function goalChecks(rules: BareRuleset, side: Player): GoalCheck[] {
  const moved = nextSide(rules, side);
  return rules.armies[moved].goals.flatMap((ofMoved, i) => {
    const ofMover = rules.impartial ? undefined : rules.armies[side].goals[i];
    const checks: GoalCheck[] = [];
    if (ofMoved && ofMoved.after !== 'enemy')
      checks.push({ goal: ofMoved, holder: moved, outcome: ofMoved.result === 'win' ? 'loss' : 'win' });
    if (ofMover && ofMover.after !== 'own')
      checks.push({ goal: ofMover, holder: side, outcome: ofMover.result });
    return checks;
  });
}

/** Impartial, and whoever cannot move loses. */
export function hasNormalPlay({ impartial, stuck, pass, armies }: BareRuleset): boolean {
  return (
    impartial &&
    stuck === 'loss' &&
    pass !== 'free' &&
    armies[0].goals.every((goal) => goal?.result === 'win')
  );
}

/** The position seen through a symmetry. */
export function permuted(position: PiecePosition, permutation: Permutation): PiecePosition {
  const cells = position.cells.slice();
  position.cells.forEach((content, point) => (cells[permutation[point]] = content));
  return { ...position, cells };
}

/** The position with the players exchanged. Only for rules that have a `colourSwap`. */
export function withColoursSwapped({ types, colourSwap }: Ruleset, position: PiecePosition): PiecePosition {
  const { cells, hands, side, ply, passes } = permuted(position, colourSwap!);
  return {
    cells: cells.map((content) => (content === EMPTY ? EMPTY : types[content].counterpart)),
    hands: types.map(({ counterpart }) => hands[counterpart]),
    side: side === 0 ? 1 : 0,
    ply,
    passes,
  };
}
