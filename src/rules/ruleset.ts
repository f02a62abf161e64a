// A rules file with its words resolved: points and types of piece are numbers, and each player's view of the board is worked
// out. A region or a content that is an expression has here only a bound, and the lowering reads it from its `field`.
import type { Layout, Permutation, Piece } from '../core/diagram.ts';
import type { Pattern } from '../core/placement.ts';
import type { Outcome, Player } from '../core/value.ts';
import type { Direction, Relation } from '../program/geometry.ts';
import { EMPTY, type Content } from '../program/program.ts';
import type { Names } from './expressions/names.ts';
import type { Board } from './language/board.ts';
import type { Path } from './language/fault.ts';
import type { GoalField, KindField, LongEffectField, MoveField, RulesFile } from './language/schema.ts';

export type Points = ReadonlySet<number>;
/** The least and the most, both included. */
export type CountRange = readonly [number, number];

/** A part of the file, and where it stands. */
export interface Written<Field> {
  readonly field: Field;
  readonly path: Path;
}

export interface Kind extends Written<KindField> {
  readonly name: string;
  readonly isNeutral: boolean;
}

export interface Promotion extends Written<NonNullable<KindField['promote']>> {
  readonly on: Points;
  readonly to: readonly number[];
  readonly optional: boolean;
}

/** A kind of piece with its owner. */
export interface PieceType extends Piece {
  readonly kind: string;
  /** It may not be left open to capture. */
  readonly royal: boolean;
  /** The same kind of the other player. A neutral type is its own. */
  readonly counterpart: number;
  readonly promotion?: Promotion;
}

/** What the parts of a rules file are read against: the board, the pieces and the names, as one player sees them. */
export interface Scope {
  readonly side: Player;
  readonly board: Board;
  /** In ascending order. */
  readonly inPlay: Points;
  /** For each point, its neighbours in play. */
  readonly adjacent: Relation;
  readonly types: readonly PieceType[];
  readonly impartial: boolean;
  readonly names: Names;
}

/** What an action does to other pieces, once its own has landed. */
export interface Effect extends Written<LongEffectField> {
  readonly does: 'capture' | 'convert';
  readonly target: 'jumped' | 'enclosed' | 'adjacent' | 'approach' | 'withdrawal' | 'expression';
  readonly directions: readonly Direction[];
  readonly victims: Content;
  /** What closes an enclosed run, and how long the run may be. */
  readonly closers: Content;
  readonly length: CountRange;
  /** The action is legal only if one of its required effects touches a piece. */
  readonly required: boolean;
}

/** One way to act in a turn. A piece that is landed on is captured. */
export interface Action extends Written<MoveField> {
  /** A step and a leap are slides of one point. */
  readonly way:
    | 'slide'
    | 'hop'
    | 'fly'
    | 'path'
    | 'push'
    | 'shift'
    | 'drop'
    | 'remove'
    | 'rotate'
    | 'roll'
    | 'give'
    | 'sow'
    | 'pick'
    | 'pass';
  /** The types that move, are dropped, are given or are removed. A shift may also lift `EMPTY`. */
  readonly actors: Content;
  /** Only the piece that has just acted. */
  readonly samePiece: boolean;
  /** For a kind's action that none of its pieces takes part in: a piece of this type must be on the board. */
  readonly needs?: number;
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
  /** The sets of points that the piece may cover. Without them it covers one point. */
  readonly placements?: readonly (readonly number[])[];
  /** A dropped piece needs a piece or the board's side next to it in this direction. */
  readonly gravity?: Direction;

  /** What a neighbour of the origin must be, what one of the destination must be, and what none of those may be. */
  readonly touching?: Content;
  readonly nextTo?: Content;
  readonly awayFrom?: Content;
  readonly neighbours: Relation;
  /** One of these must hold beforehand. */
  readonly when?: readonly Pattern[];
  /** The most pieces that the player may have on the board. */
  readonly maxPieces?: number;
  /** The plies of the game at which the action is allowed, counted from 0. `OPENING_PLIES` stands for all later ones. */
  readonly plies: CountRange;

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

export type PieceGoal = Written<GoalField> & {
  /** For the holder. */
  readonly result: Outcome;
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
    | { readonly kind: 'connect'; readonly regions: readonly (readonly number[])[] }
    | { readonly kind: 'reach'; readonly points: Points; readonly count: number | 'all' }
    | { readonly kind: 'fewer'; readonly than: number; readonly withHand: boolean }
    | { readonly kind: 'if' }
  );

export interface Army {
  readonly scope: Scope;
  /** What patterns mean by `own` and `enemy`. */
  readonly own: Content;
  readonly enemy: Content;
  readonly actions: readonly Action[];
  /** Both armies have lists of one length, with a gap where a goal is only the other's. */
  readonly goals: readonly (PieceGoal | undefined)[];
  /** For each type, the type that goes into a hand when this player captures it. */
  readonly spoils: readonly (number | undefined)[];
  /** An action that completes one of these removes an enemy piece. */
  readonly mills: readonly (readonly number[])[];
  /** The types that count when nobody can move on. */
  readonly majority?: Written<GoalField> & { readonly types: Content };
}

/** Each player's first turn. */
export const OPENING_PLIES = 2;
/** The tokens of the key `drop` come before any move, even a compulsory one. */
export const DROP_PRIORITY = 1000;

/** How moves are written. */
export interface MoveNames {
  /** The board, with the names of its points. */
  readonly layout: Layout;
  readonly moves: 'plain' | 'captures' | 'san';
}

export interface Ruleset {
  readonly file: RulesFile;
  readonly players: readonly [string, string];
  /** The board as the rules file speaks of it. People see the one in `names`. */
  readonly layout: Layout;
  readonly names: MoveNames;
  /** Those of the board's shape, identity first. Where they are absent, they are searched for. */
  readonly boardSymmetries: readonly Permutation[] | undefined;
  readonly inPlay: Points;
  readonly kinds: readonly Kind[];
  readonly types: readonly PieceType[];
  /** Every piece is neutral, and only the first army is read. */
  readonly impartial: boolean;
  readonly armies: readonly [Army, Army];
  /** The types on each point from the top down, and the pieces in hand by type. */
  readonly start: { readonly stacks: readonly Content[]; readonly hands: readonly number[] };
  /** `forced`: only a player with no move passes, and only if the other has one. */
  readonly pass: 'never' | 'forced' | 'free';
  /** The second player may take over the first player's opening move. */
  readonly swap: boolean;
  /** For a player who has no move, or where there is a majority to count, for a tie. */
  readonly stuck: Outcome;
  /** For the player who has more. */
  readonly majority: Outcome | undefined;
  /** Present if the game is played for points. */
  readonly score: { readonly isBanked: boolean } | undefined;
}

/** These actions and all that can follow them in a turn. */
export function withSequels(actions: readonly Action[]): Action[] {
  return actions.flatMap((action) => [action, ...withSequels(action.sequel?.actions ?? [])]);
}

/** One army if the game is impartial. */
export function armiesOf({ armies, impartial }: Pick<Ruleset, 'armies' | 'impartial'>): readonly Army[] {
  return armies.slice(0, impartial ? 1 : 2);
}

export function allActions(rules: Pick<Ruleset, 'armies' | 'impartial'>): Action[] {
  return armiesOf(rules).flatMap(({ actions }) => withSequels(actions));
}

/** Whether some rule asks how far the opening has got. */
export function countsPlies(rules: Ruleset): boolean {
  return rules.swap || allActions(rules).some(({ plies }) => plies[1] - plies[0] < OPENING_PLIES);
}

/** Whether the second player's first turn has other actions than later turns. */
export function hasSecondOpening(rules: Ruleset): boolean {
  return allActions(rules).some(
    ({ plies: [first, last] }) => first === OPENING_PLIES || last === OPENING_PLIES - 1,
  );
}

/** Whether each repetition of the action takes a piece, so that it cannot go on for ever. Others revisit no point. */
export function alwaysCaptures({ way, over, onto, effects, leaves, field }: Action): boolean {
  const takesJumped = ({ does, target, victims, field: { only } }: Effect): boolean =>
    does === 'capture' &&
    target === 'jumped' &&
    (only === undefined || over.every((type) => victims.includes(type)));
  const makesNothing = leaves === undefined && !placesPieces(field) && !placesPieces(field.effects);
  const takesLanded = !onto.includes(EMPTY) && !field.cover && !field.trade;
  return makesNothing && ((way === 'hop' && !field.choose && effects.some(takesJumped)) || takesLanded);
}

export function placesPieces(fields: RulesFile['effects']): boolean {
  return [fields ?? []].flat().some(({ place }) => place !== undefined);
}
