// Solves a pawnless ending without holding its symbols. White's wins do not depend on Black's, so each colour's are a job of
// their own, which needs three bits for each pair of positions: the winner's not yet won, and the loser's losable and newly
// lost. Everything else is in scratch files, whose names begin with the size of a region and the winner:
//
//     ….REGION.legal                 the sets of legal positions with the winner to move
//     ….REGION.exits-SIDE-SYMBOL     a list of the exits that wait under a symbol
//     ….REGION.round-ROUND           a list of what a round decided
//     ….index, ….done                the region, round and length of each of those; and last, how many there are
import { allocateSymbols, readAll, type Tier, type TierReader, type TierValues } from '../../core/space.ts';
import { StoreError, type Scratch } from '../../core/store.ts';
import { CELL_SIZE, type ChessTier } from '../../games/chess/space.ts';
import { binaries } from '../../generated/chess-kernel.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import type { ShardedTier, Solver, Task } from '../engine.ts';
import { DECIDED, MAX_PLIES, uploadGeometry, type ChessKernel } from './layout.ts';
import { listNodes, NODE, NODE_WORDS, SolvedNodes, uploadLists, type NodeLists } from './node-lists.ts';
import { CELLS_PER_PART, LINK_BYTES, LIST_BYTES, regionCells, SET_BYTES } from './regions.ts';
import { runRounds, TO_MATE, toReset, type RoundSchedule } from './rounds.ts';
import { uploadBatch } from './solver.ts';

/** For progress: preparing takes this share of a job, and the rest is reckoned half done at this round. */
const [PREPARING_SHARE, TYPICAL_ROUNDS] = [0.2, 200];
/** Each job returns its greatest code, and Black's is multiplied by this. */
const CODE_RANGE = 2 ** 16;

/** The files of one winner's job. */
class JobFiles {
  readonly #scratch: Scratch;
  readonly #prefix: string;
  readonly #tier: string;

  constructor(scratch: Scratch, tier: ChessTier, cells: number, winner: number) {
    [this.#scratch, this.#prefix, this.#tier] = [scratch, `${cells}-${winner}.`, tier.name];
  }

  write(name: string, bytes: Uint8Array): Promise<void> {
    return this.#scratch.write(this.#prefix + name, bytes);
  }

  async read(name: string, into: Uint8Array): Promise<void> {
    if (await this.#scratch.read(this.#prefix + name, into)) return;
    throw new StoreError('lost-scratch', `the unfinished work on tier ${this.#tier} is damaged or missing.`);
  }

  async finish(index: readonly number[], lastCode: number): Promise<void> {
    await this.write('index', new Uint8Array(Uint32Array.from(index).buffer));
    await this.write('done', new Uint8Array(Uint32Array.of(index.length, lastCode).buffer));
  }

  /** Undefined until the job is done. */
  async lastCode(): Promise<number | undefined> {
    const done = new Uint32Array(2);
    return (await this.#scratch.read(`${this.#prefix}done`, new Uint8Array(done.buffer)))
      ? done[1]
      : undefined;
  }

  async index(): Promise<Uint32Array> {
    const done = new Uint32Array(2);
    await this.read('done', new Uint8Array(done.buffer));
    const index = new Uint32Array(done[0]);
    await this.read('index', new Uint8Array(index.buffer));
    return index;
  }
}

/** What the jobs of a tier share. */
interface Work {
  readonly kernel: ChessKernel;
  readonly geometry: number;
  readonly tier: ChessTier;
  readonly schedule: RoundSchedule;
  /** Of a region, and of the tier. */
  readonly regionCells: number;
  readonly cells: number;
  readonly regions: number;
  readonly files: readonly JobFiles[];
}

function bytesAt({ buffer }: ChessKernel, address: number, length: number): Uint8Array {
  return new Uint8Array(buffer, address, length);
}

function cellsIn({ cells, regionCells: most }: Work, region: number): number {
  return Math.min(most, cells - region * most);
}

/** Finds one colour's wins, and the other's losses. */
class WinnerJob {
  readonly #work: Work;
  readonly #winner: number;
  readonly #files: JobFiles;
  readonly #batch: number;
  readonly #nodes: number;
  /** The winner's half of these sets is `notWon`, and the loser's `losable`. */
  readonly #open: number;
  /** The memory of the kernel's `Region`. */
  readonly #region: { arrivals: number; lists: number; lengths: number };
  /** For each side, from the symbol of some exits to the length of their list in each region. */
  readonly #exits = [0, 1].map(() => new Map<number, number[]>());

  constructor(work: Work, winner: number) {
    [this.#work, this.#winner, this.#files] = [work, winner, work.files[winner]];
    const { kernel, geometry, cells, schedule } = work;
    const zeros = (bytes: number): number => {
      const address = kernel.allocate(bytes);
      bytesAt(kernel, address, bytes).fill(0);
      return address;
    };
    kernel.release(geometry + 64);
    const parts = Math.ceil(work.regionCells / CELLS_PER_PART);
    const scratches = kernel.allocate(parts * kernel.exports.scratchBytes());
    const nodes = (this.#nodes = kernel.allocate(2 * cells * 4 * NODE_WORDS));
    const open = (this.#open = kernel.allocate(2 * cells * SET_BYTES));
    // Only the loser's half of these is there.
    const losses = (): number => kernel.allocate(cells * SET_BYTES) - (1 - winner) * cells * SET_BYTES;
    this.#batch = kernel.uploadRecord({
      geometry,
      cells,
      parts,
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
      arrivals: zeros(work.regionCells * SET_BYTES),
      lists: kernel.allocate(work.regionCells * LIST_BYTES),
      lengths: kernel.allocate(4 * parts),
    };
  }

  /** Finds a region's legal positions and exits as for any batch, and keeps what the rounds need. */
  async prepare(region: number, valuesOf: (tier: Tier) => TierValues): Promise<void> {
    const { kernel, geometry, tier, schedule, cells } = this.#work;
    const [first, count] = [region * this.#work.regionCells, cellsIn(this.#work, region)];
    const mark = kernel.allocate(0);
    const own = Array.from({ length: count }, (_, place) => first + place);
    const lists = listNodes(tier, own, new SolvedNodes(kernel, schedule, valuesOf), true);
    const batch = uploadBatch(kernel, geometry, own, uploadLists(kernel, lists), false);
    for (const side of [0, 1]) {
      kernel.pool.run('prepare', 0, batch.parts, batch.address, side);
      const isWinner = side === this.#winner;
      const from = (isWinner ? batch.notWon : batch.losable) + side * count * SET_BYTES;
      const sets = bytesAt(kernel, from, count * SET_BYTES);
      bytesAt(kernel, this.#open + (side * cells + first) * SET_BYTES, sets.length).set(sets);
      if (isWinner) await this.#files.write(`${region}.legal`, sets);
      await this.#saveExits(region, batch.address, side);
    }
    kernel.release(mark);
    this.#keepLinks(first, count, lists);
  }

  async #saveExits(region: number, batch: number, side: number): Promise<void> {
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
      if (length === 0) continue;
      await this.#files.write(`${region}.exits-${side}-${symbol}`, bytesAt(kernel, starts[symbol], length));
      if (!this.#exits[side].has(symbol)) this.#exits[side].set(symbol, []);
      this.#exits[side].get(symbol)![region] = length;
    }
    kernel.release(cursors);
  }

  /** A wide link is listed as two words, and kept in six bytes. */
  #keepLinks(first: number, count: number, { nodes, lists }: NodeLists): void {
    const { kernel, cells } = this.#work;
    for (const side of [0, 1]) {
      const own = nodes.slice(side * count * NODE_WORDS, (side + 1) * count * NODE_WORDS);
      let total = 0;
      for (let at = 0; at < own.length; at += NODE_WORDS)
        total += (own[at + NODE.exits] - own[at + NODE.links]) / 2;
      const address = kernel.allocate(total * LINK_BYTES);
      const halves = new Uint16Array(kernel.buffer, address, (total * LINK_BYTES) / 2);
      for (let [at, to] = [0, 0]; at < own.length; at += NODE_WORDS) {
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
    const record = kernel.uploadRecord({
      firstCell: region * this.#work.regionCells,
      cells,
      ...this.#region,
    });
    const due = schedule.dueAt(round);
    const arriving = this.#exits[side].get(due)?.[region];
    if (arriving) {
      await this.#files.read(`${region}.exits-${side}-${due}`, bytesAt(kernel, lists, arriving));
      kernel.exports.receiveExits(this.#batch, record, side, lists, arriving);
    }
    const pieces = new Uint32Array(kernel.buffer, lengths, Math.ceil(cells / CELLS_PER_PART)).fill(0);
    kernel.pool.run('advanceRegion', 0, pieces.length, this.#batch, record, side, round);
    kernel.release(record);
    const list = bytesAt(kernel, lists, cells * LIST_BYTES);
    let length = 0;
    pieces.forEach((bytes, part) => {
      const begin = part * CELLS_PER_PART * LIST_BYTES;
      list.copyWithin(length, begin, begin + bytes);
      length += bytes;
    });
    if (length > 0) await this.#files.write(`${region}.round-${round}`, list.subarray(0, length));
    return length;
  }

  /** Returns the greatest code. */
  async propagate(tick: (fraction: number) => Promise<void>): Promise<number> {
    const { schedule, regions } = this.#work;
    const index: number[] = [];
    let lastCode = DECIDED;
    await runRounds(schedule, async (round, side) => {
      const before = index.length;
      const isOwn = (side === this.#winner) === (round % 2 === 1);
      for (let region = 0; isOwn && region < regions; region++) {
        await tick(round / (round + TYPICAL_ROUNDS));
        const length = await this.#advance(region, round, side);
        if (length > 0) index.push(region, round, length);
      }
      if (isOwn) this.#exits[side].delete(schedule.dueAt(round));
      if (index.length > before) lastCode = Math.max(lastCode, schedule.codeOf(round)!);
      return { changed: index.length > before, waiting: this.#exits[side].size > 0 };
    });
    await this.#files.finish(index, lastCode);
    return lastCode;
  }
}

/** Puts the codes of one side and region together at a time, from the lists of both jobs. */
function readerOf(work: Work, lastCode: number): TierReader {
  const { kernel, tier, schedule, files, cells } = work;
  const palette = schedule.paletteUpTo(lastCode);
  kernel.release(work.geometry + 64);
  const codes = kernel.allocate(2 * work.regionCells * CELL_SIZE);
  const list = kernel.allocate(work.regionCells * LIST_BYTES);
  let indexes: Uint32Array[] | undefined;
  let [held, symbols] = [-1, allocateSymbols(palette.length, 0)];

  async function assemble(side: number, region: number): Promise<void> {
    indexes ??= await Promise.all(files.map((job) => job.index()));
    const legalBytes = cellsIn(work, region) * SET_BYTES;
    await files[side].read(`${region}.legal`, bytesAt(kernel, list, legalBytes));
    kernel.exports.drawLegal(codes, list, legalBytes);
    for (const [winner, index] of indexes.entries()) {
      for (let at = 0; at < index.length; at += 3) {
        const [round, length] = [index[at + 1], index[at + 2]];
        if (index[at] !== region || (side === winner) !== (round % 2 === 1)) continue;
        await files[winner].read(`${region}.round-${round}`, bytesAt(kernel, list, length));
        kernel.exports.writeCodes(codes, schedule.codeOf(round)!, list, length);
      }
    }
  }

  async function read(begin: number, end: number): ReturnType<TierReader['read']> {
    if (symbols.length < end - begin) symbols = allocateSymbols(palette.length, end - begin);
    for (let at = begin; at < end;) {
      const node = Math.floor(at / CELL_SIZE);
      const [side, region] = [Math.floor(node / cells), Math.floor((node % cells) / work.regionCells)];
      const first = tier.firstIndexOf(side, region * work.regionCells);
      if (held !== first) await assemble(side, region);
      held = first;
      const whole = new Uint16Array(kernel.buffer, codes, cellsIn(work, region) * CELL_SIZE);
      const piece = whole.subarray(at - first, end - first);
      symbols.set(piece, at - begin);
      at += piece.length;
    }
    return symbols.subarray(0, end - begin);
  }
  return { palette, size: tier.size, read };
}

async function prepareAll<P>(
  job: WinnerJob,
  work: Work,
  task: Task<P>,
  tick: Task<P>['tick'],
): Promise<void> {
  const dependencies = new Map<Tier, TierValues>();
  for (const one of task.tier.dependencies()) dependencies.set(one, await readAll(await task.readerOf(one)));
  for (let region = 0; region < work.regions; region++) {
    await tick(region / work.regions);
    await job.prepare(region, (one) => dependencies.get(one)!);
  }
}

function shardedTier<P>(work: Work, task: Task<P>): ShardedTier {
  async function solve(winner: number): Promise<number> {
    const tick = (share: number): Promise<void> => task.tick((winner + share) / 2);
    const job = new WinnerJob(work, winner);
    await prepareAll(job, work, task, (share) => tick(PREPARING_SHARE * share));
    return job.propagate((share) => tick(PREPARING_SHARE + (1 - PREPARING_SHARE) * share));
  }
  return {
    shards: 2,
    isOver: (history) => history.length > 0,
    work: async (winner) =>
      ((await work.files[winner].lastCode()) ?? (await solve(winner))) * CODE_RANGE ** winner,
    result: ([sum]) => readerOf(work, Math.max(sum % CODE_RANGE, Math.floor(sum / CODE_RANGE))),
  };
}

export async function openRegionSolver(threads: Threads): Promise<Solver> {
  const kernel: ChessKernel = await Kernel.open(binaries, threads);
  const geometry = uploadGeometry(kernel);
  return {
    solve: () => Promise.resolve(undefined),
    async shard(task, scratch, shardSize) {
      const tier = task.tier as Tier as ChessTier;
      // The kernel takes a mate after an exit only if it fits in a byte.
      for (const one of task.quietLimit ? [] : task.tier.dependencies())
        if ((await task.readerOf(one)).palette.some((value) => (value?.plies ?? 0) >= MAX_PLIES - 1))
          return undefined;
      kernel.pool.startWorkers();
      const [cells, most] = [tier.placements.codes.length, regionCells(shardSize)];
      const schedule = task.quietLimit ? toReset(task.quietLimit) : { ...TO_MATE, lastRound: Infinity };
      const files = [0, 1].map((winner) => new JobFiles(scratch, tier, most, winner));
      const regions = Math.ceil(cells / most);
      return shardedTier(
        { kernel, geometry, tier, schedule, regionCells: most, cells, regions, files },
        task,
      );
    },
    close: () => kernel.pool.close(),
  };
}
