// Finds every position that play reaches from a root, level by level, and records the moves between them.
import type { Coverage } from '../../core/space.ts';
import type { Tick } from '../../core/supervision.ts';
import { MAX_TURNS } from '../../rules/limits.ts';
import { hasNormalPlay } from '../../rules/pieces/ruleset.ts';
import { formatCount } from '../../text/words.ts';
import { addArrangements } from './arrangements.ts';
import { bitsFor } from './code/program.ts';
import { EXPANSIONS, MAX_LEVEL } from './code/table-module.ts';
import type { GraphMemory } from './graph-memory.ts';
import { sortNodes } from './sort-nodes.ts';

/** The level of a node whose value comes from an earlier tier, with the mark of one that is expanded. */
const KNOWN = 0xffff;
const MAX_NODES = 2 ** 27 - 2;
/** The share of the memory that holds the hash table, and later each node's number, merit and Grundy value. */
const TABLE_SHARE = 1 / 6.5;
const TABLE_BYTES_PER_NODE = { plain: 6.2, grundy: 8.2 };
const [USUAL_LOAD, HIGHEST_LOAD, SLOTS_PER_NODE] = [0.7, 0.85, 3];
/** With less room than this, a batch might never fit. */
const LEAST_ROOM = 2 * MAX_TURNS;
const NODES_PER_TICK = 2 ** 16;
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
  readonly root: Uint32Array;
  readonly bytes: number;
  readonly coverage: Coverage;
  readonly tick: Tick;
  /** Hears of each new node, and says whether an earlier tier has it. */
  readonly isKnown?: (key: Uint32Array, level: number, node: number) => boolean;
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

  constructor(memory: GraphMemory, search: ExplorerTask) {
    const { kernel, rules, base } = memory;
    this.#memory = memory;
    this.#search = search;
    this.#stride = 4 * rules.width + 2;
    const keepsAllMoves = hasNormalPlay(rules.program.rules);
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
      keepsAllMoves: Number(keepsAllMoves),
    });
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

  async #expandLevel(level: number): Promise<boolean> {
    const memory = this.#memory;
    const {
      kernel: { pool, exports },
      graph,
    } = memory;
    this.#firstLive = exports.firstFrom(graph, this.#firstLive, level);
    for (let begin = this.#firstLive, count; begin < (count = memory.get('count'));) {
      if (count >= NODES_WORTH_THREADS) pool.startWorkers();
      if (!this.#makeRoom(level)) return false;
      const end = Math.min(count, begin + NODES_PER_TICK);
      // Sorted nodes need no looking through.
      if (memory.get('isComplete') && exports.countFrom(begin, begin + 1, graph, level + 1) === 1) break;
      pool.run('expandNodes', begin, end, graph, level);
      this.#markKnown();
      if (memory.get('isFull') === 0) begin = end;
      await this.#search.tick(
        `exploring: ${formatCount(2 ** 20 * Math.floor(count / 2 ** 20))} positions so far`,
        begin / (count + 1),
      );
    }
    return true;
  }

  /** The levels that moves have led to since this was last asked. */
  #takeReached(): number[] {
    const flags = this.#memory.bytes(this.#memory.get('reached'), MAX_LEVEL + 1);
    const reached: number[] = [];
    for (let level = -1; (level = flags.indexOf(1, level + 1)) >= 0;) reached.push(level);
    flags.fill(0);
    return reached;
  }

  /** False if they do not fit. */
  async #addRoots(): Promise<boolean> {
    const [memory, { coverage, root, tick }] = [this.#memory, this.#search];
    const { kernel, graph } = memory;
    this.#takeReached();
    if (coverage === 'all') {
      const room = Math.floor((memory.get('runs') - memory.get('nodes')) / this.#stride);
      if (!addArrangements(memory, Math.min(this.#maxNodes, room))) return false;
      if (memory.get('count') >= NODES_WORTH_THREADS) kernel.pool.startWorkers();
      await sortNodes(memory, tick);
      memory.set({ isComplete: 1, numberMask: 2 ** bitsFor(memory.get('count') + 1) - 1 });
    }
    this.#rebuildTable(0);
    if (coverage !== 'all') kernel.exports.addRoot(graph, kernel.upload(Uint32Array.of(...root, 0, 0)));
    this.#heardOf = memory.get('count');
    return true;
  }

  /** The levels in ascending order, or undefined if they do not fit. */
  async explore(): Promise<Level[] | undefined> {
    const memory = this.#memory;
    if (!(await this.#addRoots())) return undefined;
    const levels: Level[] = [];
    const pending = new Set(this.#takeReached());
    while (pending.size > 0) {
      const [level, top] = [Math.min(...pending), memory.get('runs')];
      if (!(await this.#expandLevel(level))) return undefined;
      // Where every position has its node, lookups do not read the level, so any later one may be reached.
      const reached = (memory.get('isComplete') ? [...pending] : this.#takeReached()).filter(
        (other) => other > level,
      );
      levels.push({ level, reached, runs: [memory.get('runs'), top] });
      for (const other of reached) pending.add(other);
      pending.delete(level);
    }
    return levels;
  }
}
