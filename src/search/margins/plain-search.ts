// Null-window alpha-beta for a margin, over any `Game`, and exact where play can go round. Bounds are on what is still to be
// gained, so positions that differ only in their banked points share an entry.
//
// No move on a cycle scores, so along one the question stays the same: whether one player, the *attacker*, can gain something.
// Endless play gains nothing. A position that is met again while it is open is therefore assumed to be held against the
// attacker. An answer that rests on such assumptions is only *provisional*. It is dropped if one of them fails, and becomes
// final when the earliest of them is borne out.
import { finalValue, gainOf, leadAt, movesAgain, type Game, type Key } from '../../core/game.ts';
import { WIN } from '../../core/ordering.ts';
import { endlessScoring, withNothingBanked } from '../../core/score.ts';
import type { Value } from '../../core/value.ts';
import { BoundTable, type MemoryTest } from '../bound-table.ts';
import type { BoundSearcher } from '../bounds.ts';

interface Move<P> {
  readonly position: P;
  readonly key: Key;
  readonly gain: number;
  /** 1 if the same player moves again, and otherwise −1. */
  readonly sign: number;
}

interface Frame<P> {
  readonly position: P;
  readonly key: Key;
  readonly beta: number;
  readonly moves: Move<P>[];
  readonly firstNode: number;
  /** Its place among the assumed positions. */
  readonly place: number;
  best: number;
  /** The earliest place of an assumption on which `best` rests. */
  restsOn: number;
}

interface Answer {
  readonly bound: number;
  readonly restsOn: number;
}

/** The bound that says no more than that the attacker gains too little. */
function heldAt(beta: number): number {
  return beta > 0 ? beta - 1 : beta;
}

export class PlainMarginSearch<P> implements BoundSearcher<P> {
  readonly maxPlies = Infinity;
  readonly format = 'plain margins 1';
  nodes = 0;
  readonly #game: Game<P>;
  readonly #known: ((position: P) => Promise<Value | undefined>) | undefined;
  readonly #table: BoundTable<P>;
  #stack: Frame<P>[] = [];
  /** The open positions and those with a provisional answer, in the order in which they were opened. */
  #assumed: Frame<P>[] = [];
  readonly #places = new Map<Key, number>();
  #next: { position: P; key: Key; beta: number } | undefined;
  #lead = 0;

  /** `known` gives the value of a position that is in a table. */
  constructor(
    game: Game<P>,
    bytes: number,
    known?: (position: P) => Promise<Value | undefined>,
    limitMet?: MemoryTest,
  ) {
    const unbanked = withNothingBanked(game);
    this.#game = game;
    this.#known = known;
    this.#table = new BoundTable({ ...game, key: (position) => unbanked.key(position) }, bytes, limitMet);
  }

  ask(position: P, beta: number): void {
    this.#stack = [];
    this.#assumed = [];
    this.#places.clear();
    this.#lead = leadAt(this.#game, position);
    this.#next = { position, key: this.#table.keyOf(position), beta: beta - this.#lead };
  }

  witness(from: P): P | undefined {
    const { witness } = this.#table.entryOf(this.#table.keyOf(from)) ?? {};
    const moves = this.#game.moves(from).filter((to) => this.#table.keyOf(to) === witness);
    return moves.sort((a, b) => gainOf(this.#game, from, b) - gainOf(this.#game, from, a)).at(0);
  }

  /** The answer, if that takes no search. Otherwise the position gets a frame. */
  #open(position: P, key: Key, beta: number): Answer | undefined {
    const [game, table] = [this.#game, this.#table];
    const bound = table.answer(key, beta);
    if (bound !== undefined) return { bound, restsOn: Infinity };
    if (this.#places.has(key)) return { bound: heldAt(beta), restsOn: this.#places.get(key)! };
    const moves = table.movesAt(position, this.#stack.length).map((to) => ({
      position: to,
      key: table.keyOf(to),
      gain: gainOf(game, position, to),
      sign: movesAgain(game, position, to) ? 1 : -1,
    }));
    if (moves.length === 0) {
      const gain = finalValue(game, position).margin! - leadAt(game, position);
      table.remember(key, { lower: gain, upper: gain, nodes: 0 });
      return { bound: gain, restsOn: Infinity };
    }
    const promiseOf = ({ key: reached, gain, sign }: Move<P>): number => {
      const { lower = -WIN, upper = WIN } = table.entryOf(reached) ?? {};
      return gain + (sign > 0 ? lower : -upper) >= beta ? WIN : gain + sign;
    };
    // Moves are tried from the end of the list, so the most promising goes last.
    moves.reverse().sort((a, b) => promiseOf(a) - promiseOf(b));
    const place = this.#assumed.length;
    const frame = { position, key, beta, moves, firstNode: this.nodes, place, best: -WIN, restsOn: Infinity };
    this.#stack.push(frame);
    this.#assumed.push(frame);
    this.#places.set(key, place);
    return undefined;
  }

  #remember({ key, beta, best, firstNode }: Frame<P>, witness?: Key): void {
    const bounds = best >= beta ? { lower: best, upper: WIN } : { lower: -WIN, upper: best };
    this.#table.remember(key, { ...bounds, nodes: this.nodes - firstNode, witness });
  }

  /** Counts in the answer for a frame's last move. If that settles the frame, it is closed and has an answer itself. */
  #take(frame: Frame<P>, { bound, restsOn }: Answer): Answer | undefined {
    const { gain, sign, key } = frame.moves.pop()!;
    if (gain !== 0 && restsOn < Infinity) throw endlessScoring(this.#game, frame.position);
    frame.best = Math.max(frame.best, gain + sign * bound);
    const isCut = frame.best >= frame.beta;
    frame.restsOn = isCut ? restsOn : Math.min(frame.restsOn, restsOn);
    if (!isCut && frame.moves.length > 0) return undefined;
    this.#stack.pop();
    frame.moves.length = 0;
    if (frame.restsOn < frame.place) return { bound: frame.best, restsOn: frame.restsOn };
    for (const later of this.#assumed.splice(frame.place)) {
      this.#places.delete(later.key);
      if (later !== frame && frame.restsOn === frame.place) this.#remember(later);
    }
    this.#remember(frame, isCut ? key : undefined);
    return { bound: frame.best, restsOn: Infinity };
  }

  async advance(nodes: number): Promise<number | undefined> {
    for (const last = this.nodes + nodes; this.nodes < last; this.nodes++) {
      const { position, key, beta } = this.#next!;
      const known = this.#known && (await this.#known(position));
      let answer = known
        ? { bound: known.margin! - leadAt(this.#game, position), restsOn: Infinity }
        : this.#open(position, key, beta);
      while (answer) {
        if (this.#stack.length === 0) return answer.bound + this.#lead;
        answer = this.#take(this.#stack.at(-1)!, answer);
      }
      const frame = this.#stack.at(-1)!;
      const move = frame.moves.at(-1)!;
      const needed = frame.beta - move.gain;
      this.#next = { position: move.position, key: move.key, beta: move.sign > 0 ? needed : 1 - needed };
    }
    return undefined;
  }

  save(): Uint8Array {
    return this.#table.save();
  }

  restore(saved: Uint8Array): void {
    this.#table.restore(saved);
  }

  close(): void {}
}
