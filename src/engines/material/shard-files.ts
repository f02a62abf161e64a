// The scratch files of a tier that is solved in shards. Each array is cut into pieces, so that it can be read a piece at a time.
import type { Ledger } from '../ledger.ts';
import type { HeldRange, Legend } from './held-range.ts';

export const PIECE_LENGTH = 2 ** 22;

/** What the job of one round has left of a shard. */
export interface ShardEntry {
  /** The round that last wrote its symbols. */
  readonly version: number;
  readonly shift: number;
  readonly mostMoves: number;
  readonly decidedCount: number;
  /** The least ply after the round's own at which it has a win or a loss, or Infinity. */
  readonly nextPly: number;
  /** The lengths of the lists of those that are lost and won at the round's ply. */
  readonly loss: number;
  readonly win: number;
  /** Only the first round learns any. */
  readonly patternBytes: number;
}

const FIELDS = [
  'version',
  'shift',
  'mostMoves',
  'decidedCount',
  'nextPly',
  'loss',
  'win',
  'patternBytes',
] as const;

function entryFrom(numbers: readonly number[]): ShardEntry {
  return Object.fromEntries(FIELDS.map((field, i) => [field, numbers[i]])) as Record<
    keyof ShardEntry,
    number
  >;
}

/** The first index of each piece of an array. */
export function piecesOf(length: number): number[] {
  return Array.from({ length: Math.ceil(length / PIECE_LENGTH) }, (_, piece) => piece * PIECE_LENGTH);
}

/** Those of one shard. */
export class ShardFiles {
  readonly first: number;
  readonly size: number;
  readonly #ledger: Ledger;

  constructor(ledger: Ledger, first: number, size: number) {
    this.#ledger = ledger;
    this.first = first;
    this.size = size;
  }

  #name(...parts: (string | number)[]): string {
    return [this.first, ...parts].join('-');
  }

  /** Does the job of a round unless it is done. `clearInput` is given what it has left. */
  async once(
    round: number,
    work: () => Promise<ShardEntry>,
    clearInput: (entry: ShardEntry) => Promise<void>,
  ): Promise<ShardEntry> {
    let entry: ShardEntry;
    async function numbers(): Promise<number[]> {
      entry = await work();
      return FIELDS.map((field) => entry[field]);
    }
    return entryFrom(
      await this.#ledger.once(this.#name(round), FIELDS.length, numbers, () => clearInput(entry)),
    );
  }

  async entryOf(round: number): Promise<ShardEntry> {
    return entryFrom(await this.#ledger.entryOf(this.#name(round), FIELDS.length));
  }

  write(name: readonly (string | number)[], contents: ArrayBufferView): Promise<void> {
    return this.#ledger.write(this.#name(...name), contents);
  }

  read<Contents extends ArrayBufferView>(
    name: readonly (string | number)[],
    into: Contents,
  ): Promise<Contents> {
    return this.#ledger.read(this.#name(...name), into);
  }

  /** Of an array of this length. */
  async removePieces(name: readonly (string | number)[], length: number): Promise<void> {
    for (const at of piecesOf(length)) await this.#ledger.remove(this.#name(...name, at));
  }

  async legendOf({ version, shift, mostMoves, decidedCount }: ShardEntry): Promise<Legend> {
    return {
      shift,
      mostMoves,
      decided: await this.read(['decided', version], new Uint16Array(decidedCount)),
    };
  }

  /** The floors never change, so they are written only once for each width. */
  async save(range: HeldRange, version: number, savesFloors: boolean): Promise<void> {
    const { shift, decided } = range.legend();
    await this.write(['decided', version], decided);
    for (const at of piecesOf(this.size)) {
      const pieceOf = (name: 'symbols' | 'floors'): ArrayBufferView =>
        range.array(name).subarray(at, at + PIECE_LENGTH);
      await this.write(['symbols', version, at], pieceOf('symbols'));
      if (savesFloors && range.hasFloors) await this.write(['floors', shift, at], pieceOf('floors'));
    }
  }

  /** A piece of the symbols or the floors. With `widens`, those of one byte are given two, and a count keeps its distance from the top. */
  async pieceOf(
    name: 'symbols' | 'floors',
    entry: ShardEntry,
    at: number,
    widens = false,
  ): Promise<Uint8Array | Uint16Array> {
    const { version, shift, mostMoves } = entry;
    const room = new (shift === 0 ? Uint8Array : Uint16Array)(Math.min(PIECE_LENGTH, this.size - at));
    const piece = await this.read([name, name === 'symbols' ? version : shift, at], room);
    return widens
      ? new Uint16Array(piece).map((symbol) => (symbol < 256 - mostMoves ? symbol : symbol + 0xff00))
      : piece;
  }

  async load(range: HeldRange, entry: ShardEntry, widens: boolean): Promise<void> {
    const legend = await this.legendOf(entry);
    range.begin(this.first, this.size, widens ? { ...legend, shift: 1 } : legend);
    range.markAll(true);
    for (const name of range.hasFloors ? (['symbols', 'floors'] as const) : (['symbols'] as const)) {
      for (const at of piecesOf(this.size)) {
        const piece = await this.pieceOf(name, entry, at, widens);
        range.array(name).set(piece, at);
      }
    }
  }
}
