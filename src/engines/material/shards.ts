// Solves a tier a shard at a time. A shard is a range of indexes.
//
//     round 0      opens the shard, once for each window of the tiers below that fits beside it, and lists what is decided in 0 plies
//     round p + 1  un-moves what all shards have listed for ply p, keeps what falls within its own, and lists its ply p + 1
//
// So only frontiers pass between shards. Each shard has symbols of its own, which are put together in the result.
import { explained } from '../../compile/move-generator.ts';
import { utility16Of } from '../../core/ordering.ts';
import { allocateSymbols, type TierReader } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import { makeValue } from '../../core/value.ts';
import * as layout from '../../generated/material-layout.ts';
import { upTo } from '../../program/geometry.ts';
import type { ShardedTier, Task } from '../engine.ts';
import { Ledger } from '../ledger.ts';
import { readerOfBlocks } from '../range-reader.ts';
import { indexedTier, windowBytes } from './fit.ts';
import { paletteOf } from './held-range.ts';
import { seenFromAbove } from './in-memory.ts';
import type { MaterialMemory } from './memory.ts';
import { faultOf, openAll, runPass } from './passes.ts';
import { PIECE_LENGTH, piecesOf, ShardFiles, type ShardEntry } from './shard-files.ts';
import type { IndexedTier } from './targets.ts';
import { TierLayout } from './tier-layout.ts';
import { learntPatterns, mergedPatterns, prepareUnmoves } from './unmoves.ts';

const OUTCOMES = ['loss', 'win'] as const;
/** What a job returns if the kernel cannot hold the tier. Any other returns 1 while there is more to do. */
const FAILED = 2 ** 30;
const FAILED_ENTRY: ShardEntry = {
  version: -1,
  shift: 0,
  mostMoves: 0,
  decidedCount: 0,
  nextPly: 0,
  loss: 0,
  win: 0,
  patternBytes: 0,
};
const LISTED_PER_TICK = 2 ** 20;
/** For progress: the share of the time that the first round takes, and the rounds after which half of the rest is over. */
const [OPENING_SHARE, TYPICAL_ROUNDS] = [0.3, 30];

/** Some indexes of a tier below. */
interface Span {
  readonly tier: IndexedTier;
  readonly reader: TierReader;
  readonly begin: number;
  readonly end: number;
}

const shiftOf = ({ palette }: TierReader): number => Number(palette.length > 256);

/** Cuts the tiers below into windows of at most so many bytes. There is at least one. */
function windowsOf(below: ReadonlyMap<IndexedTier, TierReader>, bytes: number): Span[][] {
  const windows: Span[][] = [[]];
  let room = bytes;
  for (const [tier, reader] of below) {
    for (let begin = 0; begin < reader.size;) {
      if (room < 2) {
        windows.push([]);
        room = bytes;
      }
      const end = Math.min(reader.size, begin + Math.floor(room / 2 ** shiftOf(reader)));
      windows.at(-1)!.push({ tier, reader, begin, end });
      room -= (end - begin) * 2 ** shiftOf(reader);
      begin = end;
    }
  }
  return windows;
}

class MaterialShards implements ShardedTier {
  readonly shards: number;
  readonly #task: Task<unknown>;
  readonly #tier: TierLayout;
  readonly #files: readonly ShardFiles[];
  readonly #windows: readonly Span[][];
  /** The address of room for a piece of a list, once the un-moves are prepared. */
  #list: number | undefined;
  #progress = 0;

  constructor(
    task: Task<unknown>,
    tier: TierLayout,
    windows: readonly Span[][],
    ledger: Ledger,
    shardSize: number,
  ) {
    const { size } = task.tier;
    this.shards = Math.ceil(size / shardSize);
    this.#task = task;
    this.#tier = tier;
    this.#windows = windows;
    this.#files = upTo(this.shards).map(
      (i) => new ShardFiles(ledger, i * shardSize, Math.min(shardSize, size - i * shardSize)),
    );
  }

  readonly #tick = (): Promise<void> => this.#task.tick(this.#progress);

  isOver(history: readonly number[]): boolean {
    return history.at(-1) === 0 || history.at(-1)! >= FAILED;
  }

  async #show({ tier, reader, begin, end }: Span): Promise<void> {
    const { kernel } = this.#tier.memory;
    const shift = shiftOf(reader);
    const address = kernel.allocate((end - begin) * 2 ** shift);
    for (const at of piecesOf(end - begin)) {
      const piece = await reader.read(begin + at, Math.min(end, begin + at + PIECE_LENGTH));
      new (shift === 0 ? Uint8Array : Uint16Array)(kernel.buffer, address, end - begin).set(piece, at);
      await this.#tick();
    }
    this.#tier.showAt(
      tier,
      seenFromAbove(reader.palette, this.#task.quietLimit),
      begin,
      end - begin,
      address,
      shift,
    );
  }

  async #open(files: ShardFiles, shift: number): Promise<void> {
    const tier = this.#tier;
    tier.range.begin(files.first, files.size, { shift, mostMoves: 0, decided: new Uint16Array() });
    this.#list = undefined;
    for (const [i, spans] of this.#windows.entries()) {
      tier.clear();
      for (const span of faultOf(tier) === 0 ? spans : []) await this.#show(span);
      tier.memory.tier.set({ isReopened: Number(i > 0) });
      await openAll(tier, this.#tick);
    }
    if (faultOf(tier) === layout.TOO_MANY_VALUES && shift === 0) await this.#open(files, 1);
  }

  /** Lists the positions that have a value, and returns their number. */
  async #gather(files: ShardFiles, outcome: 'loss' | 'win', ply: number): Promise<number> {
    const { range, memory } = this.#tier;
    const { kernel } = memory;
    const symbol = range.symbolOf(makeValue(outcome, ply));
    const list = kernel.allocate(4 * (PIECE_LENGTH + layout.INDEXES_PER_WORD + 2));
    let [written, held] = [0, 0];
    for (let word = 0; symbol !== 0 && word < range.markWords; word++) {
      held =
        ((kernel.exports.gatherDecided(memory.tier.address, word, symbol, list + 4 * held) >>> 0) - list) / 4;
      while (held >= PIECE_LENGTH || (held > 0 && word === range.markWords - 1)) {
        const length = Math.min(held, PIECE_LENGTH);
        await files.write([outcome, ply, written], new Uint32Array(kernel.buffer, list, length));
        new Uint32Array(kernel.buffer, list, held).copyWithin(0, length);
        written += length;
        held -= length;
      }
    }
    kernel.release(list);
    return written;
  }

  /** Writes what a round leaves of the shard that is held. */
  async #finish(
    files: ShardFiles,
    round: number,
    savesFloors: boolean,
    patternBytes = 0,
  ): Promise<ShardEntry> {
    const { range } = this.#tier;
    if (faultOf(this.#tier) !== 0) return FAILED_ENTRY;
    const [loss, win] = [await this.#gather(files, 'loss', round), await this.#gather(files, 'win', round)];
    const { shift, mostMoves, decided } = range.legend();
    await files.save(range, round, savesFloors);
    return {
      version: round,
      shift,
      mostMoves,
      decidedCount: decided.length,
      nextPly: range.nextPly(round + 1),
      loss,
      win,
      patternBytes,
    };
  }

  async #firstRound(files: ShardFiles): Promise<ShardEntry> {
    await this.#open(files, 0);
    const patterns = learntPatterns(this.#tier);
    await files.write(['patterns'], patterns);
    return this.#finish(files, 0, true, patterns.length);
  }

  /** False if the tables would be too large. */
  async #prepareUnmoves(): Promise<boolean> {
    const tier = this.#tier;
    let patterns: Uint8Array = new Uint8Array();
    for (const files of this.#files) {
      const more = await files.read(['patterns'], new Uint8Array((await files.entryOf(0)).patternBytes));
      patterns = mergedPatterns(tier, [patterns, more]);
    }
    tier.clear();
    if (!prepareUnmoves(tier, patterns)) return false;
    this.#list = tier.memory.kernel.allocate(4 * PIECE_LENGTH);
    return true;
  }

  async #laterRound(own: ShardFiles, round: number): Promise<ShardEntry> {
    const tier = this.#tier;
    const { kernel } = tier.memory;
    const entries: ShardEntry[] = [];
    for (const files of this.#files) entries.push(await files.entryOf(round - 1));
    const before = entries[this.#files.indexOf(own)];
    if (before.nextPly > round && entries.every(({ loss, win }) => loss + win === 0)) return before;
    if (this.#list === undefined && !(await this.#prepareUnmoves())) return FAILED_ENTRY;
    // Each thread may add a symbol for a loss and one for a win.
    const widens =
      before.shift === 0 &&
      layout.FIRST_DECIDED + before.decidedCount + before.mostMoves + 2 * kernel.pool.size >= 256;
    await own.load(tier.range, before, widens);
    for (const outcome of OUTCOMES) {
      const utility = utility16Of(makeValue(outcome, round - 1));
      for (const [i, files] of this.#files.entries()) {
        const halves = [files.first % 2 ** 32, Math.floor(files.first / 2 ** 32)];
        for (const at of piecesOf(entries[i][outcome])) {
          const length = Math.min(PIECE_LENGTH, entries[i][outcome] - at);
          await files.read([outcome, round - 1, at], new Uint32Array(kernel.buffer, this.#list, length));
          await runPass(
            tier,
            'unmoveListed',
            [length, LISTED_PER_TICK],
            this.#tick,
            this.#list!,
            ...halves,
            utility,
          );
        }
      }
    }
    return this.#finish(own, round, widens);
  }

  /** Every job of the round before is done, so none needs the lists that it read. */
  async #clearInput(files: ShardFiles, round: number, { version }: ShardEntry): Promise<void> {
    if (version === round && round > 0)
      await files.removePieces(['symbols', (await files.entryOf(round - 1)).version], files.size);
    const read = round >= 2 && (await files.entryOf(round - 2));
    if (read) for (const outcome of OUTCOMES) await files.removePieces([outcome, round - 2], read[outcome]);
  }

  async work(shard: number, { length: round }: readonly number[]): Promise<number> {
    const files = this.#files[shard];
    const rounds = round + shard / this.shards;
    this.#progress =
      round === 0
        ? OPENING_SHARE * rounds
        : 1 - ((1 - OPENING_SHARE) * TYPICAL_ROUNDS) / (TYPICAL_ROUNDS + rounds - 1);
    try {
      const { version, nextPly, loss, win } = await files.once(
        round,
        () => (round === 0 ? this.#firstRound(files) : this.#laterRound(files, round)),
        (entry) => this.#clearInput(files, round, entry),
      );
      return version < 0 ? FAILED : Number(loss + win > 0 || nextPly < Infinity);
    } catch (error) {
      throw explained(error);
    }
  }

  async result(history: readonly number[]): Promise<TierReader | undefined> {
    if (history.at(-1)! >= FAILED) return undefined;
    const entries: ShardEntry[] = [];
    const decided: Uint16Array[] = [];
    for (const files of this.#files) {
      entries.push(await files.entryOf(history.length - 1));
      decided.push((await files.legendOf(entries.at(-1)!)).decided);
    }
    const all = [...new Set(decided.flatMap((some) => [...some]))].sort((a, b) => a - b);
    const palette = paletteOf(all);
    return readerOfBlocks({ palette, size: this.#task.tier.size }, async (index) => {
      const shard = this.#files.findLastIndex(({ first }) => first <= index);
      const files = this.#files[shard];
      const at = index - files.first - ((index - files.first) % PIECE_LENGTH);
      const piece = await files.pieceOf('symbols', entries[shard], at);
      // What is left of a count is a draw.
      const renumbered = new Uint16Array(2 ** 16).fill(layout.SETTLED_DRAW);
      renumbered.set([
        ...upTo(layout.FIRST_DECIDED),
        ...Array.from(decided[shard], (one) => layout.FIRST_DECIDED + all.indexOf(one)),
      ]);
      const symbols = allocateSymbols(palette.length, piece.length);
      for (let i = 0; i < piece.length; i++) symbols[i] = renumbered[piece[i]];
      return { first: files.first + at, symbols };
    });
  }
}

/** Undefined if a tier below has too many different values. */
export async function shardsOf(
  memory: MaterialMemory,
  task: Task<unknown>,
  scratch: Scratch,
  shardSize: number,
): Promise<ShardedTier | undefined> {
  const { tier, quietLimit } = task;
  const below = new Map<IndexedTier, TierReader>();
  for (const one of tier.dependencies()) below.set(indexedTier(one)!, await task.readerOf(one));
  if ([...below.values()].some(({ palette }) => palette.length > 2 ** 16)) return undefined;
  const options = { capacity: Math.min(shardSize, tier.size), shift: 1, quietLimit };
  const laidOut = new TierLayout(memory, indexedTier(tier)!, [...below.keys()], options);
  const windows = windowsOf(below, windowBytes(tier, shardSize));
  return new MaterialShards(task, laidOut, windows, Ledger.ofTier(scratch, tier, shardSize), shardSize);
}
