import { asRulesTier, type RulesTier } from '../../spaces/tokens/space.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Engine, Task } from '../engine.ts';
import { ShardSolver } from './shard-solver.ts';
import { estimateOf } from './shards.ts';
import { MAX_MILLS, MAX_POINTS, type RankedKernel } from './tables.ts';
import { solveInMemory } from './memory-solver.ts';
import { TierSolver } from './tier-solver.ts';

/** Helper threads are started for a tier of more indexes than this. */
const SIZE_WORTH_THREADS = 5_000_000;
/** A class and a symmetry share a word. */
const MAX_CLASSES = 2 ** 24;
const MAX_SYMMETRIES = 256;

function canSolve({ space, parts }: RulesTier): boolean {
  const { neighbours, mills } = space.rules;
  return (
    neighbours.length <= MAX_POINTS &&
    mills.length <= MAX_MILLS &&
    space.group.order <= MAX_SYMMETRIES &&
    parts.every(({ arrangements }) => arrangements.outer.count <= MAX_CLASSES)
  );
}

/** Solves the same games as the matrix engine position by position, with no entries for sets that overlap. */
export const rankedEngine: Engine = {
  name: 'ranked',
  countsQuietPlies: true,
  estimateStreaming: (_, tier, shardSize, quietLimit) =>
    canSolve(asRulesTier(tier)) ? estimateOf(asRulesTier(tier), shardSize, quietLimit) : undefined,
  async open(threads) {
    // Every token game asks this engine for an estimate, and few go on to need its kernel.
    const { binaries } = await import('../../generated/ranked-kernel.ts');
    const kernel: RankedKernel = await Kernel.open(binaries, threads);
    function begin<P>(task: Task<P>): Promise<TierSolver | undefined> {
      if (task.tier.size > SIZE_WORTH_THREADS) kernel.pool.startWorkers();
      return TierSolver.open(kernel, task);
    }
    return {
      async stream(task) {
        const solver = await begin(task);
        return solver && solveInMemory(solver, task.tick);
      },
      async shard(task, scratch, shardSize) {
        const solver = await begin(task);
        return solver && new ShardSolver(solver, scratch, shardSize, task.tick);
      },
      close: () => kernel.pool.close(),
    };
  },
};
