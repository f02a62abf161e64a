// A ruleset as a WebAssembly module, and the way between its positions and that module's states and keys.
import { RetrosolveError } from '../core/errors.ts';
import { MAX_TURNS } from '../program/limits.ts';
import { EMPTY, type PiecePosition, type Ruleset } from '../rules/pieces/ruleset.ts';
import { tooManyTurns } from '../rules/pieces/turns.ts';
import { Arena } from '../wasm/arena.ts';
import { KeyWriter } from './keys.ts';
import { PASSES, PLY, Program, type Field } from './program.ts';
import { EXPANSIONS, writeTableFunctions, type TableFunctions } from './table-module.ts';

/** A question about a successor lists that one's successors, and so on, at most so deep. */
const NESTED_LISTS = 5;

/** The compiled code traps when a list of states overflows, and at nothing else. */
export function explained(error: unknown): unknown {
  const isTrap = error instanceof WebAssembly.RuntimeError && error.message.includes('unreachable');
  return isTrap || (error instanceof RetrosolveError && error.code === 'kernel-failed')
    ? tooManyTurns()
    : error;
}

/** Writes a position as a state. `words` has two 32-bit words for each word of the state. */
export function writeState(
  { hands: fields }: Program,
  { cells, hands, side, ply, passes }: PiecePosition,
  words: Uint32Array,
): void {
  words.fill(0);
  for (let point = 0; point < cells.length; point++)
    if (cells[point] !== EMPTY) words[2 * cells[point] + (point >> 5)] |= 1 << point;
  let extra = BigInt(side | (ply << PLY.at) | (passes << PASSES.at));
  hands.forEach((count, type) => count > 0 && (extra |= BigInt(count) << BigInt(fields[type].at)));
  words.set([Number(extra & 0xffff_ffffn), Number(extra >> 32n)], words.length - 2);
}

export function readState({ hands, rules }: Program, words: Uint32Array): PiecePosition {
  const cells = Array<number>(rules.layout.points.length).fill(EMPTY);
  for (let word = 0; word < words.length - 2; word++)
    for (let bits = words[word]; bits !== 0; bits &= bits - 1)
      cells[32 * (word & 1) + 31 - Math.clz32(bits & -bits)] = word >> 1;
  const [low, high] = words.subarray(-2);
  const read = ({ at, bits }: Field): number =>
    (at >= 32 ? high >>> at : (low >>> at) | (high << (32 - at))) & ((1 << bits) - 1);
  return { cells, hands: hands.map(read), side: low & 1 ? 1 : 0, ply: read(PLY), passes: read(PASSES) };
}

export class CompiledRules {
  readonly program: Program;
  readonly keys: KeyWriter;
  /** The memory that the lists of one question can need. */
  readonly listBytes: number;
  /** The 32-bit words of a key, the least significant first. */
  readonly width: number;
  readonly #modules = new Map<boolean, WebAssembly.Module>();
  readonly #functions: TableFunctions;
  readonly #state: Uint32Array;
  /** What `keyOf` returns and `expand` reads. */
  readonly #key: Uint32Array;
  readonly #entries: Uint32Array;
  readonly #free: number;

  /** `addFunctions` writes whatever else the module is to export. */
  constructor(
    rules: Ruleset,
    mergesColours: boolean,
    addFunctions?: (program: Program, keys: KeyWriter) => void,
  ) {
    const program = (this.program = new Program(rules));
    this.keys = new KeyWriter(program, mergesColours);
    writeTableFunctions(program, this.keys);
    addFunctions?.(program, this.keys);
    this.width = 2 * this.keys.layout.words;
    this.listBytes = NESTED_LISTS * (MAX_TURNS + 2) * program.stateBytes;
    const arena = new Arena(false);
    this.uploadTables(arena);
    const lengths = [program.stateBytes / 4, this.width, MAX_TURNS * (this.width + 2)];
    const addresses = lengths.map((length) => arena.allocate(4 * length));
    this.#free = arena.allocate(this.listBytes);
    [this.#state, this.#key, this.#entries] = lengths.map(
      (length, i) => new Uint32Array(arena.buffer, addresses[i], length),
    );
    const { exports } = new WebAssembly.Instance(this.module(false), { env: { memory: arena.memory } });
    this.#functions = exports as unknown as TableFunctions;
    this.#functions.setLimit(this.#free + this.listBytes - 4 * program.stateBytes);
  }

  module(sharesMemory: boolean): WebAssembly.Module {
    if (!this.#modules.has(sharesMemory))
      this.#modules.set(sharesMemory, new WebAssembly.Module(this.program.writer.bytes(sharesMemory)));
    return this.#modules.get(sharesMemory)!;
  }

  /** These must be the first thing in the memory of an instance. */
  uploadTables(arena: Arena): void {
    for (const table of this.program.tables) arena.upload(table);
  }

  /** The key of a position's class. It lasts until the next call of any method. */
  keyOf(position: PiecePosition): Uint32Array {
    writeState(this.program, position, this.#state);
    this.#functions.pack(this.#state.byteOffset, this.#key.byteOffset);
    return this.#key;
  }

  #take(keys: Uint32Array, index: number): number {
    for (let word = 0; word < this.width; word++) this.#key[word] = keys[index * this.width + word];
    return this.#key.byteOffset;
  }

  /** The state of a key in a list. It lasts until the next call of any method. */
  stateAt(keys: Uint32Array, index: number): Uint32Array {
    this.#functions.unpack(this.#take(keys, index), this.#state.byteOffset);
    return this.#state;
  }

  /** As `keyOf`, for the state of any module of the same rules. */
  keyOfState(state: Uint32Array): Uint32Array {
    for (let word = 0; word < state.length; word++) this.#state[word] = state[word];
    this.#functions.pack(this.#state.byteOffset, this.#key.byteOffset);
    return this.#key;
  }

  positionAt(keys: Uint32Array, index: number): PiecePosition {
    return readState(this.program, this.stateAt(keys, index));
  }

  /** Of a state that `stateAt` gave. */
  classSize(state: Uint32Array): number {
    return this.#functions.classSize(state.byteOffset);
  }

  levelOf(key: Uint32Array): number {
    return this.#functions.level(this.#take(key, 0));
  }

  /** As `TableFunctions.evident`. */
  evidentMerit(position: PiecePosition): number {
    writeState(this.program, position, this.#state);
    return this.#functions.evident(this.#state.byteOffset, this.#free);
  }

  /** The entries of a key's successors, as `TableFunctions.expand` writes them, or the merit if the game is over. */
  expand(keys: Uint32Array, index: number, expansion: number = EXPANSIONS.everyMove): Uint32Array | number {
    const count = this.#functions.expand(
      this.#take(keys, index),
      this.#entries.byteOffset,
      this.#free,
      expansion,
    );
    return count < 0 ? -count : this.#entries.subarray(0, count * (this.width + 2));
  }
}
