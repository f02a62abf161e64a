// Search for a margin with the compiled rules, in a game that must end.
import { Compilation } from '../../compile/compilation.ts';
import { KeyWriter } from '../../compile/keys.ts';
import { NESTED_LISTS, explained } from '../../compile/move-generator.ts';
import { StateCodec } from '../../compile/states.ts';
import { leadAt, type Game } from '../../core/game.ts';
import { binaries } from '../../generated/search-margins-kernel.ts';
import {
  BUCKET_ENTRIES,
  FRAME_SIZES,
  Frame,
  MOVE_HEADER,
  PENDING,
  STRANDS,
  Search,
  Strand,
  type Exports,
} from '../../generated/search-margins-layout.ts';
import { upTo } from '../../program/geometry.ts';
import { pilesOf } from '../../program/piles.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import type { GameProgram } from '../../program/source.ts';
import { keysDefinition } from '../../spaces/keys/definition.ts';
import { Kernel } from '../../wasm/kernel.ts';
import { Struct } from '../../wasm/struct.ts';
import type { BoundSearcher } from '../bounds.ts';
import { keyBytesOf, writeMarginFunctions, type MarginFunctions } from './code.ts';
import { EndingTable } from './endings.ts';

/** Pages that the search never reaches take no memory. */
const FRAME_BYTES = 2 ** 27;
const FIRST_BUCKETS = 2 ** 12;
const MAX_TABLE_BYTES = 2 ** 31;
/** The table of endings may take this share of the memory. */
const ENDINGS_SHARE = 0.4;
/** The table is doubled while more than this share of it is in use. */
const HIGHEST_LOAD = 0.4;
const MAX_SAVED_ENTRIES = 2 ** 18;
/** An entry is saved only if it took about 2 to this power of nodes, or more. */
const LEAST_SAVED_WORK = 8;

export class CompiledMarginSearch<P> implements BoundSearcher<P> {
  readonly maxPlies = Infinity;
  readonly format: string;
  nodes = 0;
  readonly #game: Game<P>;
  readonly #source: GameProgram<P>;
  readonly #kernel: Kernel<Exports>;
  readonly #functions: MarginFunctions;
  readonly #codec: StateCodec;
  readonly #search: Struct<typeof Search>;
  readonly #endings: EndingTable;
  readonly #keyBytes: number;
  readonly #maxBuckets: number;
  /** In the position that was asked about. */
  #lead = 0;

  private constructor(
    game: Game<P>,
    source: GameProgram<P>,
    unit: Compilation,
    keys: KeyWriter,
    module: WebAssembly.Module,
    kernel: Kernel<Exports>,
    bytes: number,
  ) {
    const keyBytes = keyBytesOf(keys);
    const bucketBytes = BUCKET_ENTRIES * keyBytes;
    const listBytes = NESTED_LISTS * (MAX_TURNS + 2) * unit.stateBytes;
    this.format = `margins 1 ${JSON.stringify(keys.layout)}\n${keysDefinition(source)}`;
    this.#game = game;
    this.#source = source;
    this.#kernel = kernel;
    this.#codec = new StateCodec(unit);
    this.#keyBytes = keyBytes;
    unit.tables.upload(kernel);
    this.#endings = new EndingTable(kernel, unit, ENDINGS_SHARE * Math.min(bytes, 2 * MAX_TABLE_BYTES));
    const tableBytes = Math.min(bytes - this.#endings.bytes, MAX_TABLE_BYTES);
    this.#maxBuckets = 2 ** Math.floor(Math.log2(Math.max(1, tableBytes / bucketBytes)));
    const strands = upTo(STRANDS).map(() => ({
      moves: kernel.allocate((MAX_TURNS + 1) * (MOVE_HEADER + keyBytes)),
    }));
    const firstStrand = kernel.allocate(STRANDS * (Strand.bytes + 4 * (MAX_TURNS + 1)));
    strands.forEach((fields, i) =>
      new Struct(kernel.memory, Strand, firstStrand + i * Strand.bytes).set(fields),
    );
    const free = kernel.allocate(listBytes);
    const root = kernel.allocate(FRAME_BYTES);
    this.#search = kernel.allocateStruct(Search);
    this.#search.set({
      keyBytes,
      free,
      limit: free + listBytes - 4 * unit.stateBytes,
      root,
      framesEnd: root + FRAME_BYTES,
      freeFrames: kernel.allocate(4 * FRAME_SIZES),
      strands: firstStrand,
      endings: this.#endings.address,
      table: kernel.allocate(this.#maxBuckets * bucketBytes),
      buckets: Math.min(FIRST_BUCKETS, this.#maxBuckets),
    });
    this.#functions = new WebAssembly.Instance(module, { env: { memory: kernel.memory } })
      .exports as unknown as MarginFunctions;
  }

  /** `bytes` is the most memory for the tables. */
  static async open<P>(
    game: Game<P>,
    source: GameProgram<P>,
    bytes: number,
  ): Promise<CompiledMarginSearch<P>> {
    const unit = new Compilation(source.program, source.facts.index());
    const keys = new KeyWriter(unit, unit.index.colourSwap !== undefined, {});
    writeMarginFunctions(unit, keys);
    const module = new WebAssembly.Module(unit.writer.bytes(false));
    const kernel = await Kernel.open<Exports>(binaries, { count: 1 }, module, false);
    return new CompiledMarginSearch(game, source, unit, keys, module, kernel, bytes);
  }

  ask(position: P, beta: number): void {
    const search = this.#search;
    const state = new Uint32Array(this.#kernel.buffer, search.get('free'), this.#codec.length);
    const asked = this.#source.translate(position);
    this.#codec.write(asked, state);
    this.#endings.expect(
      pilesOf(this.#source.program.counters).reduce((sum, { counter }) => sum + asked.counters[counter], 0),
    );
    this.#functions.pack(search.get('free'), search.get('root') + Frame.bytes + MOVE_HEADER);
    this.#lead = leadAt(this.#game, position);
    this.#kernel.exports.begin(search.address, beta - this.#lead);
  }

  #makeRoom(entries: number): void {
    const search = this.#search;
    const isCrowded = (): boolean =>
      search.get('filled') + entries > HIGHEST_LOAD * BUCKET_ENTRIES * search.get('buckets');
    while (search.get('buckets') < this.#maxBuckets && isCrowded())
      this.#kernel.exports.growTable(search.address);
  }

  async advance(nodes: number): Promise<number | undefined> {
    const search = this.#search;
    const before = search.get('nodes');
    this.#makeRoom(0);
    try {
      if (this.#endings.grow(search.address, this.nodes, nodes)) return undefined;
      const result = this.#kernel.exports.advance(search.address, nodes);
      return result === PENDING ? undefined : result + this.#lead;
    } catch (error) {
      throw explained(error);
    } finally {
      this.nodes += (search.get('nodes') - before) >>> 0;
    }
  }

  save(): Uint8Array {
    const keyBytes = this.#keyBytes;
    const length = this.#search.get('buckets') * BUCKET_ENTRIES * keyBytes;
    const table = new Uint8Array(this.#kernel.buffer, this.#search.get('table'), length);
    const counts = new Uint32Array(256);
    for (let end = keyBytes; end <= length; end += keyBytes) counts[table[end - 1]]++;
    let [least, count] = [counts.length, 0];
    while (least > LEAST_SAVED_WORK && count + counts[least - 1] <= MAX_SAVED_ENTRIES)
      count += counts[--least];
    const saved = new Uint8Array(count * keyBytes);
    for (let end = keyBytes; end <= length; end += keyBytes)
      if (table[end - 1] >= least) saved.set(table.subarray(end - keyBytes, end), --count * keyBytes);
    return saved;
  }

  restore(saved: Uint8Array): void {
    const keyBytes = this.#keyBytes;
    const free = this.#search.get('free');
    this.#makeRoom(saved.length / keyBytes);
    for (let at = 0; at + keyBytes <= saved.length; at += keyBytes) {
      new Uint8Array(this.#kernel.buffer).set(saved.subarray(at, at + keyBytes), free);
      this.#kernel.exports.remember(this.#search.address, free);
    }
  }

  close(): void {}
}
