// Finds every position that play reaches from a root, level by level, and lists the moves between them.
import type { Coverage } from '../../core/space.ts';
import type { Tick } from '../../core/supervision.ts';
import { brokenFact } from '../../program/facts/watch.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { hasNormalPlay } from '../../program/program.ts';
import { formatCount } from '../../text/words.ts';
import { addArrangements } from './arrangements.ts';
import { bitsFor } from '../../compile/bits.ts';
import { EXPANSIONS, MAX_LEVEL } from '../../compile/table-module.ts';
import type { GraphMemory } from './graph-memory.ts';
import { sortNodes } from './sort-nodes.ts';

/** The level of a node whose value comes from an earlier tier, with the mark of one that is expanded. */
const KNOWN = 0xffff;
const MAX_NODES = 2 ** 27 - 2;
/** The share of the memory that holds the hash table, and later each node's number, utility and Grundy value. */
const TABLE_SHARE = 1 / 6.5;
const TABLE_BYTES_PER_NODE = { plain: 6.2, grundy: 8.2 };
const [USUAL_LOAD, HIGHEST_LOAD, SLOTS_PER_NODE] = [0.7, 0.85, 3];
/** With room for fewer new nodes than this, the moves of one batch might never fit. */
const LEAST_ROOM = 2 * MAX_TURNS;
const NODES_PER_TICK = 2 ** 16;
/** A subgraph is expanded in so many steps, because the work of the step in which the memory runs out is lost. */
const STEPS_PER_SUBGRAPH = 32;
/** From so many nodes on, workers repay their start. */
export const NODES_WORTH_THREADS = 200_000;

export interface Level {
  readonly level: number;
  /** The other levels into which its moves lead. */
  readonly reached: readonly number[];
  /** The addresses between which its runs lie. */
  readonly runs: readonly [number, number];
}

export interface ExplorerTask {
  readonly bytes: number;
  readonly coverage: Coverage;
  readonly tick: Tick;
  /** By default the move lists have the moves that values need. With `resets` they also tell which of those reset the clock. */
  readonly keeps?: 'no move' | 'resets';
  /** Hears of each new node, and says whether an earlier tier has it. */
  readonly isKnown?: (key: Uint32Array, level: number, node: number) => boolean;
}

export function exploringText(count: number): string {
  const rounded = 2 ** 20 * Math.floor(count / 2 ** 20);
  return rounded === 0 ? 'exploring' : `exploring: ${formatCount(rounded)} positions so far`;
}

export class Explorer {
  readonly #memory: GraphMemory;
  readonly #search: ExplorerTask;
  readonly #stride: number;
  readonly #maxSlots: number;
  readonly #maxNodes: number;
  /** No node before this one can be reached any more. */
  #firstLive = 0;
  /** The nodes that have been dropped from the hash table. */
  #dropped = 0;
  /** The nodes that `isKnown` has heard of. */
  #heardOf = 0;
  /** The nodes of the current level before `end` have been expanded. Their runs begin at `runs`. */
  #expanded = { end: 0, runs: 0 };

  constructor(memory: GraphMemory, search: ExplorerTask, base = memory.base) {
    const { kernel, rules } = memory;
    this.#memory = memory;
    this.#search = search;
    this.#stride = 4 * rules.width + 2;
    const keepsAllMoves = hasNormalPlay(rules.program);
    const [bytes, tableBytes] = [search.bytes, search.bytes * TABLE_SHARE].map(
      (amount) => 64 * Math.floor(amount / 64),
    );
    this.#maxSlots = tableBytes / 4;
    this.#maxNodes = Math.min(
      MAX_NODES,
      Math.floor(tableBytes / TABLE_BYTES_PER_NODE[keepsAllMoves ? 'grundy' : 'plain']) - 1024,
    );
    const byCoverage = {
      all: EXPANSIONS.untilWin,
      reachable: EXPANSIONS.everyMove,
      undecided: EXPANSIONS.pruned,
    };
    const expansion = keepsAllMoves ? EXPANSIONS.everyMove : byCoverage[search.coverage];
    memory.set({ isComplete: 0, numberMask: 2 ** bitsFor(this.#maxNodes + 1) - 1 });
    kernel.release(base);
    const table = kernel.allocate(bytes);
    memory.set({
      table,
      nodes: table + tableBytes,
      runs: table + bytes,
      count: 0,
      slots: 0,
      expansion,
      keepsAllMoves: Number(keepsAllMoves && !search.keeps),
      marksResets: Number(search.keeps === 'resets'),
    });
    this.#takeReached();
  }

  #tableRoom(): number {
    const slots = this.#memory.get('slots');
    return (
      Math.floor(slots * (slots === this.#maxSlots ? HIGHEST_LOAD : USUAL_LOAD)) -
      (this.#memory.get('count') - this.#dropped)
    );
  }

  #rebuildTable(level: number): void {
    const memory = this.#memory;
    const {
      kernel: { pool },
      graph,
    } = memory;
    const count = memory.get('count');
    const live = pool.run('countFrom', this.#firstLive, count, graph, level);
    const slots = Math.min(
      this.#maxSlots,
      8 *
        Math.ceil(((memory.get('isComplete') ? 2 : SLOTS_PER_NODE) * live + SLOTS_PER_NODE * LEAST_ROOM) / 8),
    );
    memory.set({ slots });
    memory.words(memory.get('table'), slots).fill(0);
    this.#dropped = count - pool.run('rehash', this.#firstLive, count, graph, level);
  }

  /** False if the memory is used up. */
  #makeRoom(level: number): boolean {
    const memory = this.#memory;
    if (this.#tableRoom() < LEAST_ROOM) this.#rebuildTable(level);
    const count = memory.get('count');
    const half = Math.min(
      2 ** 30,
      Math.floor((memory.get('runs') - memory.get('nodes') - this.#stride * count) / 2),
    );
    const nodeRoom = Math.min(this.#tableRoom(), this.#maxNodes - count, Math.floor(half / this.#stride));
    memory.set({ nodeRoom, byteRoom: half, isFull: 0 });
    return nodeRoom >= LEAST_ROOM;
  }

  #markKnown(): void {
    const { isKnown } = this.#search;
    if (!isKnown) return;
    const [memory, key] = [this.#memory, new Uint32Array(this.#memory.rules.width)];
    const view = new DataView(memory.kernel.buffer, memory.get('nodes'));
    for (const count = memory.get('count'); this.#heardOf < count; this.#heardOf++) {
      const at = this.#stride * this.#heardOf;
      for (let word = 0; word < key.length; word++) key[word] = view.getUint32(at + 4 * word, true);
      if (isKnown(key, view.getUint16(at + key.byteLength, true), this.#heardOf))
        view.setUint16(at + key.byteLength, KNOWN, true);
    }
  }

  /** Expands the nodes before `last`, or else all, so many at a time. False if the memory is used up, or at `maxCount`. */
  async #expandLevel(
    level: number,
    { last = Infinity, step = NODES_PER_TICK, maxCount = Infinity },
  ): Promise<boolean> {
    const memory = this.#memory;
    const {
      kernel: { pool, exports },
      graph,
    } = memory;
    const top = memory.get('runs');
    this.#firstLive = exports.firstFrom(graph, this.#firstLive, level);
    memory.set({ firstLive: this.#firstLive });
    this.#expanded = { end: this.#firstLive, runs: top };
    for (let begin, count; (begin = this.#expanded.end) < Math.min(last, (count = memory.get('count')));) {
      if (count >= NODES_WORTH_THREADS) pool.startWorkers();
      if (count > maxCount || !this.#makeRoom(level)) return false;
      const end = Math.min(last, count, begin + step);
      // Sorted nodes need no looking through.
      if (memory.get('isComplete') && exports.countFrom(begin, begin + 1, graph, level + 1) === 1) break;
      pool.run('expandNodes', begin, end, graph, level);
      // Play can leave the arrangements, as where a royal piece is taken by a move that asks about check.
      if (memory.get('isComplete') && memory.get('count') > count) return false;
      this.#markKnown();
      if (this.#search.keeps === 'no move') memory.set({ runs: top });
      if (memory.get('isFull') === 0) this.#expanded = { end, runs: memory.get('runs') };
      await this.#search.tick(exploringText(count), begin / (count + 1));
    }
    return true;
  }

  /** The levels that moves have led to since this was last asked. Those moves were from the level `from`. */
  #takeReached(from = 0): number[] {
    const flags = this.#memory.bytes(this.#memory.get('reached'), MAX_LEVEL + 1);
    const reached: number[] = [];
    for (let level = -1; (level = flags.indexOf(1, level + 1)) >= 0;) reached.push(level);
    flags.fill(0);
    if (reached[0] < from) throw brokenFact(`a move leads from level ${from} down to level ${reached[0]}`);
    return reached;
  }

  /** The most that `addKeys` may add. */
  get maxKeys(): number {
    return Math.floor(Math.min(this.#maxNodes, this.#search.bytes / this.#stride) / 2);
  }

  /** Adds nodes, but not to the hash table. */
  addKeys(keys: Uint32Array, level: number): void {
    const { kernel, graph, rules } = this.#memory;
    const count = keys.length / rules.width;
    const address = kernel.upload(keys);
    kernel.exports.addKeys(graph, address, count, level);
    kernel.release(address);
  }

  /** Expands as many of those keys as there is room for. */
  async expandAdded(level: number): Promise<{ size: number } & Omit<Level, 'level'>> {
    const [last, top] = [this.#memory.get('count'), this.#memory.get('runs')];
    this.#rebuildTable(level);
    await this.#expandLevel(level, {
      last,
      step: Math.min(NODES_PER_TICK, Math.ceil(last / STEPS_PER_SUBGRAPH)),
    });
    // The mark of an expanded node is cleared, so that these are sorted among the other nodes of their level.
    const view = new DataView(this.#memory.kernel.buffer, this.#memory.get('nodes'));
    for (let node = 1; node <= last; node++) view.setUint16(this.#stride * node - 2, level, true);
    return { size: this.#expanded.end, reached: this.#takeReached(level), runs: [this.#expanded.runs, top] };
  }

  /** As `addKeys`, for as many arrangements as fit, after the first few. */
  addArrangements(skipped = 0): { levels: number[]; areAll: boolean } {
    const memory = this.#memory;
    const room = Math.floor((memory.get('runs') - memory.get('nodes')) / this.#stride);
    const areAll = addArrangements(memory, skipped, Math.min(this.#maxNodes, room));
    if (memory.get('count') >= NODES_WORTH_THREADS) memory.kernel.pool.startWorkers();
    return { levels: this.#takeReached(), areAll };
  }

  /** Adds the nodes from which exploring starts. Returns their levels, or undefined if they do not fit. */
  async #addRoots(root: Uint32Array): Promise<number[] | undefined> {
    const [memory, { coverage, tick }] = [this.#memory, this.#search];
    let levels = [memory.rules.levelOf(root)];
    if (coverage === 'all') {
      const arrangements = this.addArrangements();
      if (!arrangements.areAll) return undefined;
      await sortNodes(memory, tick);
      memory.set({ isComplete: 1, numberMask: 2 ** bitsFor(memory.get('count') + 1) - 1 });
      levels = arrangements.levels;
    } else this.addKeys(root, levels[0]);
    this.#rebuildTable(0);
    this.#heardOf = memory.get('count');
    return levels;
  }

  /** The levels in ascending order, or undefined if they do not fit or have more than `maxCount` nodes. */
  async explore(root: Uint32Array, maxCount = Infinity): Promise<Level[] | undefined> {
    const memory = this.#memory;
    const first = await this.#addRoots(root);
    if (!first) return undefined;
    const levels: Level[] = [];
    const pending = new Set(first);
    while (pending.size > 0) {
      const [level, top] = [Math.min(...pending), memory.get('runs')];
      if (!(await this.#expandLevel(level, { maxCount }))) return undefined;
      // Where every position has its node, lookups do not read the level, so any later one may be reached.
      const seen = this.#takeReached(level);
      const reached = (memory.get('isComplete') ? [...pending] : seen).filter((other) => other > level);
      levels.push({ level, reached, runs: [memory.get('runs'), top] });
      for (const other of reached) pending.add(other);
      pending.delete(level);
    }
    return memory.get('count') > maxCount ? undefined : levels;
  }
}
