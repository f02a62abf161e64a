import type { InputError } from '../../core/errors.ts';
import type { Player, Value } from '../../core/value.ts';
import type { GameRecord } from '../../records/record.ts';
import type { RecordEstimates } from '../estimate/turning-points.ts';
import type { Audit, CheckedClaim } from './audit.ts';
import type { BestLine, Standing } from './lines.ts';
import type { Mark } from './marks.ts';

export interface PlayedMove<P = unknown> {
  /** Counted from 1 at the record's first move, so it is `record.moves[ply - 1]`. */
  readonly ply: number;
  /** In the game's own spelling. */
  readonly move: string;
  /** Whose turn it was. */
  readonly side: Player;
  readonly from: P;
  /** The position that it leads to. */
  readonly position: P;
  readonly comments: readonly string[];
}

export interface AnnotatedMove<P = unknown> extends PlayedMove<P>, Standing {
  /** Who chose it, and so earns its mark: the opponent, if it was dictated. */
  readonly chooser: Player;
  readonly mark: Mark;
  /** The value of `from`, for `side`. */
  readonly before: Value;
  /** Under a quiet limit: the move keeps the win but for that limit, and so runs out of time. */
  readonly outOfTime?: true;
  /** In a game with a score: by how many points the move fell short of the best. */
  readonly lost?: number;
  /** How many moves there were. */
  readonly legal: number;
  /** Of several moves, exactly one kept the win or the draw. */
  readonly forced: boolean;
  /** Where the move was not among the best: all of those, and the value after the first. */
  readonly best?: Standing & { readonly moves: readonly string[]; readonly line?: BestLine };
  /** Where the move was not among the best: best play after it. */
  readonly refutation?: BestLine;
  readonly claims: readonly CheckedClaim[];
}

/** Counts of the moves that one player chose. */
export interface PlayerSummary {
  /** From the record's tags, or else the name of the side. */
  readonly name: string;
  /** The moves at which there was a choice. */
  readonly choices: number;
  readonly best: number;
  /** `best` over `choices`, or null if there were none. */
  readonly accuracy: number | null;
  readonly winsThrown: number;
  readonly drawsThrown: number;
  /** In a game with a score. */
  readonly pointsLost?: number;
  /** The turns at which only one move kept the win or the draw, and how often it was found. */
  readonly forced: number;
  readonly forcedFound: number;
}

export interface GameSummary {
  /** The ply of the last move that changed the outcome, if any did. */
  readonly decisive: number | null;
  readonly players: readonly [PlayerSummary, PlayerSummary];
  /** Absent if the record makes no claims. */
  readonly audit?: Audit;
}

export interface Annotation<P = unknown> {
  /** The game's place in its file, from 1. */
  readonly number: number;
  readonly record: GameRecord;
  readonly start: P;
  /** The moves played before the table's positions were reached. */
  readonly opening: readonly PlayedMove<P>[];
  /** The values come from a search, and the opening is the moves that it did not settle. */
  readonly searched?: true;
  /** For that opening, where `estimateOpening` was asked. */
  readonly estimates?: RecordEstimates;
  readonly moves: readonly AnnotatedMove<P>[];
  /** The last position, with its value if the table has it, and why the game is over if it is. */
  readonly end: {
    readonly position: P;
    readonly next: Player;
    readonly after?: Value;
    readonly reason?: string;
  };
  /** The `*` lines that were asked for, each from the position after a ply. */
  readonly lines: readonly (BestLine & { readonly ply: number })[];
  readonly summary: GameSummary;
  /** Why the record could not be played to its end. The message names the file, line, game, ply and cause. */
  readonly error?: InputError;
}

/** Positions of a game: after these plies (0 is the start), after all, before each mistake, or at the end. */
export type Plies = readonly (number | 'all' | 'mistakes' | 'end')[];
