// The simulator for a rules file. Its memory is:
//
//     constant tables │ where a playout stopped │ the list of positions │ free memory, for lists of moves
import { Compilation } from '../../compile/compilation.ts';
import { explained, NESTED_LISTS } from '../../compile/move-generator.ts';
import { endingsOf, writePlayoutFunctions, type PlayoutFunctions } from '../../compile/playouts.ts';
import { StateCodec } from '../../compile/states.ts';
import type { Game } from '../../core/game.ts';
import { winnerFrom, type Player } from '../../core/value.ts';
import { lazily, memoised } from '../../program/geometry.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { isImpartial, type Program } from '../../program/program.ts';
import type { GameProgram, KnownProgram } from '../../program/source.ts';
import { statementsFrom } from '../../program/walk.ts';
import { Arena } from '../../wasm/arena.ts';
import {
  finishWithLead,
  NODE_BYTES,
  type Dice,
  type Finish,
  type Simulator,
  type StateBits,
} from './simulator.ts';

/** For playouts that need not be even, and for those that must. */
const modulesOf = memoised(({ program, facts }: KnownProgram) =>
  [false, true].map((isEven) =>
    lazily(() => {
      const unit = new Compilation(program, facts.index());
      writePlayoutFunctions(unit, isEven);
      return { unit, module: new WebAssembly.Module(unit.writer.bytes(false)) };
    }),
  ),
);

function dropsCommute(program: Program): boolean {
  return (
    !program.scoring &&
    program.sides
      .flatMap(({ turn }) => statementsFrom(turn))
      .every((one) =>
        one.form === 'do'
          ? !['move', 'convert', 'sow'].includes(one.effect.form)
          : one.form !== 'choose point' || one.among.form === 'pieces',
      )
  );
}

export class CompiledSimulator<P> implements Simulator<P> {
  readonly game: Game<P>;
  readonly isFinite: boolean;
  readonly capacity: number;
  /** Absent in an impartial game, whose pieces say nothing of who is ahead. */
  readonly bits: StateBits | undefined;
  size = 0;
  plies = 0;
  readonly #source: GameProgram<P>;
  readonly #codec: StateCodec;
  readonly #functions: PlayoutFunctions;
  readonly #states: Uint32Array;
  readonly #last: Int32Array;
  readonly #begin: number;
  readonly #lastAddress: number;
  readonly #stateBytes: number;
  readonly #isImpartial: boolean;
  /** At twice the number of an ending, plus the side to move. */
  readonly #finishes: (Finish | undefined)[];
  /** In a game with a score, by the lead. */
  readonly #scores: Map<number, Finish> | undefined;

  constructor(game: Game<P>, source: GameProgram<P>, bytes: number, isEven: boolean) {
    const { unit, module } = modulesOf(source)[Number(isEven)]();
    const { program, stateBytes } = unit;
    this.game = game;
    this.isFinite = source.facts.mustEnd();
    this.capacity = Math.ceil(bytes / (stateBytes + NODE_BYTES));
    this.#source = source;
    this.#codec = new StateCodec(unit);
    this.#stateBytes = stateBytes;
    this.#isImpartial = isImpartial(program);
    this.#finishes = [undefined, ...endingsOf(program)].flatMap((rule) =>
      ([0, 1] as const).map(
        (side) => rule && { winner: winnerFrom(rule.outcome, side), reason: rule.reason },
      ),
    );
    this.#scores = program.scoring && new Map();
    const arena = new Arena(false);
    unit.tables.upload(arena);
    const listBytes = (this.capacity + (NESTED_LISTS + 3) * (MAX_TURNS + 2)) * stateBytes;
    const hashBytes = 16 * MAX_TURNS;
    this.#lastAddress = arena.allocate(stateBytes + 4);
    this.#begin = arena.allocate(listBytes + hashBytes);
    this.#states = new Uint32Array(arena.buffer, this.#begin, listBytes / 4);
    this.#last = new Int32Array(arena.buffer, this.#lastAddress, stateBytes / 4 + 1);
    const { exports } = new WebAssembly.Instance(module, { env: { memory: arena.memory } });
    this.#functions = exports as unknown as PlayoutFunctions;
    this.#functions.setLimit(this.#begin + listBytes - 4 * stateBytes);
    const setLength = 2 * unit.board.words;
    this.bits = this.#isImpartial
      ? undefined
      : {
          words: new Int32Array(arena.buffer, this.#begin, listBytes / 4),
          length: this.#codec.length,
          setWords: setLength * unit.isUsed.length,
          setLength,
          last: this.#last,
          dropsCommute: dropsCommute(program),
        };
  }

  #addressOf(number: number): number {
    return this.#begin + number * this.#stateBytes;
  }

  reset(position: P): void {
    this.#codec.write(this.#source.translate(position), this.#states);
    this.size = 1;
  }

  keepOnly(number: number): void {
    const { length } = this.#codec;
    this.#states.copyWithin(0, number * length, (number + 1) * length);
    this.size = 1;
  }

  expand(number: number): number {
    const free = this.#addressOf(this.size);
    try {
      const count = ((this.#functions.moves(this.#addressOf(number), free) >>> 0) - free) / this.#stateBytes;
      this.size += count;
      return count;
    } catch (error) {
      throw explained(error);
    }
  }

  positionAt(number: number): P {
    return this.#source.restore(this.#codec.read(this.#states, number * this.#codec.length));
  }

  sideAt(number: number, otherwise: Player): Player {
    return this.#isImpartial
      ? otherwise
      : ((this.#states[(number + 1) * this.#codec.length - 2] & 1) as Player);
  }

  isDictated(): boolean {
    return false;
  }

  #finish(ending: number, side: number, address: number): Finish | undefined {
    if (!this.#scores || ending === 0) return this.#finishes[2 * ending + side];
    const lead = this.#functions.finalLead(address, this.#addressOf(this.size));
    if (!this.#scores.has(lead)) this.#scores.set(lead, finishWithLead(this.game, lead));
    return this.#scores.get(lead);
  }

  finishAt(number: number, side: Player): Finish | undefined {
    const address = this.#addressOf(number);
    try {
      return this.#finish(this.#functions.goal(address, this.#addressOf(this.size)), side, address);
    } catch (error) {
      throw explained(error);
    }
  }

  playout(number: number, side: Player, dice: Dice, cap: number): Finish | undefined {
    const { length } = this.#codec;
    let ending: number;
    try {
      ending = this.#functions.playout(
        this.#addressOf(number),
        this.#addressOf(this.size),
        this.#lastAddress,
        (dice.fraction() * 2 ** 32) | 0,
        (dice.fraction() * 2 ** 32) | 0,
        cap,
      );
    } catch (error) {
      throw explained(error);
    }
    this.plies = this.#last[length];
    const lastSide = (this.#isImpartial ? side + this.plies : this.#last[length - 2]) & 1;
    return this.#finish(ending, lastSide, this.#lastAddress);
  }
}
