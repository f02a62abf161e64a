// Solves a batch without holding its symbols. White's wins do not depend on Black's, so each colour's are a job of their own, which
// needs three bits for each pair of positions: the winner's not yet won, and the loser's losable and newly lost. Everything else
// is in scratch files, whose names begin with the size of a region, the batch and the winner:
//
//     ….REGION.legal                 the sets of legal positions with the winner to move
//     ….REGION.exits-SIDE-DUE        a list of the exits that wait for one round
//     ….REGION.round-ROUND           a list of what a round decided
//     ….index                        the region, round and length of each of those lists
import type { TierReader } from '../../core/space.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';
import { Batch, CELLS_PER_CHUNK, Node, Region } from '../../generated/kings-layout.ts';
import { Struct } from '../../wasm/struct.ts';
import type { Ledger } from '../ledger.ts';
import { listBytesOf } from './estimates.ts';
import { gatesOf } from './gates.ts';
import { resetKernel, type KingsKernel } from './geometry.ts';
import { DECIDED, scratchBytesOf, uploadBatch } from './layout.ts';
import { listNodes, uploadLists, type NodeLists } from './node-lists.ts';
import { bandsOf, followSchedule, type Band, type RoundSchedule } from './rounds.ts';
import { SolvedNodes } from './solved-nodes.ts';

/** For progress: preparing takes this share of a job, and the rest is reckoned half done at this round. */
const PREPARING_SHARE = 0.2;
const TYPICAL_ROUNDS = 200;

/** What the jobs of a tier share. */
export interface TierWork {
  readonly kernel: KingsKernel;
  readonly tier: KingsTier;
  readonly schedule: RoundSchedule;
  readonly ledger: Ledger;
  readonly regionCells: number;
  /** For each cell, its place in its batch. */
  readonly places: Int32Array;
}

/** What the two jobs of a batch share. */
export interface BatchWork extends TierWork {
  readonly number: number;
  readonly cells: readonly number[];
}

/** The values of the tiers into which exits lead. */
export type Sources = ReadonlyMap<KingsTier, TierReader>;

/** A job's entry in the ledger has the length of its index, and its greatest symbol. */
const ENTRY_LENGTH = 2;

/** The files of one winner's job. */
class JobFiles {
  readonly job: string;
  readonly #ledger: Ledger;

  constructor({ ledger, number }: BatchWork, winner: number) {
    this.job = `${number}-${winner}`;
    this.#ledger = ledger;
  }

  write(name: string, contents: ArrayBufferView): Promise<void> {
    return this.#ledger.write(`${this.job}.${name}`, contents);
  }

  read<Contents extends ArrayBufferView>(name: string, into: Contents): Promise<Contents> {
    return this.#ledger.read(`${this.job}.${name}`, into);
  }

  remove(name: string): Promise<void> {
    return this.#ledger.remove(`${this.job}.${name}`);
  }

  async index(): Promise<Uint32Array> {
    const [length] = await this.#ledger.entryOf(this.job, ENTRY_LENGTH);
    return this.read('index', new Uint32Array(length));
  }
}

function bytesAt({ buffer }: KingsKernel, address: number, length: number): Uint8Array {
  return new Uint8Array(buffer, address, length);
}

function cellsIn({ cells, regionCells }: BatchWork, region: number): number {
  return Math.min(regionCells, cells.length - region * regionCells);
}

export function regionsIn({ cells, regionCells }: BatchWork): number {
  return Math.ceil(cells.length / regionCells);
}

/** Finds one colour's wins, and the other's losses. */
class WinnerJob {
  readonly #work: BatchWork;
  readonly #winner: number;
  readonly #files: JobFiles;
  readonly #geometry: number;
  readonly #batch: number;
  readonly #nodes: number;
  /** The winner's half of these sets is `notWon`, and the loser's `losable`. */
  readonly #open: number;
  /** The memory of the kernel's `Region`. */
  readonly #region: { dueExits: number; lists: number; listBytes: number; lengths: number };
  /** For each side, from the round for which some exits wait, as `dueAt` calls it, to the length of their list in each region. */
  readonly #exits = [0, 1].map(() => new Map<number, number[]>());

  constructor(work: BatchWork, winner: number) {
    this.#work = work;
    this.#winner = winner;
    this.#files = new JobFiles(work, winner);
    const { kernel, tier, schedule } = work;
    const [setBytes, scratchBytes, listBytes] = [tier.cellSize / 8, scratchBytesOf(tier), listBytesOf(tier)];
    const cells = work.cells.length;
    const zeros = (bytes: number): number => {
      const address = kernel.allocate(bytes);
      bytesAt(kernel, address, bytes).fill(0);
      return address;
    };
    const geometry = (this.#geometry = resetKernel(kernel, tier.endings));
    const chunks = Math.ceil(work.regionCells / CELLS_PER_CHUNK);
    const scratches = kernel.allocate(chunks * scratchBytes);
    const nodes = (this.#nodes = kernel.allocate(2 * cells * Node.bytes));
    const open = (this.#open = kernel.allocate(2 * cells * setBytes));
    // Only the loser's half of these sets is allocated, so the address is set back to where the whole would begin.
    const losses = (): number => kernel.allocate(cells * setBytes) - (1 - winner) * cells * setBytes;
    this.#batch = kernel.uploadStruct(Batch, {
      geometry,
      gates: 0,
      cells,
      chunks,
      scratches,
      scratchBytes,
      nodes,
      notWon: open,
      losable: open,
      evenLosses: losses(),
      oddLosses: schedule.hasOddLosses ? losses() : 0,
      symbols: 0,
      dues: 0,
      changes: zeros(2 * cells * 4),
    });
    this.#region = {
      dueExits: zeros(work.regionCells * setBytes),
      lists: kernel.allocate(work.regionCells * listBytes),
      listBytes,
      lengths: kernel.allocate(4 * chunks),
    };
  }

  async prepare(sources: Sources, tick: (fraction: number) => Promise<void>): Promise<void> {
    const distances = [...sources.values()].flatMap(({ palette }) =>
      palette.map((value) => value?.plies ?? 0),
    );
    const bands = bandsOf(
      this.#work.schedule,
      distances.reduce((a, b) => Math.max(a, b), 0),
    );
    for (let region = 0, regions = regionsIn(this.#work); region < regions; region++) {
      await tick(region / regions);
      await this.#prepareRegion(region, sources, bands);
    }
    const { kernel, tier } = this.#work;
    new Struct(kernel.memory, Batch, this.#batch).set({ gates: kernel.upload(gatesOf(tier.rules).bytes) });
  }

  /** Finds a region's legal positions and exits as for any batch, and keeps what the rounds need. */
  async #prepareRegion(region: number, sources: Sources, bands: readonly Band[]): Promise<void> {
    const { kernel, tier, cells, places } = this.#work;
    const setBytes = tier.cellSize / 8;
    const first = region * this.#work.regionCells;
    const count = cellsIn(this.#work, region);
    const mark = kernel.allocate(0);
    const own = cells.slice(first, first + count);
    const solved = new SolvedNodes(kernel, this.#geometry);
    const lists = listNodes(tier, own, places, solved);
    const batch = uploadBatch(kernel, this.#geometry, tier, own, uploadLists(kernel, lists), false);
    for (const band of bands) {
      await solved.load((other) => sources.get(other)!, band.exitByteOf);
      for (const side of [0, 1]) {
        kernel.pool.run('prepare', 0, batch.chunks, batch.address, side);
        await this.#saveExits(region, batch.address, side, band);
      }
    }
    for (const side of [0, 1]) {
      const isWinner = side === this.#winner;
      const from = (isWinner ? batch.notWon : batch.losable) + side * count * setBytes;
      const sets = bytesAt(kernel, from, count * setBytes);
      bytesAt(kernel, this.#open + (side * cells.length + first) * setBytes, sets.length).set(sets);
      if (isWinner) await this.#files.write(`${region}.legal`, sets);
    }
    kernel.release(mark);
    this.#keepLinks(first, count, lists);
  }

  async #saveExits(region: number, batch: number, side: number, band: Band): Promise<void> {
    const { kernel } = this.#work;
    const cursors = kernel.allocate(2 * 4 * 256);
    const words = new Uint32Array(kernel.buffer, cursors, 2 * 256).fill(0);
    const parity = Number(side === this.#winner);
    kernel.exports.listExits(batch, side, parity, cursors, 0);
    const lengths = words.slice(0, 256);
    // A list has a word for each node that it touches, so together they can outgrow the region's room.
    const starts = Array.from(lengths, (length) => kernel.allocate(length));
    new Uint32Array(kernel.buffer, cursors, 2 * 256).fill(0).set(starts);
    kernel.exports.listExits(batch, side, parity, cursors, 1);
    for (const [symbol, length] of lengths.entries()) {
      const due = band.dueOf(symbol);
      if (length === 0 || due === 0) continue;
      await this.#files.write(`${region}.exits-${side}-${due}`, bytesAt(kernel, starts[symbol], length));
      if (!this.#exits[side].has(due)) this.#exits[side].set(due, []);
      this.#exits[side].get(due)![region] = length;
    }
    kernel.release(cursors);
  }

  #keepLinks(first: number, count: number, lists: NodeLists): void {
    const { kernel, cells } = this.#work;
    const nodes = new Uint8Array(uploadLists(kernel, lists, ['links']).buffer);
    const bytes = count * Node.bytes;
    for (const side of [0, 1])
      bytesAt(kernel, this.#nodes + (side * cells.length + first) * Node.bytes, bytes).set(
        nodes.subarray(side * bytes, (side + 1) * bytes),
      );
  }

  /** Returns the length of the list of what is decided. */
  async #advance(region: number, round: number, side: number): Promise<number> {
    const { kernel, schedule } = this.#work;
    const { lists, listBytes, lengths } = this.#region;
    const cells = cellsIn(this.#work, region);
    const struct = kernel.uploadStruct(Region, {
      firstCell: region * this.#work.regionCells,
      cells,
      ...this.#region,
    });
    const due = schedule.dueAt(round);
    const arriving = this.#exits[side].get(due)?.[region];
    if (arriving) {
      await this.#files.read(`${region}.exits-${side}-${due}`, bytesAt(kernel, lists, arriving));
      kernel.exports.receiveExits(this.#batch, struct, side, lists, arriving);
    }
    const chunkLengths = new Uint32Array(kernel.buffer, lengths, Math.ceil(cells / CELLS_PER_CHUNK)).fill(0);
    kernel.pool.run('advanceRegion', 0, chunkLengths.length, this.#batch, struct, side, round);
    kernel.release(struct);
    const list = bytesAt(kernel, lists, cells * listBytes);
    let length = 0;
    chunkLengths.forEach((bytes, chunk) => {
      const begin = chunk * CELLS_PER_CHUNK * listBytes;
      list.copyWithin(length, begin, begin + bytes);
      length += bytes;
    });
    if (length > 0) await this.#files.write(`${region}.round-${round}`, list.subarray(0, length));
    return length;
  }

  /** Returns the job's entry for the ledger. */
  async propagate(tick: (fraction: number) => Promise<void>): Promise<number[]> {
    const { schedule } = this.#work;
    const regions = regionsIn(this.#work);
    const waiting = this.#exits.map((exits) => new Set(exits.keys()));
    const index: number[] = [];
    let lastSymbol = DECIDED;
    await followSchedule(schedule, async (round, side) => {
      const before = index.length;
      const isOwn = (side === this.#winner) === (round % 2 === 1);
      for (let region = 0; isOwn && region < regions; region++) {
        await tick(round / (round + TYPICAL_ROUNDS));
        const length = await this.#advance(region, round, side);
        if (length > 0) index.push(region, round, length);
      }
      if (isOwn) waiting[side].delete(schedule.dueAt(round));
      if (index.length > before) lastSymbol = Math.max(lastSymbol, schedule.symbolOf(round)!);
      return { changed: index.length > before, waiting: waiting[side].size > 0 };
    });
    await this.#files.write('index', Uint32Array.from(index));
    return [index.length, lastSymbol];
  }

  async removeExits(): Promise<void> {
    for (const [side, exits] of this.#exits.entries())
      for (const [due, lengths] of exits)
        for (const region of Object.keys(lengths)) await this.#files.remove(`${region}.exits-${side}-${due}`);
  }
}

/** Does a job unless it is done, and returns its greatest symbol. */
export async function solveWinner(
  work: BatchWork,
  winner: number,
  sourcesOf: () => Promise<Sources>,
  tick: (fraction: number) => Promise<void>,
): Promise<number> {
  let job: WinnerJob;
  const [, lastSymbol] = await work.ledger.once(
    new JobFiles(work, winner).job,
    ENTRY_LENGTH,
    async () => {
      job = new WinnerJob(work, winner);
      await job.prepare(await sourcesOf(), (share) => tick(PREPARING_SHARE * share));
      return job.propagate((share) => tick(PREPARING_SHARE + (1 - PREPARING_SHARE) * share));
    },
    () => job.removeExits(),
  );
  return lastSymbol;
}

/** Puts the symbols of a batch together from the lists of both jobs. It takes over the kernel's memory. */
export class FinishedLists {
  readonly #work: BatchWork;
  readonly #files: readonly JobFiles[];
  readonly #geometry: number;
  readonly #symbols: number;
  readonly #list: number;
  #indexes: Uint32Array[] | undefined;

  constructor(work: BatchWork) {
    const { kernel, tier, regionCells } = (this.#work = work);
    this.#files = [0, 1].map((winner) => new JobFiles(work, winner));
    this.#geometry = resetKernel(kernel, tier.endings);
    this.#symbols = kernel.allocate(2 * regionCells * tier.cellSize);
    this.#list = kernel.allocate(regionCells * listBytesOf(tier));
  }

  async #listsOf(region: number): Promise<{ winner: number; round: number; length: number }[]> {
    this.#indexes ??= await Promise.all(this.#files.map((job) => job.index()));
    const lists = [];
    for (const [winner, index] of this.#indexes.entries())
      for (let at = 0; at < index.length; at += 3)
        if (index[at] === region) lists.push({ winner, round: index[at + 1], length: index[at + 2] });
    return lists;
  }

  /** The result points into the kernel's memory, where the next call overwrites it. */
  async symbolsOf(side: number, region: number): Promise<Uint16Array> {
    const { kernel, tier, schedule } = this.#work;
    const setBytes = tier.cellSize / 8;
    const files = this.#files;
    const list = this.#list;
    const cells = cellsIn(this.#work, region);
    await files[side].read(`${region}.legal`, bytesAt(kernel, list, cells * setBytes));
    kernel.exports.drawLegal(this.#symbols, list, cells * setBytes);
    for (const { winner, round, length } of await this.#listsOf(region)) {
      if ((side === winner) !== (round % 2 === 1)) continue;
      await files[winner].read(`${region}.round-${round}`, bytesAt(kernel, list, length));
      kernel.exports.writeSymbols(this.#geometry, this.#symbols, schedule.symbolOf(round)!, list, length);
    }
    return new Uint16Array(kernel.buffer, this.#symbols, cells * tier.cellSize);
  }

  async remove(): Promise<void> {
    for (let region = 0; region < regionsIn(this.#work); region++) {
      for (const { winner, round } of await this.#listsOf(region))
        await this.#files[winner].remove(`${region}.round-${round}`);
      for (const files of this.#files) await files.remove(`${region}.legal`);
    }
    for (const files of this.#files) {
      await this.#work.ledger.forget(files.job);
      await files.remove('index');
    }
  }
}
