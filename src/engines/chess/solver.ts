import type { Tier, TierValues } from '../../core/space.ts';
import { BLACK, WHITE } from '../../games/chess/men.ts';
import { CELL_SIZE, type ChessTier } from '../../games/chess/space.ts';
import { binaries } from '../../generated/chess-kernel.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import type { Solver, Task } from '../engine.ts';
import { batchesOf } from './batches.ts';
import { DECIDED, MAX_PLIES, paletteUpTo, uploadGeometry, type ChessKernel } from './layout.ts';
import { addLongestMates } from './longest-mates.ts';
import { uploadNodes } from './node-lists.ts';
import { SolvedNodes } from './solved-nodes.ts';

const SIDES = [WHITE, BLACK];
const CELLS_PER_PART = 16;
const MAX_PARTS = 256;
/** Solving this many positions takes longer than starting a thread. */
const POSITIONS_WORTH_THREADS = 2 ** 24;
/** For progress: a batch is reckoned half done at this ply. */
const TYPICAL_PLIES = 25;

/** A `Batch` in the kernel's memory. */
interface Batch {
  readonly address: number;
  readonly cells: readonly number[];
  readonly parts: number;
  readonly symbols: number;
}

class ChessSolver implements Solver {
  readonly #kernel: ChessKernel;
  readonly #geometry: number;
  #positions = 0;

  constructor(kernel: ChessKernel) {
    this.#kernel = kernel;
    this.#geometry = uploadGeometry(kernel);
  }

  async solve<P>(task: Task<P>): Promise<TierValues | undefined> {
    const tier = task.tier as Tier as ChessTier;
    const dependencies = new Map<Tier, TierValues>(
      task.tier.dependencies().map((one) => [one, task.valuesOf(one)]),
    );
    if ([...dependencies.values()].some(({ palette }) => palette.length > DECIDED + MAX_PLIES))
      return undefined;
    if ((this.#positions += tier.size) >= POSITIONS_WORTH_THREADS) this.#kernel.pool.startWorkers();
    const symbols = new Uint8Array(tier.size);
    let [deepest, cellsDone] = [0, 0];
    const valuesOf = (other: Tier): TierValues =>
      dependencies.get(other) ?? { palette: paletteUpTo(deepest), symbols };
    for (const cells of batchesOf(tier)) {
      const batch = this.#upload(tier, cells, valuesOf);
      const report = (share: number): Promise<void> =>
        task.tick((cellsDone + share * cells.length) / tier.placements.codes.length);
      deepest = Math.max(deepest, await this.#propagate(batch, report));
      this.#download(tier, batch, symbols);
      cellsDone += cells.length;
    }
    return deepest < MAX_PLIES ? valuesOf(tier) : addLongestMates(tier, symbols, deepest, valuesOf);
  }

  close(): void {
    this.#kernel.pool.close();
  }

  #upload(tier: ChessTier, cells: readonly number[], valuesOf: (tier: Tier) => TierValues): Batch {
    const kernel = this.#kernel;
    // The geometry's four addresses, which fill less than a cache line, are the last thing that stays.
    kernel.release(this.#geometry + 64);
    const parts = Math.min(MAX_PARTS, Math.ceil(cells.length / CELLS_PER_PART));
    const perNode = (bytes: number): number => kernel.allocate(2 * cells.length * bytes);
    const scratches = kernel.allocate(parts * kernel.exports.scratchBytes());
    const sets = [perNode(CELL_SIZE / 8), perNode(CELL_SIZE / 8), perNode(CELL_SIZE / 8)];
    const [symbols, dues, changes] = [perNode(CELL_SIZE), perNode(64), perNode(2)];
    const nodes = uploadNodes(kernel, tier, cells, new SolvedNodes(kernel, valuesOf));
    const fields = [this.#geometry, cells.length, parts, scratches, nodes, ...sets, symbols, dues, changes];
    return { address: kernel.upload(Uint32Array.from(fields)), cells, parts, symbols };
  }

  /** Decides a batch ply by ply, and returns its longest distance. */
  async #propagate({ address, parts }: Batch, report: (share: number) => Promise<void>): Promise<number> {
    for (const side of SIDES) this.#kernel.pool.run('prepare', 0, parts, address, side);
    let deepest = 0;
    let isBusy = [true, true];
    for (let ply = 0; ply <= MAX_PLIES && isBusy.includes(true); ply++) {
      await report(ply / (ply + TYPICAL_PLIES));
      const counts = SIDES.map((side) =>
        isBusy[side] ? this.#kernel.pool.run('advance', 0, parts, address, side, ply) : 0,
      );
      const [changed, waiting] = [counts.map((count) => count & 0xffff), counts.map((count) => count >>> 16)];
      if (changed[WHITE] + changed[BLACK] > 0) deepest = ply;
      isBusy = SIDES.map((side) => changed[1 - side] > 0 || waiting[side] > 0);
    }
    return deepest;
  }

  #download(tier: ChessTier, { cells, symbols }: Batch, into: Uint8Array): void {
    const memory = this.#kernel.buffer;
    for (const side of SIDES) {
      cells.forEach((cell, place) => {
        const node = new Uint8Array(memory, symbols + (side * cells.length + place) * CELL_SIZE, CELL_SIZE);
        into.set(node, tier.firstIndexOf(side, cell));
      });
    }
  }
}

export async function openSolver(threads: Threads): Promise<Solver> {
  return new ChessSolver(await Kernel.open(binaries, threads));
}
