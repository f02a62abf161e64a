// An ending with pawns, of which one batch at a time is worked on. A round has the batches of one advance, and a job some of
// those. A last round finds the greatest code. A finished batch leaves only these scratch files, which later ones read:
//
//     SIZE-BATCH.SIDE-PLACE.codes   the codes of a *piece*: some nodes from that place on, in bytes if the batch's all fit
//     SIZE-BATCH.done               the greatest of them. It is written last.
import { allocateSymbols, type Symbols, type TierReader } from '../../core/space.ts';
import { CELL_SIZE } from '../../games/chess/space.ts';
import type { ShardedTier } from '../engine.ts';
import { bytesOf, lostScratch, unlessDone } from '../shard-jobs.ts';
import type { CellBatch } from './batches.ts';
import { DECIDED } from './layout.ts';
import { PIECE_CELLS, PIECES_HELD } from './regions.ts';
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
  readonly #batches: readonly CellBatch[];
  readonly #dependencies: Sources;
  readonly #tick: (fraction: number) => Promise<void>;
  /** The first batch of each round, and then the number of all. */
  readonly #firsts: readonly number[];
  /** For each cell, its batch. */
  readonly #batchOf: Int32Array;
  /** For the first so many batches, the greatest code. */
  readonly #lastCodes: number[] = [];
  /** By name, the one that was read longest ago first. */
  readonly #pieces = new Map<string, Symbols>();

  constructor(
    work: TierWork,
    batches: readonly CellBatch[],
    dependencies: Sources,
    tick: (fraction: number) => Promise<void>,
  ) {
    [this.#work, this.#batches, this.#dependencies, this.#tick] = [work, batches, dependencies, tick];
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
    if (end === first) return shard === 0 ? this.#lastCodeBefore(first) : 0;
    const [from, to] = [shard, shard + 1].map(
      (job) => first + Math.ceil((job * (end - first)) / this.shards),
    );
    for (let number = from; number < to; number++)
      await unlessDone(
        () => this.#lastCodeOf(number),
        () => this.#solve(number, first),
      );
    return 0;
  }

  result(history: readonly number[]): TierReader {
    return this.#reader(history.at(-1)!, this.#batches.length);
  }

  #name(batch: number, rest: string): string {
    return `${this.#work.regionCells}-${batch}.${rest}`;
  }

  /** Undefined until the batch is done. */
  async #lastCodeOf(batch: number): Promise<number | undefined> {
    const code = new Uint32Array(1);
    return (await this.#work.scratch.read(this.#name(batch, 'done'), bytesOf(code))) ? code[0] : undefined;
  }

  async #lastCodeBefore(end: number): Promise<number> {
    while (this.#lastCodes.length < end) {
      const code = await this.#lastCodeOf(this.#lastCodes.length);
      if (code === undefined) throw lostScratch(this.#work.tier.name);
      this.#lastCodes.push(code);
    }
    return this.#lastCodes.reduce((a, b) => Math.max(a, b), DECIDED);
  }

  /** The batches before `finished` are done. Returns the greatest code. */
  async #solve(number: number, finished: number): Promise<number> {
    const work: BatchWork = { ...this.#work, number, cells: this.#batches[number].cells };
    const own = this.#reader(await this.#lastCodeBefore(finished), finished);
    const sources = new Map([...this.#dependencies, [work.tier, own]]);
    let lastCode = DECIDED;
    for (const winner of [0, 1]) {
      const tick = (share: number): Promise<void> =>
        this.#tick((number + (winner + share) / 2) / this.#batches.length);
      lastCode = Math.max(lastCode, await solveWinner(work, winner, () => Promise.resolve(sources), tick));
    }
    const lists = new FinishedLists(work);
    const piece = allocateSymbols(lastCode + 1, Math.min(PIECE_CELLS, work.regionCells) * CELL_SIZE);
    for (let region = 0; region < regionsIn(work); region++) {
      await this.#tick((number + 1) / this.#batches.length);
      for (const side of [0, 1]) {
        const codes = await lists.codesOf(side, region);
        for (let at = 0; at < codes.length; at += piece.length) {
          const [some, place] = [
            codes.subarray(at, at + piece.length),
            region * work.regionCells + at / CELL_SIZE,
          ];
          piece.set(some);
          await work.scratch.write(
            this.#name(number, `${side}-${place}.codes`),
            bytesOf(piece.subarray(0, some.length)),
          );
        }
      }
    }
    await work.scratch.write(this.#name(number, 'done'), bytesOf(Uint32Array.of(lastCode)));
    await lists.remove();
    return lastCode;
  }

  /** Takes that of the oldest piece, if enough are held. */
  #roomForPiece(): ArrayBuffer {
    if (this.#pieces.size < PIECES_HELD)
      return new ArrayBuffer(2 * Math.min(PIECE_CELLS, this.#work.regionCells) * CELL_SIZE);
    const [[name, { buffer }]] = this.#pieces;
    this.#pieces.delete(name);
    return buffer as ArrayBuffer;
  }

  /** The codes of a node of a finished batch. */
  async #node(side: number, cell: number): Promise<Symbols> {
    const { places, regionCells, scratch, tier } = this.#work;
    const [batch, place] = [this.#batchOf[cell], places[cell]];
    const first = place - ((place % regionCells) % PIECE_CELLS);
    const name = this.#name(batch, `${side}-${first}.codes`);
    let piece = this.#pieces.get(name);
    if (!piece) {
      const cells = Math.min(
        PIECE_CELLS,
        regionCells - (first % regionCells),
        this.#batches[batch].cells.length - first,
      );
      piece = new (this.#lastCodes[batch] > 255 ? Uint16Array : Uint8Array)(
        this.#roomForPiece(),
        0,
        cells * CELL_SIZE,
      );
      if (!(await scratch.read(name, bytesOf(piece)))) throw lostScratch(tier.name);
      this.#pieces.set(name, piece);
    }
    return piece.subarray((place - first) * CELL_SIZE, (place - first + 1) * CELL_SIZE);
  }

  /** Only for the indexes of the batches before `finished`. */
  #reader(lastCode: number, finished: number): TierReader {
    const { tier, schedule, places } = this.#work;
    const palette = schedule.paletteUpTo(lastCode);
    let symbols = allocateSymbols(palette.length, 0);
    const read = async (begin: number, end: number): Promise<Symbols> => {
      if (this.#lastCodes.length < finished) await this.#lastCodeBefore(finished);
      if (symbols.length < end - begin) symbols = allocateSymbols(palette.length, end - begin);
      for (let node = Math.floor(begin / CELL_SIZE); node * CELL_SIZE < end; node++) {
        const codes = await this.#node(Math.floor(node / places.length), node % places.length);
        const [first, from] = [node * CELL_SIZE, Math.max(begin, node * CELL_SIZE)];
        symbols.set(codes.subarray(from - first, end - first), from - begin);
      }
      return symbols.subarray(0, end - begin);
    };
    return { palette, size: tier.size, read };
  }
}
