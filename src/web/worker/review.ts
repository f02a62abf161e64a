import { annotateRecord } from '../../analysis/annotate/annotate.ts';
import type { AnnotatedMove, PlayerSummary } from '../../analysis/annotate/annotation.ts';
import { gameSentences, gameTitle } from '../../analysis/annotate/words.ts';
import { probeTurn, slippingPlayer } from '../../analysis/players.ts';
import { Random } from '../../analysis/random.ts';
import { InputError } from '../../core/errors.ts';
import type { Tier } from '../../core/space.ts';
import { describeValue, type Game } from '../../core/game.ts';
import { counted } from '../../text/words.ts';
import type { SolvingTable } from '../../solve/solving-table.ts';
import { readRecords } from '../../records/read.ts';
import type { GameRecord } from '../../records/record.ts';
import type { Outlook } from './estimates.ts';
import { answerBy } from './oracle.ts';
import { positionText } from './position-text.ts';
import type { PlayedLine } from './situation.ts';
import type { Reference, WorkerContext } from './context.ts';

/** A review begins later in the game, where it can, sooner than wait for a table that is estimated to take longer than this. */
const MAX_SECONDS = 10;

/** A search works back from the last move for so long. */
const SEARCH_SECONDS = 10;

const SAMPLE = { slips: 0.25, mostPlies: 40 };

export interface ReviewedMove extends Omit<AnnotatedMove, 'from' | 'position'> {
  /** The value after a best move, in words, where this was not one. */
  readonly bestVerdict?: string;
}

/** A stretch of the game that has a table, which the review has done without. */
export interface Omission {
  readonly tier: string;
  /** Its first position is the one after so many plies. */
  readonly ply: number;
  /** Of one processor. Undefined where the table does not fit in the tab. */
  readonly seconds?: number;
}

export interface Review {
  /** Where `moves` begin. Undefined if no position of the game has a value. */
  readonly position: string | undefined;
  /** The plies before that. */
  readonly skipped: number;
  /** Estimates of those, where they were searched in vain. */
  readonly outlook?: Outlook;
  readonly omissions: readonly Omission[];
  readonly moves: readonly ReviewedMove[];
  readonly sentences: readonly string[];
  readonly players: readonly PlayerSummary[];
  readonly faults: readonly string[];
}

export interface ReviewSubject extends PlayedLine {
  readonly record?: string;
  readonly number: number;
  /** The visitor will wait for every table that fits. */
  readonly isPatient?: boolean;
}

/** The titles of the games of a record. They need no solving, so a slow game does not hold up the choice of another. */
export async function gameTitles(
  subject: Reference & { record: string },
  context: WorkerContext,
): Promise<string[]> {
  const { game } = await context.variant(subject);
  return [...readRecords(game, subject.record)].map((record, i) =>
    gameTitle(game, { number: i + 1, record }),
  );
}

function recordOf(game: Game, { record: text, position, moves = [], number }: ReviewSubject): GameRecord {
  const start = position && positionText(position, (spelling) => (game.pgn ?? game.notation).parse(spelling));
  const records =
    text === undefined
      ? [{ tags: {}, start, moves: moves.map((move) => ({ text: move })) }]
      : [...readRecords(game, text)];
  if (number <= records.length) return records[number - 1];
  throw new InputError(
    'bad-argument',
    `there is no game ${number}: the record has ${counted(records.length, 'game')}.`,
  );
}

interface Entry<P> {
  readonly covers?: (position: P) => boolean;
  readonly omissions: readonly Omission[];
}

/** A record that begins outside the table, as a whole game of chess does, enters it at the first tier within reach. */
async function entryOf<P>(
  table: SolvingTable<P>,
  record: GameRecord,
  mostSeconds: number,
): Promise<Entry<P>> {
  const { space } = table;
  const { start, opening } = await annotateRecord(table, record, { covers: () => false });
  const omissions: Omission[] = [];
  if (!table.game.pgn || space.tierOf(start)) return { omissions };
  let last: Tier<P> | undefined;
  for (const { ply, position } of opening) {
    const tier = space.tierOf(position);
    if (!tier || tier === last) continue;
    last = tier;
    const { obstacle, seconds } = await table.plan([tier], []);
    if (obstacle === null && seconds <= mostSeconds)
      return { covers: (one) => space.tierOf(one) === tier, omissions };
    omissions.push({ tier: tier.name, ply, seconds: obstacle === null ? seconds : undefined });
  }
  return { covers: () => false, omissions };
}

/** Annotates game `number` of a record, or else the line itself. */
export async function review(subject: ReviewSubject, context: WorkerContext): Promise<Review> {
  const { game } = await context.variant(subject);
  const { number, isPatient } = subject;
  const record = recordOf(game, subject);
  let omissions: Entry<unknown>['omissions'] = [];
  const annotation = await answerBy(subject, game.start, context, {
    async byTable(table) {
      const entry = await entryOf(
        await context.solvingTable(subject),
        record,
        isPatient ? Infinity : MAX_SECONDS,
      );
      ({ omissions } = entry);
      const found = await annotateRecord(table, record, { covers: entry.covers }, number);
      const isBeyondTables =
        !found.end.after && omissions.length > 0 && omissions.every(({ seconds }) => !seconds);
      return isBeyondTables && !game.quietLimit
        ? annotateRecord((await context.search(subject)).table(SEARCH_SECONDS), record, {}, number)
        : found;
    },
    bySearch: (search) => annotateRecord(search.table(SEARCH_SECONDS), record, {}, number),
  });
  const { opening, end, error, summary, searched } = annotation;
  const first = annotation.moves.at(0);
  const source = searched
    ? ', as far back as the search reached'
    : omissions.length > 0
      ? ''
      : ', where the tables do';
  const at = (line: number | undefined): string => (line === undefined ? '' : `Line ${line}: `);
  return {
    position: first || end.after ? game.notation.format(first ? first.from : end.position) : undefined,
    skipped: opening.length,
    outlook:
      searched && opening.length > 0 && omissions.length === 0
        ? await (await import('./estimates.ts')).outlookOf(subject, annotation, context)
        : undefined,
    omissions: omissions.filter(({ ply }) => ply < opening.length || !end.after),
    moves: annotation.moves.map(({ from: _from, position: _position, ...move }) => ({
      ...move,
      bestVerdict: move.best && describeValue(game, move.best.after, move.best.next),
    })),
    sentences: [
      ...(first && opening.length > 0 ? [`The review begins at ply ${first.ply}${source}.`] : []),
      ...(end.after || omissions.length === 0 ? gameSentences(game, annotation) : []),
    ],
    players: summary.players,
    faults: [
      ...(error ? [at(error.place?.line) + error.reason] : []),
      ...(record.warnings ?? []).map(({ line, message }) => at(line) + message),
    ],
  };
}

/** A game between two players who slip now and then, for a visitor who has no record at hand. */
export async function sampleGame(
  subject: Reference & { seed: number },
  context: WorkerContext,
): Promise<string[]> {
  const table = await context.table(subject);
  const [player, random] = [slippingPlayer(SAMPLE.slips), new Random(subject.seed)];
  const moves: string[] = [];
  for (
    let turn = await probeTurn(table, table.game.start);
    turn.moves.length > 0 && moves.length < SAMPLE.mostPlies;
  ) {
    const { move, position } = player(turn, random);
    moves.push(move);
    turn = await probeTurn(table, position);
  }
  return moves;
}
