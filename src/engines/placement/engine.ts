import type { Game } from '../../core/game.ts';
import { readerOf, type TierReader, type TierValues } from '../../core/space.ts';
import { binaries } from '../../generated/placement-kernel.ts';
import type { Position } from '../../spaces/tokens/position.ts';
import { asRulesTier, type RulesSpace, type RulesTier } from '../../spaces/tokens/space.ts';
import { bannedPoints } from '../../spaces/tokens/steps.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Engine, Estimate, Solver, Task } from '../engine.ts';
import { cutColoured, reachColoured, solveColoured } from './coloured.ts';
import { ENTRY_RANKS } from './directory.ts';
import { INDEXES_PER_BATCH, MAX_POINTS, uploadDestination, type PlacementKernel } from './layout.ts';
import { inShards } from './shards.ts';
import { SharedSolver } from './shared.ts';

/** Helper threads are started for a tier that is expected to take longer than this. */
const SECONDS_WORTH_THREADS = 0.1;
/** Memory for the lists and tables of one batch. */
const SPARE_BYTES = 2 ** 24;
/** Streaming also needs buffers for reading and writing, and the heap grows during a long solve. */
const SPARE_BYTES_IN_SHARDS = 3 * SPARE_BYTES;
const SECONDS_PER_INDEX_READ = 3e-9;

function applies({ space: { rules } }: RulesTier): boolean {
  const staysPut = rules.sides.every(({ movements }) => movements.length === 0);
  return staysPut && rules.neighbours.length <= MAX_POINTS && !(rules.shared && rules.gravity);
}

/** The kernel's share of the work, without the result. */
function estimateKernel({ space, parts: [{ layer, arrangements }] }: RulesTier): Estimate {
  const { shared, gravity, layout } = space.rules;
  const { size, outer } = arrangements;
  const next = layer.quiet && space.partOf(layer.quiet).arrangements;
  const drops = !next ? 0 : gravity ? layout.grid!.width : layout.points.length - outer.family.tokens;
  const working = shared
    ? 6 * size + (outer.family.size + (next?.outer.family.size ?? 0)) / 2
    : Math.min(size, INDEXES_PER_BATCH);
  return {
    seconds:
      1e-6 +
      size * (1e-8 + drops * (shared ? 5e-9 : 2e-9)) +
      (shared ? outer.family.size * 4e-9 : outer.count * drops * 1e-7),
    bytes: SPARE_BYTES + (next?.size ?? 0) + working,
  };
}

/** The most indexes in a shard or a window. Each has whole classes, so it may exceed `shardSize`. */
function largestRange({ size, parts: [{ arrangements }] }: RulesTier, shardSize = Infinity): number {
  return Math.min(size, Math.max(shardSize, arrangements.inner.size));
}

/** The bytes for each index of a shard of shared tokens, and of a window. Both have their part of a directory. */
const SHARED_BYTES = { shard: 13, window: 2 };

function estimateShared(tier: RulesTier, shardSize?: number): Estimate {
  const { seconds, bytes } = estimateKernel(tier);
  if (!shardSize) return { seconds, bytes: bytes + SPARE_BYTES_IN_SHARDS + 2 * tier.size };
  const size = Math.max(shardSize, ENTRY_RANKS);
  const next = tier.dependencies().at(0)?.size ?? 0;
  // Every drop is tried again for each window, and a shard skips about half the windows.
  const windows = 1 + next / size / 2;
  return {
    seconds: windows * seconds + (SECONDS_PER_INDEX_READ * next * Math.ceil(tier.size / size)) / 2,
    bytes: SPARE_BYTES_IN_SHARDS + (SHARED_BYTES.shard + SHARED_BYTES.window) * size,
    shardSize,
    scratchBytes: 2 * tier.size,
  };
}

function begin(kernel: PlacementKernel, tier: RulesTier): void {
  if (estimateKernel(tier).seconds > SECONDS_WORTH_THREADS) kernel.pool.startWorkers();
  kernel.release();
}

function estimateInMemory(tier: RulesTier): Estimate | undefined {
  if (!applies(tier)) return undefined;
  const { seconds, bytes } = estimateKernel(tier);
  const indexBytes = tier.space.rules.shared ? 0 : 2 * tier.indexBytes!;
  return bytes < MAX_ARENA_BYTES ? { seconds, bytes: bytes + indexBytes + tier.size } : undefined;
}

/** A tier that is larger than one arena is refused, because search is far quicker for such a game. */
function estimateStreaming(tier: RulesTier, shardSize?: number): Estimate | undefined {
  if (!applies(tier) || tier.size > MAX_ARENA_BYTES) return undefined;
  if (tier.space.rules.shared) return estimateShared(tier, shardSize);
  const next = tier.dependencies().at(0);
  const shard = largestRange(tier, shardSize);
  const window = next ? largestRange(asRulesTier(next), shardSize) : 0;
  if (window > MAX_ARENA_BYTES - SPARE_BYTES) return undefined;
  const shards = Math.ceil(tier.size / shard);
  return {
    seconds: estimateKernel(tier).seconds + SECONDS_PER_INDEX_READ * (tier.size + shards * (next?.size ?? 0)),
    bytes: SPARE_BYTES_IN_SHARDS + 2 * tier.indexBytes! + shard + window,
    ...(shardSize && { shardSize, scratchBytes: tier.size }),
  };
}

function solverOn(kernel: PlacementKernel): Solver {
  const sharedSolver = new SharedSolver(kernel);

  function solveWhole<P>(task: Task<P>, next: TierReader | undefined): Promise<TierValues | undefined> {
    const tier = asRulesTier(task.tier);
    begin(kernel, tier);
    return tier.space.rules.shared ? sharedSolver.solve(task, next) : solveColoured(kernel, task, next);
  }

  async function readNext<P>(task: Task<P>): Promise<TierReader | undefined> {
    const next = task.tier.dependencies().at(0);
    return next && task.readerOf(next);
  }

  return {
    solve(task) {
      const next = task.tier.dependencies().at(0);
      return solveWhole(task, next && readerOf(task.valuesOf(next)));
    },
    async stream(task) {
      const values = await solveWhole(task, await readNext(task));
      return values && readerOf(values);
    },
    async shard(task, scratch, shardSize) {
      const tier = asRulesTier(task.tier);
      begin(kernel, tier);
      const next = await readNext(task);
      const cuts = tier.space.rules.shared
        ? await sharedSolver.cut(task, next, shardSize)
        : cutColoured(kernel, tier, next, shardSize);
      return cuts && inShards(kernel, task, cuts, scratch, shardSize);
    },
    close: () => kernel.pool.close(),
  };
}

/** Solves rules-file games in which tokens stay where they are dropped. Each tier depends on the next alone, and has no cycles. */
export const placementEngine: Engine = {
  name: 'placement',
  estimate: (_, tier) => estimateInMemory(asRulesTier(tier)),
  estimateStreaming: (_, tier, shardSize) => estimateStreaming(asRulesTier(tier), shardSize),
  open: async (threads) => solverOn(await Kernel.open(binaries, threads)),
  async reach({ space, start }: Game, tick) {
    return reach(await Kernel.open(binaries, { count: 1 }), space as RulesSpace, start as Position, tick);
  },
  async markStuck({ tier }) {
    const { space, parts } = asRulesTier(tier);
    const { quiet, side, moverHand } = parts[0].layer;
    const canAlwaysDrop = quiet && bannedPoints(space.rules, side, moverHand).length === 0;
    return new Uint8Array(tier.size).fill(canAlwaysDrop ? 0 : 1);
  },
};

/** As `Engine.reach`. The layers are a chain, in which each drop leads to the next. */
async function reach(
  kernel: PlacementKernel,
  space: RulesSpace,
  start: Position,
  tick: (fraction: number) => Promise<void>,
): Promise<Uint8Array[]> {
  const { layers, rules } = space;
  const sharedSolver = new SharedSolver(kernel);
  const reached = layers.map((layer) => new Uint8Array(space.partOf(layer).tier.size));
  reached[0][space.tierOf(start)!.indexOf(start)] = 1;
  for (const layer of layers) {
    if (!layer.quiet || !reached[layer.number].includes(1)) break;
    const next = reached[layer.quiet.number];
    kernel.release();
    const marks = kernel.upload(next);
    const advance = {
      reached: reached[layer.number],
      destination: uploadDestination(kernel, space, layer, marks),
      tick: () => tick(layer.number / layers.length),
    };
    await (rules.shared
      ? sharedSolver.reach(space, layer, advance)
      : reachColoured(kernel, space, layer, advance));
    next.set(new Uint8Array(kernel.buffer, marks, next.length));
  }
  return reached;
}
