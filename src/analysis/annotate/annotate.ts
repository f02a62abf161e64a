import { checkArguments, oneOf, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { chooserAt, sideAfter, valueOfMove, type Game } from '../../core/game.ts';
import { parseStoredMove } from '../../core/move-lists.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import { Unsettled, type Table } from '../../core/table.ts';
import { compareValues } from '../../core/ordering.ts';
import type { Player } from '../../core/value.ts';
import { readRecords } from '../../records/read.ts';
import type { Claim, GameRecord } from '../../records/record.ts';
import { quoted } from '../../text/words.ts';
import type { AnnotatedMove, Annotation, PlayedMove, Plies } from './annotation.ts';
import { checkClaim } from './audit.ts';
import { bestOf, choicesAt, refutationFrom, uniqueLine } from './lines.ts';
import { isMistake, markOf, type MarkStyle } from './marks.ts';
import { summarise, summariseGame, type FileSummary } from './summary.ts';

export interface AnnotateOptions<P = unknown> extends Supervision {
  readonly marks?: MarkStyle;
  /** Where to give the `*` line of best play. */
  readonly linesAt?: Plies;
  /** The most plies of a refutation: by default 9. With 0 there are none. */
  readonly refutationPlies?: number;
  /** If given, each move that is not among the best is shown with this many plies of best play instead. */
  readonly bestLinePlies?: number;
  /** Annotation begins at the first position for which this holds: by default, the first that the table's index has or can take in. */
  readonly covers?: (position: P) => boolean;
}

interface LegalPrefix<P> {
  readonly start: P;
  readonly played: readonly PlayedMove<P>[];
  readonly error?: InputError;
}

/** Plays a record's moves as far as they are legal. */
export function replay<P>(game: Game<P>, record: GameRecord, number: number): LegalPrefix<P> {
  const played: PlayedMove<P>[] = [];
  let start = game.start;
  const stopped = (error: unknown, where: string, line: number | undefined): LegalPrefix<P> => {
    if (!(error instanceof InputError)) throw error;
    const place = { file: record.file ?? 'record', line };
    return {
      start,
      played,
      error: new InputError(error.code, `game ${number}${where}: ${error.reason}`, place),
    };
  };
  try {
    if (record.start !== undefined) start = (game.pgn ?? game.notation).parse(record.start);
  } catch (error) {
    return stopped(error, ', start', record.line);
  }
  let [from, side] = [start, game.turn?.(start) ?? 0];
  for (const { text, line, comments = [] } of record.moves) {
    const ply = played.length + 1;
    try {
      // The reader of a file has settled how it names points. Moves from elsewhere, such as a link, are as they were stored.
      const position = record.file ? game.notation.parseMove(from, text) : parseStoredMove(game, from, text);
      played.push({ ply, move: game.notation.formatMove(from, position), side, from, position, comments });
      [from, side] = [position, sideAfter(game, side, position)];
    } catch (error) {
      const isNamed = error instanceof InputError && error.reason.includes(text);
      return stopped(error, `, ply ${ply}${isNamed ? '' : `, ${quoted(text)}`}`, line);
    }
  }
  return record.error ? stopped(record.error, '', record.error.place?.line) : { start, played };
}

async function annotateMove<P>(
  table: Table<P>,
  move: PlayedMove<P>,
  claims: readonly Claim[],
  { marks, refutationPlies = 9, bestLinePlies }: AnnotateOptions<P>,
): Promise<AnnotatedMove<P>> {
  const { game } = table;
  const { from, position, side } = move;
  const choices = await choicesAt(table, from);
  const played = choices.find((choice) => game.key(choice.position) === game.key(position))!;
  const [best, second] = choices;
  const next = sideAfter(game, side, position);
  const before = await table.value(from);
  const { unlimited } = valueOfMove(game, from, position, played.after);
  const isBest = compareValues(played, best) === 0;
  return {
    ...move,
    chooser: chooserAt(game, from, side),
    mark: markOf(played, choices, marks),
    before,
    ...(best.value === 'win' && unlimited === before.value && { outOfTime: true }),
    ...(best.margin !== undefined && { lost: best.margin - played.margin! }),
    after: played.after,
    next,
    legal: choices.length,
    forced: second !== undefined && second.value !== best.value,
    best: isBest
      ? undefined
      : {
          moves: bestOf(choices).map((choice) => game.notation.formatMove(from, choice.position)),
          after: best.after,
          next: sideAfter(game, side, best.position),
          line: bestLinePlies ? await refutationFrom(table, from, side, bestLinePlies) : undefined,
        },
    refutation:
      isBest || refutationPlies === 0
        ? undefined
        : await refutationFrom(table, position, next, refutationPlies),
    claims: claims.map((claim) => checkClaim(claim, played, choices)),
  };
}

/** A position of a game, with the number of plies before it. */
export interface Moment<P> {
  readonly ply: number;
  readonly position: P;
  readonly next: Player;
}

/** The positions of a game that `plies` names, in order, leaving out those before the table's. */
export function momentsAt<P>(
  { opening, moves, end }: Pick<Annotation<P>, 'opening' | 'moves' | 'end'>,
  plies: Plies,
): Moment<P>[] {
  const isNamed = (ply: number): boolean => plies.includes('all') || plies.includes(ply);
  const moments = moves
    .filter(({ ply, mark }) => isNamed(ply - 1) || (plies.includes('mistakes') && isMistake(mark)))
    .map(({ ply, from, side }) => ({ ply: ply - 1, position: from, next: side }));
  const last = opening.length + moves.length;
  const hasEnd = end.after && (isNamed(last) || plies.includes('end'));
  return hasEnd ? [...moments, { ply: last, position: end.position, next: end.next }] : moments;
}

function ifSettled<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) =>
    error instanceof Unsettled ? undefined : Promise.reject(error as Error),
  );
}

/** For a record that is refused before its first move is played, such as one of another game. That takes no table. */
export function annotationIfRefused<P>(
  game: Game<P>,
  record: GameRecord,
  number: number,
): Annotation<P> | undefined {
  const { start, played, error } = replay(game, { ...record, moves: record.moves.slice(0, 1) }, number);
  if (!error || played.length > 0) return undefined;
  const end = { position: start, next: game.turn?.(start) ?? 0 };
  return {
    number,
    record,
    start,
    opening: [],
    moves: [],
    end,
    lines: [],
    summary: summariseGame(game, record, []),
    error,
  };
}

/** Annotates one record, which is game `number` of its file. A fault in it is returned, not thrown. */
export async function annotateRecord<P>(
  table: Table<P>,
  record: GameRecord,
  options: AnnotateOptions<P> = {},
  number = 1,
): Promise<Annotation<P>> {
  checkArguments(options, {
    marks: oneOf(['legend', 'printed']),
    refutationPlies: whole(0),
    bestLinePlies: whole(0),
  });
  const { game, space } = table;
  // An explored table takes in any position, such as a composed one. A whole game of chess waits for its ending.
  const coversAll = table.searches ?? (space.extend !== undefined && !game.pgn);
  const { covers = (position: P) => coversAll || space.tierOf(position) !== undefined, linesAt = [] } =
    options;
  const { start, played, error } = replay(game, record, number);
  const entry = played.findIndex(({ from }) => covers(from));
  const covered = entry < 0 ? [] : played.slice(entry);
  const moves: AnnotatedMove<P>[] = [];
  // A search is quickest near the end of the game, so it annotates backwards, and stops at the first position that it
  // cannot settle.
  for (const move of table.searches ? covered.toReversed() : covered) {
    const annotated = await ifSettled(
      annotateMove(table, move, record.moves[move.ply - 1].claims ?? [], options),
    );
    if (!annotated) break;
    moves.push(annotated);
  }
  if (table.searches) moves.reverse();
  const opening = played.slice(0, played.length - moves.length);
  const last = played.at(-1);
  const position = last ? last.position : start;
  const isValued = moves.length > 0 || (!error && covers(position));
  const end = {
    position,
    next: last ? sideAfter(game, last.side, position) : (game.turn?.(start) ?? 0),
    after: isValued ? (moves.at(-1)?.after ?? (await ifSettled(table.value(position)))) : undefined,
    reason: game.moves(position).length === 0 ? game.ending(position).reason : undefined,
  };
  const lines = [];
  for (const moment of momentsAt({ opening, moves, end }, linesAt)) {
    const line = await ifSettled(uniqueLine(table, moment.position, moment.next));
    if (line) lines.push({ ply: moment.ply, ...line });
  }
  return {
    number,
    record,
    start,
    opening,
    ...(table.searches && { searched: true }),
    moves,
    end,
    lines,
    summary: summariseGame(game, record, moves),
    error,
  };
}

/** Annotates records, or the text of a record file. Games with faults are annotated as far as they go. */
export async function annotate<P>(
  table: Table<P>,
  records: string | Iterable<GameRecord>,
  options: AnnotateOptions<P> = {},
): Promise<{ games: Annotation<P>[]; summary: FileSummary }> {
  const all = [...(typeof records === 'string' ? readRecords(table.game, records) : records)];
  const tick = makeTick(options);
  const games: Annotation<P>[] = [];
  for (const record of all) {
    await tick('annotating', games.length / all.length);
    games.push(await annotateRecord(table, record, options, games.length + 1));
  }
  return { games, summary: summarise(games) };
}
