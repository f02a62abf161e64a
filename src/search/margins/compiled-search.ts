// Search for a margin with the compiled rules, in a game that must end.
import { Compilation } from '../../compile/compilation.ts';
import { KeyWriter } from '../../compile/keys.ts';
import { NESTED_LISTS, explained } from '../../compile/move-generator.ts';
import { StateCodec } from '../../compile/states.ts';
import { leadAt, type Game } from '../../core/game.ts';
import { binaries } from '../../generated/margins-kernel.ts';
import {
  BUCKET_ENTRIES,
  FRAME_HEADER,
  MOVE_HEADER,
  PENDING,
  Search,
  type Exports,
} from '../../generated/margins-layout.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import type { GameProgram } from '../../program/source.ts';
import { keysDefinition } from '../../spaces/keys/definition.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Struct } from '../../wasm/struct.ts';
import type { BoundSearcher } from '../bounds.ts';
import { keyBytesOf, writeMarginFunctions, type MarginFunctions } from './code.ts';

/** Pages that the search never reaches take no memory. */
const STACK_BYTES = 2 ** 26;
const FIRST_BUCKETS = 2 ** 12;
const MAX_TABLE_BYTES = 2 ** 31;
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
    this.#maxBuckets =
      2 ** Math.floor(Math.log2(Math.max(1, Math.min(bytes, MAX_TABLE_BYTES) / bucketBytes)));
    unit.tables.upload(kernel);
    this.#search = kernel.allocateStruct(Search);
    const free = kernel.allocate(listBytes);
    const root = kernel.allocate(STACK_BYTES + FRAME_HEADER + (MAX_TURNS + 2) * (MOVE_HEADER + keyBytes));
    const table = kernel.allocate(this.#maxBuckets * bucketBytes);
    const buckets = Math.min(FIRST_BUCKETS, this.#maxBuckets);
    this.#search.set({
      keyBytes,
      free,
      limit: free + listBytes - 4 * unit.stateBytes,
      root,
      stackEnd: root + STACK_BYTES,
      table,
      buckets,
    });
    this.#functions = new WebAssembly.Instance(module, { env: { memory: kernel.memory } })
      .exports as unknown as MarginFunctions;
  }

  /** `bytes` is the most memory for the transposition table. */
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
    this.#codec.write(this.#source.translate(position), state);
    this.#functions.pack(search.get('free'), search.get('root') + MOVE_HEADER);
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
