// Estimates and opponents on all cores. A thread has to load the game for itself, so only a game that is named as on the
// command line gets more than one.
import type { Pool } from 'workerpool';
import { playoutsOf } from '../analysis/estimate/effort.ts';
import { Trial, type Estimate, type EstimateOptions } from '../analysis/estimate/estimate.ts';
import {
  Opponent,
  USUAL_TREE_BYTES,
  type EstimatedMove,
  type MoveCount,
  type OpponentOptions,
  type Partner,
} from '../analysis/estimate/opponent.ts';
import type { Game } from '../core/game.ts';
import { MemoryBudget, MIB, threadsWithin } from '../core/memory.ts';
import type { Prover } from '../search/prover.ts';
import { loadGame } from './load-game.ts';
import { defaultMemory, isSlow, memoryKeeping, nodeThreads, openPool } from './machine.ts';
import { openProver, type NodeSearchOptions } from './search.ts';

type Machine = Pick<NodeSearchOptions, 'threads' | 'maxMemory'>;

/** The transposition table of an opponent's exact searches. */
const PROOF_BYTES = 64 * MIB;
const LEAST_TREE_BYTES = MIB;
/** A partner that has not answered so long after its time is not waited for. */
const LATE_MILLISECONDS = 50;

/** The threads to use, and the memory that each of them has for trees, out of `share` of what the limit leaves. */
function divide(
  hasWorkers: boolean,
  { threads, maxMemory = defaultMemory() }: Machine,
  share = 1,
): { count: number; treeBytes: number } {
  const { count: wanted } = nodeThreads(threads);
  const budget = new MemoryBudget(maxMemory, hasWorkers ? threadsWithin(maxMemory, wanted) : 1);
  const room = budget.roomFor('searching') - budget.poolBytes;
  const treeBytes = Math.max(LEAST_TREE_BYTES, Math.min(USUAL_TREE_BYTES, (share * room) / budget.threads));
  return { count: budget.threads, treeBytes };
}

function openPools(count: number): Promise<Pool[]> {
  return Promise.all(Array.from({ length: count }, () => openPool('estimate')));
}

export type NodeEstimateOptions = EstimateOptions & Machine;

/** Plays games from a position (by default the start). With a game's name, the position is text too. */
export async function estimate<P>(
  given: string | Game<P>,
  position?: P | string,
  options: NodeEstimateOptions = {},
): Promise<Estimate> {
  if (typeof given !== 'string')
    return estimateNamed(given, (position ?? given.start) as P, undefined, options);
  const [game, text] = [await loadGame(given), position as string | undefined];
  const start = text === undefined ? game.start : game.notation.parse(text);
  return estimateNamed(game, start, { name: given, position: text }, options);
}

/** `named` says how other threads can come by the same game and position. */
export async function estimateNamed<P>(
  game: Game<P>,
  start: P,
  named: { readonly name: string; readonly position: string | undefined } | undefined,
  options: NodeEstimateOptions,
): Promise<Estimate> {
  const { count, treeBytes } = divide(named !== undefined, options);
  const { guard } = memoryKeeping(options.maxMemory ?? defaultMemory());
  const trial = new Trial(game, start, { treeBytes, guard, ...options });
  const serving = [trial.serveHere()];
  const pools = count > 1 && (await isSlow(serving[0])) ? await openPools(count - 1) : [];
  let isOpen = true;
  for (const pool of pools) {
    // A worker that fails to start has claimed no batch, and is ignored. A later failure rejects its promise in `serving`.
    Promise.resolve(pool.exec('openGames', [named!.name, named!.position, trial.conditions]))
      .then(() => {
        if (isOpen) serving.push(trial.serve(async (batch) => pool.exec('play', [batch])));
        return serving.at(-1);
      })
      .catch(() => {});
  }
  const stop = (): void => pools.forEach((pool) => void pool.terminate(true));
  options.signal?.addEventListener('abort', stop);
  try {
    await serving[0];
    isOpen = false;
    await Promise.all(serving);
  } catch (error) {
    throw options.signal?.aborted ? options.signal.reason : error;
  } finally {
    options.signal?.removeEventListener('abort', stop);
    stop();
  }
  return trial.conclude();
}

export type NodeOpponentOptions = Omit<OpponentOptions, 'prover' | 'partners'> & NodeSearchOptions;

/** An opponent with a prover and threads of its own. Close it when the game is over. */
export interface OpenOpponent<P = unknown> extends Pick<Opponent<P>, 'game' | 'rank' | 'survey'> {
  readonly prover: Prover<P>;
  choose(position: P): Promise<EstimatedMove<P>>;
  close(): Promise<void>;
}

function partnerIn<P>(pool: Pool, game: Game<P>, ready: PromiseLike<unknown>): Partner<P> {
  return async (position, seconds, seed) => {
    const question = [game.notation.format(position), Date.now() + 1000 * seconds, seed];
    const answer = Promise.resolve(ready).then((): PromiseLike<MoveCount[]> => pool.exec('count', question));
    const late = new Promise<MoveCount[]>((resolve) =>
      setTimeout(resolve, Math.min(2 ** 31 - 1, 1000 * seconds + LATE_MILLISECONDS), []).unref(),
    );
    return Promise.race([answer.catch(() => []), late]);
  };
}

/** It uses the tables and the proofs of the table directory, and several threads where its effort is only a time. */
export async function openOpponent<P = unknown>(
  given: string | Game<P>,
  options: NodeOpponentOptions = {},
): Promise<OpenOpponent<P>> {
  const game = typeof given === 'string' ? ((await loadGame(given)) as Game<P>) : given;
  // A position's text does not have the clock of a quiet limit.
  const isAlone = playoutsOf(options) !== undefined || game.quietLimit !== undefined;
  const { count, treeBytes } = divide(!isAlone && typeof given === 'string', options, 1 / 2);
  const { guard } = memoryKeeping(options.maxMemory ?? defaultMemory());
  const partners: Partner<P>[] = [];
  const tableBytes = Math.min(PROOF_BYTES, count * treeBytes);
  const prover = await openProver(game, { tableBytes, ...options, threads: 1 });
  const opponent = new Opponent(game, { treeBytes, guard, ...options, prover, partners });
  const pools = await openPools(count - 1);
  for (const pool of pools) {
    const ready = Promise.resolve(pool.exec('openOpponent', [given, { treeBytes, engine: options.engine }]));
    ready.catch(() => {});
    partners.push(partnerIn(pool, game, ready));
  }
  return {
    game,
    prover,
    choose: (position) => opponent.choose(position),
    rank: opponent.rank.bind(opponent),
    survey: opponent.survey.bind(opponent),
    async close() {
      for (const pool of pools) void pool.terminate(true);
      await prover.close();
    },
  };
}
