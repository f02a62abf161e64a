// Solves a tier of a game with pieces whose graph is not in memory. A shard is a range of its keys.
//
// Round 0 expands the keys a subgraph at a time, and looks up where their moves lead. Later rounds are those of
// kernel/rounds.ts. Each job writes the shard's open lists and its changes. At the end, the changes of all the rounds are
// replayed to give the values.
import type { Coverage, TierReader } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import { EXIT, LISTS_PER_CUT, ShardRound, Window } from '../../generated/compiled-layout.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import type { Struct } from '../../wasm/struct.ts';
import type { ShardedTier } from '../engine.ts';
import { Ledger } from '../ledger.ts';
import { readerOfShards } from '../range-reader.ts';
import { ChangeLog } from './change-log.ts';
import type { GraphMemory } from './graph-memory.ts';
import { findAscending, type KeyTier } from '../../spaces/keys/key-tier.ts';
import { MAX_PACKED_PLIES, packValue } from './packed-value.ts';
import { ScratchLists, type ListWriter, type WordList } from './scratch-lists.ts';
import { Subgraphs, type Subgraph } from './subgraphs.ts';

/** So many bytes of open lists or changes are written at a time. */
const BATCH_BYTES = 2 ** 20;
/** The open lists of one run of a subgraph take at most this. */
const MOST_RUN_BYTES = 8 * MAX_TURNS + 2 ** 14;
/** Of the memory, the share that a subgraph gets. The rest holds a word for each of its nodes. */
const SUBGRAPH_SHARE = 0.88;
/** For progress: round 0 takes this share of the time, and the rest is reckoned half done at this round. */
const OPENING_SHARE = 0.6;
const TYPICAL_ROUNDS = 15;

export interface ShardTask {
  readonly tier: KeyTier;
  readonly coverage: Coverage;
  /** The values of the tier's dependencies, each of which `packValue` can hold. */
  readonly readers: ReadonlyMap<KeyTier, TierReader>;
  readonly quietLimit: number | undefined;
  readonly hasGrundies: boolean;
  readonly memory: GraphMemory;
  /** How much of that memory it may use. */
  readonly bytes: number;
  readonly tick: (fraction: number) => Promise<void>;
}

/** What a job has written. */
interface JobResult {
  readonly open: WordList;
  readonly changes: WordList;
  /** Whether some value waits for a later round, so that the rounds must go on even if nothing has changed. */
  readonly isWaiting: boolean;
}

const ENTRY_LENGTH = 5;

function entryOf({ open, changes, isWaiting }: JobResult): number[] {
  return [open.id, open.length, changes.id, changes.length, Number(isWaiting)];
}

function resultOf([openId, openLength, changesId, changesLength, isWaiting]: readonly number[]): JobResult {
  return {
    open: { id: openId, length: openLength },
    changes: { id: changesId, length: changesLength },
    isWaiting: isWaiting === 1,
  };
}

/** Writes one job's open lists and changes. */
class JobOutput {
  readonly round: Struct<typeof ShardRound>;
  readonly #memory: GraphMemory;
  readonly #openWriter: ListWriter;
  readonly #changeWriter: ListWriter;
  /** The address at which the kernel writes a batch of changes. */
  readonly #changes: number;

  constructor({ memory, quietLimit, hasGrundies }: ShardTask, lists: ScratchLists, ply: number) {
    this.#memory = memory;
    this.#openWriter = lists.writer();
    this.#changeWriter = lists.writer();
    this.#changes = memory.kernel.allocate(BATCH_BYTES + MOST_RUN_BYTES);
    this.round = memory.kernel.allocateStruct(ShardRound);
    this.round.set({ ply, limit: quietLimit || 0, hasGrundies: Number(hasGrundies) });
  }

  /** Ends the round for the open lists between two addresses. Their changes must fit in one batch. */
  async conclude(begin: number, end: number): Promise<void> {
    const memory = this.#memory;
    this.round.set({ changes: this.#changes });
    const kept = memory.kernel.exports.conclude(memory.graph, this.round.address, begin, end) >>> 0;
    await this.#changeWriter.append(
      memory.words(this.#changes, (this.round.get('changes') - this.#changes) / 4),
    );
    await this.#openWriter.append(memory.words(begin, (kept - begin) / 4));
  }

  async finish(): Promise<JobResult> {
    return {
      open: await this.#openWriter.finish(),
      changes: await this.#changeWriter.finish(),
      isWaiting: this.round.get('isWaiting') === 1,
    };
  }
}

export class KeyShardSolver implements ShardedTier {
  readonly shards: number;
  readonly #task: ShardTask;
  readonly #ledger: Ledger;
  readonly #lists: ScratchLists;
  readonly #shardSize: number;
  readonly #subgraphs: Subgraphs;
  #fraction = 0;
  /** What each shard's job wrote in the round before the current one. */
  #latest: { round: number; results: JobResult[] } | undefined;

  constructor(task: ShardTask, scratch: Scratch, shardSize: number) {
    const { tier, memory, bytes, coverage, quietLimit } = task;
    this.#task = task;
    this.#shardSize = shardSize;
    this.shards = Math.ceil(tier.size / shardSize);
    this.#ledger = Ledger.ofTier(scratch, tier, shardSize);
    this.#lists = new ScratchLists(this.#ledger);
    const keeps = quietLimit ? 'resets' : undefined;
    this.#subgraphs = new Subgraphs(memory, {
      bytes: SUBGRAPH_SHARE * bytes,
      coverage,
      keeps,
      tick: () => this.#tick(),
    });
  }

  #tick(): Promise<void> {
    return this.#task.tick(this.#fraction);
  }

  isOver(history: readonly number[]): boolean {
    return history.at(-1) === 0 || history.length > MAX_PACKED_PLIES;
  }

  async #after(shard: number, round: number): Promise<JobResult> {
    return resultOf(await this.#ledger.entryOf(`${shard}-${round}`, ENTRY_LENGTH));
  }

  /** Writes for each node of a subgraph its index in this tier or, if it lies in another, `EXIT` and its packed value. */
  async #place({ graph, reached }: Subgraph, places: Uint32Array): Promise<void> {
    const { tier, readers } = this.#task;
    for (const level of graph.levels.filter((one) => reached.includes(one.level))) {
      const nodes = graph.nodesOf(level);
      for (const other of [tier, ...tier.below].filter((one) => one.level === level.level)) {
        const reader = readers.get(other);
        const exits = Uint32Array.from(reader?.palette ?? [], (value) =>
          value ? EXIT + packValue(value) : 0,
        );
        await findAscending(other, graph.keysOf(level), async ([begin, end], first, found) => {
          const symbols = await reader?.read(begin, end);
          for (let i = 0; i < found.length; i++)
            if (found[i] >= 0)
              places[nodes[first + i]] = symbols ? exits[symbols[found[i]]] : begin + found[i];
          await this.#tick();
        });
      }
    }
  }

  async #open(shard: number): Promise<JobResult> {
    const { tier, memory, bytes } = this.#task;
    const { kernel } = memory;
    const end = Math.min(tier.size, (shard + 1) * this.#shardSize);
    const [places, batch] = [(1 - SUBGRAPH_SHARE) * bytes, BATCH_BYTES + MOST_RUN_BYTES].map((size) =>
      kernel.allocate(size),
    );
    const output = new JobOutput(this.#task, this.#lists, 0);
    const base = kernel.allocate(0);
    for (let first = shard * this.#shardSize; first < end;) {
      this.#fraction = (OPENING_SHARE * first) / tier.size;
      const subgraph = await this.#subgraphs.from(tier.keys, first, end, tier.level, base);
      await this.#place(subgraph, memory.words(places, memory.get('count')));
      let out = batch;
      for (const run of subgraph.graph.runsOf(subgraph.graph.levels[0])) {
        out = kernel.exports.extractRun(output.round.address, run, places, first, out) >>> 0;
        if (out - batch < BATCH_BYTES) continue;
        await output.conclude(batch, out);
        out = batch;
      }
      await output.conclude(batch, out);
      first += subgraph.size;
    }
    return output.finish();
  }

  /** Fills a window with the changes that lie in it. False if there are none. */
  async #load(window: Struct<typeof Window>, changes: readonly WordList[], buffer: number): Promise<boolean> {
    const { memory } = this.#task;
    const first = window.get('first');
    const size = window.get('size');
    const some = changes.slice(
      Math.floor(first / this.#shardSize),
      Math.ceil((first + size) / this.#shardSize),
    );
    if (some.every(({ length }) => length === 0)) return false;
    memory.bytes(window.get('changed'), Math.ceil(size / 8)).fill(0);
    for (const list of some) {
      for (let at = 0; at < list.length; at += BATCH_BYTES / 4) {
        const { byteLength } = await this.#lists.read(list, at, memory.words(buffer, BATCH_BYTES / 4));
        memory.kernel.exports.scatter(window.address, buffer, buffer + byteLength);
      }
    }
    return true;
  }

  /** Reads as many open lists as fit, and updates them with the changes of the round before, one window of indexes at a time. */
  async #advance(open: WordList, changes: readonly WordList[], ply: number): Promise<JobResult> {
    const { tier, memory, bytes } = this.#task;
    const { kernel } = memory;
    const size = Math.min(tier.size, Math.floor(bytes / 8));
    const [changed, values, buffer] = [size / 8 + 4, 4 * size, BATCH_BYTES].map((one) =>
      kernel.allocate(one),
    );
    const words = Math.floor((0.95 * bytes - 4 * size) / 4);
    const [held, cuts] = [4 * words, (4 * words) / LISTS_PER_CUT + 8].map((one) => kernel.allocate(one));
    const output = new JobOutput(this.#task, this.#lists, ply);
    const window = kernel.allocateStruct(Window);
    window.set({ size, changed, values });
    for (let at = 0; at < open.length;) {
      const { byteLength } = await this.#lists.read(open, at, memory.words(held, words));
      const groups = kernel.exports.cutLists(held, held + byteLength, cuts);
      for (let first = 0; first < tier.size; first += size) {
        window.set({ first });
        if (await this.#load(window, changes, buffer))
          kernel.pool.run('absorb', 0, groups, output.round.address, cuts, window.address);
        await this.#tick();
      }
      const bounds = memory.words(cuts, groups + 1);
      const step = BATCH_BYTES / 8 / LISTS_PER_CUT;
      for (let group = 0; group < groups; group += step)
        await output.conclude(bounds[group], bounds[Math.min(groups, group + step)]);
      at += (bounds[groups] - held) / 4;
    }
    return output.finish();
  }

  async #work(shard: number, round: number): Promise<JobResult> {
    const { memory } = this.#task;
    memory.kernel.release(memory.base);
    if (round === 0) return this.#open(shard);
    if (this.#latest?.round !== round - 1) {
      const results = Array.from({ length: this.shards }, (_, other) => this.#after(other, round - 1));
      this.#latest = { round: round - 1, results: await Promise.all(results) };
    }
    const { results } = this.#latest;
    this.#fraction = OPENING_SHARE + ((1 - OPENING_SHARE) * round) / (round + TYPICAL_ROUNDS);
    return this.#advance(
      results[shard].open,
      results.map(({ changes }) => changes),
      round,
    );
  }

  /** Returns the number of changes, and one more if a value is waiting. */
  async work(shard: number, { length: round }: readonly number[]): Promise<number> {
    const entry = await this.#ledger.once(
      `${shard}-${round}`,
      ENTRY_LENGTH,
      async () => entryOf(await this.#work(shard, round)),
      async () => {
        if (round > 0) await this.#lists.remove(this.#latest!.results[shard].open);
      },
    );
    const { changes, isWaiting } = resultOf(entry);
    return changes.length / 2 + Number(isWaiting);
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
        const { changes: list } = await this.#after(shard, round);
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
    if (log.palette.some((value) => value && packValue(value) === 0)) return undefined;
    return readerOfShards({ palette: log.palette, size: tier.size }, starts, replay);
  }
}
