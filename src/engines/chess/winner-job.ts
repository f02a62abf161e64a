// Solves a batch without holding its symbols. White's wins do not depend on Black's, so each colour's are a job of their own, which
// needs three bits for each pair of positions: the winner's not yet won, and the loser's losable and newly lost. Everything else
// is in scratch files, whose names begin with the size of a region, the batch and the winner:
//
//     ….REGION.legal                 the sets of legal positions with the winner to move
//     ….REGION.exits-SIDE-DUE        a list of the exits that wait for one round
//     ….REGION.round-ROUND           a list of what a round decided
//     ….index                        the region, round and length of each of those lists
import type { TierReader } from '../../core/space.ts';
import { CELL_SIZE, type ChessTier } from '../../games/chess/space.ts';
import {
  Batch,
  CELLS_PER_CHUNK,
  LIST_BYTES,
  Region,
  SCRATCH_BYTES,
  SET_BYTES,
} from '../../generated/chess-layout.ts';
import type { Ledger } from '../ledger.ts';
import { DECIDED, releaseBatch, uploadBatch, type ChessKernel } from './layout.ts';
import { listNodes, NODE, NODE_WORDS, uploadLists, type NodeLists } from './node-lists.ts';
import { LINK_BYTES } from './regions.ts';
import { bandsOf, followSchedule, type Band, type RoundSchedule } from './rounds.ts';
import { SolvedNodes } from './solved-nodes.ts';

/** For progress: preparing takes this share of a job, and the rest is reckoned half done at this round. */
const PREPARING_SHARE = 0.2;
const TYPICAL_ROUNDS = 200;

/** What the jobs of a tier share. */
export interface TierWork {
  readonly kernel: ChessKernel;
  readonly geometry: number;
  readonly tier: ChessTier;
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
export type Sources = ReadonlyMap<ChessTier, TierReader>;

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

function bytesAt({ buffer }: ChessKernel, address: number, length: number): Uint8Array {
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
  readonly #batch: number;
  readonly #nodes: number;
  /** The winner's half of these sets is `notWon`, and the loser's `losable`. */
  readonly #open: number;
  /** The memory of the kernel's `Region`. */
  readonly #region: { dueExits: number; lists: number; lengths: number };
  /** For each side, from the round for which some exits wait, as `dueAt` calls it, to the length of their list in each region. */
  readonly #exits = [0, 1].map(() => new Map<number, number[]>());

  constructor(work: BatchWork, winner: number) {
    this.#work = work;
    this.#winner = winner;
    this.#files = new JobFiles(work, winner);
    const { kernel, geometry, schedule } = work;
    const cells = work.cells.length;
    const zeros = (bytes: number): number => {
      const address = kernel.allocate(bytes);
      bytesAt(kernel, address, bytes).fill(0);
      return address;
    };
    releaseBatch(kernel, geometry);
    const chunks = Math.ceil(work.regionCells / CELLS_PER_CHUNK);
    const scratches = kernel.allocate(chunks * SCRATCH_BYTES);
    const nodes = (this.#nodes = kernel.allocate(2 * cells * 4 * NODE_WORDS));
    const open = (this.#open = kernel.allocate(2 * cells * SET_BYTES));
    // Only the loser's half of these sets is allocated, so the address is set back to where the whole would begin.
    const losses = (): number => kernel.allocate(cells * SET_BYTES) - (1 - winner) * cells * SET_BYTES;
    this.#batch = kernel.uploadStruct(Batch, {
      geometry,
      cells,
      chunks,
      scratches,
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
      dueExits: zeros(work.regionCells * SET_BYTES),
      lists: kernel.allocate(work.regionCells * LIST_BYTES),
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
  }

  /** Finds a region's legal positions and exits as for any batch, and keeps what the rounds need. */
  async #prepareRegion(region: number, sources: Sources, bands: readonly Band[]): Promise<void> {
    const { kernel, geometry, tier, cells, places } = this.#work;
    const first = region * this.#work.regionCells;
    const count = cellsIn(this.#work, region);
    const mark = kernel.allocate(0);
    const own = cells.slice(first, first + count);
    const solved = new SolvedNodes(kernel);
    const lists = listNodes(tier, own, places, solved, true);
    const batch = uploadBatch(kernel, geometry, own, uploadLists(kernel, lists), false);
    for (const band of bands) {
      await solved.load((other) => sources.get(other)!, band.exitByteOf);
      for (const side of [0, 1]) {
        kernel.pool.run('prepare', 0, batch.chunks, batch.address, side);
        await this.#saveExits(region, batch.address, side, band);
      }
    }
    for (const side of [0, 1]) {
      const isWinner = side === this.#winner;
      const from = (isWinner ? batch.notWon : batch.losable) + side * count * SET_BYTES;
      const sets = bytesAt(kernel, from, count * SET_BYTES);
      bytesAt(kernel, this.#open + (side * cells.length + first) * SET_BYTES, sets.length).set(sets);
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

  /** A wide link is listed as two words, and kept in six bytes. */
  #keepLinks(first: number, count: number, { nodes, lists }: NodeLists): void {
    const { kernel } = this.#work;
    const cells = this.#work.cells.length;
    for (const side of [0, 1]) {
      const own = nodes.slice(side * count * NODE_WORDS, (side + 1) * count * NODE_WORDS);
      let total = 0;
      for (let at = 0; at < own.length; at += NODE_WORDS)
        total += (own[at + NODE.exits] - own[at + NODE.links]) / 2;
      const address = kernel.allocate(total * LINK_BYTES);
      const halves = new Uint16Array(kernel.buffer, address, (total * LINK_BYTES) / 2);
      for (let at = 0, to = 0; at < own.length; at += NODE_WORDS) {
        const begin = to;
        for (let word = own[at + NODE.links]; word < own[at + NODE.exits]; word += 2) {
          halves[to++] = lists[word];
          halves[to++] = lists[word + 1];
          halves[to++] = lists[word + 1] >>> 16;
        }
        own[at + NODE.links] = address + 2 * begin;
        own[at + NODE.exits] = address + 2 * to;
      }
      new Int32Array(kernel.buffer, this.#nodes + 4 * NODE_WORDS * (side * cells + first), own.length).set(
        own,
      );
    }
  }

  /** Returns the length of the list of what is decided. */
  async #advance(region: number, round: number, side: number): Promise<number> {
    const { kernel, schedule } = this.#work;
    const { lists, lengths } = this.#region;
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
    const list = bytesAt(kernel, lists, cells * LIST_BYTES);
    let length = 0;
    chunkLengths.forEach((bytes, chunk) => {
      const begin = chunk * CELLS_PER_CHUNK * LIST_BYTES;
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
  readonly #symbols: number;
  readonly #list: number;
  #indexes: Uint32Array[] | undefined;

  constructor(work: BatchWork) {
    const { kernel, geometry, regionCells } = (this.#work = work);
    this.#files = [0, 1].map((winner) => new JobFiles(work, winner));
    releaseBatch(kernel, geometry);
    this.#symbols = kernel.allocate(2 * regionCells * CELL_SIZE);
    this.#list = kernel.allocate(regionCells * LIST_BYTES);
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
    const { kernel, schedule } = this.#work;
    const files = this.#files;
    const list = this.#list;
    const cells = cellsIn(this.#work, region);
    await files[side].read(`${region}.legal`, bytesAt(kernel, list, cells * SET_BYTES));
    kernel.exports.drawLegal(this.#symbols, list, cells * SET_BYTES);
    for (const { winner, round, length } of await this.#listsOf(region)) {
      if ((side === winner) !== (round % 2 === 1)) continue;
      await files[winner].read(`${region}.round-${round}`, bytesAt(kernel, list, length));
      kernel.exports.writeSymbols(this.#symbols, schedule.symbolOf(round)!, list, length);
    }
    return new Uint16Array(kernel.buffer, this.#symbols, cells * CELL_SIZE);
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
