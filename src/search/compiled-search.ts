// Search with the compiled rules: the kernel, its memory, and the way between a game's positions and its states.
import type { Value } from '../core/value.ts';
import { KeyWriter } from '../compile/keys.ts';
import { Program } from '../compile/program.ts';
import { explained, readState, writeState } from '../compile/compiled-rules.ts';
import { binaries } from '../generated/search-kernel.ts';
import type { Compilable } from '../rules/compilable.ts';
import { MAX_TURNS } from '../program/limits.ts';
import type { Ruleset } from '../rules/pieces/ruleset.ts';
import { Kernel } from '../wasm/kernel.ts';
import { sharesMemory, type Threads } from '../wasm/thread-pool.ts';
import { byChains } from './code/chains.ts';
import {
  MOVE,
  NodeWriter,
  SIGNATURES,
  WIN as KERNEL_WIN,
  keyWords,
  moveBytes,
  writeKey,
  type Method,
} from './code/node.ts';
import { byPatterns } from './code/patterns.ts';
import { byShapes } from './code/shapes.ts';
import { BY_TURNS } from './code/turns.ts';
import { WIN, scoreOf, type BoundSearcher } from './scores.ts';

type SearchKernel = Kernel<{
  begin(search: number, lane: number, root: number, beta: number): void;
  advance(begin: number, end: number, search: number, nodes: number): void;
  growTable(search: number, key: number): void;
  listEntries(search: number, counts: number, work: number, list: number, most: number): number;
  addEntries(search: number, list: number, end: number, key: number): void;
}>;

/** The places of the fields that change, in the kernel's records. */
export const SEARCH = { bucketMask: 10, used: 11, isShared: 12, result: 13 };
export const LANE = { top: 0, base: 1, limit: 2, nodes: 3, asked: 4, answer: 5 };
const [LANE_BYTES, BUSY_BYTES, PENDING, BUCKET_ENTRIES] = [64, 2 ** 14, 4096, 4];
/** Only what a search really reaches of its stack takes memory. */
const STACK_BYTES = 2 ** 26;
/** The stacks of more threads would crowd the table out of the kernel's memory. */
const MAX_THREADS = 16;
const [FIRST_TABLE_BYTES, MAX_TABLE_BYTES] = [2 ** 20, 3 * 2 ** 30];
const NODES_WORTH_THREADS = 300_000;
/** A lookup in a table takes about as long as so many nodes. */
const NODES_PER_LOOKUP = 50;
/** No more entries are saved, and none that took fewer than 2 to this power of nodes. */
const [SAVED_ENTRIES, LEAST_SAVED_WORK] = [2 ** 18, 8];

/** The positions at which the search stops to ask, and their values. Only for a game of two kinds of token. */
export interface Tabled<P> {
  /** The side to move and each player's tokens, with none in hand. */
  readonly counts: readonly (readonly [number, number, number])[];
  value(position: P): Promise<Value>;
}

export interface CompiledSearchOptions<P> {
  readonly bytes: number;
  readonly threads: Threads;
  readonly tabled?: Tabled<P>;
}

function toKernel(score: number): number {
  return Math.abs(score) <= 1 ? score : Math.sign(score) * Math.max(1, KERNEL_WIN - (WIN - Math.abs(score)));
}

function fromKernel(score: number): number {
  return Math.abs(score) <= 1 ? score : Math.sign(score) * (WIN - (KERNEL_WIN - Math.abs(score)));
}

export function methodFor(rules: Ruleset): Method {
  const method = byPatterns(rules) ?? byChains(rules) ?? byShapes(rules);
  return method && (method.accepts?.(rules.start) ?? true) ? method : BY_TURNS;
}

function compile(rules: Ruleset, method: Method): { program: Program; keys: KeyWriter } {
  const program = new Program(rules);
  // A zone is not turned with its position, so where there are zones no two positions share a key.
  const keys = new KeyWriter(program, rules.colourSwap !== undefined && method.symmetricPlies === Infinity, {
    more: method.field,
  });
  program.writer.export('setLimit', 1, (body, limit) => {
    body.set(program.limit, limit);
    body.return(0);
  });
  program.writer.export('branch', 2, (body, address, frame) =>
    program.forEachSide(body, address, (side) =>
      method.write(new NodeWriter(program, keys, method, body, side, address, frame)),
    ),
  );
  program.writer.export('describe', 1, (body, move) => {
    const address = body.keep(move.load('i32', 4 * MOVE.state));
    program.forEachSide(body, address, (side) => {
      writeKey(
        body,
        keys,
        move,
        keys[method.symmetricPlies > 0 ? 'least' : 'own'](body, side, program.load(body, address)),
      );
      body.return(0);
    });
  });
  return { program, keys };
}

export class CompiledSearch<P> implements BoundSearcher<P> {
  readonly maxPlies = KERNEL_WIN - 8;
  readonly format: string;
  nodes = 0;
  readonly #kernel: SearchKernel;
  readonly #game: Compilable<P>;
  readonly #method: Method;
  readonly #program: Program;
  readonly #describe: (move: number) => void;
  readonly #tabled: Tabled<P> | undefined;
  readonly #entryBytes: number;
  readonly #maxBuckets: number;
  // Addresses.
  readonly #search: number;
  readonly #lanes: readonly number[];
  readonly #root: number;
  readonly #state: number;
  readonly #spareKey: number;
  #beta = 0;

  private constructor(
    kernel: SearchKernel,
    game: Compilable<P>,
    method: Method,
    program: Program,
    keys: KeyWriter,
    module: WebAssembly.Module,
    options: CompiledSearchOptions<P>,
  ) {
    [this.#kernel, this.#game, this.#method, this.#program, this.#tabled] = [
      kernel,
      game,
      method,
      program,
      options.tabled,
    ];
    for (const table of program.tables) kernel.upload(table);
    this.#describe = new WebAssembly.Instance(module, { env: { memory: kernel.memory } }).exports
      .describe as () => void;
    const keyBytes = 8 * keyWords(keys);
    this.#entryBytes = keyBytes + (method.hasZones ? 8 : 0);
    this.format = `compiled 1 ${this.#entryBytes} ${keys.mergesColours} ${JSON.stringify(keys.layout)}`;
    [this.#root, this.#state, this.#spareKey] = [moveBytes(keys), program.stateBytes, moveBytes(keys)].map(
      (bytes) => kernel.allocate(bytes),
    );
    this.#words(this.#root)[MOVE.state] = this.#state;
    const lanes = kernel.allocate(LANE_BYTES * kernel.pool.size);
    this.#lanes = Array.from({ length: kernel.pool.size }, (_, number) => {
      const base = kernel.allocate(STACK_BYTES);
      // A list is tested against the limit once it has begun, so there is room beyond.
      this.#words(lanes + LANE_BYTES * number).set([base, base, base + STACK_BYTES - MAX_TURNS * 16]);
      return lanes + LANE_BYTES * number;
    });
    const tabled = new Uint8Array(2 * 65 * 65);
    for (const [side, first, second] of options.tabled?.counts ?? [])
      tabled[2 * (65 * first + second) + side] = 1;
    const bucketsIn = (bytes: number): number =>
      2 ** Math.max(0, Math.floor(Math.log2(bytes / BUCKET_ENTRIES / this.#entryBytes)));
    this.#maxBuckets = bucketsIn(Math.min(options.bytes, MAX_TABLE_BYTES - STACK_BYTES * kernel.pool.size));
    this.#search = kernel.uploadRecord({
      stateBytes: program.stateBytes,
      moveBytes: moveBytes(keys),
      keyBytes,
      entryBytes: this.#entryBytes,
      keyMask: kernel.upload(new Uint8Array(16).fill(255, 0, keyBytes - 4)),
      table: kernel.allocate(this.#maxBuckets * BUCKET_ENTRIES * this.#entryBytes),
      history: method.ignoresHistory ? 0 : kernel.allocate(4 * SIGNATURES),
      tabled: options.tabled ? kernel.upload(tabled) : 0,
      lanes,
      busy: kernel.allocate(BUSY_BYTES),
      bucketMask: Math.min(this.#maxBuckets, bucketsIn(FIRST_TABLE_BYTES)) - 1,
      used: 0,
      isShared: 0,
      result: PENDING,
    });
  }

  static async open<P>(
    game: Compilable<P>,
    options: CompiledSearchOptions<P>,
    method = methodFor(game.rules),
  ): Promise<CompiledSearch<P>> {
    const { program, keys } = compile(game.rules, method);
    const module = await WebAssembly.compile(program.writer.bytes(sharesMemory(options.threads)));
    const threads = { ...options.threads, count: Math.min(options.threads.count, MAX_THREADS) };
    return new CompiledSearch(
      await Kernel.open(binaries, threads, module),
      game,
      method,
      program,
      keys,
      module,
      options,
    );
  }

  #words(address: number, length = 16): Int32Array {
    return new Int32Array(this.#kernel.buffer, address >>> 0, length);
  }

  #stateAt(address: number): Uint32Array {
    return new Uint32Array(this.#kernel.buffer, address >>> 0, this.#program.stateBytes / 4);
  }

  get #activeLanes(): readonly number[] {
    return this.#words(this.#search)[SEARCH.isShared] ? this.#lanes : this.#lanes.slice(0, 1);
  }

  #begin(lanes: readonly number[]): void {
    for (const lane of lanes) this.#kernel.exports.begin(this.#search, lane, this.#root, this.#beta);
  }

  /** Whether the method is right for a position. It is for all that play can reach. */
  accepts(position: P): boolean {
    return this.#method.accepts?.(this.#game.translate(position)) ?? true;
  }

  ask(position: P, beta: number): void {
    writeState(this.#program, this.#game.translate(position), this.#stateAt(this.#state));
    this.#describe(this.#root);
    this.#beta = toKernel(beta);
    this.#begin(this.#activeLanes);
  }

  /** A small table is quick to reach and costs no memory, so it doubles only as it fills. */
  #makeRoom(entries: number): void {
    const search = this.#words(this.#search);
    for (
      let buckets;
      (buckets = search[SEARCH.bucketMask] + 1) < this.#maxBuckets &&
      2 * ((search[SEARCH.used] >>> 0) + entries) > buckets * BUCKET_ENTRIES;
    )
      this.#kernel.exports.growTable(this.#search, this.#spareKey);
  }

  async advance(nodes: number): Promise<number | undefined> {
    const search = this.#words(this.#search);
    if (this.#lanes.length > 1 && this.nodes > NODES_WORTH_THREADS && !search[SEARCH.isShared]) {
      this.#kernel.pool.startWorkers();
      search[SEARCH.isShared] = 1;
      this.#begin(this.#lanes.slice(1));
    }
    this.#makeRoom(0);
    const lanes = this.#activeLanes.map((lane) => this.#words(lane));
    const count = (): number => lanes.reduce((sum, lane) => sum + lane[LANE.nodes], 0);
    for (let left = nodes; left > 0 && search[SEARCH.result] === PENDING;) {
      const before = count();
      try {
        this.#kernel.pool.run('advance', 0, lanes.length, this.#search, left);
      } catch (error) {
        throw explained(error);
      }
      const spent = (count() - before) >>> 0;
      this.nodes += spent;
      left -= Math.max(1, Math.ceil(spent / lanes.length));
      for (const lane of lanes.filter((one) => one[LANE.asked] !== 0)) {
        const position = this.#game.restore!(readState(this.#program, this.#stateAt(lane[LANE.asked])));
        lane[LANE.answer] = toKernel(scoreOf(await this.#tabled!.value(position)));
        left -= NODES_PER_LOOKUP;
      }
    }
    return search[SEARCH.result] === PENDING ? undefined : fromKernel(search[SEARCH.result]);
  }

  save(): Uint8Array {
    const kernel = this.#kernel;
    const [counts, list] = [
      kernel.upload(new Uint32Array(64)),
      kernel.allocate(SAVED_ENTRIES * this.#entryBytes),
    ];
    kernel.exports.listEntries(this.#search, counts, 64, list, 0);
    const byWork = this.#words(counts, 64);
    let [work, entries] = [64, 0];
    while (work > LEAST_SAVED_WORK && (entries += byWork[work - 1]) <= SAVED_ENTRIES) work--;
    const count = kernel.exports.listEntries(this.#search, counts, work, list, SAVED_ENTRIES);
    kernel.release(counts);
    return new Uint8Array(kernel.buffer, list, count * this.#entryBytes).slice();
  }

  restore(saved: Uint8Array): void {
    this.#makeRoom(saved.length / this.#entryBytes);
    const list = this.#kernel.upload(saved);
    this.#kernel.exports.addEntries(this.#search, list, list + saved.length, this.#spareKey);
    this.#kernel.release(list);
  }

  close(): void {
    this.#kernel.pool.close();
  }
}
