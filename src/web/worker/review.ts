import { annotateRecord } from '../../analysis/annotate/annotate.ts';
import type { AnnotatedMove, PlayerSummary } from '../../analysis/annotate/annotation.ts';
import { gameSentences, gameTitle } from '../../analysis/annotate/words.ts';
import { probeTurn, slippingPlayer } from '../../analysis/players.ts';
import { Random } from '../../analysis/random.ts';
import { InputError } from '../../core/errors.ts';
import type { Tier } from '../../core/space.ts';
import { describeValue } from '../../core/game.ts';
import { counted } from '../../text/words.ts';
import type { SolvingTable } from '../../solve/solving-table.ts';
import { readRecords } from '../../records/read.ts';
import type { GameRecord } from '../../records/record.ts';
import { answerBy } from './oracle.ts';
import type { PlayedLine } from './situation.ts';
import type { Reference, WorkerContext } from './context.ts';

/** A review begins later in the game, where it can, sooner than wait longer than this. */
const MAX_SECONDS = 30;

/** A search works back from the last move for so long. */
const SEARCH_SECONDS = 10;

const SAMPLE = { slips: 0.25, mostPlies: 40 };

export interface ReviewedMove extends Omit<AnnotatedMove, 'from' | 'position'> {
  /** The value after a best move, in words, where this was not one. */
  readonly bestVerdict?: string;
}

export interface Review {
  /** Of every game in the record. */
  readonly titles: readonly string[];
  /** Where `moves` begin. Undefined if the game never reaches the table. */
  readonly position: string | undefined;
  /** The plies before that. */
  readonly skipped: number;
  readonly moves: readonly ReviewedMove[];
  readonly sentences: readonly string[];
  readonly players: readonly PlayerSummary[];
  readonly faults: readonly string[];
}

/** A record that begins outside the table, as a whole game of chess does, enters it at the first tier within reach. */
async function entryOf<P>(table: SolvingTable<P>, record: GameRecord): Promise<Tier<P> | undefined> {
  const { start, opening } = await annotateRecord(table, record, { covers: () => false });
  if (table.space.tierOf(start)) return undefined;
  for (const tier of new Set(opening.map(({ position }) => table.space.tierOf(position)))) {
    const plan = tier && (await table.plan([tier], []));
    if (plan && plan.obstacle === null && plan.seconds <= MAX_SECONDS) return tier;
  }
  return undefined;
}

/** Annotates game `number` of a record, or else the line itself. */
export async function review(
  subject: PlayedLine & { record?: string; number: number },
  context: WorkerContext,
): Promise<Review> {
  const { record: text, position: start, moves = [], number } = subject;
  const { game } = await context.variant(subject);
  const records =
    text === undefined
      ? [{ tags: {}, start, moves: moves.map((move) => ({ text: move })) }]
      : [...readRecords(game, text)];
  const record: GameRecord | undefined = records.at(number - 1);
  if (!record)
    throw new InputError(
      'bad-argument',
      `there is no game ${number}: the record has ${counted(records.length, 'game')}.`,
    );
  const annotation = await answerBy(subject, game.start, context, {
    async byTable(table) {
      const entry = await entryOf(await context.solvingTable(subject), record);
      const covers = entry && ((position: unknown) => table.space.tierOf(position) === entry);
      return annotateRecord(table, record, { covers }, number);
    },
    bySearch: (search) => annotateRecord(search.table(SEARCH_SECONDS), record, {}, number),
  });
  const source = annotation.searched ? 'as far back as the search reached' : 'where the tables do';
  const { opening, end, error, summary } = annotation;
  const first = annotation.moves.at(0);
  const at = (line: number | undefined): string => (line === undefined ? '' : `Line ${line}: `);
  return {
    titles: records.map((other, i) => gameTitle(game, { number: i + 1, record: other })),
    position: first || end.after ? game.notation.format(first ? first.from : end.position) : undefined,
    skipped: opening.length,
    moves: annotation.moves.map(({ from: _from, position: _position, ...move }) => ({
      ...move,
      bestVerdict: move.best && describeValue(game, move.best.after, move.best.next),
    })),
    sentences: [
      ...(first && opening.length > 0 ? [`The review begins at ply ${first.ply}, ${source}.`] : []),
      ...gameSentences(game, annotation),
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
