// The solve of a tier that is wholly in memory.
import { readerOf, type TierReader } from '../../core/space.ts';
import type { Task } from '../engine.ts';
import type { Round } from './palette.ts';
import { isCyclic, shardsOf } from './shards.ts';
import type { Resident, Stage, TierSolver } from './tier-solver.ts';

/** The reader points into the kernel's memory, so it is valid only until the next task. Undefined if the symbols run out. */
export async function solveInMemory(
  solver: TierSolver,
  tick: Task<unknown>['tick'],
): Promise<TierReader | undefined> {
  const { tier, working } = solver;
  const whole = solver.allocate(tier.size);
  const resetValues = new Uint8Array(solver.iterates ? tier.size : 0);
  const chains = isCyclic(tier)
    ? [0, 1].map(() => shardsOf(tier).map((shard) => solver.fill(solver.allocateBitmap(shard))))
    : [];
  const base = solver.kernel.allocate(0);
  let shards: Resident[] = [];

  async function open({ iteration, progress }: Stage): Promise<number> {
    solver.kernel.release(base);
    shards = shardsOf(tier).map((shard) => solver.place(shard, iteration, whole.address + shard.part.offset));
    const reader =
      solver.resetValues && readerOf({ palette: solver.resetValues.palette, symbols: resetValues });
    for (const [number, shard] of shards.entries())
      await solver.open(shard, reader, (fraction) => tick(progress((number + fraction) / shards.length)));
    return 0;
  }

  async function decide(round: Round, pause: () => Promise<void>): Promise<number> {
    const frontiers = chains[round.chain];
    for (const [number, source] of round.source ? shards.entries() : []) {
      const receiver = shards.find((shard) => solver.leadsInto(shard, source))!;
      await solver.receive(receiver, source, source.address, frontiers[number], pause);
    }
    let count = 0;
    for (const [number, shard] of shards.entries())
      count += await solver.decide(shard, round, frontiers[number], pause);
    return count;
  }

  const stages = solver.stages();
  let next = stages.next();
  while (!next.done) {
    const stage = next.value;
    next = stages.next(
      stage.kind === 'decide'
        ? await decide(stage.round, () => tick(stage.progress(0)))
        : stage.kind === 'open'
          ? await open(stage)
          : solver.resetValues!.update(resetValues, solver.view(whole), working.palette, stage.iteration),
    );
  }
  if (!next.value) return undefined;
  if (isCyclic(tier))
    solver.kernel.pool.run('settleLines', 0, Math.ceil(tier.size / 64), whole.address, working.lastCounter);
  return {
    palette: solver.palette,
    size: tier.size,
    read: async (begin, end) => solver.view(whole).subarray(begin, end),
  };
}
