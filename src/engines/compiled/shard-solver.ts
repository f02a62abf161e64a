// A tier of a game with pieces whose graph is not in memory. A shard is a range of its keys. Round 0 expands them a slice at
// a time, and looks up where their moves lead. Each later round is one of kernel/rounds.ts. A job leaves two lists, the
// shard's open records and its changes, and the values are put together from all the changes at the end.
import type { Coverage, TierReader } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import type { ShardedTier } from '../engine.ts';
import { MAX_MERIT_PLIES, codeOf } from '../merits.ts';
import { lostScratch, readerOfShards, unlessDone } from '../shard-jobs.ts';
import { ChangeLog } from './change-log.ts';
import type { GraphMemory } from './graph-memory.ts';
import { findAscending, type KeyTier } from '../../spaces/keys/key-tier.ts';
import { Slices, type Slice } from './slices.ts';
import { ScratchLists, type ListWriter, type WordList } from './scratch-lists.ts';

/** As in kernel/rounds.ts. */
export const RECORDS_PER_CUT = 256;
const EXIT = 0x8000_0000;
/** The words of the kernel's `ShardRound` that it changes. */
export const ROUND = { changes: 3, isWaiting: 4 };
/** So many bytes of records or changes are written at a time. */
const BATCH_BYTES = 2 ** 20;
/** The open records of one run of a slice take at most this. */
const MOST_RUN_BYTES = 8 * MAX_TURNS + 2 ** 14;
/** Of the memory, the share that a slice gets. The rest has a place for each of its nodes. */
const SLICE_SHARE = 0.88;
/** For progress: round 0 takes this share of the time, and the rest is reckoned half done at this round. */
const [OPENING_SHARE, TYPICAL_ROUNDS] = [0.6, 15];

export interface ShardTask {
  readonly tier: KeyTier;
  readonly coverage: Coverage;
  /** The values of the tier's dependencies, each of which has a code. */
  readonly readers: ReadonlyMap<KeyTier, TierReader>;
  readonly quietLimit: number | undefined;
  readonly hasGrundies: boolean;
  readonly memory: GraphMemory;
  /** How much of that memory it may use. */
  readonly bytes: number;
  readonly tick: (fraction: number) => Promise<void>;
}

/** What a job has left. `waiting` has no files. A length of 1 says that the rounds must go on though nothing has changed. */
type JobLists = [records: WordList, changes: WordList, waiting: WordList];

/** The writing of one job's lists. */
class JobOutput {
  /** The address of the kernel's `ShardRound`. */
  readonly round: number;
  readonly #memory: GraphMemory;
  readonly #writers: readonly ListWriter[];
  readonly #changes: number;

  constructor({ memory, quietLimit, hasGrundies }: ShardTask, lists: ScratchLists, ply: number) {
    [this.#memory, this.#writers] = [memory, [lists.writer(), lists.writer()]];
    const changes = (this.#changes = memory.kernel.allocate(BATCH_BYTES + MOST_RUN_BYTES));
    const fields = { ply, limit: quietLimit || 0, hasGrundies: Number(hasGrundies), changes, isWaiting: 0 };
    this.round = memory.kernel.uploadRecord(fields);
  }

  /** Takes whole records, whose changes must fit in a batch. */
  async conclude(begin: number, end: number): Promise<void> {
    const [memory, [records, changes]] = [this.#memory, this.#writers];
    const fields = memory.words(this.round, ROUND.changes + 1).fill(this.#changes, ROUND.changes);
    const kept = memory.kernel.exports.conclude(memory.graph, this.round, begin, end) >>> 0;
    await changes.append(memory.words(this.#changes, (fields[ROUND.changes] - this.#changes) / 4));
    await records.append(memory.words(begin, (kept - begin) / 4));
  }

  async finish(): Promise<JobLists> {
    const length = this.#memory.words(this.round, ROUND.isWaiting + 1)[ROUND.isWaiting];
    return [await this.#writers[0].finish(), await this.#writers[1].finish(), { id: 0, length }];
  }
}

export class KeyShardSolver implements ShardedTier {
  readonly shards: number;
  readonly #task: ShardTask;
  readonly #lists: ScratchLists;
  readonly #shardSize: number;
  readonly #slices: Slices;
  #fraction = 0;
  /** The lists of each shard after one round. */
  #latest: { round: number; lists: JobLists[] } | undefined;

  constructor(task: ShardTask, scratch: Scratch, shardSize: number) {
    const { tier, memory, bytes, coverage, quietLimit } = task;
    [this.#task, this.#shardSize, this.shards] = [task, shardSize, Math.ceil(tier.size / shardSize)];
    this.#lists = new ScratchLists(scratch, () => lostScratch(tier.name));
    const keeps = quietLimit ? 'resets' : undefined;
    this.#slices = new Slices(memory, {
      bytes: SLICE_SHARE * bytes,
      coverage,
      keeps,
      tick: () => this.#tick(),
    });
  }

  #tick(): Promise<void> {
    return this.#task.tick(this.#fraction);
  }

  isOver(history: readonly number[]): boolean {
    return history.at(-1) === 0 || history.length > MAX_MERIT_PLIES;
  }

  async #listsOf(shard: number, round: number): Promise<JobLists | undefined> {
    return (await this.#lists.noted(`${this.#shardSize}-${shard}-${round}.done`, 3)) as JobLists | undefined;
  }

  async #after(shard: number, round: number): Promise<JobLists> {
    return (await this.#listsOf(shard, round)) ?? Promise.reject(lostScratch(this.#task.tier.name));
  }

  /** Notes for each node of a slice its index in this tier, or else its code. */
  async #place({ graph, reached }: Slice, places: Uint32Array): Promise<void> {
    const { tier, readers } = this.#task;
    for (const level of graph.levels.filter((one) => reached.includes(one.level))) {
      const nodes = graph.nodesOf(level);
      for (const other of [tier, ...tier.below].filter((one) => one.level === level.level)) {
        const reader = readers.get(other);
        const codes = Uint32Array.from(reader?.palette ?? [], (value) => (value ? EXIT + codeOf(value) : 0));
        await findAscending(other, graph.keysOf(level), async ([begin, end], first, found) => {
          const symbols = await reader?.read(begin, end);
          for (let i = 0; i < found.length; i++)
            if (found[i] >= 0)
              places[nodes[first + i]] = symbols ? codes[symbols[found[i]]] : begin + found[i];
          await this.#tick();
        });
      }
    }
  }

  async #open(shard: number): Promise<JobLists> {
    const { tier, memory, bytes } = this.#task;
    const { kernel } = memory;
    const end = Math.min(tier.size, (shard + 1) * this.#shardSize);
    const [places, batch] = [(1 - SLICE_SHARE) * bytes, BATCH_BYTES + MOST_RUN_BYTES].map((size) =>
      kernel.allocate(size),
    );
    const output = new JobOutput(this.#task, this.#lists, 0);
    const base = kernel.allocate(0);
    for (let first = shard * this.#shardSize; first < end;) {
      this.#fraction = (OPENING_SHARE * first) / tier.size;
      const slice = await this.#slices.from(tier.keys, first, end, tier.level, base);
      await this.#place(slice, memory.words(places, memory.get('count')));
      let out = batch;
      for (const run of slice.graph.runsOf(slice.graph.levels[0])) {
        out = kernel.exports.extractRun(output.round, run, places, first, out) >>> 0;
        if (out - batch < BATCH_BYTES) continue;
        await output.conclude(batch, out);
        out = batch;
      }
      await output.conclude(batch, out);
      first += slice.size;
    }
    return output.finish();
  }

  /** Fills a window with the changes that lie in it. False if there are none. */
  async #load(window: number, changes: readonly WordList[], buffer: number): Promise<boolean> {
    const { memory } = this.#task;
    const [first, size, changed] = memory.words(window, 3);
    const some = changes.slice(
      Math.floor(first / this.#shardSize),
      Math.ceil((first + size) / this.#shardSize),
    );
    if (some.every(({ length }) => length === 0)) return false;
    memory.bytes(changed, Math.ceil(size / 8)).fill(0);
    for (const list of some) {
      for (let at = 0; at < list.length; at += BATCH_BYTES / 4) {
        const { byteLength } = await this.#lists.read(list, at, memory.words(buffer, BATCH_BYTES / 4));
        memory.kernel.exports.scatter(window, buffer, buffer + byteLength);
      }
    }
    return true;
  }

  /** As many records as fit are shown the changes of the round before, a window at a time. */
  async #advance(records: WordList, changes: readonly WordList[], ply: number): Promise<JobLists> {
    const { tier, memory, bytes } = this.#task;
    const { kernel } = memory;
    const size = Math.min(tier.size, Math.floor(bytes / 8));
    const [changed, codes, buffer] = [size / 8 + 4, 4 * size, BATCH_BYTES].map((one) => kernel.allocate(one));
    const words = Math.floor((0.95 * bytes - 4 * size) / 4);
    const [held, cuts] = [4 * words, (4 * words) / RECORDS_PER_CUT + 8].map((one) => kernel.allocate(one));
    const output = new JobOutput(this.#task, this.#lists, ply);
    const window = kernel.uploadRecord({ first: 0, size, changed, codes });
    for (let at = 0; at < records.length;) {
      const { byteLength } = await this.#lists.read(records, at, memory.words(held, words));
      const groups = kernel.exports.cutRecords(held, held + byteLength, cuts);
      for (let first = 0; first < tier.size; first += size) {
        memory.words(window, 1)[0] = first;
        if (await this.#load(window, changes, buffer))
          kernel.pool.run('absorb', 0, groups, output.round, cuts, window);
        await this.#tick();
      }
      const bounds = memory.words(cuts, groups + 1);
      const step = BATCH_BYTES / 8 / RECORDS_PER_CUT;
      for (let group = 0; group < groups; group += step)
        await output.conclude(bounds[group], bounds[Math.min(groups, group + step)]);
      at += (bounds[groups] - held) / 4;
    }
    return output.finish();
  }

  async #work(shard: number, round: number): Promise<JobLists> {
    const { memory } = this.#task;
    memory.kernel.release(memory.base);
    if (round > 0 && this.#latest?.round !== round - 1) {
      const lists = Array.from({ length: this.shards }, (_, other) => this.#after(other, round - 1));
      this.#latest = { round: round - 1, lists: await Promise.all(lists) };
    }
    const before = round > 0 ? this.#latest!.lists : undefined;
    if (before) this.#fraction = OPENING_SHARE + ((1 - OPENING_SHARE) * round) / (round + TYPICAL_ROUNDS);
    const changes = before?.map((lists) => lists[1]);
    const lists = await (before ? this.#advance(before[shard][0], changes!, round) : this.#open(shard));
    await this.#lists.note(`${this.#shardSize}-${shard}-${round}.done`, lists);
    if (before) await this.#lists.remove(before[shard][0]);
    return lists;
  }

  work(shard: number, { length: round }: readonly number[]): Promise<number> {
    const countOf = ([, changes, waiting]: JobLists): number => changes.length / 2 + waiting.length;
    return unlessDone(
      () => this.#listsOf(shard, round).then((lists) => lists && countOf(lists)),
      () => this.#work(shard, round).then(countOf),
    );
  }

  async result(history: readonly number[]): Promise<TierReader | undefined> {
    const { tier, memory, quietLimit, hasGrundies } = this.#task;
    memory.kernel.release(memory.base);
    const [buffer, held] = [BATCH_BYTES, 4 * Math.min(tier.size, this.#shardSize)].map((size) =>
      memory.kernel.allocate(size),
    );
    const log = new ChangeLog(quietLimit || 0);
    const starts = Array.from({ length: this.shards }, (_, shard) => shard * this.#shardSize);
    const replay = async (shard: number): Promise<Uint32Array> => {
      const symbols = log.begin(memory.words(held, Math.min(this.#shardSize, tier.size - starts[shard])));
      for (const round of history.keys()) {
        const [, list] = await this.#after(shard, round);
        for (let at = 0; at < list.length; at += BATCH_BYTES / 4)
          log.apply(
            await this.#lists.read(list, at, memory.words(buffer, BATCH_BYTES / 4)),
            round,
            symbols,
            starts[shard],
          );
      }
      await this.#tick();
      return symbols;
    };
    // Positions on a cycle are left without a Grundy value.
    if (history.at(-1) !== 0 || (hasGrundies && history.reduce((a, b) => a + b) < tier.size))
      return undefined;
    for (const shard of starts.keys()) await replay(shard);
    if (log.palette.some((value) => value && codeOf(value) === 0)) return undefined;
    return readerOfShards({ palette: log.palette, size: tier.size }, starts, replay);
  }
}
