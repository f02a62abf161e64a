// The compiled rules as a move generator, for `Game.moves` and for counting lines of play.
import { RetrosolveError } from '../core/errors.ts';
import type { Player } from '../core/value.ts';
import type { IndexFacts } from '../program/facts/facts.ts';
import { upTo } from '../program/geometry.ts';
import { MAX_TURNS } from '../program/limits.ts';
import { tooManyTurns } from '../program/position.ts';
import type { Position, Program } from '../program/program.ts';
import { Arena } from '../wasm/arena.ts';
import { i32, i64, union, type Body, type Callable, type Expression } from '../wasm/emit.ts';
import { Compilation } from './compilation.ts';
import { allTurns, goalUtility } from './play.ts';
import { StateCodec } from './states.ts';

/** A question about a successor lists that one's successors, and so on, at most so deep. */
export const NESTED_LISTS = 5;
/** `countLines` goes no deeper, and its count then fits in 32 bits wherever it can be waited for. */
const MAX_COUNTED_PLIES = 3;

/** The compiled code traps when there are too many turns, and at nothing else. */
export function explained(error: unknown): unknown {
  const isTrap = error instanceof WebAssembly.RuntimeError && error.message.includes('unreachable');
  return isTrap || (error instanceof RetrosolveError && error.code === 'kernel-failed')
    ? tooManyTurns()
    : error;
}

/** Strikes the repeats from a list of states, with a hash table just after it. Returns the list's new end. */
function writeDistinct(unit: Compilation, body: Body, begin: Expression, end: Expression): Expression {
  const words = upTo(unit.stateBytes / 8).filter(
    (word) => unit.isUsed[Math.floor(word / unit.board.words)] !== false,
  );
  const count = body.keep(end.sub(begin).div(unit.stateBytes));
  body.if(count.gt(MAX_TURNS), () => body.trap());
  body.if(count.le(1), () => body.return(end));
  const bytes = body.keep(i32(16).shift(count.clz().xor(31)));
  const [kept, slot] = [body.variable(begin), body.variable(i32(0))];
  body.while(slot.lt(bytes), () => {
    body.store(end.add(slot), 0, i64(0));
    body.set(slot, slot.add(8));
  });
  unit.forEachState(body, begin, end, (address) => {
    const values = words.map((word) => body.keep(address.load('i64', 8 * word)));
    const hash = values.reduce(
      (mixed, value) => body.keep(mixed.add(value).xor(mixed.shift(-29)).mul(0x9e37_79b9_7f4a_7c15n)),
      i64(0),
    );
    body.set(slot, hash.shift(-44).to('i32').and(bytes.sub(4)));
    const other = body.variable(end.add(slot).load('i32'));
    const differs = union(words.map((word, i) => other.load('i64', 8 * word).xor(values[i])));
    body.while(other.isSet().and(differs.isSet()), () => {
      body.set(slot, slot.add(4).and(bytes.sub(4)));
      body.set(other, end.add(slot).load('i32'));
    });
    body.if(other.isZero(), () => {
      words.forEach((word, i) => body.store(kept, 8 * word, values[i]));
      body.store(end.add(slot), 0, kept);
      body.set(kept, kept.add(unit.stateBytes));
    });
  });
  return kept;
}

/** As `allTurns`, with each state once. */
export function distinctTurns(unit: Compilation, side: Player): Callable {
  const distinct = unit.writer.function('distinct', ['i32', 'i32'], (body, begin, end) =>
    body.return(writeDistinct(unit, body, begin, end)),
  );
  return (address, free) => distinct(free, allTurns(unit, side)(address, free));
}

/** Lists the states to which a state has a move, each once, and returns the list's end. */
export function movesOf(unit: Compilation, side: Player): Callable {
  return unit.writer.function(`moves ${side}`, ['i32', 'i32'], (body, address, free) => {
    body.if(goalUtility(unit, side)(address, free), () => body.return(free));
    body.return(distinctTurns(unit, side)(address, free));
  });
}

function writeFunctions(unit: Compilation): void {
  const moves = unit.writer.export('moves', 2, (body, address, free) =>
    unit.forEachSide(body, address, (side) => body.return(movesOf(unit, side)(address, free))),
  );
  const countLines = (): Callable =>
    unit.writer.function('lines', ['i32', 'i32', 'i32'], (body, address, free, plies) => {
      const end = body.keep(moves(address, free));
      body.if(plies.eq(1), () => body.return(end.sub(free).div(unit.stateBytes)));
      const lines = body.variable(i32(0));
      unit.forEachState(body, free, end, (child) =>
        body.set(lines, lines.add(countLines()(child, end, plies.sub(1)))),
      );
      body.return(lines);
    });
  unit.writer.export('countLines', 3, (body, ...values) => body.return(countLines()(...values)));
}

interface Functions {
  setLimit(limit: number): void;
  moves(state: number, free: number): number;
  countLines(state: number, free: number, plies: number): number;
}

export class MoveGenerator {
  readonly #codec: StateCodec;
  readonly #functions: Functions;
  /** A state, and after it free memory. */
  readonly #words: Uint32Array;

  constructor(program: Program, index: IndexFacts) {
    const unit = new Compilation(program, index);
    writeFunctions(unit);
    this.#codec = new StateCodec(unit);
    const arena = new Arena(false);
    unit.tables.upload(arena);
    const listBytes = (NESTED_LISTS + MAX_COUNTED_PLIES) * (MAX_TURNS + 2) * unit.stateBytes;
    const hashBytes = 16 * MAX_TURNS;
    const state = arena.allocate(listBytes + hashBytes);
    this.#words = new Uint32Array(arena.buffer, state, listBytes / 4);
    const module = new WebAssembly.Module(unit.writer.bytes(false));
    this.#functions = new WebAssembly.Instance(module, { env: { memory: arena.memory } })
      .exports as unknown as Functions;
    this.#functions.setLimit(state + listBytes - 4 * unit.stateBytes);
  }

  moves(position: Position): Position[] {
    const [codec, words] = [this.#codec, this.#words];
    codec.write(position, words);
    let end: number;
    try {
      end =
        (this.#functions.moves(words.byteOffset, words.byteOffset + 4 * codec.length) - words.byteOffset) / 4;
    } catch (error) {
      throw explained(error);
    }
    const moves: Position[] = [];
    for (let begin = codec.length; begin < end; begin += codec.length)
      moves.push(codec.read(words, begin, position, words));
    return moves;
  }

  countLines(position: Position, plies: number): number | undefined {
    if (plies > MAX_COUNTED_PLIES) return undefined;
    const { byteOffset } = this.#words;
    this.#codec.write(position, this.#words);
    try {
      return this.#functions.countLines(byteOffset, byteOffset + 4 * this.#codec.length, plies) >>> 0;
    } catch (error) {
      throw explained(error);
    }
  }
}
