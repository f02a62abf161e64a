// Loads the kernel, which then serves endings in memory and in shards alike.
import { binaries } from '../../generated/kings-kernel.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import type { Solver } from '../engine.ts';
import type { KingsKernel } from './geometry.ts';
import { MemorySolver } from './memory-solver.ts';

export async function openSolver(threads: Threads): Promise<Solver> {
  const kernel: KingsKernel = await Kernel.open(binaries, threads);
  const inMemory = new MemorySolver(kernel);
  return {
    solve: (task) => inMemory.solve(task),
    async shard(task, scratch, shardSize) {
      const { inShards } = await import('./shard-solver.ts');
      return inShards(kernel, task, scratch, shardSize);
    },
    close: () => kernel.pool.close(),
  };
}
