// Null-window alpha-beta over any `Game`. It serves modules, graphs and chess, and is the twin of the compiled search.
import { InputError } from '../core/errors.ts';
import { movesAgain, type Game, type Key } from '../core/game.ts';
import { WIN, chooserSign, utilityOf } from '../core/ordering.ts';
import { makeValue, type Value } from '../core/value.ts';
import { later, sooner, type Bounds, type BoundSearcher } from './bounds.ts';

/** An entry of the table takes about this much of the JavaScript heap. */
const ENTRY_BYTES = 256;
/** More entries than this would outgrow that heap, whatever the memory limit. */
const MAX_ENTRIES = 2 ** 22;
const SAVED_ENTRIES = 2 ** 16;
const LEAST_SAVED_NODES = 64;
const MAX_PLIES = 2 ** 17;
/** The memory is measured after so many moves have been made. */
const MOVES_PER_MEASURE = 256;

/** Undefined while a search is within its memory. Otherwise it names the limit, and says how to raise it. */
export type MemoryTest = () => { limit: string; advice: string } | undefined;

interface Entry extends Bounds {
  nodes: number;
}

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
  readonly #limitMet: MemoryTest | undefined;
  #capacity: number;
  #unmeasuredMoves = 0;
  /** When the newer table is full, it replaces the older. */
  #tables = [new Map<Key, Entry>(), new Map<Key, Entry>()];
  #stack: PlainFrame<P>[] = [];
  #next: { position: P; key: Key; beta: number } | undefined;

  /** `known` gives the value of a position that is in a table. */
  constructor(
    game: Game<P>,
    bytes: number,
    known?: (position: P) => Promise<Value | undefined>,
    limitMet?: MemoryTest,
  ) {
    this.#limitMet = limitMet;
    this.#game = game;
    this.#known = known;
    this.#capacity = Math.max(1, Math.min(MAX_ENTRIES, bytes / ENTRY_BYTES) / 2);
  }

  #keyOf(position: P): Key {
    const keys = this.#game.symmetries.map((symmetry) => this.#game.key(symmetry.apply(position)));
    return keys.reduce((least, key) => (key < least ? key : least));
  }

  #entryOf(key: Key): Entry | undefined {
    return this.#tables[0].get(key) ?? this.#tables[1].get(key);
  }

  #remember(key: Key, { lower, upper, nodes }: Entry): void {
    const before = this.#entryOf(key) ?? { lower, upper, nodes };
    if (this.#tables[0].size >= this.#capacity) this.#tables = [new Map(), this.#tables[0]];
    this.#tables[0].set(key, {
      lower: Math.max(lower, before.lower),
      upper: Math.min(upper, before.upper),
      nodes: Math.max(nodes, before.nodes),
    });
  }

  /** Keys and positions may be far larger than was reckoned. The tables then give way, since the stack cannot. */
  #makeRoom(): void {
    this.#unmeasuredMoves = 0;
    for (let met; (met = this.#limitMet?.());) {
      if (this.#tables.every(({ size }) => size === 0)) {
        const cause = `the moves along a line of ${this.#stack.length} plies pass ${met.limit}`;
        throw new InputError(
          'too-large',
          `${this.#game.title} is too large to search: ${cause}. ${met.advice}`,
        );
      }
      this.#shrinkTables();
    }
  }

  #shrinkTables(): void {
    const [newer, older] = this.#tables;
    this.#capacity = Math.ceil(Math.min(this.#capacity, (newer.size + older.size) / 3));
    this.#tables = [new Map(), older.size > 0 ? newer : new Map()];
  }

  #answer(key: Key, beta: number): number | undefined {
    const entry = this.#entryOf(key);
    return entry && (entry.lower >= beta ? entry.lower : entry.upper < beta ? entry.upper : undefined);
  }

  /** The utility, if that takes no search. Otherwise the position gets a frame. */
  #open(position: P, key: Key, beta: number): number | undefined {
    const game = this.#game;
    if (this.#unmeasuredMoves >= MOVES_PER_MEASURE) this.#makeRoom();
    const reached = game.moves(position);
    this.#unmeasuredMoves += 1 + reached.length;
    if (reached.length === 0) {
      const utility = utilityOf(makeValue(game.ending(position).outcome, 0));
      this.#remember(key, { lower: utility, upper: utility, nodes: 0 });
      return utility;
    }
    if (beta >= WIN || beta <= 1 - WIN) return Math.sign(beta) * (WIN - 1);
    const sign = chooserSign(game, position);
    const moves = reached.map((to) => ({
      position: to,
      key: this.#keyOf(to),
      sign: movesAgain(game, position, to) ? sign : -sign,
    }));
    const frame = { position, key, beta: turned(beta, sign), sign, moves, firstNode: this.nodes, best: -WIN };
    const priorities = new Map(
      moves.map((move) => {
        const { lower, upper } = this.#entryOf(move.key) ?? { lower: -WIN, upper: WIN };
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
    this.#next = { position, key: this.#keyOf(position), beta };
  }

  async advance(nodes: number): Promise<number | undefined> {
    for (const last = this.nodes + nodes; this.nodes < last; this.nodes++) {
      const { position, key, beta } = this.#next!;
      const known = this.#known && (await this.#known(position));
      let utility = known ? utilityOf(known) : (this.#answer(key, beta) ?? this.#open(position, key, beta));
      for (let frame = this.#stack.at(-1); utility !== undefined; frame = this.#stack.at(-1)) {
        if (!frame) return utility;
        frame.best = Math.max(frame.best, later(frame.moves.pop()!.sign * utility));
        if (frame.best < frame.beta && frame.moves.length > 0) break;
        utility = frame.sign * frame.best + 0;
        const bounds =
          frame.best >= frame.beta === frame.sign > 0
            ? { lower: utility, upper: WIN }
            : { lower: -WIN, upper: utility };
        this.#remember(frame.key, { ...bounds, nodes: this.nodes - frame.firstNode });
        this.#stack.pop();
      }
      const frame = this.#stack.at(-1)!;
      const move = frame.moves.at(-1)!;
      this.#next = { position: move.position, key: move.key, beta: turned(sooner(frame.beta), move.sign) };
    }
    return undefined;
  }

  save(): Uint8Array {
    // A copy of the whole tables would take as much memory again.
    const entries: [Key, Entry][] = [];
    for (const table of this.#tables.toReversed())
      for (const [key, entry] of table)
        if (entry.nodes >= LEAST_SAVED_NODES && entry === this.#entryOf(key)) entries.push([key, entry]);
    const dearest = entries.sort(([, a], [, b]) => b.nodes - a.nodes).slice(0, SAVED_ENTRIES);
    return new TextEncoder().encode(
      JSON.stringify(
        dearest.map(([key, entry]) => [typeof key, String(key), entry.lower, entry.upper, entry.nodes]),
      ),
    );
  }

  restore(saved: Uint8Array): void {
    const kinds = { number: Number, bigint: BigInt, string: String };
    const entries = JSON.parse(new TextDecoder().decode(saved)) as [
      keyof typeof kinds,
      string,
      number,
      number,
      number,
    ][];
    for (const [kind, key, lower, upper, nodes] of entries.reverse())
      this.#remember(kinds[kind](key), { lower, upper, nodes });
  }

  close(): void {}
}
