// What all parts of the compiler share: the module being written, its constant tables, and the layout of a state.
//
// A *state* is a position as compiled code keeps it, in 64-bit words:
//
//     a set for each type │ a set for each mark │ further words of fields │ the first word of fields
//
// The fields are the side to move, which is bit 0 of the state's last word, then the counters, and the hands.
import type { Player } from '../core/value.ts';
import type { IndexFacts } from '../program/facts/facts.ts';
import { upTo } from '../program/geometry.ts';
import { EMPTY, isImpartial, type Content, type Program } from '../program/program.ts';
import { hasPriorities } from '../program/walk.ts';
import { ModuleWriter, i32, i64, type Body, type Expression, type Variable } from '../wasm/emit.ts';
import { Bits, bitsFor } from './bits.ts';
import { Board } from './board.ts';
import { Tables } from './tables.ts';

export interface State {
  readonly sets: readonly Bits[];
  /** The words that hold the fields. */
  readonly fields: readonly Expression[];
}

/** Some bits of the words of fields, within one word. Word 1 begins at bit 64. */
export interface Field {
  readonly at: number;
  readonly bits: number;
}

export const SIDE: Field = { at: 0, bits: 1 };

export function fieldMask({ at, bits }: Field): bigint {
  return ((1n << BigInt(bits)) - 1n) << BigInt(at % 64);
}

export function fieldOf(words: readonly Expression[], field: Field): Expression {
  return words[field.at >> 6].and(fieldMask(field)).shift(-(field.at % 64));
}

/** The state with an amount added to a field. */
export function added(state: State, field: Field, amount: Expression): State {
  const word = field.at >> 6;
  return { ...state, fields: state.fields.with(word, state.fields[word].add(amount.shift(field.at % 64))) };
}

export function withField(state: State, field: Field, value: Expression): State {
  const word = field.at >> 6;
  return added(
    { ...state, fields: state.fields.with(word, state.fields[word].without(fieldMask(field))) },
    field,
    value,
  );
}

/** Computes the state's words once, here. */
export function kept(body: Body, { sets, fields }: State): State {
  return { sets: sets.map((set) => set.kept(body)), fields: fields.map((word) => body.keep(word)) };
}

/** A hand that can grow for ever fits in no field. */
export function fitsInStates({ material }: IndexFacts): boolean {
  return !material.hasEndlessHand;
}

/** Whether the rules can be compiled for code that knows only wins, losses and draws, and turns that alternate. */
export function canCompile(index: IndexFacts): boolean {
  return fitsInStates(index) && !index.hasScore;
}

export class Compilation {
  readonly program: Program;
  readonly index: IndexFacts;
  readonly writer = new ModuleWriter();
  readonly tables = new Tables();
  readonly board: Board;
  readonly counters: readonly Field[];
  /** By type. */
  readonly hands: readonly Field[];
  /** While turns are being listed, each has its priority here. */
  readonly priority: Field | undefined;
  readonly fieldWords: number;
  /** By set, whether it can ever have a point. */
  readonly isUsed: readonly boolean[];
  readonly stateBytes: number;
  /** Lists of states may be written as far as this address. */
  readonly limit: Variable;
  /** How many more procedures may be called for the list in hand. */
  readonly stepsLeft: Variable;
  readonly #numbers = new Map<object, number>();

  constructor(program: Program, index: IndexFacts) {
    this.program = program;
    this.index = index;
    this.board = new Board(program, this.tables);
    let end = SIDE.bits;
    function place(bits: number): Field {
      const at = (end % 64) + bits > 64 ? 64 * Math.ceil(end / 64) : end;
      end = at + bits;
      return { at: bits === 0 ? 0 : at, bits };
    }
    this.counters = program.counters.map(({ most }) => place(bitsFor(most)));
    this.hands = index.material.mostInHand.map((most) => place(bitsFor(most)));
    this.priority = program.sides.some(({ turn }) => hasPriorities(turn)) ? place(31) : undefined;
    this.fieldWords = Math.ceil(end / 64);
    this.isUsed = [...index.material.most.map((most) => most > 0), ...program.marks.map(() => true)];
    this.stateBytes = 8 * (this.isUsed.length * this.board.words + this.fieldWords);
    this.limit = this.writer.global();
    this.stepsLeft = this.writer.global();
    this.writer.export('setLimit', 1, (body, limit) => {
      body.set(this.limit, limit);
      body.return(0);
    });
  }

  /** For the names of functions. */
  numberOf(part: object | undefined): number {
    if (part && !this.#numbers.has(part)) this.#numbers.set(part, this.#numbers.size);
    return part ? this.#numbers.get(part)! : -1;
  }

  /** In the order of memory. */
  wordsOf({ sets, fields }: State): Expression[] {
    return [...sets.flatMap(({ words }) => words), ...fields.toReversed()];
  }

  /** The inverse of `wordsOf`. A word that is always 0 is not asked for. */
  stateOf(word: (number: number) => Expression): State {
    const { words, none } = this.board;
    const { most } = this.index.material;
    const isPoint = (set: number): boolean =>
      most[set] === 1 || this.program.marks[set - most.length]?.isPoint;
    return {
      sets: this.isUsed.map((isUsed, set) =>
        isUsed
          ? new Bits(
              upTo(words).map((i) => word(set * words + i)),
              isPoint(set),
            )
          : none,
      ),
      fields: upTo(this.fieldWords).map((i) => word(this.stateBytes / 8 - 1 - i)),
    };
  }

  load(body: Body, address: Expression): State {
    return this.stateOf((word) => body.keep(address.load('i64', 8 * word)));
  }

  store(body: Body, address: Expression, state: State): void {
    this.wordsOf(state).forEach((word, i) => body.store(address, 8 * i, word));
  }

  /** The points that hold this content. */
  pointsWith({ sets }: State, content: Content): Bits {
    const { types } = this.program;
    const setsWhere = (test: (type: number) => boolean): Bits =>
      this.board.union(
        upTo(types.length)
          .filter(test)
          .map((type) => sets[type]),
      );
    if (!content.includes(EMPTY)) return setsWhere((type) => content.includes(type));
    const others = setsWhere((type) => types[type].depth === 0 && !content.includes(type));
    return this.board.all
      .without(others)
      .or(setsWhere((type) => types[type].depth > 0 && content.includes(type)));
  }

  /** The state with the other player to move, unless `again` is 1. */
  handedOver({ sets, fields }: State, again = i32(0)): State {
    const change = isImpartial(this.program) ? i64(0) : again.xor(1).to('i64');
    return { sets, fields: fields.with(0, fields[0].xor(change)) };
  }

  /** Writes code for each side that can be to move in the state at an address. */
  forEachSide(body: Body, address: Expression, write: (side: Player) => void, onlyFirst = false): void {
    const side =
      isImpartial(this.program) || onlyFirst ? i32(0) : address.load('i32', this.stateBytes - 8).and(1);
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
