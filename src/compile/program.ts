// What all parts of the compiler share: the module being written, its constant tables, and the layout of a state.
//
// A *state* is a position as the compiled code keeps it: a bitboard for each type of piece, and one more word,
//
//     bit   0      1-2    3-4      5 …
//           side   ply    passes   a count for each type that can be in hand
import { materialOf, type PieceMaterial } from '../rules/pieces/material.ts';
import { EMPTY, type Content, type Ruleset } from '../rules/pieces/ruleset.ts';
import { FIRST_FREE } from '../wasm/arena.ts';
import { ModuleWriter, i32, i64, union, type Body, type Expression, type Variable } from '../wasm/emit.ts';
import { MAX_COMPILED_POINTS, maskOf } from './bitboards.ts';

export interface State {
  readonly boards: readonly Expression[];
  readonly extra: Expression;
}

/** Some bits of a word. */
export interface Field {
  readonly at: number;
  readonly bits: number;
}

export const SIDE: Field = { at: 0, bits: 1 };
export const PLY: Field = { at: 1, bits: 2 };
export const PASSES: Field = { at: 3, bits: 2 };
const FIRST_HAND = 5;

export function bitsFor(most: number): number {
  return 32 - Math.clz32(most);
}

export function fieldMask({ at, bits }: Field): bigint {
  return ((1n << BigInt(bits)) - 1n) << BigInt(at);
}

export function fieldOf(word: Expression, field: Field): Expression {
  return word.and(fieldMask(field)).shift(-field.at);
}

function handFields({ mostInHand }: PieceMaterial): Field[] {
  let at = FIRST_HAND;
  return mostInHand.map((most) => ({ at: (at += bitsFor(most)) - bitsFor(most), bits: bitsFor(most) }));
}

export function canCompile(rules: Ruleset): boolean {
  const material = materialOf(rules);
  const last = handFields(material).at(-1)!;
  return (
    rules.layout.points.length <= MAX_COMPILED_POINTS && last.at + last.bits <= 64 && !material.hasEndlessHand
  );
}

export class Program {
  readonly rules: Ruleset;
  readonly material: PieceMaterial;
  readonly writer = new ModuleWriter();
  readonly hands: readonly Field[];
  readonly stateBytes: number;
  /** Lists of states may be written as far as this address. */
  readonly limit: Variable;
  /** To be put at the arena's first free address, one after another. */
  readonly tables: Uint32Array[] = [];
  readonly #tableAddresses = new Map<string, number>();
  readonly #numbers = new Map<object, number>();
  #nextAddress = FIRST_FREE;

  constructor(rules: Ruleset) {
    this.rules = rules;
    this.material = materialOf(rules);
    this.hands = handFields(this.material);
    this.stateBytes = 8 * (rules.types.length + 1);
    this.limit = this.writer.global();
  }

  /** For the names of functions. */
  numberOf(part: object | undefined): number {
    if (part && !this.#numbers.has(part)) this.#numbers.set(part, this.#numbers.size);
    return part ? this.#numbers.get(part)! : -1;
  }

  /** The address of a new table. */
  addTable(words: Uint32Array): number {
    const padded = new Uint32Array(16 * Math.ceil(words.length / 16));
    padded.set(words);
    this.tables.push(padded);
    return (this.#nextAddress += padded.byteLength) - padded.byteLength;
  }

  /** One of some sets, by its number. */
  setAt(sets: readonly (readonly number[])[], number: Expression): Expression {
    const key = sets.join('/');
    if (!this.#tableAddresses.has(key))
      this.#tableAddresses.set(key, this.addTable(new Uint32Array(BigUint64Array.from(sets, maskOf).buffer)));
    return number.to('i32').shift(3).load('i64', this.#tableAddresses.get(key));
  }

  load(body: Body, address: Expression): State {
    const { most } = this.material;
    return {
      boards: most.map((count, type) => (count === 0 ? i64(0) : body.keep(address.load('i64', 8 * type)))),
      extra: body.keep(address.load('i64', 8 * most.length)),
    };
  }

  store(body: Body, address: Expression, { boards, extra }: State): void {
    [...boards, extra].forEach((word, i) => body.store(address, 8 * i, word));
  }

  /** The points that hold this content. */
  pointsWith({ boards }: State, content: Content): Expression {
    const isEmptyToo = content.includes(EMPTY);
    const listed = union(boards.filter((_, type) => content.includes(type) !== isEmptyToo));
    return isEmptyToo ? i64(maskOf(this.rules.inPlay)).without(listed) : listed;
  }

  /** Writes code for each side that can be to move in the state at an address. */
  forEachSide(body: Body, address: Expression, write: (side: 0 | 1) => void, onlyFirst = false): void {
    const side = this.rules.impartial || onlyFirst ? i32(0) : address.load('i32', this.stateBytes - 8).and(1);
    body.if(
      side,
      () => write(1),
      () => write(0),
    );
  }

  /** Once for each state from `begin` to `end`. */
  forEachState(body: Body, begin: Expression, end: Expression, write: (address: Expression) => void): void {
    const address = body.variable(begin);
    body.while(address.lt(end), () => {
      write(address);
      body.set(address, address.add(this.stateBytes));
    });
  }
}
