// A Program as the module that the table kernel calls, and the way between its positions and that module's states and keys.
import type { IndexFacts } from '../program/facts/facts.ts';
import { MAX_TURNS } from '../program/limits.ts';
import type { Position, Program } from '../program/program.ts';
import type { KnownProgram } from '../program/source.ts';
import { Arena } from '../wasm/arena.ts';
import { Compilation } from './compilation.ts';
import { KeyWriter } from './keys.ts';
import { NESTED_LISTS } from './move-generator.ts';
import { StateCodec } from './states.ts';
import { EXPANSIONS, writeTableFunctions, type TableFunctions } from './table-module.ts';

export class CompiledRules {
  readonly source: KnownProgram;
  readonly program: Program;
  readonly unit: Compilation;
  readonly codec: StateCodec;
  readonly keys: KeyWriter;
  /** The memory that the lists of one question can need. */
  readonly listBytes: number;
  /** The 32-bit words of a key, the least significant first. */
  readonly width: number;
  /** What `writeEntries` writes. */
  readonly entries: Uint32Array;
  readonly #modules = new Map<boolean, WebAssembly.Module>();
  readonly #functions: TableFunctions;
  readonly #state: Uint32Array;
  /** What `keyOf` returns and `expand` reads. */
  readonly #key: Uint32Array;
  readonly #free: number;
  readonly #keyAddress: number;
  readonly #entriesAddress: number;

  /** With `symmetries`, a class is what just those make of a position, and the colours are kept apart. */
  constructor(source: KnownProgram, symmetries?: IndexFacts['symmetries']) {
    const { program, facts } = source;
    const index = facts.index();
    const unit = new Compilation(program, symmetries ? { ...index, symmetries } : index);
    this.source = source;
    this.program = program;
    this.unit = unit;
    this.codec = new StateCodec(unit);
    this.keys = new KeyWriter(unit, !symmetries && index.colourSwap !== undefined);
    writeTableFunctions(unit, this.keys, facts.clockRegions());
    this.width = 2 * this.keys.layout.words;
    this.listBytes = NESTED_LISTS * (MAX_TURNS + 2) * unit.stateBytes;
    const arena = new Arena(false);
    unit.tables.upload(arena);
    const lengths = [this.codec.length, this.width, MAX_TURNS * (this.width + 2)];
    const addresses = lengths.map((length) => arena.allocate(4 * length));
    this.#free = arena.allocate(this.listBytes);
    [, this.#keyAddress, this.#entriesAddress] = addresses;
    [this.#state, this.#key, this.entries] = lengths.map(
      (length, i) => new Uint32Array(arena.buffer, addresses[i], length),
    );
    const { exports } = new WebAssembly.Instance(this.module(false), { env: { memory: arena.memory } });
    this.#functions = exports as unknown as TableFunctions;
    this.#functions.setLimit(this.#free + this.listBytes - 4 * unit.stateBytes);
  }

  module(sharesMemory: boolean): WebAssembly.Module {
    if (!this.#modules.has(sharesMemory))
      this.#modules.set(sharesMemory, new WebAssembly.Module(this.unit.writer.bytes(sharesMemory)));
    return this.#modules.get(sharesMemory)!;
  }

  /** The key of a position's class. It lasts until the next call of any method. */
  keyOf(position: Position): Uint32Array {
    this.codec.write(position, this.#state);
    this.#functions.pack(this.#state.byteOffset, this.#key.byteOffset);
    return this.#key;
  }

  #take(keys: Uint32Array, index: number): number {
    for (let word = 0; word < this.width; word++) this.#key[word] = keys[index * this.width + word];
    return this.#keyAddress;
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

  positionAt(keys: Uint32Array, index: number): Position {
    return this.codec.read(this.stateAt(keys, index));
  }

  /** Of a state that `stateAt` gave. */
  classSize(state: Uint32Array): number {
    return this.#functions.classSize(state.byteOffset);
  }

  levelOf(key: Uint32Array): number {
    return this.#functions.level(this.#take(key, 0));
  }

  /** As `TableFunctions.evident`. */
  evidentUtility(position: Position): number {
    this.codec.write(position, this.#state);
    return this.#functions.evident(this.#state.byteOffset, this.#free);
  }

  /** As `TableFunctions.expand`, into `entries`. */
  writeEntries(keys: Uint32Array, index: number, expansion: number = EXPANSIONS.everyMove): number {
    return this.#functions.expand(this.#take(keys, index), this.#entriesAddress, this.#free, expansion);
  }

  /** The entries of a key's successors, as `TableFunctions.expand` writes them, or the utility if the game is over. */
  expand(keys: Uint32Array, index: number, expansion: number = EXPANSIONS.everyMove): Uint32Array | number {
    const count = this.writeEntries(keys, index, expansion);
    return count < 0 ? -count : this.entries.subarray(0, count * (this.width + 2));
  }
}
