// Null-window alpha-beta over any `Game`. It serves modules, graphs and chess, and is the twin of the compiled search.
import { movesAgain, type Game, type Key } from '../core/game.ts';
import { WIN, chooserSign, utilityOf } from '../core/ordering.ts';
import { makeValue, type Value } from '../core/value.ts';
import { BoundTable, type MemoryTest } from './bound-table.ts';
import { later, sooner, type Bounds, type BoundSearcher } from './bounds.ts';

const MAX_PLIES = 2 ** 17;

/** A frame asks its question as the chooser sees it: in a dictated position, utilities have the other sign. */
interface PlainFrame<P> {
  readonly position: P;
  readonly key: Key;
  readonly beta: number;
  readonly sign: number;
  readonly moves: { position: P; key: Key; sign: number }[];
  readonly firstNode: number;
  best: number;
}

/** The same question as the player sees it whose utilities have this sign. */
function turned(beta: number, sign: number): number {
  return sign > 0 ? beta : 1 - beta;
}

export class PlainSearch<P> implements BoundSearcher<P> {
  readonly maxPlies = MAX_PLIES;
  readonly format = 'plain 1';
  nodes = 0;
  readonly #game: Game<P>;
  readonly #known: ((position: P) => Promise<Value | undefined>) | undefined;
  readonly #table: BoundTable<P>;
  #stack: PlainFrame<P>[] = [];
  #next: { position: P; key: Key; beta: number } | undefined;

  /** `known` gives the value of a position that is in a table. */
  constructor(
    game: Game<P>,
    bytes: number,
    known?: (position: P) => Promise<Value | undefined>,
    limitMet?: MemoryTest,
  ) {
    this.#game = game;
    this.#known = known;
    this.#table = new BoundTable(game, bytes, limitMet);
  }

  /** The utility, if that takes no search. Otherwise the position gets a frame. */
  #open(position: P, key: Key, beta: number): number | undefined {
    const game = this.#game;
    const reached = this.#table.movesAt(position, this.#stack.length);
    if (reached.length === 0) {
      const utility = utilityOf(makeValue(game.ending(position).outcome, 0));
      this.#table.remember(key, { lower: utility, upper: utility, nodes: 0 });
      return utility;
    }
    if (beta >= WIN || beta <= 1 - WIN) return Math.sign(beta) * (WIN - 1);
    const sign = chooserSign(game, position);
    const moves = reached.map((to) => ({
      position: to,
      key: this.#table.keyOf(to),
      sign: movesAgain(game, position, to) ? sign : -sign,
    }));
    const frame = { position, key, beta: turned(beta, sign), sign, moves, firstNode: this.nodes, best: -WIN };
    const priorities = new Map(
      moves.map((move) => {
        const { lower, upper } = this.#table.entryOf(move.key) ?? { lower: -WIN, upper: WIN };
        const [least, most] = move.sign > 0 ? [lower, upper] : [-upper, -lower];
        return [move, later(least) >= frame.beta ? Infinity : least + most];
      }),
    );
    // Moves are tried from the end of the list, so the most promising goes last.
    moves.reverse().sort((a, b) => priorities.get(a)! - priorities.get(b)! || 0);
    this.#stack.push(frame);
    return undefined;
  }

  ask(position: P, beta: number): void {
    this.#stack = [];
    this.#next = { position, key: this.#table.keyOf(position), beta };
  }

  async advance(nodes: number): Promise<number | undefined> {
    for (const last = this.nodes + nodes; this.nodes < last; this.nodes++) {
      const { position, key, beta } = this.#next!;
      const known = this.#known && (await this.#known(position));
      let utility = known
        ? utilityOf(known)
        : (this.#table.answer(key, beta) ?? this.#open(position, key, beta));
      for (let frame = this.#stack.at(-1); utility !== undefined; frame = this.#stack.at(-1)) {
        if (!frame) return utility;
        frame.best = Math.max(frame.best, later(frame.moves.pop()!.sign * utility));
        if (frame.best < frame.beta && frame.moves.length > 0) break;
        utility = frame.sign * frame.best + 0;
        const bounds =
          frame.best >= frame.beta === frame.sign > 0
            ? { lower: utility, upper: WIN }
            : { lower: -WIN, upper: utility };
        this.#table.remember(frame.key, { ...bounds, nodes: this.nodes - frame.firstNode });
        this.#stack.pop();
      }
      const frame = this.#stack.at(-1)!;
      const move = frame.moves.at(-1)!;
      this.#next = { position: move.position, key: move.key, beta: turned(sooner(frame.beta), move.sign) };
    }
    return undefined;
  }

  save(): Uint8Array {
    return this.#table.save();
  }

  restore(saved: Uint8Array): void {
    this.#table.restore(saved);
  }

  /** What it remembers of a position. */
  boundsOf(position: P): Bounds | undefined {
    return this.#table.entryOf(this.#table.keyOf(position));
  }

  close(): void {}
}
