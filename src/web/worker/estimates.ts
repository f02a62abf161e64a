// What stands in for values where none is proved: estimates of moves, of a record and of a game's balance, and the opponent.
import { Trial, type Estimate } from '../../analysis/estimate/estimate.ts';
import { GamePlayer } from '../../analysis/estimate/games.ts';
import { Opponent, type EstimatedMove } from '../../analysis/estimate/opponent.ts';
import { estimateOpening, type RecordEstimates } from '../../analysis/estimate/turning-points.ts';
import { estimateUnproved, withRanking, type EstimatedProbe } from '../../analysis/estimate/unproved.ts';
import type { Annotation } from '../../analysis/annotate/annotation.ts';
import type { SearchedProbe } from '../../analysis/searched.ts';
import type { Game } from '../../core/game.ts';
import { MIB } from '../../core/memory.ts';
import type { Reference, WorkerContext } from './context.ts';

const TREE_BYTES = 32 * MIB;
/** The moves are estimated again whenever the search has tripled its time, for a third of that time within these seconds. */
const SURVEY_SECONDS = { least: 0.3, most: 2 };
/** A move takes at most so many seconds for each level. */
const SECONDS_A_LEVEL = 0.75;
const RECORD_SECONDS = 8;
/** A balance is estimated with the players of each of these levels in turn. Each replaces the last after some games. */
const BALANCE = { levels: [2, 3], games: 200, leastGames: 40, milliseconds: 400, seconds: 60 };

function estimator(reference: Reference, context: WorkerContext): Promise<Opponent<unknown>> {
  return context.once(reference, 'estimator', (game) =>
    Promise.resolve(new Opponent(game, { level: 3, treeBytes: TREE_BYTES })),
  );
}

/** The latest estimates of a position's moves, and how long it had been searched by then. */
interface Survey {
  key?: unknown;
  seconds: number;
  moves: EstimatedProbe['moves'];
}

/** Adds estimates to what so many seconds of search have left unproved. */
export async function withEstimates(
  reference: Reference,
  position: unknown,
  { probe, seconds }: { probe: SearchedProbe<unknown>; seconds: number },
  context: WorkerContext,
): Promise<EstimatedProbe> {
  const opponent = await estimator(reference, context);
  const survey = await context.once(reference, 'survey', () =>
    Promise.resolve<Survey>({ seconds, moves: [] }),
  );
  const key = opponent.game.key(position);
  if (survey.key !== key || seconds >= 3 * survey.seconds) {
    const effort = { seconds: Math.min(Math.max(seconds / 3, SURVEY_SECONDS.least), SURVEY_SECONDS.most) };
    const { moves } = await estimateUnproved(opponent, position, probe, effort);
    Object.assign(survey, { key, seconds, moves });
  }
  return withRanking(opponent.game, probe, survey.moves);
}

export async function strongMove(
  subject: Reference & { level: number; seed: number },
  position: unknown,
  context: WorkerContext,
): Promise<EstimatedMove> {
  const { level, seed } = subject;
  const prover = (await context.search(subject)).takeProver();
  const opponent = await context.once(subject, 'opponent', (game) =>
    Promise.resolve(new Opponent(game, { level: 4, prover, seed, treeBytes: 2 * TREE_BYTES })),
  );
  return opponent.choose(position, { level, seconds: level * SECONDS_A_LEVEL });
}

/** The plies of a record before the first that is proved. */
export interface Outlook extends RecordEstimates {
  readonly position: string;
  readonly moves: readonly string[];
}

export async function outlookOf(
  reference: Reference,
  { opening, moves, end }: Annotation<unknown>,
  context: WorkerContext,
): Promise<Outlook> {
  const opponent = await estimator(reference, context);
  const effort = { level: 4, seconds: RECORD_SECONDS / (opening.length + 1) };
  return {
    ...(await estimateOpening(opponent, opening, effort, (moves.at(0)?.before ?? end.after)?.value)),
    position: opponent.game.notation.format(opening[0].from),
    moves: [...opening, ...moves].map(({ move }) => move),
  };
}

export interface BalanceSoFar {
  /** Undefined until a game is over. */
  readonly estimate?: Estimate;
  readonly isFinished: boolean;
}

async function* balances(game: Game): AsyncGenerator<Estimate | undefined> {
  let shown: Estimate | undefined;
  let milliseconds = 1000 * BALANCE.seconds;
  for (const level of BALANCE.levels) {
    const trial = new Trial(game, game.start, { level, games: BALANCE.games, treeBytes: TREE_BYTES });
    const player = new GamePlayer(game, game.start, trial.conditions);
    const leastGames = shown ? BALANCE.leastGames : 1;
    for (let games = 0; games < BALANCE.games && milliseconds > 0;) {
      const began = Date.now();
      await trial.serve(
        (batch) => player.play({ ...batch, until: began + milliseconds }),
        began + BALANCE.milliseconds,
      );
      milliseconds -= Date.now() - began;
      const estimate = trial.conclude();
      ({ games } = estimate);
      yield (shown = games >= leastGames ? estimate : shown);
    }
  }
}

/** Plays a few more games from the start each time that it is asked. */
export async function balance(reference: Reference, context: WorkerContext): Promise<BalanceSoFar> {
  const soFar = await context.once(reference, 'balance', (game) =>
    Promise.resolve<{ steps: ReturnType<typeof balances>; estimate?: Estimate }>({ steps: balances(game) }),
  );
  const { value, done = false } = await soFar.steps.next();
  if (!done) soFar.estimate = value;
  return { estimate: soFar.estimate, isFinished: done };
}
