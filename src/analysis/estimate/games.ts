// The games of an estimate. They are played in batches, each with a seed of its own, so it makes no difference which thread
// plays which.
import { chooserAt, sideAfter, type Game } from '../../core/game.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { openSimulator } from '../../search/monte-carlo/open.ts';
import { finishOf, shareOf, type Finish, type Simulator } from '../../search/monte-carlo/simulator.ts';
import { Random } from '../random.ts';
import { Opponent } from './opponent.ts';
import { countChoices, countEnding, emptyTally, type Tally } from './tally.ts';

/** The lesser player of an unequal game has this share of the playouts. */
export const LESSER_SHARE = 1 / 4;

/** What is the same for all games of an estimate. */
export interface Conditions {
  /** For each move. Null for random players. */
  readonly playouts: number | null;
  readonly cap: number;
  /** For each of the two players. */
  readonly treeBytes: number;
  readonly engine?: string;
}

export interface Batch {
  /**
   * The results come from `equal` games. In an `unequal` one, `lesser` has less thought. Random playouts never count their
   * moves, so games that do are played apart, for the `choices`.
   */
  readonly kind: 'equal' | 'unequal' | 'choices';
  readonly games: number;
  readonly seed: number;
  readonly lesser?: Player;
  /** A reading of `Date.now()`, which all threads share. A game that is in progress then is dropped. */
  readonly until: number;
}

const TASK = 'playing';

export class GamePlayer<P> {
  readonly #game: Game<P>;
  readonly #start: P;
  readonly #side: Player;
  readonly #conditions: Conditions;
  readonly #signal: AbortSignal | undefined;
  readonly #tick: () => Promise<void>;
  #simulator: Simulator<P> | undefined;
  /** The deadline of the batch in hand, on this thread's clock. The opponents read it at each move. */
  readonly #clock = { deadline: Infinity };
  #opponents: Opponent<P>[] | undefined;

  constructor(game: Game<P>, start: P, conditions: Conditions, { signal, guard }: Supervision = {}) {
    const tick = makeTick({ signal, guard });
    this.#game = game;
    this.#start = start;
    this.#side = game.turn?.(start) ?? 0;
    this.#conditions = conditions;
    this.#signal = signal;
    this.#tick = () => tick(TASK, 0);
  }

  async #goesOn(): Promise<boolean> {
    await this.#tick();
    return performance.now() < this.#clock.deadline;
  }

  /** Its list has the start, and then the openings. */
  #atStart(): Simulator<P> {
    const simulator = (this.#simulator ??= openSimulator(this.#game, {
      ...this.#conditions,
      bytes: 0,
      isEven: true,
    }));
    simulator.reset(this.#start);
    simulator.expand(0);
    return simulator;
  }

  /** The positions after the first move, in the order of `Tally.openings`. */
  openings(): P[] {
    const simulator = this.#atStart();
    return Array.from({ length: simulator.size - 1 }, (_, i) => simulator.positionAt(i + 1));
  }

  async #playRandomly({ games, seed }: Batch, tally: Tally): Promise<void> {
    const [simulator, random] = [this.#atStart(), new Random(seed)];
    const count = simulator.size - 1;
    const sides = Array.from({ length: count }, (_, i) => simulator.sideAt(i + 1, otherPlayer(this.#side)));
    const [played, totals] = [new Float64Array(count), new Float64Array(count)];
    const finishes = new Map<Finish, { games: number }>();
    const lengths = new Float64Array(this.#conditions.cap + 1);
    const cap = this.#conditions.cap - 1;
    let longest = 0;
    function play(some: number): void {
      for (let game = 0; game < some; game++) {
        const opening = random.below(count);
        const finish = simulator.playout(opening + 1, sides[opening], random, cap);
        played[opening]++;
        totals[opening] += finish ? shareOf(finish) : 0.5;
        if (!finish) continue;
        lengths[simulator.plies + 1]++;
        longest = Math.max(longest, simulator.plies + 1);
        const known = finishes.get(finish);
        if (known) known.games++;
        else finishes.set(finish, { games: 1 });
      }
    }
    // The clock is read after a number of games that doubles, so that slow games stop in time and quick ones lose none.
    for (let some = 1; tally.games < games && (await this.#goesOn());) {
      const [began, next] = [performance.now(), Math.min(some, games - tally.games)];
      play(next);
      tally.games += next;
      if (performance.now() - began < 5) some *= 2;
    }
    for (const [finish, { games: ended }] of finishes) countEnding(tally, finish, ended);
    tally.lengths = [...lengths.subarray(0, longest + 1)];
    tally.openings = { games: [...played], totals: [...totals] };
  }

  async #countChoices({ games, seed }: Batch, tally: Tally): Promise<void> {
    const random = new Random(seed);
    for (let game = 0; game < games && (await this.#goesOn()); game++) {
      const simulator = this.#atStart();
      const choices: number[] = [];
      for (let count = simulator.size - 1; count > 0 && choices.length < this.#conditions.cap;) {
        choices.push(count);
        simulator.keepOnly(1 + random.below(count));
        count = simulator.expand(0);
      }
      countChoices(tally, choices);
    }
  }

  async #playWithThought({ kind, seed, lesser }: Batch, tally: Tally): Promise<void> {
    const [game, random] = [this.#game, new Random(seed)];
    const { playouts, cap, treeBytes, engine } = this.#conditions;
    const options = Object.assign(this.#clock, {
      playouts: playouts!,
      treeBytes,
      engine,
      signal: this.#signal,
    });
    const opponents = (this.#opponents ??= [0, 1].map(() => new Opponent(game, options)));
    for (const opponent of opponents) opponent.restart(random.seed());
    const choices: number[] = [];
    let [position, side] = [this.#start, this.#side];
    while (choices.length < cap && game.moves(position).length > 0) {
      const chooser = chooserAt(game, position, side);
      const effort = { playouts: Math.ceil(playouts! * (chooser === lesser ? LESSER_SHARE : 1)) };
      ({ position } = await opponents[chooser].choose(position, effort));
      if (!(await this.#goesOn())) return;
      side = sideAfter(game, side, position);
      choices.push(opponents[chooser].choices);
    }
    const finish = game.moves(position).length === 0 ? finishOf(game, position, side) : undefined;
    if (kind === 'unequal') {
      tally.unequal = {
        games: 1,
        total: finish?.winner === undefined ? 0.5 : Number(finish.winner !== lesser),
      };
      return;
    }
    tally.games = 1;
    countChoices(tally, choices);
    if (!finish) return;
    countEnding(tally, finish, 1);
    tally.lengths = [...choices.map(() => 0), 1];
  }

  /** A batch of players who think has one game. */
  async play(batch: Batch): Promise<Tally> {
    const tally = emptyTally();
    this.#clock.deadline = performance.now() + batch.until - Date.now();
    if (this.#conditions.playouts !== null) await this.#playWithThought(batch, tally);
    else if (batch.kind === 'choices') await this.#countChoices(batch, tally);
    else await this.#playRandomly(batch, tally);
    return tally;
  }
}
