// The Program: the one meaning of a rules file. It is a small typed language, to which every word of a file is lowered.
// The interpreter, the compiler and every derived fact read it through exhaustive switches, so a new form cannot be
// mistaken for a harmless one.
//
// A turn is a tree of statements. Each names what comes next, and every path that reaches an `end` is a way to play:
//
//     choose from among pieces(man)                 a step of a man that may capture
//       choose to among image(from) ∩ pieces(empty, enemy)
//         take to; move from → to; end
import type { Permutation } from '../core/diagram.ts';
import type { Pattern } from '../core/placement.ts';
import type { Outcome, Player } from '../core/value.ts';
import type { Direction, Relation } from './geometry.ts';
import type { PointSet } from './point-set.ts';

/** Stands for the absence of a piece. Any other content of a point is a type, which is an index into `Program.types`. */
export const EMPTY = -1;

/** Some types, and perhaps `EMPTY`. */
export type Content = readonly number[];

/** A `point` is a set that has at most one point. Variables are told apart by identity. */
export interface Variable<
  Type extends 'set' | 'point' | 'number' | 'direction' = 'set' | 'point' | 'number' | 'direction',
> {
  readonly type: Type;
}

export type SetVariable = Variable<'set' | 'point'>;

/** A direction that is fixed or was chosen, taken forward or backward. */
export interface Heading {
  readonly direction: Direction | Variable<'direction'>;
  readonly isReversed: boolean;
}

/** Gives a variable each of some directions in turn. */
export interface EachDirection {
  readonly variable: Variable<'direction'>;
  readonly directions: readonly Direction[];
  /**
   * The direction is followed only along the line on which one piece stands. It then makes no difference how the lines of
   * a board are shared out among the directions, and the board may have more symmetries.
   */
  readonly staysOnLine: boolean;
}

/** Gives a variable each point of a set in turn or, with `joinedBy`, each group of its points. */
export interface EachPart {
  readonly variable: SetVariable;
  readonly among: SetExpression;
  readonly joinedBy?: Relation;
}

/** The seeds of one pile go one by one to the counters that follow it on a ring. */
export interface Sowing {
  /** One point of the track, whose pile is not empty. */
  readonly from: SetExpression;
  /** Piles and banks, each once. */
  readonly track: readonly number[];
  /** Seeds that come round pass over the pile from which they were lifted. */
  readonly skipsOrigin: boolean;
}

/** Every set lies within the points that are in play. */
export type SetExpression =
  | { readonly form: 'points'; readonly points: readonly number[] }
  | { readonly form: 'pieces'; readonly content: Content }
  | { readonly form: 'marked'; readonly mark: number }
  | { readonly form: 'set variable'; readonly variable: SetVariable }
  | { readonly form: 'union' | 'intersection'; readonly parts: readonly SetExpression[] }
  | { readonly form: 'difference'; readonly of: SetExpression; readonly without: SetExpression }
  | { readonly form: 'image'; readonly of: SetExpression; readonly relation: Relation }
  | { readonly form: 'step'; readonly of: SetExpression; readonly heading: Heading }
  /** The points that are from `least` to `most` steps away, where all points passed on the way are in `through`. */
  | {
      readonly form: 'ray';
      readonly of: SetExpression;
      readonly headings: readonly Heading[];
      readonly through: SetExpression;
      readonly least: NumberExpression;
      readonly most: NumberExpression;
    }
  /** The points of `within` that a chain of its points joins to `of`. */
  | {
      readonly form: 'flood';
      readonly of: SetExpression;
      readonly within: SetExpression;
      readonly relation: Relation;
    }
  /** The points of those shapes that lie wholly `within` a set. */
  | {
      readonly form: 'covered';
      readonly shapes: readonly (readonly number[])[];
      readonly within: SetExpression;
    }
  /** Those of some points whose piles have from `least` to `most` seeds. */
  | { readonly form: 'piles'; readonly among: SetExpression; readonly least: number; readonly most: number }
  /** The point on which the last seed would fall. There is none if it would fall into a bank. */
  | ({ readonly form: 'last sown' } & Sowing)
  | ({ readonly form: 'union over parts'; readonly each: SetExpression } & EachPart)
  | ({ readonly form: 'union over directions'; readonly each: SetExpression } & EachDirection)
  | {
      readonly form: 'set choice';
      readonly if: Condition;
      readonly then: SetExpression;
      readonly else: SetExpression;
    };

/** Arithmetic is on signed 32-bit numbers. A quotient is rounded down, and dividing by 0 gives 0. */
export type Operator = '+' | '-' | '*' | '/' | '%' | 'min' | 'max' | '<' | '<=' | '==';

export type NumberExpression =
  | { readonly form: 'number'; readonly value: number }
  | { readonly form: 'number variable'; readonly variable: Variable<'number'> }
  | { readonly form: 'in hand'; readonly types: Content }
  | { readonly form: 'counter'; readonly counter: number }
  /** The points of a set or, with `weights`, the sum of theirs. */
  | { readonly form: 'count'; readonly of: SetExpression; readonly weights?: readonly number[] }
  /** All that lie in the piles on some points. */
  | { readonly form: 'seeds'; readonly of: SetExpression }
  /** How many of the shapes lie wholly `within` one set, and have a point of another. */
  | {
      readonly form: 'shapes';
      readonly shapes: readonly (readonly number[])[];
      readonly within: SetExpression;
      readonly through: SetExpression;
    }
  | {
      readonly form: 'operation';
      readonly operator: Operator;
      readonly left: NumberExpression;
      readonly right: NumberExpression;
    }
  /** With no part, the result is 0. `max` takes a negative number for 0. */
  | ({ readonly form: 'total'; readonly operator: '+' | 'max'; readonly each: NumberExpression } & EachPart)
  | {
      readonly form: 'number choice';
      readonly if: Condition;
      readonly then: NumberExpression;
      readonly else: NumberExpression;
    }
  | { readonly form: 'any'; readonly of: SetExpression }
  | { readonly form: 'not'; readonly of: Condition }
  | { readonly form: 'and' | 'or'; readonly conditions: readonly Condition[] }
  | {
      readonly form: 'matches';
      readonly patterns: readonly Pattern[];
      readonly own: SetExpression;
      readonly enemy: SetExpression;
    }
  /** Whether one group of the points `within` a set touches at least so many of the regions. The relation is symmetric. */
  | {
      readonly form: 'joins';
      readonly within: SetExpression;
      readonly relation: Relation;
      readonly regions: readonly SetExpression[];
      readonly least: number;
    }
  /** Whether there is a way to play a turn from here. */
  | { readonly form: 'can play'; readonly turn: Statement }
  /** Whether some types have fewer pieces on the board after some way to play a turn from here. */
  | { readonly form: 'can take'; readonly turn: Statement; readonly types: Content }
  /** Whether a condition that holds here fails after some way to play a turn. */
  | { readonly form: 'can undo'; readonly turn: Statement; readonly condition: Condition };

/** A number that is 1 if the condition holds, and otherwise 0. */
export type Condition = NumberExpression;
export type Expression = SetExpression | NumberExpression;

/** The pieces of some types on some points go one step, or the piece on one point goes to another. There is one, unless `mayBeEmpty`. */
export type Displacement = { readonly types: Content; readonly from: SetExpression } & (
  { readonly heading: Heading } | { readonly to: SetExpression; readonly mayBeEmpty?: boolean }
);

/** What a step of a turn is called and drawn as. It has no bearing on the game. */
export interface Note {
  /** An `other` step is known by its label alone. */
  readonly does: 'move' | 'shoot' | 'drop' | 'remove' | 'sow' | 'pick' | 'other' | 'pass' | 'swap';
  /** The types of which one moves, is shot, is dropped or is removed. */
  readonly types: Content;
  readonly promotedTo?: number;
  /** What the text of the move adds to its points, such as the choice of a promotion. */
  readonly label?: string;
  /** The number of the rule among the player's, in the order of the file. */
  readonly rule: number;
}

/** Whoever lowers a rule sees to it that pieces are put and moved only onto empty points. */
export type Effect =
  /** `spoils` has, for each of the types, the type that goes into a hand for it. */
  | {
      readonly form: 'take';
      readonly points: SetExpression;
      readonly types: Content;
      readonly spoils: readonly (number | undefined)[];
    }
  /** With `fromHand`, one piece leaves the hand however many points it covers. */
  | {
      readonly form: 'put';
      readonly points: SetExpression;
      readonly type: number;
      readonly fromHand: boolean;
    }
  /** A new piece goes into a hand that has none of its type. */
  | { readonly form: 'give'; readonly type: number }
  /** Each of the types becomes the one that `into` has in its place. */
  | {
      readonly form: 'convert';
      readonly points: SetExpression;
      readonly types: Content;
      readonly into: Content;
    }
  /** All at once. */
  | { readonly form: 'move'; readonly displacements: readonly Displacement[] }
  | { readonly form: 'mark'; readonly mark: number; readonly points: SetExpression }
  /** A value beyond the counter's range becomes the nearest within it. */
  | { readonly form: 'count up'; readonly counter: number; readonly value: NumberExpression }
  /** `origins` has every point that `from` can be. */
  | ({ readonly form: 'sow'; readonly origins: readonly number[] } & Sowing)
  /** The piles on some points are emptied into a bank. */
  | { readonly form: 'harvest'; readonly points: SetExpression; readonly bank: number }
  /** The players change places, and the board is mirrored. */
  | { readonly form: 'exchange'; readonly mirror: Permutation }
  | {
      readonly form: 'note';
      readonly note: Note;
      readonly from: SetExpression;
      readonly to: SetExpression;
      readonly heading?: Heading;
    };

/** Its body uses no variables but its parameters. It may call itself. */
export interface Procedure {
  readonly parameters: readonly Variable[];
  readonly body: Statement;
}

export type Statement =
  | { readonly form: 'do'; readonly effect: Effect; readonly next: Statement }
  | {
      readonly form: 'let';
      readonly variable: Variable;
      readonly value: Expression;
      readonly next: Statement;
    }
  | {
      readonly form: 'choose point';
      readonly variable: Variable<'point'>;
      readonly among: SetExpression;
      readonly next: Statement;
    }
  | {
      readonly form: 'choose shape';
      readonly variable: Variable<'set'>;
      readonly shapes: readonly (readonly number[])[];
      readonly within: SetExpression;
      readonly next: Statement;
    }
  | ({ readonly form: 'choose direction'; readonly next: Statement } & EachDirection)
  | { readonly form: 'if'; readonly if: Condition; readonly then: Statement; readonly else: Statement }
  /** `either` takes every option. `first` takes only the first from which the turn can be ended. */
  | { readonly form: 'either' | 'first'; readonly options: readonly Statement[] }
  | {
      readonly form: 'call';
      readonly procedure: Procedure;
      readonly values: readonly (Expression | Heading)[];
    }
  /**
   * Of all the ways to play a turn, only those of the highest `priority` count. It is never negative. Where
   * `again` holds, the same player is to move next. Only a Program with `scoring` has that.
   */
  | { readonly form: 'end'; readonly priority: NumberExpression; readonly again?: Condition };

export interface EndingRule {
  readonly if: Condition;
  /** For the player to move. */
  readonly outcome: Outcome;
  /** As in `Ending`. */
  readonly stuck: boolean;
  readonly reason: string;
}

/** The rules for one player to move. */
export interface SideRules {
  /** The first that holds ends the game. */
  readonly goals: readonly EndingRule[];
  readonly turn: Statement;
  /** Where there is no way to play the turn, the first that holds ends the game. The last always holds. */
  readonly standstills: readonly EndingRule[];
  /** Fails in a position that the last move may not have left. */
  readonly isLegal: Condition;
}

/** A part of the state. Its counterpart is the same part of the other player, or itself if it is shared. */
interface StatePart {
  readonly counterpart: number;
}

export interface TypeRules extends StatePart {
  readonly owner: Player | undefined;
  /** How many pieces lie on top of it. A point has at most one piece at each depth, and is empty if it has none at 0. */
  readonly depth: number;
  /** The type that it has when it is on top. */
  readonly uncovered: number;
  /** The uncovered types on which it can lie. */
  readonly liesOn: Content;
  /** The opponent never takes it. */
  readonly royal: boolean;
  /** How many more of it a position may be set up with than the start has. */
  readonly spare: number;
}

export interface MarkRules extends StatePart {
  /** It has at most one point. */
  readonly isPoint: boolean;
}

export interface CounterRules extends StatePart {
  readonly name: string;
  /** It counts from 0 to this. */
  readonly most: number;
  /** Given if it is the pile of seeds on this point. It can hold all the seeds of the game. */
  readonly point?: number;
}

/** A game that is played for points. Its ending rules only stop play, and their outcomes mean nothing. */
export interface Scoring {
  /** Each player's counter of banked points. Rules only ever add to these, and keys leave them out. */
  readonly banks: readonly number[];
  /** What each player adds to that when the game is over. */
  readonly counts: readonly NumberExpression[];
}

export interface Position {
  /** Always 0 in an impartial game. */
  readonly side: Player;
  /** The points of each type, and after those of each mark. */
  readonly sets: readonly PointSet[];
  /** By type. */
  readonly hands: readonly number[];
  readonly counters: readonly number[];
}

export interface Program {
  /** The points are numbered from 0 to one less than this. */
  readonly size: number;
  /** In ascending order. */
  readonly inPlay: readonly number[];
  readonly types: readonly TypeRules[];
  readonly marks: readonly MarkRules[];
  readonly counters: readonly CounterRules[];
  readonly start: Position;
  /** One if the game is impartial. */
  readonly sides: readonly SideRules[];
  readonly scoring?: Scoring;
}

export function isImpartial({ sides }: Pick<Program, 'sides'>): boolean {
  return sides.length === 1;
}

export function nextSide(program: Pick<Program, 'sides'>, side: Player): Player {
  return isImpartial(program) || side === 1 ? 0 : 1;
}

/** Impartial, and whoever cannot move loses. */
export function hasNormalPlay(program: Program): boolean {
  const [{ goals, standstills }] = program.sides;
  return isImpartial(program) && [...goals, ...standstills].every(({ outcome }) => outcome === 'loss');
}

export function hasGoals({ sides }: Program): boolean {
  return sides.some(({ goals }) => goals.length > 0);
}

/** The set of the other player that stands in the place of this one. */
export function counterpartSet({ types, marks }: Program, set: number): number {
  return set < types.length ? types[set].counterpart : types.length + marks[set - types.length].counterpart;
}
