// A *key* is a state packed into as few 64-bit words as will hold it, the last word being the most significant:
//
//     ply, passes and hands, as far as the game has them │ a point for each lone piece │ plane 0 │ plane 1 │ … │ side
//
// The other types are numbered from 1, and plane j has a bit for each point in play: bit j of the number of the type
// that stands there. The key of a class is the least key of its members. Tables store keys, so this layout is a format.
import type { Player } from '../core/value.ts';
import { OPENING_PLIES } from '../rules/pieces/ruleset.ts';
import { i32, i64, leastOfUnions, union, type Body, type Expression } from '../wasm/emit.ts';
import { maskOf } from './bitboards.ts';
import {
  PASSES,
  PLY,
  SIDE,
  bitsFor,
  fieldMask,
  fieldOf,
  type Field,
  type Program,
  type State,
} from './program.ts';

const CHUNK_BITS = 8;

interface KeyLayout {
  readonly words: number;
  /** The fields of a state's last word, each with its place in the key. `type` is that of a hand. */
  readonly extras: readonly { readonly field: Field; readonly at: number; readonly type?: number }[];
  /** The types that have at most one piece. Each has the rank of its point, from 1. */
  readonly lone: readonly (Field & { readonly type: number })[];
  readonly numbered: readonly number[];
  /** Where each plane begins. */
  readonly planes: readonly number[];
  readonly bits: number;
}

function layOut(
  { rules, material, hands }: Program,
  hasSide: boolean,
  hasLone: boolean,
  isAligned: boolean,
  more?: Field,
): KeyLayout {
  const { size } = rules.inPlay;
  let bits = 0;
  function place(length: number): number {
    if (isAligned && (bits % 64) + length > 64) bits = 64 * Math.ceil(bits / 64);
    return (bits += length) - length;
  }
  const flags = [rules.start.ply < OPENING_PLIES && PLY, rules.pass === 'free' && PASSES, more].filter(
    (field) => typeof field === 'object',
  );
  const extras = [...flags.map((field) => ({ field })), ...hands.map((field, type) => ({ field, type }))]
    .filter(({ field }) => field.bits > 0)
    .map((extra) => ({ ...extra, at: place(extra.field.bits) }));
  const types = material.most.flatMap((most, type) => (most > 0 ? [type] : []));
  const lone = types
    .filter((type) => hasLone && material.most[type] === 1)
    .map((type) => ({ type, bits: bitsFor(size), at: place(bitsFor(size)) }));
  const numbered = types.filter((type) => !lone.some((one) => one.type === type));
  const planes = Array.from({ length: bitsFor(numbered.length) }, () => place(size));
  if (hasSide) extras.push({ field: SIDE, at: place(1) });
  return { words: Math.max(1, Math.ceil(bits / 64)), extras, lone, numbered, planes, bits };
}

/** A piece of a board, and a table with a row for each of its values: what that adds to the key under each symmetry. */
interface KeyField {
  readonly name: string;
  readonly row: Expression;
  readonly makeRows: () => bigint[][];
}

/** Writes and reads the keys of one game. */
export class KeyWriter {
  readonly layout: KeyLayout;
  /** The second player's positions have the keys of the first player's that mirror them. */
  readonly mergesColours: boolean;
  readonly #program: Program;
  readonly #points: readonly number[];
  readonly #tables = new Map<string, { address: number; used: boolean[] }>();

  /** With `tight` the key has no gaps, and may take in one more field of the state's last word. */
  constructor(program: Program, mergesColours: boolean, tight?: { readonly more?: Field }) {
    const { inPlay, impartial } = program.rules;
    this.#program = program;
    this.mergesColours = mergesColours;
    this.#points = [...inPlay].sort((a, b) => a - b);
    const layouts = (tight ? [false] : [true, false]).flatMap((isAligned) =>
      [false, true].map((hasLone) =>
        layOut(program, !impartial && !mergesColours, hasLone, isAligned, tight?.more),
      ),
    );
    const cost = ({ words, planes, lone }: KeyLayout): number =>
      1000 * words + planes.length * Math.ceil(inPlay.size / CHUNK_BITS) + lone.length;
    this.layout = layouts.reduce((best, layout) => (cost(layout) < cost(best) ? layout : best));
  }

  /** For each symmetry, the rank of the image of a point. */
  #ranksOf(point: number, isSwapped: boolean): number[] {
    const { symmetries, colourSwap } = this.#program.rules;
    return symmetries.map((symmetry) =>
      this.#points.indexOf(symmetry[isSwapped ? colourSwap![point] : point]),
    );
  }

  #planeParts(body: Body, plane: Expression, at: number, isSwapped: boolean): KeyField[] {
    const { symmetries, inPlay } = this.#program.rules;
    const firsts = [...new Set(this.#points.map((point) => point - (point % CHUNK_BITS)))];
    return firsts.map((first) => {
      const bits = Math.min(CHUNK_BITS, this.#points.at(-1)! + 1 - first);
      const makeRows = (): bigint[][] => {
        const rows = [symmetries.map(() => 0n)];
        for (let point = first; point < first + bits; point++) {
          const keys = this.#ranksOf(point, isSwapped).map((rank) =>
            inPlay.has(point) ? 1n << BigInt(at + rank) : 0n,
          );
          rows.push(...rows.map((row) => row.map((key, symmetry) => key | keys[symmetry])));
        }
        return rows;
      };
      return {
        name: `plane ${at} ${first} ${isSwapped}`,
        row: body.keep(fieldOf(plane, { at: first, bits }).to('i32')),
        makeRows,
      };
    });
  }

  /** What the board adds to the key, and the words of all the rest. */
  #partsOf(body: Body, side: Player, { boards, extra }: State): { parts: KeyField[]; fields: Expression[] } {
    const { rules, hands } = this.#program;
    const { words, extras, lone, numbered, planes } = this.layout;
    const isSwapped = this.mergesColours && side === 1;
    const seen = (type: number): number => (isSwapped ? rules.types[type].counterpart : type);
    const fields = Array.from({ length: words }, (_, word) => {
      const inWord = extras.filter(({ at }) => at >> 6 === word);
      return body.keep(
        union(
          inWord.map(({ field, at, type }) =>
            fieldOf(extra, type === undefined ? field : hands[seen(type)]).shift(at % 64),
          ),
        ),
      );
    });
    const ofPlanes = planes.flatMap((at, bit) => {
      const plane = body.keep(
        union(numbered.filter((_, i) => ((i + 1) >> bit) & 1).map((type) => boards[seen(type)])),
      );
      return this.#planeParts(body, plane, at, isSwapped);
    });
    const ofLone = lone.map(({ type, at }) => {
      const keysAt = (point: number): bigint[] =>
        this.#ranksOf(point, isSwapped).map((rank) => BigInt(rank + 1) << BigInt(at));
      // An empty board has 64 trailing zeros.
      const makeRows = (): bigint[][] =>
        Array.from({ length: 65 }, (_, point) => (rules.inPlay.has(point) ? keysAt(point) : []));
      return { name: `lone ${at} ${isSwapped}`, row: boards[seen(type)].ctz().to('i32'), makeRows };
    });
    return { parts: [...ofPlanes, ...ofLone], fields };
  }

  /** A part's table, with `width` 32-bit words for each key, and which of a row's words are ever other than 0. */
  #tableOf({ name, makeRows }: KeyField, width: number): { address: number; used: boolean[] } {
    if (!this.#tables.has(`${name} ${width}`)) {
      const [rows, columns] = [makeRows(), width * this.#program.rules.symmetries.length];
      const [table, used] = [new Uint32Array(rows.length * columns), Array<boolean>(columns).fill(false)];
      rows.forEach((keys, number) =>
        keys.forEach((key, symmetry) => {
          for (let column = symmetry * width, rest = key; rest !== 0n; rest >>= 32n, column++) {
            table[number * columns + column] = Number(rest & 0xffff_ffffn);
            used[column] ||= table[number * columns + column] !== 0;
          }
        }),
      );
      this.#tables.set(`${name} ${width}`, { address: this.#program.addTable(table), used });
    }
    return this.#tables.get(`${name} ${width}`)!;
  }

  /** The state's key under each symmetry, as words. */
  images(body: Body, side: Player, state: State): Expression[][] {
    const { symmetries } = this.#program.rules;
    const { parts, fields } = this.#partsOf(body, side, state);
    const rows = parts.map((part) => ({
      ...this.#tableOf(part, 2 * fields.length),
      at: body.keep(part.row.mul(8 * fields.length * symmetries.length)),
    }));
    const loads = (column: number): Expression[] =>
      rows
        .filter(({ used }) => used[2 * column] || used[2 * column + 1])
        .map(({ at, address }) => at.load('i64', address + 8 * column));
    return symmetries.map((_, symmetry) =>
      fields.map((field, word) => union([field, ...loads(symmetry * fields.length + word)])),
    );
  }

  /** The words of the state's own key, made with shifts alone. Not for a layout that merges colours. */
  own(body: Body, _: Player, { boards, extra }: State): Expression[] {
    const { words, extras, lone, numbered, planes } = this.layout;
    const points = this.#points;
    const starts = points.flatMap((point, rank) => (points[rank - 1] === point - 1 ? [] : [rank]));
    const pieces = extras.map(({ field, at }) => ({ value: fieldOf(extra, field), at, bits: field.bits }));
    planes.forEach((first, bit) => {
      const plane = body.keep(
        union(numbered.filter((_, i) => ((i + 1) >> bit) & 1).map((type) => boards[type])),
      );
      for (const [i, rank] of starts.entries()) {
        const bits = (starts[i + 1] ?? points.length) - rank;
        pieces.push({
          value: starts.length === 1 ? plane.shift(-points[0]) : fieldOf(plane, { at: points[rank], bits }),
          at: first + rank,
          bits,
        });
      }
    });
    for (const { type, at, bits } of lone) {
      const below = boards[type].sub(1).and(maskOf(points)).popcount();
      pieces.push({ value: boards[type].pick(below.add(1), 0), at, bits });
    }
    return Array.from({ length: words }, (_, word) =>
      union(
        pieces
          .filter(({ at, bits }) => at < 64 * word + 64 && at + bits > 64 * word)
          .map(({ value, at }) => value.shift(at - 64 * word)),
      ),
    );
  }

  /** The words of the key of the state's class. */
  least(body: Body, side: Player, state: State): Expression[] {
    const { length } = this.#program.rules.symmetries;
    if (this.layout.bits <= 32 && length % 4 === 0 && this.layout.planes.length > 0) {
      const { parts, fields } = this.#partsOf(body, side, state);
      const rows = parts.map(
        (part) => [body.keep(part.row.mul(4 * length)), this.#tableOf(part, 1).address] as const,
      );
      return [leastOfUnions(body, rows, length).to('i64').or(fields[0])];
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
    const { rules } = this.#program;
    const { words, extras, lone, numbered, planes } = this.layout;
    const key = Array.from({ length: words }, (_, word) => body.keep(address.load('i64', 8 * word)));
    function bitsAt(at: number, bits: number): Expression {
      const [word, offset] = [Math.floor(at / 64), at % 64];
      return key[word]
        .shift(-offset)
        .or(offset + bits > 64 ? key[word + 1].shift(64 - offset) : 0)
        .and(fieldMask({ at: 0, bits }));
    }
    /** Points that follow each other are moved together. */
    const spread = (at: number): Expression => {
      const starts = this.#points.flatMap((point, rank) =>
        this.#points[rank - 1] === point - 1 ? [] : [rank],
      );
      return union(
        starts.map((rank, i) =>
          bitsAt(at + rank, (starts[i + 1] ?? this.#points.length) - rank).shift(this.#points[rank]),
        ),
      );
    };
    const spreadPlanes = planes.map((at) => body.keep(spread(at)));
    const boards = rules.types.map((_, type) => {
      const single = lone.find((one) => one.type === type);
      if (single)
        return this.#program.setAt(
          [[], ...this.#points.map((point) => [point])],
          bitsAt(single.at, single.bits),
        );
      const number = numbered.indexOf(type) + 1;
      return spreadPlanes.reduce(
        (set, plane, bit) => ((number >> bit) & 1 ? set.and(plane) : set.without(plane)),
        i64(number > 0 ? maskOf(rules.inPlay) : 0),
      );
    });
    const settled = rules.start.ply === OPENING_PLIES ? OPENING_PLIES << PLY.at : 0;
    return {
      boards,
      extra: union(extras.map(({ field, at }) => bitsAt(at, field.bits).shift(field.at))).or(settled),
    };
  }
}
