// Loads the chess kernel, which then serves endings in memory and in shards alike.
import { binaries } from '../../generated/chess-kernel.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Threads } from '../../wasm/thread-pool.ts';
import type { Solver } from '../engine.ts';
import { uploadGeometry, type ChessKernel } from './layout.ts';
import { MemorySolver } from './memory-solver.ts';

export async function openSolver(threads: Threads): Promise<Solver> {
  const kernel: ChessKernel = await Kernel.open(binaries, threads);
  const geometry = uploadGeometry(kernel);
  const inMemory = new MemorySolver(kernel, geometry);
  return {
    solve: (task) => inMemory.solve(task),
    async shard(task, scratch, shardSize) {
      const { inShards } = await import('./shard-solver.ts');
      return inShards(kernel, geometry, task, scratch, shardSize);
    },
    close: () => kernel.pool.close(),
  };
}
