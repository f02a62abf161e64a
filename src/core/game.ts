import { clause, counted, quoted } from '../text/words.ts';
import type { Diagram, Permutation } from './diagram.ts';
import type { PlacementRules } from './placement.ts';
import type { RecordFormat } from './record-formats.ts';
import type { Space } from './space.ts';
import {
  backUp,
  makeValue,
  marginValue,
  opposite,
  otherPlayer,
  type Grundy,
  type Outcome,
  type Player,
  type Value,
} from './value.ts';

/** Equal for two positions exactly when they are the same, the side to move included. */
export type Key = number | string | bigint;

/** How a position with no move ends. */
export interface Ending {
  /** For the player to move. */
  readonly outcome: Outcome;
  /** In a game with a score: that player's final lead. */
  readonly margin?: number;
  /** Nobody reached a goal: the player simply has no move. */
  readonly stuck: boolean;
  /** A clause for people, such as "Red has four in a line". */
  readonly reason: string;
}

export interface MoveNotation<P> {
  formatMove(from: P, to: P): string;
  /** The position that the move leads to. Throws 'bad-move' with the reason why it cannot be played. */
  parseMove(from: P, text: string): P;
}

/** Positions and moves as text. The parsers throw an `InputError` that gives the cause. */
export interface Notation<P> extends MoveNotation<P> {
  format(position: P): string;
  parse(text: string): P;
  /** Where the game has names of its own: moves by the numbers of cells, as stored records and links may have them. */
  readonly byCells?: MoveNotation<P>;
  /** The count of quiet plies that a text gives, where the position itself has none. */
  clockIn?(text: string): number | undefined;
}

/** For a game whose records are PGN. They may begin long before the positions that its tables hold. */
export interface PgnNotation<P> {
  /** Where a record without a FEN tag begins. */
  readonly start: string;
  /** As `Notation.parse`, but for any legal position. */
  parse(text: string): P;
  moveNumber(position: P): number;
}

/** A symmetry of the board. It carries moves to moves, and keeps values and the side to move. */
export interface Symmetry<P> {
  /** What it does to the drawing. The identity is a rotation. */
  readonly kind: 'rotation' | 'reflection' | 'other';
  /** What it does to the points of the diagram, if it does nothing else. */
  readonly points?: Permutation;
  apply(position: P): P;
}

/**
 * What a game with a score adds. Its positions say who is to move. What has been banked has no bearing on the moves, so tables
 * and searches leave it out. Endless play ends with the points that have been banked.
 */
export interface Score<P = unknown> {
  /** The points that each player has banked, any handicap included. */
  banked(position: P): readonly [number, number];
  /** The same position with nothing banked. */
  unbanked(position: P): P;
}

/** What a game under a quiet limit adds. Its positions are those of `base`, each with a clock. */
export interface QuietLimit<P = unknown> {
  readonly plies: number;
  /** What players call it. */
  readonly name: 'quiet limit' | 'fifty-move rule';
  /** That of the positions which a section lists. */
  readonly clock: number;
  /** The game without the limit. */
  readonly base: Game;
  clockOf(position: P): number;
  /** The same game with the clock standing still, so that it reaches all that `base` does. */
  timeless(): Game<P>;
  /** The space of this game, given that of `base`. */
  spaceOver(base: Space): Space<P>;
  /** The same limit on another game that has the positions of `base`. */
  over(base: Game): Game<P>;
}

/** A game as an earlier release had it, with positions of another type. Its stored tables and proofs still serve. */
export interface FormerGame<P> {
  readonly game: Game;
  translate(position: P): unknown;
}

/**
 * A variant: a game with its options set. Positions are immutable and of any type `P`, and a move is
 * represented by the position that it leads to.
 */
export interface Game<P = unknown> {
  /** As on the command line, without options: a built-in name or a path. */
  readonly name: string;
  readonly title: string;
  /** Every option's setting, spelled as on the command line. */
  readonly options: Readonly<Record<string, string>>;
  readonly players: readonly [string, string];
  readonly start: P;
  /** Both players have the same moves and positions do not say whose turn it is. */
  readonly impartial: boolean;
  /** Impartial, and whoever cannot move loses: values carry Grundy values. */
  readonly normalPlay: boolean;
  readonly notation: Notation<P>;
  /** The whole group, identity first. */
  readonly symmetries: readonly Symmetry<P>[];

  /** One position for each legal move. Empty when the game is over. */
  moves(position: P): P[];
  /** Only for a position with no move. */
  ending(position: P): Ending;
  key(position: P): Key;

  /** Present if the game is played for points. Its values are then margins. */
  readonly score?: Score<P>;
  /** A quicker way to count the lines of play of one ply or more. Undefined where they are too long for it. */
  countLines?(position: P, plies: number): number | undefined;
  /** The player to move. Absent where positions do not say, and then turns alternate. */
  turn?(position: P): Player;
  /** Where some positions have more symmetries than the whole game, as pawnless ones do in chess: those of this one. */
  symmetriesAt?(position: P): readonly Symmetry<P>[];
  /** Whether the opponent chooses the move here. The value is still that of the player to move. */
  dictated?(position: P): boolean;
  /**
   * The same position with colours and turn exchanged, or undefined if that is no position. Absent if the colours
   * differ.
   */
  swapColours?(position: P): P | undefined;
  /** Positions with a move to this one: at least those of its own tier. Others, even impossible ones, are ignored. */
  unmoves?(position: P): P[];

  /** Whether a move resets the clock of a quiet limit: a drop, a capture, a promotion, or one that cannot be taken back. */
  resets?(from: P, to: P): boolean;
  /** Text that changes whenever `resets` does. Undefined where the rest of a fingerprint decides that. */
  resetsIdentity?(): string | undefined;
  /** No position can come again after a reset, so that hurrying from each to the next ends a won game. */
  readonly resetsAreFinal?: true;
  /**
   * Within a tier, a whole number that every reset raises and no move lowers, such as the sum of the pawns' ranks. `verify`
   * tests this claim, which is quicker than looking for cycles through resets.
   */
  advancement?(position: P): number;
  /** Where the notation has that clock, as FEN does. */
  readonly clock?: { read(position: P): number; set(position: P, clock: number): P };
  /** Present on a game that `withQuietLimit` made. */
  readonly quietLimit?: QuietLimit<P>;

  /** In normal play: positions of the same game whose sum this one is, each of which falls no further apart. */
  parts?(position: P): P[];
  /** Where players run moves together, as in "3322": the moves in such a word. Undefined for any other word. */
  splitMoves?(word: string): string[] | undefined;
  /** The outcome for a player who has no move though nobody has reached a goal, if it is always the same. */
  readonly stuckOutcome?: Outcome;
  /** The same game with its space indexed by only these of its symmetries. Sections keep their order. */
  withSymmetries?(subgroup: readonly Symmetry<P>[]): Game<P>;
  /**
   * The same game, with the same positions, whose `moves` and `ending` come from the plain interpreter. They use no compiled
   * code and no derived fact.
   */
  plain?(): Game<P>;
  /** The whole rules of an impartial placement game, which can be studied without a table. */
  readonly placement?: PlacementRules<P>;
  /** Why `placement` is absent, as a clause. */
  readonly whyNotPlacement?: string;

  /** The dense index. Without one, positions are found by exploring from the start. */
  readonly space?: Space<P>;
  /** The same game with a space that lists just one ending, such as "KRvK", and with a start that is a position of it. */
  withMaterial?(material: string): Game<P>;
  /** For a game without a space: one that has a tier for any material that is small enough, and lists none. */
  endings?(): Space<P> | undefined;
  /** For a game without a space: text that changes whenever its rules do. Without it, no table is stored. */
  readonly identity?: string;
  /** For a game without a space: further positions to explore from, beside the start. */
  roots?(): Iterable<P>;
  /** For a game without a space: the inverse of `key`, which spares rebuilding positions move by move. */
  fromKey?(key: Key): P;
  /** Undefined unless an earlier release gave these rules another kind of index. */
  former?(): FormerGame<P> | undefined;
  /** The position for a key in the proofs of an earlier release. Undefined for a key that this game would give. */
  fromFormerKey?(key: Key): P | undefined;

  readonly diagram?: Diagram<P>;
  readonly pgn?: PgnNotation<P>;
  /** The files that the game's players use. Its records may also be plain lists of moves. */
  readonly recordFormat?: RecordFormat<P>;
  /** The rules in plain words, a sentence an item. */
  readonly rules?: readonly string[];
  /** The game's own words for a decided value, such as "mates in 16 moves (31 plies)". */
  describeWin?(plies: number): string;
  /** What a reader of this value should know, and further keys for it in JSON. */
  caveats?(position: P, value: Value): { notes: readonly string[]; keys: Readonly<Record<string, unknown>> };
}

/** Whether the same player is to move after this move. */
export function movesAgain<P>(game: Game<P>, from: P, to: P): boolean {
  return game.turn !== undefined && game.turn(from) === game.turn(to);
}

/** By how many banked points the player to move is ahead. */
export function leadAt<P>(game: Game<P>, position: P): number {
  if (!game.score) return 0;
  const [first, second] = game.score.banked(position);
  return game.turn!(position) === 0 ? first - second : second - first;
}

/** By how much a move raises the lead of the player who makes it. */
export function gainOf<P>(game: Game<P>, from: P, to: P): number {
  return (movesAgain(game, from, to) ? 1 : -1) * leadAt(game, to) - leadAt(game, from);
}

/** The value of a position with no move. */
export function finalValue<P>(game: Game<P>, position: P): Value {
  const { outcome, margin } = game.ending(position);
  return margin === undefined ? makeValue(outcome, 0) : marginValue(margin);
}

/** The value of a move for the player to move, its own ply counted, from the value of the position that it reaches. */
export function valueOfMove<P>(game: Game<P>, from: P, to: P, reached: Value): Value {
  const again = movesAgain(game, from, to);
  const value = backUp(reached, again);
  if (value.margin !== undefined && value.margin !== leadAt(game, from))
    return marginValue(value.margin, gainOf(game, from, to) === 0 ? (reached.pliesToScore ?? 0) + 1 : 1);
  if (!game.quietLimit) return value;
  const plies = value.plies !== null && game.quietLimit.clockOf(to) === 0 ? 1 : value.plies;
  const unlimited = reached.unlimited && (again ? reached.unlimited : opposite(reached.unlimited));
  return {
    ...value,
    plies,
    zeroing: plies,
    cursed: unlimited !== undefined,
    ...(unlimited && { unlimited }),
  };
}

export function symmetriesFixingStart<P>(game: Game<P>): Symmetry<P>[] {
  return game.symmetries.filter((symmetry) => game.key(symmetry.apply(game.start)) === game.key(game.start));
}

/** A position as it stands in a message. */
export function quotedPosition<P>({ notation }: Pick<Game<P>, 'notation'>, position: P): string {
  return quoted(notation.format(position));
}

export function grundyText(grundy: Grundy): string {
  return typeof grundy === 'number' ? String(grundy) : `∞(${grundy.infinite.join(', ')})`;
}

/**
 * A value as a sentence without its full stop, such as "Black wins in 13 plies". `side` is the player whom
 * the value is for; it is undefined where positions do not say.
 */
export function describeValue(
  game: Pick<Game, 'players' | 'describeWin'> & { readonly quietLimit?: Pick<QuietLimit, 'name'> },
  { value, plies, margin, zeroing, unlimited, stalls }: Value,
  side: Player | undefined,
): string {
  const decides = (outcome: Outcome): string =>
    side === undefined
      ? `the player to move ${outcome === 'win' ? 'wins' : 'loses'}`
      : clause(game.players[outcome === 'win' ? side : otherPlayer(side)], 'wins');
  if (unlimited)
    return `Draw by the ${game.quietLimit?.name ?? 'quiet limit'} (without it, ${decides(unlimited)})`;
  if (margin) return `${decides(value).replace(/^the p/, 'The p')} by ${Math.abs(margin)}`;
  if (plies === null) return 'Draw';
  const distance = counted(plies, 'ply');
  if (zeroing)
    return `${decides(value).replace(/^the p/, 'The p')}, with a reset or the end in ${distance}${stalls ? ', but is no nearer the end' : ''}`;
  if (side === undefined) {
    if (plies === 0) return `The player to move has ${value === 'win' ? 'won' : 'lost'}`;
    return `The player to move ${value === 'win' ? 'wins' : 'loses'} in ${distance}`;
  }
  const winner = game.players[value === 'win' ? side : otherPlayer(side)];
  return clause(winner, plies === 0 ? 'has won' : (game.describeWin?.(plies) ?? `wins in ${distance}`));
}

export function sideAfter<P>(game: Game<P>, side: Player, to: P): Player {
  return game.turn?.(to) ?? otherPlayer(side);
}

/** Who picks the move where `side` is to move: the opponent, if it is dictated. */
export function chooserAt<P>(game: Game<P>, position: P, side: Player): Player {
  return game.dictated?.(position) ? otherPlayer(side) : side;
}
