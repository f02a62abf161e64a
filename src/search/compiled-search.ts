// Search with the compiled rules: the kernel, its memory, and the way between a game's positions and its states.
import { Compilation } from '../compile/compilation.ts';
import { explained } from '../compile/move-generator.ts';
import { StateCodec } from '../compile/states.ts';
import { watchIndex } from '../program/facts/watch.ts';
import type { Program } from '../program/program.ts';
import type { GameProgram, KnownProgram } from '../program/source.ts';
import { proofsFormat } from '../spaces/keys/definition.ts';
import { narrowed, utilityOf, widened } from '../core/ordering.ts';
import type { Value } from '../core/value.ts';
import { KeyWriter } from '../compile/keys.ts';
import { binaries } from '../generated/search-kernel.ts';
import {
  BUCKET_ENTRIES,
  BUSY_MASK,
  Move,
  MATERIAL_BITS,
  PENDING,
  STACK_STRUCT_BYTES,
  Search,
  ThreadStack,
  WIN as KERNEL_WIN,
  type Exports,
} from '../generated/search-layout.ts';
import { MAX_TURNS } from '../program/limits.ts';
import { Kernel } from '../wasm/kernel.ts';
import { Struct } from '../wasm/struct.ts';
import { sharesMemory, type Threads } from '../wasm/thread-pool.ts';
import type { BoundSearcher } from './bounds.ts';
import { byChains } from './code/chains.ts';
import { NodeWriter, SIGNATURES, keyWords, moveBytes, writeKey, type Method } from './code/node.ts';
import { byPatterns } from './code/patterns.ts';
import { byShapes } from './code/shapes.ts';
import { byTraits } from './code/traits.ts';
import { BY_TURNS } from './code/turns.ts';

type SearchKernel = Kernel<Exports>;

/** For each thread. Pages that the search never reaches take no memory. */
const STACK_BYTES = 2 ** 26;
/** The stacks of more threads would crowd the table out of the kernel's memory. */
const MAX_THREADS = 16;
const [FIRST_TABLE_BYTES, MAX_TABLE_BYTES] = [2 ** 20, 3 * 2 ** 30];
const NODES_WORTH_THREADS = 300_000;
/** A lookup in a table takes about as long as so many nodes. */
const NODES_PER_LOOKUP = 50;
const MAX_SAVED_ENTRIES = 2 ** 18;
/** An entry is saved only if it took about 2 to this power of nodes, or more. */
const LEAST_SAVED_WORK = 8;

/** The positions at which the search stops to ask, and their values. */
export interface Tabled<P> {
  /** On the board. */
  readonly mostPieces: number;
  /** Once it has been undefined, no position with the same material is asked about. */
  value(position: P): Promise<Value | undefined>;
}

export interface CompiledSearchOptions<P> {
  readonly bytes: number;
  readonly threads: Threads;
  readonly tabled?: Tabled<P>;
}

export function methodFor(program: Program): Method {
  const method = byPatterns(program) ?? byChains(program) ?? byShapes(program) ?? byTraits(program);
  return method && (method.accepts?.(program.start) ?? true) ? method : BY_TURNS;
}

function compile({ program, facts }: KnownProgram, method: Method): { unit: Compilation; keys: KeyWriter } {
  const unit = new Compilation(program, facts.index());
  // A zone is not turned with its position, so where there are zones no two positions share a key.
  const keys = new KeyWriter(
    unit,
    unit.index.colourSwap !== undefined && method.symmetricPlies === Infinity,
    {
      more: method.field,
    },
  );
  unit.writer.export('branch', 2, (body, address, frame) =>
    unit.forEachSide(body, address, (side) => {
      method.write(new NodeWriter(unit, keys, method, body, side, address, frame));
      body.return(0);
    }),
  );
  unit.writer.export('describe', 1, (body, move) => {
    const address = body.keep(move.load('i32', 4 * Move.words.state));
    unit.forEachSide(body, address, (side) => {
      const state = unit.load(body, address);
      const key =
        method.keys?.of(unit, body, state) ??
        keys[method.symmetricPlies > 0 ? 'least' : 'own'](body, side, state);
      writeKey(body, move, moveBytes(keys, method), key);
      body.return(0);
    });
  });
  return { unit, keys };
}

export class CompiledSearch<P> implements BoundSearcher<P> {
  readonly maxPlies = KERNEL_WIN - 8;
  readonly format: string;
  nodes = 0;
  readonly #kernel: SearchKernel;
  readonly #game: GameProgram<P>;
  readonly #method: Method;
  readonly #unit: Compilation;
  readonly #codec: StateCodec;
  readonly #describe: (move: number) => void;
  readonly #tabled: Tabled<P> | undefined;
  readonly #entryBytes: number;
  readonly #maxBuckets: number;
  readonly #search: Struct<typeof Search>;
  readonly #stacks: readonly Struct<typeof ThreadStack>[];
  // Addresses.
  readonly #root: number;
  readonly #state: number;
  readonly #spareKey: number;
  #beta = 0;

  private constructor(
    kernel: SearchKernel,
    game: GameProgram<P>,
    method: Method,
    unit: Compilation,
    keys: KeyWriter,
    module: WebAssembly.Module,
    options: CompiledSearchOptions<P>,
  ) {
    [this.#kernel, this.#game, this.#method, this.#unit, this.#tabled] = [
      kernel,
      game,
      method,
      unit,
      options.tabled,
    ];
    this.#codec = new StateCodec(unit);
    unit.tables.upload(kernel);
    this.#describe = new WebAssembly.Instance(module, { env: { memory: kernel.memory } }).exports
      .describe as () => void;
    const keyBytes = 8 * keyWords(keys, method);
    this.#entryBytes = keyBytes + (method.hasZones ? 8 : 0);
    this.format =
      proofsFormat(game, unit, keys, this.#entryBytes) + (method.keys ? `\n${method.keys.format}` : '');
    [this.#root, this.#state, this.#spareKey] = [
      moveBytes(keys, method),
      unit.stateBytes,
      moveBytes(keys, method),
    ].map((bytes) => kernel.allocate(bytes));
    new Struct(kernel.memory, Move, this.#root).set({ state: this.#state });
    const stacks = kernel.allocate(STACK_STRUCT_BYTES * kernel.pool.size);
    this.#stacks = Array.from({ length: kernel.pool.size }, (_, thread) => {
      const stack = new Struct(kernel.memory, ThreadStack, stacks + STACK_STRUCT_BYTES * thread);
      const base = kernel.allocate(STACK_BYTES);
      // A list of moves is tested against the limit only once it has begun, so it needs room beyond the limit.
      stack.set({ top: base, base, limit: base + STACK_BYTES - MAX_TURNS * 16 });
      return stack;
    });
    const bucketsIn = (bytes: number): number =>
      2 ** Math.max(0, Math.floor(Math.log2(bytes / BUCKET_ENTRIES / this.#entryBytes)));
    this.#maxBuckets = bucketsIn(Math.min(options.bytes, MAX_TABLE_BYTES - STACK_BYTES * kernel.pool.size));
    const search = kernel.uploadStruct(Search, {
      stateBytes: unit.stateBytes,
      moveBytes: moveBytes(keys, method),
      keyBytes,
      entryBytes: this.#entryBytes,
      keyMask: kernel.upload(new Uint8Array(16).fill(255, 0, keyBytes - 4)),
      table: kernel.allocate(this.#maxBuckets * BUCKET_ENTRIES * this.#entryBytes),
      history: method.ignoresHistory ? 0 : kernel.allocate(4 * SIGNATURES),
      tabled: options.tabled ? kernel.upload(new Uint8Array(2 ** MATERIAL_BITS).fill(1)) : 0,
      tabledPieces: options.tabled?.mostPieces ?? 0,
      setBytes: 8 * unit.board.words,
      pieceBytes: 8 * unit.board.words * unit.program.types.length,
      stacks,
      busy: kernel.allocate(4 * (BUSY_MASK + 1)),
      bucketMask: Math.min(this.#maxBuckets, bucketsIn(FIRST_TABLE_BYTES)) - 1,
      used: 0,
      isShared: 0,
      result: PENDING,
    });
    this.#search = new Struct(kernel.memory, Search, search);
  }

  static async open<P>(
    game: GameProgram<P>,
    options: CompiledSearchOptions<P>,
    method = methodFor(game.program),
  ): Promise<CompiledSearch<P>> {
    watchIndex(game);
    const { unit, keys } = compile(game, method);
    const module = await WebAssembly.compile(unit.writer.bytes(sharesMemory(options.threads)));
    const threads = { ...options.threads, count: Math.min(options.threads.count, MAX_THREADS) };
    return new CompiledSearch(
      await Kernel.open(binaries, threads, module),
      game,
      method,
      unit,
      keys,
      module,
      options,
    );
  }

  #stateAt(address: number): Uint32Array {
    return new Uint32Array(this.#kernel.buffer, address >>> 0, this.#unit.stateBytes / 4);
  }

  get #activeStacks(): readonly Struct<typeof ThreadStack>[] {
    return this.#search.get('isShared') ? this.#stacks : this.#stacks.slice(0, 1);
  }

  #begin(stacks: readonly Struct<typeof ThreadStack>[]): void {
    for (const { address } of stacks)
      this.#kernel.exports.begin(this.#search.address, address, this.#root, this.#beta);
  }

  /** Whether the method is right for a position. It is right for every position that play can reach from the start. */
  accepts(position: P): boolean {
    return this.#method.accepts?.(this.#game.translate(position)) ?? true;
  }

  ask(position: P, beta: number): void {
    this.#codec.write(this.#game.translate(position), this.#stateAt(this.#state));
    this.#describe(this.#root);
    this.#beta = narrowed(beta, KERNEL_WIN);
    this.#begin(this.#activeStacks);
  }

  /** A small table stays in the processor's cache and takes little memory, so it doubles only when it is half full. */
  #makeRoom(entries: number): void {
    const search = this.#search;
    for (;;) {
      const buckets = search.get('bucketMask') + 1;
      if (buckets >= this.#maxBuckets || 2 * (search.get('used') + entries) <= buckets * BUCKET_ENTRIES)
        return;
      this.#kernel.exports.growTable(search.address, this.#spareKey);
    }
  }

  /** Tells a thread the value of the position at which it has stopped. */
  async #answer(stack: Struct<typeof ThreadStack>): Promise<void> {
    const position = this.#game.restore(this.#codec.read(this.#stateAt(stack.get('asked'))));
    const value = await this.#tabled!.value(position);
    stack.set({ answer: value ? narrowed(utilityOf(value), KERNEL_WIN) : PENDING });
  }

  async advance(nodes: number): Promise<number | undefined> {
    const search = this.#search;
    if (this.#stacks.length > 1 && this.nodes > NODES_WORTH_THREADS && !search.get('isShared')) {
      this.#kernel.pool.startWorkers();
      search.set({ isShared: 1 });
      this.#begin(this.#stacks.slice(1));
    }
    this.#makeRoom(0);
    const stacks = this.#activeStacks;
    const count = (): number => stacks.reduce((sum, stack) => sum + stack.get('nodes'), 0);
    for (let left = nodes; left > 0 && search.get('result') === PENDING;) {
      const before = count();
      try {
        this.#kernel.pool.run('advance', 0, stacks.length, search.address, left);
      } catch (error) {
        throw explained(error);
      }
      // The kernel's counts wrap round at 32 bits.
      const spent = (count() - before) >>> 0;
      this.nodes += spent;
      left -= Math.max(1, Math.ceil(spent / stacks.length));
      for (const stack of stacks.filter((one) => one.get('asked') !== 0)) {
        await this.#answer(stack);
        left -= NODES_PER_LOOKUP;
      }
    }
    const result = search.get('result') | 0;
    return result === PENDING ? undefined : widened(result, KERNEL_WIN);
  }

  save(): Uint8Array {
    const kernel = this.#kernel;
    const [counts, list] = [
      kernel.upload(new Uint32Array(64)),
      kernel.allocate(MAX_SAVED_ENTRIES * this.#entryBytes),
    ];
    kernel.exports.listEntries(this.#search.address, counts, 64, list, 0);
    const byWork = new Uint32Array(kernel.buffer, counts, 64);
    let [work, entries] = [64, 0];
    while (work > LEAST_SAVED_WORK && (entries += byWork[work - 1]) <= MAX_SAVED_ENTRIES) work--;
    const count = kernel.exports.listEntries(this.#search.address, counts, work, list, MAX_SAVED_ENTRIES);
    kernel.release(counts);
    return new Uint8Array(kernel.buffer, list, count * this.#entryBytes).slice();
  }

  restore(saved: Uint8Array): void {
    this.#makeRoom(saved.length / this.#entryBytes);
    const list = this.#kernel.upload(saved);
    this.#kernel.exports.addEntries(this.#search.address, list, list + saved.length, this.#spareKey);
    this.#kernel.release(list);
  }

  close(): void {
    this.#kernel.pool.close();
  }
}
