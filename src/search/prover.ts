// From questions about bounds to values and best moves.
import { between, checkArguments } from '../core/arguments.ts';
import { finalValue, leadAt, movesAgain, type Game } from '../core/game.ts';
import { WIN, chooserSign, utilityOf } from '../core/ordering.ts';
import { StoreError, type StoredTable } from '../core/store.ts';
import { HeapWatch, LEAST_MEMORY, MemoryBudget, MIB, requireKeepable } from '../core/memory.ts';
import { Timer, type Deadline } from '../core/supervision.ts';
import type { Grundy, Value } from '../core/value.ts';
import { canCompile, fitsInStates } from '../compile/compilation.ts';
import { programOf, type GameProgram } from '../program/source.ts';
import { checkSolveOptions, type SolveOptions } from '../solve/solve.ts';
import { fingerprintOf } from '../store/fingerprint.ts';
import type { MemoryTest } from './bound-table.ts';
import { later, sooner, withoutDistances, type Bounds, type BoundSearcher } from './bounds.ts';
import { CompiledSearch } from './compiled-search.ts';
import { KnownValues } from './known.ts';
import { PartValues } from './parts.ts';
import { PlainSearch } from './plain-search.ts';
import { describeVerdict, isSettled, verdictOf, type Verdict } from './proof.ts';

export interface ProverOptions extends SolveOptions, Deadline {
  /** In seconds, for each question. By default there is none. */
  readonly timeLimit?: number;
  /** Whether stored and cheap tiers are used. By default they are. */
  readonly useTables?: boolean;
  /** The most memory for the transposition table. By default 512 MiB, or what `maxMemory` leaves if that is given. */
  readonly tableBytes?: number;
}

/** Under a quiet limit, it has `zeroing` and `cursed` if a table had the answer. */
export interface ProvedValue<P = unknown> extends Verdict, Pick<Value, 'zeroing' | 'cursed' | 'unlimited'> {
  /** One that achieves what was proved. Null if the game is over, or nothing is known. */
  readonly move: string | null;
  /** The position that it leads to. */
  readonly position?: P;
  /** The positions that were looked at: 0 if a table had the answer. */
  readonly nodes: number;
}

const LEAST_TABLE_BYTES = MIB;
/** The table of the searcher that takes what the first does not accept. */
const SPARE_BYTES = 32 * MIB;
export const USUAL_TABLE_BYTES = 512 * MIB;
/** In a game without cycles, quick wins are looked for with so many nodes before the whole tree is. */
const SHALLOW_NODES = 5000;
/** The number of nodes between two ticks is adjusted until they take about this long. */
const TICK_MILLISECONDS = 25;
const [NODES_WORTH_SAVING, MILLISECONDS_BETWEEN_SAVES] = [1e6, 60_000];
/** Once a value is proved, its move is looked for with at least so many nodes, whatever the time. */
const MOVE_NODES = 2 ** 16;

/** Watches the objects that are made from now on. Without a collector, garbage could not be told from them. */
function memoryTest(options: ProverOptions, { limit }: MemoryBudget, left: number): MemoryTest {
  const heap = new HeapWatch(options.collect ? options : {});
  const room = Math.max(left, SPARE_BYTES);
  return () => (heap.fits(room) ? undefined : heap.limitMet(room, limit));
}

/** Only the compiled search for a margin needs to know that the game must end. */
async function marginSearch<P>(
  game: Game<P>,
  source: GameProgram<P> | undefined,
  bytes: number,
  known: ((position: P) => Promise<Value | undefined>) | undefined,
  limitMet: MemoryTest,
): Promise<BoundSearcher<P>> {
  if (source?.facts.mustEnd() && fitsInStates(source.facts.index()))
    return (await import('./margins/compiled-search.ts')).CompiledMarginSearch.open(game, source, bytes);
  return new (await import('./margins/plain-search.ts')).PlainMarginSearch(game, bytes, known, limitMet);
}

/** Everything on which stored results in this format depend. Undefined for a game that cannot say what its rules are. */
function proofsDefinition({ space, start, identity, quietLimit }: Game, format: string): string | undefined {
  const first = space?.tierOf(start);
  const rules = first ? fingerprintOf(first) : identity;
  return rules && `${quietLimit ? 'proofs by the clock' : 'proofs'}\n${format}\n${rules}`;
}

/** A search of one game. What it learns serves all later questions and, through the store, later runs. */
export class Prover<P> {
  readonly game: Game<P>;
  /** Whether the rules show that no position can come back. */
  readonly isFinite: boolean;
  readonly #options: ProverOptions;
  readonly #searcher: BoundSearcher<P>;
  readonly #known: KnownValues<P> | undefined;
  readonly #parts: PartValues<P> | undefined;
  /** A plain search, for the positions that `searcher` does not accept. */
  #spare: BoundSearcher<P> | undefined;
  /** The stored results of a plain search, where the searcher is the compiled one. They are only looked up. */
  #earlier: PlainSearch<P> | undefined;
  #stored: StoredTable<P> | undefined;
  #nodesPerTick = 1024;
  #lastSave = { time: Date.now(), nodes: 0 };

  private constructor(
    game: Game<P>,
    finite: boolean,
    options: ProverOptions,
    searcher: BoundSearcher<P>,
    known: KnownValues<P> | undefined,
    limitMet: MemoryTest,
  ) {
    [this.game, this.isFinite, this.#options, this.#searcher, this.#known] = [
      game,
      finite,
      options,
      searcher,
      known,
    ];
    this.#stored = options.store?.open(game);
    this.#parts = game.normalPlay && game.parts ? new PartValues(game, () => !limitMet()) : undefined;
  }

  /** `engine: 'general'` asks for the plain interpreter, and a search that tells symmetric positions apart. */
  static async open<P>(given: Game<P>, options: ProverOptions = {}): Promise<Prover<P>> {
    checkSolveOptions(options);
    checkArguments(options, { timeLimit: between(0), tableBytes: between(0) });
    const { threads = { count: 1 }, useTables = true, engine } = options;
    const budget = new MemoryBudget(options.maxMemory, threads.count);
    requireKeepable(budget.limit);
    // What a failed attempt at a table has left behind must go before the search takes the same room.
    if (options.guard) options.collect?.();
    const room = Math.max(LEAST_TABLE_BYTES, budget.roomFor('searching'));
    const bytes = Math.min(
      room,
      options.tableBytes ?? (options.maxMemory === undefined ? USUAL_TABLE_BYTES : room),
    );
    const plain = engine === 'general' ? given.plain?.() : undefined;
    const game = plain ?? given;
    const source = game.dictated ? undefined : programOf(given);
    // This only chooses which questions are asked. The answers hold even where play can go round.
    const finite = source?.facts.mustEnd() ?? false;
    const known = useTables
      ? await KnownValues.open(
          given,
          { ...options, maxMemory: Math.max(budget.limit - bytes, LEAST_MEMORY) },
          finite,
        )
      : undefined;
    const limitMet = memoryTest(options, budget, room);
    const lookUp = known && ((position: P) => known.value(position));
    const searched = plain ? { ...plain, symmetries: plain.symmetries.slice(0, 1) } : game;
    const searcher = game.score
      ? await marginSearch(searched, engine === 'general' ? undefined : source, bytes, lookUp, limitMet)
      : source && canCompile(source.facts.index()) && engine !== 'general'
        ? await CompiledSearch.open(source, {
            bytes,
            threads,
            tabled: finite ? undefined : await known?.tabled(source),
          })
        : new PlainSearch(searched, bytes, lookUp, limitMet);
    const prover = new Prover(game, finite, options, searcher, known, limitMet);
    await prover.#restore(searcher);
    if (searcher instanceof CompiledSearch) {
      const earlier = new PlainSearch(game, SPARE_BYTES);
      if (await prover.#restore(earlier)) prover.#earlier = earlier;
    }
    return prover;
  }

  /** Gives a searcher what is stored in its format. False if there is nothing. */
  async #restore(searcher: BoundSearcher<P>): Promise<boolean> {
    if (!this.#stored) return false;
    let isFound = false;
    for (const game of [this.game.former?.()?.game, this.game]) {
      if (!game) continue;
      await this.#withStore(proofsDefinition(game, searcher.format), async (stored, definition) => {
        const saved = await stored.findProofs?.(definition);
        if (saved) searcher.restore(saved);
        isFound ||= saved !== undefined;
      });
    }
    return isFound;
  }

  get nodes(): number {
    return this.#searcher.nodes + (this.#spare?.nodes ?? 0);
  }

  /** A fault of the store is a warning, since all that it holds can be found again. */
  async #withStore(
    definition: string | undefined,
    work: (stored: StoredTable<P>, definition: string) => Promise<void>,
  ): Promise<void> {
    try {
      if (this.#stored && definition !== undefined) await work(this.#stored, definition);
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      if (error.code !== 'damaged-table') this.#stored = undefined;
      this.#options.onWarning?.(error.message);
    }
  }

  /** Stores the results that cost most, if there has been enough work since they were last stored. */
  async save(): Promise<void> {
    const enough = this.#searcher.format.startsWith('plain') ? NODES_WORTH_SAVING / 50 : NODES_WORTH_SAVING;
    if (this.nodes < this.#lastSave.nodes + enough) return;
    await this.#withStore(proofsDefinition(this.game, this.#searcher.format), async (stored, definition) =>
      stored.saveProofs?.(definition, () => this.#searcher.save()),
    );
    this.#lastSave = { time: Date.now(), nodes: this.nodes };
  }

  /** Saves, and stops the threads. */
  async close(): Promise<void> {
    this.#searcher.close();
    await this.save();
  }

  /** A clock with the limit of the options, or with this one. */
  timer(seconds = this.#options.timeLimit ?? Infinity): Timer {
    return new Timer(seconds, this.#options);
  }

  /** What is known of a position without a search of the whole of it. */
  async boundsOf(position: P, timer = this.timer()): Promise<Bounds> {
    const { game } = this;
    const value =
      game.moves(position).length === 0 ? finalValue(game, position) : await this.#known?.value(position);
    const kind = game.score && { isMargin: true };
    if (value) return { lower: utilityOf(value), upper: utilityOf(value), ...kind };
    const grundy = await this.#parts?.grundyOf(position, () => timer.goesOn('adding Grundy values'));
    const { lower = -WIN, upper = WIN } = this.#earlier?.boundsOf(position) ?? {};
    return {
      lower: Math.max(lower, grundy ? 1 : 1 - WIN),
      upper: Math.min(upper, grundy === 0 ? -1 : WIN - 1),
      ...kind,
    };
  }

  /** The Grundy value, where a table or the position's parts give it. A lost position needs neither. */
  async grundyOf(position: P, { value }: Verdict, timer: Timer): Promise<Grundy | undefined> {
    if (!this.game.normalPlay || this.game.quietLimit) return undefined;
    if (value === 'loss') return 0;
    const known = await this.#known?.value(position);
    return known?.grundy ?? this.#parts?.grundyOf(position, () => timer.goesOn('adding Grundy values'));
  }

  /** Narrows the bounds by asking whether the utility is at least `beta`. False if the nodes or the time ran out. */
  async #ask(
    position: P,
    bounds: Bounds,
    beta: number,
    goesOn: () => Promise<boolean>,
    nodes = Infinity,
  ): Promise<boolean> {
    const searcher =
      (this.#searcher.accepts?.(position) ?? true)
        ? this.#searcher
        : (this.#spare ??= new PlainSearch(this.game, SPARE_BYTES));
    searcher.ask(position, beta);
    for (const last = searcher.nodes + nodes; ;) {
      const [began, budget] = [performance.now(), Math.min(this.#nodesPerTick, last - searcher.nodes)];
      const utility = await searcher.advance(budget);
      if (utility !== undefined) {
        if (utility >= beta) bounds.lower = Math.max(bounds.lower, utility);
        else bounds.upper = Math.min(bounds.upper, utility);
        return true;
      }
      if (budget === this.#nodesPerTick)
        this.#nodesPerTick = Math.ceil(budget * (performance.now() - began < TICK_MILLISECONDS ? 1.5 : 0.7));
      if (Date.now() - this.#lastSave.time > MILLISECONDS_BETWEEN_SAVES) await this.save();
      if (searcher.nodes >= last || !(await goesOn())) return false;
    }
  }

  /**
   * The `beta` to ask about next, or undefined where the search can look no further. Once a distance is bounded on both sides
   * it is bisected. Before that, the depth grows by a half while the questions are cheap, and then by a fifth. A margin is
   * approached from 0, since an answer is often a better bound than was asked for.
   */
  #nextQuestion({ lower, upper, isMargin }: Bounds, isCheap: boolean): number | undefined {
    if (isMargin) return lower > 0 ? lower + 1 : Math.min(1, upper);
    if (lower > 1 || upper < -1) return Math.ceil((lower + upper) / 2);
    if (this.isFinite && !isCheap && lower < 1 && upper > -1) return upper > 0 ? 1 : 0;
    const [win, loss] = [upper > 0 ? WIN - upper : Infinity, lower < 0 ? WIN + lower : Infinity];
    const soonest = Math.min(win, loss);
    if (soonest > this.#searcher.maxPlies) return undefined;
    const plies = Math.min(this.#searcher.maxPlies, soonest + Math.floor(soonest / (isCheap ? 2 : 5)));
    return win <= loss ? WIN - plies : plies + 1 - WIN;
  }

  /** Narrows the bounds until they settle the position, or the time or so many nodes are spent. False if it can do no more. */
  async refine(
    position: P,
    bounds: Bounds,
    wantsDistance: boolean,
    timer: Timer,
    nodes = Infinity,
  ): Promise<boolean> {
    const first = this.nodes;
    const goesOn = (): Promise<boolean> =>
      timer.goesOn(
        `searching: ${describeVerdict(this.game, verdictOf(bounds, true), this.game.turn?.(position))}`,
      );
    while (!isSettled(bounds, wantsDistance)) {
      const spent = this.nodes - first;
      const isCheap = spent < SHALLOW_NODES;
      const beta = this.#nextQuestion(bounds, isCheap);
      if (beta === undefined) return false;
      const allowed = Math.min(nodes - spent, this.isFinite && isCheap ? SHALLOW_NODES : Infinity);
      const isAnswered = await this.#ask(position, bounds, beta, goesOn, allowed);
      if (this.nodes - first >= nodes || (!isAnswered && timer.isOver) || (!isCheap && !(await goesOn())))
        break;
    }
    return true;
  }

  /** The bounds of a move for its maker, from those of the position that it reaches. */
  backUp(from: P, to: P, bounds: Bounds): Bounds {
    const { lower, upper, isMargin } = bounds;
    if (isMargin)
      return movesAgain(this.game, from, to) ? bounds : { lower: 0 - upper, upper: 0 - lower, isMargin };
    return movesAgain(this.game, from, to)
      ? { lower: later(lower), upper: later(upper) }
      : { lower: later(0 - upper), upper: later(0 - lower) };
  }

  /**
   * Where play can go round, only some of the moves that keep a margin bring it nearer. This is one of those, if a table or the
   * search knows it.
   */
  async #gainingMove(position: P, margin: number, timer: Timer): Promise<P | undefined> {
    if (await this.#known?.value(position)) return this.#known!.bestFrom(position);
    if (!this.#searcher.witness || margin <= leadAt(this.game, position)) return undefined;
    const bounds = { lower: -WIN, upper: WIN };
    await this.#ask(position, bounds, margin, () => timer.goesOn('finding the move'));
    return bounds.lower >= margin ? this.#searcher.witness(position) : undefined;
  }

  /**
   * The position after a move that achieves the chooser's bound: the lower one, or the upper one if the move is dictated.
   * The transposition table makes that move quick to prove again, so every move is tried with a few nodes, then with more.
   */
  async moveFor(position: P, bounds: Bounds, timer: Timer): Promise<P | undefined> {
    const { game } = this;
    const sign = chooserSign(game, position);
    const goal = sign > 0 ? bounds.lower : -bounds.upper;
    const shown = game.score && (await this.#gainingMove(position, goal, timer));
    if (shown !== undefined) return shown;
    const [after, before] = game.score ? [Number, Number] : [later, sooner];
    let open: { to: P; sign: number; bounds: Bounds }[] = [];
    for (const to of game.moves(position))
      open.push({
        to,
        sign: movesAgain(game, position, to) ? sign : -sign,
        bounds: await this.boundsOf(to, timer),
      });
    const least = (move: (typeof open)[number]): number =>
      after(move.sign > 0 ? move.bounds.lower : -move.bounds.upper);
    const most = (move: (typeof open)[number]): number =>
      after(move.sign > 0 ? move.bounds.upper : -move.bounds.lower);
    for (let nodes = 1; open.length > 0 && (nodes <= MOVE_NODES || !timer.isOver); nodes *= 4) {
      const goesOn = async (): Promise<boolean> =>
        (await timer.goesOn('finding the move')) || nodes <= MOVE_NODES;
      for (const move of open) {
        const beta = move.sign > 0 ? before(goal) : 1 - before(goal);
        if (least(move) < goal && most(move) >= goal)
          await this.#ask(move.to, move.bounds, beta, goesOn, nodes);
        if (least(move) >= goal) return move.to;
      }
      open = open.filter((move) => most(move) >= goal);
    }
    return undefined;
  }

  /** With `outcome`, only who wins. */
  async prove(position: P = this.game.start, { outcome = false } = {}): Promise<ProvedValue<P>> {
    const [first, timer, { quietLimit }] = [this.nodes, this.timer(), this.game];
    const withMove = (verdict: Verdict, to: P | undefined): ProvedValue<P> => ({
      ...verdict,
      ...(to === undefined
        ? { move: null }
        : { move: this.game.notation.formatMove(position, to), position: to }),
      nodes: this.nodes - first,
    });
    // Under a quiet limit a distance is that to the next reset. A table has it, but no question of a search is about it.
    const known = quietLimit && (await this.#known?.value(position));
    if (known) return withMove(known, await this.#known!.bestFrom(position));
    const [bounds, wantsDistance] = [await this.boundsOf(position, timer), !outcome && !quietLimit];
    await this.refine(position, bounds, wantsDistance, timer);
    const verdict = verdictOf(quietLimit ? withoutDistances(bounds) : bounds, wantsDistance);
    const grundy = await this.grundyOf(position, verdict, timer);
    return withMove(
      { ...verdict, ...(grundy !== undefined && { grundy }) },
      verdict.value === null ? undefined : await this.moveFor(position, bounds, timer),
    );
  }
}

export interface ProveOptions extends ProverOptions {
  /** Only who wins, which is quicker. */
  readonly outcome?: boolean;
}

/** Does some work with a prover, and closes it however that ends, so that an aborted search is saved too. */
export async function withProver<P, Result>(
  game: Game<P>,
  options: ProverOptions,
  work: (prover: Prover<P>) => Promise<Result>,
): Promise<Result> {
  const prover = await Prover.open(game, options);
  try {
    return await work(prover);
  } finally {
    await prover.close();
  }
}

/** The value of a position (by default the start) and a best move, by exact search. It is never a guess. */
export function prove<P>(
  game: Game<P>,
  position: P = game.start,
  options: ProveOptions = {},
): Promise<ProvedValue<P>> {
  return withProver(game, options, (prover) => prover.prove(position, options));
}
