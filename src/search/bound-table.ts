// The transposition table of a search over any `Game`.
import { InputError } from '../core/errors.ts';
import type { Game, Key } from '../core/game.ts';
import type { Bounds } from './bounds.ts';

/** An entry of the table takes about this much of the JavaScript heap. */
const ENTRY_BYTES = 256;
/** More entries than this would outgrow that heap, whatever the memory limit. */
const MAX_ENTRIES = 2 ** 22;
const SAVED_ENTRIES = 2 ** 16;
const LEAST_SAVED_NODES = 64;
/** The memory is measured after so many moves have been made. */
const MOVES_PER_MEASURE = 256;

/** Undefined while a search is within its memory. Otherwise it names the limit, and says how to raise it. */
export type MemoryTest = () => { limit: string; advice: string } | undefined;

interface Entry extends Bounds {
  nodes: number;
  /** The key of the position after the move that proved the lower bound, where that is noted. */
  witness?: Key;
}

export class BoundTable<P> {
  readonly #game: Game<P>;
  readonly #limitMet: MemoryTest | undefined;
  #capacity: number;
  #unmeasuredMoves = 0;
  /** When the newer table is full, it replaces the older. */
  #tables = [new Map<Key, Entry>(), new Map<Key, Entry>()];

  constructor(game: Game<P>, bytes: number, limitMet?: MemoryTest) {
    this.#game = game;
    this.#limitMet = limitMet;
    this.#capacity = Math.max(1, Math.min(MAX_ENTRIES, bytes / ENTRY_BYTES) / 2);
  }

  keyOf(position: P): Key {
    const keys = this.#game.symmetries.map((symmetry) => this.#game.key(symmetry.apply(position)));
    return keys.reduce((least, key) => (key < least ? key : least));
  }

  entryOf(key: Key): Entry | undefined {
    return this.#tables[0].get(key) ?? this.#tables[1].get(key);
  }

  remember(key: Key, { lower, upper, nodes, witness }: Entry): void {
    const before = this.entryOf(key) ?? { lower, upper, nodes, witness };
    if (this.#tables[0].size >= this.#capacity) this.#tables = [new Map(), this.#tables[0]];
    this.#tables[0].set(key, {
      lower: Math.max(lower, before.lower),
      upper: Math.min(upper, before.upper),
      nodes: Math.max(nodes, before.nodes),
      witness: lower > before.lower ? witness : before.witness,
    });
  }

  /**
   * The moves of a position at this depth. Keys and positions may be far larger than was reckoned. The tables then give way,
   * since the stack cannot.
   */
  movesAt(position: P, plies: number): P[] {
    if (this.#unmeasuredMoves >= MOVES_PER_MEASURE) this.#makeRoom(plies);
    const moves = this.#game.moves(position);
    this.#unmeasuredMoves += 1 + moves.length;
    return moves;
  }

  #makeRoom(plies: number): void {
    this.#unmeasuredMoves = 0;
    for (let met; (met = this.#limitMet?.());) {
      if (this.#tables.every(({ size }) => size === 0)) {
        const cause = `the moves along a line of ${plies} plies pass ${met.limit}`;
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

  /** A bound that says whether the utility is at least `beta`, if one is known. */
  answer(key: Key, beta: number): number | undefined {
    const entry = this.entryOf(key);
    return entry && (entry.lower >= beta ? entry.lower : entry.upper < beta ? entry.upper : undefined);
  }

  save(): Uint8Array {
    // A copy of the whole tables would take as much memory again.
    const entries: [Key, Entry][] = [];
    for (const table of this.#tables.toReversed())
      for (const [key, entry] of table)
        if (entry.nodes >= LEAST_SAVED_NODES && entry === this.entryOf(key)) entries.push([key, entry]);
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
    for (const [kind, text, lower, upper, nodes] of entries.reverse()) {
      const key = kinds[kind](text);
      const former = this.#game.fromFormerKey?.(key);
      this.remember(former === undefined ? key : this.keyOf(former), { lower, upper, nodes });
    }
  }
}
