// Solves an ending with pawns one batch at a time. A round has the batches whose pawns have advanced equally far, and a job some
// of those. A last round finds the greatest symbol. A finished batch has its greatest symbol in the ledger, and leaves these files
// for later batches to read:
//
//     SIZE-BATCH.SIDE-PLACE.symbols   a block of nodes from that place on, in bytes if all the symbols of the batch fit in one
import { allocateSymbols, type Symbols, type TierReader } from '../../core/space.ts';
import type { ShardedTier } from '../engine.ts';
import { readerOfBlocks } from '../range-reader.ts';
import type { CellBatch } from './batches.ts';
import { DECIDED } from './layout.ts';
import { BLOCK_CELLS, BLOCKS_HELD } from './estimates.ts';
import {
  FinishedLists,
  regionsIn,
  solveWinner,
  type BatchWork,
  type Sources,
  type TierWork,
} from './winner-job.ts';

const MAX_JOBS = 64;

export class PawnShards implements ShardedTier {
  readonly shards: number;
  readonly #work: TierWork;
  readonly #cellSize: number;
  readonly #batches: readonly CellBatch[];
  readonly #dependencies: Sources;
  readonly #tick: (fraction: number) => Promise<void>;
  /** The first batch of each round, and then the number of all. */
  readonly #firsts: readonly number[];
  /** For each cell, its batch. */
  readonly #batchOf: Int32Array;
  /** The greatest symbol of each finished batch, as far as this process has read them from the ledger. */
  readonly #lastSymbols: number[] = [];
  /** The blocks in memory by name, from the oldest to the newest. */
  readonly #blocks = new Map<string, Symbols>();

  constructor(
    work: TierWork,
    batches: readonly CellBatch[],
    dependencies: Sources,
    tick: (fraction: number) => Promise<void>,
  ) {
    this.#work = work;
    this.#cellSize = work.tier.cellSize;
    this.#batches = batches;
    this.#dependencies = dependencies;
    this.#tick = tick;
    const firsts = [...batches.keys()].filter(
      (at) => at === 0 || batches[at].advance < batches[at - 1].advance,
    );
    this.#firsts = [...firsts, batches.length];
    this.shards = Math.min(
      MAX_JOBS,
      Math.max(...firsts.map((first, round) => this.#firsts[round + 1] - first)),
    );
    this.#batchOf = new Int32Array(work.places.length);
    batches.forEach(({ cells }, number) => cells.forEach((cell) => (this.#batchOf[cell] = number)));
  }

  isOver(history: readonly number[]): boolean {
    return history.length === this.#firsts.length;
  }

  async work(shard: number, history: readonly number[]): Promise<number> {
    const [first, end = first] = this.#firsts.slice(history.length);
    if (end === first) return shard === 0 ? this.#lastSymbolBefore(first) : 0;
    const [from, to] = [shard, shard + 1].map(
      (job) => first + Math.ceil((job * (end - first)) / this.shards),
    );
    for (let number = from; number < to; number++) {
      const work: BatchWork = { ...this.#work, number, cells: this.#batches[number].cells };
      await work.ledger.once(
        `${number}`,
        1,
        async () => [await this.#solve(work, first)],
        () => new FinishedLists(work).remove(),
      );
    }
    return 0;
  }

  result(history: readonly number[]): TierReader {
    return this.#reader(history.at(-1)!, this.#batches.length);
  }

  async #lastSymbolBefore(end: number): Promise<number> {
    while (this.#lastSymbols.length < end) {
      const [symbol] = await this.#work.ledger.entryOf(`${this.#lastSymbols.length}`, 1);
      this.#lastSymbols.push(symbol);
    }
    return this.#lastSymbols.reduce((a, b) => Math.max(a, b), DECIDED);
  }

  /** The batches before `finished` are done. Returns the greatest symbol. */
  async #solve(work: BatchWork, finished: number): Promise<number> {
    const { number } = work;
    const own = this.#reader(await this.#lastSymbolBefore(finished), finished);
    const sources = new Map([...this.#dependencies, [work.tier, own]]);
    let lastSymbol = DECIDED;
    for (const winner of [0, 1]) {
      const tick = (share: number): Promise<void> =>
        this.#tick((number + (winner + share) / 2) / this.#batches.length);
      lastSymbol = Math.max(
        lastSymbol,
        await solveWinner(work, winner, () => Promise.resolve(sources), tick),
      );
    }
    const lists = new FinishedLists(work);
    const block = allocateSymbols(lastSymbol + 1, Math.min(BLOCK_CELLS, work.regionCells) * this.#cellSize);
    for (let region = 0; region < regionsIn(work); region++) {
      await this.#tick((number + 1) / this.#batches.length);
      for (const side of [0, 1]) {
        const symbols = await lists.symbolsOf(side, region);
        for (let at = 0; at < symbols.length; at += block.length) {
          const some = symbols.subarray(at, at + block.length);
          const place = region * work.regionCells + at / this.#cellSize;
          block.set(some);
          await work.ledger.write(`${number}.${side}-${place}.symbols`, block.subarray(0, some.length));
        }
      }
    }
    return lastSymbol;
  }

  /** Memory for one more block. Once enough are held, the oldest is dropped and its memory reused. */
  #roomForBlock(): ArrayBuffer {
    if (this.#blocks.size < BLOCKS_HELD)
      return new ArrayBuffer(2 * Math.min(BLOCK_CELLS, this.#work.regionCells) * this.#cellSize);
    const [[name, { buffer }]] = this.#blocks;
    this.#blocks.delete(name);
    return buffer as ArrayBuffer;
  }

  /** The symbols of a node of a finished batch. */
  async #node(side: number, cell: number): Promise<Symbols> {
    const { places, regionCells, ledger } = this.#work;
    const batch = this.#batchOf[cell];
    const place = places[cell];
    const first = place - ((place % regionCells) % BLOCK_CELLS);
    const name = `${batch}.${side}-${first}.symbols`;
    let block = this.#blocks.get(name);
    if (!block) {
      const cells = Math.min(
        BLOCK_CELLS,
        regionCells - (first % regionCells),
        this.#batches[batch].cells.length - first,
      );
      block = new (this.#lastSymbols[batch] > 255 ? Uint16Array : Uint8Array)(
        this.#roomForBlock(),
        0,
        cells * this.#cellSize,
      );
      await ledger.read(name, block);
      this.#blocks.set(name, block);
    }
    return block.subarray((place - first) * this.#cellSize, (place - first + 1) * this.#cellSize);
  }

  /** A reader of the tier, which must be asked only for indexes in the batches before `finished`. */
  #reader(lastSymbol: number, finished: number): TierReader {
    const { tier, schedule, places } = this.#work;
    return readerOfBlocks({ palette: schedule.paletteUpTo(lastSymbol), size: tier.size }, async (index) => {
      if (this.#lastSymbols.length < finished) await this.#lastSymbolBefore(finished);
      const node = Math.floor(index / this.#cellSize);
      const symbols = await this.#node(Math.floor(node / places.length), node % places.length);
      return { first: node * this.#cellSize, symbols };
    });
  }
}
