// Code that packs a state into its key, and unpacks it. key-layout.ts draws the key.
import type { Player } from '../core/value.ts';
import { upTo } from '../program/geometry.ts';
import { counterpartSet, isImpartial } from '../program/program.ts';
import { i32, i64, leastOfUnions, union, type Body, type Expression } from '../wasm/emit.ts';
import { Bits } from './bits.ts';
import { added, fieldMask, fieldOf, type Compilation, type Field, type State } from './compilation.ts';
import { CHUNK_BITS, keyLayoutOf, type KeyField, type KeyLayout, type SetFamily } from './key-layout.ts';

/** A piece of a state that picks a row of a table. The row has, for each symmetry, what the piece adds to the key. */
interface KeyPart {
  readonly name: string;
  readonly row: Expression;
  readonly rowCount: number;
  /** The row of several bits is the union of the rows of each. */
  readonly isAdditive?: boolean;
  /** The bits of the key that a row sets under a symmetry. */
  readonly bitsOf: (row: number, symmetry: number) => readonly number[];
}

/** Points whose bits follow each other within one word, and so are moved together. */
interface Run extends Field {
  readonly rank: number;
}

/** Writes and reads the keys of one game. */
export class KeyWriter {
  readonly layout: KeyLayout;
  /** The second player's positions have the keys of the first player's that mirror them. */
  readonly mergesColours: boolean;
  readonly #unit: Compilation;
  /** By point, its place among those in play. */
  readonly #ranks: readonly number[];
  readonly #runs: Run[] = [];
  readonly #tables = new Map<string, { address: number; columns: number[] }>();

  /** `tight` is as for `keyLayoutOf`. */
  constructor(unit: Compilation, mergesColours: boolean, tight?: { readonly more?: Field }) {
    const { program, board } = unit;
    this.#unit = unit;
    this.mergesColours = mergesColours;
    this.layout = keyLayoutOf(unit, !isImpartial(program) && !mergesColours, tight);
    this.#ranks = upTo(program.size).map((point) => program.inPlay.indexOf(point));
    program.inPlay.forEach((point, rank) => {
      const [at, last] = [board.bitOf[point], this.#runs.at(-1)];
      const goesOn = last && last.at + last.bits === at && at % 64 > 0;
      if (goesOn) this.#runs[this.#runs.length - 1] = { ...last, bits: last.bits + 1 };
      else this.#runs.push({ at, bits: 1, rank });
    });
  }

  #planesOf(
    body: Body,
    { sets, planes }: SetFamily,
    setAt: (set: number) => Bits,
  ): { at: number; plane: Bits }[] {
    const members = (bit: number): Bits[] => sets.filter((_, i) => ((i + 1) >> bit) & 1).map(setAt);
    return planes.map((at, bit) => ({ at, plane: this.#unit.board.union(members(bit)).kept(body) }));
  }

  /** What the board adds to the key, and the words of all the rest. */
  #partsOf(body: Body, side: Player, state: State): { parts: KeyPart[]; rest: Expression[] } {
    const { program, board, index } = this.#unit;
    const { words, fields, lone, families } = this.layout;
    const isSwapped = this.mergesColours && side === 1;
    const seen = (set: number): Bits => state.sets[isSwapped ? counterpartSet(program, set) : set];
    const rankOf = (bit: number, symmetry: number): number | undefined => {
      const point = board.pointOf[bit];
      return point === undefined
        ? undefined
        : this.#ranks[index.symmetries[symmetry][isSwapped ? index.colourSwap![point] : point]];
    };
    const ones = (value: number): number[] =>
      upTo(32 - Math.clz32(value)).filter((bit) => (value >> bit) & 1);
    const usedBits = program.inPlay.map((point) => board.bitOf[point]);
    const chunks = [...new Set(usedBits.map((bit) => bit - (bit % CHUNK_BITS)))];
    const ofPlanes = families
      .flatMap((family) => this.#planesOf(body, family, seen))
      .flatMap(({ at, plane }) =>
        chunks.map((first): KeyPart => {
          const bits = Math.min(CHUNK_BITS, usedBits.at(-1)! + 1 - first);
          return {
            name: `plane ${at} ${first} ${isSwapped}`,
            row: body.keep(fieldOf(plane.words, { at: first, bits }).to('i32')),
            rowCount: 2 ** bits,
            isAdditive: true,
            bitsOf: (row, symmetry) =>
              ones(row)
                .flatMap((bit) => rankOf(first + bit, symmetry) ?? [])
                .map((rank) => at + rank),
          };
        }),
      );
    const ofLone = lone.map(({ set, at }): KeyPart => ({
      name: `lone ${at} ${isSwapped}`,
      row: seen(set).index(),
      rowCount: board.pointOf.length,
      bitsOf: (row, symmetry) => ones((rankOf(row, symmetry) ?? -1) + 1).map((bit) => at + bit),
    }));
    const sources = fields.map(({ field, counterpart, at }) => ({
      field: isSwapped ? counterpart : field,
      at,
    }));
    const values = inRuns(sources).map(({ field, at }) => ({
      ...field,
      at,
      value: fieldOf(state.fields, field),
    }));
    return { parts: [...ofPlanes, ...ofLone], rest: packed(words, values).map((word) => body.keep(word)) };
  }

  /**
   * A part's table. A *column* is one word of `wordBits` bits of the key under one symmetry. With `isWhole` a row has every
   * column, and otherwise only those that are ever other than 0.
   */
  #tableOf(
    { name, rowCount, isAdditive = false, bitsOf }: KeyPart,
    wordBits: number,
    isWhole: boolean,
  ): { address: number; columns: number[] } {
    const key = `${name} ${wordBits}`;
    if (!this.#tables.has(key)) {
      const [symmetries, words] = [upTo(this.#unit.index.symmetries.length), isWhole ? 1 : this.layout.words];
      const isUnion = (row: number): boolean => isAdditive && (row & (row - 1)) !== 0;
      const rows = upTo(rowCount).map((row) =>
        isUnion(row)
          ? []
          : symmetries.flatMap((symmetry) =>
              bitsOf(row, symmetry).map((bit) => symmetry * words * wordBits + bit),
            ),
      );
      const columns = isWhole
        ? symmetries
        : [...new Set(rows.flat().map((bit) => Math.floor(bit / wordBits)))];
      const length = (columns.length * wordBits) / 32;
      const table = new Uint32Array(rowCount * length);
      rows.forEach((bits, row) => {
        for (const bit of bits)
          table[
            row * length + ((columns.indexOf(Math.floor(bit / wordBits)) * wordBits + (bit % wordBits)) >> 5)
          ] |= 1 << bit;
        if (isUnion(row))
          for (let i = 0; i < length; i++)
            table[row * length + i] =
              table[(row & (row - 1)) * length + i] | table[(row & -row) * length + i];
      });
      this.#tables.set(key, { address: this.#unit.tables.add(table), columns });
    }
    return this.#tables.get(key)!;
  }

  /** The state's key under each symmetry, as words. */
  images(body: Body, side: Player, state: State): Expression[][] {
    const { parts, rest } = this.#partsOf(body, side, state);
    const rows = parts.map((part) => {
      const table = this.#tableOf(part, 64, false);
      return { ...table, at: body.keep(part.row.mul(8 * table.columns.length)) };
    });
    const loads = (column: number): Expression[] =>
      rows
        .filter(({ columns }) => columns.includes(column))
        .map(({ at, address, columns }) => at.load('i64', address + 8 * columns.indexOf(column)));
    return this.#unit.index.symmetries.map((_, symmetry) =>
      rest.map((word, i) => union([word, ...loads(symmetry * rest.length + i)])),
    );
  }

  /** The words of the state's own key, made with shifts alone. Not for a layout that merges colours. */
  own(body: Body, _: Player, state: State): Expression[] {
    const { words, fields, lone, families } = this.layout;
    const ofPlanes = families
      .flatMap((family) => this.#planesOf(body, family, (set) => state.sets[set]))
      .flatMap(({ at, plane }) =>
        this.#runs.map((run) => ({
          value: this.#runs.length === 1 ? plane.words[0].shift(-run.at) : fieldOf(plane.words, run),
          at: at + run.rank,
          bits: run.bits,
        })),
      );
    const numbers = this.#ranks.map((rank) => rank + 1);
    return packed(words, [
      ...fields.map(({ field, at }) => ({ value: fieldOf(state.fields, field), at, bits: field.bits })),
      ...ofPlanes,
      ...lone.map(({ set, at, bits }) => ({
        value: this.#unit.board.numberAt(state.sets[set], numbers).to('i64'),
        at,
        bits,
      })),
    ]);
  }

  /** The words of the key of the state's class. */
  least(body: Body, side: Player, state: State): Expression[] {
    const { length } = this.#unit.index.symmetries;
    if (this.layout.bits <= 32 && length % 4 === 0 && this.layout.families.length > 0) {
      const { parts, rest } = this.#partsOf(body, side, state);
      const rows = parts.map(
        (part) => [body.keep(part.row.mul(4 * length)), this.#tableOf(part, 32, true).address] as const,
      );
      return [leastOfUnions(body, rows, length).to('i64').or(rest[0])];
    }
    const [first, ...others] = this.images(body, side, state);
    let least = first.map((word) => body.keep(word));
    for (const image of others) {
      const [key, before] = [image.map((word) => body.keep(word)), least];
      const isLess = body.keep(
        key.reduce((less, word, i) => word.lt(before[i]).or(word.eq(before[i]).and(less)), i32(0)),
      );
      least = key.map((word, i) => body.keep(isLess.pick(word, before[i])));
    }
    return least;
  }

  /** The state of a key. */
  unpack(body: Body, address: Expression): State {
    const { board, program, isUsed, fieldWords } = this.#unit;
    const { words, fields, lone, families } = this.layout;
    const key = upTo(words).map((word) => body.keep(address.load('i64', 8 * word)));
    function bitsAt(at: number, bits: number): Expression {
      const [word, offset] = [Math.floor(at / 64), at % 64];
      return key[word]
        .shift(-offset)
        .or(offset + bits > 64 ? key[word + 1].shift(64 - offset) : 0)
        .and(fieldMask({ at: 0, bits }));
    }
    const sets = isUsed.map(() => board.none);
    const byRank = [[], ...program.inPlay.map((point) => [point])];
    for (const { set, at, bits } of lone)
      sets[set] = board.setAt(byRank, body.keep(bitsAt(at, bits).to('i32')));
    for (const family of families) {
      const planes = family.planes.map((at) =>
        new Bits(
          packed(
            board.words,
            this.#runs.map((run) => ({ ...run, value: bitsAt(at + run.rank, run.bits) })),
          ),
        ).kept(body),
      );
      family.sets.forEach((set, i) => {
        sets[set] = planes.reduce(
          (points, plane, bit) => (((i + 1) >> bit) & 1 ? points.and(plane) : points.without(plane)),
          board.all,
        );
      });
    }
    const blank: State = { sets, fields: upTo(fieldWords).map(() => i64(0)) };
    return inRuns(fields).reduce(
      (state, { field, at }) => added(state, field, bitsAt(at, field.bits)),
      blank,
    );
  }
}

/** Joins the fields that follow one another both in a word of the state and in the key, so that they are moved together. */
function inRuns(fields: readonly Pick<KeyField, 'field' | 'at'>[]): Pick<KeyField, 'field' | 'at'>[] {
  const runs: Pick<KeyField, 'field' | 'at'>[] = [];
  for (const { field, at } of fields) {
    const last = runs.at(-1);
    const goesOn =
      last &&
      field.at % 64 > 0 &&
      field.at === last.field.at + last.field.bits &&
      at === last.at + last.field.bits;
    if (goesOn)
      runs[runs.length - 1] = {
        at: last.at,
        field: { at: last.field.at, bits: last.field.bits + field.bits },
      };
    else runs.push({ field, at });
  }
  return runs;
}

/** Some values, each at its place in so many words. */
export function packed(
  words: number,
  values: readonly (Field & { readonly value: Expression })[],
): Expression[] {
  return upTo(words).map((word) =>
    union(
      values
        .filter(({ at, bits }) => at < 64 * word + 64 && at + bits > 64 * word)
        .map(({ value, at }) => value.shift(at - 64 * word)),
    ),
  );
}
