// Plays many games from a position, and reports what a designer asks of them. No table and no stored proof is used, so the
// seed alone decides the figures.
import { between, checkArguments, oneOf, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { chooserAt, type Game } from '../../core/game.ts';
import { makeTick, type Deadline, type Supervision } from '../../core/supervision.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { playoutFactsOf } from '../../search/monte-carlo/open.ts';
import { Random } from '../random.ts';
import { checkEffort, MAX_PLAYOUTS, playoutsOf, type Effort } from './effort.ts';
import { gameFigures, shareIn, type GameFigures, type EstimatedOpening } from './figures.ts';
import { GamePlayer, type Batch, type Conditions } from './games.ts';
import { Opponent, USUAL_TREE_BYTES } from './opponent.ts';
import { addTally, emptyTally, type Tally } from './tally.ts';

export const PLAYERS = ['strong', 'random'] as const;
export const MAX_GAMES = 1e9;
export const MAX_CAP = 100_000;
export const USUAL_GAMES = { strong: 200, random: 100_000 };
/** Where the rules do not show that the game must end. */
export const USUAL_CAP = { strong: 300, random: 1000 };
/** The time limit, where the number of games is not given. */
export const USUAL_SECONDS = 60;
const USUAL_PLAYOUTS = { compiled: 1000, plain: 100 };
const RANDOM_BATCH = { compiled: 16_384, plain: 64 };
/** The most random games whose moves are counted. */
const CHOICE_GAMES = { compiled: 200, plain: 20 };
/** The search that ranks the openings has the playouts of so many moves, and at most this share of the time. */
const OPENINGS = { moves: 100, timeShare: 1 / 4 };

export interface EstimateOptions extends Pick<Effort, 'level' | 'playouts'>, Supervision, Deadline {
  /** `strong` players search. `random` ones pick evenly among the moves. By default they are strong. */
  readonly players?: (typeof PLAYERS)[number];
  readonly games?: number;
  /** A game that is not over after so many plies is cut off, and counted apart. */
  readonly cap?: number;
  /** By default 1. */
  readonly seed?: number;
  /** In seconds. The games that are over by then are reported. By default 60, or none if `games` is given. */
  readonly timeLimit?: number;
  /** The most memory for the trees of one thread. By default 256 MiB. */
  readonly treeBytes?: number;
  /** `general` asks for the game's own moves, and no compiled playouts. */
  readonly engine?: string;
  /** Whether only the games between equal players are played, which is all that the balance needs. */
  readonly balanceOnly?: boolean;
}

export interface Estimate extends GameFigures {
  readonly players: (typeof PLAYERS)[number];
  /** For each move. Null for random players. */
  readonly playouts: number | null;
  readonly seed: number;
  readonly cap: number;
  /** The games that were asked for. `games` is less if the time ran out. */
  readonly wanted: number;
  /** The player to move, and the other. */
  readonly sides: readonly [string, string];
  /** Who picks the first move. */
  readonly opener: string;
  /** Best first. The sample of each is games between random players, or else the playouts of one long search. */
  readonly openings: readonly EstimatedOpening[];
}

/** Hands out the batches of an estimate to whoever asks, and adds up the results in their order. */
export class Trial<P> {
  readonly conditions: Conditions;
  readonly #game: Game<P>;
  readonly #start: P;
  readonly #options: EstimateOptions;
  readonly #wanted: number;
  readonly #began = Date.now();
  readonly #until: number;
  readonly #batches: Iterator<Omit<Batch, 'seed' | 'until'>>;
  readonly #seeds: Random;
  readonly #player: GamePlayer<P>;
  readonly #tally = emptyTally();
  /** The results that wait for an earlier batch. */
  readonly #early = new Map<number, Tally>();
  #handedOut = 0;
  #added = 0;
  #isStopped = false;
  #openings: EstimatedOpening[] = [];

  constructor(game: Game<P>, start: P, options: EstimateOptions) {
    checkEffort(options);
    checkArguments(options, {
      players: oneOf(PLAYERS),
      games: whole(1, MAX_GAMES),
      cap: whole(1, MAX_CAP),
      timeLimit: between(0),
      treeBytes: between(0),
    });
    if (game.moves(start).length === 0)
      throw new InputError(
        'bad-position',
        `there is nothing to estimate. The game is over: ${game.ending(start).reason}.`,
      );
    const { players = 'strong', games, engine, deadline = Infinity, treeBytes = USUAL_TREE_BYTES } = options;
    const { timeLimit = games === undefined ? USUAL_SECONDS : Infinity } = options;
    const { isCompiled, isFinite } = playoutFactsOf(game, engine);
    const speed = isCompiled ? 'compiled' : 'plain';
    this.conditions = {
      playouts: players === 'random' ? null : (playoutsOf(options) ?? USUAL_PLAYOUTS[speed]),
      cap: options.cap ?? (isFinite ? MAX_CAP : USUAL_CAP[players]),
      treeBytes: treeBytes / 3,
      engine,
    };
    this.#game = game;
    this.#start = start;
    this.#options = options;
    this.#wanted = games ?? USUAL_GAMES[players];
    this.#until = this.#began + Math.min(1000 * timeLimit, deadline - performance.now());
    this.#batches = players === 'random' ? this.#randomBatches(speed) : this.#strongBatches();
    this.#seeds = new Random(options.seed ?? 1);
    this.#player = new GamePlayer(game, start, this.conditions, options);
  }

  *#randomBatches(speed: 'compiled' | 'plain'): Generator<Omit<Batch, 'seed' | 'until'>> {
    for (
      let played = 0, size = 16;
      played < this.#wanted;
      played += size, size = Math.min(4 * size, RANDOM_BATCH[speed])
    ) {
      yield { kind: 'equal', games: Math.min(size, this.#wanted - played) };
      if (played === 0 && !this.#options.balanceOnly)
        yield { kind: 'choices', games: Math.min(CHOICE_GAMES[speed], this.#wanted) };
    }
  }

  /** An unequal game follows every second equal one, so that a time limit leaves some of both. */
  *#strongBatches(): Generator<Omit<Batch, 'seed' | 'until'>> {
    for (let played = 1; played <= this.#wanted; played++) {
      yield { kind: 'equal', games: 1 };
      if (played % 2 === 0 && !this.#options.balanceOnly)
        yield { kind: 'unequal', games: 1, lesser: played % 4 === 0 ? 0 : 1 };
    }
  }

  get #side(): Player {
    return this.#game.turn?.(this.#start) ?? 0;
  }

  /** Has batches played until none is left, or the time is over. It begins none after `pause`, a reading of
   * `Date.now()`, and can then be called again. A failure stops all who serve. */
  async serve(play: (batch: Batch) => Promise<Tally>, pause = Infinity): Promise<void> {
    const tick = makeTick(this.#options);
    try {
      while (!this.#isStopped && Date.now() < Math.min(this.#until, pause)) {
        const next = this.#batches.next();
        if (next.done) return;
        const number = this.#handedOut++;
        this.#early.set(number, await play({ ...next.value, seed: this.#seeds.seed(), until: this.#until }));
        for (let tally; (tally = this.#early.get(this.#added)); this.#early.delete(this.#added++))
          addTally(this.#tally, tally);
        const spent = (Date.now() - this.#began) / (this.#until - this.#began);
        await tick('playing', Math.max(this.#tally.games / this.#wanted, spent));
      }
    } catch (error) {
      this.#isStopped = true;
      throw error;
    }
  }

  async #rankOpenings(playouts: number): Promise<void> {
    const { seed, signal, guard } = this.#options;
    const seconds = (OPENINGS.timeShare * (this.#until - this.#began)) / 1000;
    const effort = {
      playouts: Math.min(OPENINGS.moves * playouts, MAX_PLAYOUTS),
      seconds: Math.max(0, seconds),
    };
    const opponent = new Opponent(this.#game, { ...this.conditions, playouts, seed, signal, guard });
    this.#openings = (await opponent.survey(this.#start, effort)).map(({ move, proved, estimate }) => {
      const { playouts: sample, ...share } = estimate;
      return { move, ...share, sample, ...(proved && { proved }) };
    });
  }

  /** The part of the calling thread. */
  async serveHere(): Promise<void> {
    const { playouts } = this.conditions;
    if (playouts !== null && !this.#options.balanceOnly) await this.#rankOpenings(playouts);
    await this.serve((batch) => this.#player.play(batch));
  }

  #randomOpenings(opener: Player): EstimatedOpening[] {
    const { games, totals } = this.#tally.openings;
    return this.#player
      .openings()
      .map((to, i) => ({
        move: this.#game.notation.formatMove(this.#start, to),
        ...shareIn(opener === 0 ? totals[i] : games[i] - totals[i], games[i] ?? 0),
      }))
      .filter(({ sample }) => sample > 0)
      .sort((a, b) => b.share - a.share);
  }

  conclude(): Estimate {
    const { players = 'strong', seed = 1 } = this.#options;
    const [names, side] = [this.#game.players, this.#side];
    const opener = chooserAt(this.#game, this.#start, side);
    return {
      players,
      playouts: this.conditions.playouts,
      seed,
      cap: this.conditions.cap,
      wanted: this.#wanted,
      sides: [names[side], names[otherPlayer(side)]],
      opener: names[opener],
      ...gameFigures(this.#tally, side),
      openings: players === 'random' ? this.#randomOpenings(opener) : this.#openings,
    };
  }
}

/** Plays games from a position (by default the start). What it reports is never a proof. */
export async function estimate<P>(
  game: Game<P>,
  position: P = game.start,
  options: EstimateOptions = {},
): Promise<Estimate> {
  const trial = new Trial(game, position, options);
  await trial.serveHere();
  return trial.conclude();
}
