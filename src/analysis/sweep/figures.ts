// The figures of one variant in a sweep.
import { InputError, NoTableFits } from '../../core/errors.ts';
import { leadAt, sideAfter, type Game } from '../../core/game.ts';
import { MemoryBudget, MIB } from '../../core/memory.ts';
import type { Settings } from '../../core/options.ts';
import type { Section, TierValues } from '../../core/space.ts';
import { makeTick, type Supervision, type Tick } from '../../core/supervision.ts';
import type { LoadedTable, Table } from '../../core/table.ts';
import type { Grundy, Outcome, Value } from '../../core/value.ts';
import { Solvers } from '../../solve/run.ts';
import { solveWith, type SolveOptions } from '../../solve/solve.ts';
import { fingerprintOf } from '../../store/fingerprint.ts';
import { memoryStore } from '../../store/memory-store.ts';
import type { Balance } from '../estimate/figures.ts';
import { longestPlayer, slippingPlayer, turnAt, type Strategy } from '../players.ts';
import { probe } from '../probe.ts';
import { Random, wilsonInterval, type Interval } from '../random.ts';
import { tally } from '../selection.ts';
import type { VariantMaker } from './variants.ts';

/** The value is that of the start, for the player who moves first. */
export interface Figures extends Value {
  readonly firstMoves: Readonly<Record<Outcome, readonly string[]>>;
  /** Present where the opponent picks the first move. */
  readonly firstMoveDictated?: true;
  /** Those that the table holds, both sides to move. In a game with pieces that may be only what play reaches. */
  readonly positions: number;
  /** From 0 to 1. */
  readonly drawnShare: number;
  /** In plies, from any position that the player to move wins. Null if there is none. */
  readonly longestWin: number | null;
  /** In a game with a score: the points with which the second player must start for best play to be a draw. */
  readonly fairHandicap?: number;
  /** With an error rate. */
  readonly fallible?: FalliblePlay;
}

/** Why a variant has no figures: its options do not go together, or it is too large. */
export interface Refusal {
  readonly error: string;
  /** Where a search took the table's place: what it proved of the start. The value is null if it is undecided. */
  readonly searched?: {
    readonly value: Outcome | null;
    readonly plies: number | null;
    readonly margin?: number;
    readonly grundy?: Grundy;
  };
  /** Where that search did not decide it: how games between strong players came out, if any ended in time. */
  readonly estimate?: Balance;
  /** Null if games between fallible players were asked for. Those need a table, and this variant has none. */
  readonly fallible?: null;
}

/** The memory for the trees of an estimate. */
const ESTIMATE_BYTES = 32 * MIB;

interface Census {
  readonly positions: number;
  readonly draws: number;
  readonly longestWin: number;
}

function censusOf<P>(section: Section<P>, values: TierValues): Census {
  const { palette } = values;
  const counts = tally(section, values);
  let [positions, draws, longestWin] = [0, 0, -1];
  palette.forEach((value, symbol) => {
    positions += counts[symbol];
    if (value?.value === 'draw') draws += counts[symbol];
    if (value?.value === 'win' && counts[symbol] > 0) longestWin = Math.max(longestWin, value.plies ?? -1);
  });
  return { positions, draws, longestWin };
}

/** The games take at most as long again as the search did. Undefined if none is over by then. */
async function estimateBalance(
  game: Game,
  options: SolveOptions & FallibleOptions,
): Promise<Balance | undefined> {
  const { estimate } = await import('../estimate/estimate.ts');
  const { seed, games: wanted, level, engine, signal, guard, onProgress, searchTime: timeLimit } = options;
  const { games, win, loss, draw, unfinished, meanPlies, intervals, favours } = await estimate(
    game,
    game.start,
    {
      games: wanted,
      cap: options.cap,
      seed,
      level,
      engine,
      signal,
      guard,
      onProgress,
      timeLimit,
      treeBytes: ESTIMATE_BYTES,
      balanceOnly: true,
    },
  );
  return games > 0 ? { games, win, loss, draw, unfinished, meanPlies, intervals, favours } : undefined;
}

/** Works out variants of one game. A tier that several share is solved once and counted once. */
export class VariantSolver {
  readonly #maker: VariantMaker;
  readonly #options: SolveOptions & FallibleOptions;
  readonly #solvers: Solvers;
  readonly #censuses = new Map<string, Census>();

  constructor(maker: VariantMaker, options: SolveOptions & FallibleOptions) {
    this.#maker = maker;
    const { maxMemory } = options;
    const keptBytes = maxMemory && new MemoryBudget(maxMemory).cacheBytes;
    this.#options = {
      ...options,
      maxMemory: maxMemory && maxMemory - keptBytes!,
      store: memoryStore(options.store, keptBytes),
    };
    this.#solvers = new Solvers(options.threads ?? { count: 1 });
  }

  /** Stops the engines' threads. */
  close(): void {
    this.#solvers.close();
  }

  async figuresOf(settings: Settings, onProgress?: Supervision['onProgress']): Promise<Figures | Refusal> {
    const options = { ...this.#options, onProgress };
    let game: Game | undefined;
    try {
      const table = await solveWith(this.#solvers, (game = this.#maker.take(settings)), options);
      const { moves, ...value } = await probe(table);
      const named = (outcome: Outcome): string[] =>
        moves.filter((move) => move.value === outcome).map(({ move }) => move);
      const { positions, draws, longestWin } = await this.#census(table);
      return {
        ...value,
        firstMoves: { win: named('win'), draw: named('draw'), loss: named('loss') },
        ...(table.game.dictated?.(table.game.start) && { firstMoveDictated: true }),
        positions,
        drawnShare: draws / positions,
        longestWin: longestWin < 0 ? null : longestWin,
        ...(value.margin !== undefined && { fairHandicap: value.margin - leadAt(game, game.start) }),
        ...(options.errorRate !== undefined && {
          fallible: await playFallibly(await table.load(), options, makeTick(options)),
        }),
      };
    } catch (error) {
      if (error instanceof NoTableFits && options.searchTime && game && !game.quietLimit) {
        const { prove, USUAL_TABLE_BYTES } = await import('../../search/prover.ts');
        this.#solvers.close();
        const { value, plies, margin, grundy } = await prove(game, game.start, {
          ...options,
          timeLimit: options.searchTime,
          tableBytes: USUAL_TABLE_BYTES,
        });
        const estimate =
          value === null && options.estimates ? await estimateBalance(game, options) : undefined;
        return {
          error: error.reason,
          searched: {
            value,
            plies,
            ...(margin !== undefined && { margin }),
            ...(grundy !== undefined && { grundy }),
          },
          ...(estimate && { estimate }),
          ...(options.errorRate !== undefined && { fallible: null }),
        };
      }
      if (error instanceof InputError && error.code !== 'bad-argument') return { error: error.reason };
      throw error;
    }
  }

  async #census(table: Table): Promise<Census> {
    let [positions, draws, longestWin] = [0, 0, -1];
    for (const section of table.space.sections()) {
      const fingerprint = fingerprintOf(section.tier);
      const key = `${fingerprint} ${section.begin} ${section.end} ${table.game.quietLimit?.clock}`;
      const census = this.#censuses.get(key) ?? censusOf(section, await table.tierValues(section.tier));
      if (fingerprint !== undefined) this.#censuses.set(key, census);
      positions += census.positions;
      draws += census.draws;
      longestWin = Math.max(longestWin, census.longestWin);
    }
    return { positions, draws, longestWin };
  }
}

export const USUAL_GAMES = 1000;
export const USUAL_CAP = 200;

export interface FallibleOptions {
  /** In seconds: how long to search a variant for which no table fits. By default it is only refused. */
  readonly searchTime?: number;
  /** Whether a variant that the search leaves undecided is estimated. `seed`, `games` and `cap` hold for those games too. */
  readonly estimates?: boolean;
  /** That of the players in an estimate. */
  readonly level?: number;
  /** The chance that a move is picked from all legal ones, and not from the best. */
  readonly errorRate?: number;
  /** Every variant is played with this same seed. By default 1. */
  readonly seed?: number;
  /** How many games each variant gets. */
  readonly games?: number;
  /** A game that is not over after so many plies counts as drawn. */
  readonly cap?: number;
}

/** How often something happened, with its 95% interval. */
export interface Rate extends Interval {
  readonly count: number;
  readonly share: number;
}

export interface FalliblePlay {
  readonly games: number;
  readonly firstWins: Rate;
  readonly secondWins: Rate;
  readonly draws: Rate;
  /** How many of the draws are games that reached the cap. */
  readonly capped: number;
}

function playGame<P>(
  table: LoadedTable<P>,
  player: Strategy<P>,
  cap: number,
  random: Random,
): 'first' | 'second' | 'draw' | 'capped' {
  const { game } = table;
  const first = game.turn?.(game.start) ?? 0;
  let [position, side] = [game.start, first];
  for (let plies = 0; ; plies++) {
    const turn = turnAt(table, position);
    if (turn.moves.length === 0) break;
    if (plies === cap) return 'capped';
    position = player(turn, random).position;
    side = sideAfter(game, side, position);
  }
  const { outcome } = game.ending(position);
  return outcome === 'draw' ? outcome : (outcome === 'win') === (side === first) ? 'first' : 'second';
}

/** Plays games between two players who sometimes slip. */
async function playFallibly<P>(
  table: LoadedTable<P>,
  options: FallibleOptions,
  tick: Tick,
): Promise<FalliblePlay> {
  const { errorRate = 0, seed = 1, games = USUAL_GAMES, cap = USUAL_CAP } = options;
  const [player, random] = [slippingPlayer<P>(errorRate, longestPlayer), new Random(seed)];
  const counts = { first: 0, second: 0, draw: 0, capped: 0 };
  for (let played = 0; played < games; played++) {
    await tick('playing', played / games);
    counts[playGame(table, player, cap, random)]++;
  }
  const rate = (count: number): Rate => ({ count, share: count / games, ...wilsonInterval(count, games) });
  return {
    games,
    firstWins: rate(counts.first),
    secondWins: rate(counts.second),
    draws: rate(counts.draw + counts.capped),
    capped: counts.capped,
  };
}
