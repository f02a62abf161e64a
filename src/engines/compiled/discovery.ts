// One search of a game's positions: how much memory it gets, the tiers that it yields, and their values.
import { NoTableFits } from '../../core/errors.ts';
import type { Coverage, TierValues } from '../../core/space.ts';
import { DEFAULT_MEMORY, makeTick, type Supervision } from '../../core/supervision.ts';
import { goalChecks, hasNormalPlay, type PiecePosition } from '../../rules/pieces/ruleset.ts';
import { formatBytes, formatCount } from '../../text/words.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import type { Task } from '../engine.ts';
import { countArrangements } from './arrangements.ts';
import { explained, type CompiledRules } from './compiled-rules.ts';
import { Explorer, type ExplorerTask } from './explorer.ts';
import { GraphMemory } from './graph-memory.ts';
import type { KeyTier } from './key-tier.ts';
import { PositionGraph, type SortedLevel } from './position-graph.ts';
import { guessLeastPositions } from './sampling.ts';

/** Most games fit in this, and are spared the guess at their size and the demand for all memory. */
export const SMALL_BYTES = 2 ** 24;
/** A game with goals that does not fit in this is searched again without its evident positions. */
const WHOLE_BYTES = 2 ** 29;
/**
 * All arrangements are solved if they are at most so many times those that play reaches; or, in a game that is not small,
 * if there are at most so many.
 */
const [DENSE_SHARE, MAX_DENSE, DENSE_BYTES_PER_POSITION] = [2, 8_000_000, 128];
/** The runtime, and the lists that the kernel's memory holds beside the graph. */
const [RUNTIME_BYTES, SPARE_BYTES] = [2 ** 27, 2 ** 25];
/** A position takes at least this in the graph. */
export const BYTES_PER_POSITION = 32;
/** Keys of up to this size are copied once all is solved, so that the graph's memory can be freed. */
const COPIED_KEY_BYTES = 2 ** 26;

export interface DiscoveryOptions extends Supervision {
  readonly threads?: Threads;
  readonly maxMemory?: number;
}

/** A position that an earlier search found. */
interface KnownNode {
  readonly node: number;
  readonly tier: KeyTier;
  readonly index: number;
}

export interface Request {
  readonly title: string;
  readonly root: Uint32Array;
  /** Undefined to leave the choice to the size of the game. */
  readonly coverage: Coverage | undefined;
  readonly locate?: (key: Uint32Array, level: number) => Omit<KnownNode, 'node'> | undefined;
}

/** The memory that a graph may have. A byte for each position is left for the values. */
export function graphBytes({ maxMemory = DEFAULT_MEMORY }: DiscoveryOptions, base = 0): number {
  return Math.min(
    MAX_ARENA_BYTES - SPARE_BYTES - base,
    (maxMemory - RUNTIME_BYTES) * (1 - 1 / BYTES_PER_POSITION),
  );
}

export function tooLarge(title: string, positions: number, bytes: number): NoTableFits {
  const limit =
    bytes >= MAX_ARENA_BYTES - 8 * SPARE_BYTES
      ? 'that one table of such a game can use'
      : 'that the limit leaves';
  const cause = `play reaches more than ${formatCount(positions)} positions, which do not fit in the ${formatBytes(Math.max(0, bytes))} ${limit}`;
  return new NoTableFits(`${title} is too large to solve: ${cause}.`);
}

export class Discovery {
  readonly coverage: Coverage;
  readonly known: readonly KnownNode[];
  readonly levels: readonly SortedLevel[];
  #graph: PositionGraph | undefined;
  /** The levels whose values are in the graph, or which it has failed to solve. */
  readonly #solved = new Map<number, boolean>();
  #hasKnownValues = false;

  private constructor(graph: PositionGraph, coverage: Coverage, known: readonly KnownNode[]) {
    this.#graph = graph;
    this.levels = graph.levels;
    this.coverage = coverage;
    this.known = known;
  }

  /** With `bytes`, there is one attempt in that much memory, and the result is undefined if it fails. */
  static async run(
    rules: CompiledRules,
    request: Request,
    options: DiscoveryOptions,
    bytes?: number,
  ): Promise<Discovery | undefined> {
    const memory = await GraphMemory.open(rules, options.threads ?? { count: 1 });
    const { title, root, coverage, locate } = request;
    const [tick, most, { rules: ruleset }] = [
      makeTick(options),
      graphBytes(options, memory.base),
      rules.program,
    ];
    async function attempt(amount: number, covered: Coverage): Promise<Discovery | undefined> {
      const known: KnownNode[] = [];
      const isKnown: ExplorerTask['isKnown'] = (key, level, node) => {
        const place = locate!(key, level);
        return place !== undefined && known.push({ node, ...place }) > 0;
      };
      const levels = await new Explorer(memory, {
        root,
        bytes: amount,
        coverage: covered,
        tick,
        isKnown: locate && isKnown,
      }).explore();
      return levels && new Discovery(await PositionGraph.sort(memory, levels, tick), covered, known);
    }
    try {
      const arrangements = coverage === undefined ? countArrangements(rules) : Infinity;
      const first = bytes ?? SMALL_BYTES;
      const small = await attempt(first, coverage ?? 'reachable');
      const isDense =
        arrangements <=
        (small ? DENSE_SHARE * memory.get('count') : Math.min(MAX_DENSE, most / DENSE_BYTES_PER_POSITION));
      if (small)
        return isDense ? ((await attempt(first, 'all')) ?? (await attempt(first, 'reachable'))) : small;
      if (bytes) return undefined;
      const enough = (2 * most) / BYTES_PER_POSITION;
      const guess = locate || isDense || coverage ? 0 : guessLeastPositions(rules, root, enough);
      if (guess > enough || most <= SMALL_BYTES)
        throw tooLarge(title, Math.max(guess, memory.get('count')), most);
      const canPrune = goalChecks(ruleset, 0).length > 0 && !hasNormalPlay(ruleset);
      const found = coverage
        ? await attempt(most, coverage)
        : (isDense && (await attempt(most, 'all'))) ||
          (canPrune && (await attempt(Math.min(most, WHOLE_BYTES), 'reachable'))) ||
          (await attempt(most, canPrune ? 'undecided' : 'reachable'));
      if (!found) throw tooLarge(title, memory.get('count'), most);
      return found;
    } catch (error) {
      throw explained(error);
    } finally {
      memory.kernel.pool.close();
    }
  }

  /** Whether the graph is still there to be solved. */
  get isOpen(): boolean {
    return this.#graph !== undefined;
  }

  keysOf(level: SortedLevel): Uint32Array {
    return this.#graph!.keysOf(level);
  }

  /** Puts the values that the tier's moves lead to into the graph. False if it cannot hold one of them. */
  #takeValues(
    graph: PositionGraph,
    tiers: readonly KeyTier[],
    { tier, valuesOf }: Task<PiecePosition>,
  ): boolean {
    const valueAt = ({ palette, symbols }: TierValues, index: number) => palette[symbols[index]]!;
    for (const dependency of (tier as KeyTier).below.filter(
      (one) => tiers.includes(one) && !this.#solved.get(one.level),
    )) {
      const [values, nodes] = [valuesOf(dependency), graph.nodesOf(this.levels[tiers.indexOf(dependency)])];
      if (!nodes.every((node, index) => graph.setValue(node, valueAt(values, index)))) return false;
      this.#solved.set(dependency.level, true);
    }
    this.#hasKnownValues ||= this.known.every((one) =>
      graph.setValue(one.node, valueAt(valuesOf(one.tier), one.index)),
    );
    return this.#hasKnownValues;
  }

  /** `tiers` are those of the levels. Undefined if another engine must solve this one. */
  async solve(tiers: readonly KeyTier[], task: Task<PiecePosition>): Promise<TierValues | undefined> {
    const graph = this.#graph!;
    const level = this.levels[tiers.indexOf(task.tier as KeyTier)];
    if (!this.#solved.has(level.level)) {
      // Solving uses the records up, so a solve that is stopped half way cannot be taken up again.
      this.#graph = undefined;
      const isSolved =
        this.#takeValues(graph, tiers, task) &&
        (await graph.solve(level, task.tick).catch((error: unknown) => {
          graph.stopThreads();
          throw error;
        }));
      this.#solved.set(level.level, isSolved);
      this.#graph = graph;
    }
    const values = this.#solved.get(level.level) ? graph.valuesOf(level) : undefined;
    if (
      this.#solved.size === tiers.length &&
      tiers.reduce((sum, tier) => sum + tier.indexBytes, 0) <= COPIED_KEY_BYTES
    ) {
      for (const tier of tiers) tier.adopt(tier.keys.slice());
      this.stopThreads();
      this.#graph = undefined;
    }
    return values;
  }

  stopThreads(): void {
    this.#graph?.stopThreads();
  }
}
