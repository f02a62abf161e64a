// The graph that one search has left in memory: the keys of its tiers, and their values.
import type { Position } from '../../program/program.ts';
import { MIB } from '../../core/memory.ts';
import type { Coverage, TierValues } from '../../core/space.ts';
import type { KeyTable, StoredKeyList } from '../../core/store.ts';
import type { Task } from '../engine.ts';
import { Explorer, type ExplorerTask } from './explorer.ts';
import type { GraphMemory } from './graph-memory.ts';
import { firstPlayersKeys, keyListOf, type KeyTier } from '../../spaces/keys/key-tier.ts';
import { PositionGraph, type SortedLevel } from './position-graph.ts';

/** Keys of up to this size are copied when the graph is done with, so that its memory can be freed. */
const COPIED_KEY_BYTES = 64 * MIB;

/** A position that an earlier search found. */
interface KnownNode {
  readonly node: number;
  readonly tier: KeyTier;
  readonly index: number;
}

export type Locate = (key: Uint32Array, level: number) => Omit<KnownNode, 'node'> | undefined;

export class Discovery {
  readonly keys: KeyTable<StoredKeyList>;
  readonly known: readonly KnownNode[];
  readonly #levels: readonly SortedLevel[];
  #memory: GraphMemory | undefined;
  #graph: PositionGraph | undefined;
  /** The levels whose values are in the graph, or which it has failed to solve. */
  readonly #solved = new Map<number, boolean>();
  #hasKnownValues = false;

  private constructor(
    memory: GraphMemory,
    graph: PositionGraph,
    coverage: Coverage,
    known: readonly KnownNode[],
  ) {
    [this.#memory, this.#graph, this.#levels, this.known] = [memory, graph, graph.levels, known];
    const { rules } = memory;
    const lists = graph.levels.map((one) => ({
      level: one.level,
      reached: one.reached,
      split: firstPlayersKeys(rules, graph.keysOf(one)),
      keys: keyListOf(graph.keysOf(one), rules.width),
    }));
    this.keys = { coverage, width: rules.width, lists };
  }

  /** Undefined as for `Explorer.explore`. */
  static async run(
    memory: GraphMemory,
    task: ExplorerTask,
    root: Uint32Array,
    maxCount?: number,
    locate?: Locate,
  ): Promise<Discovery | undefined> {
    const known: KnownNode[] = [];
    const isKnown: ExplorerTask['isKnown'] = (key, level, node) => {
      const place = locate!(key, level);
      return place !== undefined && known.push({ node, ...place }) > 0;
    };
    const levels = await new Explorer(memory, { ...task, isKnown: locate && isKnown }).explore(
      root,
      maxCount,
    );
    return (
      levels &&
      new Discovery(memory, await PositionGraph.sort(memory, levels, task.tick), task.coverage, known)
    );
  }

  /** Puts the values that the tier's moves lead to into the graph. False if it cannot hold one of them. */
  #takeValues(graph: PositionGraph, tiers: readonly KeyTier[], { tier, valuesOf }: Task<Position>): boolean {
    const valueAt = ({ palette, symbols }: TierValues, index: number) => palette[symbols[index]]!;
    for (const dependency of (tier as KeyTier).below.filter(
      (one) => tiers.includes(one) && !this.#solved.get(one.level),
    )) {
      const [values, nodes] = [valuesOf(dependency), graph.nodesOf(this.#levels[tiers.indexOf(dependency)])];
      if (!nodes.every((node, index) => graph.setValue(node, valueAt(values, index)))) return false;
      this.#solved.set(dependency.level, true);
    }
    this.#hasKnownValues ||= this.known.every((one) =>
      graph.setValue(one.node, valueAt(valuesOf(one.tier), one.index)),
    );
    return this.#hasKnownValues;
  }

  /** `tiers` are those of the levels. Undefined if another engine must solve this one. */
  async solve(tiers: readonly KeyTier[], task: Task<Position>): Promise<TierValues | undefined> {
    const graph = this.#graph!;
    const level = this.#levels[tiers.indexOf(task.tier as KeyTier)];
    if (!this.#solved.has(level.level)) {
      // Solving uses the records up, so a solve that is stopped half way cannot be taken up again.
      this.#graph = undefined;
      const isSolved = this.#takeValues(graph, tiers, task) && (await graph.solve(level, task.tick));
      this.#solved.set(level.level, isSolved);
      this.#graph = graph;
    }
    return this.#solved.get(level.level) ? graph.valuesOf(level) : undefined;
  }

  /** Whether the graph is of no more use. */
  get isSpent(): boolean {
    return !this.#graph || this.#solved.size === this.#levels.length;
  }

  /** Gives up the graph, and returns its memory. Keys that are too many to copy stay there, below its `base`. */
  close(tiers: readonly KeyTier[]): GraphMemory {
    const memory = this.#memory!;
    const [{ width }, nodes, count] = [memory.rules, memory.get('nodes'), this.#levels.at(-1)!.end];
    if (4 * width * count > COPIED_KEY_BYTES) memory.keepUpTo(nodes + 4 * width * count);
    else
      this.#levels.forEach(({ begin, end }, i) =>
        tiers[i].adopt(
          keyListOf(memory.words(nodes + 4 * width * begin, width * (end - begin)).slice(), width),
        ),
      );
    this.#memory = this.#graph = undefined;
    return memory;
  }

  stopThreads(): void {
    this.#memory?.stopThreads();
  }
}
